package io.teradatamodels.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.migration.PendingMigrations;
import io.teradatamodels.engine.prune.OrphanFinder;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.RelationRenaming;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a plan reads of a target: enough to give a sandbox the shape of its relations, without their rows, so that a build there sends
 * what it would send to the target.
 *
 * @param compilation the project as the run would see it
 * @param emptyCopies the statements that make an empty copy of each relation that is there
 * @param filled those of the run's own relations that have rows
 * @param ledger the entries of the run's relations, if the target has a ledger
 * @param newDatabases those that the run would create
 * @param abandoned the entries of the relations that are there, and whose nodes are gone
 * @param leftHistories those among them that hold a history
 * @param renamed for each relation that is not there yet, the one that its node had before
 * @param atomic what the run needs if it is atomic
 */
record Rehearsal(
        Compilation compilation,
        Map<RelationName, List<String>> emptyCopies,
        Set<RelationName> filled,
        Optional<List<LedgerEntry>> ledger,
        List<String> newDatabases,
        PendingMigrations migrations,
        Neighbours surroundings,
        List<LedgerEntry> abandoned,
        List<LeftHistory> leftHistories,
        Map<RelationName, RelationName> renamed,
        Optional<AtomicNeeds> atomic) {
    static Rehearsal ofEmptyTarget(Compilation compilation, PendingMigrations migrations) {
        return new Rehearsal(
                compilation,
                Map.of(),
                Set.of(),
                Optional.empty(),
                List.of(),
                migrations,
                Neighbours.NONE,
                List.of(),
                List.of(),
                Map.of(),
                Optional.empty());
    }

    static Rehearsal read(
            Compilation compilation,
            List<CompiledNode> nodes,
            PendingMigrations migrations,
            boolean atomic,
            Warehouse warehouse,
            Session session) {
        List<CompiledNode> built = nodes.stream().filter(CompiledNode::isBuilt).toList();
        EmptyCopies copies = new EmptyCopies(warehouse.dictionary(), session);
        Map<RelationName, List<String>> emptyCopies = new LinkedHashMap<>();
        Set<RelationName> filled = new HashSet<>();
        boolean hasLedger = warehouse.ledger().read(session);
        List<CompiledNode> underAnyName = new ArrayList<>(built);
        Map<RelationName, RelationName> renamed = new HashMap<>();
        for (CompiledNode node : built) {
            for (RelationName earlier :
                    RelationRenaming.earlierNames(Job.outsideAnyRun(compilation, node, warehouse, session))) {
                if (warehouse.dictionary().kind(session, earlier).isPresent()) {
                    underAnyName.add(node.at(earlier));
                    if (warehouse.dictionary().kind(session, node.relation()).isEmpty()) {
                        renamed.putIfAbsent(node.relation(), earlier);
                    }
                }
            }
        }
        for (CompiledNode node : underAnyName) {
            List<RelationName> work =
                    WorkObjects.of(compilation, node, warehouse, session).all();
            Stream.concat(OffLimits.writtenBy(node, warehouse.target()), work.stream())
                    .forEach(relation -> emptyCopies.put(relation, copies.withAttachments(relation)));
            // A view is asked only where it stands for a load's table, since its query may be long.
            boolean stores =
                    warehouse.dictionary().kind(session, node.relation()).equals(Optional.of(ObjectKind.TABLE))
                            || !work.isEmpty();
            if (stores
                    && !requireNonNull(emptyCopies.get(node.relation())).isEmpty()
                    && session.hasRows(node.relation())) {
                filled.add(node.relation());
            }
        }
        List<Integer> indexes = built.stream().map(CompiledNode::index).toList();
        for (int index : compilation.graph().withAncestors(indexes, Integer.MAX_VALUE)) {
            emptyCopies.computeIfAbsent(compilation.renderer().relation(index), copies::shape);
        }
        renamed.forEach((later, earlier) -> {
            if (filled.contains(earlier)) {
                filled.add(later);
            }
        });
        // A node whose table has a new name is stopped by the history that it has under the old one.
        Set<String> starting = built.stream()
                .filter(node -> node.spec().keepsRows() && !filled.contains(node.relation()))
                .map(CompiledNode::name)
                .collect(toSet());
        for (LedgerEntry entry : warehouse.ledger().all()) {
            RelationName earlier = entry.relation();
            if (starting.contains(entry.node())
                    && entry.kind().holdsHistory()
                    && !emptyCopies.computeIfAbsent(earlier, copies::shape).isEmpty()
                    && session.hasRows(earlier)) {
                filled.add(earlier);
            }
        }
        // So is a node whose history was renamed away.
        for (CompiledNode node : built) {
            new NodeLedger(compilation, node, warehouse, session)
                    .formerNames()
                    .holder()
                    .ifPresent(holder -> emptyCopies.computeIfAbsent(holder.relation(), copies::shape));
        }
        Neighbours surroundings = Neighbours.read(compilation, built, migrations, copies, emptyCopies, filled);
        emptyCopies.values().removeIf(List::isEmpty);
        Optional<List<LedgerEntry>> ledger = hasLedger
                ? Optional.of(Stream.concat(
                                warehouse.ledger().all().stream()
                                        .filter(entry -> emptyCopies.containsKey(entry.relation())),
                                warehouse.ledger().renames().stream())
                        .toList())
                : Optional.empty();
        List<LedgerEntry> abandoned = new OrphanFinder(compilation, warehouse, session).ofRemovedNodes();
        return new Rehearsal(
                compilation,
                emptyCopies,
                filled,
                ledger,
                new Preparation(compilation, warehouse, session).creationsOnServer(nodes),
                migrations,
                surroundings,
                abandoned,
                LeftHistory.among(abandoned, session),
                renamed,
                atomic
                        ? Optional.of(AtomicNeeds.read(compilation, built, renamed, warehouse, session))
                        : Optional.empty());
    }

    /** The relations that will have rows when the nodes start, under the names that migrations give them. */
    Set<RelationName> filledAfterMigrations() {
        Set<RelationName> later = new HashSet<>(filled);
        migrations
                .requests()
                .forEach(request -> request.statements().forEach(statement -> {
                    if (statement instanceof Definition.Rename rename && later.remove(request.resolve(rename.from()))) {
                        later.add(request.resolve(rename.to()));
                    } else if (statement instanceof Definition.Drop drop) {
                        later.remove(request.resolve(drop.name()));
                    } else if (statement instanceof Modification change
                            && request.relations().stream().anyMatch(later::contains)) {
                        later.add(request.resolve(Access.target(change)));
                    }
                }));
        return later;
    }

    /** {@code warnings} hears of each copy that the sandbox cannot make. */
    void furnish(Warehouse sandbox, Session session, Consumer<String> warnings) {
        emptyCopies.forEach((relation, statements) -> {
            try {
                Ddl.createDatabaseIfMissing(session, relation.database(), Ddl.SANDBOX_SIZE);
                statements.forEach(session::execute);
            } catch (RequestFailure failure) {
                warnings.accept("The rehearsal has no true likeness of " + relation + ". " + failure.getMessage());
            }
        });
        if (!migrations.steps().isEmpty()) {
            Ddl.createDatabaseIfMissing(session, sandbox.target().ownDatabase(), Ddl.SANDBOX_SIZE);
            MigrationLog log = MigrationLog.of(sandbox.target());
            log.createIfMissing(session, sandbox.dictionary());
            session.execute(migrations.steps().stream().map(log::insert).toList());
            sandbox.dictionary().forget();
        }
        ledger.ifPresent(entries -> {
            Ddl.createDatabaseIfMissing(session, sandbox.target().ownDatabase(), Ddl.SANDBOX_SIZE);
            sandbox.ledger().open(session);
            entries.forEach(entry -> sandbox.ledger().write(session, entry));
        });
    }
}
