package io.teradatamodels.load.applying;

import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps an insert from taking a file that has just the values of another, as after a spreadsheet has saved it. Where rows look alike by
 * their nature, the table cannot show that, and so this goes by the digests of the files' values.
 */
public record RespeltCopyGuard(LoadSpec load, IncomingRows input, WorkTable work, LoadLog log, TargetRelation target) {
    public void check() {
        if (load.action() != LoadSpec.Action.INSERT) {
            return;
        }
        Map<Long, String> originals = new HashMap<>();
        for (LogEntry entry : load.rebuilds() ? List.<LogEntry>of() : log.entries()) {
            if (entry.progress().applied() > 0) {
                entry.valuesDigest()
                        .ifPresent(digest ->
                                originals.put(digest, entry.file() + ", which was loaded on " + entry.date()));
            }
        }
        for (int file = 0; file < input.deliveries().size(); file++) {
            Delivery delivery = input.deliveries().get(file);
            String original = input.digestValues(file, work)
                    .map(digest -> originals.put(digest, delivery.file().name()))
                    .orElse(null);
            if (original != null
                    && delivery.standing() instanceof Delivery.New
                    && !load.landing().mayRepeat(delivery.file().identity())) {
                throw target.failure(
                        delivery.file().name() + " has the same values as " + original
                                + ", in another spelling. Nothing was changed.",
                        "If it is a copy, move it away. " + delivery.file().adviceIfNew());
            }
        }
    }
}
