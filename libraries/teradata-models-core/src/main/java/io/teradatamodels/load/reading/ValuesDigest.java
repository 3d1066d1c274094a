package io.teradatamodels.load.reading;

import io.teradatamodels.files.Row;
import io.teradatamodels.sql.types.Name;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A digest of the values in a file's rows, in any order of rows and columns. It is the same however a number or a date is spelt, and whatever
 * blanks stand around a text, and it is the sum of those of the rows. Logs store it, so the way in which it is computed must never change.
 */
final class ValuesDigest {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** For each of the file's fields, the place of its value among those that a row gives, or -1 if the load does not read it. */
    private final int[] places;

    private final long[] names;
    private long digest;
    private boolean hasRows;

    ValuesDigest(List<Name> headings, ToIntFunction<Name> placeOfValue) {

        this.places = headings.stream().mapToInt(placeOfValue).toArray();
        this.names =
                headings.stream().mapToLong(heading -> ofText(heading.key())).toArray();
    }

    /** A field that the load does not read counts as it is written, since it may be all that tells two files apart. */
    void add(Row row, List<@Nullable Object> values) {
        long fields = 0;
        for (int field = 0; field < places.length; field++) {
            Object value = places[field] < 0 ? row.fields().get(field) : values.get(places[field]);
            if (value != null) {
                fields += scramble(names[field] + of(value) * ODD_MULTIPLIER);
            }
        }
        digest += scramble(fields);
        hasRows = true;
    }

    Optional<Long> value() {
        return hasRows ? Optional.of(digest) : Optional.empty();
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
                        : value.toString().strip());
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
