package io.teradatamodels.load.file;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A bounded record of which rows of a file were applied, by which they can be found again in a resend that has other
 * rows among them. It holds stretches of neighbouring rows, each as a count and the sum of their prints. A small file has
 * one stretch for each row, and a larger one has longer stretches.
 */
public final class AppliedRows {
    public static final int MOST_STRETCHES = 2000;
    public static final int MOST_BYTES = 1 + MOST_STRETCHES * (Integer.BYTES + Long.BYTES);

    /** So many first rows have a stretch each, however large the file. */
    private static final int OPENING_ROWS = 32;

    /** The start of an encoded record that holds its {@link #opening}. */
    public static final int OPENING_BYTES = 1 + OPENING_ROWS * (Integer.BYTES + Long.BYTES);

    private static final byte FORMAT = 1;

    /** The format of a record that has been {@link #merged}. */
    private static final byte MERGED_FORMAT = 2;

    /** A {@code closed} stretch is of the opening, or is followed by a row that was not applied, so it can never be joined to the next. */
    private static final class Stretch {
        int count;
        long sum;
        boolean closed;
    }

    private final List<Stretch> stretches = new ArrayList<>();
    private int longest = 1;

    /** Whether rejects have cut the file into more stretches than can be kept, so that one now stands for all the applied rows. */
    private boolean merged;

    private boolean lost;

    /** For a file of which only some first rows are known to have been handled. */
    public static AppliedRows unknown() {
        AppliedRows rows = new AppliedRows();
        rows.lost = true;
        return rows;
    }

    public static AppliedRows decode(byte[] stored) {
        AppliedRows rows = new AppliedRows();
        rows.merged = stored[0] == MERGED_FORMAT;
        ByteBuffer bytes = ByteBuffer.wrap(stored, 1, stored.length - 1);
        while (bytes.hasRemaining()) {
            Stretch stretch = new Stretch();
            int signedCount = bytes.getInt();
            stretch.count = Math.abs(signedCount);
            stretch.closed = signedCount < 0;
            stretch.sum = bytes.getLong();
            rows.stretches.add(stretch);
            rows.longest = Math.max(rows.longest, stretch.count);
        }
        return rows;
    }

    public Optional<byte[]> encode() {
        if (lost) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.allocate(1 + stretches.size() * (Integer.BYTES + Long.BYTES));
        bytes.put(merged ? MERGED_FORMAT : FORMAT);
        stretches.forEach(stretch ->
                bytes.putInt(stretch.closed ? -stretch.count : stretch.count).putLong(stretch.sum));
        return Optional.of(bytes.array());
    }

    public AppliedRows copy() {
        return encode().map(AppliedRows::decode).orElseGet(AppliedRows::unknown);
    }

    public boolean isKnown() {
        return !lost && !merged;
    }

    /** Adds the file's next row, which was applied. */
    public void add(long print) {
        while (!lost && !hasRoom() && stretches.size() == MOST_STRETCHES) {
            lengthen();
        }
        if (lost) {
            return;
        }
        if (!hasRoom()) {
            stretches.add(new Stretch());
        }
        last().count++;
        last().sum += print;
        last().closed |= !merged && stretches.size() <= OPENING_ROWS;
    }

    /** The prints of the first rows, as far as they are known one by one. A file that lacks any of them cannot have all the rows. */
    public List<Long> opening() {
        return stretches.stream()
                .limit(OPENING_ROWS)
                .filter(stretch -> stretch.count == 1)
                .map(stretch -> stretch.sum)
                .toList();
    }

    /** Passes over the file's next row, which was not. */
    public void skip() {
        if (!stretches.isEmpty()) {
            last().closed = true;
        }
    }

    /** The lines of a file at which these rows start, if all of them are there. */
    public Optional<BitSet> findIn(RowFingerprints file, boolean inAnyOrder, Supplier<BitSet> rejectedLines) {
        if (lost || (merged && !inAnyOrder)) {
            return Optional.empty();
        }
        if (merged) {
            return findAround(file, rejectedLines.get()).or(() -> findAround(file, new BitSet()));
        }
        return inAnyOrder && longest == 1 ? findInAnyOrder(file) : findInOrder(file);
    }

    /** Tries the file's first rows that are not at some lines. */
    private Optional<BitSet> findAround(RowFingerprints file, BitSet others) {
        Stretch found = new Stretch();
        BitSet lines = new BitSet();
        file.forEachRow((row, print) -> {
            if (found.count < last().count && !others.get(row.line())) {
                found.count++;
                found.sum += file.placed(row, print);
                lines.set(row.line());
            }
        });
        return found.count == last().count && found.sum == last().sum ? Optional.of(lines) : Optional.empty();
    }

    private Optional<BitSet> findInAnyOrder(RowFingerprints file) {
        Map<Long, Integer> wanted = new HashMap<>();
        stretches.forEach(stretch -> wanted.merge(stretch.sum, 1, Integer::sum));
        BitSet lines = new BitSet();
        file.forEachRow((row, print) -> {
            Integer left = wanted.remove(file.placed(row, print));
            if (left != null) {
                lines.set(row.line());
            }
            if (left != null && left > 1) {
                wanted.put(file.placed(row, print), left - 1);
            }
        });
        return wanted.isEmpty() ? Optional.of(lines) : Optional.empty();
    }

    private Optional<BitSet> findInOrder(RowFingerprints file) {
        StretchSearch search = new StretchSearch(stretches.stream()
                .map(stretch -> new StretchSearch.Wanted(stretch.count, stretch.sum))
                .toList());
        file.forEachRow((row, print) -> search.see(row.line(), file.placed(row, print)));
        return search.finish();
    }

    private boolean hasRoom() {
        return merged || (!stretches.isEmpty() && !last().closed && last().count < longest);
    }

    private Stretch last() {
        return stretches.get(stretches.size() - 1);
    }

    /** Doubles the length that a stretch may have, and joins neighbours up to it. */
    private void lengthen() {
        if (stretches.stream().allMatch(stretch -> stretch.closed)) {
            Stretch all = new Stretch();
            all.count = stretches.stream().mapToInt(stretch -> stretch.count).sum();
            all.sum = stretches.stream().mapToLong(stretch -> stretch.sum).sum();
            stretches.clear();
            stretches.add(all);
            merged = true;
            return;
        }
        longest = (int) Math.min(Integer.MAX_VALUE, 2L * longest);
        List<Stretch> shorter = List.copyOf(stretches);
        stretches.clear();
        for (Stretch stretch : shorter) {
            if (hasRoom() && (long) last().count + stretch.count <= longest) {
                last().count += stretch.count;
                last().sum += stretch.sum;
                last().closed = stretch.closed;
            } else {
                stretches.add(stretch);
            }
        }
    }
}
