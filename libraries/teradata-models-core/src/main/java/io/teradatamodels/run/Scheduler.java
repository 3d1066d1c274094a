package io.teradatamodels.run;

import io.teradatamodels.compile.Workers;
import io.teradatamodels.graph.Graph;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Works through a graph on threads. Of the nodes that are ready, the one with the longest chain below it starts first. */
final class Scheduler {
    /** What to do with a node. */
    interface Work {
        /** Whether it has anything to run. If not, it only passes its parents' outcome on. */
        boolean runs(int node);

        /** Whether it is too late for anything to start. */
        boolean isLate();

        /** Returns false if what depends on it must be skipped. */
        boolean run(int node);

        void skip(int node);

        /** Aborts what is running, because the thread that waits for it was interrupted. */
        void abort();
    }

    private record Done(int node, boolean succeeded) {}

    private final Graph graph;
    private final Graph needs;
    private final int threads;
    private volatile boolean stopped;

    /** {@code graph} gives the order, and a failure passes along those of its edges that {@code needs} has. */
    Scheduler(Graph graph, Graph needs, int threads) {
        this.needs = needs;
        this.graph = graph;
        this.threads = threads;
    }

    /** Lets what is running end, and skips the rest. */
    void stop() {
        stopped = true;
    }

    void run(Work work) throws InterruptedException {
        List<Integer> order = graph.order();
        int[] chain = new int[order.size()];
        int[] waiting = new int[order.size()];
        for (int i = order.size() - 1; i >= 0; i--) {
            int node = order.get(i);
            chain[node] = 1
                    + graph.children(node).stream()
                            .mapToInt(child -> chain[child])
                            .max()
                            .orElse(0);
            waiting[node] = graph.parents(node).size();
        }
        Queue<Integer> ready = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(node -> -chain[node]).thenComparing(Comparator.naturalOrder()));
        order.stream().filter(node -> waiting[node] == 0).forEach(ready::add);
        Set<Integer> blocked = new HashSet<>();
        AtomicInteger numbers = new AtomicInteger();
        ExecutorService pool = Executors.newFixedThreadPool(
                threads, task -> Workers.thread(task, "teradata-" + numbers.incrementAndGet()));
        CompletionService<Done> results = new ExecutorCompletionService<>(pool);
        int running = 0;
        try {
            while (!ready.isEmpty() || running > 0) {
                Done done;
                if (ready.isEmpty() || running == threads) {
                    done = results.take().get();
                    running--;
                } else {
                    int node = ready.remove();
                    boolean free = !stopped && !blocked.contains(node) && !(work.runs(node) && work.isLate());
                    if (free && work.runs(node)) {
                        // The result comes back through the completion service.
                        var unused = results.submit(() -> new Done(node, work.run(node)));
                        running++;
                        continue;
                    }
                    if (!free) {
                        work.skip(node);
                    }
                    done = new Done(node, free);
                }
                for (int child : graph.children(done.node())) {
                    if (!done.succeeded() && needs.parents(child).contains(done.node())) {
                        blocked.add(child);
                    }
                    if (--waiting[child] == 0) {
                        ready.add(child);
                    }
                }
            }
        } catch (InterruptedException interrupted) {
            work.abort();
            throw interrupted;
        } catch (ExecutionException bug) {
            throw new IllegalStateException(bug.getCause());
        } finally {
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.DAYS);
        }
    }
}
