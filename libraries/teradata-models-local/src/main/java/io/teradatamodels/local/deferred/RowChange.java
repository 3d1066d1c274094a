package io.teradatamodels.local.deferred;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.duckdb.Storage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts some rows, or none, in the place of those that a {@link KeyedTable} has for a key. It is part of the stored format. */
public record RowChange(Layout layout, List<String> key, List<TextRow> rows) {
    /** A table as DuckDB knows it: its name, its list of columns, and the list of expressions that give its key as text. */
    public record Layout(String storage, String columns, String key) {
        String deleting(String keys) {
            return "DELETE FROM %s WHERE (%s) IN (%s)".formatted(storage, key, keys);
        }

        String inserting(String rows) {
            return "INSERT INTO %s (%s) %s".formatted(storage, columns, rows);
        }
    }

    /** The statements that make this change alone. */
    public String sql() {
        return Stream.concat(
                        Stream.of(layout.deleting(query(key))),
                        rows.stream().map(row -> layout.inserting(query(row.values()))))
                .collect(joining("; "));
    }

    private static String query(List<? extends @Nullable String> values) {
        return values.stream()
                .map(value -> value == null ? "NULL" : Storage.quote(value))
                .collect(joining(", ", "SELECT ", ""));
    }
}
