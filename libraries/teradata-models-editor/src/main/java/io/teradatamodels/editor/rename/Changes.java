package io.teradatamodels.editor.rename;

import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What a rename does to files. The edits name each file as it is before any move. */
public final class Changes {
    private final Map<Place, String> edits = new TreeMap<>(
            Comparator.comparing(Place::file).thenComparingInt(Place::start).thenComparingInt(Place::end));
    private final Map<String, String> created = new TreeMap<>();
    private final Map<String, String> moved = new TreeMap<>();

    void replace(Place place, String text) {
        edits.put(place, text);
    }

    void create(String file, String text) {
        created.put(file, text);
    }

    void move(String from, String to) {
        moved.put(from, to);
    }

    boolean replaces(Place place) {
        return edits.containsKey(place);
    }

    /** In the order of their files and places. */
    public Map<Place, String> edits() {
        return edits;
    }

    /** The text of each new file. */
    public Map<String, String> created() {
        return created;
    }

    public Map<String, String> moved() {
        return moved;
    }

    /** The new text of each edited file. */
    Map<String, String> applyTo(Function<String, Document> documents) {
        Map<String, StringBuilder> texts = new HashMap<>();
        List<Map.Entry<Place, String>> inOrder = new ArrayList<>(edits.entrySet());
        for (int rank = inOrder.size() - 1; rank >= 0; rank--) {
            Place place = inOrder.get(rank).getKey();
            texts.computeIfAbsent(
                            place.file(),
                            file -> new StringBuilder(documents.apply(file).text()))
                    .replace(place.start(), place.end(), inOrder.get(rank).getValue());
        }
        Map<String, String> edited = new HashMap<>();
        texts.forEach((file, text) -> edited.put(file, text.toString()));
        return edited;
    }
}
