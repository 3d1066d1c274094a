package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A table with rows that cannot be made again, and whose node the project no longer has. */
record LeftHistory(LedgerEntry entry, Set<Name> columns) {
    static List<LeftHistory> among(List<LedgerEntry> abandoned, Session session) {
        return abandoned.stream()
                .filter(entry -> entry.kind().holdsHistory()
                        && Neighbours.unlessHidden(() -> session.hasRows(entry.relation()))
                                .orElse(true))
                .map(entry -> new LeftHistory(
                        entry,
                        Neighbours.columns(session, entry.relation())
                                .map(Map::keySet)
                                .orElse(Set.of())))
                .toList();
    }

    /** Whether a new node may be this one under another name. The same query or the same files give the same columns. Where those are not known, it may. */
    boolean resembles(CompiledNode node, Optional<Set<Name>> itsColumns) {
        RelationKind kind = node.spec().relationKind();
        // All snapshots share the columns that tell their versions apart.
        Set<Name> own = columns.stream()
                .filter(column -> !column.key().startsWith("dbt_"))
                .collect(toSet());
        return kind.holdsHistory()
                && kind.description().equals(entry.kind().description())
                && itsColumns
                        .map(others -> 2 * own.stream().filter(others::contains).count() >= own.size())
                        .orElse(true);
    }
}
