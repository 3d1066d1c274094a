package io.teradatamodels.engine;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a sandbox the shape of a target's relations, without their rows, so that a build there sends what it would send to the target. */
record Rehearsal(DataDictionary dictionary, Session target) {
    /** The statements that make an empty likeness of a relation, or none if the target lacks it. */
    List<String> likeness(RelationName relation, boolean built) {
        Optional<ObjectKind> kind = dictionary.kind(target, relation);
        if (kind.isEmpty()) {
            return List.of();
        }
        List<String> statements = new ArrayList<>();
        if (kind.get() == ObjectKind.TABLE) {
            statements.add(table(relation));
        } else {
            statements.add("CREATE VIEW " + relation.quoted() + " AS SELECT * FROM ("
                    + target.describe("SELECT * FROM " + relation.quoted()).stream()
                            .map(column -> "CAST(NULL AS " + column.type().sql() + ") AS "
                                    + column.name().quoted())
                            .collect(joining(", ", "SELECT ", ""))
                    + ") AS no_rows WHERE 1 = 0");
        }
        if (built) {
            dictionary
                    .rights(target, relation)
                    .forEach(right ->
                            statements.add(right.grant(relation, right.grantee().quoted())));
            dictionary
                    .statistics(target, relation)
                    .forEach(columns -> statements.add(Ddl.statistics(relation, List.of(columns))));
            dictionary
                    .comments(target, relation)
                    .forEach(comment ->
                            statements.add(Ddl.comment(kind.get(), relation, comment.getKey(), comment.getValue())));
        }
        return statements;
    }

    private String table(RelationName table) {
        DataDictionary.Placement placement = dictionary.placement(target, table);
        return "CREATE " + (dictionary.isSet(target, table) ? "SET" : "MULTISET") + " TABLE " + table.quoted()
                + dictionary.columns(target, table).stream()
                        .map(DataDictionary.TableColumn::definition)
                        .collect(joining(", ", " (", ") "))
                + placement.primaryIndexClause()
                // Only which columns partition a table bears on the statements, and not how.
                + (placement.partitioning().isEmpty()
                                || placement.primaryIndex().isEmpty()
                        ? ""
                        : " PARTITION BY CASE_N("
                                + placement.partitioning().stream()
                                        .map(column -> column.quoted() + " IS NULL")
                                        .collect(joining(" OR "))
                                + ", NO CASE)")
                + placement.uniqueIndexes().stream()
                        .filter(columns -> !columns.equals(placement.primaryIndex()))
                        .map(columns -> " UNIQUE INDEX (" + SqlText.names(columns) + ")")
                        .collect(joining());
    }
}
