package io.teradatamodels.run;

import io.teradatamodels.engine.GeneratedProject;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows what a build costs on a distant server. {@link NodeRequests} says what counts as a request. */
class RoundTripsBenchmark {
    private static final Duration LATENCY = Duration.ofMillis(20);
    private static final int FEW = 2;
    private static final int MANY = 12;

    @TempDir
    Path root;

    @Test
    void timesABuildWithLatency() throws SQLException {
        new GeneratedProject(root).seed(1000).models(1000, 100);
        try (TestProject project = new TestProject(root)) {
            AtomicInteger requests = new AtomicInteger();
            project.threads = Integer.getInteger("benchmark.threads", 4);
            AtomicInteger logons = NodeRequests.watch(project, sql -> {
                requests.incrementAndGet();
                LockSupport.parkNanos(LATENCY.toNanos());
            });
            long start = System.nanoTime();
            project.build();
            System.out.printf(
                    "1,000 models and 2,000 tests on %d threads, with %d ms added to each request: %.1f s, %s requests, %s logons.%n",
                    project.threads, LATENCY.toMillis(), (System.nanoTime() - start) / 1e9, requests, logons);
        }
    }

    /**  {@code -Dbenchmark.sql} prints the requests. */
    @Test
    void countsTheRequestsOfEachKindOfNode() throws SQLException {
        System.out.println("Node | First build | Rebuild | The rest of the first run | Of the second | Logons");
        for (NodeRequests.Kind kind : NodeRequests.kinds().toList()) {
            report(kind.label(), new NodeRequests(root, TransactionMode.ANSI, FEW, MANY).of(kind));
        }
    }

    private static void report(String label, NodeRequests.Cost cost) {
        NodeRequests.Sent few = cost.sample();
        System.out.printf(
                "%s | %.1f | %.1f | %.1f | %.1f | %d%n",
                label, cost.first(), cost.again(), cost.restOfFirst(), cost.restAgain(), few.logons());
        if (Boolean.getBoolean("benchmark.sql")) {
            few.first().forEach(sql -> System.out.println("    first: " + StringUtils.normalizeSpace(sql)));
            few.again().forEach(sql -> System.out.println("    again: " + StringUtils.normalizeSpace(sql)));
        }
    }
}
