package io.teradatamodels.load.arrival;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.files.Row;
import io.teradatamodels.load.file.FileSummary;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the file, loaded or about to be, of which a new one is a mended or a longer copy. One pass over the new file rules out all
 * the files whose first rows it lacks, however many the log has.
 */
final class OriginalSearch {
    /** A full comparison reads the new file again, so only so many are made in each of two orders. */
    private static final int MOST_COMPARISONS = 5;

    private static final int FEWEST_TELLING_ROWS = 10;

    /**
     * A file that could have been sent again.
     *
     * @param inOrder the digest of all its rows
     * @param isIn whether another file has all its good rows
     */
    private record Original(
            String name, long rows, long goodRows, long inOrder, List<Long> opening, Predicate<Delivery> isIn) {
        boolean hadRejects() {
            return goodRows < rows;
        }

        /** One row may be anywhere in another file by chance. */
        boolean isWorthComparing() {
            return hadRejects() || rows > 1;
        }
    }

    /** The latest first. */
    private final List<Original> originals = new ArrayList<>();

    private final Set<Long> openingRows = new HashSet<>();

    OriginalSearch(LoadLog log, List<LogEntry> loaded, ResendResolver resends, List<Delivery> arriving) {
        Map<Long, Long> filesWithRow = loaded.stream()
                .flatMap(entry -> log.opening(entry).stream().distinct())
                .collect(groupingBy(row -> row, counting()));
        for (LogEntry entry : loaded) {
            LogEntry.Progress progress = entry.progress();
            // A few rows that have been accepted in two files, such as a daily fee, will come again.
            boolean recurs = progress.applied() < FEWEST_TELLING_ROWS
                    && !log.opening(entry).isEmpty()
                    && log.opening(entry).stream().allMatch(row -> filesWithRow.getOrDefault(row, 0L) > 1);
            if (progress.applied() > 0 && !recurs && !entry.versions().isEmpty()) {
                originals.add(new Original(
                        entry.file(),
                        progress.applied() + progress.rejected(),
                        progress.applied(),
                        digest(entry.versions().get(0)),
                        log.opening(entry),
                        copy -> resends.mended(copy, entry)
                                .filter(resend -> resends.kinship(resend, entry) != Kinship.CHANCE)
                                .isPresent()));
            }
        }
        arriving.forEach(delivery -> originals.add(original(delivery)));
        Collections.reverse(originals);
        originals.forEach(original -> openingRows.addAll(original.opening()));
    }

    private static Original original(Delivery delivery) {
        FileSummary summary = delivery.summary();

        return new Original(
                delivery.file().name(),
                summary.filledRows(),
                summary.filledRows(),
                digest(summary.version()),
                summary.opening(),
                copy -> summary.everyRow()
                        .findIn(copy.prints(), true, BitSet::new)
                        .filter(lines ->
                                Kinship.of(copy, summary.opening(), summary.filledRows(), lines) != Kinship.CHANCE)
                        .isPresent());
    }

    private static long digest(FileSummary.Version version) {
        return HexFormat.fromHexDigitsToLong(version.inOrder());
    }

    /** The name of a file with which this one starts, or whose good rows it has. */
    Optional<String> originalOf(Delivery delivery) {
        long rows = delivery.summary().rows();
        List<Original> others = originals.stream()
                .filter(original -> original.goodRows() <= rows
                        && !InputFile.unpacked(original.name())
                                .equals(delivery.file().identity()))
                .toList();
        if (others.isEmpty()) {
            return Optional.empty();
        }
        Sighting seen = new Sighting(
                delivery.prints(), others.stream().map(Original::inOrder).collect(toSet()));
        delivery.prints().forEachRow(seen);
        List<Original> likely = others.stream()
                .filter(original -> original.isWorthComparing() && seen.rows.containsAll(original.opening()))
                .toList();
        Stream<Original> latest = likely.stream().filter(Original::hadRejects).limit(MOST_COMPARISONS);
        Stream<Original> nearestInSize = likely.stream()
                .sorted(Comparator.comparingLong(original -> Math.abs(original.rows() - rows)))
                .limit(MOST_COMPARISONS);
        return others.stream()
                .filter(original -> seen.starts.contains(original.inOrder()))
                .findFirst()
                .or(() -> Stream.concat(latest, nearestInSize)
                        .distinct()
                        .filter(original -> original.isIn().test(delivery))
                        .findFirst())
                .map(Original::name);
    }

    /** Notes which of the opening rows a file has, and which of some digests are of its first rows, less the empty ones. */
    private final class Sighting implements ObjLongConsumer<Row> {
        private final Set<Long> rows = new HashSet<>();
        private final Set<Long> starts = new HashSet<>();
        private final RowFingerprints prints;
        private final Set<Long> digests;
        private long digest;

        Sighting(RowFingerprints prints, Set<Long> digests) {
            this.prints = prints;
            this.digests = digests;
        }

        @Override
        public void accept(Row row, long print) {
            long placed = prints.placed(row, print);
            if (openingRows.contains(placed)) {
                rows.add(placed);
            }
            if (!row.isEmpty()) {
                digest = RowFingerprints.extend(digest, print);
                if (digests.contains(digest)) {
                    starts.add(digest);
                }
            }
        }
    }
}
