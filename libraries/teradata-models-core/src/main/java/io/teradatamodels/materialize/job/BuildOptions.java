package io.teradatamodels.materialize.job;

import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import java.util.Optional;
import java.util.Set;

/**
 * What a run tells each of its nodes.
 *
 * @param named the nodes that the selection names one by one
 * @param retry whether the run finishes an earlier one
 * @param filled in a rehearsal, whose tables are all empty, those that have rows on the real target
 */
public record BuildOptions(
        boolean fullRefresh,
        Set<Integer> named,
        boolean retry,
        boolean exports,
        Optional<Backfill> backfill,
        Optional<Set<RelationName>> filled) {
    public BuildOptions withoutFiles() {
        return new BuildOptions(fullRefresh, named, retry, false, backfill, filled);
    }

    /** Whether a table has rows or, in a rehearsal, would have on the real target. */
    public boolean hasRows(RelationName table, Session session) {
        return filled.map(tables -> tables.contains(table)).orElseGet(() -> session.hasRows(table));
    }
}
