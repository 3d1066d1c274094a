package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, times and timedeltas. An aware datetime is an OffsetDateTime or a ZonedDateTime. */
public final class MomentOperations {
    private static final int LAST_YEAR = 9999;

    private MomentOperations() {}

    public static boolean isAware(@Nullable Object value) {
        return value instanceof OffsetDateTime || value instanceof ZonedDateTime;
    }

    static boolean areAlike(Temporal first, Temporal second) {
        return first.getClass() == second.getClass() || (isAware(first) && isAware(second));
    }

    static Duration between(Temporal from, Temporal to) {
        return from instanceof LocalDate
                ? Duration.ofDays(ChronoUnit.DAYS.between(from, to))
                : Duration.between(from, to);
    }

    /** A timedelta of so many microseconds. */
    public static Duration duration(BigDecimal microseconds) {
        BigInteger[] parts = microseconds
                .setScale(0, RoundingMode.HALF_EVEN)
                .toBigInteger()
                .divideAndRemainder(BigInteger.valueOf(1_000_000));
        return Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValue() * 1000);
    }

    static BigDecimal microseconds(Duration time) {
        return BigDecimal.valueOf(time.toSeconds())
                .movePointRight(6)
                .add(BigDecimal.valueOf(time.toNanosPart() / 1000));
    }

    static long days(Duration time) {
        return Math.floorDiv(time.toSeconds(), Duration.ofDays(1).toSeconds());
    }

    /** Null if the operator does not take such values. */
    static @Nullable Object apply(String operator, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Temporal moment && !(left instanceof LocalTime)) {
            if (right instanceof Duration time && (operator.equals("+") || operator.equals("-"))) {
                return shifted(moment, time, operator.equals("+") ? 1 : -1);
            }
            return operator.equals("-") && right instanceof Temporal earlier && areAlike(moment, earlier)
                    ? between(earlier, moment)
                    : null;
        } else if (left instanceof Duration time) {
            return onDuration(operator, time, right);
        } else if (right instanceof Duration time) {
            return operator.equals("*") ? onDuration(operator, time, left) : null;
        }
        return null;
    }

    private static Temporal shifted(Temporal moment, Duration time, int sign) {
        Temporal result = moment instanceof LocalDate date
                ? date.plusDays(sign * days(time))
                : moment.plus(time.multipliedBy(sign));
        if (result.get(ChronoField.YEAR) < 1 || result.get(ChronoField.YEAR) > LAST_YEAR) {
            throw error("This date is not between the years 1 and " + LAST_YEAR + ".");
        }
        // With pytz, a sum keeps its offset even across a change of the clocks.
        if (moment instanceof ZonedDateTime before
                && result instanceof ZonedDateTime after
                && !before.getOffset().equals(after.getOffset())) {
            return after.withZoneSameInstant(before.getOffset());
        }
        return result;
    }

    private static @Nullable Object onDuration(String operator, Duration time, @Nullable Object other) {
        BigInteger size = microseconds(time).toBigInteger();
        if (other instanceof Temporal) {
            return operator.equals("+") ? apply(operator, other, time) : null;
        } else if (other instanceof Duration second && !operator.startsWith("*")) {
            Number result =
                    NumberOperations.apply(operator, size, microseconds(second).toBigInteger());
            return operator.startsWith("/") ? result : duration(NumberOperations.exact(result));
        } else if (NumberOperations.isNumber(other) && (operator.equals("*") || operator.startsWith("/"))) {
            return duration(NumberOperations.exact(NumberOperations.apply(operator, size, other)));
        }
        return null;
    }
}
