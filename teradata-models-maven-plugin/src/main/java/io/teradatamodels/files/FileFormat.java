package io.teradatamodels.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Optional;

/**
 * How a delimited file is written.
 *
 * @param delimiter if absent, the one of comma, semicolon, tab and bar that the header uses
 * @param decimalMark if absent, a point, and a column that a comma would also explain is refused
 */
public record FileFormat(
        Optional<String> delimiter,
        char quote,
        int skipRows,
        Charset encoding,
        Optional<String> nullMarker,
        Optional<Character> decimalMark) {
    public static final FileFormat DEFAULT =
            new FileFormat(Optional.empty(), '"', 0, UTF_8, Optional.empty(), Optional.empty());
}
