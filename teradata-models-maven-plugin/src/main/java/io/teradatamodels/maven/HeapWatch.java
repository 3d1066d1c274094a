package io.teradatamodels.maven;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Keeps a large compilation from taking several times the memory that it needs. The JVM doubles its heap after every few
 * collections, however little of it is in use, and then fills the new half with garbage. One full collection just after the heap
 * has grown hands that half back before it is touched.
 */
final class HeapWatch {
    /** A heap of this size is not worth a collection. */
    private static final long MODEST_BYTES = 512L << 20;

    private static final long INTERVAL_MILLISECONDS = 20;

    private final LongSupplier heapSize;
    private final Runnable collect;

    /** What the JVM had from the start, or a collection could not hand back, is left alone. */
    private long accepted;

    HeapWatch(LongSupplier heapSize, Runnable collect) {
        this.heapSize = heapSize;
        this.collect = collect;
        this.accepted = Math.max(MODEST_BYTES, heapSize.getAsLong());
    }

    static void during(Runnable work) {
        HeapWatch watch = new HeapWatch(Runtime.getRuntime()::totalMemory, System::gc);
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try {
            var unused = timer.scheduleWithFixedDelay(watch::check, 0, INTERVAL_MILLISECONDS, TimeUnit.MILLISECONDS);
            work.run();
        } finally {
            timer.shutdownNow();
        }
    }

    void check() {
        if (heapSize.getAsLong() > accepted) {
            collect.run();
            accepted = Math.max(accepted, heapSize.getAsLong());
        }
    }
}
