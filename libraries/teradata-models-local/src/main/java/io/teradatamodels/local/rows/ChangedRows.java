package io.teradatamodels.local.rows;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger.Event;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.List;

/**
 * The rows that one event changes, set aside in temporary tables. Each has the table's columns, after a column {@code place} that pairs an old
 * row with its new one.
 */
public record ChangedRows(StoredObject object, Event event, List<Name> updated, long number) {
    public String storage(boolean old) {
        return (old ? "old_" : "new_") + number;
    }

    /** Those that the event has, where true stands for the old rows. */
    public List<Boolean> sides() {
        return switch (event) {
            case INSERT -> List.of(false);
            case UPDATE -> List.of(true, false);
            case DELETE -> List.of(true);
        };
    }

    /** One side as a table that can be read. */
    public StoredTable table(boolean old) {
        StoredTable table = object.table();
        return new StoredTable(
                "(SELECT %s FROM %s)".formatted(table.storageColumns(), storage(old)),
                table.lifetime(),
                false,
                true,
                table.columns(),
                List.of());
    }

    void fill(Transaction transaction, boolean old, String query) throws SQLException {
        transaction.write("CREATE TEMPORARY TABLE %s AS %s".formatted(storage(old), query));
    }

    void checkNulls(Transaction transaction) throws SQLException {
        for (StoredTable.Column column : object.table().columns()) {
            failIf(
                    !column.nullable()
                            && transaction.number("SELECT count(*) FROM %s WHERE %s IS NULL"
                                            .formatted(storage(false), column.storage()))
                                    > 0,
                    ErrorCode.NULL_IN_NOT_NULL_COLUMN,
                    "Cannot place a null value in a NOT NULL field: " + column.name() + ".");
        }
    }

    void discard(Transaction transaction) throws SQLException {
        for (boolean old : sides()) {
            transaction.write("DROP TABLE " + storage(old));
        }
    }
}
