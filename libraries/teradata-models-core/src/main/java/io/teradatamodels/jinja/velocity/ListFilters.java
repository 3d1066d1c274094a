package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.compare;
import static io.teradatamodels.jinja.velocity.Operators.cut;
import static io.teradatamodels.jinja.velocity.Operators.decimal;
import static io.teradatamodels.jinja.velocity.Operators.get;
import static io.teradatamodels.jinja.velocity.Operators.isTrue;
import static io.teradatamodels.jinja.velocity.Operators.list;
import static io.teradatamodels.jinja.velocity.Operators.normal;
import static io.teradatamodels.jinja.velocity.Operators.quoted;
import static io.teradatamodels.jinja.velocity.Operators.refuse;
import static io.teradatamodels.jinja.velocity.Operators.string;
import static io.teradatamodels.jinja.velocity.Operators.tuple;
import static io.teradatamodels.jinja.velocity.TextFilters.find;
import static io.teradatamodels.jinja.velocity.TextFilters.lower;
import static io.teradatamodels.jinja.velocity.ValueTests.is;

import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.python.TextMethods;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jinja's filters, and Python's methods, on lists and maps. */
public final class ListFilters {

    private static final int MOST_COMPARISONS = 10_000_000;

    private ListFilters() {}

    public static int length(@Nullable Object value) {
        return value instanceof String text
                ? text.codePointCount(0, text.length())
                : list(value).size();
    }

    public static String join(@Nullable Object items) {
        return join(items, "");
    }

    public static String join(@Nullable Object items, @Nullable Object separator) {
        List<@Nullable Object> parts = list(items);

        parts.replaceAll(Operators::string);
        return TextMethods.join(string(separator), parts);
    }

    public static @Nullable Object first(@Nullable Object items) {
        return get(list(items), 0);
    }

    public static @Nullable Object last(@Nullable Object items) {
        return get(list(items), -1);
    }

    public static Object reverse(@Nullable Object items) {
        return cut(items, null, null, -1);
    }

    public static List<@Nullable Object> sort(@Nullable Object items) {
        return sort(items, false, null);
    }

    public static List<@Nullable Object> sort(
            @Nullable Object items, @Nullable Object reversed, @Nullable Object attribute) {
        List<@Nullable Object> sorted = list(items);
        int direction = isTrue(reversed) ? -1 : 1;
        sorted.sort((left, right) -> direction * compare(sortKey(left, attribute), sortKey(right, attribute)));
        return sorted;
    }

    private static @Nullable Object sortKey(@Nullable Object item, @Nullable Object attribute) {
        return folded(attribute == null ? item : get(item, attribute));
    }

    public static List<@Nullable Object> dictsort(@Nullable Object map) {
        return sort(items(map), false, 0);
    }

    public static List<@Nullable Object> unique(@Nullable Object items) {
        Set<String> seen = new HashSet<>();
        return keep(items, item -> seen.add(quoted(folded(item))));
    }

    public static @Nullable Object min(@Nullable Object items) {
        return first(sort(items));
    }

    public static @Nullable Object max(@Nullable Object items) {
        return last(sort(items));
    }

    public static Number sum(@Nullable Object items) {
        return normal(list(items).stream().map(Operators::decimal).reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    public static int index(@Nullable Object items, @Nullable Object item) {
        return items instanceof String ? find(items, item) : list(items).indexOf(item);
    }

    public static List<@Nullable Object> map(
            @Nullable Object items, @Nullable Object filter, @Nullable Object... arguments) {
        List<@Nullable Object> mapped = list(items);
        checkEffort(mapped, arguments);
        long weight = 0;
        for (int i = 0; i < mapped.size(); i++) {
            mapped.set(i, Jinja.apply(string(filter), mapped.get(i), Arrays.asList(arguments)));
            weight = Sizes.checkWeight(weight + Sizes.weigh(mapped.get(i)));
        }
        return mapped;
    }

    /** Jinja's {@code map(attribute=name)}. */
    public static List<@Nullable Object> pluck(@Nullable Object items, @Nullable Object attribute) {
        return map(items, "get", attribute);
    }

    public static List<@Nullable Object> select(@Nullable Object items, @Nullable Object... test) {
        checkEffort(items, test);
        return keep(items, item -> is(item, test));
    }

    public static List<@Nullable Object> reject(@Nullable Object items, @Nullable Object... test) {
        checkEffort(items, test);
        return keep(items, item -> !is(item, test));
    }

    public static List<@Nullable Object> selectattr(
            @Nullable Object items, @Nullable Object attribute, @Nullable Object... test) {
        checkEffort(items, test);
        return keep(items, item -> is(get(item, attribute), test));
    }

    public static List<@Nullable Object> rejectattr(
            @Nullable Object items, @Nullable Object attribute, @Nullable Object... test) {
        checkEffort(items, test);
        return keep(items, item -> !is(get(item, attribute), test));
    }

    public static List<Sequence> zip(@Nullable Object... lists) {
        return IntStream.range(
                        0, Stream.of(lists).mapToInt(ListFilters::length).min().orElse(0))
                .mapToObj(i -> tuple(pluck(Arrays.asList(lists), i)))
                .toList();
    }

    public static List<@Nullable Object> keys(@Nullable Object map) {
        return list(map instanceof Sequence row ? row.names() : map);
    }

    public static List<@Nullable Object> values(@Nullable Object map) {
        return list(map instanceof Map<?, ?> entries ? entries.values() : map);
    }

    public static List<Sequence> items(@Nullable Object map) {
        return zip(keys(map), values(map));
    }

    public static Object copy(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? new LinkedHashMap<>(map) : list(value);
    }

    public static @Nullable Object pop(List<?> items) {
        return pop(items, -1);
    }

    public static @Nullable Object pop(Object owner, @Nullable Object key) {
        return owner instanceof List<?> items
                ? items.remove(Math.floorMod(decimal(key).intValue(), Math.max(1, items.size())))
                : ((Map<?, ?>) owner).remove(key);
    }

    /** A filter that is run on each item may read the whole of its arguments each time. */
    private static void checkEffort(@Nullable Object items, @Nullable Object[] arguments) {
        if (length(items) * (Sizes.weigh(arguments) / Sizes.ITEM) > MOST_COMPARISONS) {
            throw refuse("This would take more than " + MOST_COMPARISONS + " steps.");
        }
    }

    private static List<@Nullable Object> keep(@Nullable Object items, Predicate<@Nullable Object> test) {
        List<@Nullable Object> kept = list(items);
        kept.removeIf(test.negate());
        return kept;
    }

    /** Jinja sorts, and finds repeats, without regard to case. */
    private static @Nullable Object folded(@Nullable Object value) {
        return value instanceof String ? lower(value) : value;
    }
}
