package io.teradatamodels.load.arrival;

import io.teradatamodels.files.Row;
import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.load.log.Delivery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What it means that a file has all the good rows of an earlier one. In a feed whose rows look alike, a busy day may have a quiet day's by chance. */
enum Kinship {
    SURE,
    DOUBTFUL,
    CHANCE;

    /** So many rows do not stand in one order by chance, if half of them differ. */
    private static final int TELLING_ROWS = 10;

    private static final int MOST_ROWS_COMPARED = 20_000;

    /**
     * @param opening the earlier file's first rows
     * @param earlierRows all its rows, with the rejects
     * @param found the lines at which the file has its good rows
     */
    static Kinship of(Delivery file, List<Long> opening, long earlierRows, BitSet found) {
        // The rows of a larger file are looked for in their order.
        if (earlierRows > AppliedRows.MOST_STRETCHES) {
            return SURE;
        }
        Signs signs = new Signs(file.prints(), tellingRuns(opening), found);
        file.prints().forEachRow(signs);
        if (!signs.rowsLookAlike()
                || (signs.hasTellingRun && signs.isUnsorted)
                || signs.foundAtStart >= Math.max(TELLING_ROWS, found.cardinality())) {
            return SURE;
        }
        return 4 * file.summary().rows() <= 5 * earlierRows ? DOUBTFUL : CHANCE;
    }

    /** Every run of neighbouring rows that would not meet again by chance. */
    private static Set<List<Long>> tellingRuns(List<Long> rows) {
        return IntStream.rangeClosed(TELLING_ROWS, rows.size())
                .mapToObj(end -> rows.subList(end - TELLING_ROWS, end))
                .filter(run -> 2 * Set.copyOf(run).size() >= TELLING_ROWS)
                .collect(Collectors.toSet());
    }

    private static final class Signs implements ObjLongConsumer<Row> {
        private final RowFingerprints prints;
        private final Set<List<Long>> runs;
        private final BitSet found;
        private final List<Long> latest = new ArrayList<>();
        private final Set<Long> distinct = new HashSet<>();
        private long rows;
        private long foundAtStart;
        private boolean hasTellingRun;

        /** In a sorted file, equal rows stand together, and the order of the others tells nothing. */
        private boolean isUnsorted;

        private long previous;

        Signs(RowFingerprints prints, Set<List<Long>> runs, BitSet found) {
            this.prints = prints;
            this.runs = runs;
            this.found = found;
        }

        @Override
        public void accept(Row row, long print) {
            if (row.isEmpty()) {
                return;
            }
            if (foundAtStart == rows && found.get(row.line())) {
                foundAtStart++;
            }
            if (++rows <= MOST_ROWS_COMPARED) {
                isUnsorted |= !distinct.add(print) && print != previous;
            }
            previous = print;
            latest.add(prints.placed(row, print));
            if (latest.size() > TELLING_ROWS) {
                latest.remove(0);
            }
            hasTellingRun |= runs.contains(latest);
        }

        boolean rowsLookAlike() {
            long compared = Math.min(rows, MOST_ROWS_COMPARED);
            long repeats = compared - distinct.size();
            return repeats >= TELLING_ROWS && 10 * repeats >= compared;
        }
    }
}
