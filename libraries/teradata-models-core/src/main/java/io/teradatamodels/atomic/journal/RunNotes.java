package io.teradatamodels.atomic.journal;

import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Journal.Kind;
import io.teradatamodels.warehouse.Journal.Row;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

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

    /**
     * Notes a run as unfinished, if its project has one that could be rolled back by mistake. Says whether it did.
     *
     * @param unfinished hears of each attempt that was noted so before
     */
    public boolean noteStart(String runId, Heading run, Consumer<Heading> unfinished) {
        List<Row> rows = rowsOf(run.project(), Kind.RUN, Kind.UNFINISHED);
        rows.stream()
                .filter(row -> row.kind() == Kind.UNFINISHED)
                .map(RunNotes::heading)
                .forEach(unfinished);
        if (rows.stream().noneMatch(row -> row.kind() == Kind.RUN)) {
            return false;
        }
        session.execute(journal().insertion(new Row(runId, Kind.UNFINISHED, 1, "", JournalText.of(run))));
        return true;
    }

    /** Takes back the notes of a run's attempts. An atomic run is the one to roll back from now on, so it takes back those of all. */
    public void noteFinish(Heading run, boolean atomic) {
        takeBack(run.project(), noted -> atomic || noted.origin().equals(run.origin()));
    }

    /** For a run that had nothing left to do. */
    public void noteFinish(String project, String origin) {
        takeBack(project, noted -> noted.origin().equals(origin));
    }

    private void takeBack(String project, Predicate<Heading> chosen) {
        List<String> removals = rowsOf(project, Kind.UNFINISHED).stream()
                .filter(row -> chosen.test(heading(row)))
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
