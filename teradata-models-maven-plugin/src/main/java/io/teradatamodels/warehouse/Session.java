package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One logon. Every request commits by itself, and several statements in one request succeed or fail together in both
 * transaction modes. So a request that is known to be undone can simply be sent again, and no other ever is.
 */
public final class Session {
    private static final int ATTEMPTS = 6;

    /** Reads what a query gave. */
    public interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private interface Request<S, T> {
        T send(S statement) throws SQLException;
    }

    private interface Opener<S> {
        S open() throws SQLException;
    }

    private final Connection connection;
    private final int timeoutSeconds;
    private Consumer<String> log = sql -> {};
    private String band = "";
    private boolean reusable = true;
    private volatile java.sql.@Nullable Statement running;

    Session(Connection connection, int timeoutSeconds) {
        this.connection = connection;
        this.timeoutSeconds = timeoutSeconds;
    }

    /** Sends statements as one request, and gives each one's count of rows. */
    public List<Long> execute(List<String> statements) {
        String sql = String.join("\n;\n", statements);
        return send(sql, connection::createStatement, statement -> {
            List<Long> counts = new ArrayList<>();
            for (boolean rows = statement.execute(sql);
                    rows || statement.getUpdateCount() != -1;
                    rows = statement.getMoreResults()) {
                counts.add(rows ? 0L : statement.getUpdateCount());
            }
            return counts;
        });
    }

    public long execute(String sql) {
        return execute(List.of(sql)).stream().mapToLong(Long::longValue).sum();
    }

    /** Sends a request, and says whether it succeeded. Only the given error codes count as a plain no. */
    public boolean attempt(String sql, Integer... tolerated) {
        try {
            execute(sql);
            return true;
        } catch (RequestFailure failure) {
            if (!List.of(tolerated).contains(failure.code())) {
                throw failure;
            }
            return false;
        }
    }

    public <T> T read(String sql, Reader<T> reader) {
        return send(sql, connection::createStatement, statement -> {
            try (ResultSet rows = statement.executeQuery(sql)) {
                return reader.read(rows);
            }
        });
    }

    /** Reads each row of a query. */
    public <T> List<T> list(String sql, Reader<T> row) {
        return read(sql, rows -> {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(row.read(rows));
            }
            return all;
        });
    }

    public long count(String sql) {
        return list(sql, row -> row.getLong(1)).stream().findFirst().orElse(0L);
    }

    /** The columns of a query, which is prepared and not run. */
    public List<Catalog.Column> describe(String query) {
        return send(
                "/* prepared, not run */ " + query,
                () -> connection.prepareStatement(query),
                statement -> ResultText.columns(statement.getMetaData()));
    }

    /** Inserts rows as one batch. */
    public void insert(RelationName table, List<Catalog.Column> columns, List<List<@Nullable Object>> rows) {
        String sql = "INSERT INTO " + table.quoted() + " ("
                + SqlText.names(columns.stream().map(Catalog.Column::name).toList()) + ") VALUES ("
                + StringUtils.repeat("?", ", ", columns.size()) + ")";
        int[] nullTypes =
                columns.stream().mapToInt(column -> jdbcType(column.type())).toArray();
        // Under autocommit, Teradata's driver may keep part of a batch that fails.
        transaction(() ->
                send("/* " + rows.size() + " rows */ " + sql, () -> connection.prepareStatement(sql), statement -> {
                    for (List<@Nullable Object> row : rows) {
                        for (int i = 0; i < nullTypes.length; i++) {
                            bind(statement, i + 1, row.get(i), nullTypes[i]);
                        }
                        statement.addBatch();
                    }
                    return statement.executeBatch();
                }));
    }

    /** Runs requests in one transaction. An error that allows a retry has undone them all, so only the first may write. */
    void transaction(Runnable work) {
        try {
            connection.setAutoCommit(false);
            try {
                work.run();
                connection.commit();
            } catch (RuntimeException | SQLException failure) {
                connection.rollback();
                throw failure;
            } finally {
                connection.setAutoCommit(true);
            }
        } catch (SQLException failure) {
            reusable = false;
            throw RequestFailure.of(failure);
        }
    }

    /** Keeps the session out of the pool, because a user's SQL may have changed its state. */
    public void retire() {
        reusable = false;
    }

    void prepare(String wantedBand, Consumer<String> requestLog) {
        log = requestLog;
        if (!band.equals(wantedBand)) {
            execute("SET QUERY_BAND = " + SqlText.literal(wantedBand) + " FOR SESSION");
            band = wantedBand;
        }
    }

    boolean reusable() {
        return reusable;
    }

    void cancel() {
        try {
            java.sql.Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException alreadyEnded) {
            // There is nothing left to cancel.
        }
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException alreadyLost) {
            // The server ends a lost session by itself.
        }
    }

    /** Waits, and returns false if the thread was interrupted instead. */
    static boolean pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private <S extends java.sql.Statement, T> T send(String sql, Opener<S> opener, Request<S, T> request) {
        for (int attempt = 1; ; attempt++) {
            log.accept(sql);
            try (S statement = opener.open()) {
                statement.setQueryTimeout(timeoutSeconds);
                running = statement;
                return request.send(statement);
            } catch (SQLException error) {
                RequestFailure failure = RequestFailure.of(error);
                reusable &= !failure.outcomeUnknown();
                if (!failure.retryable()
                        || attempt == ATTEMPTS
                        || !pause(Duration.ofMillis(
                                ThreadLocalRandom.current().nextLong(25L << attempt, 50L << attempt)))) {
                    throw failure;
                }
            } finally {
                running = null;
            }
        }
    }

    /** The driver documents the classes of java.sql, and takes a time or a zoned timestamp as text. */
    private static void bind(PreparedStatement statement, int index, @Nullable Object value, int nullType)
            throws SQLException {
        if (value == null) {
            statement.setNull(index, nullType);
        } else if (value instanceof LocalDate day) {
            statement.setDate(index, java.sql.Date.valueOf(day));
        } else if (value instanceof TemporalAccessor moment) {
            statement.setString(index, ResultText.moment(moment));
        } else {
            statement.setObject(index, value);
        }
    }

    private static int jdbcType(SqlType type) {
        return type == SqlType.Simple.FLOAT
                ? Types.FLOAT
                : type.isNumeric()
                        ? Types.DECIMAL
                        : type == SqlType.Simple.DATE
                                ? Types.DATE
                                : type instanceof SqlType.Bytes ? Types.VARBINARY : Types.VARCHAR;
    }
}
