package io.teradatamodels.run;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicBuild;
import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.materialize.Building;
import io.teradatamodels.materialize.CloneMaterialization;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.NodeBuilder;
import io.teradatamodels.materialize.job.Gate;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one node on a session of its own, and turns whatever happens into results. */
final class NodeRunner {
    private final Compilation compilation;
    private final Warehouse warehouse;
    private final Function<String, RequestLog> logs;
    private final RunOptions options;
    private final Supplier<List<Map<String, @Nullable Object>>> results;
    private final Building builder;
    private final NodeSessions sessions;
    private final TestRunner tests;

    NodeRunner(
            Compilation compilation,
            Warehouse warehouse,
            Function<String, RequestLog> logs,
            RunOptions options,
            Supplier<List<Map<String, @Nullable Object>>> results,
            Optional<AtomicBuild> atomic) {
        this.compilation = compilation;
        this.warehouse = warehouse;
        this.logs = logs;
        this.options = options;
        this.results = results;
        this.builder = atomic.isPresent()
                ? atomic.get()
                : new NodeBuilder(
                        warehouse.leases(),
                        job -> JournalRecovery.requireSettled(
                                Set.of(job.target().name()), warehouse, job.session()));
        this.sessions = new NodeSessions(warehouse);
        this.tests = new TestRunner(compilation, warehouse, atomic);
    }

    /** Gives the node's result, and then those of its own tests. */
    List<NodeResult> build(CompiledNode node, RunPlan.OwnTests ownTests) {
        return build(node, ownTests, (job, build) -> build.get());
    }

    /** {@code around} is given the build to do, on the node's own session. */
    List<NodeResult> build(
            CompiledNode node, RunPlan.OwnTests ownTests, BiFunction<Job, Supplier<Outcome>, Outcome> around) {
        Instant start = Instant.now();
        RequestLog log = logs.apply(node.outputPath());
        Remarks remarks = new Remarks();
        TestGate gate = new TestGate(tests, node, ownTests, log);
        Optional<RelationName> original = options.clones()
                .map(originals -> originals.get(node.index()))
                // A routine has no rows to copy, and its text names the tables of its own environment.
                .filter(other -> !(node.spec() instanceof BuildSpec.Routine));
        // A copy is not a build of the model, so it runs none of its hooks.
        CompiledNode built = original.isPresent() ? node.withoutHooks() : node;
        Materialization materialization = original.<Materialization>map(CloneMaterialization::new)
                .orElseGet(() -> Materializations.of(node.spec()));
        Function<Session, Job> job =
                session -> new Job(compilation, built, warehouse, session, gate, options.build(), results, remarks);
        OptionalLong rows = OptionalLong.empty();
        List<Diagnostic> problems = List.of();
        try {
            compilation.requireSound(node);
            rows = sessions.withinTimeout(node, log, session -> {
                        Job own = job.apply(session);
                        return around.apply(own, () -> builder.build(own, materialization));
                    })
                    .rows();
        } catch (RuntimeException | VirtualMachineError failure) {
            problems = log.problems(node.position(), failure);
            int code = failure instanceof RequestFailure request ? request.code() : 0;
            problems = withMissingSamples(node, code, problems);
            String message = problems.get(0).message();
            cleanUp(node, log, remarks, session -> builder.cleanUp(job.apply(session), code, message));
        }
        log.write();
        Status status = problems.isEmpty() ? Status.SUCCESS : Status.ERROR;
        List<NodeResult> all = new ArrayList<>();
        all.add(NodeResult.of(node, status, rows, start, problems, remarks, List.of()));
        all.addAll(gate.results());
        return all;
    }

    /** Does a further step of a node's work, with a log of its own in the folder {@code step}. */
    NodeResult step(CompiledNode node, String step, Consumer<Job> work) {
        Instant start = Instant.now();
        RequestLog log = logs.apply(step + "/" + node.outputPath());
        Remarks remarks = new Remarks();
        Gate gate = new TestGate(tests, node, new RunPlan.OwnTests(List.of(), List.of()), log);
        Function<Session, Job> job =
                session -> new Job(compilation, node, warehouse, session, gate, options.build(), results, remarks);
        List<Diagnostic> problems = List.of();
        try {
            sessions.withinTimeout(node, log, session -> {
                work.accept(job.apply(session));
                return session;
            });
        } catch (RuntimeException | VirtualMachineError failure) {
            problems = log.problems(node.position(), failure);
            int code = failure instanceof RequestFailure request ? request.code() : 0;
            String message = problems.get(0).message();
            cleanUp(node, log, remarks, session -> job.apply(session).hooks().onError(code, message));
        }
        log.write();
        return NodeResult.of(
                node,
                problems.isEmpty() ? Status.SUCCESS : Status.ERROR,
                OptionalLong.empty(),
                start,
                problems,
                remarks,
                List.of());
    }

    /** On the local target, a table that is missing is most often a source that has no sample. */
    private List<Diagnostic> withMissingSamples(CompiledNode node, int code, List<Diagnostic> problems) {
        boolean isMissing = code == ErrorCode.NO_SUCH_DATABASE.number() || code == ErrorCode.NO_SUCH_OBJECT.number();
        List<String> samples = compilation.parents(node).stream()
                .filter(parent ->
                        parent.kind() == Kind.SOURCE && !parent.columns().complete())
                .map(source -> "src/test/sources/" + source.name().replaceFirst("\\.", "/") + ".csv")
                .toList();
        if (!isMissing || samples.isEmpty() || !warehouse.target().local()) {
            return problems;
        }
        String hint = "On the local target, a source needs sample rows. Add " + String.join(" and ", samples) + ".";
        return problems.stream()
                .map(problem -> new Diagnostic(
                        problem.severity(), problem.position(), problem.message(), hint, problem.topic()))
                .toList();
    }

    NodeResult test(CompiledNode test) {
        RequestLog log = logs.apply(test.outputPath());
        NodeResult result = tests.alone(test, log, Map.of());
        log.write();
        return result;
    }

    private void cleanUp(CompiledNode node, RequestLog log, Remarks remarks, Consumer<Session> work) {
        try {
            sessions.with(node, log, session -> {
                session.despiteCancel(() -> work.accept(session));
                return session;
            });
        } catch (RuntimeException | VirtualMachineError also) {
            remarks.note("Cleaning up or on_error failed too, and the next run will sweep up. " + also.getMessage());
        }
    }
}
