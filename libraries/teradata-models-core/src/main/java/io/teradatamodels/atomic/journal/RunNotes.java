package io.teradatamodels.atomic.journal;

import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Journal.Kind;
import io.teradatamodels.warehouse.Journal.Row;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;

/**
 * The journal's notes of runs that did not finish, and of runs that were rolled back. A run, its retry and a rollback may each have a folder
 * of their own, so only the target can tell one of them about the others.
 */
public record RunNotes(Warehouse warehouse, Session session) {
    /** A run that was rolled back. */
    public record Undone(String runId, Heading run) {}

    /** Those of this output, the earliest first. */
    public List<Undone> undone() {
        return journal().rows(session, Kind.UNDONE).stream()
                .map(row -> new Undone(row.runId(), heading(row)))
                .filter(undone -> undone.run().isOf(warehouse.target()))
                .toList();
    }

    /** Notes a run as unfinished, if its project has one that could be rolled back by mistake. Says whether it did. */
    public boolean noteStart(String runId, Heading run) {
        if (rowsOf(run.project(), Kind.RUN).isEmpty()) {
            return false;
        }
        session.execute(journal().insertion(new Row(runId, Kind.UNFINISHED, 1, "", JournalText.of(run))));
        return true;
    }

    /** Takes back the notes of a run's attempts. An atomic run is the one to roll back from now on, so it takes back those of all. */
    public void noteFinish(Heading run, boolean atomic) {
        List<String> removals = rowsOf(run.project(), Kind.UNFINISHED).stream()
                .filter(row -> atomic || heading(row).origin().equals(run.origin()))
                .map(journal()::removal)
                .toList();
        if (!removals.isEmpty()) {
            session.execute(removals);
        }
    }

    /** A run that is rolled back no longer stands in the way of the rollback of the one before it. */
    void noteUndone(String runId, Heading run) {
        noteFinish(run, false);
        session.execute(journal().insertion(new Row(runId, Kind.UNDONE, 1, "", JournalText.of(run))));
    }

    /** The last run that began after a published one and has not finished. The published one's own retries do not count. */
    public Optional<Heading> unfinishedAfter(JournalledRun published) {
        return rowsOf(published.heading().project(), Kind.RUN, Kind.UNFINISHED).stream()
                .dropWhile(row -> row.kind() != Kind.RUN || !row.runId().equals(published.id()))
                .filter(row -> row.kind() == Kind.UNFINISHED)
                .map(RunNotes::heading)
                .filter(run -> !run.origin().equals(published.heading().origin()))
                .reduce((earlier, later) -> later);
    }

    private List<Row> rowsOf(String project, Kind... kinds) {
        return journal().rows(session, kinds).stream()
                .filter(row -> heading(row).isOf(project, warehouse.target()))
                .toList();
    }

    private static Heading heading(Row row) {
        return JournalText.heading(row.json());
    }

    private Journal journal() {
        return new Journal(warehouse.target());
    }
}
