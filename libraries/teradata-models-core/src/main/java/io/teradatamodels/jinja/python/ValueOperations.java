package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The operators {@code + - * / // % **}, on values of every kind. */
public final class ValueOperations {
    private ValueOperations() {}

    public static Object apply(String operator, @Nullable Object left, @Nullable Object right) {
        if (left instanceof String pattern && operator.equals("%")) {
            return PercentFormat.format(pattern, right);
        }
        Undefined.refuse(left);
        Undefined.refuse(right);
        Object result;
        try {
            result = NumberOperations.isNumber(left) && NumberOperations.isNumber(right)
                    ? NumberOperations.apply(operator, left, right)
                    : onOthers(operator, left, right);
        } catch (ArithmeticException | DateTimeException outOfRange) {
            throw error("The result of this " + operator + " is out of range.");
        }
        if (result == null) {
            throw new DiagnosticException(
                    Python.describe(left) + " and " + StringUtils.uncapitalize(Python.describe(right))
                            + " cannot be combined with " + operator + ".",
                    operator.equals("+") ? "To join values as text, write ~." : "");
        }
        return result;
    }

    public static Object negated(@Nullable Object value) {
        if (!NumberOperations.isNumber(value) && !(value instanceof Duration)) {
            throw error(Python.describe(Undefined.refuse(value)) + " cannot take a minus sign.");
        }
        return apply("*", value, -1L);
    }

    private static @Nullable Object onOthers(String operator, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Duration || right instanceof Duration || left instanceof Temporal) {
            return MomentOperations.apply(operator, left, right);
        }
        return switch (operator) {
            case "+" -> concatenated(left, right);
            case "*" -> Python.isInteger(left) ? repeated(right, left) : repeated(left, right);
            case "-" ->
                left instanceof Collection<?> all && right instanceof Collection<?> some
                        ? SetMethods.difference(all, some)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Object concatenated(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String first && right instanceof String second) {
            Sizes.checkText((long) first.length() + second.length());
            return first + second;
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            Sizes.checkItems((long) first.size() + second.size());
            List<@Nullable Object> both = new ArrayList<>(first);
            both.addAll(second);
            return left instanceof Tuple ? new Tuple(both) : both;
        }
        return null;
    }

    private static @Nullable Object repeated(@Nullable Object value, @Nullable Object times) {
        if (!Python.isInteger(times)) {
            return null;
        }
        int count = Math.max(0, Python.index(times));
        if (value instanceof String text) {
            Sizes.checkText((long) count * text.length());
            return text.repeat(count);
        } else if (value instanceof List<?> items) {
            Sizes.checkItems((long) count * items.size());
            List<@Nullable Object> all = new ArrayList<>();
            for (int i = 0; i < count && !items.isEmpty(); i++) {
                all.addAll(items);
            }
            return value instanceof Tuple ? new Tuple(all) : all;
        }
        return null;
    }
}
