package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Span;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A file's text after some edits, which knows where each of its characters was written. */
final class EditedText {
    record Replaced(Span span, String text) {}

    private final String text;
    private final IntFunction<Position> positions;

    private EditedText(String text, IntFunction<Position> positions) {
        this.text = text;
        this.positions = positions;
    }

    static EditedText of(SourceText source) {
        String content = source.content();
        int[] lineStarts = IntStream.rangeClosed(0, content.length())
                .filter(offset -> offset == 0 || content.charAt(offset - 1) == '\n')
                .toArray();
        return new EditedText(content, offset -> {
            int found = Arrays.binarySearch(lineStarts, offset);
            int line = found >= 0 ? found : -found - 2;
            return source.start().shift(line + 1, offset - lineStarts[line] + 1);
        });
    }

    String text() {
        return text;
    }

    Position position(int offset) {
        return positions.apply(offset);
    }

    EditedText slice(Span span) {
        return new EditedText(span.of(text), offset -> position(span.start() + offset));
    }

    /** The edits must not overlap. */
    EditedText edit(Collection<Replaced> edits) {
        if (edits.isEmpty()) {
            return this;
        }
        StringBuilder edited = new StringBuilder();
        NavigableMap<Integer, Replaced> byNewStart = new TreeMap<>();
        int copied = 0;
        for (Replaced edit : edits.stream()
                .sorted(Comparator.comparingInt(each -> each.span().start()))
                .toList()) {
            edited.append(text, copied, edit.span().start());
            byNewStart.put(edited.length(), edit);
            edited.append(edit.text());
            copied = edit.span().end();
        }
        edited.append(text, copied, text.length());
        return new EditedText(edited.toString(), offset -> position(earlierOffset(byNewStart, offset)));
    }

    private static int earlierOffset(NavigableMap<Integer, Replaced> edits, int offset) {
        Map.Entry<Integer, Replaced> last = edits.floorEntry(offset);
        if (last == null) {
            return offset;
        }
        int pastEdit = offset - last.getKey() - last.getValue().text().length();
        return pastEdit < 0
                ? last.getValue().span().start()
                : last.getValue().span().end() + pastEdit;
    }
}
