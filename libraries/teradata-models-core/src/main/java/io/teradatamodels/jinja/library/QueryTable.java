package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.JsonWriter;
import io.teradatamodels.jinja.python.Members;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's result, with the members of agate's Table that dbt's macros use. Names match exactly, or else in any case. */
public final class QueryTable implements JinjaObject, Sizes.Fetched {
    private final List<String> labels;
    private final List<Labelled> rows;
    private final Consumer<String> print;

    /** A tuple of a query's values. */
    static final class Values extends Tuple implements Sizes.Fetched {
        Values(Collection<? extends @Nullable Object> values) {
            super(values);
        }
    }

    private QueryTable(List<String> labels, List<? extends List<@Nullable Object>> rows, Consumer<String> print) {
        this.labels = labels;
        this.rows = rows.stream().map(row -> new Labelled(labels, row)).toList();
        this.print = print;
    }

    /** {@code print} takes the lines of {@code print_table} and its like. */
    public static QueryTable of(List<String> labels, List<List<@Nullable Object>> rows, Consumer<String> print) {
        return new QueryTable(List.copyOf(labels), rows, print);
    }

    @Override
    public Optional<List<@Nullable Object>> items() {
        return Optional.of(Collections.unmodifiableList(rows));
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "rows" -> new Labelled(List.of(), rows);
            case "columns" -> new Labelled(labels, columns());
            case "column_names" -> new Tuple(labels);
            case "column_types" ->
                new Tuple(columns().stream().map(QueryColumn::type).toList());
            default ->
                Objects.requireNonNullElseGet(
                        method(name), () -> Undefined.because("A query's result has no attribute '" + name + "'."));
        };
    }

    private @Nullable JinjaFunction method(String name) {
        return switch (name) {
            case "limit" -> this::limit;
            case "select" -> given -> select(places(given.require(0, "key")));
            case "exclude" -> given -> exclude(places(given.require(0, "key")));
            case "rename" -> given -> rename(given.get(0, "column_names", null));
            case "distinct" -> given -> distinct(given.get(0, "key", null));
            case "order_by" -> given -> ordered(places(given.require(0, "key")), given.flag(1, "reverse", false));
            case "where" -> given -> where(given);
            case "print_table" -> given -> printed(TablePrinter.table(labels, rows, given));
            case "print_csv" -> given -> printed(TablePrinter.csv(labels, rows));
            case "print_json" ->
                given -> printed(
                        JsonWriter.write(rows.stream().map(Labelled::dict).toList(), false, -1));
            case "print_structure" -> given -> printed(toString());
            default -> null;
        };
    }

    private @Nullable Object printed(String text) {
        text.lines().forEach(print);
        return null;
    }

    private List<QueryColumn> columns() {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> new QueryColumn(labels.get(i), i, rows))
                .toList();
    }

    private QueryTable with(List<Labelled> kept) {
        return new QueryTable(labels, kept, print);
    }

    private QueryTable limit(CallArguments given) {
        Object first = given.get(0, "start_or_stop", null);
        Object stop = given.get(1, "stop", null);
        Object step = given.get(2, "step", null);
        Object kept = stop == null && step == null
                ? Members.slice(rows, null, first, null)
                : Members.slice(rows, first, stop, step);
        return with(Python.list(kept).stream().map(Labelled.class::cast).toList());
    }

    private List<Integer> places(@Nullable Object key) {
        List<?> names = key instanceof List<?> several ? several : Collections.singletonList(key);
        return names.stream().map(this::place).toList();
    }

    private int place(@Nullable Object name) {
        int place = name instanceof String text ? Labelled.find(labels, text) : Python.index(name);
        if (place < 0 || place >= labels.size()) {
            throw error("There is no column " + Python.repr(name) + " among " + Python.repr(labels) + ".");
        }
        return place;
    }

    private static List<@Nullable Object> part(Labelled row, List<Integer> places) {
        return places.stream().<@Nullable Object>map(row::get).toList();
    }

    private QueryTable select(List<Integer> places) {
        return new QueryTable(
                places.stream().map(labels::get).toList(),
                rows.stream().map(row -> part(row, places)).toList(),
                print);
    }

    private QueryTable exclude(List<Integer> places) {
        return select(IntStream.range(0, labels.size())
                .boxed()
                .filter(place -> !places.contains(place))
                .toList());
    }

    private QueryTable rename(@Nullable Object names) {
        List<String> renamed = new ArrayList<>(labels);
        if (names instanceof Map<?, ?> map) {
            map.forEach((old, fresh) -> {
                int place = Labelled.find(labels, str(old));
                if (place >= 0) {
                    renamed.set(place, str(fresh));
                }
            });
        } else if (names != null) {
            List<@Nullable Object> fresh = Python.list(names);
            IntStream.range(0, Math.min(fresh.size(), labels.size())).forEach(i -> renamed.set(i, str(fresh.get(i))));
        }
        return new QueryTable(renamed, rows, print);
    }

    private QueryTable distinct(@Nullable Object key) {
        List<Integer> places = places(key == null ? labels : key);
        Set<List<@Nullable Object>> seen = new HashSet<>();
        return with(rows.stream().filter(row -> seen.add(part(row, places))).toList());
    }

    private QueryTable ordered(List<Integer> places, boolean reversed) {
        Comparator<Object> byValue = Comparator.nullsLast(Comparisons::compare);
        Comparator<Labelled> order = (left, right) -> places.stream()
                .mapToInt(place -> byValue.compare(left.get(place), right.get(place)))
                .filter(sign -> sign != 0)
                .findFirst()
                .orElse(0);
        return with(rows.stream().sorted(reversed ? order.reversed() : order).toList());
    }

    private QueryTable where(CallArguments given) {
        if (!(given.require(0, "test") instanceof JinjaFunction test)) {
            throw error("where takes a macro that tests a row.");
        }
        return with(
                rows.stream().filter(row -> isTrue(test.call(given.of(row)))).toList());
    }

    @Override
    public String toString() {
        List<List<String>> structure = IntStream.range(0, labels.size())
                .mapToObj(i -> List.of(labels.get(i), columns().get(i).type()))
                .toList();
        return TablePrinter.grid(List.of("column", "data_type"), structure, place -> false);
    }
}
