package io.teradatamodels.jinja.velocity;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tuple, or a list whose items also have names: a query's result, its columns, or one of its rows. */
public final class Sequence extends Tuple implements Sizes.Fetched {
    private final Map<String, @Nullable Object> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final boolean isTable;
    private final List<String> names;

    Sequence(Collection<? extends @Nullable Object> items, List<String> names) {
        this(items, names, Map.of(), false);
    }

    private Sequence(
            Collection<? extends @Nullable Object> items,
            List<String> names,
            Map<String, Object> properties,
            boolean isTable) {
        super(items);
        this.names = names;
        this.isTable = isTable;
        IntStream.range(0, names.size()).forEach(i -> named.put(names.get(i), get(i)));
        named.putAll(properties);
    }

    /** The rows, which also answer to {@code rows}, {@code columns} and {@code column_names}. */
    public static Sequence table(List<String> labels, List<Map<String, @Nullable Object>> rows) {
        List<Sequence> items = rows.stream()
                .map(row -> new Sequence(row.values(), List.copyOf(row.keySet())))
                .toList();
        List<Sequence> columns =
                labels.stream().map(label -> column(label, rows)).toList();
        Map<String, Object> properties =
                Map.of("columns", new Sequence(columns, labels), "column_names", new Sequence(labels, List.of()));
        return new Sequence(items, List.of(), properties, true);
    }

    private static Sequence column(String label, List<Map<String, @Nullable Object>> rows) {
        List<@Nullable Object> values =
                rows.stream().<@Nullable Object>map(row -> row.get(label)).toList();
        return new Sequence(values, List.of(), Map.of("name", label), false);
    }

    public @Nullable Object get(String name) {
        return isTable && name.equalsIgnoreCase("rows") ? this : named.get(name);
    }

    @Override
    public boolean isFetched() {
        return !named.isEmpty();
    }

    List<String> names() {
        return names;
    }

    /** As Python prints a tuple, which SQL takes after IN. */
    @Override
    public String toString() {
        return Python.literal(this);
    }
}
