package io.teradatamodels.local.database;

import io.teradatamodels.local.deferred.Commit;
import io.teradatamodels.local.deferred.KeyedRows;
import io.teradatamodels.local.deferred.KeyedTable;
import io.teradatamodels.local.deferred.RowChange;
import io.teradatamodels.local.dictionary.DictionaryLog;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.duckdb.ResultStream;
import io.teradatamodels.local.duckdb.StagedRows;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.RelationName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * A session's work since its last commit.
 *
 * <p>In ANSI mode an error undoes one request and leaves the transaction open. DuckDB has no savepoints, and an error
 * ends its transaction. So every write goes into a journal, and we undo a request by rolling everything back and
 * playing the journal again without it. The locks that we still hold make the replay read the same rows. The same
 * replay brings the transaction up to date when it turns to a table that another has changed since it began.
 */
public final class Transaction {
    public interface Step {
        long run(DuckDBConnection duckdb) throws SQLException;
    }

    /** A change that DuckDB gets as a statement only if the transaction comes to need it for something else. */
    private record Deferrable(RowChange change) implements Step {
        @Override
        public long run(DuckDBConnection duckdb) throws SQLException {
            try (java.sql.Statement statement = duckdb.createStatement()) {
                statement.execute(change.sql());
                return change.rows().size();
            }
        }
    }

    /** Each look-up of a key goes through the transaction's own changes. */
    private static final int MOST_DEFERRABLE = 100;

    private final LocalDatabase database;
    private final DuckDBConnection duckdb;
    private final StagedRows.Slot staged;
    private final List<Step> journal = new ArrayList<>();
    private final List<Runnable> onCommit = new ArrayList<>();
    private final Set<RelationName> written = new HashSet<>();
    private final List<DictionaryLog.Change> changes = new ArrayList<>();
    private final Map<Integer, PreparedStatement> loggingStatements = new HashMap<>();
    private final List<ResultStream> streams = new ArrayList<>();
    private boolean begun;
    private long begunAt;
    private long handOversSeen;
    private volatile boolean cancelled;
    private volatile java.sql.@Nullable Statement running;

    public Transaction(LocalDatabase database) throws SQLException {
        this.database = database;
        this.duckdb = database.connect();
        this.staged = database.stagedRows.newSlot();
    }

    static Failure aborted() {
        return new Failure(ErrorCode.ABORTED_BY_USER, "The transaction was aborted by the user.");
    }

    public void lock(Map<RelationName, Locks.Mode> locks) throws SQLException {
        database.locks.acquire(this, locks);
        locks.forEach((name, mode) -> {
            if (mode.compareTo(Locks.Mode.WRITE) >= 0) {
                written.add(name);
            }
        });
        if (begun && locks.keySet().stream().anyMatch(name -> database.changedAt.getOrDefault(name, 0L) > begunAt)) {
            abandon();
        }
    }

    public long write(String sql) throws SQLException {
        catchUp(database.deferred.beforeWriting(sql));
        return write(step(sql));
    }

    private void catchUp(long handOver) throws SQLException {
        if (handOver > handOversSeen) {
            abandon();
        }
    }

    /** A table's rows as this transaction sees them, if it may change them with {@link #defer}. It holds the table's write lock. */
    public Optional<KeyedRows> keyedRows(KeyedTable table) throws SQLException {
        if (!isDeferrable() || journal.size() >= MOST_DEFERRABLE) {
            return Optional.empty();
        }
        return database.deferred.rows(table).map(committed -> new KeyedRows(table, committed, deferredChanges()));
    }

    public void defer(RowChange change) {
        checkCancelled();
        journal.add(new Deferrable(change));
    }

    private boolean isDeferrable() {
        return !begun && journal.stream().allMatch(Deferrable.class::isInstance);
    }

    private List<RowChange> deferredChanges() {
        return journal.stream()
                .filter(Deferrable.class::isInstance)
                .map(step -> ((Deferrable) step).change())
                .toList();
    }

    /** For a statement that breaks no rule and has no count. If the transaction holds nothing else, it needs no BEGIN and COMMIT. */
    public void writeLater(String sql) throws SQLException {
        catchUp(database.deferred.beforeWriting(sql));
        writeLater(step(sql));
    }

    private void writeLater(Step step) throws SQLException {
        if (begun || !journal.isEmpty()) {
            write(step);
        } else {
            checkCancelled();
            journal.add(step);
        }
    }

    private Step step(String sql) {
        return connection -> {
            try (java.sql.Statement statement = connection.createStatement()) {
                running = statement;
                statement.execute(sql);
                return Math.max(0, statement.getLargeUpdateCount());
            }
        };
    }

    /** Makes a change to the dictionary when the transaction commits. */
    public void change(RelationName name, Optional<StoredObject> object) {
        changes.add(new DictionaryLog.Change(database.dictionary().nextNumber(), name, object));
    }

    private Step logging(List<DictionaryLog.Line> batch) {
        return connection -> {
            PreparedStatement statement = loggingStatements.get(batch.size());
            if (statement == null || statement.isClosed()) {
                statement = connection.prepareStatement(DictionaryLog.statement(batch.size()));
                loggingStatements.put(batch.size(), statement);
            }
            int parameter = 0;
            for (DictionaryLog.Line line : batch) {
                for (String value : line.values()) {
                    statement.setString(++parameter, value);
                }
            }
            return statement.executeLargeUpdate();
        };
    }

    /** Gives the source by which the next writes read some rows, when they are first run and in a replay. */
    public String stage(StagedRows.Table rows) throws SQLException {
        write(connection -> {
            staged.put(rows);
            return 0;
        });
        return staged.source();
    }

    public long write(Step step) throws SQLException {
        checkCancelled();
        begin();
        long count = step.run(duckdb);
        journal.add(step);
        return count;
    }

    /** The rows stay readable whatever the session does next. */
    public ResultSet query(String sql) throws SQLException {
        checkCancelled();
        catchUp(database.deferred.beforeReading(sql));
        if (!journal.isEmpty()) {
            begin();
        }
        java.sql.Statement statement = duckdb.createStatement();
        running = statement;
        statement.closeOnCompletion();
        return statement.executeQuery(sql);
    }

    /** Like {@link #query}, in bounded memory. It is empty if another connection cannot run the query, as when it reads a temporary table. */
    public Optional<ResultStream> stream(String sql) throws SQLException {
        checkCancelled();
        if (!journal.isEmpty()) {
            return Optional.empty();
        }
        database.deferred.beforeReading(sql);
        DuckDBConnection own = database.connect();
        try {
            DuckDBPreparedStatement query = own.prepare(sql);
            running = query;
            ResultStream stream = new ResultStream(own, query);
            streams.add(stream);
            return Optional.of(stream);
        } catch (SQLException needsThisSession) {
            own.close();
            return Optional.empty();
        }
    }

    public long number(String sql) throws SQLException {
        try (ResultSet rows = query(sql)) {
            return rows.next() ? rows.getLong(1) : 0;
        }
    }

    public void onCommit(Runnable change) {
        onCommit.add(change);
    }

    public int mark() {
        return journal.size();
    }

    public void undoTo(int mark) throws SQLException {
        abandon();
        journal.subList(Math.min(mark, journal.size()), journal.size()).clear();
    }

    public void commit() throws SQLException {
        List<DictionaryLog.Line> lines = database.isInFile()
                ? changes.stream().map(DictionaryLog.Change::line).toList()
                : List.of();
        if (!journal.isEmpty() || !lines.isEmpty()) {
            if (isDeferrable()) {
                checkCancelled();
                database.deferred.commit(new Commit(lines, deferredChanges()));
            } else {
                commitInDuckDb(lines);
            }
            database.deferred.committed(deferredChanges());
            long count = database.commits.incrementAndGet();
            written.forEach(name -> database.changedAt.put(name, count));
        }
        changes.forEach(change -> database.dictionary().apply(change.name(), change.object()));
        onCommit.forEach(Runnable::run);
        rollBack();
    }

    private void commitInDuckDb(List<DictionaryLog.Line> lines) throws SQLException {
        if (!lines.isEmpty()) {
            writeLater(logging(lines));
        }
        if (!begun && journal.size() == 1) {
            journal.get(0).run(duckdb);
        } else {
            begin();
            begun = false;
            send("COMMIT");
        }
    }

    public void rollBack() throws SQLException {
        try {
            undoTo(0);
        } finally {
            staged.clear();
            changes.clear();
            onCommit.clear();
            written.clear();
            database.locks.release(this);
        }
    }

    public void startRequest() {
        cancelled = false;
    }

    public void cancel() throws SQLException {
        cancelled = true;
        java.sql.Statement statement = running;
        if (statement != null && !statement.isClosed()) {
            statement.cancel();
        }
    }

    public void checkCancelled() {
        if (cancelled) {
            throw aborted();
        }
    }

    public void close() throws SQLException {
        try (duckdb) {
            for (ResultStream stream : streams) {
                stream.close();
            }
            rollBack();
        }
    }

    private void begin() throws SQLException {
        if (!begun) {
            for (RowChange change : deferredChanges()) {
                database.deferred.beforeReading(change.layout().storage());
            }
            handOversSeen = database.deferred.handOvers();
            begunAt = database.commits.get();
            send("BEGIN");
            begun = true;
            for (Step step : journal) {
                step.run(duckdb);
            }
        }
    }

    private void abandon() throws SQLException {
        if (begun) {
            begun = false;
            send("ROLLBACK");
        }
    }

    private void send(String sql) throws SQLException {
        try (java.sql.Statement statement = duckdb.createStatement()) {
            statement.execute(sql);
        }
    }
}
