package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What it means for an unfinished run that another run has built one of its nodes. The rules are the same whether that run is at work now
 * in this folder, or the ledger tells of it.
 *
 * @param arguments those of the run that has built the node
 * @param startedAt when that run first began
 */
record Overtaking(Compilation compilation, RunArguments arguments, Instant startedAt) {
    /** Whether it is for a later date, or for the same one and began later. */
    boolean follows(UnfinishedRun other) {
        RunArguments theirs = Backlog.arguments(other);
        return theirs.isForEarlierDateThan(arguments)
                || (!arguments.isForEarlierDateThan(theirs) && other.startedAt().isBefore(startedAt));
    }

    /** Whether its build is as good as the one that the other run owes, if it follows that run. */
    boolean standsInFor(UnfinishedRun other, CompiledNode node) {
        RunArguments theirs = Backlog.arguments(other);
        return arguments.standsInFor(theirs)
                && (!isMicrobatch(node) || arguments.isForSameRange(theirs))
                && !lacksItsDate(other, node);
    }

    /** What the other run is told that the node has been built for. */
    String builtFor(UnfinishedRun other, CompiledNode node) {
        return hasOtherVars(other, node)
                ? arguments.inputs()
                : arguments.get("runDate").orElseThrow();
    }

    /** The ledger knows an open append by its date alone, so the other run must be told of one for other vars. */
    boolean appendsForOtherVars(UnfinishedRun other, CompiledNode node) {
        return node.spec().relationKind() == RelationKind.APPEND
                && arguments.agreesWith(Backlog.arguments(other), "runDate")
                && lacksItsDate(other, node);
    }

    /** The other run's rows, matched by key, would take the place of the newer ones that this run has stored. */
    boolean wouldBeTakenBackBy(UnfinishedRun other, CompiledNode node) {
        boolean overwrites = !node.spec().matchingKey().isEmpty()
                || node.resource().script().filter(BteqScript::overwritesRows).isPresent();
        return overwrites && storesALaterDate(other, node);
    }

    /** Whether it has given the node rows of its own, after those that the other run still owes. */
    boolean storesALaterDate(UnfinishedRun other, CompiledNode node) {
        return follows(other) && arguments.standsInFor(Backlog.arguments(other)) && lacksItsDate(other, node);
    }

    /** Whether the node stores the rows of one date or one value of a var at a time, and so has none from the other run. A microbatch catches up by itself. */
    boolean lacksItsDate(UnfinishedRun other, CompiledNode node) {
        RunArguments theirs = Backlog.arguments(other);
        boolean refreshes = Stream.of(arguments, theirs)
                .anyMatch(run -> Flags.of(run.values()).has(Flags.Flag.FULL_REFRESH));
        if (arguments.hasSameInputsAs(theirs)
                || !theirs.kinds().contains(node.kind())
                || !theirs.standsInFor(arguments)
                || (refreshes && node.spec().isRefreshable())
                || isMicrobatch(node)
                || node.spec() instanceof BuildSpec.Snapshot
                || !inputs().accumulates(node)) {
            return false;
        }
        boolean replacesItsDate = node.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.ReplaceWhere replace
                && QueryInputs.namesTheDate(replace.condition().content());
        return (replacesItsDate && !arguments.agreesWith(theirs, "runDate")) || differs(other, node);
    }

    /** Whether it fills an input with other rows than the other run needs. A file at a fixed path is another night's too, though no text says so. */
    boolean moves(UnfinishedRun other, CompiledNode node) {
        if (arguments.hasSameInputsAs(Backlog.arguments(other)) || !inputs().isPassing(node)) {
            return false;
        }
        boolean importsFile = node.resource()
                .script()
                .filter(script -> !script.all(Instruction.OpenImport.class).isEmpty())
                .isPresent();
        return importsFile || node.spec() instanceof BuildSpec.Load || differs(other, node);
    }

    /** Whether a node reads the date or a var, and the other run had another value for it. */
    private boolean differs(UnfinishedRun other, CompiledNode node) {
        return hasOtherVars(other, node)
                || (!arguments.agreesWith(Backlog.arguments(other), "runDate") && inputs().dependsOnTheDate(node));
    }

    boolean hasOtherVars(UnfinishedRun other, CompiledNode node) {
        RunArguments theirs = Backlog.arguments(other);
        Set<String> differing = new HashSet<>(arguments.differingVars(theirs));
        if (other.stage() != UnfinishedRun.Stage.PLANNED) {
            // It may have failed for the lack of a var, and was then for no value of it.
            differing.retainAll(theirs.vars().keySet());
        }
        return !differing.isEmpty() && !Collections.disjoint(differing, inputs().varsRead(node, theirs.vars()));
    }

    static boolean isMicrobatch(CompiledNode node) {
        return node.spec().relationKind() == RelationKind.MICROBATCH;
    }

    private QueryInputs inputs() {
        return new QueryInputs(compilation);
    }
}
