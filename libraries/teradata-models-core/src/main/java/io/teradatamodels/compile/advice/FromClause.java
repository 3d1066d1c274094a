package io.teradatamodels.compile.advice;

import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.ColumnUse;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The tables of one SELECT, and the conditions that all its rows meet.
 *
 * @param tables by the names that the query knows them by
 * @param conditions each operand of AND, from WHERE and from every ON
 */
record FromClause(Map<Name, TableReference> tables, List<TableReference.Join> joins, List<Expression> conditions) {
    static FromClause of(Select select) {
        FromClause from = empty();
        select.from().forEach(from::add);
        select.where().ifPresent(from::addCondition);
        return from;
    }

    /** The tables on one side of a join. */
    static Set<Name> names(TableReference side) {
        FromClause from = empty();
        from.add(side);
        return from.tables.keySet();
    }

    private static FromClause empty() {
        return new FromClause(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** Absent if analysis has not found the column. */
    static Optional<ColumnUse> use(Expression expression, Analysis<?> analysis) {
        return expression instanceof Expression.ColumnReference reference
                ? Optional.ofNullable(analysis.columnUses().get(reference.last().span()))
                : Optional.empty();
    }

    /** Table functions and the like are left out: they read the rows beside them, and need no condition. */
    private void add(TableReference reference) {
        if (reference instanceof TableReference.Join join) {
            add(join.left());
            add(join.right());
            joins.add(join);
            join.condition().ifPresent(this::addCondition);
        } else if (reference instanceof TableReference.Table table) {
            tables.put(table.visibleName(), table);
        } else if (reference instanceof TableReference.Derived derived) {
            tables.put(derived.alias().name().name(), derived);
        }
    }

    private void addCondition(Expression condition) {
        if (condition instanceof Expression.And and) {
            and.operands().forEach(this::addCondition);
        } else {
            conditions.add(condition);
        }
    }
}
