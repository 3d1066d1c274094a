package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.report.RunReport;
import io.teradatamodels.run.NodeResult;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * How a run ended.
 *
 * @param nodes in the order in which they ended. A hook of the run is among them only if it failed.
 * @param cancelled whether a cancel kept it from finishing
 */
public record RunResult(List<NodeResult> nodes, boolean cancelled) {
    private static final int LONGEST_LIST = 300;

    public RunResult(List<NodeResult> nodes) {
        this(nodes, false);
    }

    /** Whether it was not cancelled and no node failed. A test that only warns is no failure. */
    public boolean succeeded() {
        return !cancelled && failures().isEmpty();
    }

    public List<NodeResult> failures() {
        return nodes.stream().filter(node -> node.status().isFailure()).toList();
    }

    /** A sentence on why the run counts as failed, if it does. */
    public Optional<String> failure() {
        Optional<String> failure =
                failureOf(nodes.stream().map(NodeResult::entry).toList());
        return cancelled ? failure.or(() -> Optional.of("The run was cancelled.")) : failure;
    }

    /** Why it failed, if it did. */
    public Optional<FailureCause> cause() {
        return FailureCause.ofRun(nodes.stream().map(NodeResult::entry).toList());
    }

    /** Whether a retry would have nothing to do. */
    boolean isFinished() {
        return nodes.stream().noneMatch(node -> node.status().isUnfinished());
    }

    static Optional<String> failureOf(List<RunResults.Entry> entries) {
        List<String> names = entries.stream()
                .filter(entry -> entry.status().isFailure())
                .map(entry -> entry.id().split("\\.", 3)[2])
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("The run had failures: " + RunReport.totals(entries) + ". Those that failed: "
                + StringUtils.abbreviate(String.join(", ", names), LONGEST_LIST) + ".");
    }
}
