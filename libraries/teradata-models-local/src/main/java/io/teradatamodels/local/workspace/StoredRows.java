package io.teradatamodels.local.workspace;

import io.teradatamodels.local.duckdb.ResultStream;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cursor over rows whose values are in their stored form. */
public sealed interface StoredRows extends AutoCloseable {
    boolean next() throws SQLException;

    /** Text, or a Number or a LocalDate for a type that {@link Storage#isShownAlike}. Columns are counted from 1. */
    @Nullable
    Object fetched(int column) throws SQLException;

    default @Nullable String text(int column) throws SQLException {
        return text(fetched(column));
    }

    /** The value as {@link Values#decode} gives it. */
    default @Nullable Object value(int column, SqlType type) throws SQLException {
        Object fetched = fetched(column);
        if (fetched instanceof BigDecimal && type instanceof SqlType.Decimal) {
            return fetched;
        }
        String text = text(fetched);
        return text == null ? null : Values.decode(type, text);
    }

    private static @Nullable String text(@Nullable Object fetched) {
        return fetched instanceof BigDecimal number ? number.toPlainString() : Objects.toString(fetched, null);
    }

    boolean isClosed() throws SQLException;

    @Override
    void close() throws SQLException;

    record OfDuckDb(ResultSet rows) implements StoredRows {
        @Override
        public boolean next() throws SQLException {
            return rows.next();
        }

        @Override
        public @Nullable Object fetched(int column) throws SQLException {
            return rows.getObject(column);
        }

        @Override
        public boolean isClosed() throws SQLException {
            return rows.isClosed();
        }

        @Override
        public void close() throws SQLException {
            rows.close();
        }
    }

    record Streamed(ResultStream rows) implements StoredRows {
        @Override
        public boolean next() throws SQLException {
            return rows.next();
        }

        @Override
        public @Nullable Object fetched(int column) throws SQLException {
            return rows.value(column);
        }

        @Override
        public boolean isClosed() throws SQLException {
            return rows.isClosed();
        }

        @Override
        public void close() throws SQLException {
            rows.close();
        }
    }

    final class Listed implements StoredRows {
        private final Iterator<List<@Nullable String>> rows;
        private List<@Nullable String> row = List.of();
        private boolean closed;

        public Listed(List<List<@Nullable String>> rows) {
            this.rows = rows.iterator();
        }

        @Override
        public boolean next() throws SQLException {
            requireOpen();
            row = rows.hasNext() ? rows.next() : List.of();
            return !row.isEmpty();
        }

        @Override
        public @Nullable Object fetched(int column) throws SQLException {
            requireOpen();
            if (column < 1 || column > row.size()) {
                throw new SQLException(
                        row.isEmpty() ? "The result is not on a row." : "There is no column " + column + ".");
            }
            return row.get(column - 1);
        }

        @Override
        public boolean isClosed() {
            return closed;
        }

        @Override
        public void close() {
            closed = true;
        }

        private void requireOpen() throws SQLException {
            if (closed) {
                throw new SQLException("The result is closed.");
            }
        }
    }
}
