package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where a query's columns come from.
 *
 * @param conditions the columns that choose, join, group or order its rows
 * @param complete false if it may have more columns, or read more, than these
 */
public record Lineage(Map<Name, Column> columns, Set<Origin> conditions, boolean complete) {
    public static final Lineage UNKNOWN = new Lineage(Map.of(), Set.of(), false);

    public record Origin(RelationName relation, Name column) {}

    /** Where several apply, the one that is declared last wins. */
    public enum Way {
        COPIED,
        DERIVED,
        UNKNOWN
    }

    /** {@code expressions} are the select items that compute it, as they were written. An unknown column may have more origins than these. */
    public record Column(Way way, Set<Origin> origins, List<String> expressions) {}

    /** A problem in an item of a select list makes that column unknown. One anywhere else makes the lineage incomplete. */
    public static Lineage of(Analysis<Command.Rows> analysis, String text) {
        return new LineageTracer(analysis, text).trace();
    }
}
