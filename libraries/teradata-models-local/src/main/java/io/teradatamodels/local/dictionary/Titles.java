package io.teradatamodels.local.dictionary;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.SqlParser;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What Teradata calls an expression that has no name. The dictionary spells a column's default in the same way. */
public final class Titles {
    private static final int LONGEST = 256;

    private Titles() {}

    /** {@code sql} is the text that the expression was parsed from. */
    public static String of(Expression expression, String sql) {
        return StringUtils.left(spell(expression, sql), LONGEST);
    }

    /** A default as DBC.ColumnsV shows it, which for a keyword is not SQL. */
    public static String ofDefault(String written) {
        Expression value = SqlParser.parseExpression(written);
        boolean keyword = value instanceof Expression.BuiltIn || value instanceof Expression.NullLiteral;
        return keyword ? of(value, written) : written;
    }

    private static String spell(Expression expression, String sql) {
        if (expression instanceof Expression.BuiltIn builtIn) {
            return switch (builtIn.keyword()) {
                case "CURRENT_TIMESTAMP" ->
                    "Current TimeStamp(" + builtIn.precision().orElse(6) + ")";
                case "CURRENT_TIME" -> "Current Time(" + builtIn.precision().orElse(0) + ")";
                case "CURRENT_DATE" -> "Current Date";
                default -> capitalized(builtIn.keyword());
            };
        } else if (expression instanceof Expression.NullLiteral) {
            return "Null";
        } else if (expression instanceof Expression.ColumnReference column) {
            return column.last().text();
        } else if (expression instanceof Expression.Cast cast) {
            return spell(cast.operand(), sql);
        } else if (expression instanceof Expression.Case) {
            return "<CASE  expression>";
        } else if (expression instanceof Expression.Binary binary) {
            return "(" + spell(binary.left(), sql) + symbol(binary.operator()) + spell(binary.right(), sql) + ")";
        } else if (expression instanceof Expression.Concatenation chain) {
            return chain.operands().stream()
                    .limit(LONGEST)
                    .map(operand -> spell(operand, sql))
                    .reduce((left, right) -> "(" + left + "||" + right + ")")
                    .orElseThrow();
        } else if (expression instanceof Expression.FunctionCall call) {
            String arguments = call.arguments().stream()
                    .map(argument -> spell(argument, sql))
                    .collect(joining(","));
            return function(call.name().name().text()) + "("
                    + (call.distinct() ? "Distinct(" + arguments + ")" : arguments) + ")";
        }
        return StringUtils.normalizeSpace(expression.span().of(sql));
    }

    private static String symbol(Expression.Binary.Operator operator) {
        return switch (operator) {
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            case POWER -> "**";
            case MOD, P_INTERSECT, P_NORMALIZE, LDIFF, RDIFF -> " " + operator + " ";
        };
    }

    private static String function(String written) {
        return switch (written.toUpperCase(Locale.ROOT)) {
            case "MAX", "MAXIMUM" -> "Maximum";
            case "MIN", "MINIMUM" -> "Minimum";
            case "AVG", "AVE", "AVERAGE" -> "Average";
            case "COUNT", "SUM", "UPPER", "LOWER", "TYPE" -> capitalized(written);
            default -> written;
        };
    }

    private static String capitalized(String keyword) {
        return Stream.of(keyword.toLowerCase(Locale.ROOT).split("_"))
                .map(StringUtils::capitalize)
                .collect(joining("_"));
    }
}
