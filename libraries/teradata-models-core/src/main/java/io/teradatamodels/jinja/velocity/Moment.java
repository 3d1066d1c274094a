package io.teradatamodels.jinja.velocity;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.python.MomentFormats;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** Python's date or datetime, as far as templates use them. */
public record Moment(LocalDateTime time, boolean hasTime) {
    static Moment of(String text) {
        try {
            return text.contains(":")
                    ? new Moment(LocalDateTime.parse(text.replace(' ', 'T')), true)
                    : new Moment(LocalDate.parse(text).atStartOfDay(), false);
        } catch (DateTimeParseException invalid) {
            throw new DiagnosticException("'" + text + "' is not a date.", "Write it as 2024-01-31.");
        }
    }

    Moment plus(Duration duration) {
        return new Moment(time.plus(duration), hasTime);
    }

    public Moment date() {
        return new Moment(time.truncatedTo(ChronoUnit.DAYS), false);
    }

    public int getYear() {
        return time.getYear();
    }

    public int getMonth() {
        return time.getMonthValue();
    }

    public int getDay() {
        return time.getDayOfMonth();
    }

    public String isoformat() {
        return toString().replace(' ', 'T');
    }

    public String strftime(String format) {
        return MomentFormats.format(time, format);
    }

    @Override
    public String toString() {
        return strftime(hasTime ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d");
    }
}
