package io.teradatamodels.local.deferred;

import java.util.List;
import java.util.Map;

/** A table's committed rows by their keys, under the changes of one transaction. */
public record KeyedRows(KeyedTable table, Map<List<String>, List<TextRow>> committed, List<RowChange> own) {
    public List<TextRow> find(List<String> key) {
        List<TextRow> rows = committed.getOrDefault(key, List.of());
        for (RowChange change : own) {
            if (change.layout().storage().equals(table.table().storage())
                    && change.key().equals(key)) {
                rows = change.rows();
            }
        }
        return rows;
    }
}
