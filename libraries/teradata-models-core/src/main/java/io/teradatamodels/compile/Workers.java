package io.teradatamodels.compile;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs work that recurses over users' SQL, on threads whose stacks are large enough for the deepest SQL that the parser
 * accepts.
 */
public final class Workers {
    private static final long STACK_BYTES = 64L << 20;

    /** Fewer items than this are not worth another thread. */
    private static final int ITEMS_PER_THREAD = 16;

    private static final class DeepThread extends Thread {
        DeepThread(Runnable task, String name) {
            super(null, task, name, STACK_BYTES);
        }
    }

    private Workers() {}

    /** A thread with such a stack. It has not been started. */
    public static Thread thread(Runnable task, String name) {
        return new DeepThread(task, name);
    }

    public static <T> T deep(Supplier<T> work) {
        return Thread.currentThread() instanceof DeepThread
                ? work.get()
                : aside(work).get();
    }

    /** Starts work on another thread. The supplier waits for its result. */
    public static <T> Supplier<T> aside(Supplier<T> work) {
        CompletableFuture<T> started = CompletableFuture.supplyAsync(work, Workers::start);
        return () -> await(started);
    }

    /** Maps items on all the processors, and keeps their order. The caller's own thread takes part. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        share(items.size(), index -> results.set(index, work.apply(items.get(index))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** Runs tasks on all the processors, and starts them in their order. */
    public static void run(List<Runnable> tasks) {
        share(tasks.size(), index -> tasks.get(index).run());
    }

    private static void share(int items, IntConsumer work) {
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            for (int index = next.getAndIncrement(); index < items; index = next.getAndIncrement()) {
                work.accept(index);
            }
        };
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), items / ITEMS_PER_THREAD);
        List<CompletableFuture<Void>> others = IntStream.range(1, threads)
                .mapToObj(number -> CompletableFuture.runAsync(share, Workers::start))
                .toList();
        try {
            share.run();
        } finally {
            next.set(items);
            others.forEach(Workers::await);
        }
    }

    private static void start(Runnable task) {
        thread(task, "teradata-compile").start();
    }

    private static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException own ? own : failed;
        }
    }
}
