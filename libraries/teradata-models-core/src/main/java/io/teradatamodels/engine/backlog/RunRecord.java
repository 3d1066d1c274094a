package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps the results of one run on disk, from before its first node until its end, and what a retry has still to do. */
public final class RunRecord implements Consumer<NodeResult> {
    private final Compilation compilation;
    private final RunOutput output;
    private final RunArguments arguments;
    private final UnfinishedRun unfinished;
    private final OtherRuns others;
    private final boolean retrying;

    public RunRecord(
            Compilation compilation,
            RunOutput output,
            RunArguments arguments,
            UnfinishedRun unfinished,
            OtherRuns others,
            boolean retrying) {
        this.compilation = compilation;
        this.output = output;
        this.arguments = arguments;
        this.unfinished = unfinished;
        this.others = others;
        this.retrying = retrying;
    }

    public boolean isRetry() {
        return retrying;
    }

    /** Whether this is a retry, or a build for the date of a run that is unfinished or was rolled back. */
    public boolean finishesAnEarlierRun() {
        return retrying || others.anyIsForTheSameDate() || others.dateWasRolledBack();
    }

    /** Whether the run with some origin is among the unfinished ones that this one reminds of and settles. */
    public boolean isInThisFolder(String origin) {
        return others.has(origin);
    }

    /** The same for the run and its retries. */
    public String origin() {
        return unfinished.id();
    }

    /** Tells this run and the other unfinished ones of the target's rollbacks. Fails if its own nodes were chosen before one that concerns it. */
    public void learnOf(Rollbacks rollbacks) {
        others.learnOf(rollbacks);
        if (rollbacks.applyTo(unfinished)) {
            throw new DiagnosticException(
                    "A rollback has just undone some of the work of " + arguments.describe()
                            + ", so nothing was built.",
                    "Retry again.");
        }
    }

    /** The ledger knows an open append by its date, so one that was for other vars must not be taken for this run's. */
    public void settleAppendsOfOtherVars(Ledger ledger, Session session, List<CompiledNode> nodes) {
        for (CompiledNode node : nodes) {
            for (UnfinishedRun run : others.withSameInputs()) {
                if (node.spec().relationKind() == RelationKind.APPEND
                        && run.movedOn(node.id()).isPresent()) {
                    OpenAppends.settle(
                            ledger,
                            session,
                            compilation.run().date(),
                            entry -> entry.relation().equals(node.relation()));
                    ledger.readAgain(session, node.relation());
                    run.noteMovedOn(node.id(), Optional.empty());
                }
            }
        }
    }

    /** The inputs that other runs have since filled with the rows of their own dates or vars. */
    public StaleInputs staleInputs(Ledger ledger, List<CompiledNode> nodes) {
        return new StaleInputs(compilation, ledger, nodes, arguments, others.withSameInputs());
    }

    /** Leaves to a retry the later dates whose rows this run is about to overwrite. */
    public void replayLaterDates(Ledger ledger, List<CompiledNode> nodes) {
        others.replayLaterDates(ledger, nodes);
    }

    public RunTrace trace(List<CompiledNode> nodes) {
        RunArguments noted = Backlog.arguments(unfinished).isReplay() ? arguments.asReplay() : arguments;
        return new RunTrace(compilation, origin(), others.firstWithSameInputs().startedAt(), noted, nodes);
    }

    /** The ids that the ledger has of this run's attempts. */
    public Set<String> attempts(Ledger ledger) {
        return new LaterBuilds(compilation, ledger, unfinished).attempts();
    }

    /** The ids of all the run's nodes, those that it finished before a retry too. */
    public Set<String> planned() {
        return Set.copyOf(unfinished.nodes());
    }

    /** {@code varied} is the project as this run reads it. */
    public void begin(Compilation varied, List<CompiledNode> nodes) {
        unfinished.owe(List.of(UnfinishedRun.END));
        others.begin(nodes);
        output.begin(varied, nodes);
    }

    /** Has something done once all the run's results and events have been written. */
    public void whenWritten(Runnable action) {
        output.whenClosed(action);
    }

    public void started(CompiledNode node) {
        output.started(node);
    }

    @Override
    public void accept(NodeResult result) {
        others.ended(result.entry().id(), result.status());
        if (!result.status().isUnfinished()) {
            unfinished.done(result.entry().id());
            others.finished(result.entry().id());
        }
        output.ended(result);
    }

    public void end(List<NodeResult> results) {
        output.end(results);
        if (results.stream()
                .noneMatch(result ->
                        result.entry().isOperation() && result.status().isFailure())) {
            unfinished.done(UnfinishedRun.END);
        }
        others.end(unfinished.isFinished());
        if (unfinished.isFinished()) {
            unfinished.delete();
        }
    }
}
