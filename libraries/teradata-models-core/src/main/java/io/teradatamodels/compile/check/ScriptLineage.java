package io.teradatamodels.compile.check;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows columns through the statements of scripts, and so through their work tables, back to the tables that they only read. */
final class ScriptLineage {
    private static final Lineage.Column UNTRACED = new Lineage.Column(Lineage.Way.UNKNOWN, Set.of(), List.of());

    private final Map<RelationName, Map<Name, Lineage.Column>> tables = new HashMap<>();

    /** Notes that a query's columns went, by their order, into some columns of a table. */
    void fill(RelationName table, List<Name> columns, List<Name> selected, Lineage query) {
        Map<Name, Lineage.Column> traced = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            boolean isKnown =
                    selected.size() == columns.size() && Collections.frequency(selected, selected.get(i)) == 1;
            traced.put(
                    columns.get(i),
                    isKnown ? throughOwnTables(query.columns().getOrDefault(selected.get(i), UNTRACED)) : UNTRACED);
        }
        traced.forEach((name, column) -> columnsOf(table).merge(name, column, ScriptLineage::both));
    }

    /** Notes that some columns got values by a way that is not followed. */
    void change(RelationName table, List<Name> columns) {
        columns.forEach(name -> columnsOf(table).merge(name, UNTRACED, ScriptLineage::both));
    }

    /** It is never complete, since any of a script's statements may decide which rows the table has. */
    Lineage of(RelationName table, List<Catalog.Column> columns) {
        Map<Name, Lineage.Column> all = new LinkedHashMap<>();
        columns.forEach(column -> all.put(column.name(), columnsOf(table).getOrDefault(column.name(), UNTRACED)));
        return new Lineage(all, Set.of(), false);
    }

    private Map<Name, Lineage.Column> columnsOf(RelationName table) {
        return tables.computeIfAbsent(table, absent -> new HashMap<>());
    }

    private Lineage.Column throughOwnTables(Lineage.Column column) {
        Lineage.Column traced = new Lineage.Column(column.way(), Set.of(), column.expressions());
        for (Lineage.Origin origin : column.origins()) {
            Map<Name, Lineage.Column> own = tables.get(origin.relation());
            traced = both(
                    traced,
                    own == null
                            ? new Lineage.Column(Lineage.Way.COPIED, Set.of(origin), List.of())
                            : own.getOrDefault(origin.column(), UNTRACED));
        }
        return traced;
    }

    private static Lineage.Column both(Lineage.Column first, Lineage.Column second) {
        Set<Lineage.Origin> origins = new LinkedHashSet<>(first.origins());
        origins.addAll(second.origins());
        return new Lineage.Column(
                first.way().compareTo(second.way()) < 0 ? second.way() : first.way(),
                origins,
                Stream.concat(first.expressions().stream(), second.expressions().stream())
                        .distinct()
                        .toList());
    }
}
