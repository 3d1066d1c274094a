package io.teradatamodels.local.rows;

import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A session's FastLoad job, under FastLoad's rules. The table must be empty, and nobody can use it until the commit. A
 * row that equals another is dropped unless the table has no primary index. A rollback empties the table, and a session
 * that ends leaves it locked until it is dropped.
 */
public final class FastLoad {
    private final Workspace workspace;
    private final StoredObject object;

    private FastLoad(Workspace workspace, StoredObject object) {
        this.workspace = workspace;
        this.object = object;
    }

    /** Why Teradata's driver would send ordinary batches instead, if it would. */
    public static Optional<String> obstacle(StoredTable table) {
        return unfitness(table).map(reason -> "FastLoad was not used, because the table " + reason + ".");
    }

    private static Optional<String> unfitness(StoredTable table) {
        if (table.lifetime() != Definition.CreateTable.Lifetime.PERMANENT) {
            return Optional.of("is not permanent");
        }
        if (table.columns().stream().anyMatch(column -> column.type().isLarge())) {
            return Optional.of("has a large object");
        }
        List<Name> primaryIndex = table.columns(StoredTable.Rule.Kind.PRIMARY_INDEX);
        if (table.rules().stream()
                .anyMatch(rule -> rule.isIndex() && !rule.columns().equals(primaryIndex))) {
            return Optional.of("has a secondary index");
        }
        return table.rules(StoredTable.Rule.Kind.FOREIGN_KEY).isEmpty()
                ? Optional.empty()
                : Optional.of("has a foreign key");
    }

    public static FastLoad begin(Workspace workspace, StoredObject object) throws SQLException {
        if (workspace.transaction().number("SELECT 1 FROM " + object.table().storage() + " LIMIT 1") > 0) {
            throw new Failure(
                    ErrorCode.FASTLOAD_TABLE_NOT_EMPTY, object.name().name() + " must be empty for Fast Loading.");
        }
        workspace.database().startLoading(object.table(), workspace.transaction());
        return new FastLoad(workspace, object);
    }

    public boolean loads(StoredObject other) {
        return object.name().equals(other.name());
    }

    public void end() throws SQLException {
        StoredTable table = object.table();
        workspace.transaction().lock(Map.of(object.name(), Locks.Mode.WRITE));
        if (mayHoldDuplicates(table)) {
            workspace
                    .transaction()
                    .write(SqlTemplate.of("""
DELETE FROM ${table}
WHERE rowid NOT IN (SELECT min(rowid) FROM ${table} GROUP BY ${columns})""")
                            .withAll(Map.of("table", table.storage(), "columns", TableRules.keys(table.columns(), "")))
                            .sql());
        }
        new TableRules(workspace, object).checkRows();
        workspace.commit();
        workspace.database().endLoading(table);
    }

    /** Grouping by the primary index is far cheaper than grouping by every column, and mostly shows that no row is there twice. */
    private boolean mayHoldDuplicates(StoredTable table) throws SQLException {
        List<StoredTable.Column> index = table.columns(StoredTable.Rule.Kind.PRIMARY_INDEX).stream()
                .map(table::require)
                .toList();
        if (index.isEmpty() || (index.size() == 1 && ascends(table, TableRules.keys(index, "")))) {
            return false;
        }
        String query = "SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                .formatted(table.storage(), TableRules.keys(index, ""));
        return workspace.transaction().number(query) > 0;
    }

    /** Rows that were numbered as they were sent show in one scan that they all differ. Grouping them would take memory for each. */
    private boolean ascends(StoredTable table, String key) throws SQLException {
        String query = SqlTemplate.of("""
            SELECT 1 FROM (SELECT ${key} AS own, lag(${key}) OVER () AS previous FROM ${table})
            WHERE own IS NULL OR own <= previous LIMIT 1""")
                .withAll(Map.of("key", key, "table", table.storage()))
                .sql();
        return workspace.transaction().number(query) == 0;
    }

    public void abort() throws SQLException {
        workspace.transaction().lock(Map.of(object.name(), Locks.Mode.WRITE));
        workspace.transaction().write("DELETE FROM " + object.table().storage());
        workspace.commit();
        workspace.database().endLoading(object.table());
    }
}
