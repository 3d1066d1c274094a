package io.teradatamodels.engine.plan;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.ForgottenRename;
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

    /** Whether a new node may be this one under another name. */
    boolean resembles(CompiledNode node, Optional<Set<Name>> itsColumns) {
        return ForgottenRename.resembles(node, itsColumns, entry, columns);
    }
}
