package io.teradatamodels.local;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.StoredRows;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.PeriodValue;
import io.teradatamodels.sql.value.Values;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** The methods of {@link ResultSet}, behind a {@link Facade}. */
final class LocalResultSet {
    /** The methods of {@link Struct}, which is how JDBC shows a period. */
    record Bounds(String getSQLTypeName, Object begin, Object end) {
        public Object[] getAttributes() {
            return new Object[] {begin, end};
        }

        @Override
        public String toString() {
            return "(" + begin + ", " + end + ")";
        }
    }

    private static final int WHOLE_SECONDS = "2024-01-31 23:59:00".length();

    private final Statement statement;
    private final List<ResultColumn> columns;
    private final ResultColumns.Labels labels;
    private final StoredRows stored;
    private final int maximumRows;
    private int row;
    private boolean wasNull;

    LocalResultSet(Statement statement, StatementResult.Rows rows, ResultColumns.Labels labels, int maximumRows) {
        this.labels = labels;
        this.statement = statement;
        this.columns = rows.columns();
        this.stored = rows.stored();
        this.maximumRows = maximumRows;
    }

    public boolean next() throws SQLException {
        row++;
        return (maximumRows == 0 || row <= maximumRows) && stored.next();
    }

    public int getRow() {
        return row;
    }

    public boolean wasNull() {
        return wasNull;
    }

    public int findColumn(String label) throws SQLException {
        return 1
                + IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).variable().name().text().equalsIgnoreCase(label)
                                || label.equalsIgnoreCase(
                                        columns.get(i).variable().title().orElse(null)))
                        .findFirst()
                        .orElseThrow(() -> new SQLException("There is no column " + label + ".", "42S22"));
    }

    public ResultSetMetaData getMetaData() {
        return Facade.of(ResultSetMetaData.class, new ResultColumns(columns, labels));
    }

    public Statement getStatement() {
        return statement;
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public boolean rowInserted() {
        return false;
    }

    public boolean rowUpdated() {
        return false;
    }

    public boolean rowDeleted() {
        return false;
    }

    public boolean isClosed() throws SQLException {
        return stored.isClosed();
    }

    public void close() throws SQLException {
        stored.close();
    }

    public @Nullable String getString(int column) throws SQLException {
        SqlType type = type(column);
        // Not decoding the usual types saves time in an export of millions of values.
        if (type instanceof SqlType.Integral || type == SqlType.Simple.DATE || type instanceof SqlType.Text) {
            return text(column);
        }
        if (type instanceof SqlType.Timestamp timestamp && !timestamp.zoned()) {
            String text = text(column);
            return text == null ? null : withFraction(text, timestamp.precision());
        }
        return value(column).map(value -> Values.display(type, value)).orElse(null);
    }

    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        String text = getString(column);
        try {
            return text == null ? null : new BigDecimal(text.strip());
        } catch (NumberFormatException notNumber) {
            throw mismatch(column, "a number");
        }
    }

    public long getLong(int column) throws SQLException {
        return number(column).longValue();
    }

    public int getInt(int column) throws SQLException {
        return number(column).intValue();
    }

    public short getShort(int column) throws SQLException {
        return number(column).shortValue();
    }

    public byte getByte(int column) throws SQLException {
        return number(column).byteValue();
    }

    public double getDouble(int column) throws SQLException {
        return number(column).doubleValue();
    }

    public float getFloat(int column) throws SQLException {
        return number(column).floatValue();
    }

    public boolean getBoolean(int column) throws SQLException {
        return number(column).signum() != 0;
    }

    /** Gives a byte[]. Maven's plugin tools read every source, and cannot parse an annotation on an array. */
    public @Nullable Object getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return getBytes(column) instanceof byte[] bytes ? new ByteArrayInputStream(bytes) : null;
    }

    public @Nullable Clob getClob(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new SerialClob(text.toCharArray());
    }

    public @Nullable Blob getBlob(int column) throws SQLException {
        return getBytes(column) instanceof byte[] bytes ? new SerialBlob(bytes) : null;
    }

    public java.sql.@Nullable Date getDate(int column) throws SQLException {
        return moment(column)
                .map(moment -> java.sql.Date.valueOf(moment.toLocalDate()))
                .orElse(null);
    }

    public java.sql.@Nullable Time getTime(int column) throws SQLException {
        return moment(column)
                .map(moment -> java.sql.Time.valueOf(moment.toLocalTime()))
                .orElse(null);
    }

    public java.sql.@Nullable Timestamp getTimestamp(int column) throws SQLException {
        return moment(column)
                .map(moment -> java.sql.Timestamp.valueOf(moment.toLocalDateTime()))
                .orElse(null);
    }

    public @Nullable Object getObject(int column) throws SQLException {
        return value(column).map(value -> object(type(column), value)).orElse(null);
    }

    public <T> @Nullable T getObject(int column, Class<T> wanted) throws SQLException {
        Object value = getObject(column);
        if (value == null || wanted.isInstance(value)) {
            return wanted.cast(value);
        }
        return wanted.cast(
                switch (wanted.getSimpleName()) {
                    case "String" -> getString(column);
                    case "BigDecimal" -> getBigDecimal(column);
                    case "Long" -> getLong(column);
                    case "Integer" -> getInt(column);
                    case "Double" -> getDouble(column);
                    case "LocalDate" -> moment(column).orElseThrow().toLocalDate();
                    case "LocalTime" -> moment(column).orElseThrow().toLocalTime();
                    case "LocalDateTime" -> moment(column).orElseThrow().toLocalDateTime();
                    case "OffsetDateTime" -> moment(column).orElseThrow();
                    default -> throw mismatch(column, wanted.getSimpleName());
                });
    }

    private static Object object(SqlType type, Object value) {
        if (type instanceof SqlType.Integral) {
            return type == SqlType.Integral.BIGINT
                    ? (Object) ((BigDecimal) value).longValue()
                    : (Object) ((BigDecimal) value).intValue();
        }
        if (value instanceof OffsetDateTime moment) {
            if (type == SqlType.Simple.DATE) {
                return java.sql.Date.valueOf(moment.toLocalDate());
            }
            return type instanceof SqlType.Time
                    ? java.sql.Time.valueOf(moment.toLocalTime())
                    : java.sql.Timestamp.valueOf(moment.toLocalDateTime());
        }
        if (value instanceof PeriodValue bounds && type instanceof SqlType.Period period) {
            return Facade.of(
                    Struct.class,
                    new Bounds(
                            new JdbcType(type).name(),
                            object(period.element(), bounds.begin()),
                            object(period.element(), bounds.end())));
        }
        if (type instanceof SqlType.Bytes) {
            return HexFormat.of().parseHex((String) value);
        }
        return type instanceof SqlType.Interval ? Values.display(type, value) : value;
    }

    private SqlType type(int column) {
        return columns.get(column - 1).variable().type();
    }

    private Optional<Object> value(int column) throws SQLException {
        Object value = stored.value(column, type(column));
        wasNull = value == null;
        return Optional.ofNullable(value);
    }

    private @Nullable String text(int column) throws SQLException {
        String text = stored.text(column);
        wasNull = text == null;
        return text;
    }

    /** A stored timestamp may have any number of digits after its seconds. */
    private static String withFraction(String timestamp, int digits) {
        String padded = timestamp.length() == WHOLE_SECONDS ? timestamp + ".000000" : timestamp + "00000";
        return padded.substring(0, digits == 0 ? WHOLE_SECONDS : WHOLE_SECONDS + 1 + digits);
    }

    private BigDecimal number(int column) throws SQLException {
        return requireNonNullElse(getBigDecimal(column), BigDecimal.ZERO);
    }

    private Optional<OffsetDateTime> moment(int column) throws SQLException {
        Optional<Object> value = value(column);
        if (value.isPresent() && !type(column).isTemporal()) {
            throw mismatch(column, "a date or time");
        }
        return value.map(OffsetDateTime.class::cast);
    }

    private SQLException mismatch(int column, String wanted) {
        return new SQLException(
                "Column " + column + " is " + type(column).sql() + ", and cannot be read as " + wanted + ".", "22018");
    }
}
