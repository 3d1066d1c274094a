package io.teradatamodels.compile.advice;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.analysis.ColumnUse;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tables of a FROM clause that no condition ties to the others. Where it cannot tell, it says nothing. */
final class LooseJoins {
    private static final Set<String> AGGREGATES =
            Set.of("min", "max", "sum", "count", "avg", "minimum", "maximum", "average");

    private final QueryAdvice query;
    private final FromClause from;

    /** The tables that are tied together. An outer query's may be among them. */
    private final List<Set<Name>> groups = new ArrayList<>();

    LooseJoins(QueryAdvice query, FromClause from) {
        this.query = query;
        this.from = from;
    }

    void give() {
        for (Expression condition : from.conditions()) {
            List<Optional<Name>> tables = condition.findAll(Expression.ColumnReference.class).stream()
                    .map(this::table)
                    .toList();
            if (tables.contains(Optional.<Name>empty())) {
                return;
            }
            tie(tables.stream().map(Optional::orElseThrow).toList());
        }
        for (TableReference.Join join : from.joins()) {
            // ON 1 = 1 is as deliberate as CROSS JOIN.
            if (join.condition().stream()
                    .allMatch(on -> on.findAll(Expression.ColumnReference.class).isEmpty())) {
                tie(Stream.concat(FromClause.names(join.left()).stream(), FromClause.names(join.right()).stream())
                        .toList());
            }
        }
        from.tables().keySet().forEach(name -> tie(List.of(name)));
        if (groups.stream()
                        .filter(group ->
                                !Collections.disjoint(group, from.tables().keySet()))
                        .count()
                > 1) {
            report();
        }
    }

    private void report() {
        Map<Name, Query> common = new HashMap<>();
        query.query()
                .findAll(Query.CommonTable.class)
                .forEach(table -> common.put(table.name().name(), table.query()));
        List<Name> large = from.tables().entrySet().stream()
                .filter(table -> !isOneRow(table.getValue(), common))
                .map(Map.Entry::getKey)
                .toList();
        large.stream()
                .filter(name ->
                        groups.stream().noneMatch(group -> group.contains(name) && group.contains(large.get(0))))
                .findFirst()
                .ifPresent(loose -> query.give(
                        Topic.JOIN_WITHOUT_CONDITION,
                        requireNonNull(from.tables().get(loose)),
                        "No condition ties " + loose + " to " + large.get(0)
                                + ", so each row of one is paired with every row of the other.",
                        "Add the condition, or write CROSS JOIN if that is meant."));
    }

    private Optional<Name> table(Expression.ColumnReference reference) {
        List<Identifier> parts = reference.parts();
        return FromClause.use(reference, query.analysis())
                .map(ColumnUse::table)
                .or(() -> parts.stream()
                        .limit(parts.size() - 1)
                        .map(Identifier::name)
                        .filter(from.tables()::containsKey)
                        .findFirst());
    }

    private void tie(List<Name> tables) {
        Set<Name> tied = new HashSet<>(tables);
        for (Iterator<Set<Name>> each = groups.iterator(); each.hasNext(); ) {
            Set<Name> group = each.next();
            if (!Collections.disjoint(group, tables)) {
                tied.addAll(group);
                each.remove();
            }
        }
        groups.add(tied);
    }

    private static boolean isOneRow(TableReference table, Map<Name, Query> common) {
        if (table instanceof TableReference.Derived derived) {
            return isOneRow(derived.query(), common);
        }
        if (!(table instanceof TableReference.Table named)) {
            return false;
        }
        // A query of WITH may read a table of its own name.
        Map<Name, Query> others = new HashMap<>(common);
        Query definition = others.remove(named.name().name().name());
        return definition != null && isOneRow(definition, others);
    }

    private static boolean isOneRow(Query query, Map<Name, Query> common) {
        if (!(query.body() instanceof Select select)) {
            return false;
        }
        boolean first = select.top()
                .filter(top -> !top.percent()
                        && top.count() instanceof Expression.NumberLiteral count
                        && count.text().equals("1"))
                .isPresent();
        boolean total = select.groupBy().isEmpty()
                && select.items().stream()
                        .flatMap(item -> item.findAll(Expression.FunctionCall.class).stream())
                        .anyMatch(call -> call.window().isEmpty()
                                && AGGREGATES.contains(call.name().name().name().key()));
        return first || total || select.from().stream().allMatch(table -> isOneRow(table, common));
    }
}
