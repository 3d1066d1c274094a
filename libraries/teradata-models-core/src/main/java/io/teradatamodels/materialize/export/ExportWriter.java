package io.teradatamodels.materialize.export;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.sql.results.ResultText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharsetEncoder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes one result's rows as delimited text. */
final class ExportWriter {

    /** What starts a formula, with the wide forms that East Asian spreadsheets also take. */
    private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-](?:[.,]?\\d[\\d.,]*+(?:[eE][+-]?\\d++)?)?");

    private final ExportFile format;
    private final String fileName;
    private final boolean guards;
    private final CharsetEncoder probe;
    private final Pattern cell;
    private long rows;
    private long guarded;

    ExportWriter(ExportFile format, String fileName) {
        this.format = format;
        this.fileName = fileName;
        this.guards = format.guardsFormulas(fileName);
        this.probe = format.encoding().newEncoder();
        this.cell = Pattern.compile("[^\\r\\n\\x{" + Integer.toHexString(format.delimiter()) + "}]+");
    }

    Export.Written write(ResultSet result, OutputStream bytes) throws SQLException, IOException {
        // The encoder refuses a character that the encoding lacks, where a writer alone would put a question mark.
        try (Writer text = new OutputStreamWriter(bytes, format.encoding().newEncoder());
                CsvWriter csv = CsvWriter.builder()
                        .fieldSeparator(format.delimiter())
                        .lineDelimiter(LineDelimiter.LF)
                        .quoteStrategy(new Quotes(format.nullMarker()))
                        .build(text)) {
            int[] types = ResultText.types(result);
            List<String> labels = ResultText.labels(result);
            if (format.header()) {
                writeRow(
                        labels.stream()
                                .<@Nullable String>map(label -> text(label, label))
                                .toList(),
                        csv,
                        text);
            }
            while (result.next()) {
                rows++;
                List<@Nullable String> row = ResultText.row(result, types);
                for (int i = 0; i < types.length; i++) {
                    row.set(i, field(row.get(i), types[i], labels.get(i)));
                }
                writeRow(row, csv, text);
            }
        }
        return new Export.Written(rows, guarded);
    }

    private void writeRow(List<@Nullable String> row, CsvWriter csv, Writer text) throws IOException {
        if (format.quotes()) {
            csv.writeRecord(row);
        } else {
            text.write(row.stream()
                    .map(StringUtils::defaultString)
                    .collect(joining(String.valueOf(format.delimiter()), "", "\n")));
        }
    }

    private @Nullable String field(@Nullable String value, int type, String column) {
        if (value == null) {
            return format.nullMarker().isEmpty() ? null : format.nullMarker();
        }
        if (!format.nullMarker().isEmpty() && value.equals(format.nullMarker())) {
            throw refusal("A value is '" + value + "', which is also the null_marker", "Choose another marker.");
        }
        return isText(type) ? text(value, column) : value;
    }

    private static boolean isText(int type) {
        return switch (type) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB, Types.OTHER, Types.SQLXML -> true;
            default -> false;
        };
    }

    private String text(String value, String column) {
        requireEncodable(value, column);
        if (!guards) {
            return value;
        }
        // With no quotes, a value that holds the delimiter is several cells to a spreadsheet.
        return format.quotes()
                ? inert(value)
                : cell.matcher(value).replaceAll(part -> Matcher.quoteReplacement(inert(part.group())));
    }

    private void requireEncodable(String value, String column) {
        if (StringUtils.isAsciiPrintable(value) || probe.canEncode(value)) {
            return;
        }
        int character = value.codePoints()
                .filter(point -> !probe.canEncode(Character.toString(point)))
                .findFirst()
                .orElseThrow();
        throw refusal(
                String.format(
                        Locale.ROOT,
                        "The encoding %s lacks the character '%s' (U+%04X), which column %s has in %s",
                        format.encoding(),
                        Character.toString(character),
                        character,
                        column,
                        rows == 0 ? "its name" : "row " + rows),
                "Choose an encoding that has it, such as UTF-8.");
    }

    private String inert(String text) {
        if (!isFormula(text)) {
            return text;
        }
        guarded++;
        return "'" + text;
    }

    private boolean isFormula(String text) {
        if (text.startsWith("\t") || text.startsWith("\r")) {
            return true;
        }
        // A spreadsheet takes away quotes that we did not write ourselves.
        String start = format.quotes() ? text.strip() : StringUtils.stripStart(text.strip(), "\"");
        return !start.isEmpty()
                && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0
                && !PLAIN_NUMBER.matcher(start).matches();
    }

    private DiagnosticException refusal(String cause, String hint) {
        return new DiagnosticException(format.path().start(), cause + ", so " + fileName + " was not written.", hint);
    }

    /** Quotes tell the empty text, and the text "null", from a null. */
    private record Quotes(String nullMarker) implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return nullMarker.isEmpty() && value.equalsIgnoreCase("null");
        }
    }
}
