package io.teradatamodels.run;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.SharedScan;
import io.teradatamodels.materialize.job.Gate;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a node's own tests. Those in its transaction mode share its session, so that they cost no logon and see its volatile tables. */
final class TestGate implements Gate {
    private final TestRunner runner;
    private final CompiledNode node;
    private final RunPlan.OwnTests tests;
    private final RequestLog log;
    private final Map<Integer, NodeResult> results = new HashMap<>();

    TestGate(TestRunner runner, CompiledNode node, RunPlan.OwnTests tests, RequestLog log) {
        this.runner = runner;
        this.node = node;
        this.tests = tests;
        this.log = log;
    }

    @Override
    public boolean hasTests() {
        return !tests.before().isEmpty();
    }

    @Override
    public void check(Session session, String standIn) {
        List<CompiledNode> sharing = tests.before().stream()
                .filter(test -> sharesSession(test) && !test.dynamic())
                .toList();
        Set<Integer> clean = new SharedScan(runner.compilation().renderer(), node).clean(sharing, session, standIn);
        for (CompiledNode test : tests.before()) {
            results.put(
                    test.index(),
                    clean.contains(test.index())
                            ? runner.clean(test, log)
                            : run(session, TestRunner.withoutViewOfFailures(test), Map.of(node.index(), standIn)));
        }
        List<CompiledNode> deciding = new ArrayList<>(tests.before());
        if (node.resource().home().isDbt()
                && runner.atomic().isEmpty()
                && runner.warehouse()
                        .dictionary()
                        .kind(session, node.relation())
                        .isEmpty()) {
            // A test that cannot run says nothing of the rows, and there are no old ones to keep. So they are
            // published, as dbt would.
            deciding.removeIf(test -> requireNonNull(results.get(test.index())).status() == Status.ERROR);
        }
        rejectOnFailure(deciding, "The new rows of " + node.name() + " were not published, because they");
    }

    @Override
    public void checkPublished(Session session) {
        tests.after().forEach(test -> results.put(test.index(), run(session, test, Map.of())));
        rejectOnFailure(
                tests.all().stream()
                        .filter(test -> results.containsKey(test.index()))
                        .toList(),
                node.name() + " was built, and went no further, because it");
    }

    List<NodeResult> results() {
        return tests.all().stream()
                .map(test -> results.getOrDefault(test.index(), NodeResult.skipped(test)))
                .toList();
    }

    private NodeResult run(Session session, CompiledNode test, Map<Integer, String> standIns) {
        return sharesSession(test) ? runner.on(session, test, log, standIns) : runner.alone(test, log, standIns);
    }

    private boolean sharesSession(CompiledNode test) {
        TransactionMode mode = node.mode(runner.warehouse().target());
        return test.settings().mode().orElse(mode) == mode;
    }

    private void rejectOnFailure(List<CompiledNode> ran, String consequence) {
        List<String> failed = ran.stream()
                .filter(test ->
                        requireNonNull(results.get(test.index())).status().isFailure())
                .map(CompiledNode::name)
                .toList();
        if (!failed.isEmpty()) {
            throw new Rejected(consequence + " did not pass " + String.join(", ", failed) + ".");
        }
    }
}
