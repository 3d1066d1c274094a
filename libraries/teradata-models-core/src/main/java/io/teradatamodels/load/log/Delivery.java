package io.teradatamodels.load.log;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.load.file.FileSummary;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A file that a run will read, and how it stands to what was loaded before.
 *
 * @param objection why the log would refuse it, which holds unless the pre-hooks turn out to delete the rows that it would double
 */
public record Delivery(
        InputFile file,
        DelimitedFile reader,
        RowFingerprints prints,
        FileSummary summary,
        Standing standing,
        Optional<DiagnosticException> objection) {
    public sealed interface Standing {}

    /** A file that has an entry in the log, which this run brings up to date. */
    sealed interface Known extends Standing {
        LogEntry entry();
    }

    public record New() implements Standing {}

    /** A stream stopped inside it, and goes on from its checkpoint. */
    public record Unfinished(LogEntry entry) implements Known {}

    /** A resend that has all the rows that were applied, at {@code lines}. Only its other rows are applied. {@code unseen} is a later file whose keys are not known, so that no row of the table may be overwritten. */
    public record Mended(LogEntry entry, BitSet lines, Optional<LogEntry> unseen) implements Known {
        public Mended(LogEntry entry, BitSet lines) {
            this(entry, lines, Optional.empty());
        }
    }

    /** A resend that takes the place of the table's rows that meet a condition on {@code t}. */
    public record Replacing(LogEntry entry, String stampedRows) implements Known {}

    /** A resend that takes the place of rows which a pre-hook deletes. */
    public record Reloaded(LogEntry entry) implements Known {}

    /** A resend that is applied again by its key. */
    public record Repeated(LogEntry entry) implements Known {}

    /** A file that was applied after one that is now resent. It is read only for the keys at {@code lines}, whose values must stay. */
    public record Later(BitSet lines) implements Standing {}

    /** Reads a file as a new one. If it is one of the project's own {@code exports}, its empty rows count as rows. */
    public static Delivery open(LoadSpec load, InputFile file, Set<Name> headings, Set<Path> exports) {
        FileFormat format = load.file().format();
        // Such a file has most often been cut short, so it counts as one with no rows only where those are allowed.
        if (load.allowsEmpty() && file.isEmpty() && format.header() && !headings.isEmpty()) {
            format = format.headless(headings.stream().map(Name::text).toList());
        }
        DelimitedFile reader = new DelimitedFile(
                file.path(), file.name(), exports.contains(file.path()) ? format.keepingEmptyRows() : format, headings);
        RowFingerprints prints = new RowFingerprints(load, reader);
        return new Delivery(file, reader, prints, new FileSummary(reader, prints), new New(), Optional.empty());
    }

    public Delivery as(Standing other) {
        return new Delivery(file, reader, prints, summary, other, objection);
    }

    public Delivery despite(DiagnosticException refusal) {
        return new Delivery(file, reader, prints, summary, standing, Optional.of(refusal));
    }

    public Optional<LogEntry> earlier() {
        return standing instanceof Known known ? Optional.of(known.entry()) : Optional.empty();
    }

    /** Among several rows for one key the last wins, so only inserted rows are the same in any order. */
    public boolean hasRowsOf(LogEntry entry, LoadSpec.Action action) {
        if (entry.memory().isEmpty()) {
            return entry.progress().read() == summary.filledRows() && new FirstFormatEntry(entry, reader).isSameFile();
        }
        FileSummary.Version version = summary.version();
        return entry.versions().stream()
                .anyMatch(known -> action.matchesRows()
                        ? known.inOrder().equals(version.inOrder())
                        : known.anyOrder().equals(version.anyOrder()));
    }

    /** Whether rows that an earlier run applied stay as they are, and count as this file's. */
    public boolean keepsEarlierRows() {
        return standing instanceof Unfinished || standing instanceof Mended;
    }

    /** Whether it goes on from rows that were loaded on its first run date. */
    public boolean hasLoadedPart(LoadLog log) {
        return keepsEarlierRows()
                && log.entries().stream()
                        .anyMatch(entry -> entry.progress().applied() > 0
                                && entry.date().equals(earlier().orElseThrow().date()));
    }

    public boolean isResend() {
        return standing instanceof Known && !(standing instanceof Unfinished);
    }

    public boolean isApplied() {
        return !(standing instanceof Later);
    }

    public boolean wasApplied(int line) {
        if (standing instanceof Mended mended) {
            return mended.lines().get(line);
        }
        return standing instanceof Later later && later.lines().get(line);
    }

    /** The lines up to this one are not read again. */
    public int checkpoint() {
        return standing instanceof Unfinished stopped
                ? stopped.entry().progress().lastLine()
                : 0;
    }

    public static long rows(List<Delivery> deliveries) {
        return deliveries.stream()
                .filter(Delivery::isApplied)
                .mapToLong(delivery -> delivery.summary().rows())
                .sum();
    }
}
