package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Journal.State;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Finishes what dead atomic runs and dead rollbacks have left on a target. Every command that writes does this first. */
public record JournalRecovery(Warehouse warehouse, Session session, Consumer<String> console) {
    /** Another output's run is finished too where it has left one of the project's relations halfway, since two outputs may build the same ones. */
    public void run(Compilation compilation) {
        run(compilation, Optional.empty());
    }

    /** For a run, whose {@code origin} is that of a dead one if it is its retry. */
    public void run(Compilation compilation, Optional<String> origin) {
        Set<RelationName> own = compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .map(CompiledNode::relation)
                .collect(toSet());
        run(run -> run.isOfThisOutput() || run.isHalfwayThrough(own, session));
        if (hasJournal()) {
            new LastStepRecovery(compilation, origin, warehouse, session, console).run();
        }
    }

    /** Whether any atomic run has ever begun there. */
    public boolean hasJournal() {
        return warehouse
                .dictionary()
                .kind(session, new Journal(warehouse.target()).table())
                .isPresent();
    }

    /** Fails if a run has died halfway through some relations since this one began. The caller has their leases. */
    public static void requireSettled(Collection<RelationName> relations, Warehouse warehouse, Session session) {
        if (JournalledRun.all(warehouse, session).stream().anyMatch(run -> run.isHalfwayThrough(relations, session))) {
            throw new DiagnosticException(
                    "Another run stopped while it published or rolled back, so nothing was written here.",
                    "Run again: that finishes it first.");
        }
    }

    /** Leaves alone the runs that are not {@code chosen}. */
    void run(Predicate<JournalledRun> chosen) {
        if (!hasJournal()) {
            return;
        }
        for (JournalledRun run : JournalledRun.all(warehouse, session)) {
            if (run.state() != State.PUBLISHED && chosen.test(run) && run.claim(session)) {
                warehouse.dictionary().forget();
                finish(run);
                warehouse.leases().close(session);
            }
        }
    }

    private void finish(JournalledRun run) {
        State found = run.state();
        if (found.isHalfway()) {
            warehouse.leases().requireAll(session, run.changes(session).relations());
        }
        List<RelationName> overtaken = found == State.COMMITTED ? run.overtaken(session) : List.of();
        if (!overtaken.isEmpty()) {
            throw new DiagnosticException(
                    StringUtils.capitalize(run.heading().describe())
                            + " stopped while it published, and something else has since changed " + overtaken
                            + ". To finish it would lose that change, so nothing was run.",
                    "teradata:rollback undoes that run, and keeps the change. Then build its date again.");
        }
        settle(run).forEach(refusal -> console.accept("A rollback could not restore " + refusal));
        if (found.isHalfway()) {
            console.accept((found == State.COMMITTED ? "Finished publishing " : "Finished rolling back ")
                    + run.heading().describe() + ".");
        }
    }

    /** The refused request is the dead run's, so to mend the project does not mend it. */
    private List<String> settle(JournalledRun run) {
        try {
            return run.settle(session);
        } catch (RequestFailure failure) {
            if (run.state() != State.COMMITTED || failure.isInterruption() || failure.retryable()) {
                throw failure;
            }
            throw new DiagnosticException(
                            StringUtils.capitalize(run.heading().describe())
                                    + " stopped while it published, and the target still refuses the rest: "
                                    + failure.getMessage(),
                            "Mend that on the target and run again, or undo that run with teradata:rollback.")
                    .about(Topic.REQUEST);
        }
    }
}
