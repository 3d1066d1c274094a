package io.teradatamodels.load.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.Row;
import io.teradatamodels.spec.FileSettings.Stamp;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Gives each row of a file a fingerprint, or print, of 64 bits. It is the same whatever the file's line ends, quotes, separator and
 * order of columns. Logs store what is made from these, so the way in which they are computed must never change.
 */
public final class RowFingerprints {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final DelimitedFile file;
    private final boolean linesCount;
    private final MessageDigest digest = Checksums.digest();
    private final byte[] header;
    private final int[] fieldOrder;

    public RowFingerprints(LoadSpec load, DelimitedFile file) {
        this.file = file;
        // A row that has moved would keep the wrong line stamp, so where it can be replaced it counts as changed.
        this.linesCount = load.file().stamped(Stamp.LINE).isPresent()
                && load.file().stamped(Stamp.FILE).isPresent();
        List<Name> names = file.format().names().isEmpty() ? file.names(Set.of(), true) : List.of();
        this.header = digest.digest(
                names.stream().map(Name::key).sorted().toList().toString().getBytes(UTF_8));
        this.fieldOrder = IntStream.range(
                        0, Math.max(names.size(), file.format().names().size()))
                .boxed()
                .sorted(names.isEmpty() ? Comparator.naturalOrder() : Comparator.comparing(names::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The digest of some rows in their order, from that of all but the last. That of no rows is 0. */
    public static long extend(long digest, long print) {
        return digest * ODD_MULTIPLIER + print;
    }

    public static String text(long digest) {
        return HexFormat.of().toHexDigits(digest);
    }

    public void forEachRow(ObjLongConsumer<Row> action) {
        file.scan(row -> action.accept(row, of(row)));
    }

    public long of(Row row) {
        StringBuilder text = new StringBuilder();
        if (row.fault().isPresent()) {
            text.append(row.fields());
        } else {
            for (int place : fieldOrder) {
                String field = row.fields().get(place);
                text.append(field == null ? "\1" : unixLines(field)).append('\0');
            }
        }
        digest.update(header, 0, Long.BYTES);
        return ByteBuffer.wrap(digest.digest(text.toString().getBytes(UTF_8))).getLong();
    }

    /** The print by which {@link AppliedRows} knows a row. */
    public long placed(Row row, long print) {
        return linesCount ? print * (2L * row.line() + 1) : print;
    }

    /** The digest of the rows up to a line. */
    public long digestThrough(int line) {
        long[] digested = {0};
        forEachRow((row, print) -> {
            if (row.line() <= line) {
                digested[0] = extend(digested[0], print);
            }
        });
        return digested[0];
    }

    private static String unixLines(String field) {
        return field.indexOf('\r') < 0 ? field : field.replace("\r\n", "\n").replace('\r', '\n');
    }
}
