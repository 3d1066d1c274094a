package io.teradatamodels.load.file;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a file's rows hold, however it is spelt. Each row has a hash of its values.
 *
 * @param digest the sum of those hashes
 * @param sample the lowest of them, so that files which share rows have the same ones of those in their samples
 * @param isWhole whether the sample leaves no row out
 */
public record ValuesSummary(long digest, NavigableMap<Long, Sampled> sample, boolean isWhole) {
    private static final int STORED_ROWS = 32;
    private static final int ROW_BYTES = 3 * Long.BYTES;
    public static final int MOST_BYTES = Long.BYTES + STORED_ROWS * ROW_BYTES;

    private static final int FEWEST_TELLING_ROWS = 3;

    /** How often a file has some values, and a hash of their text. */
    public record Sampled(long count, long text) {
        private static final long SPELT_VARIOUSLY = 0;

        public Sampled plus(Sampled other) {
            return new Sampled(count + other.count, text == other.text ? text : SPELT_VARIOUSLY);
        }
    }

    /** How a file stands to the rows of an earlier one. */
    public enum Repetition {
        NONE,
        AS_WRITTEN,
        RESPELT
    }

    public static ValuesSummary decode(byte[] stored) {
        LongBuffer numbers = ByteBuffer.wrap(stored).asLongBuffer();
        long digest = numbers.get();
        NavigableMap<Long, Sampled> sample = new TreeMap<>();
        while (numbers.hasRemaining()) {
            sample.put(numbers.get(), new Sampled(numbers.get(), numbers.get()));
        }
        return new ValuesSummary(digest, sample, sample.size() < STORED_ROWS);
    }

    public byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(MOST_BYTES).putLong(digest);
        sample.entrySet().stream()
                .limit(STORED_ROWS)
                .forEach(row -> bytes.putLong(row.getKey())
                        .putLong(row.getValue().count())
                        .putLong(row.getValue().text()));
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /** Of a file that has gained some rows. */
    public ValuesSummary plus(ValuesSummary added) {
        NavigableMap<Long, Sampled> both = new TreeMap<>(sample);
        added.sample.forEach((row, sampled) -> both.merge(row, sampled, Sampled::plus));
        return new ValuesSummary(digest + added.digest, both, isWhole && added.isWhole);
    }

    /**
     * Whether three quarters of one file's rows are in the other, to judge by the samples. Where rows look alike, any two files have the same ones,
     * but only a copy has them equally often.
     */
    public Repetition repetitionOf(ValuesSummary earlier) {
        long limit = Math.min(highestKnown(), earlier.highestKnown());
        Map<Long, Sampled> own = sample.headMap(limit, true);
        Map<Long, Sampled> theirs = earlier.sample.headMap(limit, true);
        int shared = 0;
        int equallyOften = 0;
        boolean isRespelt = false;
        for (Map.Entry<Long, Sampled> row : theirs.entrySet()) {
            Sampled again = own.get(row.getKey());
            if (again != null) {
                shared++;
                equallyOften += again.count() == row.getValue().count() ? 1 : 0;
                isRespelt |= again.text() != row.getValue().text();
            }
        }
        if (shared < FEWEST_TELLING_ROWS
                || 4 * shared < 3 * Math.min(own.size(), theirs.size())
                || 2 * equallyOften <= shared) {
            return Repetition.NONE;
        }
        return isRespelt && !spellsVariously() && !earlier.spellsVariously()
                ? Repetition.RESPELT
                : Repetition.AS_WRITTEN;
    }

    private long highestKnown() {
        return isWhole ? Long.MAX_VALUE : sample.lastKey();
    }

    private boolean spellsVariously() {
        return sample.values().stream().anyMatch(row -> row.text() == Sampled.SPELT_VARIOUSLY);
    }
}
