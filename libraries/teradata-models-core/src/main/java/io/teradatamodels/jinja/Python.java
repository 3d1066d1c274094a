package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What Python's {@code str}, {@code repr}, {@code bool}, {@code list} and {@code len} make of a value. */
public final class Python {
    private Python() {}

    public static String str(@Nullable Object value) {
        return value instanceof String text ? text : Printer.str(value);
    }

    public static String repr(@Nullable Object value) {
        return Printer.repr(value);
    }

    /** As {@link #repr}, but with each Decimal as its bare digits. */
    public static String literal(@Nullable Object value) {
        return Printer.literal(value);
    }

    public static boolean isTrue(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        } else if (value instanceof String text) {
            return BareWords.asFlag(text) instanceof Boolean flag ? flag : !text.isEmpty();
        } else if (value instanceof Number number) {
            return number instanceof BigDecimal exact ? exact.signum() != 0 : number.doubleValue() != 0;
        } else if (value instanceof Collection<?> items) {
            return !items.isEmpty();
        } else if (value instanceof Map<?, ?> map) {
            return !map.isEmpty();
        } else if (value instanceof JinjaObject object) {
            return object.items().map(items -> !items.isEmpty()).orElse(true);
        } else if (value instanceof Duration time) {
            return !time.isZero();
        }
        return value != null && !(value instanceof Undefined);
    }

    /** A new list of a list's items, a dict's keys or a text's characters. */
    public static List<@Nullable Object> list(@Nullable Object iterable) {
        if (iterable instanceof Collection<?> items) {
            return new ArrayList<>(items);
        } else if (iterable instanceof Map<?, ?> map) {
            return new ArrayList<>(map.keySet());
        }
        List<@Nullable Object> items = new ArrayList<>();
        if (iterable instanceof String text) {
            Sizes.checkWeight((long) text.length() * Sizes.ITEM);
            text.codePoints().forEach(character -> items.add(Character.toString(character)));
        } else if (iterable instanceof Generator generator) {
            generator.forEachRemaining(items::add);
        } else if (!(iterable instanceof Undefined)) {
            items.addAll(itemsOf(iterable)
                    .orElseThrow(() -> error(describe(iterable) + " is not a list, and has no items to go through.")));
        }
        return items;
    }

    public static int length(@Nullable Object value) {
        if (value instanceof String text) {
            return text.codePointCount(0, text.length());
        } else if (value instanceof Collection<?> items) {
            return items.size();
        } else if (value instanceof Map<?, ?> map) {
            return map.size();
        } else if (value instanceof Generator generator) {
            return generator.remaining().size();
        } else if (value instanceof Undefined) {
            return 0;
        }
        return itemsOf(value)
                .orElseThrow(() -> error(describe(value) + " has no length."))
                .size();
    }

    public static boolean isIterable(@Nullable Object value) {
        return value instanceof String
                || value instanceof Collection
                || value instanceof Map
                || value instanceof Generator
                || value instanceof Undefined
                || itemsOf(value).isPresent();
    }

    private static Optional<List<@Nullable Object>> itemsOf(@Nullable Object value) {
        return value instanceof JinjaObject object ? object.items() : Optional.empty();
    }

    /** Whether it is an int. In Python, True and False are. */
    public static boolean isInteger(@Nullable Object value) {
        return value instanceof Long
                || value instanceof Integer
                || value instanceof BigInteger
                || value instanceof Boolean
                || value instanceof Short
                || value instanceof Byte;
    }

    /** An int as templates hold it: a Long if it fits in one. */
    public static Number integer(BigInteger value) {
        Sizes.checkDigits(value.bitLength() / 3);
        return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
    }

    /** An int as a place or a count. One that is too large for that is as large as can be. */
    public static int index(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof Number number && isInteger(value)) {
            return (int) Math.max(-Integer.MAX_VALUE, number.doubleValue());
        }
        throw error(describe(Undefined.refuse(value)) + " is not a whole number.");
    }

    /** Names a value by its kind, at the start of a message. It never quotes text, which may be a secret. */
    public static String describe(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return repr(value);
        } else if (value instanceof Number) {
            return "The number " + str(value);
        } else if (value instanceof String) {
            return "A text";
        } else if (value instanceof Map) {
            return "A dict";
        } else if (value instanceof Tuple) {
            return "A tuple";
        } else if (value instanceof Collection) {
            return value instanceof Set ? "A set" : "A list";
        } else if (value instanceof Temporal || value instanceof Duration) {
            return "The value " + str(value);
        } else if (value instanceof Undefined) {
            return "An undefined value";
        }
        return value instanceof JinjaFunction ? "A function" : "An object";
    }

    /** What Python would raise. The interpreter adds the position. */
    public static DiagnosticException error(String message) {
        return new DiagnosticException(message, "");
    }
}
