package io.teradatamodels.jinja.library;

import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** agate's rows, columns and lists of columns: a tuple whose items also have names. */
final class Labelled extends AbstractList<@Nullable Object> implements JinjaObject, RandomAccess, Sizes.Fetched {
    private final List<String> labels;
    private final List<? extends @Nullable Object> values;

    Labelled(List<String> labels, List<? extends @Nullable Object> values) {
        this.labels = labels;
        this.values = values;
    }

    /** The place of a name as it is written, or else in any case; -1 if there is none. */
    static int find(List<String> labels, String name) {
        int exact = labels.indexOf(name);
        return exact >= 0
                ? exact
                : IntStream.range(0, labels.size())
                        .filter(i -> labels.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public @Nullable Object item(String name) {
        int place = find(labels, name);
        return place < 0
                ? Undefined.because("There is no column '" + name + "' among " + Python.repr(labels) + ".")
                : values.get(place);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "keys" -> (JinjaFunction) given -> new Tuple(labels);
            case "values" -> (JinjaFunction) given -> new QueryTable.Values(values);
            case "items" ->
                (JinjaFunction) given -> new Tuple(IntStream.range(0, labels.size())
                        .mapToObj(i -> Tuple.of(labels.get(i), get(i)))
                        .toList());
            case "dict" -> (JinjaFunction) given -> dict();
            case "get" ->
                (JinjaFunction) given -> find(labels, given.text(0, "key")) < 0
                        ? given.get(1, "default", null)
                        : item(given.text(0, "key"));
            default -> item(name);
        };
    }

    Map<String, @Nullable Object> dict() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        IntStream.range(0, labels.size()).forEach(i -> map.put(labels.get(i), get(i)));
        return map;
    }
}
