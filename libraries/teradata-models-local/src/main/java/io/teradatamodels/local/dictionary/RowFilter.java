package io.teradatamodels.local.dictionary;

import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Tells from a condition which rows cannot pass it, so that asking a system view about one table does not cost as much
 * as asking about all. It may let any row through: the condition itself still runs.
 */
record RowFilter(Plan.Scan scan, Optional<Scalar> condition) {
    /** Whether a column may hold some text in a row that passes. */
    Predicate<String> admits(String column) {
        Optional<List<String>> starts = starts(column);
        return text -> starts.isEmpty()
                || starts.get().stream().anyMatch(start -> Strings.CI.startsWith(text, start))
                || !StringUtils.isAsciiPrintable(text);
    }

    /** In a row that passes, a column's value starts with one of these, unless it is not ASCII. Empty if it could be anything. */
    Optional<List<String>> starts(String column) {
        return column(column).flatMap(found -> condition.flatMap(given -> starts(given, found)));
    }

    /** Whether no row passes in which a column is NULL. */
    boolean needsValue(String column) {
        return column(column)
                .map(found -> Scalar.call("NOT", Scalar.TRUTH, Scalar.call("IS NULL", Scalar.TRUTH, found)))
                .filter(test -> condition.filter(given -> implies(given, test)).isPresent())
                .isPresent();
    }

    private Optional<Variable> column(String name) {
        Name wanted = new Name(name);
        return scan.outputs().stream()
                .filter(column -> column.name().equals(wanted))
                .findFirst();
    }

    private static boolean implies(Scalar condition, Scalar test) {
        return condition.equals(test)
                || (condition instanceof Scalar.Call call
                        && call.function().equals("AND")
                        && call.arguments().stream().anyMatch(part -> implies(part, test)));
    }

    private static Optional<List<String>> starts(Scalar condition, Scalar column) {
        if (!(condition instanceof Scalar.Call call)) {
            return Optional.empty();
        }
        List<Optional<List<String>>> parts =
                call.arguments().stream().map(part -> starts(part, column)).toList();
        return switch (call.function()) {
            case "AND" -> parts.stream().flatMap(Optional::stream).findFirst();
            case "OR" ->
                parts.contains(Optional.<List<String>>empty())
                        ? Optional.empty()
                        : Optional.of(parts.stream()
                                .flatMap(part -> part.orElseThrow().stream())
                                .toList());
            case "=" ->
                equality(
                        uncast(call.arguments().get(0)), uncast(call.arguments().get(1)), column);
            default -> Optional.empty();
        };
    }

    private static Optional<List<String>> equality(Scalar left, Scalar right, Scalar column) {
        // Outside ASCII, Java and DuckDB may not agree on letter case.
        return isStartOf(left, column)
                        && right instanceof Scalar.Literal literal
                        && StringUtils.isAsciiPrintable(literal.text())
                ? Optional.of(List.of(literal.text().stripTrailing()))
                : Optional.empty();
    }

    private static boolean isStartOf(Scalar value, Scalar column) {
        return value.equals(column)
                || (value instanceof Scalar.Call call
                        && call.function().equals("SUBSTR")
                        && uncast(call.arguments().get(0)).equals(column)
                        && isOne(call.arguments().get(1)));
    }

    /** Looks past a cast that changes only the case rule or the character set, since that leaves the name whole. */
    private static Scalar uncast(Scalar value) {
        return value instanceof Scalar.Cast cast
                        && cast.type() instanceof SqlType.Text to
                        && cast.operand().type() instanceof SqlType.Text from
                        && to.length() >= from.length()
                ? uncast(cast.operand())
                : value;
    }

    private static boolean isOne(Scalar value) {
        return value instanceof Scalar.Cast cast
                ? isOne(cast.operand())
                : value instanceof Scalar.Literal literal && literal.text().equals("1");
    }
}
