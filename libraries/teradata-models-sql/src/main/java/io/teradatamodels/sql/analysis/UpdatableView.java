package io.teradatamodels.sql.analysis;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A view whose rows can be changed: plain columns of one table, perhaps with a WHERE.
 *
 * @param columns the table's column behind each of the view's
 */
record UpdatableView(
        Catalog.View view,
        Catalog.Table table,
        Name range,
        Map<Name, Catalog.Column> columns,
        Optional<Expression> where) {
    /** Whether Teradata changes no rows through a view: one that joins, combines, summarizes or limits rows. */
    static boolean isReadOnly(Catalog.View view) {
        if (!(bare(view).body() instanceof Select select)) {
            return true;
        }
        boolean limits = select.distinct()
                || select.top().isPresent()
                || select.qualify().isPresent();
        boolean summarizes = !select.groupBy().isEmpty() || select.having().isPresent();
        boolean readsOneTable = select.from().size() == 1 && !(select.from().get(0) instanceof TableReference.Join);
        boolean computes = select.items().stream()
                .anyMatch(item -> item instanceof Select.Column column && isComputed(column.expression()));
        return limits || summarizes || !readsOneTable || computes;
    }

    /** Whether two of the view's columns are one of the table's, which INSERT and UPDATE would have to give two values. */
    boolean repeatsAColumn() {
        return Set.copyOf(columns.values()).size() < columns.size();
    }

    /** A cast column still counts as its table's. */
    private static boolean isComputed(Expression value) {
        return value instanceof Expression.Cast cast
                ? isComputed(cast.operand())
                : !(value instanceof Expression.ColumnReference);
    }

    private static Query bare(Catalog.View view) {
        Query query = view.definition().query();
        while (query.with().isEmpty() && query.body() instanceof Query.Parenthesized inner) {
            query = inner.query();
        }
        return query;
    }

    static Optional<UpdatableView> of(Context context, Catalog.View view) {
        Query query = bare(view);
        if (isReadOnly(view)
                || view.definition().checkOption()
                || query.with().isPresent()
                || !(query.body() instanceof Select select)
                || select.sample().isPresent()
                || !(select.from().get(0) instanceof TableReference.Table from)
                || !(context.settings
                                .catalog()
                                .relation(new RelationName(
                                        from.name()
                                                .database()
                                                .map(Identifier::name)
                                                .orElse(view.defaultDatabase()),
                                        from.name().name().name()))
                        instanceof Catalog.Table table)) {
            return Optional.empty();
        }
        List<Catalog.Column> shown = new ArrayList<>();
        for (Select.Item item : select.items()) {
            table.columns().stream().filter(column -> shows(item, column)).forEach(shown::add);
        }
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        IntStream.range(0, Math.min(shown.size(), view.columns().size()))
                .forEach(i -> columns.put(view.columns().get(i), shown.get(i)));
        return Optional.of(new UpdatableView(
                        view,
                        table,
                        from.alias()
                                .map(alias -> alias.name().name())
                                .orElse(table.name().name()),
                        columns,
                        select.where()))
                .filter(found -> shown.size() == view.columns().size());
    }

    /** The table under the view's names, as a statement sees it. */
    Catalog.Table seen() {
        return new Catalog.Table(
                table.name(),
                columns.entrySet().stream()
                        .map(column -> new Catalog.Column(
                                column.getKey(),
                                column.getValue().type(),
                                column.getValue().format()))
                        .toList(),
                true);
    }

    Name stored(Name column) {
        return requireNonNull(columns.get(column)).name();
    }

    /** The view's columns, given the table's. */
    List<Variable> shown(List<Variable> stored) {
        return columns.keySet().stream()
                .flatMap(name -> stored.stream()
                        .filter(column -> column.name().equals(stored(name)))
                        .map(column -> new Variable(column.id(), name, column.type(), column.format())))
                .toList();
    }

    Optional<Scalar> condition(Context context, List<Variable> stored) {
        Scope scope = Scope.root();
        scope.add(new Scope.Range(Optional.of(table.name().database()), range, stored, true));
        return where.map(new ExpressionAnalyzer(context, scope)::condition);
    }

    /** A star shows every column. */
    private static boolean shows(Select.Item item, Catalog.Column column) {
        if (!(item instanceof Select.Column own)) {
            return true;
        }
        if (!(own.expression() instanceof Expression.ColumnReference reference)) {
            return false;
        }
        Identifier last = reference.last();
        return last.name().equals(column.name());
    }
}
