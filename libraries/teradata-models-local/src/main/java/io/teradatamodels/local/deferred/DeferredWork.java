package io.teradatamodels.local.deferred;

import io.teradatamodels.local.duckdb.DuckDbErrors;
import io.teradatamodels.local.duckdb.StagedRows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Commits that only change the dictionary, or single rows by their keys. DuckDB would spend a millisecond on each of their statements, so they
 * go to a {@link RedoLog}, and it gets them all in one transaction: before a statement names a table whose rows they change, when they have grown
 * large, when the database closes, or when it opens after a crash.
 */
public final class DeferredWork implements AutoCloseable {
    private static final int MOST_CHARACTERS = 4 << 20;
    private static final long NOT_YET = Long.MAX_VALUE;

    private final Connection duckdb;
    private final StagedRows.Slot slot;
    private final Optional<RedoLog> log;
    private final TableCopies copies = new TableCopies();

    /** For each table that has had deferred rows, the number of the hand-over that gave DuckDB the last of them. */
    private final Map<String, Long> handedOverAt = new ConcurrentHashMap<>();

    private final AtomicLong handOvers = new AtomicLong();
    private PendingChanges pending = new PendingChanges();

    /** A database in memory has no log. Nothing else may use the connection between the recovery and the close. */
    public DeferredWork(Connection duckdb, StagedRows.Slot slot, Optional<Path> logFile) {
        this.duckdb = duckdb;
        this.slot = slot;
        this.log = logFile.map(RedoLog::new);
    }

    /** Gives DuckDB what a process that died had committed. */
    public synchronized void recover() throws SQLException, IOException {
        if (log.isEmpty() || !log.get().exists()) {
            return;
        }
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS redo (id VARCHAR)");
            try (ResultSet id = statement.executeQuery("SELECT id FROM redo")) {
                if (id.next()) {
                    log.get().read(id.getString(1)).forEach(pending::add);
                }
            }
        }
        handOver();
        log.get().delete();
    }

    /** A table's committed rows by their keys, if they are at hand. The caller holds the table's write lock. */
    public Optional<Map<List<String>, List<TextRow>>> rows(KeyedTable table) throws SQLException {
        Optional<TableCopies.Copy> copy = copies.find(table);
        if (copy.isEmpty() && copies.isDue(table)) {
            copy = copy(table);
        }
        return copy.map(TableCopies.Copy::rows);
    }

    private synchronized Optional<TableCopies.Copy> copy(KeyedTable table) throws SQLException {
        handOverFor(table.table().storage());
        try (Statement statement = duckdb.createStatement()) {
            return copies.make(table, statement);
        }
    }

    public synchronized void commit(Commit commit) throws SQLException {
        if (pending.characters() > MOST_CHARACTERS) {
            handOver();
        }
        if (log.isPresent()) {
            append(log.get(), commit);
        }
        pending.add(commit);
        commit.rows().forEach(change -> handedOverAt.put(change.layout().storage(), NOT_YET));
    }

    /** Keeps the copies up to date with changes that have been committed, whether here or in DuckDB. */
    public void committed(List<RowChange> changes) {
        changes.forEach(copies::apply);
    }

    private void append(RedoLog redo, Commit commit) throws SQLException {
        try {
            if (!redo.isOpen()) {
                redo.start(handOver());
            }
            redo.append(commit);
        } catch (IOException unwritable) {
            throw DuckDbErrors.unwritable();
        }
    }

    /** How many hand-overs there have been. A transaction of DuckDB's that begins after this sees them all. */
    public long handOvers() {
        return handOvers.get();
    }

    /** Gives DuckDB the rows of the tables that some SQL names, and returns the number of the last hand-over that the SQL must see. */
    public long beforeReading(String sql) throws SQLException {
        long needed = 0;
        for (String storage : handedOverAt.keySet()) {
            if (names(sql, storage)) {
                needed = Math.max(needed, handOverFor(storage));
            }
        }
        return needed;
    }

    public long beforeWriting(String sql) throws SQLException {
        copies.forgetIf(storage -> names(sql, storage));
        return beforeReading(sql);
    }

    /** Going by the text leaves no statement a way round. A literal that looks like the name costs only time. */
    private static boolean names(String sql, String storage) {
        for (int start = sql.indexOf(storage); start >= 0; start = sql.indexOf(storage, start + 1)) {
            int end = start + storage.length();
            if (end == sql.length() || !Character.isDigit(sql.charAt(end))) {
                return true;
            }
        }
        return false;
    }

    private synchronized long handOverFor(String storage) throws SQLException {
        if (handedOverAt.getOrDefault(storage, 0L) == NOT_YET) {
            handOver();
        }
        return handedOverAt.getOrDefault(storage, 0L);
    }

    /** Returns the id of the next log. The database gets it with the changes, which ends the last log. */
    private String handOver() throws SQLException {
        String id = UUID.randomUUID().toString();
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("BEGIN");
            try {
                pending.apply(statement, slot);
                if (log.isPresent()) {
                    statement.execute("CREATE OR REPLACE TABLE redo AS SELECT '" + id + "' AS id");
                }
            } catch (SQLException | RuntimeException failure) {
                rollBack();
                throw failure;
            }
            statement.execute("COMMIT");
        }
        long number = handOvers.incrementAndGet();
        pending.tables().forEach(storage -> handedOverAt.put(storage, number));
        pending = new PendingChanges();
        log.ifPresent(RedoLog::close);
        return id;
    }

    /** DuckDB's driver closes a statement that fails, so this needs its own. */
    private void rollBack() throws SQLException {
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("ROLLBACK");
        }
    }

    /** If the hand-over fails, the log stays for the next opening. */
    @Override
    public synchronized void close() throws SQLException, IOException {
        try {
            if (log.isPresent()) {
                if (pending.characters() > 0) {
                    handOver();
                }
                log.get().delete();
            }
        } finally {
            log.ifPresent(RedoLog::close);
        }
    }
}
