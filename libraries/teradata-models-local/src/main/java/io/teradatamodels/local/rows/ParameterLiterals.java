package io.teradatamodels.local.rows;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.sql.value.Values;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;

/**
 * The literals that the values of parameters stand for. A batch has too many values to write each as text, so one of a usual class is held as it
 * is until its literal is needed.
 */
public record ParameterLiterals(TransactionMode mode) {
    /**
     * A value as a statement holds it: a String, an Integer, a Long, a BigDecimal, a Double, a LocalDate, a LocalDateTime, or else its
     * {@link Scalar}. It fails if no literal stands for the value.
     */
    public Object held(Object value) {
        if (value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof LocalDate) {
            return value;
        }
        if (value instanceof BigDecimal number) {
            if (Math.max(number.scale(), number.precision() - Math.min(0, number.scale()))
                    > SqlType.Decimal.MAXIMUM_PRECISION) {
                throw new Failure(ErrorCode.NUMERIC_OVERFLOW, "Numeric overflow: a DECIMAL has at most 38 digits.");
            }
            return number;
        }
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        }
        if (value instanceof LocalDateTime moment) {
            return moment.truncatedTo(ChronoUnit.MICROS);
        }
        if (value instanceof java.sql.Timestamp moment) {
            return moment.toLocalDateTime().truncatedTo(ChronoUnit.MICROS);
        }
        if (value instanceof Byte || value instanceof Short) {
            return ((Number) value).intValue();
        }
        return value instanceof Double real && Double.isFinite(real) ? real : literal(value);
    }

    /** The null of one of {@link Types}. */
    public Scalar nullOf(int jdbcType) {
        return new Scalar.Null(
                switch (jdbcType) {
                    case Types.CHAR, Types.VARCHAR -> text("");
                    case Types.DATE -> SqlType.Simple.DATE;
                    case Types.TIME, Types.TIME_WITH_TIMEZONE -> new SqlType.Time(0, false);
                    case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> new SqlType.Timestamp(0, false);
                    case Types.BINARY, Types.VARBINARY -> new SqlType.Bytes(SqlType.Bytes.Kind.VARBYTE, 1);
                    default -> SqlType.Integral.INTEGER;
                });
    }

    /** What a {@link #held} value stands for. */
    public Scalar of(Object held) {
        return held instanceof Scalar scalar ? scalar : literal(held);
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
        if (value instanceof LocalDate day) {
            return new Scalar.Literal(SqlType.Simple.DATE, day.toString());
        }
        if (value instanceof java.sql.Time || value instanceof LocalTime) {
            LocalTime time = value instanceof java.sql.Time old ? old.toLocalTime() : (LocalTime) value;
            return moment(
                    new SqlType.Time(precision(time), false),
                    time.atDate(LocalDate.EPOCH).atOffset(ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime time) {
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

    /** The digits that its fraction of a second needs. */
    static int precision(TemporalAccessor time) {
        int digits = 6;
        for (int fraction = time.get(ChronoField.MICRO_OF_SECOND); digits > 0 && fraction % 10 == 0; fraction /= 10) {
            digits--;
        }
        return digits;
    }
}
