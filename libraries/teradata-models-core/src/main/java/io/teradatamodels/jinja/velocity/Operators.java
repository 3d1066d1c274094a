package io.teradatamodels.jinja.velocity;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.PercentFormat;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** What Python's operators do, where Velocity's do something else. */
public final class Operators {

    /** Bounds what one repetition or range can make. */
    static final int LARGEST = 1_000_000;

    private Operators() {}

    /** Its argument. Velocity takes an expression as an argument of a method, but not of a macro or in a list. */
    public static @Nullable Object value(@Nullable Object value) {
        return value;
    }

    public static boolean isTrue(@Nullable Object value) {
        return Python.isTrue(value);
    }

    public static @Nullable Object pick(@Nullable Object condition, @Nullable Object then, @Nullable Object otherwise) {
        return isTrue(condition) ? then : otherwise;
    }

    public static @Nullable Object either(@Nullable Object first, @Nullable Object second) {
        return pick(first, first, second);
    }

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Boolean && right instanceof String) {
            return left.equals(BareWords.asFlag(right));
        } else if (left instanceof String && right instanceof Boolean) {
            return right.equals(BareWords.asFlag(left));
        }
        if (isNumeric(left) && isNumeric(right)) {
            return compare(left, right) == 0;
        }
        if (left instanceof String || right instanceof String) {
            return Objects.equals(left, right);
        }
        return quoted(left).equals(quoted(right));
    }

    public static int compare(@Nullable Object left, @Nullable Object right) {
        return isNumeric(left) || isNumeric(right)
                ? decimal(left).compareTo(decimal(right))
                : string(left).compareTo(string(right));
    }

    public static boolean contains(@Nullable Object whole, @Nullable Object part) {
        return whole instanceof String text
                ? text.contains(string(part))
                : list(whole).stream().anyMatch(item -> equal(item, part));
    }

    public static String string(@Nullable Object value) {
        return value instanceof String text ? text : quoted(value);
    }

    public static String concat(@Nullable Object... parts) {
        return Stream.of(parts).map(Operators::string).collect(joining());
    }

    /** A new list of a list's items, a map's keys or a text's characters. */
    public static List<@Nullable Object> list(@Nullable Object value) {
        if (value instanceof String text) {
            bounded(text.length(), 1);
        } else if (value != null && !Python.isIterable(value)) {
            throw refuse(quoted(value) + " is not a list.");
        }
        return value == null ? new ArrayList<>() : Python.list(value);
    }

    public static Sequence tuple(@Nullable Object items) {
        return new Sequence(list(items), List.of());
    }

    public static Object plus(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Moment moment && right instanceof Duration time) {
            return moment.plus(time);
        } else if (left instanceof Collection) {
            List<@Nullable Object> both = list(left);
            both.addAll(list(right));
            return both;
        }
        return left instanceof String || right instanceof String
                ? concat(left, right)
                : normal(decimal(left).add(decimal(right)));
    }

    public static Object minus(@Nullable Object left, @Nullable Object right) {
        return left instanceof Moment moment && right instanceof Duration time
                ? moment.plus(time.negated())
                : normal(decimal(left).subtract(decimal(right)));
    }

    public static Object times(@Nullable Object left, @Nullable Object right) {
        if (isNumeric(left)) {
            return isNumeric(right) ? normal(decimal(left).multiply(decimal(right))) : times(right, left);
        }
        List<@Nullable Object> items = list(left);
        int count = bounded(Math.max(0, decimal(right).longValue()), items.size());
        return left instanceof String text
                ? text.repeat(count)
                : Collections.nCopies(count, items).stream()
                        .flatMap(List::stream)
                        .collect(toCollection(ArrayList::new));
    }

    public static Number divide(@Nullable Object left, @Nullable Object right) {
        return real(decimal(left).doubleValue() / divisor(right).doubleValue());
    }

    public static Number quotient(@Nullable Object left, @Nullable Object right) {
        return normal(decimal(left).divide(divisor(right), 0, RoundingMode.FLOOR));
    }

    /** Python's {@code %}, which formats if the left side is text. */
    public static Object remainder(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String pattern) {
            return format(
                    pattern, right instanceof Sequence values ? values.toArray() : new @Nullable Object[] {right});
        }
        return minus(left, times(quotient(left, right), right));
    }

    public static Number power(@Nullable Object left, @Nullable Object right) {
        BigDecimal exponent = decimal(right);
        return exponent.scale() == 0 && exponent.signum() >= 0 && exponent.compareTo(BigDecimal.valueOf(100)) <= 0
                ? normal(decimal(left).pow(exponent.intValue()))
                : real(Math.pow(decimal(left).doubleValue(), exponent.doubleValue()));
    }

    /** Python's {@code %} on text. Values that are left over do no harm. */
    public static String format(@Nullable Object pattern, @Nullable Object... values) {
        return PercentFormat.fill(string(pattern), Tuple.of(values));
    }

    /** What stands under a key, at a place or as a property; or none. */
    public static @Nullable Object get(@Nullable Object owner, @Nullable Object key) {
        if (owner instanceof Map<?, ?> map) {
            return map.get(key);
        } else if (key instanceof Number number) {
            List<@Nullable Object> items = list(owner);
            int index = number.intValue() + (number.intValue() < 0 ? items.size() : 0);
            return index >= 0 && index < items.size() ? items.get(index) : null;
        } else if (owner instanceof Sequence row) {
            return row.get(string(key));
        }
        return owner == null ? null : property(owner, key);
    }

    /** Only our own classes have properties, so that a template cannot reach Java's classes through one. */
    private static @Nullable Object property(Object owner, @Nullable Object key) {
        if (!owner.getClass().getPackageName().startsWith("io.teradatamodels")) {
            return null;
        }
        Method getter = MethodUtils.getAccessibleMethod(owner.getClass(), "get" + StringUtils.capitalize(string(key)));
        if (getter == null || getter.getDeclaringClass() == Object.class) {
            return null;
        }
        return invoke(getter, owner);
    }

    public static @Nullable Object get(@Nullable Object owner, @Nullable Object key, @Nullable Object otherwise) {
        return owner instanceof Map<?, ?> map && !map.containsKey(key) ? otherwise : get(owner, key);
    }

    public static Object cut(@Nullable Object whole, @Nullable Object from, @Nullable Object to) {
        return cut(whole, from, to, 1);
    }

    /** Python's {@code whole[from:to:step]}. */
    public static Object cut(
            @Nullable Object whole, @Nullable Object from, @Nullable Object to, @Nullable Object step) {
        return Members.slice(whole instanceof String ? whole : list(whole), place(from), place(to), place(step));
    }

    private static @Nullable Integer place(@Nullable Object bound) {
        return bound == null ? null : decimal(bound).intValue();
    }

    public static List<Integer> range(Object to) {
        return range(0, to, 1);
    }

    public static List<Integer> range(Object from, Object to) {
        return range(from, to, 1);
    }

    public static List<Integer> range(Object from, Object to, Object step) {
        int count = bounded(
                Math.max(
                        0,
                        decimal(to)
                                .subtract(decimal(from))
                                .divide(divisor(step), 0, RoundingMode.CEILING)
                                .longValue()),
                1);
        return IntStream.range(0, count)
                .mapToObj(i -> decimal(from).intValue() + i * decimal(step).intValue())
                .collect(toCollection(ArrayList::new));
    }

    /** A value as Python's {@code repr} writes it. */
    static String quoted(@Nullable Object value) {
        return value instanceof Temporal || value instanceof Duration ? value.toString() : Python.literal(value);
    }

    /** A result as Python has it: an integer if it has no decimal places, and otherwise a real number. */
    static Number normal(BigDecimal number) {
        Sizes.weigh(number);
        if (number.scale() != 0) {
            return real(number.doubleValue());
        }
        return number.precision() < 10 ? (Number) number.intValue() : number.toBigInteger();
    }

    /** Python writes out a real number of ordinary size, where Java would use an exponent. */
    static Number real(double number) {
        if (!Double.isFinite(number)) {
            throw refuse("This number is too large.");
        }
        BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
        return exact.setScale(Math.max(1, exact.scale()), RoundingMode.UNNECESSARY);
    }

    static BigDecimal decimal(@Nullable Object value) {
        if (value == null || !isNumeric(value)) {
            throw refuse(quoted(value) + " is not a number.");
        }
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return new BigDecimal(value.toString());
    }

    static boolean isNumeric(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    static @Nullable Object invoke(Method method, @Nullable Object target, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException failure) {
            throw failure.getCause() instanceof DiagnosticException own
                    ? own
                    : refuse(method.getName() + " cannot take these values.");
        }
    }

    static DiagnosticException refuse(String message) {
        return new DiagnosticException(message, "");
    }

    static int bounded(long count, int size) {
        if (count > LARGEST / Math.max(1, size)) {
            throw refuse("This would make more than " + LARGEST + " items.");
        }
        return (int) count;
    }

    private static BigDecimal divisor(@Nullable Object value) {
        if (decimal(value).signum() == 0) {
            throw refuse("This divides by zero.");
        }
        return decimal(value);
    }

    public static @Nullable Object otherwise(@Nullable Object value, @Nullable Object otherwise) {
        return value == null ? otherwise : value;
    }

    public static @Nullable Object otherwise(
            @Nullable Object value, @Nullable Object otherwise, @Nullable Object whenFalse) {
        return isTrue(whenFalse) ? either(value, otherwise) : otherwise(value, otherwise);
    }
}
