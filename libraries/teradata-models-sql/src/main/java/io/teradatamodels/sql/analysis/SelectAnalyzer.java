package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command.Field;
import io.teradatamodels.sql.plan.Command.Rows;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Extra;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Option;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SortItem;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.syntax.Window;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Reads one SELECT, in the order in which Teradata applies its clauses. */
final class SelectAnalyzer {
    static final Name VALID_TIME = new Name("VALIDTIME");

    private record Item(Node source, Optional<Name> name, Supplier<Scalar> value) {}

    private final Context context;
    private final Scope scope;
    private final Select select;
    private final ExpressionAnalyzer expressions;
    private final List<Item> items = new ArrayList<>();
    private boolean complete = true;

    SelectAnalyzer(Context context, Scope scope, Select select) {
        this.context = context;
        this.scope = scope;
        this.select = select;
        this.expressions = new ExpressionAnalyzer(context, scope);
    }

    /** The column number that an expression is, or -1. */
    static int ordinal(Expression expression) {
        return expression instanceof Expression.NumberLiteral number
                        && StringUtils.isNumeric(number.text())
                        && number.text().length() <= 9
                ? Integer.parseInt(number.text())
                : -1;
    }

    Rows analyze(List<SortItem> orderBy, QueryAnalyzer.Place place) {
        List<Extra> unread = new ArrayList<>(select.extras());
        unread.removeIf(extra -> !(extra instanceof Option));
        if (unread.isEmpty()) {
            return context.qualified(select.extras(), () -> rows(orderBy, place));
        }
        unread.forEach(extra -> context.unsupported(extra, StringUtils.abbreviate(extra.words(), 30)));
        // Such a clause may add columns.
        complete = false;
        return context.besideUnread(() -> rows(orderBy, place));
    }

    private Rows rows(List<SortItem> orderBy, QueryAnalyzer.Place place) {
        RowShaping shaping = new RowShaping(expressions, select);
        shaping.check(place);
        Plan source = from();
        select.items().forEach(this::declare);
        source = withValidTime(source, place);
        shaping.declare(this::keyOrOrdinal);
        Grouping grouping = new Grouping(context, select.groupBy(), this::keyOrOrdinal);
        scope.groups = grouping::keys;

        Optional<Scalar> where = select.where().map(condition -> rowCondition(expressions, condition, "WHERE"));
        scope.readBySubqueries.clear();
        List<Scalar> values = items.stream().map(item -> item.value().get()).toList();
        Optional<Scalar> having = select.having().map(expressions::condition);
        Optional<Scalar> qualify = select.qualify()
                .map(condition ->
                        WindowAnalyzer.withoutLob(context, condition, expressions.condition(condition), "QUALIFY"));
        List<SortKey> order = orderBy.stream()
                .map(item -> expressions.sortKey(item, sortValue(item.key(), values)))
                .toList();
        List<Scalar> keys = grouping.keys();
        List<Scalar> clauses = new ArrayList<>(keys);
        where.ifPresent(clauses::add);
        having.ifPresent(clauses::add);
        qualify.ifPresent(clauses::add);
        shaping.checkUses(clauses, values);
        select.qualify().ifPresent(this::checkQualify);
        if (select.top().isPresent()
                && orderBy.stream().anyMatch(item -> !item.findAll(Window.class).isEmpty())) {
            context.doubt(
                    select.top().get(), ErrorCode.ILLEGAL_TOP, "TOP cannot sort by a window function.", "Use QUALIFY.");
        }
        if (having.filter(condition -> condition.contains(Scalar.Window.class::isInstance))
                .isPresent()) {
            context.error(
                    select.having().orElseThrow(),
                    ErrorCode.MISPLACED_WINDOW,
                    "A window function is not allowed in HAVING.",
                    "Move the condition to QUALIFY.");
        }
        List<Scalar> all = new ArrayList<>(values);
        having.ifPresent(all::add);
        qualify.ifPresent(all::add);
        order.forEach(key -> all.add(key.value()));
        if (place == QueryAnalyzer.Place.SUBQUERY
                && all.stream().anyMatch(value -> value.contains(Scalar.Window.class::isInstance))) {
            context.doubt(
                    select,
                    ErrorCode.SYNTAX_ERROR,
                    "Ordered analytical functions are not allowed in subqueries.",
                    "Compute it in a derived table inside the subquery.");
        }
        if (qualify.isPresent()
                && all.stream()
                        .noneMatch(value -> value.contains(part ->
                                part instanceof Scalar.Window || part.type().equals(Scalar.UNKNOWN)))) {
            context.error(
                    select.qualify().orElseThrow(),
                    ErrorCode.SYNTAX_ERROR,
                    "QUALIFY needs a window function.",
                    "Use WHERE or HAVING.");
        }

        Plan plan = filter(scope.withImplied(source), where);
        boolean aggregates = all.stream().anyMatch(value -> value.contains(Scalar.Aggregate.class::isInstance));
        if (aggregates && scope.groupsArePartitions) {
            context.doubt(
                    select,
                    ErrorCode.AGGREGATE_BESIDE_OLD_WINDOW,
                    "Aggregates cannot share a SELECT with CSUM, MAVG and the other functions that take no OVER.",
                    "Write the function with OVER.");
        }
        boolean grouped = aggregates
                || (!keys.isEmpty() && !scope.groupsArePartitions)
                || (!select.groupBy().isEmpty() && keys.isEmpty());
        Set<Variable> ungrouped = complete && grouped ? new HashSet<>(plan.outputs()) : Set.of();
        if (grouped && complete) {
            grouping.checkSubqueries(select, scope.readBySubqueries, all);
        }
        Windows windows = new Windows(context);
        BiFunction<Node, Scalar, Scalar> lift =
                (node, value) -> windows.extract(grouped ? grouping.rewrite(node, value, ungrouped) : value);

        List<Binding> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            Variable untitled = context.variable(
                    item.name().isPresent() ? item.name().get() : new Name("Column_" + (i + 1)), values.get(i));
            Variable variable = title(item.source()).map(untitled::titled).orElse(untitled);
            columns.add(new Binding(variable, lift.apply(item.source(), values.get(i))));
            noteIfComputed(item, variable, values.get(i));
            fields.add(new Field(
                    variable, item.name().isPresent(), item.source().span().start()));
        }
        List<SortKey> sorted = new ArrayList<>();
        for (int i = 0; i < order.size(); i++) {
            SortKey key = order.get(i);
            int shown = values.indexOf(key.value());
            if (shown < 0) {
                if (select.distinct()
                        && complete
                        && !key.value().type().equals(Scalar.UNKNOWN)
                        && !follows(key.value(), values)) {
                    context.unsupported(orderBy.get(i), "Sorting DISTINCT rows by a value that is not selected");
                }
                columns.add(context.bind(lift.apply(orderBy.get(i), key.value())));
            }
            sorted.add(new SortKey(
                    columns.get(shown < 0 ? columns.size() - 1 : shown).variable(),
                    key.descending(),
                    key.nullsFirst()));
        }
        having = having.map(condition -> lift.apply(select.having().orElseThrow(), condition));
        qualify = qualify.map(condition -> lift.apply(select.qualify().orElseThrow(), condition));
        UnaryOperator<Plan> sampleAndExpand = shaping.beforeProjection(lift);

        plan = filter(windows.over(filter(grouped ? grouping.over(plan) : plan, having)), qualify);
        plan = new Plan.Project(sampleAndExpand.apply(plan), columns);
        return new Rows(shaping.afterProjection(plan, sorted), fields, sorted, complete);
    }

    private void noteIfComputed(Item item, Variable variable, Scalar value) {
        if (item.source() instanceof Select.Column column
                && !(value instanceof Variable)
                && context.expanding.isEmpty()) {
            boolean unread = value.contains(Context.unknown(List.of())::equals);
            context.computedItems.put(
                    variable.id(), new ComputedItem(column.span(), unread ? mentioned(column) : List.of()));
        }
    }

    /** Unlike resolving the names, this reports nothing, since an unknown function may take words that are not columns. */
    private List<Variable> mentioned(Select.Column column) {
        return column.findAll(Expression.ColumnReference.class).stream()
                .map(Expression.ColumnReference::parts)
                .flatMap(parts -> scope.ranges.stream()
                        .filter(range -> parts.size() == 1 || range.answersTo(parts.subList(0, parts.size() - 1)))
                        .flatMap(range ->
                                range.column(parts.get(parts.size() - 1).name()).stream()))
                .toList();
    }

    /** A SEQUENCED query gives each row's valid time as a last column. */
    private Plan withValidTime(Plan source, QueryAnalyzer.Place place) {
        Optional<PeriodBounds> shared = new TemporalReads(context, scope).sharedTime(select);
        if (shared.isEmpty()) {
            if (TimeQualifier.among(select.extras()).stream()
                    .anyMatch(qualifier -> qualifier.kind() == TimeQualifier.Kind.SEQUENCED)) {
                complete = false;
                context.unsupported(select, "SEQUENCED VALIDTIME over what is not known to be a valid-time table");
            }
            return source;
        }
        if (place != QueryAnalyzer.Place.STATEMENT && place != QueryAnalyzer.Place.TIMED_DEFINITION) {
            context.unsupported(
                    select, "SEQUENCED VALIDTIME in a view, a table's definition, a set operation or a subquery");
        }
        items.add(new Item(select, Optional.of(VALID_TIME), shared.get()::period));
        return new Plan.Filter(source, shared.get().isNotEmpty());
    }

    /** An ON may use an alias of the select list. What the alias means there is not kept, since ON sees only some of the tables. */
    private Plan from() {
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Column column) {
                alias(column).ifPresent(name -> scope.aliases.putIfAbsent(name, new Scope.Alias(column.expression())));
            }
        }
        Plan source = new FromAnalyzer(context, scope).from(select.from());
        scope.aliases.clear();
        return source;
    }

    /** Whether a value is computed from the selected ones alone, so that sorting by it does not change which rows are distinct. */
    private static boolean follows(Scalar value, List<Scalar> selected) {
        Scalar rest = withoutSelected(value, selected);
        return !Sampling.isRandom(rest)
                && !rest.contains(part -> part instanceof Variable
                        || part instanceof Scalar.Aggregate
                        || part instanceof Scalar.Window
                        || part instanceof Scalar.Subquery);
    }

    private static Scalar withoutSelected(Scalar value, List<Scalar> selected) {
        return selected.contains(value)
                ? new Scalar.Null(value.type())
                : value.map(operand -> withoutSelected(operand, selected));
    }

    private void checkQualify(Expression condition) {
        condition.findAll(Expression.Or.class).stream()
                .filter(choice -> !choice.findAll(Expression.InQuery.class).isEmpty()
                        || !choice.findAll(Expression.Exists.class).isEmpty())
                .forEach(choice -> context.doubt(
                        choice,
                        ErrorCode.SYNTAX_ERROR,
                        "QUALIFY cannot join a subquery to another condition by OR.",
                        "Compute the window in a derived table, and use WHERE."));
    }

    /** A condition on single rows, as in WHERE and ON. */
    static Scalar rowCondition(ExpressionAnalyzer expressions, Expression written, String clause) {
        Scalar condition = expressions.condition(written);
        if (condition.contains(Scalar.Window.class::isInstance)) {
            expressions.context.error(
                    written,
                    ErrorCode.MISPLACED_WINDOW,
                    "A window function is not allowed in " + clause + ".",
                    "Move the condition to QUALIFY.");
        } else if (condition.contains(Scalar.Aggregate.class::isInstance)) {
            expressions.context.error(
                    written,
                    ErrorCode.MISPLACED_AGGREGATE,
                    "An aggregate is not allowed in " + clause + ".",
                    "Move the condition to HAVING.");
        }
        return condition;
    }

    private static Plan filter(Plan source, Optional<Scalar> condition) {
        return condition.isPresent() ? new Plan.Filter(source, condition.get()) : source;
    }

    private void declare(Select.Item item) {
        if (item instanceof Select.Column column) {
            Optional<Name> alias = alias(column);
            Scope.Alias value = new Scope.Alias(column.expression());
            alias.ifPresent(name -> scope.aliases.putIfAbsent(name, value));
            items.add(new Item(
                    column,
                    alias.or(() -> columnName(column.expression())),
                    () -> expressions.columns.alias(scope, value)));
            return;
        }
        List<Identifier> qualifier = ((Select.AllColumns) item).qualifier();
        imply(item, qualifier);
        List<Scope.Range> ranges = scope.ranges.stream()
                .filter(range -> qualifier.isEmpty() || range.answersTo(qualifier))
                .toList();
        if (ranges.isEmpty()) {
            complete = false;
            context.error(
                    item,
                    qualifier.isEmpty() ? ErrorCode.SYNTAX_ERROR : ErrorCode.NO_SUCH_OBJECT,
                    "This star names no table of FROM.",
                    "Name one of the tables or aliases that FROM lists.");
        }
        for (Scope.Range range : ranges) {
            complete &= range.complete();
            range.columns().stream()
                    .filter(column -> !column.name().text().startsWith(Catalog.PATH_VARIABLE)
                            && !context.unlisted.contains(column))
                    .forEach(column -> items.add(new Item(item, Optional.of(column.name()), () -> column)));
        }
    }

    /** With no FROM, {@code SELECT t.*} names its table by itself. */
    private void imply(Node star, List<Identifier> qualifier) {
        if (select.from().isEmpty()
                && !qualifier.isEmpty()
                && scope.ranges.stream().noneMatch(range -> range.answersTo(qualifier))) {
            Optional<Identifier> database = qualifier.size() > 1 ? Optional.of(qualifier.get(0)) : Optional.empty();
            ObjectName table = new ObjectName(star.span(), database, qualifier.get(qualifier.size() - 1));
            scope.implied.add(new FromAnalyzer(context, scope).table(table, Optional.empty()));
        }
    }

    private static Optional<Name> alias(Select.Column column) {
        return column.alias().map(Identifier::name).or(() -> named(column.expression()));
    }

    private static Optional<Name> named(Expression expression) {
        if (!(expression instanceof Expression.Cast cast)) {
            return Optional.empty();
        }
        return cast.attributes().stream()
                .filter(Attribute.Named.class::isInstance)
                .map(attribute -> ((Attribute.Named) attribute).name().name())
                .findFirst()
                .or(() -> named(cast.operand()));
    }

    /** The outermost TITLE phrase on an item of the select list. */
    private static Optional<String> title(Node item) {
        if (item instanceof Select.Column column) {
            return title(column.expression());
        }
        if (!(item instanceof Expression.Cast cast)) {
            return Optional.empty();
        }
        return cast.attributes().stream()
                .filter(Attribute.Title.class::isInstance)
                .map(attribute -> ((Attribute.Title) attribute).title())
                .findFirst()
                .or(() -> title(cast.operand()));
    }

    /** A column keeps its name through a cast. */
    private Optional<Name> columnName(Expression expression) {
        if (expression instanceof Expression.ColumnReference reference) {
            return Optional.of(reference.last().name());
        }
        if (expression instanceof Expression.BuiltIn period
                && List.of("VALIDTIME", "TRANSACTIONTIME").contains(period.keyword())) {
            return Optional.of(new Name(period.keyword()));
        }
        return expression instanceof Expression.Cast cast && !new DateArguments(expressions).isCall(cast)
                ? columnName(cast.operand())
                : Optional.empty();
    }

    private Scalar keyOrOrdinal(Expression key) {
        return ordinal(key) < 0
                ? expressions.value(key)
                : item(key, ErrorCode.INVALID_GROUP_BY_POSITION)
                        .map(index -> items.get(index).value().get())
                        .orElse(Context.unknown(List.of()));
    }

    private Optional<Integer> item(Expression key, ErrorCode code) {
        int ordinal = ordinal(key);
        if (complete && (ordinal < 1 || ordinal > items.size())) {
            context.error(
                    key, code, "There is no column " + ordinal + " in the select list.", "Count its columns from 1.");
        }
        Optional<Integer> found =
                Optional.of(ordinal - 1).filter(index -> complete && index >= 0 && index < items.size());
        if (found.filter(index -> Sampling.isRandom(items.get(index).value().get()))
                .isPresent()) {
            context.doubt(
                    key,
                    ErrorCode.MISPLACED_RANDOM,
                    "GROUP BY and ORDER BY cannot name RANDOM by its position.",
                    "Draw the numbers in a derived table.");
        }
        return found;
    }

    /** In ORDER BY, unlike elsewhere, a name of the select list wins over a column. */
    private Scalar sortValue(Expression key, List<Scalar> values) {
        if (ordinal(key) >= 0) {
            return item(key, ErrorCode.INVALID_ORDER_BY_POSITION)
                    .map(values::get)
                    .orElse(Context.unknown(List.of()));
        }
        if (key instanceof Expression.BuiltIn builtIn
                && builtIn.keyword().equals("VALIDTIME")
                && !scope.validTimes.isEmpty()) {
            return values.get(values.size() - 1);
        }
        if (key instanceof Expression.ColumnReference reference
                && reference.parts().size() == 1) {
            for (int i = 0; i < items.size(); i++) {
                if (items.get(i)
                        .name()
                        .equals(Optional.of(reference.parts().get(0).name()))) {
                    return values.get(i);
                }
            }
        }
        return expressions.value(key);
    }
}
