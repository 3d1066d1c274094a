package io.teradatamodels.local.deferred;

import io.teradatamodels.local.dictionary.DictionaryLog;
import io.teradatamodels.local.duckdb.StagedRows;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The net effect of some commits, which DuckDB can take in a statement or two for each table. */
final class PendingChanges {
    private final Map<String, DictionaryLog.Line> definitions = new LinkedHashMap<>();
    private final Map<RowChange.Layout, Map<List<String>, RowChange>> rows = new LinkedHashMap<>();
    private long characters;

    void add(Commit commit) {
        for (DictionaryLog.Line line : commit.definitions()) {
            definitions.put(line.name(), line);
            count(line.values());
        }
        for (RowChange change : commit.rows()) {
            rows.computeIfAbsent(change.layout(), layout -> new LinkedHashMap<>())
                    .put(change.key(), change);
            count(change.key());
            change.rows().forEach(row -> count(row.values()));
        }
    }

    private void count(List<? extends @Nullable String> values) {
        values.forEach(value -> characters += 1 + StringUtils.length(value));
    }

    /** The size of all that was added, with what later commits replaced. */
    long characters() {
        return characters;
    }

    List<String> tables() {
        return rows.keySet().stream().map(RowChange.Layout::storage).toList();
    }

    void apply(Statement duckdb, StagedRows.Slot slot) throws SQLException {
        String staged = "SELECT * FROM " + slot.source();
        send(
                duckdb,
                DictionaryLog.inserting(staged),
                slot,
                definitions.values().stream().map(DictionaryLog.Line::values).toList());
        for (Map.Entry<RowChange.Layout, Map<List<String>, RowChange>> table : rows.entrySet()) {
            Map<List<String>, RowChange> changes = table.getValue();
            send(duckdb, table.getKey().deleting(staged), slot, List.copyOf(changes.keySet()));
            send(
                    duckdb,
                    table.getKey().inserting(staged),
                    slot,
                    changes.values().stream()
                            .flatMap(change -> change.rows().stream())
                            .map(TextRow::values)
                            .toList());
        }
    }

    private static void send(
            Statement duckdb, String sql, StagedRows.Slot slot, List<? extends List<? extends @Nullable String>> staged)
            throws SQLException {
        if (staged.isEmpty()) {
            return;
        }
        slot.put(StagedRows.Table.ofTexts(staged));
        try {
            duckdb.execute(sql);
        } finally {
            slot.clear();
        }
    }
}
