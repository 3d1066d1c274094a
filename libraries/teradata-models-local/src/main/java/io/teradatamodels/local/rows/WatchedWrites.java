package io.teradatamodels.local.rows;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger.Event;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one statement to a table that has triggers, and tells those before and after. */
final class WatchedWrites {
    private final Workspace workspace;
    private final Transaction transaction;
    private final ChangeWatcher watcher;
    private final StoredObject object;
    private final StoredTable table;
    private final List<ChangedRows> written = new ArrayList<>();

    WatchedWrites(Workspace workspace, ChangeWatcher watcher, StoredObject object) {
        this.workspace = workspace;
        this.transaction = workspace.transaction();
        this.watcher = watcher;
        this.object = object;
        this.table = object.table();
    }

    /** A table whose triggers set values is written here whatever the event, since its nulls are checked here. */
    boolean takes(Event event, List<Name> updated) {
        return watcher.watches(object, event, updated) || watcher.setsValues(object);
    }

    /** The query gives all the table's columns. */
    long insert(String query) throws SQLException {
        ChangedRows rows = start(Event.INSERT, List.of());
        rows.fill(transaction, false, "SELECT row_number() OVER () AS place, * FROM (" + query + ")");
        watcher.before(rows);
        rows.checkNulls(transaction);
        return transaction.write("INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s"
                .formatted(table.storage(), table.storageColumns(), rows.storage(false)));
    }

    /** The temporary table {@code changes} holds the place of each row, and its new values in the columns that are set. */
    long update(List<Name> updated) throws SQLException {
        ChangedRows rows = start(Event.UPDATE, updated);
        rows.fill(transaction, true, oldRows("SELECT place FROM changes"));
        String values = table.columns().stream()
                .map(column -> (updated.contains(column.name()) ? "changes." : "kept.") + column.storage())
                .collect(joining(", "));
        rows.fill(
                transaction,
                false,
                "SELECT place, %s FROM %s AS kept JOIN changes USING (place)".formatted(values, rows.storage(true)));
        watcher.before(rows);
        rows.checkNulls(transaction);
        String settings = table.columns().stream()
                .map(Column::storage)
                .map(column -> column + " = fresh." + column)
                .collect(joining(", "));
        return transaction.write("UPDATE %1$s SET %2$s FROM %3$s AS fresh WHERE %1$s.rowid = fresh.place"
                .formatted(table.storage(), settings, rows.storage(false)));
    }

    /** The query gives the places of the rows. */
    long delete(String places) throws SQLException {
        ChangedRows rows = start(Event.DELETE, List.of());
        rows.fill(transaction, true, oldRows(places));
        watcher.before(rows);
        return transaction.write(
                "DELETE FROM %s WHERE rowid IN (SELECT place FROM %s)".formatted(table.storage(), rows.storage(true)));
    }

    private String oldRows(String places) {
        return "SELECT rowid AS place, %s FROM %s WHERE rowid IN (%s)"
                .formatted(table.storageColumns(), table.storage(), places);
    }

    private ChangedRows start(Event event, List<Name> updated) {
        ChangedRows rows =
                new ChangedRows(object, event, updated, workspace.dictionary().nextNumber());
        written.add(rows);
        return rows;
    }

    /** Once the table has been held to its rules. */
    void finish() throws SQLException {
        for (ChangedRows rows : written) {
            watcher.after(rows);
            rows.discard(transaction);
        }
    }
}
