package io.teradatamodels.local;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.sql.value.Values;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The setters of {@link PreparedStatement}: each turns a Java value into a literal. */
class Parameters {
    private final List<@Nullable Scalar> values = new ArrayList<>();
    private final TransactionMode mode;

    Parameters(TransactionMode mode) {
        this.mode = mode;
    }

    List<Scalar> parameters() throws SQLException {
        if (values.contains(null)) {
            throw new SQLException("Parameter " + (values.indexOf(null) + 1) + " has not been set.", "07001");
        }
        return List.copyOf(values);
    }

    boolean isSet(int index) {
        return index <= values.size() && values.get(index - 1) != null;
    }

    public void clearParameters() {
        values.clear();
    }

    public void setNull(int index, int jdbcType) {
        set(
                index,
                new Scalar.Null(
                        switch (jdbcType) {
                            case Types.CHAR, Types.VARCHAR -> text("");
                            case Types.DATE -> SqlType.Simple.DATE;
                            case Types.TIME, Types.TIME_WITH_TIMEZONE -> new SqlType.Time(0, false);
                            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> new SqlType.Timestamp(0, false);
                            case Types.BINARY, Types.VARBINARY -> new SqlType.Bytes(SqlType.Bytes.Kind.VARBYTE, 1);
                            default -> SqlType.Integral.INTEGER;
                        }));
    }

    public void setObject(int index, @Nullable Object value, int jdbcType) {
        if (value == null) {
            setNull(index, jdbcType);
        } else {
            set(index, literal(value));
        }
    }

    public void setObject(int index, @Nullable Object value) {
        setObject(index, value, Types.VARCHAR);
    }

    public void setString(int index, @Nullable String value) {
        setObject(index, value);
    }

    public void setByte(int index, byte value) {
        setObject(index, value);
    }

    public void setShort(int index, short value) {
        setObject(index, value);
    }

    public void setInt(int index, int value) {
        setObject(index, value);
    }

    public void setLong(int index, long value) {
        setObject(index, value);
    }

    public void setFloat(int index, float value) {
        setObject(index, value);
    }

    public void setDouble(int index, double value) {
        setObject(index, value);
    }

    public void setBigDecimal(int index, @Nullable BigDecimal value) {
        setObject(index, value, Types.DECIMAL);
    }

    /** The array may be null. Maven's plugin tools cannot parse the annotation that would say so. */
    public void setBytes(int index, byte[] value) {
        setObject(index, value, Types.VARBINARY);
    }

    public void setDate(int index, java.sql.@Nullable Date value) {
        setObject(index, value, Types.DATE);
    }

    public void setTime(int index, java.sql.@Nullable Time value) {
        setObject(index, value, Types.TIME);
    }

    public void setTimestamp(int index, java.sql.@Nullable Timestamp value) {
        setObject(index, value, Types.TIMESTAMP);
    }

    private void set(int index, Scalar value) {
        while (values.size() < index) {
            values.add(null);
        }
        values.set(index - 1, value);
    }

    private SqlType text(String value) {
        return SqlType.Text.varchar(
                        value.length(), Latin.holds(value) ? SqlType.CharacterSet.LATIN : SqlType.CharacterSet.UNICODE)
                .with(mode.caseRule());
    }

    private Scalar literal(Object value) {
        if (value instanceof String string) {
            return new Scalar.Literal(text(string), string);
        }
        if (value instanceof BigDecimal number) {
            if (Math.max(number.scale(), number.precision() - Math.min(0, number.scale()))
                    > SqlType.Decimal.MAXIMUM_PRECISION) {
                throw new Failure(ErrorCode.NUMERIC_OVERFLOW, "Numeric overflow: a DECIMAL has at most 38 digits.");
            }
            return new Scalar.Literal(
                    new SqlType.Decimal(SqlType.Decimal.MAXIMUM_PRECISION, Math.max(0, number.scale())),
                    number.toPlainString());
        }
        if (value instanceof Double || value instanceof Float) {
            return new Scalar.Literal(SqlType.Simple.FLOAT, Values.encode(SqlType.Simple.FLOAT, value));
        }
        if (value instanceof Number) {
            return new Scalar.Literal(
                    value instanceof Long ? SqlType.Integral.BIGINT : SqlType.Integral.INTEGER, value.toString());
        }
        if (value instanceof byte[] bytes) {
            return new Scalar.Literal(
                    new SqlType.Bytes(SqlType.Bytes.Kind.VARBYTE, bytes.length),
                    HexFormat.of().withUpperCase().formatHex(bytes));
        }
        if (value instanceof java.sql.Date || value instanceof LocalDate) {
            return new Scalar.Literal(
                    SqlType.Simple.DATE, (value instanceof java.sql.Date date ? date.toLocalDate() : value).toString());
        }
        if (value instanceof java.sql.Time || value instanceof LocalTime) {
            LocalTime time = value instanceof java.sql.Time old ? old.toLocalTime() : (LocalTime) value;
            return moment(
                    new SqlType.Time(precision(time), false),
                    time.atDate(LocalDate.EPOCH).atOffset(ZoneOffset.UTC));
        }
        if (value instanceof java.sql.Timestamp || value instanceof LocalDateTime) {
            LocalDateTime time =
                    value instanceof java.sql.Timestamp old ? old.toLocalDateTime() : (LocalDateTime) value;
            return moment(new SqlType.Timestamp(precision(time), false), time.atOffset(ZoneOffset.UTC));
        }
        if (value instanceof OffsetDateTime time) {
            return moment(new SqlType.Timestamp(precision(time), true), time);
        }
        throw Failure.unsupported("A parameter of " + value.getClass());
    }

    private static Scalar moment(SqlType type, OffsetDateTime value) {
        return new Scalar.Literal(type, Values.display(type, value));
    }

    private static int precision(TemporalAccessor time) {
        return StringUtils.stripEnd(Integer.toString(1_000_000 + time.get(ChronoField.MICRO_OF_SECOND)), "0")
                        .length()
                - 1;
    }
}
