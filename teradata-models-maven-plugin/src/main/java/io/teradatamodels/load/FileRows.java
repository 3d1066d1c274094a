package io.teradatamodels.load;

import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Streams a file's rows into a table that nobody reads yet, in batches that each commit. */
public final class FileRows {
    /** Far more rows in one transaction can exhaust Teradata's row locks. */
    static final int BATCH_ROWS = 10_000;

    /** Keeps a batch of wide rows within the heap. */
    private static final int BATCH_CHARACTERS = 8 << 20;

    private FileRows() {}

    public static List<Catalog.Column> columns(TypedFile file) {
        return file.columns().stream()
                .map(column -> new Catalog.Column(column.name(), column.type()))
                .toList();
    }

    public static long insert(Session session, RelationName table, TypedFile file) {
        List<Catalog.Column> columns = columns(file);
        long width = columns.stream()
                .mapToLong(column -> column.type() instanceof SqlType.Text text
                        ? Math.min(text.length(), DelimitedFile.LONGEST_FIELD) + 16
                        : 32)
                .sum();
        long size = Math.max(1, Math.min(BATCH_ROWS, BATCH_CHARACTERS / width));
        List<List<@Nullable Object>> batch = new ArrayList<>();
        AtomicLong count = new AtomicLong();
        Runnable flush = () -> {
            if (!batch.isEmpty()) {
                session.insert(table, columns, batch);
                count.addAndGet(batch.size());
                batch.clear();
            }
        };
        file.forEachRow(row -> {
            batch.add(row);
            if (batch.size() == size) {
                flush.run();
            }
        });
        flush.run();
        return count.get();
    }
}
