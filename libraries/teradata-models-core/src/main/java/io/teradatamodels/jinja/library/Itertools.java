package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.ValueOperations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code modules.itertools}, and {@code zip}. Each result is made at once, so one without an end stops at {@link #ENDLESS} items. */
public final class Itertools {
    private static final int ENDLESS = 100_000;

    private Itertools() {}

    public static JinjaObject module() {
        return new Attributes("modules.itertools", name -> {
            Function<CallArguments, List<?>> function = function(name);
            return function == null ? null : (JinjaFunction) given -> new Generator(function.apply(given));
        });
    }

    private static @Nullable Function<CallArguments, List<?>> function(String name) {
        return switch (name) {
            case "chain" -> given -> lists(given).stream().flatMap(List::stream).toList();
            case "product" -> Itertools::product;
            case "permutations" -> given -> choose(given, (chosen, next) -> !chosen.contains(next));
            case "combinations" ->
                given -> choose(given, (chosen, next) -> chosen.isEmpty() || next > chosen.get(chosen.size() - 1));
            case "combinations_with_replacement" ->
                given -> choose(given, (chosen, next) -> chosen.isEmpty() || next >= chosen.get(chosen.size() - 1));
            case "zip_longest" ->
                given -> zip(
                        lists(given),
                        lists(given).stream().mapToInt(List::size).max().orElse(0),
                        given.named().get("fillvalue"));
            case "islice" -> Itertools::slice;
            case "compress" ->
                given -> zip(given).stream()
                        .filter(pair -> isTrue(pair.get(1)))
                        .<@Nullable Object>map(pair -> pair.get(0))
                        .toList();
            case "accumulate" -> Itertools::accumulate;
            case "starmap" ->
                given -> Python.list(given.require(1, "iterable")).stream()
                        .<@Nullable Object>map(items -> callable(given, 0)
                                .call(given.of(Python.list(items).toArray())))
                        .toList();
            case "tee" ->
                given -> Collections.nCopies(
                        Math.min(ENDLESS, given.integer(1, "n", 2)), Python.list(given.require(0, "iterable")));
            case "repeat" ->
                given -> Collections.nCopies(
                        Math.max(0, Math.min(ENDLESS, given.integer(1, "times", ENDLESS))), given.require(0, "object"));
            case "count" ->
                given -> endless(i -> ValueOperations.apply(
                        "+", given.get(0, "start", 0L), ValueOperations.apply("*", given.get(1, "step", 1L), i)));
            case "cycle" -> given -> cycle(Python.list(given.require(0, "iterable")));
            default -> null;
        };
    }

    private static List<List<@Nullable Object>> lists(CallArguments given) {
        return given.positional().stream().map(Python::list).toList();
    }

    public static List<Tuple> zip(CallArguments given) {
        List<List<@Nullable Object>> lists = lists(given);
        return zip(lists, lists.stream().mapToInt(List::size).min().orElse(0), null);
    }

    private static List<Tuple> zip(List<List<@Nullable Object>> lists, int length, @Nullable Object filler) {
        return IntStream.range(0, length)
                .mapToObj(i -> new Tuple(lists.stream()
                        .<@Nullable Object>map(list -> i < list.size() ? list.get(i) : filler)
                        .toList()))
                .toList();
    }

    private static List<Tuple> product(CallArguments given) {
        List<List<@Nullable Object>> factors = lists(given);
        List<Tuple> tuples = List.of(Tuple.of());
        int repeats = Math.min(ENDLESS, Python.index(given.named().getOrDefault("repeat", 1L)));
        for (int i = 0; i < repeats * factors.size(); i++) {
            List<@Nullable Object> factor = factors.get(i % factors.size());
            Sizes.checkItems((long) tuples.size() * factor.size() * (i + 1));
            tuples = tuples.stream()
                    .flatMap(start ->
                            factor.stream().map(last -> (Tuple) ValueOperations.apply("+", start, Tuple.of(last))))
                    .toList();
        }
        return tuples;
    }

    /** The ways to take {@code r} items, where {@code mayFollow} says which place can come after those already chosen. */
    private static List<Tuple> choose(CallArguments given, BiPredicate<List<Integer>, Integer> mayFollow) {
        List<@Nullable Object> pool = Python.list(given.require(0, "iterable"));
        List<List<Integer>> ways = List.of(List.of());
        for (int length = 1; length <= given.integer(1, "r", pool.size()) && !ways.isEmpty(); length++) {
            List<List<Integer>> longer = new ArrayList<>();
            for (List<Integer> chosen : ways) {
                IntStream.range(0, pool.size())
                        .boxed()
                        .filter(next -> mayFollow.test(chosen, next))
                        .forEach(next -> longer.add(
                                Stream.concat(chosen.stream(), Stream.of(next)).toList()));
                Sizes.checkItems((long) longer.size() * length);
            }
            ways = longer;
        }
        return ways.stream()
                .map(places -> new Tuple(
                        places.stream().<@Nullable Object>map(pool::get).toList()))
                .toList();
    }

    private static List<?> slice(CallArguments given) {
        List<@Nullable Object> items = Python.list(given.require(0, "iterable"));
        return Python.list(
                given.has(2, "stop")
                        ? Members.slice(
                                items, given.require(1, "start"), given.require(2, "stop"), given.get(3, "step", null))
                        : Members.slice(items, null, given.require(1, "stop"), null));
    }

    private static List<?> accumulate(CallArguments given) {
        List<@Nullable Object> totals = Python.list(given.require(0, "iterable"));
        if (given.named().get("initial") != null) {
            totals.add(0, given.named().get("initial"));
        }
        for (int i = 1; i < totals.size(); i++) {
            totals.set(
                    i,
                    given.has(1, "func")
                            ? callable(given, 1).call(given.of(totals.get(i - 1), totals.get(i)))
                            : ValueOperations.apply("+", totals.get(i - 1), totals.get(i)));
        }
        return totals;
    }

    private static JinjaFunction callable(CallArguments given, int index) {
        if (given.require(index, "func") instanceof JinjaFunction function) {
            return function;
        }
        throw error(Python.describe(given.require(index, "func")) + " cannot be called.");
    }

    private static List<?> cycle(List<@Nullable Object> items) {
        return items.isEmpty() ? items : endless(i -> items.get(i % items.size()));
    }

    private static List<?> endless(IntFunction<@Nullable Object> item) {
        return IntStream.range(0, ENDLESS).mapToObj(item).toList();
    }
}
