package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.bounded;
import static io.teradatamodels.jinja.velocity.Operators.decimal;
import static io.teradatamodels.jinja.velocity.Operators.isNumeric;
import static io.teradatamodels.jinja.velocity.Operators.normal;
import static io.teradatamodels.jinja.velocity.Operators.real;
import static io.teradatamodels.jinja.velocity.Operators.string;

import io.teradatamodels.jinja.python.NumberOperations;
import java.math.RoundingMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Jinja's filters on numbers, and the making of dates and durations. */
public final class NumberFilters {

    private NumberFilters() {}

    public static Number integer(@Nullable Object value) {
        return normal(decimal(number(value)).setScale(0, RoundingMode.DOWN));
    }

    /** As in Jinja, a value that is not a number counts as 0. */
    public static Number number(@Nullable Object value) {
        if (isNumeric(value)) {
            return real(decimal(value).doubleValue());
        }
        return real(
                NumberOperations.parse(string(value)).filter(Double::isFinite).orElse(0.0));
    }

    public static Number round(@Nullable Object value) {
        return round(value, 0);
    }

    public static Number round(@Nullable Object value, @Nullable Object places) {
        return real(NumberOperations.round(
                        decimal(value).doubleValue(), bounded(decimal(places).longValue(), 10_000))
                .doubleValue());
    }

    public static Number abs(@Nullable Object value) {
        return normal(decimal(value).abs());
    }

    /** A moment from its ISO text, or from {@code $run.startedAt}. */
    public static Moment moment(@Nullable Object text) {
        return Moment.of(string(text));
    }

    public static Duration days(@Nullable Object count) {
        return Duration.ofSeconds(Math.round(decimal(count).doubleValue() * 86_400));
    }
}
