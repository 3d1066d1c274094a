package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.Strings;

/**
 * Tells which requests have nothing to change on a target. A node makes its table in today's shape, so a target that lacks the table
 * does not need the ALTER TABLE that brought production's to that shape.
 *
 * @param awaited the relations that a node makes if they are missing
 * @param fresh whether the project has built nothing there, so that the tables of nodes that were since removed never existed either
 */
public record MigrationScope(
        Compilation compilation, Set<RelationName> createdByMigrations, boolean fresh, Set<RelationName> awaited) {
    public static MigrationScope read(Compilation compilation, Warehouse warehouse, Session session) {
        Target target = compilation.project().target();
        Set<RelationName> created = compilation.renderer().migrations().created();
        Predicate<RelationName> exists =
                relation -> warehouse.dictionary().kind(session, relation).isPresent();
        List<LedgerEntry> entries = entries(compilation, warehouse, session);
        List<CompiledNode> nodes = compilation.nodes().values().stream()
                .filter(node -> node.isBuilt() && !created.contains(node.relation()))
                .toList();
        // What a local target has of other people's tables was made a moment ago, from their DDL.
        boolean fresh = entries.isEmpty()
                && nodes.stream()
                        .filter(node -> !target.local()
                                || (node.settings().isManaged() && !node.spec().sendsOwnStatements()))
                        .map(CompiledNode::relation)
                        .noneMatch(exists);
        // A history that stands under an earlier name is not made anew, and does need the migration.
        Set<String> withHistory = entries.stream()
                .filter(entry -> entry.kind().holdsHistory() && exists.test(entry.relation()))
                .map(LedgerEntry::node)
                .collect(toSet());
        Set<RelationName> awaited = nodes.stream()
                .filter(node -> (target.local() || node.settings().isManaged())
                        && !withHistory.contains(node.name())
                        && !awaitsRenaming(node, withHistory, exists))
                .map(CompiledNode::relation)
                .collect(toSet());
        return new MigrationScope(compilation, created, fresh, awaited);
    }

    private static boolean awaitsRenaming(CompiledNode node, Set<String> withHistory, Predicate<RelationName> exists) {
        return node.spec().keepsRows()
                && node.settings().renames().node().stream()
                        .anyMatch(earlier -> withHistory.contains(earlier)
                                || exists.test(node.relation().sibling(earlier)));
    }

    private static List<LedgerEntry> entries(Compilation compilation, Warehouse warehouse, Session session) {
        warehouse.ledger().read(session);
        String environment = NodeLedger.environment(warehouse.target());
        return warehouse.ledger().all().stream()
                .filter(entry -> entry.environment().equals(environment)
                        && compilation.project().packages().keySet().stream()
                                .anyMatch(entry.project()::equalsIgnoreCase))
                .toList();
    }

    /** Whether a relation, if it is missing, is one that no migration has to bring up to date. */
    boolean mayLack(RelationName relation) {
        return awaited.contains(relation) || (fresh && relation.name().text().endsWith(MigrationScript.OF_NO_NODE));
    }

    /** Why a request is passed over, if it is. */
    Optional<String> reasonToPassOver(
            MigrationScript script,
            MigrationRequest request,
            MigrationHistory history,
            DataDictionary dictionary,
            Session session) {
        List<RelationName> changed = request.changed();
        if (changed.isEmpty() || !Collections.disjoint(changed, script.volatileTables())) {
            return Optional.empty();
        }
        if (tables(history, script, Status.CLONED).containsAll(changed)) {
            return Optional.of(changed.get(0) + " was cloned from a state that has this migration");
        }
        if (!request.onlyAlters()) {
            return Optional.empty();
        }
        if (tables(history, script, Status.EMPTIED).containsAll(changed)) {
            return Optional.of("an empty build has made the tables in their later shape");
        }
        boolean renamesToANode = fresh && request.created().stream().anyMatch(awaited::contains);
        if (changed.stream()
                .allMatch(relation -> (mayLack(relation) || renamesToANode)
                        && dictionary.kind(session, relation).isEmpty())) {
            return Optional.of(Strings.CS.removeEnd(changed.get(0).toString(), MigrationScript.OF_NO_NODE)
                    + " is not on this target, so there is nothing to change");
        }
        return changed.stream().allMatch(this::isSampled)
                ? Optional.of(changed.get(0) + " is made from its sample in each run")
                : Optional.empty();
    }

    private static List<RelationName> tables(MigrationHistory history, MigrationScript script, Status status) {
        return history.find(script.file(), status)
                .map(step -> step.effect().changed())
                .orElse(List.of());
    }

    private boolean isSampled(RelationName relation) {
        return compilation.project().target().local()
                && !createdByMigrations.contains(relation)
                && compilation.nodes().values().stream()
                        .noneMatch(node -> node.isBuilt() && node.relation().equals(relation))
                && compilation.nodes().values().stream()
                        .anyMatch(node -> node.kind() == Kind.SOURCE
                                && node.file().isPresent()
                                && node.relation().equals(relation));
    }
}
