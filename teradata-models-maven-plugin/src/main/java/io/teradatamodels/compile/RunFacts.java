package io.teradatamodels.compile;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** {@code $run}, and the rest of what a run brings to its templates. */
public record RunFacts(
        String id, Instant startedAt, LocalDate date, Map<String, String> environment, Consumer<String> log) {
    /** How templates see a moment: in UTC, as the text of a timestamp. */
    public static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    Map<String, Object> variable() {
        return Map.of("id", id, "startedAt", TIMESTAMP.format(startedAt), "date", date.toString());
    }
}
