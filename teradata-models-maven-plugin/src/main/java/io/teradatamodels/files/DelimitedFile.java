package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Name;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A file of delimited or fixed-width rows, perhaps gzipped, read as a stream. Empty rows are passed over. */
public final class DelimitedFile {
    /** Bounds a field, so that an unclosed quote fails before it swallows a large file. */
    public static final int LONGEST_FIELD = 1 << 20;

    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

    /** The fields of a row that starts at {@code line} and covers {@code lines}. An empty field that has no quotes is null. */
    public record Row(int line, int lines, List<@Nullable String> fields) {
        boolean isEmpty() {
            return filled() == 0;
        }

        /** The count of fields up to the last that is not blank. */
        int filled() {
            int count = fields.size();
            while (count > 0 && StringUtils.isBlank(fields.get(count - 1))) {
                count--;
            }
            return count;
        }
    }

    private final Path path;
    private final String name;
    private final FileFormat format;
    private final String delimiter;
    private final int headerLine;
    private final List<String> header;

    /** A header written as {@code id, name} shows that blanks around the fields are only layout. */
    private final boolean padded;

    public DelimitedFile(Path path, String name, FileFormat format) {
        this.path = path;
        this.name = name;
        this.format = format;
        this.delimiter = format.delimiter().orElseGet(this::findDelimiter);
        List<Row> first = first(delimiter);
        if (first.isEmpty() && format.header()) {
            throw new DiagnosticException(
                    Position.startOf(name),
                    "This file has no header.",
                    "Put the names of its columns on the first line.");
        }
        this.headerLine = format.header() ? first.get(0).line() : 0;
        List<String> written = format.names().isEmpty()
                ? first.get(0).fields().stream()
                        .limit(first.get(0).filled())
                        .map(StringUtils::defaultString)
                        .toList()
                : format.names();
        this.header = written.stream().map(String::strip).toList();
        this.padded = written.size() > 1 && written.stream().skip(1).allMatch(field -> field.startsWith(" "));
        if (format.names().isEmpty()
                && header.size() == 1
                && first.size() > 1
                && first.get(1).filled() > 1) {
            throw new DiagnosticException(
                    at(headerLine),
                    "This line has one field and the next has " + first.get(1).filled()
                            + ", so it may be a title above the header.",
                    "Remove it, or set skip_rows: " + (first.get(1).line() - 1)
                            + ". If it is the header, put quotes around the values that hold a '" + delimiter + "'.");
        }
    }

    /** A file's bytes, unpacked if its name ends in {@code .gz}. */
    public static InputStream open(Path path) throws IOException {
        InputStream bytes = Files.newInputStream(path);
        try {
            return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz")
                    ? new GZIPInputStream(bytes, 1 << 16)
                    : bytes;
        } catch (IOException notPacked) {
            bytes.close();
            throw notPacked;
        }
    }

    public Path path() {
        return path;
    }

    String delimiter() {
        return delimiter;
    }

    public FileFormat format() {
        return format;
    }

    /** The names of the columns. Unless {@code keepSpaces}, inner spaces become underscores in those that are not {@code known}. */
    public List<Name> names(Set<Name> known, boolean keepSpaces) {
        Set<Name> names = new LinkedHashSet<>();
        for (String heading : header) {
            Name column = new Name(
                    keepSpaces || known.contains(new Name(heading))
                            ? heading
                            : heading.replaceAll("[\\s\u00A0]+", "_"));
            if (heading.isEmpty() || heading.length() > Name.MAXIMUM_LENGTH || !names.add(column)) {
                throw new DiagnosticException(
                        headerPosition(),
                        heading.isEmpty()
                                ? "Column " + (names.size() + 1) + " has no name."
                                : "The column name '" + StringUtils.abbreviate(heading, 40)
                                        + "' is repeated or too long.",
                        "Give every column its own name, of up to 128 characters.");
            }
        }
        return List.copyOf(names);
    }

    public Position headerPosition() {
        return at(Math.max(1, headerLine));
    }

    public Position at(int line) {
        return new Position(name, line, 1);
    }

    /** Gives each row after the header, and stops at one that has too few or too many fields. */
    public void forEachRow(Consumer<Row> action) {
        forEachRow(action, (row, problem) -> {
            throw new DiagnosticException(
                    at(row.line()),
                    problem,
                    format.widths().isEmpty()
                            ? "Put quotes around a value that holds a '" + delimiter + "', and close every quote."
                            : "Check the widths.");
        });
    }

    /** Gives each row after the header. One that has too few or too many fields goes to {@code malformed}, with the cause. */
    public void forEachRow(Consumer<Row> action, BiConsumer<Row, String> malformed) {
        new RowScanner(this, true, padded).scan(delimiter, row -> {
            if (row.line() > headerLine && row.fields().size() >= header.size() && row.filled() <= header.size()) {
                action.accept(row);
            } else if (row.line() > headerLine) {
                malformed.accept(
                        row,
                        format.widths().isEmpty()
                                ? "This row has " + row.fields().size() + " fields, and "
                                        + (format.header()
                                                ? "the header has " + header.size()
                                                : header.size() + " columns are declared")
                                        + "."
                                : "This row is longer than its columns' widths together.");
            }
            return true;
        });
    }

    public RawLines rawLines() {
        try {
            return new RawLines(open(path), format.encoding());
        } catch (IOException failure) {
            throw new DiagnosticException(Position.startOf(name), "Cannot read this file: " + failure + ".", "");
        }
    }

    private String findDelimiter() {
        List<DiagnosticException> failures = new ArrayList<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String candidate : DELIMITERS) {
            try {
                counts.put(
                        candidate,
                        first(candidate).stream()
                                .limit(1)
                                .mapToInt(row -> row.fields().size())
                                .sum());
            } catch (DiagnosticException notThisOne) {
                failures.add(notThisOne);
            }
        }
        // Values may hold any mark, so with no header the right one is that which gives the declared count.
        return counts.entrySet().stream()
                .max(Comparator.comparingInt(count -> format.header()
                        ? count.getValue()
                        : -Math.abs(count.getValue() - format.names().size())))
                .orElseThrow(() -> failures.get(0))
                .getKey();
    }

    private List<Row> first(String separator) {
        List<Row> rows = new ArrayList<>();
        new RowScanner(this, false, false).scan(separator, row -> {
            // A spreadsheet may name its separator on a line of its own.
            if (!rows.isEmpty()
                    || row.filled() > 1
                    || !String.valueOf(row.fields().get(0)).matches("sep=.?")) {
                rows.add(row);
            }
            return rows.size() < 2;
        });
        return rows;
    }
}
