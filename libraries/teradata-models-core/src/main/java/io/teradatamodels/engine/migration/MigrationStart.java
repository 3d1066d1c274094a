package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.select.EarlierStates;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a run does about migrations before its nodes. A build runs those that are pending. An empty build and a clone run none, but they make
 * tables that already have a migration's changes, and they record that, so that a later build does not make the changes again.
 */
public record MigrationStart(Migrator migrator, EarlierStates states) {
    public Optional<Consumer<Session>> before(BuildRequest request, List<CompiledNode> nodes) {
        if (migrator.compilation().project().migrations().isEmpty()) {
            return Optional.empty();
        }
        if (request.migrates()) {
            return Optional.of(migrator::migrate);
        }
        return Optional.of(session -> leavePending(request, nodes, session));
    }

    private void leavePending(BuildRequest request, List<CompiledNode> nodes, Session session) {
        Compilation compilation = migrator.compilation();
        MigrationHistory history = MigrationHistory.read(compilation.project(), session);
        List<MigrationFile> pending = history.pending();
        if (pending.isEmpty()) {
            return;
        }
        migrator.console()
                .warn("This command runs no migration, and the target lacks "
                        + StringUtils.abbreviate(
                                pending.stream().map(MigrationFile::name).collect(joining(", ")), 300) + ".");
        if (nodes.stream().noneMatch(CompiledNode::isBuilt)) {
            return;
        }
        Warehouse warehouse = migrator.warehouse();
        MigrationScope scope = MigrationScope.read(compilation, warehouse, session);
        Predicate<RelationName> made = madeBy(request, nodes, scope, session);
        Predicate<MigrationFile> isInTheTables = request.cloning() ? isInState(request) : file -> true;
        MigrationLog log = MigrationLog.of(warehouse.target());
        for (MigrationScript script : compilation.renderer().migrations().foreseen()) {
            // The name that a table had before it was renamed to a node's is spared with it.
            Stream<RelationName> earlierNames = script.requests().stream()
                    .filter(rename -> scope.fresh() && rename.created().stream().anyMatch(made))
                    .flatMap(rename -> rename.changed().stream());
            List<RelationName> tables =
                    Stream.concat(script.written().filter(made), earlierNames).toList();
            if (pending.contains(script.file()) && isInTheTables.test(script.file()) && !tables.isEmpty()) {
                log.createIfMissing(session, warehouse.dictionary());
                log.replace(
                        session,
                        step(script.file(), request.cloning() ? Status.CLONED : Status.EMPTIED, tables, history));
            }
        }
    }

    /** The tables that the run makes anew and, on a fresh target, those of removed nodes, which will never be there. */
    private Predicate<RelationName> madeBy(
            BuildRequest request, List<CompiledNode> nodes, MigrationScope scope, Session session) {
        Map<RelationName, CompiledNode> planned = nodes.stream()
                .filter(CompiledNode::isBuilt)
                .collect(toMap(CompiledNode::relation, node -> node, (first, second) -> first));
        return table -> {
            boolean missing =
                    migrator.warehouse().dictionary().kind(session, table).isEmpty();
            CompiledNode node = planned.get(table);
            if (node == null) {
                return missing && scope.mayLack(table) && !scope.awaited().contains(table);
            }
            boolean replaced = request.cloning()
                    ? request.flags().has(Flags.Flag.FULL_REFRESH)
                    : !node.spec().keepsRows();
            return scope.mayLack(table)
                    && (missing || (replaced && node.settings().isManaged()));
        };
    }

    private Predicate<MigrationFile> isInState(BuildRequest request) {
        Manifest state = states.manifest(request.selection().state());
        return file -> state.migrations().contains(file.id());
    }

    private MigrationStep step(MigrationFile file, Status status, List<RelationName> tables, MigrationHistory history) {
        RunFacts run = migrator.compilation().run();
        Optional<MigrationStep> earlier = history.find(file, status);
        List<RelationName> all = Stream.concat(
                        earlier.stream().flatMap(step -> step.effect().changed().stream()), tables.stream())
                .distinct()
                .toList();
        return new MigrationStep(
                earlier.map(MigrationStep::owner).orElse(history.owner(file.project())),
                file.version(),
                file.name(),
                status == Status.CLONED ? MigrationStep.OF_CLONED : MigrationStep.OF_EMPTIED,
                status,
                "",
                new MigrationStep.Effect(List.of(), all, ""),
                new MigrationStep.Run(run.id(), run.date(), run.startedAt()));
    }
}
