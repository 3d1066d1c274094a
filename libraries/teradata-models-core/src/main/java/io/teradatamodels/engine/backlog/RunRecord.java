package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the results of one run on disk, from before its first node until its end, and what a retry has still to do. */
public final class RunRecord implements Consumer<NodeResult> {
    private final Compilation compilation;
    private final ResultFiles files;
    private final RunArguments arguments;
    private final UnfinishedRun unfinished;
    private final OtherRuns others;
    private final boolean retrying;
    private final Instant start = Instant.now();

    public RunRecord(
            Compilation compilation,
            ResultFiles files,
            RunArguments arguments,
            UnfinishedRun unfinished,
            OtherRuns others,
            boolean retrying) {
        this.compilation = compilation;
        this.files = files;
        this.arguments = arguments;
        this.unfinished = unfinished;
        this.others = others;
        this.retrying = retrying;
    }

    public boolean isRetry() {
        return retrying;
    }

    /** Whether this is a retry, or a build for the date of a run that is unfinished. */
    public boolean finishesAnEarlierRun() {
        return retrying || others.anyIsForTheSameDate();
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

    /** The ids of all the run's nodes, those that it finished before a retry too. */
    public Set<String> planned() {
        return Set.copyOf(unfinished.nodes());
    }

    public void begin(List<CompiledNode> nodes) {
        unfinished.owe(List.of(UnfinishedRun.END));
        others.begin(nodes);
        write(Stream.concat(
                        nodes.stream().map(node -> entry(node.id(), Status.SKIPPED, "")),
                        Stream.of(entry(
                                "operation." + compilation.project().name() + ".run",
                                Status.ERROR,
                                "The run did not finish.")))
                .toList());
    }

    @Override
    public void accept(NodeResult result) {
        others.ended(result.entry().id(), result.status());
        if (!result.status().isUnfinished()) {
            unfinished.done(result.entry().id());
            others.finished(result.entry().id());
        }
    }

    public void end(List<NodeResult> results) {
        write(results.stream().map(NodeResult::entry).toList());
        if (results.stream()
                .noneMatch(result ->
                        result.entry().isOperation() && result.status().isFailure())) {
            unfinished.done(UnfinishedRun.END);
        }
        others.end(unfinished.isFinished());
        if (unfinished.isFinished()) {
            unfinished.delete();
        }
        files.keepManifest();
        files.writeJUnit("", results, Duration.between(start, Instant.now()));
    }

    private RunResults.Entry entry(String id, Status status, String message) {
        return new RunResults.Entry(id, status, OptionalLong.empty(), message, "main", start, Duration.ZERO, Map.of());
    }

    private void write(List<RunResults.Entry> entries) {
        RunResults results = new RunResults(
                compilation.run().id(), arguments.values(), start, Duration.between(start, Instant.now()), entries);
        files.write(results);
    }
}
