package io.teradatamodels.load.file;

import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.Row;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What one pass over a file tells of its rows as a whole. */
public final class FileSummary {
    /** The digests of a file's rows: in their order, and in any order. */
    public record Version(String inOrder, String anyOrder) {
        public static Version parse(String text) {
            return new Version(StringUtils.substringBefore(text, ':'), StringUtils.substringAfter(text, ':'));
        }

        @Override
        public String toString() {
            return inOrder + ":" + anyOrder;
        }
    }

    private final Optional<byte[]> all;
    private final List<Long> opening;

    private long rows;
    private long filledRows;
    private long inOrder;
    private long anyOrder;

    public FileSummary(DelimitedFile file, RowFingerprints prints) {
        AppliedRows every = new AppliedRows();
        prints.forEachRow((row, print) -> {
            add(row, print, file.passesOver(row));
            every.add(prints.placed(row, print));
        });
        this.all = every.encode();
        this.opening = every.opening();
    }

    /** Its rows, good and bad, but for the empty ones that are passed over. */
    public long rows() {
        return rows;
    }

    public long filledRows() {
        return filledRows;
    }

    public Version version() {
        return new Version(RowFingerprints.text(inOrder), RowFingerprints.text(anyOrder));
    }

    /** The {@link AppliedRows#opening} of all its rows. */
    public List<Long> opening() {
        return opening;
    }

    /** What the log keeps if every row is applied. */
    public Optional<byte[]> all() {
        return all;
    }

    /** The same, to be looked for in another file. */
    public AppliedRows everyRow() {
        return all.map(AppliedRows::decode).orElseGet(AppliedRows::unknown);
    }

    /** Empty rows stay out of the digests, since a spreadsheet adds them to a file that is otherwise the same. */
    private void add(Row row, long print, boolean passedOver) {
        if (row.isEmpty()) {
            rows += passedOver ? 0 : 1;
            return;
        }

        rows++;
        filledRows++;
        inOrder = RowFingerprints.extend(inOrder, print);
        anyOrder += print;
    }
}
