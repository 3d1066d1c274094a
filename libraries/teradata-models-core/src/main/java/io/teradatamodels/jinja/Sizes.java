package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The limits on the values that a template, or the Jinja in YAML, may make. They keep a runaway one within a small heap. */
public final class Sizes {
    public static final int LONGEST_TEXT = 4_000_000;

    /** In characters, with each item of a list or a map as {@link #ITEM} more. */
    public static final int LARGEST_WEIGHT = 24_000_000;

    public static final int ITEM = 16;

    private static final int MOST_DIGITS = 10_000;
    private static final int DEEPEST = 100;
    private static final String HINT = "Look for a loop, a range or a macro that does not end.";

    /** A row of a query, which weighs nothing: the rows of a query have a limit of their own. */
    public interface Fetched {
        default boolean isFetched() {
            return true;
        }
    }

    private Sizes() {}

    /** Refuses a value that is too large, and gives the weight of any other. It stops at the limit, so even a cycle is safe. */
    public static long weigh(@Nullable Object value) {
        return weigh(value, 0, 0);
    }

    private static long weigh(@Nullable Object value, long before, int depth) {
        checkDepth(depth);
        long weight = before;
        if (value instanceof Fetched fetched && fetched.isFetched()) {
            return checkWeight(weight);
        } else if (value instanceof CharSequence text) {
            weight += checkText(text.length());
        } else if (value instanceof BigInteger number) {
            checkDigits(number.bitLength() / 3);
        } else if (value instanceof BigDecimal number) {
            checkDigits(number.precision() + Math.abs((long) number.scale()));
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                weight = weigh(item, weight + ITEM, depth + 1);
            }
        } else if (value instanceof Map<?, ?> map) {
            weight = weigh(map.values(), weigh(map.keySet(), weight, depth), depth);
        } else if (value != null && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                weight = weigh(Array.get(value, i), weight + ITEM, depth + 1);
            }
        }
        return checkWeight(weight);
    }

    /** The weight of a value without that of the values inside it. It takes no time to find. */
    public static long surface(@Nullable Object value) {
        if (value instanceof CharSequence text) {
            return checkText(text.length());
        } else if (value instanceof JinjaObject || value instanceof Fetched) {
            return 0;
        } else if (value instanceof Collection<?> items) {
            return (long) items.size() * ITEM;
        } else if (value instanceof Map<?, ?> map) {
            return 2L * map.size() * ITEM;
        } else if (value instanceof Generator generator) {
            return surface(generator.remaining());
        }
        return value instanceof BigInteger number ? number.bitLength() / 3 : 0;
    }

    public static void checkDepth(int depth) {
        if (depth > DEEPEST) {
            throw new DiagnosticException("This makes lists or maps that nest more than " + DEEPEST + " deep.", HINT);
        }
    }

    /** Refuses, before it is made, a list of too many items. */
    public static void checkItems(long count) {
        checkWeight(count * ITEM);
    }

    public static long checkWeight(long weight) {
        if (weight > LARGEST_WEIGHT) {
            throw new DiagnosticException(
                    "This makes more text, lists and maps than a template may hold: " + LARGEST_WEIGHT
                            + " characters, with each item as " + ITEM + ".",
                    HINT);
        }
        return weight;
    }

    public static long checkText(long length) {
        if (length > LONGEST_TEXT) {
            throw new DiagnosticException("This makes a text of more than " + LONGEST_TEXT + " characters.", HINT);
        }
        return length;
    }

    public static void checkDigits(long digits) {
        if (digits > MOST_DIGITS) {
            throw new DiagnosticException("This makes a number of more than " + MOST_DIGITS + " digits.", HINT);
        }
    }

    /** Refuses, before it is made, a replacement that would be too long. */
    public static void checkReplacement(String text, Pattern old, String fresh) {
        if ((text.length() + 1L) * fresh.length() + text.length() <= LONGEST_TEXT) {
            return;
        }
        long length = text.length();
        for (Matcher found = old.matcher(text); found.find(); ) {
            length += fresh.length() - (found.end() - found.start());
        }
        checkText(length);
    }

    /** Refuses, before it is made, a joined text whose separators alone would be too long. */
    public static void checkJoin(Collection<?> items, String separator) {
        checkText((items.size() - 1L) * separator.length());
    }

    /** Refuses, before it is made, a split into too many parts. */
    public static void checkSplit(String text, Pattern separator) {
        if ((long) text.length() * ITEM > LARGEST_WEIGHT) {
            checkWeight(separator.matcher(text).results().count() * ITEM);
        }
    }
}
