package io.teradatamodels.load.arrival;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps an insert from taking a file's rows again under another name: as they were, mended, or with more among them. */
record DuplicateFileGuard(TargetRelation target, LoadSpec.Landing landing, LoadLog log, ResendResolver resends) {
    /** Gives the files back. One that only the log speaks against gets an objection in place of a refusal, if a pre-hook may make room for it. */
    List<Delivery> screen(List<Delivery> deliveries) {
        refuseTwins(deliveries);
        List<Delivery> filled = filled(deliveries);
        List<Delivery> suspects = filled.stream().filter(this::isSuspect).toList();
        if (suspects.isEmpty()) {
            return deliveries;
        }
        Map<Delivery, DiagnosticException> objections = new LinkedHashMap<>();
        suspects.forEach(delivery -> asCopy(delivery).ifPresent(refusal -> objections.put(delivery, refusal)));
        OriginalSearch search = new OriginalSearch(log, log.entries(), resends, filled);
        suspects.stream()
                .filter(delivery -> !objections.containsKey(delivery))
                .forEach(delivery ->
                        asLongerCopy(delivery, search).ifPresent(refusal -> objections.put(delivery, refusal)));
        objections.forEach((delivery, refusal) -> {
            if (delivery.isResend()
                    || isStale(delivery)
                    || !resends.hooksDelete().getAsBoolean()) {
                throw refusal;
            }
            // No hook deletes the rows of the same run.
            asLongerCopy(delivery, new OriginalSearch(log, List.of(), resends, filled))
                    .ifPresent(ofThisRun -> {
                        throw target.failure(
                                ofThisRun.diagnostics().get(0).message(),
                                "A pre-hook does not delete the rows of its own run. Move the shorter file away, and run again.");
                    });
        });
        return deliveries.stream()
                .map(delivery -> Optional.ofNullable(objections.get(delivery))
                        .map(delivery::despite)
                        .orElse(delivery))
                .toList();
    }

    /** With a hook that deletes, a copy of an older file would put its rows in the place of newer ones. */
    private boolean isStale(Delivery delivery) {
        List<LogEntry> others = others(delivery);
        return asCopy(delivery).isPresent() && !isCopy(delivery, others.get(others.size() - 1));
    }

    private static boolean isCopy(Delivery delivery, LogEntry entry) {
        return entry.checksum().equals(delivery.file().checksum()) || delivery.hasRowsOf(entry, LoadSpec.Action.INSERT);
    }

    private Optional<DiagnosticException> asCopy(Delivery delivery) {
        return others(delivery).stream()
                .filter(entry -> isCopy(delivery, entry))
                .findFirst()
                .map(entry -> sameRows(delivery.file(), entry.file() + ", which was loaded on " + entry.date()));
    }

    private Optional<DiagnosticException> asLongerCopy(Delivery delivery, OriginalSearch search) {
        if (delivery.isResend()) {
            return Optional.empty();
        }
        return search.originalOf(delivery)
                .map(original -> target.failure(
                        delivery.file().name() + " has all the good rows of " + original
                                + ", so it looks like that file sent again. Nothing was changed.",
                        "If it is, put it in the place of " + original
                                + ", and only its mended and added lines will load. "
                                + delivery.file().adviceIfNew()));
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

    private DiagnosticException sameRows(InputFile file, String other) {
        return target.failure(
                file.name() + " has the same rows as " + other + ". Nothing was changed.",
                "If it is a copy, move it away. " + file.adviceIfNew());
    }
}
