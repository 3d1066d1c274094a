package io.teradatamodels.load;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.log.StampedRows;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Removes the rows of one stamped file from a load's table, with the file's log entry and its rejects, in one transaction. */
public final class BackOut {
    private final Job job;
    private final LoadSpec load;
    private final LoadParts parts;
    private final LoadLog log;

    /** Takes the table's lease, which the caller gives up. */
    public BackOut(Compilation compilation, CompiledNode node, Warehouse warehouse, Session session) {
        this.job = Job.outsideAnyRun(compilation, node, warehouse, session);
        if (warehouse.leases().take(session, node.relation()) == Leases.Result.HELD_BY_ANOTHER) {
            throw job.target()
                    .failure("Another run is building " + node.relation() + ".", "Try again when that one has ended.");
        }
        this.load = ((BuildSpec.Load) node.spec()).settings();
        this.parts = new LoadParts(job, load);
        this.log = parts.openLog();
    }

    /** Gives the count of rows that it removed. */
    public long remove(String file) {
        LogEntry entry = entry(file);
        if (load.rebuilds() || !load.action().addsRows()) {
            throw refusal(
                    "The rows that " + file + " "
                            + (load.rebuilds() ? "replaced" : load.action().word() + "d") + " cannot be brought back.",
                    "Load a file that has the right rows.");
        }
        if (entry.overwrote() || displacedTheFileBefore(entry)) {
            throw refusal(
                    file + " overwrote rows of other files, and removing its own would not bring them back.",
                    "Load a file that has the right values for its keys.");
        }
        List<String> request = new ArrayList<>();
        if (entry.progress().applied() > 0) {
            String rows = parts.stampedRows(log).condition(entry).orElseThrow(() -> unstamped(entry));
            request.add("DELETE FROM " + job.target().quoted() + " AS t WHERE " + rows);
        }
        boolean removesRows = !request.isEmpty();
        request.add(log.deletion(entry));
        request.addAll(parts.errorTables().deletions(entry));
        List<Long> counts = job.session().execute(request);
        return removesRows ? counts.get(0) : 0;
    }

    /** So it has where a pre-hook deleted that file's rows to make room for its own, as for a month-to-date file. */
    private boolean displacedTheFileBefore(LogEntry entry) {
        if (entry.progress().applied() == 0
                || !log.after(entry).isEmpty()
                || !job.hooks().deletesRowsFirst()) {
            return false;
        }
        return log.entries().stream()
                .filter(other -> other.progress().applied() > 0 && !other.equals(entry))
                .reduce((earlier, later) -> later)
                .flatMap(parts.stampedRows(log)::condition)
                .filter(rows -> job.session()
                                .count("SELECT CAST(COUNT(*) AS BIGINT) FROM "
                                        + job.target().quoted() + " AS t WHERE " + rows)
                        == 0)
                .isPresent();
    }

    /** A fixed path has had many files, and the run's date says which is meant. */
    private LogEntry entry(String file) {
        List<LogEntry> entries = job.target().exists() ? log.entriesOf(file) : List.of();
        if (entries.isEmpty()) {
            throw refusal(
                    log + " has no entry for " + file + ".",
                    Suggestions.hint(
                            file,
                            log.entries().stream().map(LogEntry::file).toList(),
                            "Give its path from the project's root, as it was when it was loaded."));
        }
        LocalDate today = job.compilation().run().date();
        return entries.stream()
                .filter(entry -> entries.size() == 1 || entry.date().equals(today))
                .findFirst()
                .orElseThrow(() -> refusal(
                        file + " was loaded on " + entries.size() + " dates, of which the last is "
                                + entries.get(entries.size() - 1).date() + ".",
                        "Say which with -Dteradata.runDate."));
    }

    private DiagnosticException unstamped(LogEntry entry) {
        if (entry.stamps().sharedWith(StampedRows.current(load)).file().isEmpty()) {
            return refusal(
                    "The rows of " + entry.file() + " were loaded without a column that has 'stamp: file'.",
                    "Delete them from " + job.target().name() + " yourself, and the file's row from " + log + ".");
        }
        return refusal(
                "The rows of " + entry.file() + " for " + entry.date()
                        + " cannot be told from those of other files that had its path.",
                "A column that has 'stamp: run_date' tells the files of later runs apart.");
    }

    private DiagnosticException refusal(String finding, String hint) {
        return job.target().failure(finding + " Nothing was changed.", hint);
    }
}
