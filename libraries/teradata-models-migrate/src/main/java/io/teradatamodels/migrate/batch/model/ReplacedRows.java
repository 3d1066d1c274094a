package io.teradatamodels.migrate.batch.model;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** A DELETE with a WHERE and the INSERT after it. The strategy replace_where takes only new rows that meet the DELETE's condition. */
record ReplacedRows(ScriptStep delete, FillingQuery rows) {
    /** Whether each term of the condition is sure to hold for every new row. */
    boolean meetTheCondition() {
        Optional<Expression> condition =
                delete.as(Modification.Delete.class).orElseThrow().where();
        return rows.query().body() instanceof Select select
                && select.groupBy().stream()
                        .allMatch(grouping ->
                                !Strings.CI.containsAny(rows.step().text(grouping), "ROLLUP", "CUBE", "SETS"))
                && ParsedSql.terms(condition).stream()
                        .allMatch(term -> term.findAll(Query.class).isEmpty()
                                && (isGiven(term, select) || isFiltered(term, select)));
    }

    /** Whether the term equates a column with the very constant that the query gives it. */
    private boolean isGiven(Expression term, Select select) {
        return term instanceof Expression.Comparison equal
                && equal.comparator() == Expression.Comparator.EQUAL
                && equal.left() instanceof Expression.ColumnReference column
                && columns(equal.right()).isEmpty()
                && value(column, select)
                        .filter(value -> form(rows.step(), value).equals(form(delete, equal.right())))
                        .isPresent();
    }

    /** Whether the query's WHERE has the same term, on columns that it hands on as they are. */
    private boolean isFiltered(Expression term, Select select) {
        return ParsedSql.terms(select.where()).stream()
                .filter(own -> form(rows.step(), own).equals(form(delete, term)))
                .anyMatch(own -> columns(own).stream()
                        .allMatch(column -> value(column, select)
                                .filter(value ->
                                        value instanceof Expression.ColumnReference given && isSame(given, column))
                                .isPresent()));
    }

    private static boolean isSame(Expression.ColumnReference one, Expression.ColumnReference other) {
        return ParsedSql.columnName(one).equals(ParsedSql.columnName(other))
                && (one.parts().size() == 1
                        || other.parts().size() == 1
                        || ParsedSql.tableName(one).equals(ParsedSql.tableName(other)));
    }

    /** What the query gives to the table's column of this name. Where columns go by position alone, that is not known. */
    private Optional<Expression> value(Expression.ColumnReference column, Select select) {
        int place = rows.names().indexOf(ParsedSql.columnName(column));
        boolean isListed = place >= 0
                && select.items().size() == rows.names().size()
                && select.items().stream().allMatch(Select.Column.class::isInstance);
        return isListed ? Optional.of(((Select.Column) select.items().get(place)).expression()) : Optional.empty();
    }

    private static List<Expression.ColumnReference> columns(Expression expression) {
        return expression.findAll(Expression.ColumnReference.class);
    }

    /** The text without layout, letter case and the names of tables. */
    private static String form(ScriptStep step, Expression expression) {
        Set<Name> tables = columns(expression).stream()
                .flatMap(column -> ParsedSql.tableName(column).stream())
                .collect(toSet());
        return new UpsertSides(step, Set.of(), tables).normalForm(expression);
    }
}
