package io.teradatamodels.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * How a file of rows is written.
 *
 * @param decimalMark if absent, the values must show it
 * @param names the columns in the file's order, where no header gives them or the widths are fixed; or empty
 * @param keepsEmptyRows whether a row of only separators is a row of nulls. If absent, the file's origin decides.
 * @param trailerPrefix how the last row starts, if it is a trailer
 */
public record FileFormat(
        Origin origin,
        Layout layout,
        int skipRows,
        Charset encoding,
        Optional<String> nullMarker,
        Optional<Character> decimalMark,
        boolean header,
        List<String> names,
        Optional<Boolean> keepsEmptyRows,
        Optional<String> trailerPrefix,
        int lastLine) {
    public static final FileFormat DEFAULT = of(Origin.PROJECT, Optional.empty(), UTF_8);

    /** Who wrote a file, which settles what its settings leave open. */
    public enum Origin {
        /** A seed, a sample or a fixture. As in dbt, the words null and NULL are nulls. */
        PROJECT,
        /** A seed of a dbt project, read as dbt reads it: any line is a row, and a field of blanks or the word null is a null, even in quotes. */
        DBT_SEED,
        /** Another system's file, for a load. No word is a null in a column of text. */
        FEED,
        /** A file of an object store, read as Teradata reads it: every row after the header is data. */
        STORE
    }

    /** How a row is cut into fields. */
    public sealed interface Layout {}

    /** Fields with a delimiter between. If none is given, it is the one of comma, semicolon, tab and bar that the first row uses. */
    public record Separated(Optional<String> delimiter, char quote, Optional<Character> escape) implements Layout {
        /** The quote of a file that has none. Unicode keeps this character out of text. */
        public static final char NO_QUOTE = '\uFFFE';
    }

    /**
     * Fields of fixed widths.
     *
     * @param recordLength the bytes of each record of a file that has no line ends. Widths then count bytes too.
     * @param allowsShortRows whether a line may end early, as when its trailing blanks were trimmed
     */
    public record Fixed(List<Field> fields, Optional<Integer> recordLength, boolean allowsShortRows) implements Layout {
        public int width() {
            return fields.stream().mapToInt(Field::width).sum();
        }
    }

    /** A packed field is not text, and is handed on in hexadecimal. */
    public record Field(int width, boolean packed) {}

    /** A delimited file with a header. */
    public static FileFormat of(Origin origin, Optional<String> delimiter, Charset encoding) {
        return new FileFormat(
                origin,
                new Separated(delimiter, '"', Optional.empty()),
                0,
                encoding,
                Optional.empty(),
                Optional.empty(),
                true,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Integer.MAX_VALUE);
    }

    /** This format for a file that starts with its rows. */
    public FileFormat headless(List<String> columns) {
        return withRowsAfter(skipRows, columns);
    }

    /** This format for a file whose fields are some columns in order, whatever any header calls them. */
    public FileFormat inOrder(List<String> columns) {
        return withRowsAfter(header ? skipRows + 1 : skipRows, columns);
    }

    private FileFormat withRowsAfter(int skipped, List<String> columns) {
        return new FileFormat(
                origin,
                layout,
                skipped,
                encoding,
                nullMarker,
                decimalMark,
                false,
                columns,
                keepsEmptyRows,
                trailerPrefix,
                lastLine);
    }

    /** This format for a file whose empty rows are known to be rows of nulls, unless the settings say otherwise. */
    public FileFormat keepingEmptyRows() {
        return new FileFormat(
                origin,
                layout,
                skipRows,
                encoding,
                nullMarker,
                decimalMark,
                header,
                names,
                Optional.of(keepsEmptyRows.orElse(true)),
                trailerPrefix,
                lastLine);
    }

    /** Whether a field that has no quotes stands for a null. */
    boolean isNull(String field) {
        if (field.isEmpty()) {
            return true;
        }
        if (nullMarker.isPresent()) {
            return field.equals(nullMarker.get());
        }
        if (origin == Origin.DBT_SEED) {
            return field.isBlank() || field.strip().equalsIgnoreCase("null");
        }
        return origin == Origin.PROJECT && (field.equals("null") || field.equals("NULL"));
    }

    /** Whether a field is a null in a column that is not text, where the word can mean nothing else. */
    boolean isNullWord(String field) {
        return nullMarker.isEmpty() && field.equalsIgnoreCase("null");
    }
}
