package io.teradatamodels.local.workspace;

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

/** A cursor over rows whose every value is text, in its stored form. */
public sealed interface StoredRows extends AutoCloseable {
    boolean next() throws SQLException;

    /** Columns are counted from 1. */
    @Nullable
    String text(int column) throws SQLException;

    /** The same value as {@link Values#decode} gives it. */
    default @Nullable Object value(int column, SqlType type) throws SQLException {
        String text = text(column);
        return text == null ? null : Values.decode(type, text);
    }

    boolean isClosed() throws SQLException;

    @Override
    void close() throws SQLException;

    /** Each column is text, or of a type that {@link Storage#isShownAlike}. */
    record OfDuckDb(ResultSet rows) implements StoredRows {
        @Override
        public boolean next() throws SQLException {
            return rows.next();
        }

        @Override
        public @Nullable String text(int column) throws SQLException {
            Object value = rows.getObject(column);
            return value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, null);
        }

        @Override
        public @Nullable Object value(int column, SqlType type) throws SQLException {
            return type instanceof SqlType.Decimal && rows.getObject(column) instanceof BigDecimal number
                    ? number
                    : StoredRows.super.value(column, type);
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
        public @Nullable String text(int column) throws SQLException {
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
