package io.teradatamodels.load.table;

import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams rows into a table that nobody reads yet. */
public final class RowSender {
    /** Far more rows in one transaction can exhaust Teradata's row locks. */
    public static final int BATCH_ROWS = 10_000;

    /** The local target locks no rows, and its commits are slow. */
    public static final int LOCAL_BATCH_ROWS = 50_000;

    /** Keeps a batch of wide rows within the heap. */
    private static final int BATCH_BYTES = 12 << 20;

    private static final int VALUE_OVERHEAD = 64;

    /** Gives rows, from the first, each time that it is asked. */
    public interface Rows extends Consumer<Consumer<List<@Nullable Object>>> {}

    private RowSender() {}

    public static int batchRows(Session session) {
        return session.isLocal() ? LOCAL_BATCH_ROWS : BATCH_ROWS;
    }

    /** In ordinary batches, each of which {@code sender} commits. */
    public static long inBatches(Rows rows, int size, Consumer<List<List<@Nullable Object>>> sender) {
        Batches batches = new Batches(size, sender);
        rows.accept(batches::add);
        batches.flush(sender);
        return batches.count;
    }

    /**
     * The same, but one batch is sent by another thread while the next is read. So {@code rows} must not use the sender's session. Of two failures,
     * that of the earlier row is thrown, and no batch is on its way once this has ended.
     */
    public static long whileReading(Rows rows, int size, Consumer<List<List<@Nullable Object>>> sender) {
        try (Courier courier = new Courier()) {
            Batches batches = new Batches(size, batch -> courier.start(() -> sender.accept(batch)));
            try {
                rows.accept(batches::add);
            } finally {
                courier.await();
            }
            // Few tables have more than this last batch, and those need no thread.
            batches.flush(sender);
            return batches.count;
        }
    }

    private static final class Batches {
        private final int size;
        private final Consumer<List<List<@Nullable Object>>> sender;
        private List<List<@Nullable Object>> batch = new ArrayList<>();
        private int bytes;
        private long count;

        Batches(int size, Consumer<List<List<@Nullable Object>>> sender) {
            this.size = size;
            this.sender = sender;
        }

        void add(List<@Nullable Object> row) {
            batch.add(row);
            for (Object value : row) {
                bytes += heapSize(value);
            }
            if (batch.size() == size || bytes > BATCH_BYTES) {
                flush(sender);
            }
        }

        void flush(Consumer<List<List<@Nullable Object>>> through) {
            if (!batch.isEmpty()) {
                through.accept(batch);
                count += batch.size();
                batch = new ArrayList<>();
                bytes = 0;
            }
        }
    }

    /** Roughly what a value takes of the heap. */
    private static int heapSize(@Nullable Object value) {
        if (value == null) {
            return Long.BYTES;
        }
        if (value instanceof String text) {
            return VALUE_OVERHEAD + text.length();
        }
        return value instanceof byte[] raw ? VALUE_OVERHEAD + raw.length : VALUE_OVERHEAD;
    }
}
