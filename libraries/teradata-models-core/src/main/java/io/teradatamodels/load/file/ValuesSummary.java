package io.teradatamodels.load.file;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a file's rows hold, however it is spelt. Each row has a hash of its values, and one of their text.
 *
 * @param digest the sum of the hashes of the values
 * @param sample the lowest of those hashes, each with that of its text. Files that share rows thus have the same ones of them in their samples
 * @param isWhole whether the sample leaves no row out
 */
public record ValuesSummary(long digest, NavigableMap<Long, Long> sample, boolean isWhole) {
    /** Stands for the text of values that one file spells in several ways. */
    public static final long SPELT_VARIOUSLY = 0;

    private static final int STORED_ROWS = 32;
    public static final int MOST_BYTES = Long.BYTES + STORED_ROWS * 2 * Long.BYTES;

    private static final int FEWEST_TELLING_ROWS = 3;

    /** How a file stands to the rows of an earlier one. */
    public enum Repetition {
        NONE,
        AS_WRITTEN,
        RESPELT
    }

    public static ValuesSummary decode(byte[] stored) {
        LongBuffer numbers = ByteBuffer.wrap(stored).asLongBuffer();
        long digest = numbers.get();
        NavigableMap<Long, Long> sample = new TreeMap<>();
        while (numbers.hasRemaining()) {
            sample.put(numbers.get(), numbers.get());
        }
        return new ValuesSummary(digest, sample, false);
    }

    public byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(MOST_BYTES).putLong(digest);
        sample.entrySet().stream()
                .limit(STORED_ROWS)
                .forEach(row -> bytes.putLong(row.getKey()).putLong(row.getValue()));
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /** Of a file that has gained some rows. */
    public ValuesSummary plus(ValuesSummary added) {
        NavigableMap<Long, Long> both = new TreeMap<>(added.sample);
        both.putAll(sample);
        return new ValuesSummary(digest + added.digest, both, false);
    }

    /** Whether this file has three quarters or more of another's rows, to judge by the samples. */
    public Repetition repetitionOf(ValuesSummary earlier) {
        List<Long> compared = (isWhole ? earlier.sample : earlier.sample.headMap(sample.lastKey(), true))
                .keySet().stream().limit(STORED_ROWS).toList();
        List<Long> shared = compared.stream().filter(sample::containsKey).toList();
        if (shared.size() < FEWEST_TELLING_ROWS || 4 * shared.size() < 3 * compared.size()) {
            return Repetition.NONE;
        }
        boolean spellingVaries = sample.containsValue(SPELT_VARIOUSLY) || earlier.sample.containsValue(SPELT_VARIOUSLY);
        return spellingVaries
                        || shared.stream().allMatch(row -> Objects.equals(sample.get(row), earlier.sample.get(row)))
                ? Repetition.AS_WRITTEN
                : Repetition.RESPELT;
    }
}
