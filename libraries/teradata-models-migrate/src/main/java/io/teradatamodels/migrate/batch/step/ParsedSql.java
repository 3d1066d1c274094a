package io.teradatamodels.migrate.batch.step;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Small questions about parsed SQL. */
public final class ParsedSql {
    private ParsedSql() {}

    /** The parts of a condition that AND joins. */
    public static List<Expression> terms(Optional<Expression> condition) {
        return condition.stream().flatMap(ParsedSql::terms).toList();
    }

    private static Stream<Expression> terms(Expression condition) {
        if (condition instanceof Expression.And and) {
            return and.operands().stream().flatMap(ParsedSql::terms);
        }
        return Stream.of(condition);
    }

    public static Name columnName(Expression.ColumnReference column) {
        return column.last().name();
    }

    /** The name that stands just before the column's, if it is qualified. */
    public static Optional<Name> tableName(Expression.ColumnReference column) {
        int size = column.parts().size();
        return size > 1 ? Optional.of(column.parts().get(size - 2).name()) : Optional.empty();
    }

    public static boolean isWithin(Node inner, Node outer) {
        return inner.span().start() >= outer.span().start()
                && inner.span().end() <= outer.span().end();
    }

    /** The name by which the rest of a statement calls a table or a derived table. A join has none. */
    public static Set<Name> namesOf(TableReference reference) {
        if (reference instanceof TableReference.Table table) {
            return Set.of(table.alias()
                    .map(TableReference.Alias::name)
                    .orElse(table.name().name())
                    .name());
        }
        if (reference instanceof TableReference.Derived derived) {
            return Set.of(derived.alias().name().name());
        }
        return Set.of();
    }
}
