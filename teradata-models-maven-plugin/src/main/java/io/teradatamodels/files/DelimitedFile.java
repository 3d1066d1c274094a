package io.teradatamodels.files;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A delimited file with a header, read as a stream of rows. Empty rows are passed over. */
public final class DelimitedFile {
    /** Bounds a field, so that an unclosed quote fails before it swallows a large file. */
    public static final int LONGEST_FIELD = 1 << 20;

    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

    /** The fields of one row. An empty field that has no quotes is null. */
    public record Row(int line, List<@Nullable String> fields) {
        boolean isEmpty() {
            return fields.stream().allMatch(StringUtils::isBlank);
        }
    }

    private final Path path;
    private final String name;
    private final FileFormat format;
    private final String delimiter;
    private final Row header;
    private final int width;

    /** A header written as {@code id, name} shows that blanks around the fields are only layout. */
    private final boolean padded;

    public DelimitedFile(Path path, String name, FileFormat format) {
        this.path = path;
        this.name = name;
        this.format = format;
        this.delimiter = format.delimiter().orElseGet(this::findDelimiter);
        List<Row> first = first(delimiter);
        if (first.isEmpty()) {
            throw new DiagnosticException(
                    Position.startOf(name),
                    "This file has no header.",
                    "Put the names of its columns on the first line.");
        }
        this.header = first.get(0);
        this.width = filled(header);
        this.padded = width > 1
                && header.fields().stream()
                        .limit(width)
                        .skip(1)
                        .allMatch(field -> field != null && field.startsWith(" "));
        if (width == 1 && first.size() > 1 && filled(first.get(1)) > 1) {
            throw new DiagnosticException(
                    at(header.line()),
                    "This line has one field and the next has " + filled(first.get(1))
                            + ", so it may be a title above the header.",
                    "Remove it, or set skip_rows: " + (first.get(1).line() - 1)
                            + ". If it is the header, put quotes around the values that hold a '" + delimiter + "'.");
        }
    }

    String delimiter() {
        return delimiter;
    }

    public FileFormat format() {
        return format;
    }

    public List<String> header() {
        return header.fields().stream()
                .limit(width)
                .map(StringUtils::stripToEmpty)
                .toList();
    }

    public Position headerPosition() {
        return at(header.line());
    }

    public Position at(int line) {
        return new Position(name, line, 1);
    }

    /** Gives each row after the header, with as many fields as the header has. */
    public void forEachRow(Consumer<Row> action) {
        read(delimiter, row -> {
            if (row.line() > header.line()) {
                if (row.fields().size() < width || filled(row) > width) {
                    throw new DiagnosticException(
                            at(row.line()),
                            "This row has " + row.fields().size() + " fields, and the header has " + width + ".",
                            "Put quotes around a value that holds a '" + delimiter + "', and close every quote.");
                }
                action.accept(row);
            }
            return true;
        });
    }

    private static int filled(Row row) {
        int count = row.fields().size();
        while (count > 0 && StringUtils.isBlank(row.fields().get(count - 1))) {
            count--;
        }
        return count;
    }

    private String findDelimiter() {
        List<DiagnosticException> failures = new ArrayList<>();
        Map<String, List<Row>> readings = new LinkedHashMap<>();
        for (String candidate : DELIMITERS) {
            try {
                readings.put(candidate, first(candidate));
            } catch (DiagnosticException notThisOne) {
                failures.add(notThisOne);
            }
        }
        return readings.keySet().stream()
                .max(Comparator.comparingInt(candidate -> requireNonNull(readings.get(candidate)).stream()
                        .limit(1)
                        .mapToInt(row -> row.fields().size())
                        .sum()))
                .orElseThrow(() -> failures.get(0));
    }

    private List<Row> first(String separator) {
        List<Row> rows = new ArrayList<>();
        read(separator, row -> {
            // A spreadsheet may name its separator on a line of its own.
            if (!rows.isEmpty()
                    || filled(row) > 1
                    || !String.valueOf(row.fields().get(0)).matches("sep=.?")) {
                rows.add(row);
            }
            return rows.size() < 2;
        });
        return rows;
    }

    private void read(String separator, Predicate<Row> wantsMore) {
        Handler handler = new Handler();
        try (CsvReader<Row> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(format.quote())
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .detectBomHeader(true)
                .maxBufferSize(LONGEST_FIELD)
                .build(handler, path, format.encoding())) {
            for (Row row : reader) {
                if (row.line() > format.skipRows() && !row.isEmpty() && !wantsMore.test(row)) {
                    return;
                }
            }
            if (handler.endsQuoted && !endsWithQuote()) {
                throw unclosed(handler.lastLine);
            }
        } catch (CsvParseException malformed) {
            throw malformed.getCause() instanceof DiagnosticException own ? own : unclosed(handler.line());
        } catch (IOException | UncheckedIOException failure) {
            throw new DiagnosticException(Position.startOf(name), "Cannot read this file: " + failure + ".", "");
        }
    }

    /** The library ends an open quote at the end of the file without a word. */
    private boolean endsWithQuote() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            for (long position = file.length() - 1; position >= 0; position--) {
                file.seek(position);
                int last = file.read();
                if (last > ' ') {
                    return last == format.quote();
                }
            }
            return false;
        }
    }

    private DiagnosticException unclosed(int line) {
        return new DiagnosticException(
                at(line),
                "A quote in this row is not closed, or a field is longer than " + LONGEST_FIELD + " characters.",
                "Close the quote, and double any quote inside a quoted value.");
    }

    private final class Handler extends AbstractBaseCsvCallbackHandler<Row> {
        private List<@Nullable String> fields = new ArrayList<>();
        private boolean endsQuoted;
        private int lastLine;

        int line() {
            return (int) Math.max(1, getStartingLineNumber());
        }

        @Override
        protected void handleBegin(long startingLineNumber) {
            fields = new ArrayList<>();
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            String text = new String(buffer, offset, length);
            if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
                throw new DiagnosticException(
                        at(line()),
                        "This row is not " + format.encoding() + " text.",
                        "Save the file as UTF-8, or name its encoding, as in encoding: windows-1252.");
            }
            if (padded && !quoted) {
                text = text.strip();
            }
            endsQuoted = quoted;
            lastLine = line();
            boolean absent = !quoted
                    && (text.isEmpty()
                            || (width > 0
                                    && format.nullMarker().map(text::equals).orElse(text.equalsIgnoreCase("null"))));
            fields.add(absent ? null : text);
        }

        @Override
        protected Row buildRecord() {
            return new Row(line(), fields);
        }
    }
}
