package io.teradatamodels.compile.node;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The event times that a sampled build reads, from the start up to but without the end. */
public record SampleWindow(LocalDateTime start, LocalDateTime end) {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,4}) *(hour|day|month|year)s?");
    private static final String HINT =
            "Write '3 days', in hours, days, months or years; or {start: 2024-01-01, end: 2024-02-01}, whose end is left out.";

    /** Reads dbt's forms. A span reaches back from the run's date, or from now in UTC if there is none. */
    public static SampleWindow parse(String written, Optional<LocalDate> runDate) {
        Matcher span = SPAN.matcher(written.strip().toLowerCase(Locale.ROOT));
        if (span.matches()) {
            LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
            LocalDateTime latest = runDate.filter(date -> !date.equals(now.toLocalDate()))
                    .map(date -> date.atTime(LocalTime.MAX))
                    .orElse(now);
            return before(latest, Integer.parseInt(span.group(1)), span.group(2));
        }
        Value range = YamlReader.read(new SourceText(Position.startOf("teradata.sample"), written));
        if (!range.isMap() || !range.map().keySet().equals(Set.of("start", "end"))) {
            throw notAWindow(written);
        }
        try {
            SampleWindow window =
                    new SampleWindow(Moments.parse(range.text("start")), Moments.parse(range.text("end")));
            if (!window.start.isBefore(window.end)) {
                throw new DiagnosticException("The sample's end is not after its start.", HINT);
            }
            return window;
        } catch (DateTimeException invalid) {
            throw notAWindow(written);
        }
    }

    /** As in dbt, the window starts with a whole period. It ends with the hour or the day, so that a DATE column keeps today. */
    private static SampleWindow before(LocalDateTime latest, int count, String period) {
        LocalDateTime hour = latest.truncatedTo(ChronoUnit.HOURS);
        LocalDateTime day = latest.truncatedTo(ChronoUnit.DAYS);
        return switch (period) {
            case "hour" -> new SampleWindow(hour.minusHours(count), hour.plusHours(1));
            case "day" -> new SampleWindow(day.minusDays(count), day.plusDays(1));
            case "month" -> new SampleWindow(day.withDayOfMonth(1).minusMonths(count), day.plusDays(1));
            default -> new SampleWindow(day.withDayOfYear(1).minusYears(count), day.plusDays(1));
        };
    }

    private static DiagnosticException notAWindow(String written) {
        return new DiagnosticException("teradata.sample is '" + written + "', which is not a window of time.", HINT);
    }

    /** A query in parentheses for the rows of a relation that lie in the window. */
    public String rowsOf(String relation, Name eventTime) {
        return SqlTemplate.of(
                        "(SELECT * FROM ${relation} WHERE ${time} >= TIMESTAMP ${start} AND ${time} < TIMESTAMP ${end})")
                .with("relation", relation)
                .with("time", eventTime)
                .withLiteral("start", Moments.text(start))
                .withLiteral("end", Moments.text(end))
                .sql();
    }

    /** In the form that {@link #parse} reads, so that a retry on a later day has the same window. */
    @Override
    public String toString() {
        return "{start: '" + Moments.text(start) + "', end: '" + Moments.text(end) + "'}";
    }
}
