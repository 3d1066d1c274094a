package io.teradatamodels.run;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.skip.Skipping;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Runs a run's nodes or, with {@code teradata.skipUnchanged}, those that have changed. Either way it keeps the target's build records true. */
final class ChangedNodes {
    private final Compilation compilation;
    private final RunPlan plan;
    private final Warehouse warehouse;
    private final RunOptions options;
    private final Set<RelationName> testsNotPassed = ConcurrentHashMap.newKeySet();
    private Optional<Skipping> skipping = Optional.empty();
    private boolean keepsRecords;

    ChangedNodes(Compilation compilation, RunPlan plan, Warehouse warehouse, RunOptions options) {
        this.compilation = compilation;
        this.plan = plan;
        this.warehouse = warehouse;
        this.options = options;
    }

    /** It comes after the start hooks and the recovery, which may change what it reads. */
    void begin(Session session) {
        if (plan.nodes().isEmpty()) {
            return;
        }
        if (options.skipUnchanged()
                && options.clones().isEmpty()
                && !compilation.renderer().buildsEmpty()) {
            if (plan.nodes().stream().noneMatch(CompiledNode::writesRelation)) {
                warehouse.ledger().read(session);
            }
            skipping = Optional.of(new Skipping(compilation, plan.nodes(), warehouse, options.build(), session));
        } else {
            warehouse
                    .buildRecords()
                    .forget(
                            session,
                            plan.nodes().stream()
                                    .filter(CompiledNode::isBuilt)
                                    .map(CompiledNode::relation)
                                    .toList());
        }
        keepsRecords = warehouse.buildRecords().areKept(session);
    }

    /** Gives the node's result, and then those of its own tests. */
    List<NodeResult> run(CompiledNode node, NodeRunner nodes) {
        RunPlan.OwnTests ownTests = plan.ownTests(node.index());
        if (skipping.isPresent()) {
            return node.isTest() ? List.of(testIfChanged(node, nodes)) : buildIfChanged(node, ownTests, nodes);
        }
        List<NodeResult> results =
                new ArrayList<>(node.isTest() ? List.of(nodes.test(node)) : nodes.build(node, ownTests));
        // Any other test that does not pass has a node that was just built, and so a record that is out of date.
        if (node.isTest() && results.get(0).status() != Status.PASS) {
            testsNotPassed.add(node.relation());
        }
        if (options.skipUnchanged()) {
            results.set(0, results.get(0).because("An empty build or a clone skips nothing."));
        }
        return results;
    }

    private List<NodeResult> buildIfChanged(CompiledNode node, RunPlan.OwnTests ownTests, NodeRunner nodes) {
        Skipping records = skipping.orElseThrow();
        Optional<String> reason = records.reasonToRun(node);
        List<CompiledNode> tests = ownTests.all();
        List<NodeResult> results = new ArrayList<>();
        if (reason.isEmpty()) {
            results.add(NodeResult.unchanged(node));
            tests.forEach(test -> results.add(testIfChanged(test, nodes)));
            return results;
        }
        List<NodeResult> built = nodes.build(node, ownTests, (job, build) -> records.build(job, node, build));
        results.add(built.get(0).because(reason.get()));
        for (int i = 0; i < tests.size(); i++) {
            NodeResult result = built.get(i + 1);
            if (result.status() == Status.PASS) {
                records.passed(tests.get(i));
            }
            results.add(result.status() == Status.SKIPPED ? result : result.saying("It ran with " + node.name() + "."));
        }
        return results;
    }

    private NodeResult testIfChanged(CompiledNode test, NodeRunner nodes) {
        Skipping records = skipping.orElseThrow();
        Optional<String> reason = records.reasonToRun(test);
        if (reason.isEmpty()) {
            return NodeResult.unchanged(test);
        }
        NodeResult result = nodes.test(test);
        if (result.status() == Status.PASS) {
            records.passed(test);
        } else {
            testsNotPassed.add(test.relation());
        }
        return result.because(reason.get());
    }

    /** It comes after the last of the ledger's entries. A failure here costs only some rebuilding, so it does not fail the run. */
    void end(Function<String, RequestLog> logs) {
        if (!keepsRecords) {
            return;
        }
        RequestLog log = logs.apply("records.sql");
        try {
            warehouse.with(log, session -> {
                session.despiteCancel(() -> {
                    warehouse.buildRecords().forgetAgain(session);
                    warehouse.buildRecords().forget(session, testsNotPassed);
                    skipping.ifPresent(records -> records.end(session));
                });
                return session;
            });
        } catch (RequestFailure failure) {
            compilation
                    .run()
                    .log()
                    .accept("The records of this run were not stored, so the next run may skip less. "
                            + failure.getMessage());
        } finally {
            log.write();
        }
    }
}
