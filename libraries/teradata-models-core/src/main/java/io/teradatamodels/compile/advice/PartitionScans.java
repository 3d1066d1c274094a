package io.teradatamodels.compile.advice;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a condition that hides a partitioning column inside a function, where no other narrows the partitions. */
record PartitionScans(QueryAdvice query, FromClause from) {
    void give(Map<RelationName, CompiledNode> parents) {
        from.tables().forEach((name, reference) -> {
            CompiledNode parent = reference instanceof TableReference.Table table
                    ? parents.get(table.name()
                            .qualified(query.advice().project().target().schema()))
                    : null;
            if (parent != null && parent.spec() instanceof BuildSpec.Stored stored) {
                rangeColumns(stored.table()).forEach(column -> check(name, column, parent));
            }
        });
    }

    private static List<Name> rangeColumns(TableSpec table) {
        List<Name> columns = new ArrayList<>();
        for (IndexClause clause : table.indexClauses()) {
            for (Expression.RangeN range : clause.findAll(Expression.RangeN.class)) {
                if (range.operand() instanceof Expression.ColumnReference column) {
                    columns.add(column.parts().get(0).name());
                }
            }
        }
        return columns;
    }

    private void check(Name table, Name column, CompiledNode parent) {
        Predicate<Expression> isColumn = expression -> FromClause.use(expression, query.analysis())
                .filter(use -> use.table().equals(table) && use.column().equals(column))
                .isPresent();
        List<Expression> tested = from.conditions().stream()
                .flatMap(PartitionScans::narrowed)
                .filter(operand -> operand.findAll(Expression.class).stream().anyMatch(isColumn))
                .toList();
        if (!tested.isEmpty() && tested.stream().noneMatch(isColumn)) {
            query.give(
                    Topic.NO_PARTITION_ELIMINATION,
                    tested.get(0),
                    parent.name() + " is partitioned by " + column
                            + ", and with a function around that column Teradata may read every partition.",
                    "Compare the column itself, as in " + column + " BETWEEN a AND b.");
        }
    }

    /** The expression that a condition holds to values which do not come from the same row. */
    private static Stream<Expression> narrowed(Expression condition) {
        if (condition instanceof Expression.Comparison comparison) {
            return Stream.concat(
                    Stream.of(comparison.left()).filter(left -> isFixed(comparison.right())),
                    Stream.of(comparison.right()).filter(right -> isFixed(comparison.left())));
        }
        if (condition instanceof Expression.Between between) {
            return Stream.of(between.operand());
        }
        if (condition instanceof Expression.InList list) {
            return Stream.of(list.operand());
        }
        return condition instanceof Expression.Like like ? Stream.of(like.operand()) : Stream.empty();
    }

    private static boolean isFixed(Expression value) {
        return value instanceof Expression.Subquery
                || value.findAll(Expression.ColumnReference.class).isEmpty();
    }
}
