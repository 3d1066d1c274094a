package io.teradatamodels.files;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One way in which people write the values of a column. */
public enum Spelling {
    POINT_NUMBER,
    COMMA_NUMBER,
    FLOAT,
    /** A whole number with spaces between its thousands, which shows nothing of the decimal mark. */
    SPACED_NUMBER,
    FLAG,
    YEAR_FIRST,
    DAY_FIRST,
    MONTH_FIRST,
    /** A date with the name of its month, in either order. */
    MONTH_NAME,
    TIME;

    /** No number or date is longer, and parsing a huge number would take minutes. */
    private static final int LONGEST_VALUE = 400;

    private static final Pattern SHORT_YEAR_LAST =
            Pattern.compile("(\\d\\d?[-/. ]\\w{1,9}[-/. ])(\\d\\d(?:[ T].{1,30})?)");

    /** A BigDecimal, a Double or one of java.time's values; or null if the text is not spelt this way. */
    @Nullable
    Object read(String text) {
        if (text.isEmpty() || text.length() > LONGEST_VALUE) {
            return null;
        }
        return switch (this) {
            case POINT_NUMBER -> WrittenNumber.withPoint(text);
            case COMMA_NUMBER -> WrittenNumber.withComma(text);
            case FLOAT -> WrittenNumber.withExponent(text);
            case SPACED_NUMBER -> StringUtils.containsNone(text, '.', ',') ? WrittenNumber.withComma(text) : null;
            case FLAG -> flag(text);
            case YEAR_FIRST -> yearFirst(text);
            case DAY_FIRST -> WrittenMoment.dayFirst(text, false).value();
            case MONTH_FIRST -> WrittenMoment.monthFirst(text, false).value();
            case MONTH_NAME -> withMonthName(text).value();
            case TIME -> WrittenMoment.timeOfDay(text).value();
        };
    }

    private static @Nullable Object yearFirst(String text) {
        LocalDate usual = WrittenMoment.isoDate(text);
        return usual == null ? WrittenMoment.yearFirst(text).value() : usual;
    }

    private static WrittenMoment withMonthName(String text) {
        return Character.isDigit(text.charAt(0))
                ? WrittenMoment.dayFirst(text, true)
                : WrittenMoment.monthFirst(text, true);
    }

    private static @Nullable BigDecimal flag(String text) {
        if (text.equalsIgnoreCase("true")) {
            return BigDecimal.ONE;
        }
        return text.equalsIgnoreCase("false") ? BigDecimal.ZERO : null;
    }

    /** Whether text has the look of a date, even of one that does not exist. */
    static boolean looksLikeDate(String text) {
        return WrittenMoment.yearFirst(text).hasForm();
    }

    /** Whether text would be a date, but that its year has two digits. */
    static boolean hasShortYear(String text) {
        Matcher parts = SHORT_YEAR_LAST.matcher(text);
        if (!parts.matches()) {
            return false;
        }
        String yearLast = parts.group(1) + "20" + parts.group(2);
        return YEAR_FIRST.read("20" + text) != null
                || Stream.of(DAY_FIRST, MONTH_FIRST, MONTH_NAME).anyMatch(order -> order.read(yearLast) != null);
    }

    /** A quick way to rule out a number. */
    static boolean looksLikeIsoDate(String text) {
        return text.length() >= 10 && text.charAt(4) == '-' && text.charAt(7) == '-';
    }
}
