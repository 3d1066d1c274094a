package io.teradatamodels.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.DelimitedFile.Row;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows, whatever their number of fields. */
final class RowScanner extends AbstractBaseCsvCallbackHandler<Row> {
    /** No text holds these, so with them a line of fixed widths comes as one field. */
    private static final String NO_DELIMITER = "\uFFFF";

    private static final char NO_QUOTE = '\uFFFE';

    /** The library ends an open quote at the end of the file without a word, so we watch how the file ends. */
    private static final class LastByte extends FilterInputStream {
        int last;

        LastByte(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            int end = offset + count;
            while (end > offset && (buffer[end - 1] & 0xFF) <= ' ') {
                end--;
            }
            last = end > offset ? buffer[end - 1] & 0xFF : last;
            return count;
        }
    }

    private final DelimitedFile file;
    private final FileFormat format;
    private final boolean values;
    private final boolean padded;
    private List<@Nullable String> fields = new ArrayList<>();
    private int lines;
    private boolean endsQuoted;
    private int lastLine;

    /** Among {@code values}, unlike in a header, a marker stands for null. In a {@code padded} file, blanks around a field are layout. */
    RowScanner(DelimitedFile file, boolean values, boolean padded) {
        this.file = file;
        this.format = file.format();
        this.values = values;
        this.padded = padded;
    }

    void scan(String delimiter, Predicate<Row> wantsMore) {
        boolean fixed = !format.widths().isEmpty();
        try (LastByte bytes = new LastByte(DelimitedFile.open(file.path()));
                CsvReader<Row> reader = CsvReader.builder()
                        .fieldSeparator(fixed ? NO_DELIMITER : delimiter)
                        .quoteCharacter(fixed ? NO_QUOTE : format.quote())
                        .allowExtraFields(true)
                        .allowMissingFields(true)
                        .trimWhitespacesAroundQuotes(!fixed)
                        .detectBomHeader(true)
                        .maxBufferSize(DelimitedFile.LONGEST_FIELD)
                        .build(this, bytes, format.encoding())) {
            for (Row row : reader) {
                if (row.line() > format.skipRows() && !row.isEmpty() && !wantsMore.test(row)) {
                    return;
                }
            }
            if (endsQuoted
                    && bytes.last != (String.valueOf(format.quote()).getBytes(format.encoding())[0] & 0xFF)
                    && bytes.last != format.quote()) {
                throw unclosed(lastLine);
            }
        } catch (CsvParseException malformed) {
            throw malformed.getCause() instanceof DiagnosticException own ? own : unclosed(line());
        } catch (IOException | UncheckedIOException failure) {
            throw new DiagnosticException(
                    file.at(line()), "Cannot read this file: " + ExceptionUtils.getRootCause(failure) + ".", "");
        }
    }

    @Override
    protected void handleBegin(long startingLineNumber) {
        fields = new ArrayList<>();
        lines = 1;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        String text = new String(buffer, offset, length);
        if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
            throw new DiagnosticException(
                    file.at(line()),
                    "This row is not " + format.encoding() + " text.",
                    "Save the file as UTF-8, or name its encoding, as in encoding: windows-1252.");
        }
        endsQuoted = quoted;
        lastLine = line();
        if (quoted) {
            lines += (int) (text + ".").lines().count() - 1;
            fields.add(text);
        } else if (format.widths().isEmpty()) {
            add(padded ? text.strip() : text);
        } else {
            int start = 0;
            for (int width : format.widths()) {
                int end = text.offsetByCodePoints(start, Math.min(width, text.codePointCount(start, text.length())));
                add(text.substring(start, end).strip());
                start = end;
            }
            add(text.substring(start).strip());
        }
    }

    @Override
    protected Row buildRecord() {
        return new Row(line(), lines, fields);
    }

    private void add(String text) {
        boolean absent = text.isEmpty()
                || (values
                        && (format.nullMarker().isPresent()
                                ? text.equals(format.nullMarker().get())
                                : text.equalsIgnoreCase("null")));
        fields.add(absent ? null : text);
    }

    private int line() {
        return (int) Math.max(1, getStartingLineNumber());
    }

    private DiagnosticException unclosed(int line) {
        return new DiagnosticException(
                file.at(line),
                "A quote in this row is not closed, or a field is longer than " + DelimitedFile.LONGEST_FIELD
                        + " characters.",
                "Close the quote, and double any quote inside a quoted value.");
    }
}
