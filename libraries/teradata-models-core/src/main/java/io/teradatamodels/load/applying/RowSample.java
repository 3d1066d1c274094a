package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.files.Row;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.table.WorkTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The rows by which files are compared with their table: the first and the last that each would add, and others spread over the rest. Their
 * number is bounded, so that the comparison costs the same for a file of any size.
 */
public final class RowSample {
    private static final int ROWS_OF_A_FILE = 300;

    /** Even one of the lines that a resend adds may tell. */
    private static final int ROWS_OF_A_RESEND = 3000;

    private static final int ROWS_OF_A_RUN = 6000;
    private static final int FEWEST_ROWS = 36;

    private static final int FEWEST_LAST_ROWS = 12;

    /** Shifted by so many bits for each row, a long is a hash of the latest four. */
    private static final int BITS_OF_A_ROW = Long.SIZE / 4;

    private final List<Delivery> deliveries;
    private final SortedSet<Long> numbers = new TreeSet<>();

    /** The hashes of four neighbouring rows near the start or the end of a file, each with that file's number. */
    private final Map<Long, Integer> passages = new HashMap<>();

    public RowSample(List<Delivery> deliveries) {
        this.deliveries = deliveries;
    }

    /** Is to be asked about each of one file's rows in turn.  */
    public Predicate<Row> picker(int file) {
        Delivery delivery = deliveries.get(file);
        int share = Math.max(FEWEST_ROWS, ROWS_OF_A_RUN / deliveries.size());
        int most = Math.min(share, delivery.isResend() ? ROWS_OF_A_RESEND : ROWS_OF_A_FILE);
        long rows = delivery.summary().filledRows()
                - (delivery.standing() instanceof Delivery.Mended mended
                        ? mended.lines().cardinality()
                        : 0);
        // A power of two, so that files of about the same size are sampled at the same places.
        long step = rows <= most ? 1 : 2 * Long.highestOneBit(rows / most);
        long firstOfEnd = rows - Math.max(FEWEST_LAST_ROWS, most / 10);
        long[] seen = {0};
        long[] passage = {0};
        return row -> {
            if (row.isEmpty() || row.line() <= delivery.checkpoint() || delivery.wasApplied(row.line())) {
                return false;
            }
            long place = seen[0]++;
            boolean isAtAnEnd = place < most / 3 || place >= firstOfEnd;
            if (deliveries.size() > 1) {
                passage[0] = (passage[0] << BITS_OF_A_ROW) + row.fields().hashCode();
                if (isAtAnEnd) {
                    passages.putIfAbsent(passage[0], file);
                } else if (echoes(file, passage[0])) {
                    return true;
                }
            }
            return isAtAnEnd || place % step == 0;
        };
    }

    /** Files of one run are compared by their samples alone, so a file's sample takes in the ends of earlier files wherever it has them. */
    private boolean echoes(int file, long passage) {
        return passages.getOrDefault(passage, file) != file && passages.remove(passage) != null;
    }

    public void add(int file, Row row) {
        numbers.add(file * WorkTable.FILE + row.line());
    }

    boolean isEmpty() {
        return numbers.isEmpty();
    }

    /** Their numbers in the work table, with commas between. */
    String numbers() {
        return numbers.stream().map(String::valueOf).collect(joining(", "));
    }
}
