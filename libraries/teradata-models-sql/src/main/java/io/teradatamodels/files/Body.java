package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.FileFormat.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Picks the rows of data from all that a file holds, gives each its fault if it has one, and keeps back the trailer. */
final class Body {
    private final FileSource file;
    private final FileFormat format;
    private final int width;
    private final int headerLine;
    private final List<String> headings;
    private final Consumer<Row> action;

    /** What may be the trailer, until a row follows it. */
    private @Nullable Row trailer;

    /** The last line that was handed on, or that the header ends on. */
    private int lastLine;

    private int lastSeen;

    Body(FileSource file, List<String> names, Optional<Row> header, Consumer<Row> action) {
        this.file = file;
        this.format = file.format();
        this.width = names.size();
        this.headerLine = header.map(Row::line).orElse(0);
        this.headings = header.map(DelimitedFile::texts).orElse(names).stream()
                .map(String::strip)
                .toList();
        this.action = action;
        this.lastLine = header.map(row -> row.line() + row.lines() - 1).orElse(format.skipRows());
    }

    static boolean isTrailer(FileFormat format, Row row) {
        if (format.trailerPrefix().isEmpty()) {
            return false;
        }
        String prefix = format.trailerPrefix().get();
        // Fixed widths may cut the prefix in two.
        int fields = format.layout() instanceof FileFormat.Fixed ? prefix.length() : 1;
        return row.fields().stream()
                .limit(fields)
                .map(StringUtils::defaultString)
                .collect(Collectors.joining())
                .stripLeading()
                .startsWith(prefix);
    }

    /** A spreadsheet may name its separator on a line of its own. */
    static boolean namesTheSeparator(Row row) {
        return row.filled() == 1 && String.valueOf(row.fields().get(0)).matches("sep=.?");
    }

    void add(Row row) {
        lastSeen = row.line();
        if (row.line() <= headerLine || row.isBlankLine() || (row.isEmpty() && trailer != null)) {
            return;
        }
        if (trailer != null) {
            give(trailer);
            trailer = null;
        }
        if (isTrailer(format, row)) {
            trailer = row;
        } else {
            give(row);
        }
    }

    /** Says that the lines after one are not read. */
    void endAt(int line) {
        lastSeen = line + 1;
    }

    Optional<Row> finish() {
        // The scanner gives one more empty line than the file has, after its last line end.
        if (trailer == null && format.keepsEmptyRows().orElse(false)) {
            giveEmptyLinesBefore(lastSeen);
        }
        return Optional.ofNullable(trailer);
    }

    private void give(Row row) {
        giveEmptyLinesBefore(row.line());
        lastLine = row.line() + row.lines() - 1;
        action.accept(checked(row));
    }

    /** With one column, a row of nulls is an empty line. Empty lines at the end of the file are not rows, unless the file is known to keep its empty rows. */
    private void giveEmptyLinesBefore(int end) {
        if ((width == 1 || format.origin() == Origin.DBT_SEED) && format.layout() instanceof FileFormat.Separated) {
            for (int line = lastLine + 1; line < end; line++) {
                action.accept(new Row(line, 1, Collections.nCopies(width, null), 0, Optional.empty()));
            }
        }
    }

    private Row checked(Row row) {
        if (format.origin() == Origin.DBT_SEED && row.fields().size() < width) {
            List<@Nullable String> padded = new ArrayList<>(row.fields());
            padded.addAll(Collections.nCopies(width - padded.size(), null));
            return new Row(row.line(), row.lines(), padded, row.filled(), row.fault());
        }
        if (format.origin() != Origin.STORE && repeatsHeader(row)) {
            return row.withFault("This row repeats the header.");
        }
        if (format.origin() == Origin.FEED && reordersHeader(row)) {
            throw new DiagnosticException(
                    file.at(row.line()),
                    "This row repeats the header in another order, so the rows below it have their columns in that order too.",
                    "Have the two parts sent as two files.");
        }
        if (row.fault().isEmpty() && (row.fields().size() < width || row.filled() > width)) {
            return row.withFault("This row has " + row.fields().size() + " fields, and "
                    + (format.header() ? "the header has " + width : width + " columns are declared") + ".");
        }
        return row;
    }

    private boolean reordersHeader(Row row) {
        if (width <= 1 || row.filled() != headings.size()) {
            return false;
        }
        for (String heading : headings) {
            if (!hasField(row, heading)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasField(Row row, String word) {
        for (String field : row.fields()) {
            if (word.equalsIgnoreCase(field)) {
                return true;
            }
        }
        return false;
    }

    /** A header that is repeated where two files were joined may start with a byte order mark. A header of one word must match in letter case too. */
    private boolean repeatsHeader(Row row) {
        if (row.filled() != headings.size()) {
            return false;
        }
        for (int i = 0; i < headings.size(); i++) {
            String field = StringUtils.defaultString(row.fields().get(i));
            String word = field.startsWith("\uFEFF") ? StringUtils.strip(field, "\uFEFF\" ") : field.strip();
            if (width == 1 ? !word.equals(headings.get(i)) : !word.equalsIgnoreCase(headings.get(i))) {
                return false;
            }
        }
        return true;
    }
}
