package io.teradatamodels.load.table;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Does one errand at a time on a thread of its own. */
final class Courier implements AutoCloseable {
    private final String name = Thread.currentThread().getName() + "-sending";
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> new Thread(work, name));
    private CompletableFuture<?> errand = CompletableFuture.completedFuture(null);

    /** Waits for the errand before it. */
    void start(Runnable next) {
        await();
        errand = CompletableFuture.runAsync(next, thread);
    }

    /** Waits for the last errand, even if this thread is interrupted, and throws whatever it threw. */
    void await() {
        try {
            errand.join();
        } catch (CompletionException failed) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(failed.getCause()));
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
