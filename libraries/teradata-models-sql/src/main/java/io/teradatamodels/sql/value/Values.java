package io.teradatamodels.sql.value;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.FormatPhrases;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Moves values between their stored text and Java. In Java an exact number is a BigDecimal, a FLOAT a Double, an interval a
 * Long, a period a {@link PeriodValue}, and any date or time an OffsetDateTime. All else is a String.
 */
public final class Values {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern("xxx", Locale.ROOT);

    private Values() {}

    public static Object decode(SqlType type, String stored) {
        if (type == SqlType.Simple.FLOAT) {
            if (stored.endsWith("inf") || stored.endsWith("nan")) {
                throw Failure.overflow();
            }
            return Double.parseDouble(stored);
        }
        if (type.isNumeric()) {
            BigDecimal number = new BigDecimal(stored);
            return type.equals(SqlType.Number.FLOATING) ? Numbers.withoutTrailingZeros(number) : number;
        }
        if (type.isTemporal()) {
            return moment(type, stored);
        }
        if (type instanceof SqlType.Period period) {
            return new PeriodValue(
                    moment(period.element(), StringUtils.substringBefore(stored, '/')),
                    moment(period.element(), StringUtils.substringAfter(stored, '/')));
        }
        return type instanceof SqlType.Interval ? Long.valueOf(stored) : stored;
    }

    /** A value as it is stored, rounded to its type. It fails as Teradata does if the value does not fit. */
    public static String encode(SqlType type, Object value) {
        if (type == SqlType.Simple.FLOAT) {
            double real = ((Number) value).doubleValue();
            if (!Double.isFinite(real)) {
                throw Failure.overflow();
            }
            return Double.toString(real);
        }
        if (type.isNumeric()) {
            return Numbers.fit(type, Numbers.exact(value)).toPlainString();
        }
        if (type instanceof SqlType.Interval interval) {
            return Long.toString(Intervals.fit(interval, (Long) value));
        }
        if (type instanceof SqlType.Period period) {
            PeriodValue bounds = (PeriodValue) value;
            String begin = encode(period.element(), bounds.begin());
            String end = encode(period.element(), bounds.end());
            // Cutting the bounds to their type may leave nothing between them.
            decode(type, begin + "/" + end);
            return begin + "/" + end;
        }
        return type.isTemporal() ? moment(type, (OffsetDateTime) value) : value.toString();
    }

    /** The stored form of a literal. */
    public static String literal(SqlType type, String text, TimeSettings settings) {
        return type.isTemporal() || type instanceof SqlType.Period || type instanceof SqlType.Interval
                ? encode(type, TextForms.read(type, text, Optional.empty(), settings))
                : text;
    }

    /** A value as JDBC's getString gives it. */
    public static String display(SqlType type, Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (type == SqlType.Simple.DATE) {
            return ((OffsetDateTime) value).toLocalDate().toString();
        }
        return value instanceof Double ? value.toString() : TextForms.write(type, value, Optional.empty());
    }

    /** A date as Teradata stores it, and shows it to arithmetic. */
    static int integerDate(OffsetDateTime day) {
        return (day.getYear() - 1900) * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
    }

    public static OffsetDateTime midnight(LocalDate day) {
        return day.atStartOfDay().atOffset(ZoneOffset.UTC);
    }

    /** The smallest step that a date, time or timestamp can take. */
    public static Duration granule(SqlType type) {
        if (!(type instanceof SqlType.Time || type instanceof SqlType.Timestamp)) {
            return Duration.ofDays(1);
        }
        return Duration.ofNanos(
                BigInteger.TEN.pow(9 - FormatPhrases.fractionDigits(type)).longValue());
    }

    private static OffsetDateTime moment(SqlType type, String stored) {
        int end = type.isZoned() ? stored.length() - 6 : stored.length();
        ZoneOffset zone = type.isZoned() ? ZoneOffset.of(stored.substring(end)) : ZoneOffset.UTC;
        return inUtc(type, stored.substring(0, end)).atOffset(ZoneOffset.UTC).withOffsetSameInstant(zone);
    }

    private static LocalDateTime inUtc(SqlType type, String stored) {
        if (type instanceof SqlType.Time) {
            return LocalDate.EPOCH.atTime(LocalTime.parse(stored));
        }
        // LocalDate.parse is many times slower.
        LocalDate day = LocalDate.of(
                Integer.parseInt(stored, 0, 4, 10),
                Integer.parseInt(stored, 5, 7, 10),
                Integer.parseInt(stored, 8, 10, 10));
        return type == SqlType.Simple.DATE ? day.atStartOfDay() : day.atTime(LocalTime.parse(stored.substring(11)));
    }

    private static String moment(SqlType type, OffsetDateTime value) {
        OffsetDateTime utc = type == SqlType.Simple.DATE ? value : value.withOffsetSameInstant(ZoneOffset.UTC);
        if (utc.getYear() < 1 || utc.getYear() > 9999) {
            throw type == SqlType.Simple.DATE
                    ? new Failure(ErrorCode.INVALID_DATE, "Invalid date.")
                    : new Failure(ErrorCode.DATETIME_OVERFLOW, "DateTime field overflow.");
        }
        if (type == SqlType.Simple.DATE) {
            return utc.toLocalDate().toString();
        }
        String clock = CLOCK.format(utc.minusNanos(utc.getNano() % granule(type).toNanos()));
        String day = type instanceof SqlType.Time ? "" : utc.toLocalDate() + " ";
        String zone = type.isZoned() ? ZONE.format(value) : "";
        return day + clock + zone;
    }
}
