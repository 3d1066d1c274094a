package io.teradatamodels.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * How a file of rows is written.
 *
 * @param delimiter if absent, the one of comma, semicolon, tab and bar that the first row uses
 * @param decimalMark if absent, a point, and a column that a comma would also explain is refused
 * @param names the columns in the file's order, where no header gives them or the widths are fixed; or empty
 * @param widths the characters of each field, in place of a delimiter; or empty
 */
public record FileFormat(
        Optional<String> delimiter,
        char quote,
        int skipRows,
        Charset encoding,
        Optional<String> nullMarker,
        Optional<Character> decimalMark,
        boolean header,
        List<String> names,
        List<Integer> widths) {
    public static final FileFormat DEFAULT = new FileFormat(
            Optional.empty(), '"', 0, UTF_8, Optional.empty(), Optional.empty(), true, List.of(), List.of());

    /** This format for a file that starts with its rows. */
    public FileFormat headless(List<String> columns) {
        return new FileFormat(delimiter, quote, skipRows, encoding, nullMarker, decimalMark, false, columns, widths);
    }
}
