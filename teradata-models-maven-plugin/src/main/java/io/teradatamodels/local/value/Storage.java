package io.teradatamodels.local.value;

import io.teradatamodels.sql.types.SqlType;

/**
 * How each Teradata type is held in DuckDB. This is part of the stored format. A translated expression always has
 * exactly the DuckDB type that its Teradata type has here; a condition is a BOOLEAN.
 *
 * <ul>
 *   <li>CHAR and BYTE values are held padded to their length.
 *   <li>Times and timestamps are held in UTC, the session's zone. A zoned one is a struct of {@code utc} and its
 *       displacement in minutes, {@code zone}.
 *   <li>An interval is a count of months, or of microseconds.
 *   <li>A period is a struct of its bounds, {@code b} and {@code e}.
 *   <li>A null of a struct type is a null struct, never a struct of nulls.
 * </ul>
 */
public final class Storage {
    /** The digits kept after the point of a NUMBER whose point floats. */
    public static final int FLOATING_SCALE = 15;

    private Storage() {}

    /** The DuckDB type that holds a Teradata type. */
    public static String type(SqlType type) {
        if (type instanceof SqlType.Integral integral) {
            return integral == SqlType.Integral.BYTEINT ? "TINYINT" : integral.name();
        }
        if (type instanceof SqlType.Simple simple) {
            return switch (simple) {
                case FLOAT -> "DOUBLE";
                case DATE -> "DATE";
                case XML -> "VARCHAR";
            };
        }
        if (type instanceof SqlType.Decimal decimal) {
            return decimal.sql();
        }
        if (type instanceof SqlType.Number number) {
            int scale = number.scale().orElse(number.precision().isPresent() ? 0 : FLOATING_SCALE);
            return "DECIMAL(" + number.precision().orElse(SqlType.Decimal.MAXIMUM_PRECISION) + "," + scale + ")";
        }
        if (type instanceof SqlType.Text || type instanceof SqlType.Json) {
            return "VARCHAR";
        }
        if (type instanceof SqlType.Bytes) {
            return "BLOB";
        }
        if (type instanceof SqlType.Time time) {
            return time.zoned() ? "STRUCT(utc TIME, zone SMALLINT)" : "TIME";
        }
        if (type instanceof SqlType.Timestamp timestamp) {
            return timestamp.zoned() ? "STRUCT(utc TIMESTAMP, zone SMALLINT)" : "TIMESTAMP";
        }
        if (type instanceof SqlType.Interval) {
            return "BIGINT";
        }
        if (type instanceof SqlType.Period period) {
            String element = type(period.element());
            return "STRUCT(b " + element + ", e " + element + ")";
        }
        throw Failure.unsupported("The type " + type.sql());
    }

    /** Text as a DuckDB expression. */
    public static String quote(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }
}
