package io.teradatamodels.local.deferred;

import io.teradatamodels.local.dictionary.StoredTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The committed rows of small tables that are often changed by their keys. Only the holder of a table's write lock asks for its copy. */
final class TableCopies {
    private static final int MOST_ROWS = 10_000;

    // A copy may be of no use by the next statement. So it is made only after statements have been sent that cost more
    // than it does.
    private static final int LEAST_STATEMENTS = 8;
    private static final int ROWS_FOR_A_STATEMENT = 50;

    /** A table's rows by their keys. */
    record Copy(KeyedTable table, Map<List<String>, List<TextRow>> rows) {}

    private final Map<String, Copy> copies = new ConcurrentHashMap<>();
    private final Map<String, Long> statementsToWait = new ConcurrentHashMap<>();

    Optional<Copy> find(KeyedTable table) {
        return Optional.ofNullable(copies.get(table.table().storage()))
                .filter(copy -> copy.table().equals(table));
    }

    /** Counts a statement that found no copy, and says whether it is time to make one. */
    boolean isDue(KeyedTable table) {
        return statementsToWait.compute(
                        table.table().storage(), (storage, left) -> (left == null ? LEAST_STATEMENTS : left) - 1)
                <= 0;
    }

    /** It is empty if the table is too large, or has a key that only DuckDB can compare. */
    Optional<Copy> make(KeyedTable keyed, Statement duckdb) throws SQLException {
        StoredTable table = keyed.table();
        long size;
        try (ResultSet count = duckdb.executeQuery("SELECT count(*) FROM " + table.storage())) {
            count.next();
            size = count.getLong(1);
        }
        statementsToWait.put(table.storage(), LEAST_STATEMENTS + size / ROWS_FOR_A_STATEMENT);
        if (size > MOST_ROWS) {
            return Optional.empty();
        }
        Copy copy = new Copy(keyed, new HashMap<>());
        try (ResultSet stored = duckdb.executeQuery("SELECT " + table.storageColumns() + " FROM " + table.storage())) {
            while (stored.next()) {
                TextRow row = row(stored, table.columns().size());
                Optional<List<String>> key = keyed.keyOf(row);
                if (key.isEmpty()) {
                    return Optional.empty();
                }
                copy.rows()
                        .computeIfAbsent(key.get(), absent -> new ArrayList<>())
                        .add(row);
            }
        }
        copies.put(table.storage(), copy);
        return Optional.of(copy);
    }

    private static TextRow row(ResultSet stored, int columns) throws SQLException {
        List<@Nullable String> values = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
            values.add(stored.getString(column));
        }
        return new TextRow(values);
    }

    void apply(RowChange change) {
        copies.computeIfPresent(change.layout().storage(), (storage, copy) -> {
            copy.rows().compute(change.key(), (key, before) -> change.rows().isEmpty() ? null : change.rows());
            return copy.rows().size() > MOST_ROWS ? null : copy;
        });
    }

    void forgetIf(Predicate<String> isStale) {
        copies.keySet().removeIf(isStale);
    }
}
