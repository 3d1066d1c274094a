package io.teradatamodels.engine;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.JUnitReport;
import io.teradatamodels.report.RunReport;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.run.Runner;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** {@code build}, and with fewer kinds of node {@code seed}, {@code run}, {@code snapshot} and {@code test}. */
public record BuildCommand(Selection selection, Set<Kind> kinds, boolean fullRefresh, boolean failFast) {
    /** How long Ctrl-C waits for the aborted nodes to clean up. */
    private static final long CLEAN_UP_SECONDS = 60;

    public List<NodeResult> run(Workbench workbench) throws InterruptedException {
        Compilation compilation = workbench.compile();
        Console console = workbench.console();
        RunPlan plan = new RunPlan(compilation, selection.of(compilation, console), kinds);
        OutputFiles.delete(workbench.folder().resolve("run"));
        OutputFiles.delete(workbench.folder().resolve(RunResults.FILE));
        Instant start = Instant.now();
        RunReport report = new RunReport(console, plan.nodes());
        CountDownLatch ended = new CountDownLatch(1);
        try (Warehouse warehouse = workbench.open()) {
            workbench.request(
                    warehouse,
                    "preparation",
                    session -> new Preparation(compilation, warehouse, session).prepare(plan.nodes(), true));
            Runner runner = new Runner(compilation, plan, warehouse, workbench::log, report);
            Thread onInterrupt = new Thread(() -> cancel(runner, ended));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                List<NodeResult> results = runner.run(fullRefresh, failFast);
                record(workbench, results, start);
                report.summarise(results, Duration.between(start, Instant.now()));
                return results;
            } finally {
                forget(onInterrupt);
            }
        } finally {
            ended.countDown();
        }
    }

    /** Why the last run counts as failed, if it does. */
    public static Optional<String> failure(Workbench workbench) {
        return RunResults.read(workbench.folder())
                .map(RunResults::entries)
                .filter(entries ->
                        entries.stream().anyMatch(entry -> entry.status().isFailure()))
                .map(entries -> "The run had failures: " + RunReport.totals(entries) + ". Those that failed: "
                        + StringUtils.abbreviate(
                                entries.stream()
                                        .filter(entry -> entry.status().isFailure())
                                        .map(entry -> entry.id().split("\\.", 3)[2])
                                        .collect(joining(", ")),
                                300)
                        + ".");
    }

    private static void record(Workbench workbench, List<NodeResult> results, Instant start) {
        Compilation compilation = workbench.compile();
        Duration took = Duration.between(start, Instant.now());
        Secrets secrets = workbench.secrets();
        List<RunResults.Entry> entries = results.stream()
                .map(NodeResult::entry)
                .map(entry -> new RunResults.Entry(
                        entry.id(),
                        entry.status(),
                        entry.count(),
                        secrets.hide(entry.message()),
                        entry.thread(),
                        entry.startedAt(),
                        entry.took(),
                        entry.details()))
                .toList();
        new RunResults(compilation.run().id(), workbench.target().name(), start, took, entries)
                .write(workbench.folder());
        OutputFiles.write(
                workbench.output().resolve("surefire-reports").resolve("TEST-teradata-models.xml"),
                secrets.hide(JUnitReport.xml(compilation.project().name(), results, took)));
    }

    private static void cancel(Runner runner, CountDownLatch ended) {
        runner.cancel();
        try {
            ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException impatient) {
            Thread.currentThread().interrupt();
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and is waiting for us to end.
        }
    }
}
