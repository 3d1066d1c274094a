package io.teradatamodels.load.arrival;

import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps an insert from taking a file's rows again under another name: as they were, mended, or with more among them. */
record DuplicateFileGuard(TargetRelation target, LoadSpec.Landing landing, LoadLog log, ResendResolver resends) {
    void refuse(List<Delivery> deliveries) {
        refuseTwins(deliveries);
        List<Delivery> filled = filled(deliveries);
        List<Delivery> suspects = filled.stream().filter(this::isSuspect).toList();
        if (suspects.isEmpty()) {
            return;
        }
        for (Delivery delivery : suspects) {
            for (LogEntry entry : others(delivery)) {
                if (entry.checksum().equals(delivery.file().checksum())
                        || delivery.hasRowsOf(entry, LoadSpec.Action.INSERT)) {
                    throw sameRows(delivery.file(), entry.file() + ", which was loaded on " + entry.date());
                }
            }
        }
        OriginalSearch search = new OriginalSearch(log, resends, filled);
        for (Delivery delivery : suspects) {
            if (delivery.standing() instanceof Delivery.New) {
                search.originalOf(delivery).ifPresent(original -> {
                    throw target.failure(
                            delivery.file().name() + " has all the good rows of " + original
                                    + ", so it looks like that file sent again. Nothing was changed.",
                            "If it is, put it in the place of " + original
                                    + ", and only its mended and added lines will load. "
                                    + delivery.file().adviceIfNew());
                });
            }
        }
    }

    /** Refuses two files of one run that have the same rows. */
    void refuseTwins(List<Delivery> deliveries) {
        Map<String, Delivery> seen = new HashMap<>();
        for (Delivery delivery : filled(deliveries)) {
            Delivery twin =
                    isSuspect(delivery) ? seen.put(delivery.summary().version().anyOrder(), delivery) : null;
            if (twin != null) {
                throw sameRows(delivery.file(), twin.file().name() + ", so neither was loaded");
            }
        }
    }

    private boolean isSuspect(Delivery delivery) {
        return !landing.mayRepeat(delivery.file().identity());
    }

    private static List<Delivery> filled(List<Delivery> deliveries) {
        return deliveries.stream()
                .filter(delivery ->
                        delivery.summary().filledRows() > 0 && !(delivery.standing() instanceof Delivery.Unfinished))
                .toList();
    }

    private List<LogEntry> others(Delivery delivery) {
        return log.entries().stream()
                .filter(entry -> !entry.identity().equals(delivery.file().identity()))
                .toList();
    }

    private RuntimeException sameRows(InputFile file, String other) {
        return target.failure(
                file.name() + " has the same rows as " + other + ". Nothing was changed.",
                "If it is a copy, move it away. " + file.adviceIfNew());
    }
}
