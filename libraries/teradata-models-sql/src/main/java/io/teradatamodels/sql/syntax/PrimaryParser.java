package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Interval.Field;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads operands: literals, names, CASE, CAST and whatever stands in parentheses. */
final class PrimaryParser {
    private static final Set<String> BUILT_IN = ReservedWords.words("""
            CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP DATE TIME USER CURRENT_USER DATABASE SESSION ACCOUNT ROLE
            CURRENT_ROLE PROFILE UNTIL_CHANGED UNTIL_CLOSED TEMPORAL_DATE TEMPORAL_TIMESTAMP SAMPLEID VALIDTIME
            TRANSACTIONTIME
            """);
    private static final Set<String> INTRODUCERS = ReservedWords.words("_LATIN _UNICODE _GRAPHIC _KANJISJIS _KANJI1");
    private static final Map<String, Expression.TemporalLiteral.Kind> ESCAPED_LITERALS = Map.of(
            "D",
            Expression.TemporalLiteral.Kind.DATE,
            "T",
            Expression.TemporalLiteral.Kind.TIME,
            "TS",
            Expression.TemporalLiteral.Kind.TIMESTAMP);
    private static final int MAXIMUM_DIGITS = 38;

    private final Grammar grammar;
    private final Cursor in;

    PrimaryParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    Expression primary() {
        int start = in.start();
        return switch (in.peek().kind()) {
            case NUMBER -> number();
            case STRING -> {
                String value = in.string();
                yield new Expression.StringLiteral(in.since(start), value);
            }
            case HEXADECIMAL -> hexadecimal(false);
            case SYMBOL -> symbol(start);
            case WORD -> word(start);
            case QUOTED_NAME -> named(start);
            case END -> throw in.expected("a value");
        };
    }

    private Expression number() {
        Token token = in.next();
        String[] parts = token.text().toUpperCase(Locale.ROOT).split("E");
        boolean tooLong = parts.length == 1
                ? StringUtils.stripStart(parts[0], "0").replace(".", "").length() > MAXIMUM_DIGITS
                : parts[1].length() > 4 || Double.isInfinite(Double.parseDouble(token.text()));
        if (tooLong) {
            throw new SqlSyntaxException(
                    token.span().start(),
                    ErrorCode.MALFORMED_NUMBER,
                    "This number has too many digits.",
                    "A number has at most 38 digits, and an exponent up to 308.",
                    false);
        }
        return new Expression.NumberLiteral(token.span(), token.text());
    }

    private Expression symbol(int start) {
        if (in.accept("?")) {
            return new Expression.Parameter(in.since(start), in.nextParameter());
        }
        if (in.at("{") && in.peek(1).kind() == Token.Kind.WORD) {
            return escape(start);
        }
        if (in.accept(":")) {
            Identifier name = grammar.inProcedure ? in.variable() : in.anyName();
            return new Expression.NamedParameter(in.since(start), name);
        }
        if (grammar.queries.atParenthesizedQuery(0)) {
            Query query = in.parenthesized(grammar.queries::query);
            return new Expression.Subquery(in.since(start), query);
        }
        if (!in.accept("(")) {
            throw in.missing("a value");
        }
        List<Expression> values = grammar.expressions.expressions();
        Expression inside = values.get(0);
        boolean qualifiedInside = grammar.types.atIntervalField();
        if (qualifiedInside) {
            inside = qualified(start, inside);
        }
        in.expect(")");
        if (values.size() > 1) {
            return new Expression.Row(in.since(start), values);
        }
        return grammar.types.atIntervalField() ? qualified(start, inside) : inside;
    }

    /** JDBC's escapes, which Teradata's driver rewrites before the server sees them. */
    private Expression escape(int start) {
        in.expect("{");
        String kind = in.next().keyword();
        Expression.TemporalLiteral.Kind literal = ESCAPED_LITERALS.get(kind);
        if (literal != null) {
            String text = in.string();
            in.expect("}");
            return new Expression.TemporalLiteral(in.since(start), literal, text);
        }
        for (int open = 1; open > 0; in.skip()) {
            if (in.atStatementEnd()) {
                throw in.expected("'}'");
            }
            if (in.atAny("{", "}")) {
                open += in.at("{") ? 1 : -1;
            }
        }
        return new Expression.Unread(in.since(start), "JDBC's escape {" + kind.toLowerCase(Locale.ROOT) + " ...}");
    }

    Expression qualified(int start, Expression operand) {
        SqlType.Interval type = grammar.types.interval();
        return new Expression.IntervalQualified(in.since(start), operand, type);
    }

    private Expression word(int start) {
        String keyword = in.peek().keyword();
        Token following = in.peek(1);
        if (in.accept("NULL")) {
            return new Expression.NullLiteral(in.since(start));
        }
        if (in.accept("CASE")) {
            return caseExpression(start);
        }
        if (following.is("(") && in.atAny("CAST", "TRYCAST")) {
            return cast(start);
        }
        if (following.kind() == Token.Kind.STRING && in.acceptAny("DATE", "TIME", "TIMESTAMP", "PERIOD")) {
            String text = in.string();
            return new Expression.TemporalLiteral(
                    in.since(start), Expression.TemporalLiteral.Kind.valueOf(keyword), text);
        }
        if (in.accept("INTERVAL")) {
            return interval(start);
        }
        if (INTRODUCERS.contains(keyword) || (keyword.equals("N") && following.kind() == Token.Kind.STRING)) {
            in.next();
            return in.at(Token.Kind.HEXADECIMAL) ? hexadecimal(keyword.equals("_UNICODE")) : in.nested(this::primary);
        }
        if (keyword.equals("X")
                && following.kind() == Token.Kind.STRING
                && following.span().start() == start + 1) {
            return hexadecimalText(start);
        }
        if (in.accept("U", "&")) {
            return unicode(start);
        }
        if (in.accept("DEFAULT")) {
            Optional<Identifier> column = in.at("(") ? Optional.of(in.parenthesized(in::name)) : Optional.empty();
            return new Expression.Default(in.since(start), column);
        }
        if (BUILT_IN.contains(keyword)) {
            return builtIn(start);
        }
        if (in.accept("NEW")) {
            return grammar.calls.constructor(start);
        }
        return named(start);
    }

    private Expression builtIn(int start) {
        Token keyword = in.next();
        OptionalInt precision = OptionalInt.empty();
        if (in.at("(")
                && in.peek(1).kind() == Token.Kind.NUMBER
                && keyword.keyword().contains("TIME")) {
            precision = OptionalInt.of(in.parenthesized(in::integer));
        } else if (in.at("(", ")")) {
            throw in.refuse(
                    in.peek().span(),
                    keyword.keyword() + " takes no empty parentheses.",
                    "Write " + keyword.keyword() + " alone.");
        } else if (keyword.is("DATE")
                && in.at("(")
                && !grammar.types.atBuiltIn(1)
                && !grammar.attributes.atValueAttribute(1)) {
            throw in.refuse(keyword.span(), "Teradata has no DATE function.", "Write CAST(value AS DATE).");
        }
        return new Expression.BuiltIn(in.since(start), keyword.keyword(), precision);
    }

    private Expression named(int start) {
        if (in.peek(1).is("(") && !grammar.calls.atConversion(0)) {
            return grammar.calls.call(start, Optional.empty());
        }
        List<Identifier> parts = new ArrayList<>(List.of(in.name()));
        while (in.at(".") && !in.peek(1).is("*")) {
            if (in.peek(2).is("(") && !grammar.calls.atConversion(1)) {
                if (parts.size() > 1) {
                    break;
                }
                // Only analysis can tell a database's function from a column's method.
                in.next();
                return grammar.calls.call(start, Optional.of(parts.get(0)));
            }
            in.next();
            parts.add(parts.size() > 1 || in.atAny("ROWID", "VALIDTIME") ? in.anyName() : in.name());
        }
        return new Expression.ColumnReference(in.since(start), parts);
    }

    private Expression caseExpression(int start) {
        Optional<Expression> operand = in.at("WHEN") ? Optional.empty() : Optional.of(grammar.expressions.expression());
        List<Expression.When> branches = new ArrayList<>();
        do {
            int branchStart = in.start();
            in.expect("WHEN");
            Expression test = grammar.expressions.expression();
            in.expect("THEN");
            Expression result = grammar.expressions.expression();
            branches.add(new Expression.When(in.since(branchStart), test, result));
        } while (in.at("WHEN"));
        Optional<Expression> otherwise = in.after("ELSE", grammar.expressions::expression);
        if (in.atAny("FROM", "AS", ",", ")")) {
            throw in.refuse(in.since(start), "This CASE has no END.", "Add END after its last result.");
        }
        in.expect("END");
        return new Expression.Case(in.since(start), operand, branches, otherwise);
    }

    private Expression cast(int start) {
        Expression.Cast.Style style = Expression.Cast.Style.valueOf(in.next().keyword());
        in.expect("(");
        Expression operand = grammar.expressions.expression();
        if (grammar.types.atIntervalField()) {
            operand = qualified(operand.span().start(), operand);
        }
        in.expect("AS");
        AttributeParser.Description description = grammar.attributes.conversion(false);

        in.expect(")");
        return new Expression.Cast(in.since(start), style, operand, description.type(), description.attributes());
    }

    private Expression interval(int start) {
        if (in.at("(")) {
            Expression period = in.parenthesized(grammar.expressions::expression);
            SqlType.Interval type = grammar.types.interval();
            return new Expression.PeriodDuration(in.since(start), period, type);
        }
        boolean negative = in.at("-");
        in.acceptAny("-", "+");
        if (!in.at(Token.Kind.STRING)) {
            throw in.refuse(
                    in.peek().span(),
                    "An interval's amount is a quoted literal.",
                    "Write INTERVAL '7' DAY, or n * INTERVAL '1' DAY.");
        }
        String text = in.string().strip();
        if (text.startsWith("-") || text.startsWith("+")) {
            negative ^= text.startsWith("-");
            text = text.substring(1);
        }
        SqlType.Interval fields = grammar.types.interval();
        int digits = StringUtils.indexOfAnyBut(text + " ", "0123456789");
        if (digits > 4) {
            throw in.refuse(
                    in.since(start),
                    "An interval has at most 4 digits in its first field.",
                    "Use a larger unit, or add a number of days to a date.");
        }
        int fraction = fields.last() == Field.SECOND
                ? Math.min(6, StringUtils.substringAfter(text, '.').length())
                : 6;
        return new Expression.IntervalLiteral(
                in.since(start),
                negative,
                text,
                new SqlType.Interval(fields.leading(), fields.last(), Math.max(1, digits), fraction));
    }

    private Expression hexadecimal(boolean unicode) {
        Token token = in.next();
        String suffix =
                StringUtils.substringAfterLast(in.text(token.span()), '\'').toUpperCase(Locale.ROOT);
        String digits = token.text().toUpperCase(Locale.ROOT);
        String even = digits.length() % 2 == 0 ? digits : digits + "0";
        if (suffix.startsWith("XB")) {
            return new Expression.BytesLiteral(token.span(), even, suffix.endsWith("V"));
        }
        if (suffix.startsWith("XC")) {
            return new Expression.StringLiteral(
                    token.span(),
                    new String(
                            HexFormat.of().parseHex(even),
                            unicode ? StandardCharsets.UTF_16BE : StandardCharsets.ISO_8859_1));
        }
        if (digits.isEmpty() || digits.length() > 16) {
            throw in.refuse(token.span(), "A hexadecimal integer has 1 to 16 digits.", "For bytes, end it with XB.");
        }
        return new Expression.NumberLiteral(token.span(), signed(digits, suffix).toString());
    }

    /** The digits are the two's complement of an integer whose size the suffix gives, or of an INTEGER. */
    private static BigInteger signed(String digits, String suffix) {
        int bytes = suffix.matches("XI\\d") ? suffix.charAt(2) - '0' : Integer.BYTES;
        BigInteger value = new BigInteger(digits, 16);
        return value.bitLength() == bytes * Byte.SIZE
                ? value.subtract(BigInteger.ONE.shiftLeft(bytes * Byte.SIZE))
                : value;
    }

    /** {@code X'0d0a'}, the standard's spelling of {@code '0d0a'XC}. */
    private Expression hexadecimalText(int start) {
        in.next();
        String digits = in.string();
        if (!digits.matches("\\p{XDigit}*") || digits.length() % 2 != 0) {
            throw in.refuse(
                    in.since(start),
                    "This is not a hexadecimal literal.",
                    "Write two digits for each character, as in X'0d0a'.");
        }
        return new Expression.StringLiteral(
                in.since(start), new String(HexFormat.of().parseHex(digits), StandardCharsets.ISO_8859_1));
    }

    private Expression unicode(int start) {
        String text = in.string();
        String escape = Pattern.quote(in.after("UESCAPE", in::string).orElse("\\"));
        String value = Pattern.compile(escape + "(?:(\\p{XDigit}{4})|(" + escape + "))")
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group(2)
                                : Character.toString(Integer.parseInt(match.group(1), 16))));
        return new Expression.StringLiteral(in.since(start), value);
    }
}
