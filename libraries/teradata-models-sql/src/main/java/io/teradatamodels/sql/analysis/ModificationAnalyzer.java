package io.teradatamodels.sql.analysis;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Command.Assignment;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Option;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads INSERT, UPDATE, DELETE and MERGE. */
final class ModificationAnalyzer {
    private final Context context;
    private final Scope scope = Scope.root();
    private final ExpressionAnalyzer expressions;
    private final FromAnalyzer tables;
    private @Nullable UpdatableView through;

    ModificationAnalyzer(Context context) {
        this.context = context;
        this.expressions = new ExpressionAnalyzer(context, scope);
        this.tables = new FromAnalyzer(context, scope);
    }

    Command analyze(Modification modification) {
        return context.qualified(modification.extras(), () -> qualified(modification));
    }

    private Command qualified(Modification modification) {
        modification.extras().stream()
                .filter(Option.class::isInstance)
                .filter(extra -> Stream.of("WITH ", "HASH ", "LOCAL ").noneMatch(extra.words()::startsWith))
                .forEach(extra -> context.unsupported(extra, StringUtils.abbreviate(extra.words(), 30)));
        if (modification instanceof Modification.InsertValues insert) {
            Catalog.Table table = table(insert.target());
            List<Assignment> values = inserted(insert, table, insert.columns(), insert.values());
            values.stream()
                    .filter(value -> table.primaryIndex().contains(value.column())
                            || table.partitioning().contains(value.column()))
                    .filter(value -> value.value().filter(Sampling::isRandom).isPresent())
                    .forEach(value -> context.doubt(
                            insert,
                            ErrorCode.MISPLACED_RANDOM,
                            "RANDOM cannot give the value of " + value.column()
                                    + ", a primary index or partitioning column.",
                            "Use INSERT ... SELECT."));
            return new Command.Insert(
                    table.name(),
                    scope.withImplied(new Plan.SingleRow()),
                    new TemporalChanges(context, insert, table).inserted(values),
                    true);
        }
        if (modification instanceof Modification.InsertSelect insert) {
            Catalog.Table table = table(insert.target());
            TemporalChanges temporal = new TemporalChanges(context, insert, table);
            Command.Rows rows = new QueryAnalyzer(context)
                    .query(
                            insert.query(),
                            scope,
                            temporal.isSequenced()
                                    ? QueryAnalyzer.Place.TIMED_DEFINITION
                                    : QueryAnalyzer.Place.DEFINITION);
            List<Catalog.Column> columns = rows.complete() ? columns(insert, table, rows, temporal) : List.of();
            List<Assignment> values = IntStream.range(0, columns.size())
                    .mapToObj(i -> {
                        Variable value = rows.fields().get(i).variable();
                        return assignment(
                                insert,
                                columns.get(i),
                                isNull(rows.plan(), value) ? new Scalar.Null(value.type()) : value);
                    })
                    .toList();
            return new Command.Insert(table.name(), rows.plan(), temporal.inserted(values), false);
        }
        if (modification instanceof Modification.Update update) {
            return change(update, update.alias(), update.from(), update.where(), update.assignments());
        }
        if (modification instanceof Modification.Delete delete) {
            return change(delete, delete.alias(), delete.from(), delete.where(), List.of());
        }
        return merge((Modification.Merge) modification);
    }

    private List<Catalog.Column> columns(
            Modification.InsertSelect insert, Catalog.Table table, Command.Rows rows, TemporalChanges temporal) {
        int count = rows.fields().size();
        Variable last = rows.fields().get(count - 1).variable();
        if (!temporal.isSequenced() || !last.name().equals(SelectAnalyzer.VALID_TIME)) {
            return columns(insert, table, insert.columns(), count);
        }
        List<Catalog.Column> others = columns(insert, table, insert.columns(), count - 1);
        return others.isEmpty() ? others : temporal.withValidTime(others, last.type());
    }

    private List<Assignment> inserted(
            Node where, Catalog.Table table, List<Identifier> names, List<Expression> values) {
        List<Modification.Assignment> named =
                values.stream().flatMap(value -> asAssignment(value).stream()).toList();
        return named.size() == values.size() && names.isEmpty() ? set(table, named) : row(where, table, names, values);
    }

    /** INSERT may name each column beside its value, as in {@code (b = 2, a = 1)}. */
    private static Optional<Modification.Assignment> asAssignment(Expression value) {
        return value instanceof Expression.Comparison pair
                        && pair.comparator() == Expression.Comparator.EQUAL
                        && pair.left() instanceof Expression.ColumnReference column
                ? Optional.of(
                        new Modification.Assignment(pair.span(), column.parts().get(0), pair.right()))
                : Optional.empty();
    }

    /** A bare NULL in the select list may go into a column of any type. */
    private static boolean isNull(Plan plan, Variable column) {
        return plan instanceof Plan.Project project
                && project.columns().stream()
                        .anyMatch(
                                binding -> binding.variable().equals(column) && binding.value() instanceof Scalar.Null);
    }

    private Catalog.Table table(ObjectName name) {
        Catalog.Entry entry = context.lookUp(name);
        if (entry instanceof Catalog.Table table) {
            context.relations.add(table.name());
            return table;
        }
        through = entry instanceof Catalog.View view
                ? UpdatableView.of(context, view).orElse(null)
                : null;
        if (through != null) {
            if (!through.table().periods().isEmpty()) {
                context.unsupported(name, "Changing a temporal table through a view");
            }
            context.relations.add(through.table().name());
            return through.seen();
        }
        if (entry instanceof Catalog.Absent absent) {
            tables.absent(name, absent);
        } else if (entry instanceof Catalog.View view && UpdatableView.isReadOnly(view)) {
            context.error(
                    name,
                    ErrorCode.VIEW_NOT_UPDATABLE,
                    "VIEW '" + name.text() + "' may not be used for Help Index, Update, Delete or Insert.",
                    "Its rows are not those of one table. Change the table itself.");
        } else {
            context.unsupported(
                    name, "Changing rows through a view that is more than columns of one table and a WHERE");
        }
        return new Catalog.Table(context.qualify(name), List.of(), false);
    }

    private Plan.Scan target(Catalog.Table table, Optional<Identifier> alias) {
        UpdatableView view = through;
        RelationName name = view == null ? table.name() : view.view().name();
        Plan.Scan scan = new Plan.Scan(
                table.name(),
                (view == null ? table : view.table())
                        .columns().stream().map(context::variable).toList());
        Optional<Name> database = alias.isPresent() ? Optional.empty() : Optional.of(name.database());
        List<Variable> shown = view == null ? scan.outputs() : view.shown(scan.outputs());
        scope.add(new Scope.Range(database, alias.map(Identifier::name).orElse(name.name()), shown, table.complete()));
        for (Catalog.Period period : table.periods()) {
            if (period.isDerived()) {
                Scope.Alias derived = new Scope.Alias(new Expression.NullLiteral(new Span(0, 0)));
                derived.value = PeriodBounds.of(period, scan.outputs()).period();
                scope.aliases.put(period.name(), derived);
            }
        }
        return scan;
    }

    private Command change(
            Modification modification,
            Optional<Identifier> alias,
            List<TableReference> from,
            Optional<Expression> where,
            List<Modification.Assignment> assignments) {
        ObjectName written = modification.target();
        Optional<TableReference.Table> listed = from.stream()
                .filter(TableReference.Table.class::isInstance)
                .map(TableReference.Table.class::cast)
                .filter(table -> answersTo(table, written))
                .findFirst();
        from.stream()
                .filter(TableReference.Join.class::isInstance)
                .forEach(join -> context.error(
                        join,
                        ErrorCode.SYNTAX_ERROR,
                        "Joined tables are not allowed in the FROM of UPDATE or DELETE.",
                        "List the tables with commas, and join them in WHERE."));
        Catalog.Table table = table(listed.map(TableReference.Table::name).orElse(written));
        Plan.Scan target = target(
                table,
                listed.flatMap(TableReference.Table::alias)
                        .map(TableReference.Alias::name)
                        .or(() -> alias));
        Plan others = tables.from(from.stream()
                .filter(reference -> !listed.equals(Optional.of(reference)))
                .toList());
        Optional<Scalar> condition = Stream.concat(
                        where.map(test -> SelectAnalyzer.rowCondition(expressions, test, "WHERE")).stream(),
                        Stream.ofNullable(through).flatMap(view -> view.condition(context, target.outputs()).stream()))
                .reduce((own, views) -> ConditionAnalyzer.and(List.of(own, views)));
        List<Assignment> update = set(table, assignments);
        List<Assignment> insert = modification instanceof Modification.Update upsert
                ? upsert.elseInsert()
                        .map(row -> inserted(row, table, row.columns(), row.values()))
                        .orElse(List.of())
                : List.of();
        Command.Change change = new Command.Change(
                target, scope.withImplied(others), condition, update, assignments.isEmpty(), insert, List.of());
        if (modification instanceof Modification.Update upsert
                && upsert.elseInsert().isPresent()
                && table.complete()
                && through == null) {
            new PlacementRules(context, table, change)
                    .checkUpsert(upsert, upsert.elseInsert().get());
        }
        return temporal(modification, table, change);
    }

    private Command temporal(Modification modification, Catalog.Table table, Command.Change change) {
        if (!scope.validTimes.isEmpty()) {
            context.unsupported(modification, "A SEQUENCED change that joins another valid-time table");
        }
        return new TemporalChanges(context, modification, table).changed(change);
    }

    private Command merge(Modification.Merge merge) {
        Catalog.Table table = table(merge.target());
        Plan source = tables.reference(merge.source());
        // WHEN NOT MATCHED cannot read the target's columns, since there is no matching row.
        List<Assignment> insert = merge.notMatched()
                .map(row -> inserted(row, table, row.columns(), row.values()))
                .orElse(List.of());
        Plan.Scan target = target(table, merge.alias());
        Scalar condition = SelectAnalyzer.rowCondition(expressions, merge.condition(), "ON");
        List<Assignment> update = set(table, merge.matchedUpdate());
        if (through != null) {
            context.unsupported(merge.target(), "MERGE into a view");
        } else if (table.complete() && table.primaryIndex().isEmpty()) {
            context.error(
                    merge.target(),
                    ErrorCode.INVALID_MERGE_CONDITION,
                    "The target of MERGE must have a primary index.",
                    "Use DELETE and INSERT.");
        }
        if (!merge.condition().findAll(Query.class).isEmpty()) {
            context.error(
                    merge.condition(),
                    ErrorCode.SYNTAX_ERROR,
                    "The ON of MERGE cannot hold a subquery.",
                    "Move it into the source.");
        }
        if (!scope.implied.isEmpty()) {
            context.error(
                    merge,
                    ErrorCode.NO_SUCH_COLUMN,
                    "MERGE can name only the columns of its source and its target.",
                    "Join the other table in the source.");
        }
        Command.Change change = new Command.Change(
                target, source, Optional.of(condition), update, merge.matchedDelete(), insert, List.of());
        new PlacementRules(context, table, change).checkMerge(merge);
        return temporal(merge, table, change);
    }

    private List<Assignment> set(Catalog.Table table, List<Modification.Assignment> assignments) {
        return assignments.isEmpty()
                ? List.of()
                : row(
                        assignments.get(0),
                        table,
                        assignments.stream()
                                .map(Modification.Assignment::column)
                                .toList(),
                        assignments.stream().map(Modification.Assignment::value).toList());
    }

    private List<Assignment> row(Node where, Catalog.Table table, List<Identifier> names, List<Expression> values) {
        List<Catalog.Column> columns = columns(where, table, names, values.size());
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    Expression written = values.get(i);
                    if (written instanceof Expression.Default own
                            && own.column()
                                    .map(Identifier::name)
                                    .orElse(columns.get(i).name())
                                    .equals(columns.get(i).name())) {
                        return new Assignment(stored(columns.get(i)), Optional.empty());
                    }
                    SqlType type = columns.get(i).type();
                    Scalar value = TemporalReads.isOpenEnd(written)
                                    && type.isTemporal()
                                    && !table.periods().isEmpty()
                            ? PeriodBounds.forever(type)
                            : expressions.value(written);
                    if (value.contains(part -> part instanceof Scalar.Aggregate || part instanceof Scalar.Window)) {
                        context.error(
                                written,
                                ErrorCode.MISPLACED_AGGREGATE,
                                "An aggregate or a window function cannot be stored directly.",
                                "Compute it in a derived table.");
                    }
                    return assignment(written, columns.get(i), value);
                })
                .toList();
    }

    private Assignment assignment(Node where, Catalog.Column column, Scalar value) {
        return new Assignment(stored(column), Optional.of(context.coercions.assign(where, value, column)));
    }

    private Name stored(Catalog.Column column) {
        return through == null ? column.name() : through.stored(column.name());
    }

    /** The columns that the values of an INSERT go to, or none if they are not known. */
    private List<Catalog.Column> columns(Node where, Catalog.Table table, List<Identifier> names, int values) {
        if (through != null && through.repeatsAColumn()) {
            context.error(
                    where,
                    ErrorCode.VIEW_NOT_UPDATABLE,
                    "Two columns of the view are one column of its table, so it takes no values.",
                    "Change the table itself.");
            return List.of();
        }
        if (!table.complete()) {
            return List.of();
        }
        List<Catalog.Column> columns = new ArrayList<>(
                names.isEmpty() ? new TemporalChanges(context, where, table).positional(values) : List.of());
        for (Identifier name : names) {
            Optional<Catalog.Column> column = table.columns().stream()
                    .filter(candidate -> candidate.name().equals(name.name()))
                    .findFirst();
            if (column.isEmpty()) {
                context.error(
                        name,
                        ErrorCode.COLUMN_NOT_FOUND,
                        "Column " + name.text() + " not found in " + table.name() + ".",
                        Suggestions.hint(
                                name.text(),
                                table.columns().stream()
                                        .map(known -> known.name().text())
                                        .toList(),
                                ""));
                return List.of();
            }
            if (columns.contains(column.get())) {
                context.error(
                        name,
                        ErrorCode.COLUMN_GIVEN_TWICE,
                        "Column " + name.text() + " is given more than once.",
                        "Remove one.");
            }
            columns.add(column.get());
        }
        if (columns.size() != values) {
            context.error(
                    where,
                    values < columns.size() ? ErrorCode.TOO_FEW_VALUES : ErrorCode.TOO_MANY_VALUES,
                    "There are " + values + " values for " + columns.size() + " columns.",
                    "Give one value for each column.");
            return List.of();
        }
        return columns;
    }

    /** A table that has an alias answers only to that. */
    private boolean answersTo(TableReference.Table table, ObjectName written) {
        if (written.database().isEmpty()) {
            return table.visibleName().equals(written.name().name());
        }
        return table.alias().isEmpty() && context.qualify(table.name()).equals(context.qualify(written));
    }
}
