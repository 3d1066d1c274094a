package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.node.CompiledNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells the other unfinished runs which nodes this run fills with the rows of another date or of other vars. */
final class MovedInputs {
    private final Overtaking overtaking;
    private final List<UnfinishedRun> others;
    private final Map<UnfinishedRun, Map<String, Optional<String>>> before = new HashMap<>();

    MovedInputs(Overtaking overtaking, List<UnfinishedRun> others) {
        this.overtaking = overtaking;
        this.others = others;
    }

    /** The notes are made before any node runs, so that they hold if this run dies. */
    void begin(List<CompiledNode> nodes) {
        for (UnfinishedRun other : others) {
            for (CompiledNode node : nodes) {
                if (node.isBuilt() && overtaking.moves(other, node)) {
                    before.computeIfAbsent(other, absent -> new HashMap<>()).put(node.id(), other.movedOn(node.id()));
                    other.noteMovedOn(
                            node.id(), Optional.of(overtaking.arguments().inputs()));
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
}
