package io.teradatamodels.materialize;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;

/** The event times that microbatch models are built for, from the start up to but without the end. */
public record Backfill(LocalDateTime start, LocalDateTime end) {
    /** Both texts are empty when there is no backfill. */
    public static Optional<Backfill> of(String start, String end) {
        if (start.isBlank() && end.isBlank()) {
            return Optional.empty();
        }
        try {
            return Optional.of(Optional.of(new Backfill(moment(start), moment(end)))
                    .filter(range -> range.start.isBefore(range.end))
                    .orElseThrow(() -> new java.time.DateTimeException("backwards")));
        } catch (java.time.DateTimeException invalid) {
            throw new DiagnosticException(
                    "A backfill needs a start and a later end.",
                    "Write -Dteradata.eventTimeStart=2024-01-01 -Dteradata.eventTimeEnd=2024-02-01. The end is left out.");
        }
    }

    static LocalDateTime moment(String text) {
        return text.length() > 10
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }
}
