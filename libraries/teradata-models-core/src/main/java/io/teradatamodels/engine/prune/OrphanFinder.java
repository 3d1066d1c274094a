package io.teradatamodels.engine.prune;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.guard.NamedRelations;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.prune.Orphan.Fate;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import io.teradatamodels.warehouse.WriteGuard;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** Decides, from the ledger and the project, what a prune may drop. It only reads. */
public final class OrphanFinder {
    private final Compilation compilation;
    private final Warehouse warehouse;
    private final Session session;
    private final Set<RelationName> written;

    public OrphanFinder(Compilation compilation, Warehouse warehouse, Session session) {
        this.compilation = compilation;
        this.warehouse = warehouse;
        this.session = session;
        this.written = compilation.nodes().values().stream()
                .flatMap(node -> OffLimits.writtenBy(node, warehouse.target()))
                .collect(toSet());
    }

    /** The entries of the tables and views that are there, and whose nodes the project no longer has. The ledger has been read. */
    public List<LedgerEntry> ofRemovedNodes() {
        return entries(false).stream()
                .filter(entry -> !entry.kind().servesAnother()
                        && !isDeclared(entry)
                        && heir(entry).isEmpty()
                        && exists(entry.relation()))
                .toList();
    }

    /** This target's entries for the project and its packages, with those that serve another first. Without {@code all}, only what no node writes. */
    List<LedgerEntry> entries(boolean all) {
        String environment = NodeLedger.environment(warehouse.target());
        return warehouse.ledger().all().stream()
                .filter(entry -> entry.environment().equals(environment)
                        && isOurs(entry.project())
                        && (all || !written.contains(entry.relation())))
                .sorted(Comparator.comparing(OrphanFinder::turn)
                        .thenComparing(entry -> entry.relation().toString()))
                .toList();
    }

    /** Views go before the tables that they read. A log goes last, since a table without its log would take its files again. */
    private static int turn(LedgerEntry entry) {
        if (entry.kind() == RelationKind.ACCESS_VIEW || entry.kind() == RelationKind.VIEW) {
            return 0;
        }
        return entry.kind() == RelationKind.LOAD_RECORD ? 2 : 1;
    }

    private boolean isOurs(String project) {
        return compilation.project().packages().entrySet().stream()
                .anyMatch(own -> own.getKey().equalsIgnoreCase(project)
                        && own.getValue().home().upstream().isEmpty());
    }

    /** The fate of each entry, in the order in which they are dropped. */
    Map<LedgerEntry, Orphan> judge(PruneRequest request) {
        List<LedgerEntry> entries = entries(request.all());
        Uses uses = entries.isEmpty() ? new Uses(Set.of(), Set.of(), Set.of()) : uses(request.all());
        Map<LedgerEntry, Orphan> orphans = new LinkedHashMap<>();
        for (LedgerEntry entry : entries) {
            Orphan orphan = new Orphan(entry.relation(), entry.node(), Fate.DROPS, "");
            orphans.put(
                    entry,
                    reasonToKeep(entry, uses)
                            .or(() -> heir(entry)
                                    .filter(any -> !request.all())
                                    .map(node -> "the next build renames it for " + node.name()))
                            .map(reason -> orphan.with(Fate.KEPT, reason))
                            .or(() -> reasonToAsk(entry, uses, request.all())
                                    .map(reason -> orphan.with(Fate.NEEDS_NAMING, reason)))
                            .orElse(orphan)
                            .unlessNamed(request));
        }
        // Readers keep their view for as long as its table stays, and a load that is still there keeps its log.
        Map<String, Fate> tables = new HashMap<>();
        orphans.forEach((entry, orphan) -> {
            if (!entry.kind().servesAnother() && exists(entry.relation())) {
                tables.put(entry.node(), orphan.fate());
            }
        });
        orphans.replaceAll((entry, orphan) -> {
            Fate table = tables.getOrDefault(entry.node(), Fate.DROPS);
            boolean isNeeded = table == Fate.NEEDS_NAMING
                    || (table == Fate.KEPT
                            && entry.kind() == RelationKind.LOAD_RECORD
                            && written.contains(entry.relation()));
            return orphan.fate() != Fate.KEPT && entry.kind().servesAnother() && isNeeded
                    ? orphan.with(table, "its table stays")
                    : orphan;
        });
        return orphans;
    }

    /** What the project has come to do with relations that no node of it writes. */
    private record Uses(Set<RelationName> sources, Set<RelationName> migrated, Set<RelationName> named) {}

    private Uses uses(boolean all) {
        Collection<CompiledNode> nodes = compilation.nodes().values();
        return new Uses(
                nodes.stream()
                        .filter(node -> node.kind() == Kind.SOURCE && !written.contains(node.relation()))
                        .map(CompiledNode::relation)
                        .collect(toSet()),
                compilation.renderer().migrations().created(),
                all ? Set.of() : new NamedRelations(compilation).of(nodes));
    }

    private Optional<String> reasonToKeep(LedgerEntry entry, Uses uses) {
        RelationName relation = entry.relation();
        if (entry.kind() == RelationKind.SCRIPTED || entry.kind() == RelationKind.NONE) {
            return Optional.of("a script wrote to it, and may not have made it");
        }
        if (!entry.managed() || isUnmanagedNow(relation)) {
            return Optional.of("it is someone else's table, by managed: false");
        }
        if (uses.sources().contains(relation)) {
            return Optional.of("it is now a source");
        }
        if (uses.migrated().contains(relation) && !written.contains(relation)) {
            return Optional.of("a migration now creates it");
        }
        return warehouse.ledger().of(relation).stream()
                .filter(other -> !other.project().equals(entry.project()))
                .findFirst()
                .map(other -> "the project " + other.project() + " has written to it too")
                .or(() -> objection(relation))
                .or(() -> isAnotherObject(entry)
                        ? Optional.of("it was dropped and made again after this project built it")
                        : Optional.empty());
    }

    private boolean isUnmanagedNow(RelationName relation) {
        return written.contains(relation)
                && compilation.nodes().values().stream()
                        .anyMatch(node -> node.relation().equals(relation)
                                && node.settings().ownership() instanceof Ownership.Unmanaged);
    }

    /** Why this target may not drop a relation, if it may not. */
    Optional<String> objection(RelationName relation) {
        return warehouse
                .readOnly()
                .objection(relation)
                .or(() -> new WriteGuard(warehouse.target()).objection(relation.database()))
                .map(objection -> "dropping it " + Strings.CS.removeEnd(objection, "."));
    }

    boolean isAnotherObject(LedgerEntry entry) {
        return warehouse
                .dictionary()
                .kind(session, entry.relation())
                .filter(kind -> !canBe(entry.kind(), kind) || warehouse.ledger().isOlderThanItsTable(session, entry))
                .isPresent();
    }

    /** A table that is published as a view, and a clone of a view, are views. */
    private static boolean canBe(RelationKind recorded, ObjectKind found) {
        if (found.isRoutine()) {
            return recorded == RelationKind.ROUTINE || recorded == RelationKind.ADOPTED;
        }
        if (found == ObjectKind.TABLE) {
            return recorded.vouchesForTable() || recorded == RelationKind.LOAD_RECORD;
        }
        return found == ObjectKind.VIEW && recorded != RelationKind.ROUTINE;
    }

    private Optional<String> reasonToAsk(LedgerEntry entry, Uses uses, boolean all) {
        if (entry.kind().holdsHistory() || entry.kind() == RelationKind.LOAD_RECORD) {
            return Optional.of("it holds history");
        }
        if (entry.kind() == RelationKind.ADOPTED) {
            return Optional.of("it was adopted, and not built since");
        }
        if (all) {
            return Optional.empty();
        }
        if (uses.named().contains(entry.relation())) {
            return Optional.of("the project's SQL still names it");
        }
        if (!entry.project().equalsIgnoreCase(compilation.project().name())) {
            return Optional.of("it is the package " + entry.project()
                    + "'s, which another project may build here in another version");
        }
        if (!isDeclared(entry)) {
            return Optional.empty();
        }
        Optional<CompiledNode> node = compilation.nodes().values().stream()
                .filter(found -> isOf(entry, found.resource()))
                .findFirst();
        if (node.isEmpty()) {
            return Optional.of("its node is only disabled");
        }
        boolean fixed = new Fingerprints(compilation).hasFixedName(node.get())
                && node.get().relation().database().equals(entry.relation().database());
        return fixed ? Optional.empty() : Optional.of("its node may build it with other vars or settings");
    }

    /** The node that names an entry's in its renamed_from, and has not taken the relation over yet. */
    private Optional<CompiledNode> heir(LedgerEntry entry) {
        return compilation.nodes().values().stream()
                .filter(node -> node.settings().renames().node().stream()
                        .anyMatch(earlier -> earlier.equalsIgnoreCase(entry.node())
                                || node.relation().sibling(earlier).equals(entry.relation())))
                .filter(node -> !exists(node.relation()))
                .findFirst();
    }

    private boolean isDeclared(LedgerEntry entry) {
        return compilation.project().resources().stream().anyMatch(resource -> isOf(entry, resource));
    }

    private static boolean isOf(LedgerEntry entry, Resource resource) {
        return resource.name().equalsIgnoreCase(entry.node())
                && resource.project().equalsIgnoreCase(entry.project());
    }

    boolean exists(RelationName relation) {
        return warehouse.dictionary().kind(session, relation).isPresent();
    }
}
