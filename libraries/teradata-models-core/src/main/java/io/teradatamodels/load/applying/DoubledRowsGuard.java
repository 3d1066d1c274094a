package io.teradatamodels.load.applying;

import static io.teradatamodels.load.applying.RowFindings.TELLING_ROWS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.applying.RowFindings.Evidence;
import io.teradatamodels.load.applying.RowFindings.Finding;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Keeps an insert from adding rows that the table has already, or that another file of the run brings. It compares stored values,
 * and so sees what the log cannot: a copy that is respelt, cut or corrected, a file that overlaps another, and any copy once the log is lost.
 */
public record DoubledRowsGuard(
        LoadSpec load,
        RowMatch match,
        LoadLog log,
        TargetRelation target,
        NodeLedger ledger,
        Session session,
        WaitingHooks hooks) {
    /** So many rows are not alike by chance, if the file has no others. */
    private static final int TELLING_ROWS_ALONE = 3;

    /** Whether any row could be doubled that the table itself would not refuse. */
    public boolean needsSample() {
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
        if (!sample.isEmpty() && needsSample()) {
            hooks.stillFinds(() -> refusal(sample)).ifPresent(refusal -> {
                throw refusal;
            });
        }
        refuseRespeltCopies();
    }

    private void refuseRespeltCopies() {
        new RespeltCopyGuard(load, match.input(), match.work(), log, target).check();
    }

    private Optional<DiagnosticException> refusal(RowSample sample) {
        List<Sighting> all = sightings().of(sample);
        Map<List<String>, List<Sighting>> alike = all.stream().collect(groupingBy(Sighting::values));
        Map<Integer, List<Sighting>> byFile = all.stream().collect(groupingBy(Sighting::file, TreeMap::new, toList()));

        for (Map.Entry<Integer, List<Sighting>> file : byFile.entrySet()) {
            Delivery delivery = deliveries().get(file.getKey());
            if (!isSuspect(delivery)) {
                continue;
            }
            RowFindings findings = findings(file.getValue(), alike);
            EarlierRows earlier = earlierRows(file.getKey(), all);
            Optional<DiagnosticException> refusal = afterLostLog(delivery, file.getValue())
                    .or(() -> delivery.isResend()
                            ? ofResend(delivery, findings, earlier)
                            : ofNewFile(delivery, findings, earlier));
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return Optional.empty();
    }

    private EarlierRows earlierRows(int file, List<Sighting> all) {
        Stream<Long> loaded =
                log.entries().stream().map(entry -> entry.progress().applied());
        Stream<Long> arriving =
                deliveries().stream().limit(file).map(other -> other.summary().filledRows());
        return new EarlierRows(
                match,
                session,
                sightings().columns(),
                isInPlace(),
                all.stream()
                        .filter(row -> row.file() < file)
                        .map(Sighting::values)
                        .toList(),
                Stream.concat(loaded, arriving).filter(rows -> rows > 0).toList());
    }

    private boolean overlaps(Delivery delivery, RowFindings findings, EarlierRows earlier) {
        boolean isSampled =
                !delivery.isResend() && findings.size() < delivery.summary().filledRows();
        Optional<Long> first = delivery.summary().opening().stream().findFirst();
        boolean opensAsAnother = !delivery.isResend()
                && otherOpenings(delivery)
                        .anyMatch(opening -> opening.stream().findFirst().equals(first));
        return new OverlapSearch(findings, earlier).finds(isSampled, opensAsAnother);
    }

    /** The rows that a resend replaces by equal ones say nothing. */
    private RowFindings findings(List<Sighting> rows, Map<List<String>, List<Sighting>> alike) {
        return new RowFindings(rows.stream()
                .filter(row -> !deliveries().get(row.file()).isResend() || row.replaced() == 0)
                .map(row -> new Finding(
                        row.line(), row.values(), evidence(row, alike.getOrDefault(row.values(), List.of()))))
                .toList());
    }

    /** A new file is held against the files before it. A resend is held against all. */
    private Evidence evidence(Sighting row, List<Sighting> alike) {
        boolean isResend = deliveries().get(row.file()).isResend();

        long arriving = alike.stream()
                .filter(other -> isResend ? other.file() != row.file() : other.file() < row.file())
                .count();
        long elsewhere = arriving + row.stored();
        if (elsewhere == 0) {
            return Evidence.FRESH;
        }
        long inItsFile =
                alike.stream().filter(other -> other.file() == row.file()).count();
        return elsewhere == inItsFile ? Evidence.REPEATED : Evidence.COMMON;
    }

    /** A table outlives its log when that is dropped or given another name, or when the table is a clone. */
    private Optional<DiagnosticException> afterLostLog(Delivery delivery, List<Sighting> rows) {
        if (rows.stream().allMatch(row -> row.stored() > 0)
                && log.entries().stream().allMatch(entry -> entry.progress().applied() == 0)
                && ledger.recorded().isPresent()) {
            return Optional.of(target.failure(
                    target.name() + " already has the rows of "
                            + delivery.file().name() + ", and " + log
                            + " knows of no file. Loading it again would double them.",
                    "If the log has moved, name it with log_table and log_database. If it is lost, or the table is a clone, remove the files that"
                            + " were loaded. " + delivery.file().adviceIfNew()));
        }
        return Optional.empty();
    }

    private Optional<DiagnosticException> ofNewFile(Delivery delivery, RowFindings findings, EarlierRows earlier) {
        boolean isCopy = hasNoNewRow(delivery, findings)
                || findings.repeatsMostOrItsStart()
                || startsAsAnotherFile(delivery, findings);
        if (!isCopy) {
            if (!overlaps(delivery, findings, earlier)) {
                return Optional.empty();
            }
            // If a new spelling is the cause, that says more.
            refuseRespeltCopies();
        }
        return Optional.of(target.failure(
                delivery.file().name() + " looks like a copy of another file: " + describe(findings),
                "If it is a copy, move it away, and load any new rows in a file of their own. If it corrects or completes a file, put it in that"
                        + " file's place. " + delivery.file().adviceIfNew()));
    }

    /** Whether all its rows are known, and are too many for that to be chance. */
    private boolean hasNoNewRow(Delivery delivery, RowFindings findings) {
        if (findings.weight() <= 0 || findings.count(Evidence.FRESH) > 0) {
            return false;
        }
        // At a fixed path, a few rows may well be there again the next day.
        boolean isNextAtItsPath = delivery.file().fixed()
                && !log.entriesOf(delivery.file().name()).isEmpty();
        return (findings.count(Evidence.COMMON) == 0 && findings.size() >= TELLING_ROWS_ALONE && !isNextAtItsPath)
                || findings.count(Evidence.REPEATED) >= TELLING_ROWS
                || hasFileOfItsSize(delivery);
    }

    private Optional<DiagnosticException> ofResend(Delivery delivery, RowFindings findings, EarlierRows earlier) {
        if (findings.weight() <= 0) {
            return Optional.empty();
        }
        RowFindings added = withoutItsOwnRows(delivery, findings);
        boolean wasOvertaken = deliveries().size() > 1
                || log.after(delivery.earlier().orElseThrow()).stream()
                        .anyMatch(entry -> entry.progress().applied() > 0);
        boolean doubles =
                wasOvertaken ? added.weight() > 0 : added.repeatsMostOrItsStart() || overlaps(delivery, added, earlier);
        if (!doubles) {
            return Optional.empty();
        }
        return Optional.of(target.failure(
                "The resend " + delivery.file().name() + " adds lines that another file has delivered: "
                        + describe(added),
                "If they are the same rows, take those lines out of it. "
                        + delivery.file().adviceIfNew()));
    }

    /** An added line that equals an applied line of the same file is in the table on that file's own account. */
    private static RowFindings withoutItsOwnRows(Delivery delivery, RowFindings findings) {
        Set<Integer> lines = findings.rows().stream().map(Finding::line).collect(toSet());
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
        return findings.filter(finding -> !own.contains(finding.line()));
    }

    /** Rows that look alike tell nothing by themselves, but their order does. */
    private boolean startsAsAnotherFile(Delivery delivery, RowFindings findings) {
        List<Long> opening = delivery.summary().opening();
        if (findings.knownStart().size() < TELLING_ROWS || Set.copyOf(opening).size() < TELLING_ROWS) {
            return false;
        }
        return otherOpenings(delivery).anyMatch(opening::equals);
    }

    private Stream<List<Long>> otherOpenings(Delivery delivery) {
        return Stream.concat(
                log.entries().stream().map(log::opening),
                deliveries().stream()
                        .filter(other -> !other.equals(delivery))
                        .map(other -> other.summary().opening()));
    }

    private boolean hasFileOfItsSize(Delivery delivery) {
        long rows = delivery.summary().filledRows();
        return log.entries().stream().anyMatch(entry -> entry.progress().applied() == rows)
                || deliveries().stream()
                        .anyMatch(other ->
                                !other.equals(delivery) && other.summary().filledRows() == rows);
    }

    private String describe(RowFindings findings) {
        List<Finding> known = findings.filter(Finding::isKnown).rows();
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
