package io.teradatamodels.editor.text;

import io.teradatamodels.diagnostic.Position;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.Range;

/** One file's text, with its line ends made alike as the compiler makes them. Columns count UTF-16 units, as the protocol's do. */
public final class Document {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    private final String name;
    private final String text;
    private final String lineEnd;
    private final int[] lineStarts;

    /** {@code name} is the file as messages name it. */
    public Document(String name, String written) {
        this.name = name;
        this.text =
                StringUtils.removeStart(written, '\uFEFF').replace("\r\n", "\n").replace('\r', '\n');
        this.lineEnd = written.contains("\r\n") ? "\r\n" : "\n";
        this.lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
                .toArray();
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public String text(Place place) {
        return text.substring(place.start(), place.end());
    }

    /** Some lines as this file would end them. */
    public String withOwnLineEnds(String lines) {
        return lines.replace("\n", lineEnd);
    }

    public boolean isYaml() {
        return hasExtension("yml", "yaml");
    }

    public boolean hasExtension(String... extensions) {
        return List.of(extensions)
                .contains(StringUtils.substringAfterLast(name, '.').toLowerCase(Locale.ROOT));
    }

    public Place place(int start, int end) {
        return new Place(name, start, end);
    }

    /** Lines and columns count from 0 here. One past the end means the end. */
    public int offset(int line, int column) {
        if (line >= lineStarts.length) {
            return text.length();
        }
        int start = lineStarts[Math.max(0, line)];
        return start + Math.min(Math.max(0, column), endOfLine(start) - start);
    }

    public int offset(Position position) {
        int start = offset(position.line() - 1, 0);
        int column = Math.max(0, position.column() - 1);
        if (isYaml()) {
            // The YAML parser counts code points.
            return text.offsetByCodePoints(start, Math.min(column, text.codePointCount(start, endOfLine(start))));
        }
        return offset(position.line() - 1, column);
    }

    public Position position(int offset) {
        int line = line(offset);
        return new Position(name, line + 1, offset - lineStarts[line] + 1);
    }

    public Range range(Place place) {
        return new Range(point(place.start()), point(place.end()));
    }

    private org.eclipse.lsp4j.Position point(int offset) {
        return new org.eclipse.lsp4j.Position(line(offset), offset - startOfLine(offset));
    }

    private int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }

    public int startOfLine(int offset) {
        return lineStarts[line(offset)];
    }

    public int endOfLine(int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }

    /** The word that an offset touches. It is empty if there is none. */
    public Place wordAt(int offset) {
        return words(place(startOfLine(offset), endOfLine(offset)))
                .filter(word -> word.touches(offset))
                .findFirst()
                .orElse(place(offset, offset));
    }

    public Stream<Place> words(Place within) {
        return matches(WORD, within);
    }

    /** Where a name stands as a whole word, in any case. */
    public List<Place> occurrences(String word, Place within) {
        return matches(wholeWord(word), within).toList();
    }

    public List<Place> occurrences(String word) {
        return occurrences(word, place(0, text.length()));
    }

    public static boolean mentions(String text, String word) {
        return wholeWord(word).matcher(text).find();
    }

    private static Pattern wholeWord(String word) {
        return Pattern.compile("(?iu)(?<![\\p{L}\\p{N}_])" + Pattern.quote(word) + "(?![\\p{L}\\p{N}_])");
    }

    private Stream<Place> matches(Pattern pattern, Place within) {
        return pattern.matcher(text)
                .region(within.start(), within.end())
                .results()
                .map(match -> place(match.start(), match.end()));
    }
}
