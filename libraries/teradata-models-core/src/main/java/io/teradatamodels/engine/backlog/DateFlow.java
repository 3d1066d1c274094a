package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.backlog.DatedRows.Read;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SortItem;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows the run's date through one node's query.
 *
 * @param inputs gives the rows of a parent, by its index
 * @param common the common tables that are in scope
 * @param outer the inputs of the queries around this part, by their names
 */
record DateFlow(
        CompiledNode node,
        RunQuery query,
        LocalDate date,
        IntFunction<DatedRows> inputs,
        Map<Name, DatedRows> common,
        Map<Name, DatedRows> outer) {
    private static final Set<String> SUMS = Set.of("SUM", "COUNT", "AVG", "CSUM", "MSUM", "MAVG");
    private static final Set<String> EXTREMES = Set.of("MIN", "MAX");

    DatedRows rows(Query part) {
        Map<Name, DatedRows> known = new HashMap<>(common);
        DateFlow flow = new DateFlow(node, query, date, inputs, known, outer);
        for (Query.CommonTable table : part.with().map(Query.With::tables).orElse(List.of())) {
            known.put(table.name().name(), renamed(flow.rows(table.query()), table.query(), table.columns()));
        }
        return flow.rowsOfBody(part.body());
    }

    private DatedRows rowsOfBody(Query.Body body) {
        if (body instanceof Query.SetOperation operation) {
            return operation.rest().stream()
                    .map(branch -> rowsOfBody(branch.body()))
                    .reduce(rowsOfBody(operation.first()), DatedRows::unitedWith);
        }
        return body instanceof Query.Parenthesized inner ? rows(inner.query()) : rowsOfSelect((Select) body);
    }

    private DatedRows rowsOfSelect(Select select) {
        Map<Name, DatedRows> own = tables(select);
        Map<Name, DatedRows> visible = new HashMap<>(outer);
        visible.putAll(own);
        DateFlow inner = new DateFlow(node, query, date, inputs, common, visible);
        List<Node> conditions = conditions(select);
        DateBounds bounds = inner.bounds(select, conditions);

        DatedRows rows = own.values().stream().reduce(DatedRows.UNDATED, DatedRows::joinedTo);
        rows = inner.columns(select, own, rows);
        for (Query asked : subqueries(conditions)) {
            rows = rows.joinedTo(inner.asCondition(asked));
        }
        rows = rows.within(bounds.reach());
        rows = summed(select, rows.within(inner.reachOfAggregates(select, rows.reach())));
        List<DatedRows> values = new ArrayList<>();
        for (Query asked : subqueries(select.items())) {
            DatedRows value = inner.asValue(asked).within(rows.reach());
            // With no FROM clause, the subqueries are all that the date can limit.
            Reach reach = select.from().isEmpty() ? value.reach().narrower(rows.reach()) : rows.reach();
            values.add(new DatedRows(reach, value.reads(), Set.of(), Set.of(), value.isGuessed()));
        }
        rows = values.stream().reduce(rows, DatedRows::joinedTo);
        return query.readsDirectly(select, node) ? rows.joinedTo(ownRows(bounds)) : rows;
    }

    /** With no bound on its own table, a model looks for what it has. With one that reaches back, it carries earlier dates forward. */
    private DatedRows ownRows(DateBounds bounds) {
        if (bounds.isEmpty()) {
            return DatedRows.of(Reach.ALL, List.of(new Read(node.index(), Reach.ALL, Reach.ALL)));
        }
        Reach reach = bounds.picksADayBefore(date)
                ? Reach.UP_TO_THE_DATE
                : bounds.reach().narrower(Reach.UP_TO_THE_DATE);
        return DatedRows.of(Reach.ALL, List.of(new Read(node.index(), reach, reach)));
    }

    /** A subquery in a condition gives no rows. It limits them if the date limits it, unless it only looks at the model's own table. */
    private DatedRows asCondition(Query asked) {
        DatedRows rows = rows(asked);
        List<Read> ofItself = rows.reads().stream()
                .filter(read -> read.history() == node.index())
                .toList();
        return DatedRows.of(ofItself.isEmpty() ? rows.reach() : Reach.ALL, ofItself);
    }

    /** The conditions of a subquery may tie it to the outer rows, and then what limits those limits it too. */
    private DatedRows asValue(Query asked) {
        DatedRows rows = rows(asked);
        boolean mayBeTied = rows.reach() == Reach.ALL
                && asked.body() instanceof Select select
                && select.where().isPresent();
        return rows.mapReads(read -> mayBeTied && read.history() != node.index()
                ? new Read(read.history(), read.reach(), Reach.ONE_DATE)
                : read);
    }

    private Map<Name, DatedRows> tables(Select select) {
        Map<Name, DatedRows> tables = new HashMap<>();
        select.from().stream()
                .flatMap(from -> RunQuery.ownParts(from, TableReference.class))
                .forEach(from -> {
                    if (from instanceof TableReference.Table table) {
                        tables.put(table.visibleName(), rowsOfTable(table));
                    } else if (from instanceof TableReference.Derived derived) {
                        tables.put(
                                derived.alias().name().name(),
                                renamed(
                                        rows(derived.query()),
                                        derived.query(),
                                        derived.alias().columns()));
                    } else if ((from instanceof TableReference.TableFunction
                                    || from instanceof TableReference.TableOperator)
                            && query.varies(from)) {
                        tables.put(
                                new Name("function " + from.span().start()), DatedRows.of(Reach.ONE_DATE, List.of()));
                    }
                });
        return tables;
    }

    private DatedRows rowsOfTable(TableReference.Table table) {
        if (query.varies(table.name())) {
            return DatedRows.of(Reach.ONE_DATE, List.of());
        }
        DatedRows rows = query.nodeOf(table)
                .map(index -> index == node.index() ? DatedRows.UNDATED : inputs.apply(index))
                .orElseGet(() -> common.getOrDefault(table.name().name().name(), DatedRows.UNDATED));
        return table.temporal().stream().anyMatch(query::varies) ? rows.within(Reach.UP_TO_THE_DATE) : rows;
    }

    /** A list of names is not matched with the query's columns one by one. */
    private static DatedRows renamed(DatedRows rows, Query source, List<Identifier> columns) {
        if (columns.isEmpty()) {
            return rows;
        }
        Set<Name> names = rows.stamps().isEmpty()
                ? Set.of()
                : columns.stream().map(Identifier::name).collect(toSet());
        return rows.giving(source.findAll(TableReference.class).isEmpty() ? names : Set.of(), names);
    }

    static List<Node> conditions(Select select) {
        Stream<Optional<Expression>> joins = select.from().stream()
                .flatMap(from -> RunQuery.ownParts(from, TableReference.Join.class))
                .map(TableReference.Join::condition);
        return Stream.concat(joins, Stream.of(select.where(), select.having(), select.qualify()))
                .<Node>flatMap(Optional::stream)
                .toList();
    }

    private static List<Query> subqueries(List<? extends Node> parts) {
        return parts.stream()
                .flatMap(part -> RunQuery.ownParts(part, Query.class))
                .toList();
    }

    /** A condition may use an alias of the select list, though a table's column of that name comes first. */
    private DateBounds bounds(Select select, List<? extends Node> clauses) {
        DateBounds plain = new DateBounds(query, this::isTheDate, clauses);
        if (!plain.isEmpty()) {
            return plain;
        }
        Set<Name> aliases = names(select, plain::isOnlyTheDate);
        return new DateBounds(
                query,
                column -> isTheDate(column)
                        || (column.parts().size() == 1 && aliases.contains(RunQuery.lastName(column))),
                clauses);
    }

    /** Each aggregate may pick its own rows, as in {@code SUM(CASE WHEN booked_on <= ... THEN amount END)}. */
    private Reach reachOfAggregates(Select select, Reach otherwise) {
        return calls(select)
                .filter(call ->
                        call.window().isEmpty() && (RunQuery.calls(call, SUMS) || RunQuery.calls(call, EXTREMES)))
                .map(call -> bounds(select, call.arguments()).reach())
                .reduce(Reach::wider)
                .orElse(otherwise);
    }

    private static DatedRows summed(Select select, DatedRows rows) {
        List<Expression.FunctionCall> sums =
                calls(select).filter(call -> RunQuery.calls(call, SUMS)).toList();
        if (sums.stream()
                        .anyMatch(
                                call -> call.window().isEmpty() && call.order().isEmpty())
                && select.groupBy().isEmpty()) {
            return rows.mapReads(read -> read.summed(Reach.ALL));
        }
        // A later condition on a group's own date still picks that date's rows.
        boolean spansDates = sums.stream()
                        .anyMatch(call -> !call.order().isEmpty()
                                || call.window()
                                        .filter(window ->
                                                !window.findAll(SortItem.class).isEmpty())
                                        .isPresent())
                || (!sums.isEmpty() && rows.reach() == Reach.UP_TO_THE_DATE);
        return spansDates ? rows.mapReads(read -> read.summed(Reach.UP_TO_THE_DATE)) : rows;
    }

    private static Stream<Expression.FunctionCall> calls(Select select) {
        return select.items().stream().flatMap(item -> RunQuery.ownParts(item, Expression.FunctionCall.class));
    }

    private DatedRows columns(Select select, Map<Name, DatedRows> own, DatedRows rows) {
        Set<Name> dates = names(select, new DateBounds(query, this::isTheDate, List.of())::isOnlyTheDate);
        Set<Name> stamps = names(select, value -> isStamp(value, rows));
        for (Select.Item item : select.items()) {
            if (item instanceof Select.AllColumns all) {
                DatedRows table = all.qualifier().isEmpty()
                        ? rows
                        : own.getOrDefault(
                                all.qualifier().get(all.qualifier().size() - 1).name(), rows);
                dates.addAll(table.dates());
                stamps.addAll(table.stamps());
            }
        }
        return rows.giving(dates, stamps);
    }

    private boolean isStamp(Expression value, DatedRows rows) {
        return query.varies(value)
                || value.findAll(Expression.ColumnReference.class).stream()
                        .map(RunQuery::lastName)
                        .anyMatch(rows.stamps()::contains);
    }

    private static Set<Name> names(Select select, Predicate<Expression> wanted) {
        Set<Name> names = new HashSet<>();
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Column column && wanted.test(column.expression())) {
                names.add(RunQuery.nameOf(column)
                        .orElseGet(() -> new Name("unnamed " + column.span().start())));
            }
        }
        return names;
    }

    private boolean isTheDate(Expression.ColumnReference column) {
        List<Identifier> parts = column.parts();
        Stream<DatedRows> tables = parts.size() == 1
                ? outer.values().stream()
                : Stream.ofNullable(outer.get(parts.get(parts.size() - 2).name()));
        return tables.anyMatch(table -> table.dates().contains(RunQuery.lastName(column)));
    }
}
