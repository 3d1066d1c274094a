package io.teradatamodels.run;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicBuild;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.DataTest;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.FailureStore;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Value;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Runs data tests, and turns whatever happens into results. */
record TestRunner(Compilation compilation, Warehouse warehouse, Optional<AtomicBuild> atomic) {
    /** On a session of its own. */
    NodeResult alone(CompiledNode test, RequestLog log, Map<Integer, String> standIns) {
        return result(
                test,
                log,
                () -> new NodeSessions(warehouse).withinTimeout(test, log, session -> find(test, session, standIns)));
    }

    NodeResult on(Session session, CompiledNode test, RequestLog log, Map<Integer, String> standIns) {
        return result(test, log, () -> session.until(NodeSessions.deadline(test), () -> find(test, session, standIns)));
    }

    /** For a test whose query is known to give no rows. */
    NodeResult clean(CompiledNode test, RequestLog log) {
        return result(test, log, new DataTest(compilation.renderer(), test)::clean);
    }

    private DataTest.Finding find(CompiledNode test, Session session, Map<Integer, String> standIns) {
        return atomic.map(build ->
                        build.aside(test, session, () -> query(withoutViewOfFailures(test), session, standIns)))
                .orElseGet(() -> query(test, session, standIns));
    }

    /** A view cannot outlive the candidate that it would read, so there the failing rows go to a table. */
    static CompiledNode withoutViewOfFailures(CompiledNode test) {
        if (!test.failureStore().equals(Optional.of("view"))) {
            return test;
        }
        Map<String, Value> values = new HashMap<>(test.config().values());
        values.put("store_failures_as", Value.of(test.position(), "table"));
        return test.with(new Config(values));
    }

    private DataTest.Finding query(CompiledNode test, Session session, Map<Integer, String> standIns) {
        compilation.requireSound(test);
        FailureStore store = new FailureStore(compilation, test, warehouse, session);
        DataTest.Finding finding =
                new DataTest(compilation.renderer(), test).run(session, warehouse.dictionary(), standIns, store::claim);
        if (test.failureStore().isPresent()) {
            store.enter();
        }
        return finding;
    }

    private NodeResult result(CompiledNode test, RequestLog log, Supplier<DataTest.Finding> run) {
        Instant start = Instant.now();
        DataTest.Finding finding;
        try {
            finding = run.get();
        } catch (RuntimeException | VirtualMachineError failure) {
            return NodeResult.of(test, Status.ERROR, start, log.problems(test.position(), failure), List.of());
        }
        OptionalLong failures = OptionalLong.of(finding.failures());
        if (finding.verdict() == DataTest.Verdict.PASS) {
            return NodeResult.of(test, Status.PASS, failures, start, List.of(), new Remarks(), List.of());
        }
        Diagnostic problem = new Diagnostic(
                finding.verdict() == DataTest.Verdict.FAIL ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                Optional.of(test.position()),
                "The test " + test.name() + " found " + Words.count(finding.failures(), "row") + ".",
                "Its SQL is at " + log.place()
                        + test.failureStore()
                                .map(kind -> ", and its rows are in " + test.relation())
                                .orElse(""),
                Topic.TEST_RESULT);
        List<Diagnostic> judged = compilation.run().warnings().apply(List.of(problem));
        Status status = judged.stream().anyMatch(Diagnostic::isError) ? Status.FAIL : Status.WARN;
        return NodeResult.of(
                test, status, failures, start, judged, new Remarks(), judged.isEmpty() ? List.of() : finding.shown());
    }
}
