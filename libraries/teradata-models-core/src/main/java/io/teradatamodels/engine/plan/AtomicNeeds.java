package io.teradatamodels.engine.plan;

import io.teradatamodels.atomic.HookPlacement;
import io.teradatamodels.atomic.PresentTable;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What an atomic run needs of a target, beyond what any run does.
 *
 * @param space a sentence for each database. A candidate is taken to be as large as the table that it replaces.
 * @param objections why a node cannot be built aside, by its index
 */
record AtomicNeeds(List<String> space, Map<Integer, String> objections) {
    /** Bytes that the run adds to a database: at most while it runs, and once it is published. */
    private record Added(long running, long kept) {
        Added plus(Added other) {
            return new Added(running + other.running, kept + other.kept);
        }
    }

    /** {@code renamed} has the earlier name of each relation that is still to be renamed. */
    static AtomicNeeds read(
            Compilation compilation,
            List<CompiledNode> nodes,
            Map<RelationName, RelationName> renamed,
            Warehouse warehouse,
            Session session) {
        boolean keeps = compilation.project().keepPrevious() > 0;
        Map<Name, Optional<Map<Name, Long>>> sizes = new HashMap<>();
        ToLongFunction<RelationName> size = table -> sizes.computeIfAbsent(
                        table.database(),
                        database -> Neighbours.unlessHidden(
                                () -> warehouse.dictionary().sizes(session, database)))
                .map(all -> all.getOrDefault(table.name(), 0L))
                .orElse(0L);
        Map<Name, Added> added = new TreeMap<>();
        BiConsumer<Name, Added> add = (database, more) -> added.merge(database, more, Added::plus);
        Function<Long, Added> replaced = bytes -> new Added(bytes, keeps ? bytes : 0);
        // A table that stays in place has a second copy made of it, which is the one that is kept.
        Function<Long, Added> refilled = bytes -> keeps ? new Added(2 * bytes, bytes) : new Added(bytes, 0);
        Map<Integer, String> objections = new HashMap<>();
        for (CompiledNode node : nodes) {
            Job job = Job.outsideAnyRun(
                    compilation, node.at(renamed.getOrDefault(node.relation(), node.relation())), warehouse, session);
            Name database = new Aside(
                            node, warehouse.target(), compilation.run().id())
                    .candidate()
                    .database();
            if (job.target().isTable()) {
                try {
                    boolean stays = node.spec().holdsRows()
                            && PresentTable.of(job)
                                    .standing(
                                            renamed.containsKey(node.relation()),
                                            HookPlacement.of(compilation, node, nodes))
                                    .staysInPlace();
                    add.accept(
                            database,
                            (stays ? refilled : replaced)
                                    .apply(size.applyAsLong(job.target().name())));
                } catch (DiagnosticException refusal) {
                    objections.put(
                            node.index(), NodeRisks.explain(PlannedChange.Risk.BOUND_TO_FAIL, refusal.diagnostics()));
                }
            }
            Stream.concat(
                            job.work().all(WorkObjects.Role.DATA).stream(),
                            job.work().all(WorkObjects.Role.STARTS).stream())
                    .forEach(table -> add.accept(table.database(), replaced.apply(size.applyAsLong(table))));
            if (node.kind() == Kind.LOAD) {
                LoadTables.of(job.node(), warehouse.target())
                        .lasting()
                        .forEach(table -> add.accept(table.database(), refilled.apply(size.applyAsLong(table))));
            }
        }
        List<String> space = new ArrayList<>();
        added.forEach(
                (database, bytes) -> space.add("An atomic run needs about " + amount(bytes.running()) + " more in "
                        + database + " while it runs, and keeps " + amount(bytes.kept()) + " there for a rollback."));
        sizes.forEach((database, found) -> {
            if (found.isEmpty()) {
                space.add("The sizes of the tables in " + database
                        + " cannot be read from DBC.TableSizeV, so they are not counted.");
            }
        });
        return new AtomicNeeds(
                space.isEmpty()
                        ? List.of("An atomic run replaces no table here, so it needs no more space than another.")
                        : space,
                objections);
    }

    private static String amount(long bytes) {
        List<String> units = List.of("KB", "MB", "GB", "TB");
        double amount = bytes / 1024.0;
        int unit = 0;
        for (; amount >= 1024 && unit < units.size() - 1; unit++) {
            amount /= 1024;
        }
        return String.format(Locale.ROOT, "%.1f %s", amount, units.get(unit));
    }
}
