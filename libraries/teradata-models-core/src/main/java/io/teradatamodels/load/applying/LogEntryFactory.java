package io.teradatamodels.load.applying;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.load.file.FileSummary;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.log.StampedRows;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.spec.LoadSpec;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes the log entries of one run's files.
 *
 * @param lastOrder the highest place in the order of files that an earlier run gave
 * @param guessedTypes whether this run makes the table with no value to go by
 */
public record LogEntryFactory(
        LoadSpec load, IncomingRows input, LocalDate today, long lastOrder, boolean guessedTypes) {
    /** The digest by which a finished entry records the load's settings. */
    public static String settingsDigest(LoadSpec load) {
        return Checksums.of(load.written());
    }

    public LogEntry of(int file, LogEntry.Progress progress, boolean overwrote) {
        Delivery delivery = input.deliveries().get(file);
        Optional<LogEntry> earlier = delivery.earlier();
        LocalDate date = earlier.map(LogEntry::date).orElse(today);
        LogEntry.Memory memory = new LogEntry.Memory(
                earlier.map(LogEntry::order).orElse(lastOrder + 1 + file),
                Collections.max(List.of(today, earlier.map(LogEntry::lastDate).orElse(today))),
                versions(delivery),
                values(file),
                input.survey().spellings(input.deliveries()),
                stamps(delivery, date),
                overwrote || earlier.filter(LogEntry::overwrote).isPresent(),
                guessedTypes,
                load.landing().archive().isPresent());
        return new LogEntry(delivery.file().name(), date, delivery.file().checksum(), progress, Optional.of(memory));
    }

    /** A mended file adds its new rows to those that were applied before. */
    private Optional<ValuesSummary> values(int file) {
        Optional<ValuesSummary> earlier = input.deliveries().get(file).standing() instanceof Delivery.Mended mended
                ? mended.entry().values()
                : Optional.empty();
        return Stream.concat(earlier.stream(), input.values(file).stream()).reduce(ValuesSummary::plus);
    }

    private static List<FileSummary.Version> versions(Delivery delivery) {
        List<FileSummary.Version> versions =
                new ArrayList<>(List.of(delivery.summary().version()));
        if (delivery.standing() instanceof Delivery.Mended mended
                && mended.entry().finished()) {
            versions.addAll(mended.entry().versions());
        }
        return versions.stream().distinct().toList();
    }

    /** The stamps that every row of a file has. Rows that an earlier run applied may lack one, and a run for an earlier date stamps a date outside the entry's. */
    private LogEntry.Stamps stamps(Delivery delivery, LocalDate date) {
        LogEntry.Stamps stamps = StampedRows.current(load);
        Optional<LogEntry> earlier =
                delivery.earlier().filter(entry -> entry.progress().applied() > 0);
        if (earlier.isPresent()) {
            stamps = stamps.sharedWith(earlier.get().stamps());
        }
        return today.isBefore(date) ? new LogEntry.Stamps(stamps.file(), Optional.empty()) : stamps;
    }
}
