package io.teradatamodels.materialize.strategy;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The config's incremental_predicates, which narrow the rows that match by their key. */
final class IncrementalPredicates {
    private IncrementalPredicates() {}

    /** Each predicate after an AND. It is followed by a line break, in case it ends in a comment. */
    static String render(List<SourceText> predicates, JobTemplates templates, RelationName table) {
        return predicates.stream()
                .map(predicate -> " AND (" + aboutStoredRows(templates.expression(predicate), table) + "\n)")
                .collect(joining());
    }

    /**
     * As in dbt, a column with no table, or with the table's own name, is the stored row's. Left as it is, the one would mean the new row's
     * inside a subquery, and the other would join the table to itself.
     */
    private static String aboutStoredRows(String predicate, RelationName table) {
        Expression parsed;
        try {
            parsed = SqlParser.parseExpression(predicate);
        } catch (SqlSyntaxException forTheServerToRead) {
            return predicate;
        }
        List<Expression.ColumnReference> columns = new ArrayList<>(parsed.findAll(Expression.ColumnReference.class));
        parsed.findAll(Query.class)
                .forEach(subquery -> columns.removeAll(subquery.findAll(Expression.ColumnReference.class)));
        columns.sort(Comparator.comparingInt(column -> -column.span().start()));
        StringBuilder text = new StringBuilder(predicate);
        for (Expression.ColumnReference column : columns) {
            List<Identifier> parts = column.parts();
            Identifier name = parts.get(parts.size() - 1);
            if (parts.size() == 1 || parts.get(parts.size() - 2).name().equals(table.name())) {
                text.replace(column.span().start(), name.span().start(), RowStatements.TARGET + ".");
            }
        }
        return text.toString();
    }
}
