package io.teradatamodels.local;

import io.teradatamodels.local.workspace.StatementResult;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The further methods of {@link CallableStatement}, which read a procedure's OUT values by the number of their question mark. */
final class LocalCall extends LocalStatement {
    private final Set<Integer> registered = new HashSet<>();
    private Map<Integer, Integer> columnByMarker = Map.of();
    private @Nullable LocalResultSet row;

    LocalCall(LocalConnection connection, String prepared) {
        super(CallableStatement.class, connection, prepared);
    }

    /** A value has the type of its parameter, whichever one is named here. */
    public void registerOutParameter(int index, int jdbcType) {
        registered.add(index);
    }

    public void registerOutParameter(int index, int jdbcType, int scale) {
        registered.add(index);
    }

    public void registerOutParameter(int index, int jdbcType, String typeName) {
        registered.add(index);
    }

    @Override
    List<Object> heldValues() throws SQLException {
        row = null;
        registered.stream().filter(index -> !isSet(index)).forEach(index -> setNull(index, Types.INTEGER));
        return super.heldValues();
    }

    @Override
    List<StatementResult> take(StatementResult.Outputs outputs) throws SQLException {
        columnByMarker = outputs.columnByMarker();
        row = new LocalResultSet(facade, outputs.row(), connection.labels, 0);
        row.next();
        return List.of();
    }

    private LocalResultSet row() throws SQLException {
        if (row == null) {
            throw new SQLException("No call has given OUT values.", "HY010");
        }
        return row;
    }

    private int column(int index) throws SQLException {
        Integer column = columnByMarker.get(index);
        if (column == null || !registered.contains(index)) {
            throw new SQLException("Parameter " + index + " is not a registered OUT parameter.", "07009");
        }
        return column;
    }

    public boolean wasNull() throws SQLException {
        return row().wasNull();
    }

    public @Nullable String getString(int index) throws SQLException {
        return row().getString(column(index));
    }

    public boolean getBoolean(int index) throws SQLException {
        return row().getBoolean(column(index));
    }

    public byte getByte(int index) throws SQLException {
        return row().getByte(column(index));
    }

    public short getShort(int index) throws SQLException {
        return row().getShort(column(index));
    }

    public int getInt(int index) throws SQLException {
        return row().getInt(column(index));
    }

    public long getLong(int index) throws SQLException {
        return row().getLong(column(index));
    }

    public float getFloat(int index) throws SQLException {
        return row().getFloat(column(index));
    }

    public double getDouble(int index) throws SQLException {
        return row().getDouble(column(index));
    }

    public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
        return row().getBigDecimal(column(index));
    }

    public @Nullable Object getBytes(int index) throws SQLException {
        return row().getBytes(column(index));
    }

    public @Nullable Date getDate(int index) throws SQLException {
        return row().getDate(column(index));
    }

    public @Nullable Time getTime(int index) throws SQLException {
        return row().getTime(column(index));
    }

    public @Nullable Timestamp getTimestamp(int index) throws SQLException {
        return row().getTimestamp(column(index));
    }

    public @Nullable Clob getClob(int index) throws SQLException {
        return row().getClob(column(index));
    }

    public @Nullable Blob getBlob(int index) throws SQLException {
        return row().getBlob(column(index));
    }

    public @Nullable Object getObject(int index) throws SQLException {
        return row().getObject(column(index));
    }

    public <T> @Nullable T getObject(int index, Class<T> wanted) throws SQLException {
        return row().getObject(column(index), wanted);
    }
}
