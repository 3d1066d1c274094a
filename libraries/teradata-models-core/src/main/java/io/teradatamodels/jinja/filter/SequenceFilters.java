package io.teradatamodels.jinja.filter;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.NamedTuple;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.DictMethods;
import io.teradatamodels.jinja.python.Keys;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.TextMethods;
import io.teradatamodels.jinja.python.ValueOperations;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The filters on lists and dicts. */
final class SequenceFilters {
    private static final int MOST_COMPARISONS = 10_000_000;

    private SequenceFilters() {}

    static @Nullable Filter find(String name) {
        return switch (name) {
            case "length", "count" -> (value, given) -> (long) Python.length(value);
            case "list" -> (value, given) -> Python.list(value);
            case "join" ->
                (value, given) -> TextMethods.join(
                        str(given.get(0, "d", "")), plucked(value, given.get(1, "attribute", null), null));
            case "first" ->
                (value, given) -> value instanceof Generator items && items.hasNext() ? items.next() : at(value, 0);
            case "last" -> (value, given) -> at(value, -1);
            case "random" ->
                (value, given) -> at(value, ThreadLocalRandom.current().nextInt(Math.max(1, Python.length(value))));
            case "reverse" ->
                (value, given) -> Members.slice(value instanceof String ? value : Python.list(value), null, null, -1);
            case "items" -> (value, given) -> new Generator(DictMethods.items(DictMethods.dict(given.of(value))));
            case "map" -> SequenceFilters::map;
            case "select", "reject" -> (value, given) -> select(value, null, given, name.equals("select"));
            case "selectattr", "rejectattr" ->
                (value, given) ->
                        select(value, given.require(0, "attribute"), given.after(1), name.equals("selectattr"));
            case "sort" ->
                (value, given) -> sorted(
                        value,
                        sortKey(given.get(2, "attribute", null), given.flag(1, "case_sensitive", false)),
                        given.flag(0, "reverse", false));
            case "dictsort" -> SequenceFilters::sortedEntries;
            case "unique" -> SequenceFilters::unique;
            case "min", "max" ->
                (value, given) -> at(
                        sorted(
                                value,
                                key(given.get(1, "attribute", null), given.flag(0, "case_sensitive", false)),
                                name.equals("max")),
                        0);
            case "sum" -> SequenceFilters::sum;
            case "groupby" -> SequenceFilters::groups;
            case "batch" -> SequenceFilters::batches;
            case "slice" -> SequenceFilters::slices;
            default -> null;
        };
    }

    private static @Nullable Object at(@Nullable Object value, int index) {
        List<?> items = value instanceof List<?> list ? list : Python.list(value);
        return items.isEmpty()
                ? Undefined.because("The list is empty, so it has no such item.")
                : Members.item(items, index);
    }

    /** What a filter's {@code attribute} names in an item: a key, a place, or several with dots between. */
    private static @Nullable Object pluck(
            @Nullable Object item, @Nullable Object attribute, @Nullable Object otherwise) {
        if (attribute == null) {
            return item;
        }
        Object found = item;
        for (String step : TextMethods.split(str(attribute), ".", -1)) {
            found = Members.item(found, StringUtils.isNumeric(step) ? new BigInteger(step) : step);
            found = found instanceof Undefined && otherwise != null ? otherwise : found;
        }
        return found;
    }

    private static List<@Nullable Object> plucked(
            @Nullable Object value, @Nullable Object attribute, @Nullable Object otherwise) {
        List<@Nullable Object> items = Python.list(value);
        items.replaceAll(item -> pluck(item, attribute, otherwise));
        return items;
    }

    /** The items of a value that may be None, which these filters take as empty. */
    private static List<@Nullable Object> itemsOf(@Nullable Object value, CallArguments given) {
        List<@Nullable Object> items = isTrue(value) ? Python.list(value) : new ArrayList<>();
        // A filter or a test that is run on each item may read the whole of its arguments each time.
        long each = given.positional().stream()
                .mapToLong(argument -> argument instanceof List<?> list ? list.size() : 0)
                .sum();
        if (items.size() * each > MOST_COMPARISONS) {
            throw error("This would take more than " + MOST_COMPARISONS + " steps.");
        }
        return items;
    }

    private static Generator map(@Nullable Object value, CallArguments given) {
        List<@Nullable Object> items = itemsOf(value, given);
        if (given.positional().isEmpty()) {
            return new Generator(
                    plucked(items, given.require(0, "attribute"), given.named().get("default")));
        }
        long weight = 0;
        for (int i = 0; i < items.size(); i++) {
            items.set(i, Filter.named(given.text(0, "filter")).apply(items.get(i), given.after(1)));
            weight = Sizes.checkWeight(weight + Sizes.surface(items.get(i)));
        }
        return new Generator(items);
    }

    private static Generator select(
            @Nullable Object value, @Nullable Object attribute, CallArguments test, boolean wanted) {
        List<@Nullable Object> items = itemsOf(value, test);
        items.removeIf(item -> passes(pluck(item, attribute, null), test) != wanted);
        return new Generator(items);
    }

    private static boolean passes(@Nullable Object value, CallArguments test) {
        return test.positional().isEmpty() ? isTrue(value) : Tests.passes(value, test.text(0, "test"), test.after(1));
    }

    private static UnaryOperator<@Nullable Object> key(@Nullable Object attribute, boolean caseMatters) {
        return item -> folded(pluck(item, attribute, null), caseMatters);
    }

    private static @Nullable Object folded(@Nullable Object value, boolean caseMatters) {
        return value instanceof String text && !caseMatters ? text.toLowerCase(Locale.ROOT) : value;
    }

    /** {@code sort} takes several attributes, with commas between. */
    private static UnaryOperator<@Nullable Object> sortKey(@Nullable Object attributes, boolean caseMatters) {
        List<?> parts = attributes instanceof String names
                ? TextMethods.split(names, ",", -1)
                : Collections.singletonList(attributes);
        return item -> parts.stream()
                .<@Nullable Object>map(part -> folded(pluck(item, part, null), caseMatters))
                .toList();
    }

    private static List<@Nullable Object> sorted(
            @Nullable Object value, UnaryOperator<@Nullable Object> key, boolean reversed) {
        record Keyed(@Nullable Object key, @Nullable Object item) {}
        Comparator<Keyed> order = (left, right) -> Comparisons.compare(left.key(), right.key());
        List<@Nullable Object> sorted = new ArrayList<>();
        Python.list(value).stream()
                .map(item -> new Keyed(key.apply(item), item))
                .sorted(reversed ? order.reversed() : order)
                .forEachOrdered(keyed -> sorted.add(keyed.item()));
        return sorted;
    }

    private static List<@Nullable Object> sortedEntries(@Nullable Object value, CallArguments given) {
        int place = "value".equals(given.get(1, "by", "key")) ? 1 : 0;
        return sorted(
                DictMethods.items(DictMethods.dict(given.of(Undefined.refuse(value)))),
                key(place, given.flag(0, "case_sensitive", false)),
                given.flag(2, "reverse", false));
    }

    private static Generator unique(@Nullable Object value, CallArguments given) {
        UnaryOperator<@Nullable Object> key =
                key(given.get(1, "attribute", null), given.flag(0, "case_sensitive", false));
        Map<@Nullable Object, @Nullable Object> firsts = new LinkedHashMap<>();
        for (Object item : Python.list(value)) {
            if (!Keys.has(firsts, key.apply(item))) {
                Keys.put(firsts, key.apply(item), item);
            }
        }
        return new Generator(new ArrayList<>(firsts.values()));
    }

    private static @Nullable Object sum(@Nullable Object value, CallArguments given) {
        Object total = given.get(1, "start", 0L);
        for (Object item : plucked(value, given.get(0, "attribute", null), null)) {
            total = ValueOperations.apply("+", total, item);
        }
        return total;
    }

    private static List<@Nullable Object> groups(@Nullable Object value, CallArguments given) {
        UnaryOperator<@Nullable Object> grouper =
                item -> pluck(item, given.require(0, "attribute"), given.get(1, "default", null));
        UnaryOperator<@Nullable Object> key =
                item -> folded(grouper.apply(item), given.flag(2, "case_sensitive", false));
        List<@Nullable Object> groups = new ArrayList<>();
        List<@Nullable Object> members = new ArrayList<>();
        for (Object item : sorted(value, key, false)) {
            if (members.isEmpty() || !Comparisons.equal(key.apply(members.get(0)), key.apply(item))) {
                members = new ArrayList<>();
                groups.add(new NamedTuple(List.of("grouper", "list"), Arrays.asList(grouper.apply(item), members)));
            }
            members.add(item);
        }
        return groups;
    }

    private static Generator batches(@Nullable Object value, CallArguments given) {
        List<@Nullable Object> items = Python.list(value);
        int size = positive(given, "linecount");
        Object filler = given.get(1, "fill_with", null);
        List<@Nullable Object> batches = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            List<@Nullable Object> batch = new ArrayList<>(items.subList(from, Math.min(items.size(), from + size)));
            batch.addAll(Collections.nCopies(filler == null ? 0 : size - batch.size(), filler));
            batches.add(batch);
        }
        return new Generator(batches);
    }

    private static Generator slices(@Nullable Object value, CallArguments given) {
        List<@Nullable Object> items = Python.list(value);
        int count = positive(given, "slices");
        Object filler = given.get(1, "fill_with", null);
        List<@Nullable Object> slices = new ArrayList<>();
        int from = 0;
        for (int i = 0; i < count; i++) {
            boolean longer = i < items.size() % count;
            int to = from + items.size() / count + (longer ? 1 : 0);
            List<@Nullable Object> slice = new ArrayList<>(items.subList(from, to));
            if (filler != null && !longer) {
                slice.add(filler);
            }
            slices.add(slice);
            from = to;
        }
        return new Generator(slices);
    }

    private static int positive(CallArguments given, String name) {
        int count = Python.index(given.require(0, name));
        if (count < 1) {
            throw error("'" + name + "' must be at least 1.");
        }
        Sizes.checkItems(count);
        return count;
    }
}
