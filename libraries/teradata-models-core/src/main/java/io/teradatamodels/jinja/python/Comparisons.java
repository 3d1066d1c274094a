package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Python's {@code ==}, {@code <} and {@code in}. */
public final class Comparisons {
    private long visited;

    private Comparisons() {}

    public static boolean holds(String operator, @Nullable Object left, @Nullable Object right) {
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> !equal(left, right);
            case "in" -> contains(right, left);
            default -> isOrdered(operator, left, right);
        };
    }

    private static boolean isOrdered(String operator, @Nullable Object left, @Nullable Object right) {
        if (operator.startsWith(">")) {
            return isOrdered(operator.replace('>', '<'), right, left);
        }
        boolean strict = operator.equals("<");
        if (left instanceof Set<?> part && right instanceof Set<?> whole) {
            return whole.containsAll(part) && (!strict || part.size() < whole.size());
        }
        return strict ? compare(left, right) < 0 : compare(left, right) <= 0;
    }

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        return new Comparisons().same(left, right, 0);
    }

    private boolean same(@Nullable Object left, @Nullable Object right, int depth) {
        Sizes.checkDepth(depth);
        Sizes.checkItems(++visited);
        if (left == null || right == null) {
            return left == null && right == null;
        } else if (NumberOperations.isNumber(left) && NumberOperations.isNumber(right)) {
            return NumberOperations.compare(left, right) == 0;
        } else if (left instanceof Boolean || right instanceof Boolean) {
            return Objects.equals(BareWords.asFlag(left), BareWords.asFlag(right));
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            return (left instanceof Tuple) == (right instanceof Tuple)
                    && first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(i -> same(first.get(i), second.get(i), depth + 1));
        } else if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
            return first.size() == second.size()
                    && first.entrySet().stream()
                            .allMatch(entry -> Keys.has(second, entry.getKey())
                                    && same(entry.getValue(), Keys.get(second, entry.getKey(), null), depth + 1));
        } else if (MomentOperations.isAware(left) && MomentOperations.isAware(right)) {
            return compare(left, right) == 0;
        }
        return left.equals(right) || (right instanceof JinjaObject && right.equals(left));
    }

    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String first && right instanceof String second) {
            return first.compareTo(second);
        } else if (NumberOperations.isNumber(left) && NumberOperations.isNumber(right)) {
            return NumberOperations.compare(left, right);
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
                if (!equal(first.get(i), second.get(i))) {
                    return compare(first.get(i), second.get(i));
                }
            }
            return Integer.compare(first.size(), second.size());
        } else if (left instanceof Duration first && right instanceof Duration second) {
            return first.compareTo(second);
        } else if (left instanceof Temporal first
                && right instanceof Temporal second
                && MomentOperations.areAlike(first, second)) {
            return MomentOperations.between(second, first).compareTo(Duration.ZERO);
        }
        Undefined.refuse(left);
        Undefined.refuse(right);
        throw error(Python.describe(left) + " and " + StringUtils.uncapitalize(Python.describe(right))
                + " cannot be put in order.");
    }

    public static boolean contains(@Nullable Object whole, @Nullable Object part) {
        if (whole instanceof String text) {
            if (!(part instanceof String wanted)) {
                throw error(Python.describe(Undefined.refuse(part)) + " cannot be looked for in a text.");
            }
            return text.contains(wanted);
        } else if (whole instanceof Map<?, ?> map) {
            return Keys.has(map, part);
        } else if (whole instanceof Set<?> set) {
            return Keys.spellings(part).stream().anyMatch(set::contains);
        }
        Iterator<?> items =
                whole instanceof Generator generator ? generator : view(whole).iterator();
        while (items.hasNext()) {
            if (equal(items.next(), part)) {
                return true;
            }
        }
        return false;
    }

    private static List<?> view(@Nullable Object iterable) {
        return iterable instanceof List<?> items ? items : Python.list(iterable);
    }
}
