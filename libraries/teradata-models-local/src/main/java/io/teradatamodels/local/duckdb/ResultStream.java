package io.teradatamodels.local.duckdb;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.LongStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, which DuckDB makes as they are read and so never holds all at once. They are the rows of the moment at which it started. It
 * takes up a whole connection, which it closes.
 */
public final class ResultStream implements AutoCloseable {
    private final DuckDBConnection connection;
    private final DuckDBChunkedResult result;
    private List<DuckDBReadableVector> columns = List.of();
    private long rows;
    private long row;
    private boolean ended;

    /** {@code query} is the connection's, and gives text or the types that {@link Storage#isShownAlike}. */
    public ResultStream(DuckDBConnection connection, DuckDBPreparedStatement query) throws SQLException {
        this.connection = connection;
        send("BEGIN");
        this.result = query.query();
    }

    public synchronized boolean next() throws SQLException {
        row++;
        while (row >= rows && !ended) {
            fetch();
        }
        return !ended;
    }

    private void fetch() throws SQLException {
        if (isClosed()) {
            throw new SQLException("The result is closed.");
        }
        columns = List.of();
        if (result.nextChunk()) {
            DuckDBDataChunkReader chunk = result.chunk();
            columns = LongStream.range(0, chunk.columnCount())
                    .mapToObj(chunk::vector)
                    .toList();
            rows = chunk.rowCount();
            row = 0;
            return;
        }
        result.close();
        // An error ends the chunks just as the last row does. It shows only in that the transaction takes no more
        // statements.
        try {
            send("SELECT 1");
        } catch (SQLException aborted) {
            throw new SQLException("The local database could not read all the rows.", "HY000", aborted);
        }
        send("ROLLBACK");
        ended = true;
    }

    /** A String, a Number or a LocalDate. Columns are counted from 1. */
    public synchronized @Nullable Object value(int column) throws SQLException {
        if (column < 1 || column > columns.size()) {
            throw new SQLException(
                    columns.isEmpty() ? "The result is not on a row." : "There is no column " + column + ".");
        }
        DuckDBReadableVector values = columns.get(column - 1);
        if (values.isNull(row)) {
            return null;
        }
        return switch (values.getType()) {
            case TINYINT -> (Object) values.getByte(row);
            case SMALLINT -> values.getShort(row);
            case INTEGER -> values.getInt(row);
            case BIGINT -> values.getLong(row);
            case DECIMAL -> values.getBigDecimal(row);
            case DATE -> values.getLocalDate(row);
            default -> values.getString(row);
        };
    }

    public boolean isClosed() throws SQLException {
        return connection.isClosed();
    }

    @Override
    public synchronized void close() throws SQLException {
        // The vectors point into memory that goes with the connection.
        columns = List.of();
        rows = 0;
        try (connection) {
            result.close();
        }
    }

    private void send(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
