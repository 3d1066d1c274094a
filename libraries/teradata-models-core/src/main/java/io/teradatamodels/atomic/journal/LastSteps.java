package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Journal.Kind;
import io.teradatamodels.warehouse.Journal.Row;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntSupplier;

/** The journal's list of what follows the publication of each run, and of how far that has got. */
public record LastSteps(Journal journal, Session session) {
    /** The names are stored, so none may change. */
    public enum Progress {
        /** If its run is dead, the next one does it. */
        DUE,
        DONE,
        /** It has failed, or comes after one that has, and only a retry of its run does it. */
        LEFT;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Entry(Row row, LastStep step) {
        public boolean is(Progress progress) {
            return row.state().equals(progress.word());
        }
    }

    /** Stores a node's steps, each under the next of some numbers. They count once their run is published. */
    public List<Entry> add(String runId, List<LastStep> steps, IntSupplier numbers, Secrets secrets) {
        List<Entry> entries = new ArrayList<>();
        for (LastStep step : steps) {
            boolean storable = Journal.fits(JournalText.of(step)) && !secrets.areIn(step.sql() + " " + step.file());
            String json = JournalText.of(storable ? step : step.withoutText());
            Row row = new Row(runId, Kind.STEP, numbers.getAsInt(), Progress.DUE.word(), json);
            session.execute(journal.insertion(row));
            entries.add(new Entry(row, step));
        }
        return entries;
    }

    /** Those of all runs, each run's in their order. */
    public List<Entry> all() {
        return journal.rows(session, Kind.STEP).stream()
                .sorted(Comparator.comparingInt(Row::part))
                .map(row -> new Entry(row, JournalText.step(row.json())))
                .toList();
    }

    /** The relations for which some runs have a step that is not done. */
    public Set<RelationName> openIn(Set<String> runIds) {
        return all().stream()
                .filter(entry -> runIds.contains(entry.row().runId()) && !entry.is(Progress.DONE))
                .map(entry -> entry.step().relation())
                .collect(toSet());
    }

    /** For the attempts of a run that a retry has finished. */
    public void forgetLeftBy(Set<String> runIds) {
        List<String> removals = all().stream()
                .filter(entry -> runIds.contains(entry.row().runId()) && entry.is(Progress.LEFT))
                .map(entry -> journal.removal(entry.row()))
                .toList();
        if (!removals.isEmpty()) {
            session.execute(removals);
        }
    }

    /** The statement that notes a step as done. */
    public String done(Entry entry) {
        return journal.update(entry.row(), Progress.DONE.word());
    }

    public void note(List<Entry> entries, Progress progress) {
        if (!entries.isEmpty()) {
            session.execute(entries.stream()
                    .map(entry -> journal.update(entry.row(), progress.word()))
                    .toList());
        }
    }
}
