package io.teradatamodels.run;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.NodeBuilder;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.Gate;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Builds single nodes outside any run, on a database that nothing else uses. Their hooks, tests and exports are left out. */
public record SoloBuild(Compilation compilation, Warehouse warehouse, RequestLog log) {
    private static final BuildOptions OPTIONS =
            new BuildOptions(false, Set.of(), false, false, Optional.empty(), Optional.empty());

    /** Throws whatever fails the node. */
    public void build(CompiledNode node) {
        compilation.requireSound(node);
        NodeBuilder builder = new NodeBuilder(warehouse.leases());
        Gate gate = new TestGate(
                new TestRunner(compilation, warehouse, Optional.empty()),
                node,
                new RunPlan.OwnTests(List.of(), List.of()),
                log);
        Function<Session, Job> job = session ->
                new Job(compilation, node.withoutHooks(), warehouse, session, gate, OPTIONS, List::of, new Remarks());
        warehouse.dictionary().forget();
        try {
            with(node, session -> {
                warehouse.ledger().open(session);
                return builder.build(job.apply(session), Materializations.of(node.spec()));
            });
        } catch (RequestFailure | DiagnosticException failure) {
            with(node, session -> {
                builder.cleanUp(job.apply(session), 0, "");
                return session;
            });
            throw failure;
        } finally {
            warehouse.with(any -> {}, session -> {
                warehouse.leases().close(session);
                OpenAppends.settle(
                        warehouse.ledger(), session, compilation.run().date(), entry -> true);
                return session;
            });
        }
    }

    /** Lends a session in a node's mode, and within its timeout. */
    public <T> T with(CompiledNode node, Function<Session, T> work) {
        return new NodeSessions(warehouse).withinTimeout(node, log, work);
    }
}
