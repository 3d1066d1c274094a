package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Note;
import io.teradatamodels.atomic.journal.RunNotes;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rollbacks that a target has had, from whatever folder. An unfinished run must not count on what they have undone. */
public record Rollbacks(List<RunNotes.Undone> all) {
    /** Whether a rollback could change what a run has still to do, or the jar that it does that with. */
    public static boolean mayConcern(UnfinishedRun run) {
        boolean isAtomic = Backlog.arguments(run).isAtomic();
        return (isAtomic && run.owedNodes().size() < run.nodes().size())
                || !run.notes(Note.TAKEN).isEmpty()
                || run.nodes().stream().anyMatch(id -> run.doneElsewhereFor(id).isPresent());
    }

    boolean undid(String project, LocalDate date) {
        return all.stream()
                .map(RunNotes.Undone::run)
                .anyMatch(run ->
                        run.project().equalsIgnoreCase(project) && run.date().equals(date));
    }

    /** Gives a run back the work that rollbacks have undone since it last looked, and says whether there was any. */
    public boolean applyTo(UnfinishedRun run) {
        List<String> owed = run.owedNodes();
        Map<String, String> arguments = Map.copyOf(run.arguments());
        Set<String> known = run.notes(Note.UNDONE).keySet();
        for (RunNotes.Undone undone : all) {
            if (!known.contains(undone.runId())) {
                run.owe(run.nodes().stream()
                        .filter(id -> wasDoneBy(undone, run, id))
                        .toList());
                RenamedNodes.handBack(run, undone.run().release(), undone.run().date());
                run.note(Note.UNDONE, Map.of(undone.runId(), undone.run().date().toString()));
            }
        }
        return !owed.equals(run.owedNodes()) || !arguments.equals(run.arguments());
    }

    /** A run that was taken over from a copy of its results has the id of its last attempt. */
    private static boolean wasDoneBy(RunNotes.Undone undone, UnfinishedRun run, String id) {
        boolean isSameRun = run.id().equals(undone.run().origin()) || run.id().equals(undone.runId());
        return isSameRun
                || run.doneElsewhereFor(id)
                        .filter(inputs -> inputs.startsWith(undone.run().date().toString()))
                        .isPresent();
    }
}
