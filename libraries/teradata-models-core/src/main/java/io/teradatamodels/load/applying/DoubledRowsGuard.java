package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.applying.RowSightings.Sighting;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.table.Destination;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.Session;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Keeps an insert from adding rows that the table has already, or that another file of the run brings. It compares stored values,
 * and so sees what the log cannot: a copy that is respelt, cut or corrected, and any copy once the log is lost.
 *
 * @param awaitsDeletion whether a pre-hook has yet to delete rows, so that the table does not show which will stay
 */
public record DoubledRowsGuard(
        LoadSpec load,
        RowMatch match,
        LoadLog log,
        TargetRelation target,
        NodeLedger ledger,
        Session session,
        boolean awaitsDeletion) {
    /** So many rows are not alike by chance. */
    private static final int TELLING_ROWS = 10;

    /** Nor are so many, if the file has no others. */
    private static final int TELLING_ROWS_ALONE = 3;

    /** What a row says of its file. */
    private enum Evidence {
        /** No other file has it. */
        FRESH,
        /** It has come before just as often as its own file has it. */
        REPEATED,
        /** It has come more or less often than that, which suggests a feed in which different events look alike. */
        COMMON
    }

    private record Finding(int line, Evidence evidence) {}

    /** Whether any row could be doubled that the table itself would not refuse. */
    public boolean isNeeded() {
        if (load.action() != LoadSpec.Action.INSERT || load.rebuilds()) {
            return false;
        }
        List<Name> columns = sightings().columns();
        Destination destination = match.destination();
        boolean refusesDuplicates = (destination.set() && columns.containsAll(destination.names()))
                || destination.placement().uniqueIndexes().stream().anyMatch(columns::containsAll);
        return !columns.isEmpty()
                && !refusesDuplicates
                && (isInPlace() || deliveries().size() > 1)
                && deliveries().stream().anyMatch(this::isSuspect);
    }

    /** The work table must hold the sample's rows. */
    public void check(RowSample sample) {
        if (sample.isEmpty() || !isNeeded()) {
            return;
        }
        List<Sighting> all = sightings().of(sample);
        Map<List<String>, List<Sighting>> alike = all.stream().collect(groupingBy(Sighting::values));
        all.stream().collect(groupingBy(Sighting::file, TreeMap::new, toList())).forEach((file, rows) -> {
            Delivery delivery = deliveries().get(file);
            if (isSuspect(delivery)) {
                refuseAfterLostLog(delivery, rows);
                List<Finding> findings = rows.stream()
                        .filter(row -> !delivery.isResend() || row.replaced() == 0)
                        .map(row -> new Finding(row.line(), evidence(row, alike.getOrDefault(row.values(), List.of()))))
                        .toList();
                if (delivery.isResend()) {
                    refuseResend(delivery, findings);
                } else {
                    refuseCopy(delivery, findings);
                }
            }
        });
    }

    /** A new file is held against the files before it. A resend is held against all. */
    private Evidence evidence(Sighting row, List<Sighting> alike) {
        boolean isResend = deliveries().get(row.file()).isResend();

        long arriving = alike.stream()
                .filter(other -> isResend ? other.file() != row.file() : other.file() < row.file())
                .count();
        long elsewhere = arriving + (awaitsDeletion ? 0 : row.stored());
        if (elsewhere == 0) {
            return Evidence.FRESH;
        }
        long inItsFile =
                alike.stream().filter(other -> other.file() == row.file()).count();
        return elsewhere == inItsFile ? Evidence.REPEATED : Evidence.COMMON;
    }

    /** A table outlives its log when that is dropped or given another name, or when the table is a clone. */
    private void refuseAfterLostLog(Delivery delivery, List<Sighting> rows) {
        if (rows.stream().allMatch(row -> row.stored() > 0)
                && log.entries().stream().allMatch(entry -> entry.progress().applied() == 0)
                && ledger.recorded().isPresent()) {
            throw target.failure(
                    target.name() + " already has the rows of "
                            + delivery.file().name() + ", and " + log
                            + " knows of no file. Loading it again would double them.",
                    "If the log has moved, name it with log_table and log_database. If it is lost, or the table is a clone, remove the files that"
                            + " were loaded. " + delivery.file().adviceIfNew());
        }
    }

    private void refuseCopy(Delivery delivery, List<Finding> findings) {
        boolean allRepeated = weight(findings) == findings.size();
        boolean hasNoNewRow =
                weight(findings) > 0 && findings.stream().noneMatch(finding -> finding.evidence() == Evidence.FRESH);
        // At a fixed path, a few rows may well be there again the next day.
        boolean isNextAtItsPath = delivery.file().fixed()
                && !log.entriesOf(delivery.file().name()).isEmpty();
        boolean overlaps = (allRepeated && findings.size() >= TELLING_ROWS_ALONE && !isNextAtItsPath)
                || (hasNoNewRow
                        && findings.stream()
                                        .filter(finding -> finding.evidence() == Evidence.REPEATED)
                                        .count()
                                >= TELLING_ROWS)
                || repeatsMostOrItsStart(findings)
                || startsAsAnotherFile(delivery, findings);
        if ((hasNoNewRow && hasFileOfItsSize(delivery)) || overlaps) {
            throw target.failure(
                    delivery.file().name() + " looks like a copy of another file: " + describe(findings),
                    "If it is a copy, move it away, and load any new rows in a file of their own. If it corrects or completes a file, put it in that"
                            + " file's place. " + delivery.file().adviceIfNew());
        }
    }

    private void refuseResend(Delivery delivery, List<Finding> findings) {
        if (weight(findings) <= 0) {
            return;
        }
        List<Finding> added = withoutItsOwnRows(delivery, findings);
        boolean wasOvertaken = deliveries().size() > 1
                || log.after(delivery.earlier().orElseThrow()).stream()
                        .anyMatch(entry -> entry.progress().applied() > 0);
        if (wasOvertaken ? weight(added) > 0 : repeatsMostOrItsStart(added)) {
            throw target.failure(
                    "The resend " + delivery.file().name() + " adds lines that another file has delivered: "
                            + describe(added),
                    "If they are the same rows, take those lines out of it. "
                            + delivery.file().adviceIfNew());
        }
    }

    /** An added line that equals an applied line of the same file is in the table on that file's own account. */
    private static List<Finding> withoutItsOwnRows(Delivery delivery, List<Finding> findings) {
        Set<Integer> lines = findings.stream().map(Finding::line).collect(toSet());
        Map<Long, Integer> lineOfPrint = new HashMap<>();
        delivery.prints().forEachRow((row, print) -> {
            if (lines.contains(row.line())) {
                lineOfPrint.put(print, row.line());
            }
        });
        Set<Integer> own = new HashSet<>();
        delivery.prints().forEachRow((row, print) -> {
            if (delivery.wasApplied(row.line()) && lineOfPrint.containsKey(print)) {
                own.add(lineOfPrint.get(print));
            }
        });
        return findings.stream()
                .filter(finding -> !own.contains(finding.line()))
                .toList();
    }

    /** Rows that look alike tell nothing by themselves, but their order does. */
    private boolean startsAsAnotherFile(Delivery delivery, List<Finding> findings) {
        List<Long> opening = delivery.summary().everyRow().opening();
        if (knownStart(findings).size() < TELLING_ROWS || Set.copyOf(opening).size() < TELLING_ROWS) {
            return false;
        }
        Stream<List<Long>> others = Stream.concat(
                log.entries().stream().map(log::opening),
                deliveries().stream()
                        .filter(other -> !other.equals(delivery))
                        .map(other -> other.summary().everyRow().opening()));
        return others.anyMatch(opening::equals);
    }

    private static boolean repeatsMostOrItsStart(List<Finding> findings) {
        long weight = weight(findings);
        return (weight >= TELLING_ROWS && 2 * weight > findings.size()) || weight(knownStart(findings)) >= TELLING_ROWS;
    }

    private static List<Finding> knownStart(List<Finding> findings) {
        return findings.stream()
                .takeWhile(finding -> finding.evidence() != Evidence.FRESH)
                .toList();
    }

    /** Each common row cancels a repeated one, so a feed with few distinct rows stays light. */
    private static long weight(List<Finding> findings) {
        return findings.stream()
                .mapToLong(finding -> switch (finding.evidence()) {
                    case FRESH -> 0;
                    case REPEATED -> 1;
                    case COMMON -> -1;
                })
                .sum();
    }

    private boolean hasFileOfItsSize(Delivery delivery) {
        long rows = delivery.summary().filledRows();
        return log.entries().stream().anyMatch(entry -> entry.progress().applied() == rows)
                || deliveries().stream()
                        .anyMatch(other ->
                                !other.equals(delivery) && other.summary().filledRows() == rows);
    }

    private String describe(List<Finding> findings) {
        List<Finding> known = findings.stream()
                .filter(finding -> finding.evidence() != Evidence.FRESH)
                .toList();
        String lines = known.stream()
                .limit(TELLING_ROWS)
                .map(finding -> String.valueOf(finding.line()))
                .collect(joining(", "));
        return "%s%s already has %d of the %s compared (line %s%s). Nothing was changed."
                .formatted(
                        target.name(),
                        deliveries().size() > 1 ? ", or another file of this run," : "",
                        known.size(),
                        Words.count(findings.size(), "row"),
                        lines,
                        known.size() > TELLING_ROWS ? " and more" : "");
    }

    /** A file that a stream has begun has passed this guard already. */
    private boolean isSuspect(Delivery delivery) {
        return !(delivery.standing() instanceof Delivery.Unfinished)
                && !load.landing().mayRepeat(delivery.file().identity());
    }

    private boolean isInPlace() {
        return match.destination().table().equals(target.name());
    }

    private List<Delivery> deliveries() {
        return match.input().deliveries();
    }

    private RowSightings sightings() {
        return new RowSightings(load, match, session);
    }
}
