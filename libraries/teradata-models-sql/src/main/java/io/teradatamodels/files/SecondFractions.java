package io.teradatamodels.files;

import io.teradatamodels.sql.types.SqlType;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/** The fractions of a second in an INTERVAL or a PERIOD. The database reads those as text, and would cut a long fraction or fail with no line. */
final class SecondFractions {
    private SecondFractions() {}

    /** The text without the zeros that its type has no room for; or null if other digits would be lost. */
    static @Nullable String fitted(String text, SqlType type) {
        if (type instanceof SqlType.Interval interval) {
            return fitted(text, interval.last() == SqlType.Interval.Field.SECOND ? interval.fraction() : 0);
        }
        if (type instanceof SqlType.Period period && period.element() instanceof SqlType.Timestamp timestamp) {
            return fitted(text, timestamp.precision());
        }
        if (type instanceof SqlType.Period period && period.element() instanceof SqlType.Time time) {
            return fitted(text, time.precision());
        }
        return text;
    }

    private static @Nullable String fitted(String text, int precision) {
        String fitted = text;
        for (int point = text.lastIndexOf('.'); point >= 0; point = text.lastIndexOf('.', point - 1)) {
            int end = point + 1;
            for (; end < text.length() && CharUtils.isAsciiNumeric(text.charAt(end)); end++) {
                if (end > point + precision && text.charAt(end) != '0') {
                    return null;
                }
            }
            int kept = precision == 0 ? point : point + 1 + precision;
            if (end > kept) {
                fitted = fitted.substring(0, kept) + fitted.substring(end);
            }
        }
        return fitted;
    }
}
