package io.teradatamodels.sql.analysis;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.Comparator;
import io.teradatamodels.sql.syntax.Expression.PeriodPredicate;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads predicates. Those such as BETWEEN and OVERLAPS are written out as comparisons. */
final class ConditionAnalyzer {
    private static final Map<String, String> OPPOSITES =
            Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

    private final ExpressionAnalyzer expressions;
    private final Context context;

    ConditionAnalyzer(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.context = expressions.context;
    }

    static Scalar and(List<Scalar> operands) {
        return operands.size() == 1 ? operands.get(0) : new Scalar.Call("AND", operands, Scalar.TRUTH);
    }

    static Scalar or(List<Scalar> operands) {
        return operands.size() == 1 ? operands.get(0) : new Scalar.Call("OR", operands, Scalar.TRUTH);
    }

    static Scalar isNull(Scalar operand) {
        return Scalar.call("IS NULL", Scalar.TRUTH, operand);
    }

    static Scalar not(boolean negated, Scalar operand) {
        return negated ? Scalar.call("NOT", Scalar.TRUTH, operand) : operand;
    }

    Scalar condition(Expression expression) {
        if (expression instanceof Expression.And and) {
            return and(and.operands().stream().map(this::condition).toList());
        }
        if (expression instanceof Expression.Or or) {
            return or(or.operands().stream().map(this::condition).toList());
        }
        if (expression instanceof Expression.Not not) {
            return not(true, condition(not.operand()));
        }
        if (expression instanceof Expression.Comparison comparison) {
            return comparison(comparison);
        }
        if (expression instanceof Expression.IsNull test) {
            return not(test.negated(), isNull(expressions.value(test.operand())));
        }
        if (expression instanceof Expression.Between between) {
            Scalar operand = expressions.repeated(between.operand(), 2);
            return not(
                    between.negated(),
                    and(List.of(
                            expressions.compare(between, ">=", operand, expressions.value(between.low())),
                            expressions.compare(between, "<=", operand, expressions.value(between.high())))));
        }
        if (expression instanceof Expression.InList list) {
            return not(list.negated(), anyOf(list, "=", list.operand(), list.values()));
        }
        if (expression instanceof Expression.InQuery query) {
            return not(query.negated(), anyRow(query, "=", query.operand(), query.query()));
        }
        if (expression instanceof Expression.QuantifiedComparison comparison) {
            boolean all = comparison.quantifier() == Expression.Quantifier.ALL;
            String operator = all
                    ? requireNonNull(OPPOSITES.get(symbol(comparison.comparator())))
                    : symbol(comparison.comparator());
            return not(
                    all,
                    comparison.values().get(0) instanceof Expression.Subquery subquery
                                    && comparison.values().size() == 1
                            ? anyRow(comparison, operator, comparison.left(), subquery.query())
                            : anyOf(comparison, operator, comparison.left(), comparison.values()));
        }
        if (expression instanceof Expression.Exists exists) {
            return exists(new QueryAnalyzer(context)
                    .query(exists.query(), expressions.scope, QueryAnalyzer.Place.SUBQUERY)
                    .plan());
        }
        if (expression instanceof Expression.Like like) {
            return like(like);
        }
        if (expression instanceof Expression.IsUntil until) {
            return not(until.negated(), isOpen(until));
        }
        if (expression instanceof PeriodPredicate predicate) {
            return not(predicate.negated(), period(predicate));
        }
        boolean truthWord = expression instanceof Expression.ColumnReference reference
                && List.of("true", "false")
                        .contains(reference.parts().get(0).name().key());
        if (!truthWord) {
            expressions.value(expression);
        }
        return context.error(
                expression,
                ErrorCode.UNEXPECTED_TOKEN,
                "A condition must stand here, and this is a value.",
                truthWord ? "Teradata has no TRUE or FALSE. Write 1 = 1 or 1 = 0." : "Compare it, as in flag = 1.");
    }

    private Scalar isOpen(Expression.IsUntil until) {
        Scalar end = expressions.value(until.operand());
        if (!isEndOfPeriod(end)) {
            return context.error(
                    until,
                    ErrorCode.SYNTAX_ERROR,
                    "Only the end of a period can be UNTIL_CHANGED or UNTIL_CLOSED.",
                    "Write END(period) before IS.");
        }
        return expressions.compare(until, "=", end, Scalar.call("UNTIL_CHANGED", end.type()));
    }

    private static boolean isEndOfPeriod(Scalar value) {
        return value instanceof Scalar.Call call && List.of("END", "UNKNOWN").contains(call.function());
    }

    private static Scalar exists(Plan plan) {
        return new Scalar.Subquery("EXISTS", List.of(), plan, Scalar.TRUTH);
    }

    private static String symbol(Comparator comparator) {
        return switch (comparator) {
            case EQUAL -> "=";
            case NOT_EQUAL -> "<>";
            case LESS -> "<";
            case LESS_OR_EQUAL -> "<=";
            case GREATER -> ">";
            case GREATER_OR_EQUAL -> ">=";
        };
    }

    private Scalar comparison(Expression.Comparison comparison) {
        String operator = symbol(comparison.comparator());
        if (comparison.left() instanceof Expression.Row
                && comparison.right() instanceof Expression.Subquery subquery
                && operator.equals("=")) {
            return anyRow(comparison, operator, comparison.left(), subquery.query());
        }
        Scalar left = expressions.value(comparison.left());
        boolean untilChanged = TemporalReads.isOpenEnd(comparison.right()) && isEndOfPeriod(left);
        return expressions.compare(
                comparison,
                operator,
                left,
                untilChanged ? Scalar.call("UNTIL_CHANGED", left.type()) : expressions.value(comparison.right()));
    }

    private Scalar anyOf(Node where, String operator, Expression left, List<Expression> candidates) {
        if (left instanceof Expression.Row) {
            return context.error(
                    left,
                    ErrorCode.SYNTAX_ERROR,
                    "Several values can be looked for only in a subquery.",
                    "Write (a = 1 AND b = 2) OR (a = 3 AND b = 4).");
        }
        Scalar operand = expressions.value(left);
        List<Scalar> values = expressions.values(candidates);
        boolean alike = values.stream()
                .allMatch(value -> value instanceof Scalar.Literal && compareAsTheyAre(operand.type(), value.type()));
        if (alike && operator.equals("=")) {
            return new Scalar.Call(
                    "IN", Stream.concat(Stream.of(operand), values.stream()).toList(), Scalar.TRUTH);
        }
        return or(values.stream()
                .map(value -> expressions.compare(where, operator, operand, value))
                .toList());
    }

    private Scalar anyRow(Node where, String operator, Expression left, Query query) {
        List<Scalar> values = expressions.values(left instanceof Expression.Row row ? row.values() : List.of(left));
        Optional<Plan> plan = subquery(where, query, values.size());
        if (plan.isEmpty()) {
            return Context.unknown(values);
        }
        List<Scalar> sought = new ArrayList<>();
        List<Binding> columns = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            List<Scalar> pair = context.coercions.comparable(
                    where, values.get(i), plan.get().outputs().get(i));
            sought.add(pair.get(0));
            columns.add(context.bind(pair.get(1)));
        }
        return new Scalar.Subquery(operator, sought, new Plan.Project(plan.get(), columns), Scalar.TRUTH);
    }

    /** The plan of a subquery that must have a given number of columns. It is empty if the number differs or is not known. */
    Optional<Plan> subquery(Node where, Query query, int columns) {
        Command.Rows rows = new QueryAnalyzer(context).query(query, expressions.scope, QueryAnalyzer.Place.SUBQUERY);
        int found = rows.fields().size();
        if (rows.complete() && found != columns) {
            context.error(
                    where,
                    found > columns ? ErrorCode.SUBQUERY_HAS_TOO_MANY_COLUMNS : ErrorCode.SUBQUERY_HAS_TOO_FEW_COLUMNS,
                    "The subquery gives " + found + " columns where " + columns + " must stand.",
                    "Change its select list.");
        }
        return rows.complete() && found == columns ? Optional.of(rows.columns()) : Optional.empty();
    }

    private Scalar like(Expression.Like like) {
        if (like.operand() instanceof Expression.Row && like.quantifier().isPresent()) {
            return context.unsupported(like, "LIKE on several values at once");
        }
        Scalar operand = expressions.repeated(like.operand(), like.patterns().size());
        Optional<Scalar> escape = like.escape().map(expressions::value);
        UnaryOperator<Scalar> test = pattern -> {
            List<Scalar> arguments = Stream.concat(Stream.of(operand, pattern), escape.stream())
                    .map(value -> value instanceof Scalar.Null ? new Scalar.Null(context.varchar(1)) : value)
                    .toList();
            if (!Context.anyUnknown(arguments)
                    && arguments.stream().anyMatch(value -> !(value.type() instanceof SqlType.Text))) {
                context.typeError(
                        like,
                        ErrorCode.LIKE_NEEDS_TEXT,
                        "Partial string matching requires character operands.",
                        "Cast the value to VARCHAR.");
            }
            escape.ifPresent(character -> checkEscapes(like, pattern, character));
            if (arguments.stream()
                    .anyMatch(value ->
                            value.type() instanceof SqlType.Text && value.type().isLarge())) {
                context.typeError(
                        like,
                        ErrorCode.TYPE_NOT_COMPARABLE,
                        "A large object cannot be compared.",
                        "Cast it to VARCHAR first.");
            }
            return not(like.negated(), new Scalar.Call("LIKE", arguments, Scalar.TRUTH));
        };
        boolean all = like.quantifier().equals(Optional.of(Expression.Quantifier.ALL));
        if (like.quantifier().isPresent()
                && like.patterns().size() == 1
                && like.patterns().get(0) instanceof Expression.Subquery subquery) {
            return subquery(like, subquery.query(), 1)
                    .map(plan -> not(
                            all,
                            exists(new Plan.Filter(
                                    plan, not(all, test.apply(plan.outputs().get(0)))))))
                    .orElse(Context.unknown(List.of(operand)));
        }
        List<Scalar> tests =
                expressions.values(like.patterns()).stream().map(test).toList();
        return all ? and(tests) : or(tests);
    }

    private void checkEscapes(Node where, Scalar pattern, Scalar escape) {
        if (pattern instanceof Scalar.Literal written && escape instanceof Scalar.Literal character) {
            String quoted = Pattern.quote(character.text());
            if (written.text()
                    .replaceAll(quoted + "(?:[_%]|" + quoted + ")", "")
                    .contains(character.text())) {
                context.doubt(
                        where,
                        ErrorCode.SYNTAX_ERROR,
                        "In the pattern of LIKE, the escape character must be followed by _, % or itself.",
                        "Double it where it stands for itself.");
            }
        }
    }

    /** The bounds of a period. A point in time has no end. */
    private record Bounds(Scalar begin, Optional<Scalar> end) {}

    private Bounds bounds(Expression expression) {
        if (expression instanceof Expression.Row row && row.values().size() == 2) {
            Scalar first = expressions.repeated(row.values().get(0), 8);
            Scalar second = expressions.repeated(row.values().get(1), 8);
            Scalar last = second.type() instanceof SqlType.Interval
                    ? new Arithmetic(context).binary(row, Expression.Binary.Operator.ADD, first, second)
                    : second;
            List<Scalar> swapped = List.of(or(List.of(isNull(first), expressions.compare(row, "<", last, first))));
            return new Bounds(
                    expressions.choose(row, swapped, List.of(last, first)),
                    Optional.of(expressions.choose(row, swapped, List.of(first, last))));
        }
        return bounds(expressions.repeated(expression, 2));
    }

    private static Bounds bounds(Scalar value) {
        return value.type() instanceof SqlType.Period
                ? new Bounds(KeywordForms.bound("BEGIN", value), Optional.of(KeywordForms.bound("END", value)))
                : new Bounds(value, Optional.empty());
    }

    private Scalar period(PeriodPredicate predicate) {
        Bounds a = bounds(predicate.left());
        Bounds b = bounds(predicate.right());
        if (Context.anyUnknown(List.of(a.begin(), b.begin()))) {
            return Context.unknown(List.of(a.begin(), b.begin()));
        }
        if (a.end().isEmpty() && b.end().isEmpty()) {
            return context.typeError(
                    predicate,
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    predicate.operator() + " needs a period.",
                    "Build one with PERIOD(start, end).");
        }
        a = alike(predicate, a, b);
        b = alike(predicate, b, a);
        if (!a.begin().type().isTemporal() || !b.begin().type().isTemporal()) {
            return context.typeError(
                    predicate,
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    predicate.operator() + " compares periods, dates and times.",
                    "Cast the other value to one of those.");
        }
        if (predicate.left() instanceof Expression.Row
                && predicate.right() instanceof Expression.Row
                && CommonTypes.wider(a.begin().type(), b.begin().type()).isEmpty()) {
            context.doubt(
                    predicate,
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    "Both sides of OVERLAPS must be dates, or both times, or both timestamps.",
                    "Cast one side.");
        }
        Scalar aEnd = end(a);
        Scalar bEnd = end(b);
        Scalar before = expressions.compare(predicate, "=", aEnd, b.begin());
        Scalar after = expressions.compare(predicate, "=", bEnd, a.begin());
        return switch (predicate.operator()) {
            case OVERLAPS ->
                or(List.of(
                        and(List.of(
                                expressions.compare(predicate, "<", a.begin(), bEnd),
                                expressions.compare(predicate, "<", b.begin(), aEnd))),
                        expressions.compare(predicate, "=", a.begin(), b.begin())));
            case CONTAINS ->
                and(List.of(
                        expressions.compare(predicate, "<=", a.begin(), b.begin()),
                        expressions.compare(predicate, ">=", aEnd, bEnd)));
            case EQUALS ->
                and(List.of(
                        expressions.compare(predicate, "=", a.begin(), b.begin()),
                        expressions.compare(predicate, "=", aEnd, bEnd)));
            case MEETS -> or(List.of(before, after));
            case PRECEDES -> expressions.compare(predicate, "<=", aEnd, b.begin());
            case SUCCEEDS -> expressions.compare(predicate, ">=", a.begin(), bEnd);
            case IMMEDIATELY_PRECEDES -> before;
            case IMMEDIATELY_SUCCEEDS -> after;
        };
    }

    /** Converts text or a null to the kind of value on the other side of the predicate. Text in parentheses is a whole period. */
    private Bounds alike(Node where, Bounds bounds, Bounds other) {
        Scalar begin = bounds.begin();
        SqlType element = other.begin().type();
        if (!element.isTemporal() || !(begin.type() instanceof SqlType.Text || begin instanceof Scalar.Null)) {
            return bounds;
        }
        if (begin instanceof Scalar.Literal literal && literal.text().strip().startsWith("(")) {
            return bounds(context.coercions.implicit(where, begin, new SqlType.Period(element)));
        }
        return new Bounds(
                context.coercions.implicit(where, begin, element),
                bounds.end().map(end -> context.coercions.implicit(where, end, element)));
    }

    /** A point lasts for one granule of its type. */
    private static Scalar end(Bounds bounds) {
        return bounds.end().orElseGet(() -> Scalar.call("NEXT", bounds.begin().type(), bounds.begin()));
    }

    private static boolean compareAsTheyAre(SqlType operand, SqlType literal) {
        if (operand instanceof SqlType.Text) {
            return literal instanceof SqlType.Text && !operand.isLarge();
        }
        return operand.isExact() && literal.isExact();
    }
}
