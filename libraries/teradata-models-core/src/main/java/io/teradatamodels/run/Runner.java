package io.teradatamodels.run;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.atomic.AtomicBuild;
import io.teradatamodels.atomic.AtomicOptions;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.materialize.RenameGuard;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Hook;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import io.teradatamodels.warehouse.WriteGuard;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run: its start hooks, recovery from earlier runs, its nodes, and its end hooks. */
public final class Runner {
    private final Compilation compilation;
    private final RunPlan plan;
    private final Warehouse warehouse;
    private final Function<String, RequestLog> logs;
    private final Consumer<NodeResult> listener;
    private final Scheduler scheduler;
    private Consumer<CompiledNode> starting = node -> {};
    private Runnable beforeNodes = () -> {};
    private Consumer<List<NodeResult>> afterNodes = ended -> {};
    private final List<NodeResult> results = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> visible = new ArrayList<>();

    /** {@code logs} gives the log for a path below {@code run}, and {@code listener} hears of each result as it comes. */
    public Runner(
            Compilation compilation,
            RunPlan plan,
            Warehouse warehouse,
            Function<String, RequestLog> logs,
            Consumer<NodeResult> listener) {
        this.compilation = compilation;
        this.plan = plan;
        this.warehouse = warehouse;
        this.logs = logs;
        this.listener = listener;
        this.scheduler = new Scheduler(
                plan.turns(), plan.graph(), compilation.project().target().threads());
    }

    /** Tells a listener of each node as it starts, on the node's own thread. */
    public void onStart(Consumer<CompiledNode> other) {
        starting = other;
    }

    /** Has something done once the ledger is read, and again just before the leases are given up. */
    public void aroundNodes(Runnable before, Consumer<List<NodeResult>> after) {
        beforeNodes = before;
        afterNodes = after;
    }

    public List<NodeResult> run(RunOptions options) throws InterruptedException {
        return run(options, Optional.empty());
    }

    /** The migrations come before the start hooks, which may use what they create. If they fail, no node runs. */
    public List<NodeResult> run(RunOptions options, Optional<Consumer<Session>> migrations)
            throws InterruptedException {
        boolean migrated = migrations
                .map(work -> step("migrations", Position.startOf("pom.xml"), work))
                .orElse(true);
        boolean builds = options.clones().isEmpty();
        boolean started = migrated
                && (!builds || hooks("on-run-start", compilation.project().onRunStart(), UnaryOperator.identity()));
        ChangedNodes changed = new ChangedNodes(compilation, plan, warehouse, options);
        boolean recovered = started
                && step("recovery", Position.startOf("pom.xml"), session -> {
                    recover(session);
                    changed.begin(session);
                })
                && (!builds
                        || step(
                                RenameGuard.STEP,
                                Position.startOf("pom.xml"),
                                session -> new RenameGuard(compilation, options.build(), warehouse, session)
                                        .check(plan.nodes())));
        if (recovered) {
            beforeNodes.run();
        } else {
            scheduler.stop();
        }
        try {
            runNodes(
                    options,
                    changed,
                    options.atomic()
                            .filter(any -> recovered && plan.nodes().stream().anyMatch(CompiledNode::isBuilt))
                            .flatMap(this::beginAtomically));
            if (recovered) {
                afterNodes.accept(List.copyOf(results));
            }
        } finally {
            step("leases", Position.startOf("pom.xml"), despiteCancel(warehouse.leases()::close));
            changed.end(logs);
            if (builds) {
                hooks("on-run-end", compilation.project().onRunEnd(), Runner::despiteCancel);
            }
        }
        return List.copyOf(results);
    }

    /** Where the run cannot begin, no node starts. */
    private Optional<AtomicBuild> beginAtomically(AtomicOptions options) {
        Set<Name> databases = AtomicRun.databases(
                warehouse.target(),
                Stream.concat(
                        plan.nodes().stream(), plan.viewsBetween().stream().map(compilation::node)));
        List<AtomicBuild> begun = new ArrayList<>();
        if (!step(
                "atomic-start",
                Position.startOf("pom.xml"),
                session -> begun.add(
                        AtomicBuild.begin(compilation, plan.nodes(), databases, options, warehouse, session)))) {
            scheduler.stop();
        }
        return begun.stream().findFirst();
    }

    private void runNodes(RunOptions options, ChangedNodes changed, Optional<AtomicBuild> aside)
            throws InterruptedException {
        NodeRunner nodes = new NodeRunner(compilation, warehouse, logs, options, this::visibleResults, aside);
        Optional<AtomicRun> atomic =
                aside.map(build -> new AtomicRun(compilation, build, nodes, scheduler, new Steps()));
        Set<Integer> passedThrough = aside.isPresent() ? plan.viewsBetween() : Set.of();
        BiConsumer<CompiledNode, List<NodeResult>> ended =
                (node, own) -> record(atomic.map(run -> run.hold(node, own)).orElse(own));
        AtomicBoolean late = new AtomicBoolean();
        scheduler.run(new Scheduler.Work() {
            @Override
            public boolean runs(int node) {
                return plan.isScheduled(node) || passedThrough.contains(node);
            }

            @Override
            public boolean run(int index) {
                CompiledNode node = compilation.node(index);
                if (passedThrough.contains(index)) {
                    return atomic.orElseThrow().passThrough(node);
                }
                starting.accept(node);
                List<NodeResult> own = changed.run(node, nodes);
                ended.accept(node, own);
                boolean failed = own.stream().anyMatch(result -> result.status().isFailure());
                if (failed && options.failFast()) {
                    cancel();
                }
                return !failed || node.settings().hooks().continuesOnError();
            }

            @Override
            public boolean isLate() {
                late.compareAndSet(
                        false, options.deadline().filter(Instant.now()::isAfter).isPresent());
                return late.get();
            }

            @Override
            public void abort() {
                cancel();
            }

            @Override
            public void skip(int index) {
                if (plan.isScheduled(index)) {
                    ended.accept(
                            compilation.node(index),
                            Stream.concat(Stream.of(compilation.node(index)), plan.ownTests(index).all().stream())
                                    .map(NodeResult::skipped)
                                    .toList());
                }
            }
        });
        if (atomic.isPresent()) {
            atomic.get().finish();
        }
        if (late.get()) {
            fail(
                    "deadline",
                    Instant.now(),
                    List.of(Diagnostic.error(
                                    "The deadline passed, so no more nodes were started.",
                                    "teradata:retry carries on from here.")
                            .about(Topic.OUT_OF_TIME)));
        }
    }

    /** Aborts the running requests and starts no more nodes. Each aborted node still cleans up after itself. */
    public void cancel() {
        scheduler.stop();
        warehouse.cancel();
    }

    /** Reads the ledger, and finishes what dead runs left. */
    private void recover(Session session) {
        if (plan.nodes().stream().anyMatch(CompiledNode::writesRelation)) {
            warehouse.ledger().open(session);
        }
        plan.nodes().stream()
                .filter(CompiledNode::isBuilt)
                .flatMap(node -> Stream.concat(Stream.of(node), compilation.parents(node).stream()))
                .filter(node -> node.isBuilt() && WorkObjects.ownsDatabase(node))
                .map(node -> node.relation().database())
                .distinct()
                .filter(database ->
                        new WriteGuard(warehouse.target()).objection(database).isEmpty())
                .forEach(database ->
                        WorkObjects.sweep(database, compilation.run().id(), warehouse, session));
    }

    private static Consumer<Session> despiteCancel(Consumer<Session> work) {
        return session -> session.despiteCancel(() -> work.accept(session));
    }

    /** Runs hooks in order until one fails, and says whether all succeeded. {@code manner} wraps the work of each. */
    private boolean hooks(String name, List<Hook> hooks, UnaryOperator<Consumer<Session>> manner) {
        for (int i = 0; i < hooks.size(); i++) {
            Hook hook = hooks.get(i);
            if (!step(name + "-" + (i + 1), hook.template().start(), manner.apply(session -> runHook(hook, session)))) {
                return false;
            }
        }
        return true;
    }

    private void runHook(Hook hook, Session session) {
        Introspection target = new SessionIntrospection(session, warehouse.dictionary());
        String sql = compilation
                .renderer()
                .text(Optional.empty(), hook.template(), false, Map.of("results", visibleResults()), target);
        Scripts.run(session, sql);
        warehouse.dictionary().forget();
    }

    /** Does work that belongs to no node. Only its failure is a result. */
    private boolean step(String name, Position position, Consumer<Session> work) {
        Instant start = Instant.now();
        RequestLog log = logs.apply(name + ".sql");
        try {
            return warehouse.with(log, session -> {
                work.accept(session);
                return true;
            });
        } catch (RuntimeException | VirtualMachineError failure) {
            fail(name, start, log.problems(position, failure));
            return false;
        } finally {
            log.write();
        }
    }

    private void fail(String name, Instant start, List<Diagnostic> problems) {
        record(List.of(NodeResult.ofOperation(compilation.project().name(), name, start, problems, FailureCause.SQL)));
    }

    private final class Steps implements RunSteps {
        @Override
        public boolean step(String name, Consumer<Session> work) {
            return Runner.this.step(name, Position.startOf("pom.xml"), work);
        }

        @Override
        public void record(List<NodeResult> more) {
            Runner.this.record(more);
        }

        @Override
        public void cancel() {
            Runner.this.cancel();
        }
    }

    private synchronized List<Map<String, @Nullable Object>> visibleResults() {
        return new ArrayList<>(visible);
    }

    private synchronized void record(List<NodeResult> more) {
        more.forEach(result -> visible.add(result.variable()));
        results.addAll(more);
        more.forEach(listener);
    }
}
