package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.files.Row;
import io.teradatamodels.load.applying.RowFindings.Evidence;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Tells a file that overlaps an earlier one from a file that rightly has some known rows. Standing rows, such as daily fees, keep their place from
 * file to file. The rows of an overlap move: one file ends with them, and another starts with them.
 */
record OverlapSearch(LoadLog log, List<Delivery> deliveries, IdSearch ids) {
    /** Learning how a loaded file ends takes a request, so only the latest are asked. */
    private static final int MOST_ENDS_COMPARED = 20;

    /** Ten known rows tell if they stand together, or anywhere if rows have an id. */
    boolean findsLong(Delivery delivery, RowFindings findings) {
        if (!findings.hasRepeatedBlock() && !hasManyAndNoCommon(findings)) {
            return false;
        }
        RowFindings suspect = endsWithStandingRows(delivery, findings) ? findings.beforeRepeatedEnd() : findings;
        return suspect.hasRepeatedBlock() || (hasManyAndNoCommon(suspect) && ids.findsId());
    }

    /** Fewer tell only if rows have an id, and the known ones are the whole file or lie where it meets another. */
    boolean findsShort(Delivery delivery, RowFindings findings) {
        if (findings.count(Evidence.REPEATED) == 0 || findings.count(Evidence.COMMON) > 0) {
            return false;
        }
        return ids.mayFindId()
                && (findings.count(Evidence.FRESH) == 0
                        || startsWithMovedRows(delivery, findings)
                        || endsWithAnotherStart(delivery, findings))
                && ids.findsId();
    }

    private static boolean hasManyAndNoCommon(RowFindings findings) {
        return findings.hasManyRepeated() && findings.count(Evidence.COMMON) == 0;
    }

    private boolean startsWithMovedRows(Delivery delivery, RowFindings findings) {
        RowFindings start = findings.knownStart();
        if (start.size() == 0) {
            return false;
        }
        Set<Long> standing = firstRows(delivery, start.size());
        return !hasRow(
                delivery,
                (row, print) -> row.line() <= start.lastLine()
                        && standing.contains(delivery.prints().placed(row, print)));
    }

    private boolean endsWithStandingRows(Delivery delivery, RowFindings findings) {
        return findings.endsRepeated()
                && !endsWithAnotherStart(delivery, findings)
                && mayEndAsAnother(delivery, findings);
    }

    private boolean endsWithAnotherStart(Delivery delivery, RowFindings findings) {
        int before = findings.beforeRepeatedEnd().lastLine();
        int firstLine = delivery.summary().firstLine();
        Set<Long> firstRows = firstRows(delivery, 1);
        return findings.endsRepeated()
                && hasRow(
                        delivery,
                        (row, print) -> row.line() > before
                                && firstRows.contains(delivery.prints().placed(firstLine, print)));
    }

    /** The log knows no last row of a large file, nor of one whose rows are known by their lines. */
    private boolean mayEndAsAnother(Delivery delivery, RowFindings findings) {
        if (delivery.prints().countsLines()) {
            return true;
        }
        Set<Long> lastRows = new HashSet<>();
        arrivingBefore(delivery).forEach(other -> lastRows.add(other.summary().lastRow()));
        List<LogEntry> loaded = loadedBefore(delivery).toList();
        for (LogEntry entry : loaded.subList(Math.max(0, loaded.size() - MOST_ENDS_COMPARED), loaded.size())) {
            OptionalLong last = log.appliedRows(entry).lastRow();
            if (last.isEmpty()) {
                return true;
            }
            lastRows.add(last.getAsLong());
        }
        int before = findings.beforeRepeatedEnd().lastLine();
        return hasRow(delivery, (row, print) -> row.line() > before && lastRows.contains(print));
    }

    /** So many of each earlier file. */
    private Set<Long> firstRows(Delivery delivery, int count) {
        return Stream.concat(
                        loadedBefore(delivery).map(log::opening),
                        arrivingBefore(delivery).map(other -> other.summary().opening()))
                .flatMap(opening -> opening.stream().limit(count))
                .collect(toSet());
    }

    private Stream<LogEntry> loadedBefore(Delivery delivery) {
        return log.entries().stream()
                .filter(entry ->
                        entry.progress().applied() > 0 && !delivery.earlier().equals(Optional.of(entry)));
    }

    private Stream<Delivery> arrivingBefore(Delivery delivery) {
        return deliveries.stream().takeWhile(other -> !other.equals(delivery));
    }

    private static boolean hasRow(Delivery delivery, BiPredicate<Row, Long> wanted) {
        boolean[] found = {false};
        delivery.prints().forEachRow((row, print) -> found[0] |= !row.isEmpty() && wanted.test(row, print));
        return found[0];
    }
}
