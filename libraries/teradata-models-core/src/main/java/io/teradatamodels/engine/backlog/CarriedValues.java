package io.teradatamodels.engine.backlog;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.Comparator;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds whether a model's query gives values that come from its own table, as a balance does that adds the day's amount to the stored one.
 * To look there only for the rows that it has, or for the next free number, carries nothing forward.
 */
record CarriedValues(CompiledNode node, RunQuery query) {
    boolean exist() {
        return areIn(query.query(), Set.of());
    }

    /** Whether a condition sets one of some columns equal to a day that comes from the run's date. */
    boolean picksTheDateOf(Collection<Name> columns) {
        return query.query().findAll(Expression.Comparison.class).stream()
                .filter(comparison -> comparison.comparator() == Comparator.EQUAL && query.varies(comparison))
                .flatMap(comparison -> Stream.of(comparison.left(), comparison.right()))
                .anyMatch(side -> side instanceof Expression.ColumnReference column
                        && columns.contains(RunQuery.lastName(column)));
    }

    /** {@code outer} are the common tables in scope that have such values. */
    private boolean areIn(Query part, Set<Name> outer) {
        Set<Name> common = new HashSet<>(outer);
        for (Query.CommonTable table : part.with().map(Query.With::tables).orElse(List.of())) {
            if (areIn(table.query(), common)) {
                common.add(table.name().name());
            }
        }
        return areInBody(part.body(), common);
    }

    private boolean areInBody(Query.Body body, Set<Name> common) {
        if (body instanceof Query.SetOperation operation) {
            return areInBody(operation.first(), common)
                    || operation.rest().stream()
                            .anyMatch(branch -> branch.operator() == Query.Branch.Operator.UNION
                                    && areInBody(branch.body(), common));
        }
        if (body instanceof Query.Parenthesized inner) {
            return areIn(inner.query(), common);
        }
        Select select = (Select) body;
        Set<Name> tables = carryingTables(select, common);
        return select.items().stream()
                .filter(item -> !numbersRows(item))
                .anyMatch(item -> takesFrom(item, tables)
                        || RunQuery.ownParts(item, Query.class).anyMatch(asked -> areIn(asked, common)));
    }

    private Set<Name> carryingTables(Select select, Set<Name> common) {
        Set<Name> names = new HashSet<>();
        for (TableReference from : select.from()) {
            RunQuery.ownParts(from, TableReference.Table.class)
                    .filter(table -> query.nodeOf(table)
                            .map(index -> index == node.index())
                            .orElseGet(() -> common.contains(table.name().name().name())))
                    .forEach(table -> names.add(table.visibleName()));
            RunQuery.ownParts(from, TableReference.Derived.class)
                    .filter(derived -> areIn(derived.query(), common))
                    .forEach(derived -> names.add(derived.alias().name().name()));
        }
        return names;
    }

    private static boolean numbersRows(Select.Item item) {
        return RunQuery.ownParts(item, Expression.FunctionCall.class)
                .anyMatch(call -> RunQuery.calls(call, Set.of("ROW_NUMBER")));
    }

    private boolean takesFrom(Select.Item item, Set<Name> tables) {
        if (item instanceof Select.AllColumns all) {
            return mayName(all.qualifier(), tables);
        }
        return item.findAll(Expression.ColumnReference.class).stream()
                .filter(column -> column.parts().size() > 1 || mayBeStored(RunQuery.lastName(column)))
                .anyMatch(column ->
                        mayName(column.parts().subList(0, column.parts().size() - 1), tables));
    }

    /** The model's table has only such columns as its query gives. */
    private boolean mayBeStored(Name name) {
        return query.query().findAll(Select.Item.class).stream()
                .anyMatch(item -> !(item instanceof Select.Column column)
                        || RunQuery.nameOf(column).map(name::equals).orElse(true));
    }

    private static boolean mayName(List<Identifier> qualifier, Set<Name> tables) {
        return qualifier.isEmpty()
                ? !tables.isEmpty()
                : tables.contains(qualifier.get(qualifier.size() - 1).name());
    }
}
