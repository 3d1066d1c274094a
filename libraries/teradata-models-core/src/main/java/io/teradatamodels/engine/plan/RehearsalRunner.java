package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.migration.MigrationScope;
import io.teradatamodels.engine.migration.Migrator;
import io.teradatamodels.engine.migration.PendingMigrations;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.select.Deferral;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.run.Runner;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a target's dictionary, and runs a build on empty copies of its relations, in a sandbox. */
public record RehearsalRunner(
        Logons logons, LoggedWork work, Deferral deferral, OffLimits offLimits, Path folder, Console console) {
    /**
     * How a rehearsal went.
     *
     * @param logs what it sent, by the path of each log
     * @param results how each node ended, by its id
     * @param migrated the migrations that ran to their end
     * @param before the columns of each of the nodes' relations that was there once the migrations had run
     * @param after the same, once the nodes had run
     */
    record Played(
            Map<String, RequestLog> logs,
            Map<String, NodeResult> results,
            Set<MigrationFile> migrated,
            Map<RelationName, Map<Name, SqlType>> before,
            Map<RelationName, Map<Name, SqlType>> after) {
        /** The request that failed in a log, if one did. */
        Optional<RequestFailure> failure(String path) {
            return Optional.ofNullable(logs.get(path)).flatMap(RequestLog::failure);
        }

        List<String> requests(String pathStart) {
            return new TreeMap<>(logs)
                    .entrySet().stream()
                            .filter(log -> log.getKey().startsWith(pathStart))
                            .flatMap(log -> log.getValue().requests().stream())
                            .toList();
        }
    }

    Rehearsal survey(Compilation compilation, BuildRequest request, RunPlan plan) {
        Function<Predicate<RelationName>, Compilation> vary = exists -> deferral.vary(
                compilation, request, plan.nodes(), node -> plan.selected().contains(node.index()), Set.of(), exists);
        if (logons.hasNoDatabase()) {
            logons.announce();
            return Rehearsal.ofEmptyTarget(
                    vary.apply(relation -> false),
                    request.migrates() ? PendingMigrations.ofEmptyTarget(compilation) : PendingMigrations.NONE);
        }
        try (Warehouse warehouse = logons.open()) {
            return work.read(warehouse, "plan", session -> {
                Compilation varied = vary.apply(relation ->
                        warehouse.dictionary().kind(session, relation).isPresent());
                warehouse.keepReadOnly(offLimits.in(varied));
                PendingMigrations migrations = request.migrates()
                        ? PendingMigrations.read(compilation, warehouse, session)
                        : PendingMigrations.NONE;
                return Rehearsal.read(
                        varied, plan.nodes(), migrations, request.flags().has(Flags.Flag.ATOMIC), warehouse, session);
            });
        }
    }

    /** Tests are left out, since no rows would fail many that real ones pass; so are exports, which write files. */
    Played play(Compilation undeferred, Rehearsal rehearsal, RunPlan whole, RunOptions options)
            throws InterruptedException {
        Compilation compilation = rehearsal.compilation();
        RunPlan plan = new RunPlan(compilation, whole.selected(), EnumSet.range(Kind.SOURCE, Kind.MODEL));
        OutputFiles.delete(folder);
        Map<String, RequestLog> logs = new ConcurrentHashMap<>();
        Function<String, RequestLog> log = path -> logs.computeIfAbsent(
                path, absent -> work.logAt(folder.resolve("scratch").resolve(path)));
        try (Warehouse sandbox =
                logons.sandbox(folder.resolve("rehearsal.duckdb").toString(), Optional.empty())) {
            sandbox.with(sql -> {}, session -> {
                rehearsal.furnish(sandbox, session, console::warn);
                // A build gives a local target its samples afresh.
                return new Preparation(compilation, sandbox, session)
                        .prepare(plan.nodes(), compilation.project().target().local());
            });
            sandbox.keepReadOnly(offLimits.in(compilation));
            Set<MigrationFile> migrated = new HashSet<>();
            Map<RelationName, Map<Name, SqlType>> before = new HashMap<>();
            Consumer<Session> start = session -> {
                migrate(
                        new Migrator(undeferred, sandbox, log, Console.SILENT),
                        rehearsal.migrations(),
                        session,
                        migrated::add);
                before.putAll(columns(
                        relations(plan).map(name -> rehearsal.renamed().getOrDefault(name, name)), sandbox, session));
                rehearsal
                        .renamed()
                        .forEach((later, earlier) -> Optional.ofNullable(before.get(earlier))
                                .ifPresent(columns -> before.put(later, columns)));
            };
            List<NodeResult> results =
                    new Runner(compilation, plan, sandbox, log, result -> {}).run(options, Optional.of(start));
            return new Played(
                    logs,
                    results.stream().collect(toMap(result -> result.entry().id(), result -> result)),
                    migrated,
                    before,
                    sandbox.with(sql -> {}, session -> columns(relations(plan), sandbox, session)));
        } finally {
            OutputFiles.delete(folder);
        }
    }

    private static void migrate(
            Migrator migrator, PendingMigrations pending, Session session, Consumer<MigrationFile> applied) {
        if (!pending.files().isEmpty()) {
            migrator.migrate(
                    session,
                    () -> pending.scope()
                            .orElseGet(
                                    () -> MigrationScope.read(migrator.compilation(), migrator.warehouse(), session)),
                    applied);
        }
    }

    private static Stream<RelationName> relations(RunPlan plan) {
        return plan.nodes().stream().map(CompiledNode::relation);
    }

    private static Map<RelationName, Map<Name, SqlType>> columns(
            Stream<RelationName> relations, Warehouse sandbox, Session session) {
        Map<RelationName, Map<Name, SqlType>> columns = new HashMap<>();
        sandbox.dictionary().forget();
        for (RelationName relation : relations.toList()) {
            if (sandbox.dictionary()
                    .kind(session, relation)
                    .filter(kind -> !kind.isRoutine())
                    .isPresent()) {
                Neighbours.columns(session, relation)
                        .filter(found -> !found.containsKey(EmptyCopies.UNREADABLE))
                        .ifPresent(found -> columns.put(relation, found));
            }
        }
        return columns;
    }
}
