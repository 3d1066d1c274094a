package io.teradatamodels.load.reading;

import io.teradatamodels.files.Row;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.sql.types.Name;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link ValuesSummary} of the fields that a load reads, in any order of rows and columns. A row's values have the same hash however a
 * number or a date is spelt, and whatever the letter case of a text or the blanks around it. Logs store the hashes, so the way in which they are computed must never change.
 */
final class ValuesDigest {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** For each of the file's fields, the place of its value among those that a row gives, or -1 if the load does not read it. */
    private final int[] places;

    private final long[] names;
    private final int sampleSize;
    private final NavigableMap<Long, ValuesSummary.Sampled> sample = new TreeMap<>();
    private long highestSampled = Long.MAX_VALUE;
    private long digest;

    ValuesDigest(List<Name> headings, ToIntFunction<Name> placeOfValue, int sampleSize) {
        this.places = headings.stream().mapToInt(placeOfValue).toArray();
        this.names =
                headings.stream().mapToLong(heading -> ofText(heading.key())).toArray();
        this.sampleSize = sampleSize;
    }

    void add(Row row, List<@Nullable Object> values) {
        long hash = ofFields(field -> values.get(places[field]), ValuesDigest::of);
        digest += hash;
        if (hash <= highestSampled) {
            long text = ofFields(row.fields()::get, field -> ofText(field.toString()));
            sample.merge(hash, new ValuesSummary.Sampled(1, text), ValuesSummary.Sampled::plus);
            if (sample.size() > sampleSize) {
                sample.pollLastEntry();
                highestSampled = sample.lastKey();
            }
        }
    }

    Optional<ValuesSummary> summary() {
        return sample.isEmpty()
                ? Optional.empty()
                : Optional.of(new ValuesSummary(digest, sample, highestSampled == Long.MAX_VALUE));
    }

    private long ofFields(IntFunction<@Nullable Object> fields, ToLongFunction<Object> hash) {
        long sum = 0;
        for (int field = 0; field < places.length; field++) {
            Object value = places[field] < 0 ? null : fields.apply(field);
            if (value != null) {
                sum += scramble(names[field] + hash.applyAsLong(value) * ODD_MULTIPLIER);
            }
        }
        return scramble(sum);
    }

    private static long of(Object value) {
        if (value instanceof BigDecimal number) {
            BigDecimal shortest = number.stripTrailingZeros();
            return scramble(shortest.unscaledValue().longValue()) + shortest.scale();
        }
        if (value instanceof LocalDate day) {
            return day.toEpochDay();
        }
        return ofText(
                value instanceof byte[] bytes
                        ? HexFormat.of().formatHex(bytes)
                        : value.toString().strip().toLowerCase(Locale.ROOT));
    }

    private static long ofText(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = Long.rotateLeft(hash * ODD_MULTIPLIER, 31) + text.charAt(i);
        }
        return hash;
    }

    /** Lets each bit change all the others, so that sums of these do not meet by chance. */
    private static long scramble(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * ODD_MULTIPLIER;
        mixed = (mixed ^ (mixed >>> 29)) * ODD_MULTIPLIER;
        return mixed ^ (mixed >>> 32);
    }
}
