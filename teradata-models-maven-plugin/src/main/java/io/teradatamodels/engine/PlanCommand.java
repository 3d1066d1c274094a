package io.teradatamodels.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.ColumnChanges;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.LoadTables;
import io.teradatamodels.project.Kind;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.run.Runner;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** {@code plan}: reads the target's dictionary, runs the build on an empty likeness of it, and keeps the statements. The target is not changed. */
public record PlanCommand(Selection selection, Flags flags) {
    /** What the target gave: the project as this run would see it, and the statements that make a likeness of each relation that is there. */
    private record Survey(Compilation compilation, Map<RelationName, List<String>> likenesses) {}

    public Path run(Workbench workbench) throws InterruptedException {
        Compilation whole = workbench.compile();
        Set<Integer> selected = selection.of(workbench);
        List<CompiledNode> nodes = new RunPlan(whole, selected, EnumSet.allOf(Kind.class)).nodes();
        new Guards(workbench).check(new BuildCommand(selection, flags), nodes);
        Survey survey = survey(workbench, nodes);
        Path folder = workbench.folder().resolve("plan");
        OutputFiles.delete(folder);
        Map<String, RequestLog> logs = new ConcurrentHashMap<>();
        Map<String, NodeResult> results = rehearse(
                workbench,
                survey,
                selected,
                folder,
                path -> logs.computeIfAbsent(
                        path,
                        absent -> new RequestLog(
                                workbench.root(), folder.resolve("scratch").resolve(path), workbench.secrets())));
        OutputFiles.delete(folder);

        Console console = workbench.console();
        StringBuilder script = new StringBuilder(
                "-- What a build on " + oneLine(workbench.target().name())
                        + " would send, apart from its reads and tests. Each run names its work tables anew.\n");
        Consumer<String> hooks = name -> new TreeMap<>(logs)
                .forEach((path, log) ->
                        script.append(path.startsWith(name) ? "\n-- " + name + "\n" + changes(log) : ""));
        hooks.accept("on-run-start");
        for (CompiledNode node : nodes.stream().filter(CompiledNode::isBuilt).toList()) {
            NodeResult result = requireNonNull(results.get(node.id()));
            long tests = whole.children(node).stream()
                    .filter(child -> child.isTest() && selected.contains(child.index()))
                    .count();
            String line = action(node, survey.likenesses().containsKey(node.relation())) + " " + node.relation() + " ("
                    + node.materialization() + (tests == 0 ? "" : ", " + Words.count(tests, "test"))
                    + ")";
            console.info(line);
            script.append("\n-- ").append(oneLine(line)).append('\n');
            if (result.status() != Status.SUCCESS) {
                String reason = "Its statements are incomplete, because the rehearsal "
                        + (result.status() == Status.SKIPPED
                                ? "of a parent failed."
                                : "failed: " + result.entry().message());
                console.warn("    " + reason);
                script.append("-- ").append(oneLine(reason)).append('\n');
            }
            script.append(Optional.ofNullable(logs.get(node.outputPath()))
                    .map(PlanCommand::changes)
                    .orElse(""));
        }
        hooks.accept("on-run-end");
        if (!selection.state().location().isEmpty()) {
            new ColumnChanges(selection.state().manifest(workbench), whole)
                    .lines()
                    .forEach(console::warn);
        }
        Path file = workbench.folder().resolve("plan.sql");
        OutputFiles.write(file, workbench.secrets().hide(script.toString()));
        console.info("Nothing was changed. The statements are in " + SourceText.name(workbench.root(), file));
        return file;
    }

    private Survey survey(Workbench workbench, List<CompiledNode> nodes) {
        if (workbench.logons().hasNoDatabase()) {
            workbench.console().info("Target: " + workbench.target());
            return new Survey(flags.vary(workbench, selection.state(), nodes, relation -> false), Map.of());
        }
        try (Warehouse warehouse = workbench.logons().open()) {
            return workbench.request(warehouse, "plan", session -> {
                Compilation compilation = flags.vary(
                        workbench,
                        selection.state(),
                        nodes,
                        relation ->
                                warehouse.dictionary().kind(session, relation).isPresent());
                Set<Integer> built = nodes.stream()
                        .filter(CompiledNode::isBuilt)
                        .map(CompiledNode::index)
                        .collect(toSet());
                Rehearsal rehearsal = new Rehearsal(warehouse.dictionary(), session);
                Map<RelationName, List<String>> likenesses = new LinkedHashMap<>();
                for (int index : compilation.graph().withAncestors(built, Integer.MAX_VALUE)) {
                    likenesses.computeIfAbsent(
                            compilation.renderer().relation(index),
                            relation -> rehearsal.likeness(relation, built.contains(index)));
                }
                nodes.stream()
                        .filter(node -> node.kind() == Kind.LOAD)
                        .map(node -> LoadTables.of(node, workbench.target()))
                        .flatMap(tables -> Stream.of(tables.log(), tables.firstErrors(), tables.secondErrors()))
                        .forEach(table -> likenesses.put(table, rehearsal.likeness(table, false)));
                nodes.stream()
                        .flatMap(node -> node.accessView(workbench.target()).stream())
                        .forEach(view -> likenesses.put(view, rehearsal.likeness(view, true)));
                likenesses.values().removeIf(List::isEmpty);
                return new Survey(compilation, likenesses);
            });
        }
    }

    /** Tests are left out, since no rows would fail many that real ones pass; so are exports, which write files. */
    private Map<String, NodeResult> rehearse(
            Workbench workbench, Survey survey, Set<Integer> selected, Path folder, Function<String, RequestLog> logs)
            throws InterruptedException {
        Compilation compilation = survey.compilation();
        RunPlan plan = new RunPlan(compilation, selected, EnumSet.range(Kind.SOURCE, Kind.MODEL));
        try (Warehouse sandbox =
                workbench.logons().sandbox(folder.resolve("rehearsal.duckdb").toString(), Optional.empty())) {
            sandbox.with(sql -> {}, session -> {
                survey.likenesses().forEach((relation, statements) -> {
                    try {
                        Ddl.createDatabaseIfMissing(session, relation.database(), Ddl.SANDBOX_SIZE);
                        statements.forEach(session::execute);
                    } catch (RequestFailure failure) {
                        workbench
                                .console()
                                .warn("The rehearsal has no true likeness of " + relation + ". "
                                        + failure.getMessage());
                    }
                });
                return new Preparation(compilation, sandbox, session).prepare(plan.nodes(), false);
            });
            return new Runner(
                            compilation,
                            plan,
                            sandbox,
                            logs,
                            result -> result.problems().stream()
                                    .filter(problem -> result.label().equals("operation"))
                                    .forEach(problem ->
                                            workbench.console().warn("In the rehearsal: " + problem.message())))
                            .run(new RunOptions(
                                    flags.fullRefresh(),
                                    false,
                                    false,
                                    Optional.empty(),
                                    flags.backfill(),
                                    Optional.empty()))
                            .stream()
                            .collect(toMap(result -> result.entry().id(), result -> result));
        }
    }

    private String action(CompiledNode node, boolean exists) {
        boolean kept = node.kind() == Kind.SNAPSHOT
                || node.kind() == Kind.LOAD
                || (node.isIncremental() && !node.config().flag("full_refresh", flags.fullRefresh()));
        return !exists
                ? (node.isUnmanaged() ? "Need   " : "Create ")
                : kept || node.isUnmanaged() ? "Change " : "Replace";
    }

    private static String changes(RequestLog log) {
        return log.requests().stream()
                .filter(sql -> !sql.matches("(?is)\\s*(SEL|WITH|/\\* prepared|SET QUERY_BAND).*")
                        && !sql.contains(Leases.TABLE))
                .map(sql -> sql + "\n;\n")
                .collect(joining());
    }

    private static String oneLine(String text) {
        return StringUtils.normalizeSpace(text);
    }
}
