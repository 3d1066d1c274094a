package io.teradatamodels.local;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.local.rows.ParameterBatch;
import io.teradatamodels.local.session.LocalSession;
import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.SqlType;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The methods of {@link java.sql.Statement} and {@link PreparedStatement}, behind a {@link Facade}. */
class LocalStatement extends Parameters {
    private interface Request<T> {
        T send(LocalSession session) throws SQLException;
    }

    final PreparedStatement facade;

    final LocalConnection connection;
    private final String prepared;
    private final Deque<StatementResult> outcomes = new ArrayDeque<>();
    private ParameterBatch rowBatch = new ParameterBatch(literals);
    private final List<String> textBatch = new ArrayList<>();
    private @Nullable ResultSet current;
    private List<Failure> warnings = List.of();
    private int maximumRows;
    private int timeout;
    private boolean closed;
    private volatile boolean running;

    LocalStatement(Class<? extends PreparedStatement> type, LocalConnection connection, String prepared) {
        super(connection.mode);
        this.facade = Facade.of(type, this);
        this.connection = connection;
        this.prepared = prepared;
    }

    public boolean execute() throws SQLException {
        return run(prepared, parameters());
    }

    public boolean execute(String sql) throws SQLException {
        return run(sql, List.of());
    }

    public ResultSet executeQuery() throws SQLException {
        return rows(execute());
    }

    public ResultSet executeQuery(String sql) throws SQLException {
        return rows(execute(sql));
    }

    public int executeUpdate() throws SQLException {
        return (int) executeLargeUpdate();
    }

    public int executeUpdate(String sql) throws SQLException {
        return (int) executeLargeUpdate(sql);
    }

    public long executeLargeUpdate() throws SQLException {
        return count(execute());
    }

    public long executeLargeUpdate(String sql) throws SQLException {
        return count(execute(sql));
    }

    public @Nullable ResultSet getResultSet() {
        if (current == null && outcomes.peek() instanceof StatementResult.Rows rows) {
            current = Facade.of(ResultSet.class, new LocalResultSet(facade, rows, connection.labels, maximumRows));
        }
        return current;
    }

    public int getUpdateCount() {
        return (int) getLargeUpdateCount();
    }

    public long getLargeUpdateCount() {
        return outcomes.peek() instanceof StatementResult.Count count ? count.rows() : -1;
    }

    public boolean getMoreResults() throws SQLException {
        current = null;
        if (outcomes.poll() instanceof StatementResult.Rows rows) {
            rows.stored().close();
        }
        return outcomes.peek() instanceof StatementResult.Rows;
    }

    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        List<Scalar> unset =
                Collections.nCopies(StringUtils.countMatches(prepared, '?'), new Scalar.Null(SqlType.Integral.INTEGER));
        List<ResultColumn> columns = connection.session().describe(prepared, unset);
        return columns.isEmpty()
                ? null
                : Facade.of(ResultSetMetaData.class, new ResultColumns(columns, connection.labels));
    }

    public void addBatch() throws SQLException {
        rowBatch.add(heldValues());
    }

    public void addBatch(String sql) {
        textBatch.add(sql);
    }

    public void clearBatch() {
        rowBatch = new ParameterBatch(literals);
        textBatch.clear();
    }

    public int[] executeBatch() throws SQLException {
        long[] large = executeLargeBatch();
        int[] counts = new int[large.length];
        Arrays.setAll(counts, row -> (int) large[row]);
        return counts;
    }

    /** As with Teradata's driver, the cause of a failure is the next exception. */
    public long[] executeLargeBatch() throws SQLException {
        ParameterBatch rows = rowBatch;
        List<String> texts = List.copyOf(textBatch);
        clearBatch();
        if (rows.size() == 0 && texts.isEmpty()) {
            throw new SQLException("The batch is empty.", "HY000");
        }
        try {
            return rows.size() == 0 ? sendTogether(texts) : send(session -> session.executeBatch(prepared, rows));
        } catch (SQLException cause) {
            int[] counts = new int[rows.size() + texts.size()];
            Arrays.fill(counts, Statement.EXECUTE_FAILED);
            BatchUpdateException failure = new BatchUpdateException(
                    "A failure occurred while executing a batch. Its cause is the next exception.",
                    "HY000",
                    ErrorCode.BATCH_FAILED.number(),
                    counts);
            failure.setNextException(cause);
            throw failure;
        }
    }

    public void cancel() throws SQLException {
        if (running) {
            connection.session().cancel();
        }
    }

    public void setQueryTimeout(int seconds) {
        timeout = seconds;
    }

    public int getQueryTimeout() {
        return timeout;
    }

    public void setMaxRows(int rows) {
        maximumRows = rows;
    }

    public int getMaxRows() {
        return maximumRows;
    }

    /** The fetch size is ignored, since the rows are already in memory. */
    public void setFetchSize(int rows) {}

    public Connection getConnection() {
        return connection.facade;
    }

    public @Nullable SQLWarning getWarnings() {
        return LocalConnection.chain(warnings.stream()
                .map(warning ->
                        new SQLWarning(warning.reason(), "HY000", warning.code().number())));
    }

    public void clearWarnings() {
        warnings = List.of();
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() throws SQLException {
        discardResults();
        closed = true;
    }

    private boolean run(String sql, List<Scalar> parameters) throws SQLException {
        for (StatementResult result : send(session -> session.execute(sql, parameters))) {
            outcomes.addAll(result instanceof StatementResult.Outputs outputs ? take(outputs) : List.of(result));
        }
        warnings = connection.session().requestWarnings();
        return outcomes.peek() instanceof StatementResult.Rows;
    }

    /** What stands for a procedure's OUT values among the results. Only a callable statement keeps them apart. */
    List<StatementResult> take(StatementResult.Outputs outputs) throws SQLException {
        return List.of(outputs.row());
    }

    private <T> T send(Request<T> request) throws SQLException {
        if (closed) {
            throw new SQLException("The statement is closed.", "HY010");
        }
        discardResults();
        clearWarnings();
        Future<?> alarm = timeout == 0
                ? null
                : CompletableFuture.runAsync(
                        this::expire, CompletableFuture.delayedExecutor(timeout, TimeUnit.SECONDS));
        running = true;
        try {
            return request.send(connection.session());
        } finally {
            running = false;
            if (alarm != null) {
                alarm.cancel(false);
            }
        }
    }

    private void expire() {
        try {
            cancel();
        } catch (SQLException alreadyEnded) {
            // The request or its session has already ended, so there is nothing left to cancel.
        }
    }

    private void discardResults() throws SQLException {
        while (!outcomes.isEmpty()) {
            getMoreResults();
        }
    }

    private ResultSet rows(boolean hasRows) throws SQLException {
        if (!hasRows) {
            throw new SQLException("executeQuery cannot be used for a statement that gives no rows.", "HY000");
        }
        return requireNonNull(getResultSet());
    }

    private long count(boolean hasRows) throws SQLException {
        if (hasRows) {
            throw new SQLException("executeUpdate cannot be used for a statement that gives rows.", "HY000");
        }
        return getLargeUpdateCount();
    }

    /** Sends statements as one request, and gives the count of each. */
    private long[] sendTogether(List<String> statements) throws SQLException {
        List<StatementResult> results = send(session -> session.execute(String.join("\n;", statements), List.of()));
        return results.stream()
                .mapToLong(result -> result instanceof StatementResult.Count count ? count.rows() : 0)
                .toArray();
    }
}
