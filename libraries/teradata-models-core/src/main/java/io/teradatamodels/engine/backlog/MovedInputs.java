package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.spec.BuildSpec;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells the other unfinished runs which nodes this run fills with the rows of another date or of other vars. */
final class MovedInputs {
    private final QueryInputs inputs;
    private final RunArguments arguments;
    private final List<UnfinishedRun> others;
    private final Map<UnfinishedRun, Map<String, Optional<String>>> before = new HashMap<>();

    MovedInputs(Compilation compilation, RunArguments arguments, List<UnfinishedRun> others) {
        this.inputs = new QueryInputs(compilation);
        this.arguments = arguments;
        this.others = others;
    }

    /** Whether a node reads the date or a var, and another run had another value for it. */
    boolean differs(UnfinishedRun other, CompiledNode node) {
        return hasOtherVars(other, node)
                || (!arguments.agreesWith(Backlog.arguments(other), "runDate") && inputs.dependsOnTheDate(node));
    }

    boolean hasOtherVars(UnfinishedRun other, CompiledNode node) {
        RunArguments theirs = Backlog.arguments(other);
        Set<String> differing = new HashSet<>(arguments.differingVars(theirs));
        if (other.stage() != UnfinishedRun.Stage.PLANNED) {
            // It may have failed for the lack of a var, and was then for no value of it.
            differing.retainAll(theirs.vars().keySet());
        }
        return !differing.isEmpty() && !Collections.disjoint(differing, inputs.varsRead(node, theirs.vars()));
    }

    /** The notes are made before any node runs, so that they hold if this run dies. */
    void begin(List<CompiledNode> nodes) {
        for (UnfinishedRun other : others) {
            for (CompiledNode node : nodes) {
                if (node.isBuilt() && moves(other, node)) {
                    before.computeIfAbsent(other, absent -> new HashMap<>()).put(node.id(), other.movedOn(node.id()));
                    other.noteMovedOn(node.id(), Optional.of(arguments.inputs()));
                }
            }
        }
    }

    /** A script that fails may have changed its tables, and any other node that fails has not. */
    void ended(CompiledNode node, Status status) {
        boolean untouched = status == Status.SKIPPED
                || (status.isUnfinished() && !node.spec().sendsOwnStatements());
        for (UnfinishedRun other : others) {
            Map<String, Optional<String>> noted = before.getOrDefault(other, Map.of());
            if (noted.containsKey(node.id()) && untouched) {
                other.noteMovedOn(node.id(), noted.getOrDefault(node.id(), Optional.empty()));
            } else if (!noted.containsKey(node.id()) && !status.isUnfinished()) {
                other.noteMovedOn(node.id(), Optional.empty());
            }
        }
    }

    /** A file at a fixed path is another night's too, though no text says so. */
    private boolean moves(UnfinishedRun other, CompiledNode node) {
        if (arguments.hasSameInputsAs(Backlog.arguments(other)) || !inputs.isPassing(node)) {
            return false;
        }
        boolean importsFile = node.resource()
                .script()
                .filter(script -> !script.all(Instruction.OpenImport.class).isEmpty())
                .isPresent();
        return importsFile || node.spec() instanceof BuildSpec.Load || differs(other, node);
    }
}
