package io.teradatamodels.load.applying;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.TargetRelation;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps a pre-hook from deleting the rows of a loaded file that this run does not load again. A hook that is right for each night's own
 * file does that when a file comes out of its turn: late, resent or in a retry. A hook that only removes old rows finds none left by then.
 *
 * @param emptiesTheTable whether a hook deletes every row, so that the table is meant to hold the latest file alone
 */
public record HookLossGuard(
        TargetRelation target, LoadLog log, List<Delivery> deliveries, LocalDate today, boolean emptiesTheTable) {
    /**
     * What the hooks do when they are tried.
     *
     * @param restored how many of the deleted rows come back unchanged with this run's files
     */
    record Trial(long deleted, long left, long restored) {}

    boolean isNeeded() {
        return !later().isEmpty() || !ofToday().isEmpty();
    }

    void check(Trial trial) {
        long arriving = deliveries.stream()
                .mapToLong(delivery -> delivery.summary().filledRows())
                .sum();
        boolean deletesMore = trial.deleted() > Math.max(arriving, applied(resent()));
        List<LogEntry> later = later();
        if (!later.isEmpty() && (deletesMore || (trial.left() == 0 && trial.restored() < trial.deleted()))) {
            throw refusal(later, trial);
        }
        List<LogEntry> ofToday = ofToday();
        boolean deletesJustThose = trial.deleted() == applied(ofToday)
                || ofToday.stream().anyMatch(entry -> entry.progress().applied() == trial.deleted());
        if (!ofToday.isEmpty() && deletesJustThose && (deletesMore || trial.restored() == 0)) {
            throw refusal(ofToday, trial);
        }
    }

    private List<LogEntry> later() {
        List<LogEntry> afterResent =
                resent().stream().flatMap(entry -> log.after(entry).stream()).toList();
        return others().filter(entry -> entry.date().isAfter(today) || afterResent.contains(entry))
                .toList();
    }

    private List<LogEntry> ofToday() {
        return others().filter(entry -> entry.date().equals(today) && !emptiesTheTable)
                .toList();
    }

    private Stream<LogEntry> others() {
        List<LogEntry> resent = resent();
        return log.entries().stream().filter(entry -> entry.progress().applied() > 0 && !resent.contains(entry));
    }

    private List<LogEntry> resent() {
        return deliveries.stream()
                .flatMap(delivery -> delivery.earlier().stream())
                .toList();
    }

    private static long applied(List<LogEntry> entries) {
        return entries.stream().mapToLong(entry -> entry.progress().applied()).sum();
    }

    private DiagnosticException refusal(List<LogEntry> losing, Trial trial) {
        String file = deliveries.get(0).file().name();
        String other = losing.get(losing.size() - 1).file();
        return target.failure(
                "To load " + file + ", a pre-hook would delete " + Words.count(trial.deleted(), "row")
                        + ", and those of " + other + " would not come back. Nothing was changed.",
                "If " + file + " is for another day, load it with that day's teradata.runDate. If it corrects " + other
                        + ", put it in that file's place. If " + other + " has made it needless, move it away.");
    }
}
