package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.files.RowScanner.Fields;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A file of delimited or fixed-width rows, perhaps gzipped, read as a stream. */
public final class DelimitedFile {
    /** Bounds a field, so that an unclosed quote fails before it swallows a large file. */
    public static final int LONGEST_FIELD = 1 << 20;

    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

    private static final int ROWS_IN_THE_HEAD = 20;

    private final FileSource source;
    private final FileFormat format;
    private final int linesAbove;

    /** Empty for fixed widths. */
    private final String delimiter;

    private final Optional<Row> headerRow;
    private final List<String> header;

    /** A header written as {@code id, name} shows that blanks around the fields are only layout. */
    private final boolean padded;

    private final EmptyRows emptyRows;
    private final DataRows dataRows;

    public DelimitedFile(Path path, String name, FileFormat format) {
        this(path, name, format, Set.of());
    }

    /** The header is the line that names the most of the {@code known} columns, or else the first. */
    public DelimitedFile(Path path, String name, FileFormat format, Set<Name> known) {
        this.source = new FileSource(path, name, format);
        this.format = format;
        this.linesAbove = format.header() && !known.isEmpty()
                ? new HeaderSearch(source, known).linesAbove(possibleDelimiters())
                : format.skipRows();
        this.delimiter = findDelimiter();
        List<Row> first = firstRows(delimiter, 2);
        if (first.isEmpty() && format.header()) {
            throw new DiagnosticException(
                    Position.startOf(name),
                    "This file is empty: it has no header.",
                    format.origin() == FileFormat.Origin.FEED
                            ? "It may have been cut short. If a file may rightly have no bytes, set allow_empty: true."
                            : "Put the names of its columns on the first line.");
        }
        this.headerRow = format.header() ? Optional.of(first.get(0)) : Optional.empty();
        List<String> written = format.names().isEmpty() ? texts(first.get(0)) : format.names();
        this.header = written.stream().map(String::strip).toList();
        this.padded = format.origin() != FileFormat.Origin.DBT_SEED
                && written.size() > 1
                && written.stream().skip(1).allMatch(field -> field.startsWith(" "));
        if (format.names().isEmpty() && !known.contains(columnName(header.get(0), known))) {
            refuseTitle(first);
        }
        if (format.header() && format.layout() instanceof FileFormat.Fixed) {
            refuseRowAsHeader(first);
        }
        this.emptyRows = new EmptyRows(this, source, linesAbove > format.skipRows());
        this.dataRows = new DataRows(source, header.size(), this::readData);
    }

    /** A file's bytes, unpacked if its name ends in {@code .gz}. */
    public static InputStream open(Path path) throws IOException {
        return unpacked(path, Files.newInputStream(path));
    }

    static InputStream unpacked(Path path, InputStream bytes) throws IOException {
        try {
            return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz")
                    ? new GZIPInputStream(bytes, 1 << 16)
                    : bytes;
        } catch (IOException notPacked) {
            bytes.close();
            throw notPacked;
        }
    }

    /** A heading's inner spaces become underscores, unless a column is known by the name as it is written. */
    static Name columnName(String heading, Set<Name> known) {
        Name written = new Name(heading);
        return known.contains(written) ? written : new Name(heading.replaceAll("[\\s\u00A0]+", "_"));
    }

    public Path path() {
        return source.path();
    }

    public FileFormat format() {
        return format;
    }

    public String delimiter() {
        return delimiter;
    }

    /** Whether a row is empty, and not meant as a row of nulls. */
    public boolean passesOver(Row row) {
        return row.isEmpty() && !emptyRows.isMeant(row);
    }

    /** The names of the columns. Unless {@code keepSpaces}, inner spaces become underscores in those that are not {@code known}. */
    public List<Name> names(Set<Name> known, boolean keepSpaces) {
        Set<Name> names = new LinkedHashSet<>();
        for (String heading : header) {
            Name column = keepSpaces ? new Name(heading) : columnName(heading, known);
            if (heading.isEmpty() || heading.length() > Name.MAXIMUM_LENGTH || !names.add(column)) {
                throw new DiagnosticException(
                        headerPosition(),
                        heading.isEmpty()
                                ? "Column " + (names.size() + 1) + " has no name."
                                : "The column name '" + StringUtils.abbreviate(heading, 40)
                                        + "' is repeated or too long.",
                        "Give every column its own name, of up to 128 characters. For a title above the header, set skip_rows.");
            }
        }
        return List.copyOf(names);
    }

    public Position headerPosition() {
        return at(headerRow.map(Row::line).orElse(1));
    }

    public Position at(int line) {
        return source.at(line);
    }

    /**
     * Gives the fields and the line of each row of data, and stops at one that has a fault. It returns the count of empty rows that it passed over.
     * Each call gives the same rows, or else fails at its end because the file has changed.
     */
    public long forEachRow(ObjIntConsumer<List<@Nullable String>> action) {
        return dataRows.forEach(action);
    }

    private long readData(FileSource from, ObjIntConsumer<List<@Nullable String>> action) {
        long[] passed = {0};
        scan(from, row -> {
            if (passesOver(row)) {
                passed[0]++;
            } else if (row.fault().isPresent()) {
                throw new DiagnosticException(at(row.line()), row.fault().get(), hintForFaults());
            } else {
                action.accept(row.fields(), row.line());
            }
        });
        // The header was read apart from the rows.
        if (headerRow.isPresent() && !firstRows(delimiter, 1).contains(headerRow.get())) {
            throw source.changed();
        }
        return passed[0];
    }

    /** Gives each row after the header, faulty and empty ones too, and returns the trailer if the file has one. */
    public Optional<Row> scan(Consumer<Row> action) {
        return scan(source, action);
    }

    private Optional<Row> scan(FileSource from, Consumer<Row> action) {
        Body body = new Body(source, header, headerRow, action);
        scan(from, delimiter, padded ? Fields.PADDED_VALUES : Fields.VALUES, row -> {
            if (row.line() > format.lastLine()) {
                body.endAt(format.lastLine());
                return false;
            }
            body.add(row);
            return true;
        });
        return body.finish();
    }

    public RawLines rawLines() {
        try {
            return RawLines.open(source);
        } catch (IOException failure) {
            throw source.cannotRead(1, failure);
        }
    }

    /** One row of a file of fixed widths, cut by other widths than its columns'. */
    Row recut(Row row, List<FileFormat.Field> fields) {
        FileFormat.Fixed own = (FileFormat.Fixed) format.layout();
        List<Row> found = new ArrayList<>();
        new FixedScanner(source, new FileFormat.Fixed(fields, own.recordLength(), true))
                .scan(row.line() - 1, cut -> !found.add(cut));
        return found.get(0);
    }

    static List<String> texts(Row row) {
        return row.fields().stream()
                .limit(row.filled())
                .map(StringUtils::defaultString)
                .toList();
    }

    private void scan(FileSource from, String separator, Fields kind, Predicate<Row> wantsMore) {
        if (format.layout() instanceof FileFormat.Separated layout) {
            new RowScanner(from, layout, separator, kind).scan(linesAbove, wantsMore);
        } else if (format.layout() instanceof FileFormat.Fixed layout) {
            new FixedScanner(from, layout).scan(linesAbove, wantsMore);
        }
    }

    private String hintForFaults() {
        if (delimiter.isEmpty()) {
            return "Check the widths.";
        }
        String quoting = "A value that holds a '" + delimiter + "' needs quotes.";
        return header.size() == 1 && format.header()
                ? "If titles or notes stand above the header, set skip_rows. " + quoting
                : "Mend the row. " + quoting;
    }

    /** With fixed widths nothing is read from the header, so a first row could be taken for it and lost. */
    private void refuseRowAsHeader(List<Row> first) {
        List<String> cells = texts(first.get(0));
        List<String> below = texts(first.get(first.size() - 1));
        if (HeaderSearch.hasNumber(cells) && HeaderSearch.shape(cells).equals(HeaderSearch.shape(below))) {
            throw new DiagnosticException(
                    headerPosition(),
                    "This line looks like a row, and would be passed over as the header.",
                    "If the file has no header, set header: false. If the line is not data, set skip_rows: 1 too.");
        }
    }

    /** A first line of one field is more likely a title than the header if a table stands below it. */
    private void refuseTitle(List<Row> first) {
        if (header.size() > 1 || first.size() < 2 || Body.isTrailer(format, first.get(1))) {
            return;
        }
        for (String separator : possibleDelimiters()) {
            headerOfTableBelow(separator).ifPresent(below -> {
                throw title(below, separator);
            });
        }
        if (first.get(1).filled() > 1) {
            throw title(first.get(1), delimiter);
        }
    }

    /** Finds the header of a table below a title: the first of the rows of several fields with which the start of the file ends, if it has only words. A seed is often a list of one column, so there the next row must also have a number. */
    private Optional<Row> headerOfTableBelow(String separator) {
        List<Row> rows;
        try {
            rows = firstRows(separator, ROWS_IN_THE_HEAD);
        } catch (DiagnosticException notThisSeparator) {
            return Optional.empty();
        }
        int width = rows.get(rows.size() - 1).fields().size();
        int start = rows.size() - 1;
        while (start > 0 && rows.get(start - 1).fields().size() == width) {
            start--;
        }
        boolean isTable = width > 1
                && start + 1 < rows.size()
                && !HeaderSearch.hasNumber(texts(rows.get(start)))
                && (format.origin() == FileFormat.Origin.FEED || HeaderSearch.hasNumber(texts(rows.get(start + 1))));
        return isTable ? Optional.of(rows.get(start)) : Optional.empty();
    }

    private DiagnosticException title(Row below, String separator) {
        return new DiagnosticException(
                headerPosition(),
                "This line has one field and line " + below.line() + " has " + below.filled()
                        + ", so it may be a title above the header.",
                "Remove it, or set skip_rows: " + (below.line() - 1)
                        + ". If it is the header, put quotes around the values that hold a '" + separator + "'.");
    }

    private List<String> possibleDelimiters() {
        if (format.layout() instanceof FileFormat.Separated layout) {
            return layout.delimiter().map(List::of).orElse(DELIMITERS);
        }
        return List.of("");
    }

    private String findDelimiter() {
        List<String> candidates = possibleDelimiters();
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        List<DiagnosticException> failures = new ArrayList<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String candidate : candidates) {
            try {
                List<Row> first = firstRows(candidate, 1);
                counts.put(
                        candidate, first.isEmpty() ? 0 : first.get(0).fields().size());
            } catch (DiagnosticException notThisOne) {
                failures.add(notThisOne);
            }
        }
        // Values may hold any separator. So with no header, the delimiter is the one that gives the declared number of
        // columns.
        return counts.entrySet().stream()
                .max(Comparator.comparingInt(count -> format.header()
                        ? count.getValue()
                        : -Math.abs(count.getValue() - format.names().size())))
                .orElseThrow(() -> failures.get(0))
                .getKey();
    }

    private List<Row> firstRows(String separator, int count) {
        List<Row> rows = new ArrayList<>();
        scan(source, separator, Fields.NAMES, row -> {
            if (!row.isEmpty() && !(rows.isEmpty() && Body.namesTheSeparator(row))) {
                rows.add(row);
            }
            return rows.size() < count;
        });
        return rows;
    }
}
