package io.teradatamodels.engine.backlog;

import static java.time.temporal.ChronoUnit.DAYS;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.Comparator;
import io.teradatamodels.sql.syntax.Node;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The bounds that some conditions set on their rows with the run's date. Where it is in doubt, it takes a condition to limit them. */
final class DateBounds {
    private final RunQuery query;
    private final Predicate<Expression.ColumnReference> isTheDate;
    private final List<Bound> equal = new ArrayList<>();
    private final List<Bound> lower = new ArrayList<>();
    private final List<Bound> upper = new ArrayList<>();

    /** {@code shift} is the days to add for a bound that leaves its own value out, or whose column has days added. */
    private record Bound(Expression value, int shift) {
        Optional<LocalDate> day() {
            return dayOf(value).map(day -> day.plusDays(shift));
        }
    }

    /** {@code isTheDate} tells the columns that were computed from the run's date alone. */
    DateBounds(RunQuery query, Predicate<Expression.ColumnReference> isTheDate, List<? extends Node> clauses) {
        this.query = query;
        this.isTheDate = isTheDate;
        clauses.stream()
                .flatMap(clause -> RunQuery.ownParts(clause, Expression.Condition.class))
                .forEach(this::add);
    }

    Reach reach() {
        if (upper.isEmpty()) {
            return equal.isEmpty() ? Reach.ALL : Reach.ONE_DATE;
        }
        // Beside an upper bound, an equality with no plain day is one of months or years.
        boolean isOneDay = equal.stream().anyMatch(bound -> bound.day().isPresent())
                || lower.stream().anyMatch(from -> upper.stream().anyMatch(until -> spanOneDay(from, until)));
        return isOneDay ? Reach.ONE_DATE : Reach.UP_TO_THE_DATE;
    }

    boolean isEmpty() {
        return equal.isEmpty() && lower.isEmpty() && upper.isEmpty();
    }

    boolean picksADayBefore(LocalDate date) {
        return equal.stream().flatMap(bound -> bound.day().stream()).anyMatch(date::isAfter);
    }

    /** The first day that they let through, if one is plain to see. */
    Optional<LocalDate> firstDay() {
        return Stream.concat(equal.stream(), lower.stream())
                .flatMap(bound -> bound.day()
                        .map(Stream::of)
                        .orElseGet(() -> bound.value().findAll(Expression.class).stream()
                                .filter(query::varies)
                                .flatMap(part -> dayOf(part).stream())))
                .min(LocalDate::compareTo);
    }

    boolean hasTheDate(Node value) {
        return query.varies(value)
                || value.findAll(Expression.ColumnReference.class).stream().anyMatch(isTheDate);
    }

    /** Whether a value is computed from the date, and from no row. */
    boolean isOnlyTheDate(Node value) {
        return hasTheDate(value)
                && value.findAll(Expression.ColumnReference.class).stream().allMatch(isTheDate);
    }

    private void add(Expression.Condition condition) {
        boolean joinsOthers = condition instanceof Expression.And
                || condition instanceof Expression.Or
                || condition instanceof Expression.Not;
        if (joinsOthers || condition instanceof Expression.Exists || condition instanceof Expression.InQuery) {
            return;
        }
        if (condition instanceof Expression.Comparison comparison) {
            add(comparison.left(), comparison.comparator(), comparison.right());
        } else if (condition instanceof Expression.Between between) {
            add(between.operand(), Comparator.GREATER_OR_EQUAL, between.low());
            add(between.operand(), Comparator.LESS_OR_EQUAL, between.high());
        } else if (hasTheDate(condition) && !isOnlyTheDate(condition)) {
            (condition instanceof Expression.PeriodPredicate ? upper : equal).add(new Bound(condition, 0));
        }
    }

    private void add(Expression left, Comparator comparator, Expression right) {
        if (hasTheDate(left) && !hasTheDate(right) && isOnlyTheDate(left)) {
            add(right, mirrored(comparator), left);
        } else if (isOnlyTheDate(right) && !isOnlyTheDate(left)) {
            if (!left.findAll(Expression.ColumnReference.class).isEmpty()) {
                add(comparator, right, -daysAddedTo(left));
            }
        } else if (Stream.of(left, right).anyMatch(side -> hasTheDate(side) && !isOnlyTheDate(side))) {
            // One side mixes the date with a row's values, so the comparison does not show the direction.
            add(
                    comparator == Comparator.EQUAL ? comparator : Comparator.LESS_OR_EQUAL,
                    new Expression.NullLiteral(right.span()),
                    0);
        }
    }

    private static int daysAddedTo(Expression column) {
        if (!(column instanceof Expression.Binary sum)) {
            return 0;
        }
        return switch (sum.operator()) {
            case ADD -> days(sum.right()).orElse(0);
            case SUBTRACT -> -days(sum.right()).orElse(0);
            default -> 0;
        };
    }

    private void add(Comparator comparator, Expression value, int shift) {
        switch (comparator) {
            case EQUAL -> equal.add(new Bound(value, shift));
            case LESS -> upper.add(new Bound(value, shift - 1));
            case LESS_OR_EQUAL -> upper.add(new Bound(value, shift));
            case GREATER -> lower.add(new Bound(value, shift + 1));
            case GREATER_OR_EQUAL -> lower.add(new Bound(value, shift));
            case NOT_EQUAL -> {}
        }
    }

    private static Comparator mirrored(Comparator comparator) {
        return switch (comparator) {
            case LESS -> Comparator.GREATER;
            case LESS_OR_EQUAL -> Comparator.GREATER_OR_EQUAL;
            case GREATER -> Comparator.LESS;
            case GREATER_OR_EQUAL -> Comparator.LESS_OR_EQUAL;
            case EQUAL, NOT_EQUAL -> comparator;
        };
    }

    private static boolean spanOneDay(Bound from, Bound until) {
        if (from.day().isEmpty() || until.day().isEmpty()) {
            return from.value() instanceof Expression.ColumnReference;
        }
        return DAYS.between(from.day().get(), until.day().get()) < 1;
    }

    /** The day of a literal, perhaps with some days added or taken away. */
    private static Optional<LocalDate> dayOf(Expression value) {
        if (value instanceof Expression.TemporalLiteral literal) {
            return dayOf(literal.text());
        }
        if (value instanceof Expression.StringLiteral literal) {
            return dayOf(literal.value());
        }
        if (value instanceof Expression.Cast cast) {
            return dayOf(cast.operand());
        }
        if (value instanceof Expression.Concatenation text) {
            return dayOf(text.operands().get(0));
        }
        if (value instanceof Expression.FunctionCall call && RunQuery.calls(call, Set.of("TO_DATE", "TO_TIMESTAMP"))) {
            return call.arguments().stream().findFirst().flatMap(DateBounds::dayOf);
        }
        if (value instanceof Expression.Binary sum) {
            return dayOf(sum.left())
                    .flatMap(day -> days(sum.right()).flatMap(days -> switch (sum.operator()) {
                        case ADD -> Optional.of(day.plusDays(days));
                        case SUBTRACT -> Optional.of(day.minusDays(days));
                        default -> Optional.empty();
                    }));
        }
        return Optional.empty();
    }

    private static Optional<LocalDate> dayOf(String text) {
        try {
            return Optional.of(LocalDate.parse(StringUtils.left(text, "2024-01-31".length())));
        } catch (DateTimeParseException anotherSpelling) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> days(Expression amount) {
        if (amount instanceof Expression.IntervalLiteral interval) {
            return switch (interval.type().leading()) {
                case YEAR, MONTH -> Optional.empty();
                case DAY -> Optional.of(NumberUtils.toInt(interval.text()) * (interval.negative() ? -1 : 1));
                default -> Optional.of(0);
            };
        }
        return amount instanceof Expression.NumberLiteral number
                ? Optional.of(NumberUtils.toInt(number.text()))
                : Optional.empty();
    }
}
