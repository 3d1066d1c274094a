package io.teradatamodels.local.duckdb;

import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Numbers;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * How each Teradata type is held in DuckDB. This is part of the stored format. A translated expression always has
 * exactly the DuckDB type that its Teradata type has here; a condition is a BOOLEAN.
 *
 * <ul>
 *   <li>CHAR and BYTE values are held padded to their length, and bytes as hexadecimal text.
 *   <li>Times and timestamps are held in UTC. A zoned one is text: UTC, then its own displacement.
 *   <li>An interval is a count of months, or of microseconds.
 *   <li>A period is text: its bounds, with a slash between. The bounds have a fixed width, so periods sort as text.
 * </ul>
 */
public final class Storage {

    private Storage() {}

    /** The DuckDB type that holds a Teradata type. */
    public static String type(SqlType type) {
        if (type instanceof SqlType.Other) {
            throw Failure.unsupported("The type " + type.sql());
        }
        if (type instanceof SqlType.Integral integral) {
            return integral == SqlType.Integral.BYTEINT ? "TINYINT" : integral.name();
        }
        if (type instanceof SqlType.Decimal || type instanceof SqlType.Number) {
            return Numbers.digits(type).sql();
        }
        if (type == SqlType.Simple.FLOAT) {
            return "DOUBLE";
        }
        if (type == SqlType.Simple.DATE) {
            return "DATE";
        }
        if (type.isTemporal() && !type.isZoned()) {
            return type instanceof SqlType.Time ? "TIME" : "TIMESTAMP";
        }
        return type instanceof SqlType.Interval ? "BIGINT" : "VARCHAR";
    }

    /** Whether Java can write a result's value as DuckDB would. Such a value is fetched as it is, which is far quicker than fetching text. */
    public static boolean isShownAlike(SqlType type) {
        return type instanceof SqlType.Integral || type instanceof SqlType.Decimal || type == SqlType.Simple.DATE;
    }

    /** An expression that DuckDB compares and sorts as Teradata does the value. */
    public static String key(String value, SqlType type) {
        return key(value, type, isCaseSpecific(type));
    }

    public static boolean isCaseSpecific(SqlType type) {
        return !(type instanceof SqlType.Text text) || text.caseRule() != SqlType.CaseRule.NOT_CASESPECIFIC;
    }

    public static String key(String value, SqlType type, boolean caseSpecific) {
        if (type instanceof SqlType.Text) {
            return caseSpecific ? "rtrim(" + value + ", ' ')" : "upper(rtrim(" + value + ", ' '))";
        }
        if (type instanceof SqlType.Bytes) {
            return "rtrim(" + value + ", '0')";
        }
        boolean zoned = type instanceof SqlType.Period period ? period.element().isZoned() : type.isZoned();
        return zoned ? "regexp_replace(" + value + ", '[+-]\\d\\d:\\d\\d', '', 'g')" : value;
    }

    /** What {@link #key} gives for some text. Outside ASCII, Java and DuckDB may not agree on letter case or order, so there it is empty. */
    public static Optional<String> keyOfText(String text, boolean caseSpecific) {
        return Optional.of(text)
                .filter(StringUtils::isAsciiPrintable)
                .map(ascii -> StringUtils.stripEnd(caseSpecific ? ascii : ascii.toUpperCase(Locale.ROOT), " "));
    }

    /** Whether two values of the type can be equal though they are stored differently. */
    public static boolean needsKey(SqlType type) {
        return !key("", type).isEmpty();
    }

    /** Text as a DuckDB expression. */
    public static String quote(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }
}
