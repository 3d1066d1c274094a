package io.teradatamodels.load.applying;

import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.load.file.ValuesSummary.Repetition;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps an insert from taking another file's rows in a new spelling, as after a spreadsheet has saved them. The table cannot show that where rows
 * look alike by their nature, or recur from day to day, and so this goes by the summaries of the files' values.
 */
record RespeltCopyGuard(LoadSpec load, IncomingRows input, WorkTable work, LoadLog log, TargetRelation target) {
    private record Original(String description, ValuesSummary values) {}

    void check() {
        if (load.action() != LoadSpec.Action.INSERT) {
            return;
        }
        Deque<Original> latestFirst = new ArrayDeque<>();
        for (LogEntry entry : load.rebuilds() ? List.<LogEntry>of() : log.entries()) {
            if (entry.progress().applied() > 0) {
                entry.values()
                        .ifPresent(
                                values -> latestFirst.push(new Original(entry.file() + " of " + entry.date(), values)));
            }
        }
        for (int file = 0; file < input.deliveries().size(); file++) {
            Delivery delivery = input.deliveries().get(file);
            input.readValues(file, work).ifPresent(values -> {
                if (delivery.standing() instanceof Delivery.New
                        && delivery.objection().isEmpty()
                        && !load.landing().mayRepeat(delivery.file().identity())) {
                    refuseCopy(delivery.file(), values, latestFirst);
                }
                latestFirst.push(new Original(delivery.file().name(), values));
            });
        }
    }

    private void refuseCopy(InputFile file, ValuesSummary values, Deque<Original> originals) {
        for (Original original : originals) {
            if (original.values().digest() == values.digest()) {
                throw target.failure(
                        file.name() + " has the same values as " + original.description() + ". Nothing was changed.",
                        "If it is a copy, move it away. " + file.adviceIfNew());
            }
        }
        // Once some file has been taken in this spelling, it is the feed's own.
        Map<Repetition, Original> repeated = new EnumMap<>(Repetition.class);
        originals.forEach(original -> repeated.putIfAbsent(values.repetitionOf(original.values()), original));
        Original respelt = repeated.get(Repetition.RESPELT);
        if (respelt != null && !repeated.containsKey(Repetition.AS_WRITTEN)) {
            throw target.failure(
                    file.name() + " has the rows of " + respelt.description()
                            + " in another spelling, as if a spreadsheet had saved that file. Nothing was changed.",
                    "If it mends or completes that file, make the change in the file as it was sent, with a text editor. "
                            + file.adviceIfNew());
        }
    }
}
