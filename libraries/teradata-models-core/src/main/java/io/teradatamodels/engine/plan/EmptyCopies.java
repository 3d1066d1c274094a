package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.SwapSurvey;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the statements that make an empty copy of a target's relation. There are none for one that the target lacks. */
record EmptyCopies(DataDictionary dictionary, Session target) {
    /** The one column of the copy of a view that cannot be read. */
    static final Name UNREADABLE = new Name("tdm_unreadable");

    List<String> shape(RelationName relation) {
        return dictionary
                .kind(target, relation)
                .map(kind -> copy(kind, relation))
                .orElse(List.of());
    }

    private List<String> copy(ObjectKind kind, RelationName relation) {
        if (kind.isRoutine()) {
            return dictionary.source(target, kind, relation).stream().toList();
        }
        if (kind == ObjectKind.TABLE) {
            return List.of(table(relation));
        }
        // A view that a change to its table has broken is replaced like any other.
        return List.of(Neighbours.unlessHidden(() -> view(relation))
                .orElse("CREATE VIEW %s AS SELECT 1 AS %s".formatted(relation.quoted(), UNREADABLE.quoted())));
    }

    /** With the checks, indexes, grants, statistics and comments that a rebuild would carry over. */
    List<String> withAttachments(RelationName relation) {
        Optional<ObjectKind> kind = dictionary.kind(target, relation);
        if (kind.isEmpty()) {
            return List.of();
        }
        List<String> statements = new ArrayList<>(shape(relation));
        SwapSurvey survey = SwapSurvey.read(target, relation, relation);
        survey.old().indexes().stream()
                .filter(index -> !index.primary())
                .forEach(index -> statements.add(index.definition(relation)));
        survey.rights()
                .forEach(right ->
                        statements.add(right.grant(relation, right.grantee().quoted())));
        dictionary
                .statistics(target, relation)
                .forEach(columns -> statements.add(Ddl.statistics(relation, List.of(columns))));
        dictionary
                .comments(target, relation)
                .forEach(comment ->
                        statements.add(Ddl.comment(kind.get(), relation, comment.getKey(), comment.getValue())));
        // The parent of a foreign key may have no copy.
        if (!survey.old().rules().isEmpty()) {
            ShownTable.read(target, relation).stream()
                    .flatMap(table -> RowRule.of(table).stream())
                    .filter(rule -> rule.constraint() instanceof Constraint.Check)
                    .forEach(rule -> statements.add(Ddl.add(relation, rule.sql(relation, relation))));
        }
        return statements;
    }

    private String view(RelationName view) {
        String nulls = target.describe("SELECT * FROM " + view.quoted()).stream()
                .map(column -> "CAST(NULL AS %s) AS %s"
                        .formatted(column.type().sql(), column.name().quoted()))
                .collect(joining(", "));
        return "CREATE VIEW %s AS SELECT * FROM (SELECT %s) AS no_rows WHERE 1 = 0".formatted(view.quoted(), nulls);
    }

    private String table(RelationName table) {
        Placement placement = dictionary.placement(target, table);
        String columns = dictionary.columns(target, table).stream()
                .map(TableColumn::definition)
                .collect(joining(", "));
        return "CREATE %s TABLE %s (%s) %s%s"
                .formatted(
                        dictionary.isSet(target, table) ? "SET" : "MULTISET",
                        table.quoted(),
                        columns,
                        placement.primaryIndexClause(),
                        partitioning(placement));
    }

    /** Only which columns partition a table bears on the statements, and not how. */
    private static String partitioning(Placement placement) {
        if (placement.partitioning().isEmpty() || placement.primaryIndex().isEmpty()) {
            return "";
        }
        return placement.partitioning().stream()
                .map(column -> column.quoted() + " IS NULL")
                .collect(joining(" OR ", " PARTITION BY CASE_N(", ", NO CASE)"));
    }
}
