package io.teradatamodels.migrate.batch.model;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Window;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Recognises an upsert in two statements. The INSERT must take, from the same source, just the rows that the UPDATE
 * finds no match for.
 */
record UpdateThenInsert(ScriptStep updating, ScriptStep inserting) {
    Optional<Upsert> asUpsert(List<Name> tableColumns) {
        Modification.Update update = updating.as(Modification.Update.class).orElseThrow();
        Modification.InsertSelect insert =
                inserting.as(Modification.InsertSelect.class).orElseThrow();
        List<TableReference> sources = update.from().stream()
                .filter(reference -> !isTarget(updating, reference))
                .toList();
        if (sources.size() != 1
                || update.elseInsert().isPresent()
                || !(insert.query().body() instanceof Select select)
                || !takesRowsOneByOne(select)) {
            return Optional.empty();
        }
        Optional<TableReference.Join> join = outerJoinToTarget(select.from().get(0));
        TableReference source =
                join.map(TableReference.Join::left).orElse(select.from().get(0));
        UpsertSides updates = new UpsertSides(updating, targetNames(update), ParsedSql.namesOf(sources.get(0)));
        Optional<UpsertSides.Match> match = updates.match(update.where());
        if (match.isEmpty()
                || !identity(updating, sources.get(0)).equals(identity(inserting, source))
                || readsTarget(source)) {
            return Optional.empty();
        }

        Map<Name, String> keys = match.get().keys();
        Set<Name> joinedTarget =
                join.map(left -> ParsedSql.namesOf(left.right())).orElse(Set.of());
        UpsertSides inserts = new UpsertSides(inserting, joinedTarget, ParsedSql.namesOf(source));
        List<Expression> terms = ParsedSql.terms(select.where());
        List<Expression> filters = terms.stream()
                .filter(term -> !missingKey(term, inserts, join).equals(keys))
                .toList();
        boolean sameFilters = filters.stream()
                .map(inserts::normalForm)
                .collect(toSet())
                .equals(match.get().filters());
        if (filters.size() != terms.size() - 1 || !sameFilters) {
            return Optional.empty();
        }

        List<Select.Column> items =
                select.items().stream().map(Select.Column.class::cast).toList();
        List<Name> columns = insert.columns().isEmpty() ? tableColumns : FillingQuery.names(insert.columns());
        List<String> values = items.stream()
                .map(item -> inserts.normalForm(item.expression()))
                .toList();
        Span upToSource = new Span(insert.query().span().start(), source.span().end());
        return Upsert.ifConsistent(keys, updates.assignments(update.assignments()), columns, values, out -> {
            out.part(inserting, upToSource, aliases(items, columns));
            writeWhere(filters, out);
        });
    }

    /** Whether a SELECT lists its columns, and gives for each row of its one source a row that no other affects. */
    private static boolean takesRowsOneByOne(Select select) {
        return select.from().size() == 1
                && select.groupBy().isEmpty()
                && select.qualify().isEmpty()
                && select.top().isEmpty()
                && select.sample().isEmpty()
                && select.findAll(Window.class).stream()
                        .allMatch(window ->
                                ParsedSql.isWithin(window, select.from().get(0)))
                && select.items().stream().noneMatch(Select.AllColumns.class::isInstance);
    }

    private Set<Name> targetNames(Modification.Update update) {
        Set<Name> names = new HashSet<>();
        names.add(update.alias().orElse(update.target().name()).name());
        for (TableReference reference : update.from()) {
            if (isTarget(updating, reference)) {
                names.addAll(ParsedSql.namesOf(reference));
            }
        }
        return names;
    }

    private Optional<TableReference.Join> outerJoinToTarget(TableReference from) {
        if (from instanceof TableReference.Join join
                && join.kind() == TableReference.Join.Kind.LEFT
                && isTarget(inserting, join.right())) {
            return Optional.of(join);
        }
        return Optional.empty();
    }

    private boolean isTarget(ScriptStep step, TableReference reference) {
        return reference instanceof TableReference.Table named
                && step.table(named.name()).equals(updating.target().orElseThrow());
    }

    private boolean readsTarget(TableReference source) {
        return inserting.read(source).stream().anyMatch(read -> isTarget(inserting, read));
    }

    /** Text that is equal for two sources that give the same rows. */
    private static String identity(ScriptStep step, TableReference source) {
        if (source instanceof TableReference.Table table) {
            return step.table(table.name()).key();
        }
        Node rows = source instanceof TableReference.Derived derived ? derived.query() : source;
        return step.request.database() + " " + new UpsertSides(step, Set.of(), Set.of()).normalForm(rows);
    }

    /** The key by which a term says that the target has no such row. It is empty if the term says something else. */
    private Map<Name, String> missingKey(Expression term, UpsertSides sides, Optional<TableReference.Join> join) {
        if (join.isPresent()) {
            return keyOfOuterJoin(term, sides, join.get());
        }
        if (term instanceof Expression.Not not && not.operand() instanceof Expression.Exists exists) {
            return selectFromTarget(exists.query())
                    .map(inner -> keyOfNotExists(inner, sides))
                    .orElse(Map.of());
        }
        if (term instanceof Expression.InQuery in && in.negated()) {
            return selectFromTarget(in.query())
                    .map(inner -> keyOfNotIn(in.operand(), inner, sides))
                    .orElse(Map.of());
        }
        return Map.of();
    }

    private static Map<Name, String> keyOfOuterJoin(Expression term, UpsertSides sides, TableReference.Join join) {
        if (!(term instanceof Expression.IsNull test) || test.negated()) {
            return Map.of();
        }
        Map<Name, String> keys = sides.keys(join.condition());
        return sides.targetColumn(test.operand()).filter(keys::containsKey).isPresent() ? keys : Map.of();
    }

    private Map<Name, String> keyOfNotExists(Select inner, UpsertSides outer) {
        return new UpsertSides(inserting, ParsedSql.namesOf(inner.from().get(0)), outer.source()).keys(inner.where());
    }

    private static Map<Name, String> keyOfNotIn(Expression operand, Select inner, UpsertSides sides) {
        List<Expression> values = operand instanceof Expression.Row row ? row.values() : List.of(operand);
        if (inner.where().isPresent() || values.size() != inner.items().size()) {
            return Map.of();
        }
        Map<Name, String> keys = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            keys.put(FillingQuery.name(inner.items().get(i)).orElse(new Name("")), sides.normalForm(values.get(i)));
        }
        return keys;
    }

    private Optional<Select> selectFromTarget(Query query) {
        if (query.body() instanceof Select select
                && select.from().size() == 1
                && isTarget(inserting, select.from().get(0))) {
            return Optional.of(select);
        }
        return Optional.empty();
    }

    private static List<SqlWriter.Edit> aliases(List<Select.Column> items, List<Name> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> !FillingQuery.name(items.get(i)).equals(Optional.of(columns.get(i))))
                .mapToObj(i -> FillingQuery.alias(items.get(i), columns.get(i)))
                .toList();
    }

    private void writeWhere(List<Expression> filters, SqlWriter out) {
        String keyword = "\nWHERE ";
        for (Expression filter : filters) {
            Span span = inserting.balancedSpan(filter);
            if (filter instanceof Expression.Or) {
                out.text(keyword + "(").part(inserting, span, List.of()).text(")");
            } else {
                out.text(keyword).part(inserting, span, List.of());
            }
            keyword = "\n  AND ";
        }
    }
}
