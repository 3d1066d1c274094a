package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.syntax.Expression.Binary;
import io.teradatamodels.sql.syntax.Expression.Comparator;
import io.teradatamodels.sql.syntax.Expression.PeriodPredicate;
import io.teradatamodels.sql.syntax.Expression.Quantifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads operators and predicates, from the loosest to the tightest. */
final class ExpressionParser {
    private static final Set<String> CONTINUATIONS =
            ReservedWords.words("+ - * / ** MOD || !! ¦¦ P_INTERSECT P_NORMALIZE LDIFF RDIFF AT . .. [");
    private static final Set<String> AFTER_EXPRESSION = ReservedWords.words(", ) AS FROM WHEN THEN ELSE END HAVING");
    private static final Set<String> AFTER_VALUE =
            ReservedWords.words(", ) AS FROM WHEN THEN ELSE END AND OR IS = <> < <= > >=");

    /** The most tokens to look ahead. Without a limit, a long chain of conversions would be scanned again for each of them. */
    private static final int LONGEST_LOOK_AHEAD = 1000;

    private final Grammar grammar;
    private final Cursor in;

    ExpressionParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    Expression expression() {
        if (isOneOperandBefore(AFTER_EXPRESSION)) {
            return grammar.primaries.primary();
        }
        return in.nested(() -> chain(this::conjunction, Expression.Or::new, "OR"));
    }

    List<Expression> expressions() {
        return in.list(this::expression);
    }

    /** An expression with no predicate at its top. */
    Expression value() {
        if (isOneOperandBefore(AFTER_VALUE)) {
            return grammar.primaries.primary();
        }
        int start = in.start();
        Expression value = chain(this::sum, Expression.Concatenation::new, "||", "!!", "¦¦");
        // A conversion at the end is of the whole value: in a / b (INTEGER), of the quotient.
        while (atConversion(0)) {
            value = converted(start, value);
        }
        return value;
    }

    /** Most expressions are a column or a literal, and need no descent through the levels of operators. */
    private boolean isOneOperandBefore(Set<String> followers) {
        boolean isName = in.atName();
        if (!isName && !in.at(Token.Kind.NUMBER) && !in.at(Token.Kind.STRING)) {
            return false;
        }
        boolean qualified = isName && in.peek(1).is(".") && Cursor.isName(in.peek(2));
        return followers.contains(in.peek(qualified ? 3 : 1).keyword());
    }

    SortItem sortItem() {
        int start = in.start();
        Expression key = expression();
        boolean descending = in.at("DESC");
        in.acceptAny("ASC", "DESC");
        SortItem.Nulls nulls = nullOrder();
        return new SortItem(in.since(start), key, descending, nulls);
    }

    private SortItem.Nulls nullOrder() {
        if (in.accept("NULLS", "FIRST")) {
            return SortItem.Nulls.FIRST;
        }
        return in.accept("NULLS", "LAST") ? SortItem.Nulls.LAST : SortItem.Nulls.UNSTATED;
    }

    List<SortItem> orderBy() {
        return in.accept("ORDER", "BY") ? in.list(this::sortItem) : List.of();
    }

    private Expression chain(
            Supplier<Expression> operand, BiFunction<Span, List<Expression>, Expression> node, String... separators) {
        int start = in.start();
        Expression first = operand.get();
        if (!in.atAny(separators)) {
            return first;
        }
        List<Expression> operands = new ArrayList<>(List.of(first));
        while (in.acceptAny(separators)) {
            operands.add(operand.get());
        }
        return node.apply(in.since(start), operands);
    }

    private Expression conjunction() {
        return chain(this::negation, Expression.And::new, "AND");
    }

    private Expression negation() {
        int start = in.start();
        if (in.accept("NOT")) {
            Expression operand = in.nested(this::negation);
            return new Expression.Not(in.since(start), operand);
        }
        if (in.accept("EXISTS")) {
            Query query = in.parenthesized(grammar.queries::query);
            return new Expression.Exists(in.since(start), query);
        }
        return predicate(start, value());
    }

    private Expression predicate(int start, Expression left) {
        Comparator comparator = comparator();
        if (comparator != null) {
            Optional<Quantifier> quantifier = quantifier();
            if (quantifier.isPresent()) {
                List<Expression> values = candidates();
                return new Expression.QuantifiedComparison(in.since(start), comparator, quantifier.get(), left, values);
            }
            Expression right = value();
            return new Expression.Comparison(in.since(start), comparator, left, right);
        }
        boolean is = in.accept("IS");
        boolean negated = in.at("NOT") && (is || isPredicateWord(in.peek(1))) && in.accept("NOT");
        if (is && in.accept("NULL")) {
            return new Expression.IsNull(in.since(start), negated, left);
        }
        if (is && in.atAny("UNTIL_CHANGED", "UNTIL_CLOSED")) {
            boolean closed = in.next().is("UNTIL_CLOSED");
            return new Expression.IsUntil(in.since(start), negated, left, closed);
        }
        if (in.accept("IN")) {
            Optional<Quantifier> quantifier = quantifier();
            List<Expression> values = candidates();
            if (quantifier.isPresent()) {
                return new Expression.QuantifiedComparison(
                        in.since(start),
                        negated ? Comparator.NOT_EQUAL : Comparator.EQUAL,
                        quantifier.get(),
                        left,
                        values);
            }
            return values.size() == 1 && values.get(0) instanceof Expression.Subquery subquery
                    ? new Expression.InQuery(in.since(start), negated, left, subquery.query())
                    : new Expression.InList(in.since(start), negated, left, values);
        }
        if (is) {
            throw in.expected("NULL");
        }
        if (in.accept("BETWEEN")) {
            Expression low = value();
            in.expect("AND");
            Expression high = value();
            return new Expression.Between(in.since(start), negated, left, low, high);
        }
        if (in.accept("LIKE")) {
            Optional<Quantifier> quantifier = quantifier();
            List<Expression> patterns = quantifier.isPresent() ? candidates() : List.of(value());
            Optional<Expression> escape = in.after("ESCAPE", this::value);
            if (in.accept("{", "ESCAPE")) {
                escape = Optional.of(value());
                in.expect("}");
            }
            return new Expression.Like(in.since(start), negated, left, quantifier, patterns, escape);
        }
        if (isPredicateWord(in.peek()) && !in.peek(1).is(",") && !in.peek(1).is("FROM")) {
            PeriodPredicate.Operator operator = periodOperator();
            Expression right = value();
            return new PeriodPredicate(in.since(start), negated, operator, left, right);
        }
        if (negated || in.atAny("ILIKE", "::", "!=", "==", "%") || in.at("NOT", "ILIKE")) {
            throw in.expected("a predicate");
        }
        return left;
    }

    private static boolean isPredicateWord(Token token) {
        return switch (token.keyword()) {
            case "IN",
                    "BETWEEN",
                    "LIKE",
                    "OVERLAPS",
                    "CONTAINS",
                    "MEETS",
                    "EQUALS",
                    "PRECEDES",
                    "SUCCEEDS",
                    "IMMEDIATELY" -> true;
            default -> false;
        };
    }

    private List<Expression> candidates() {
        if (grammar.queries.atParenthesizedQuery(0)) {
            return List.of(grammar.primaries.primary());
        }
        return in.at("(") ? in.parenthesizedList(this::expression) : List.of(value());
    }

    private Optional<Quantifier> quantifier() {
        if (in.acceptAny("ANY", "SOME")) {
            return Optional.of(Quantifier.ANY);
        }
        return in.after("ALL", () -> Quantifier.ALL);
    }

    private @Nullable Comparator comparator() {
        if (in.accept("NOT", "=")) {
            return Comparator.NOT_EQUAL;
        }
        Comparator comparator = switch (in.peek().keyword()) {
            case "=", "EQ" -> Comparator.EQUAL;
            case "<>", "^=", "¬=", "NE" -> Comparator.NOT_EQUAL;
            case "<", "LT" -> Comparator.LESS;
            case "<=", "LE" -> Comparator.LESS_OR_EQUAL;
            case ">", "GT" -> Comparator.GREATER;
            case ">=", "GE" -> Comparator.GREATER_OR_EQUAL;
            default -> null;
        };
        if (comparator != null) {
            in.next();
        }
        return comparator;
    }

    private Expression sum() {
        return binary(this::product, "+", "-", "P_INTERSECT", "P_NORMALIZE", "LDIFF", "RDIFF");
    }

    private Expression product() {
        return binary(this::power, "*", "/", "MOD");
    }

    private Expression power() {
        return binary(this::signed, "**");
    }

    private Expression binary(Supplier<Expression> operand, String... operators) {
        int start = in.start();
        Expression left = operand.get();
        while (in.atAny(operators)) {
            String symbol = in.next().keyword();
            Binary.Operator operator = switch (symbol) {
                case "+" -> Binary.Operator.ADD;
                case "-" -> Binary.Operator.SUBTRACT;
                case "*" -> Binary.Operator.MULTIPLY;
                case "/" -> Binary.Operator.DIVIDE;
                case "**" -> Binary.Operator.POWER;
                default -> Binary.Operator.valueOf(symbol);
            };
            Expression right = operand.get();
            left = new Binary(in.since(start), operator, left, right);
        }
        return left;
    }

    private Expression signed() {
        int start = in.start();
        boolean negative = in.at("-");
        if (!in.acceptAny("-", "+")) {
            return postfix(start, grammar.primaries.primary());
        }
        if (in.at(Token.Kind.NUMBER)) {
            // The sign belongs to the literal, so what follows it sees the negative number.
            Expression number = grammar.primaries.primary();
            return postfix(start, new Expression.Signed(in.since(start), negative, number));
        }
        Expression operand = in.nested(this::signed);
        return new Expression.Signed(in.since(start), negative, operand);
    }

    private Expression postfix(int start, Expression primary) {
        Expression operand = primary;
        while (true) {
            if (atConversion(0) && valueGoesOn()) {
                operand = converted(start, operand);
            } else if (in.at("AT")) {
                operand = atTimeZone(start, operand);
            } else if (in.atAny(".", "..", "[")) {
                operand = access(start, operand);
            } else {
                return operand;
            }
        }
    }

    private boolean atConversion(int ahead) {
        return in.peek(ahead).is("(")
                && (grammar.types.atBuiltIn(ahead + 1) || grammar.attributes.atValueAttribute(ahead + 1));
    }

    /** Whether more of the value follows the conversions that start here. */
    private boolean valueGoesOn() {
        int ahead = 0;
        while (atConversion(ahead) && ahead < LONGEST_LOOK_AHEAD) {
            ahead = in.afterGroup(ahead);
        }
        return CONTINUATIONS.contains(in.peek(ahead).keyword());
    }

    private Expression converted(int start, Expression operand) {
        AttributeParser.Description description = in.parenthesized(() -> grammar.attributes.conversion(true));
        return new Expression.Cast(
                in.since(start), Expression.Cast.Style.TERADATA, operand, description.type(), description.attributes());
    }

    private Expression atTimeZone(int start, Expression operand) {
        Attribute.Zone zone = zone();
        return zone.source() ? operand : new Expression.AtTimeZone(in.since(start), operand, zone.displacement());
    }

    Attribute.Zone zone() {
        int start = in.start();
        in.expect("AT");
        if (in.accept("LOCAL")) {
            return new Attribute.Zone(in.since(start), Optional.empty(), false);
        }
        boolean source = in.accept("SOURCE");
        in.accept("TIME", "ZONE");
        if (source) {
            return new Attribute.Zone(in.since(start), Optional.empty(), true);
        }
        boolean negative = in.at("-");
        in.acceptAny("-", "+");
        Expression amount = in.nested(grammar.primaries::primary);
        Expression displacement = negative ? new Expression.Signed(amount.span(), true, amount) : amount;
        return new Attribute.Zone(in.since(start), Optional.of(displacement), false);
    }

    private Expression access(int start, Expression target) {
        if (atMethod()) {
            in.next();
            Identifier method = in.anyName();
            List<Expression> arguments = in.arguments(this::expression);
            return new Expression.MethodCall(in.since(start), target, method, arguments);
        }
        List<Expression.PathStep> steps = new ArrayList<>();
        while (in.atAny(".", "..", "[") && !atMethod()) {
            int stepStart = in.start();
            StringBuilder text = new StringBuilder(in.next().text());
            if (text.charAt(0) == '[') {
                while (!in.accept("]")) {
                    if (in.atStatementEnd()) {
                        throw in.expected("']'");
                    }
                    text.append(in.text(in.next().span()));
                }
                text.append(']');
            } else if (!in.at("[") || text.length() == 1) {
                text.append(in.accept("*") ? "*" : in.anyName().text());
            }
            steps.add(new Expression.PathStep(in.since(stepStart), text.toString()));
        }
        return new Expression.PathAccess(in.since(start), target, steps);
    }

    private boolean atMethod() {
        return in.at(".") && in.peek(2).is("(") && !grammar.calls.atConversion(1);
    }

    private PeriodPredicate.Operator periodOperator() {
        if (!in.accept("IMMEDIATELY")) {
            return PeriodPredicate.Operator.valueOf(in.next().keyword());
        }
        if (in.accept("PRECEDES")) {
            return PeriodPredicate.Operator.IMMEDIATELY_PRECEDES;
        }
        in.expect("SUCCEEDS");
        return PeriodPredicate.Operator.IMMEDIATELY_SUCCEEDS;
    }
}
