package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.backlog.AppendSettlement;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.RunRecord;
import io.teradatamodels.engine.backlog.RunTrace;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.migration.MigrationStart;
import io.teradatamodels.engine.migration.Migrator;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.select.Deferral;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.RunReport;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.run.Runner;
import io.teradatamodels.warehouse.Deployments;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** Runs the nodes of a plan on the target, with all that comes before and after them. */
public record PlanRunner(
        Invocation invocation,
        Logons logons,
        LoggedWork work,
        Deferral deferral,
        OffLimits offLimits,
        RunCanceller canceller,
        Console console) {
    RunResult run(
            Compilation compilation,
            BuildRequest request,
            RunPlan plan,
            RunOptions options,
            RunRecord record,
            RunTrace trace)
            throws InterruptedException {

        Instant start = Instant.now();
        RunReport report = new RunReport(console, plan.nodes());
        Set<String> planned = record.planned();
        Release release = invocation.project();
        CountDownLatch ended = new CountDownLatch(1);
        try (Warehouse warehouse = logons.open()) {
            Deployments deployments =
                    new Deployments(warehouse.target(), compilation.run().id());
            JournalledAttempt attempt =
                    new JournalledAttempt(compilation, request, release.coordinates(), record, warehouse);
            Compilation varied = work.call(warehouse, "preparation", session -> {
                new Preparation(compilation, warehouse, session).prepare(plan.nodes(), true);
                attempt.begin(plan, session, console);
                Compilation prepared = vary(compilation, request, plan, record, warehouse, session);
                if (release.isJar()) {
                    deployments.start(session, release.coordinates(), Checksums.of(release.location()));
                }
                return prepared;
            });
            warehouse.keepReadOnly(offLimits.in(varied));

            record.begin(varied, plan.nodes());
            Runner runner = new Runner(varied, plan, warehouse, work::log, record.andThen(report));
            runner.onStart(record::started);
            runner.aroundNodes(() -> trace.begin(warehouse), results -> trace.end(warehouse, results));
            canceller.watch(runner, ended);
            RunResult result = new RunResult(runner.run(
                    options,
                    new MigrationStart(new Migrator(compilation, warehouse, work::log, console), deferral.states())
                            .before(request, plan.nodes())));
            record.end(result.nodes());
            report.summarise(result.nodes(), Duration.between(start, Instant.now()));

            if (release.isJar()) {
                work.run(
                        warehouse,
                        "deployment",
                        session -> session.despiteCancel(() -> deployments.finish(session, result.isFinished())));
            }
            if (result.isFinished() && request.computesRows()) {
                attempt.finish(work, console);
                new AppendSettlement(new Backlog(invocation), work, console).settle(compilation, warehouse, planned);
            }
            return new RunResult(result.nodes(), canceller.isCancelled() && !result.isFinished());
        } finally {
            record.whenWritten(ended::countDown);
        }
    }

    /** Gives the project as this run sees it. */
    private Compilation vary(
            Compilation compilation,
            BuildRequest request,
            RunPlan plan,
            RunRecord record,
            Warehouse warehouse,
            Session session) {

        boolean goesBack = record.finishesAnEarlierRun()
                && !request.cloning()
                && warehouse.ledger().read(session);
        Set<Integer> inlined =
                goesBack ? record.staleInputs(warehouse.ledger(), plan.nodes()).toInline() : Set.of();
        if (goesBack) {
            record.replayLaterDates(warehouse.ledger(), plan.nodes());
            record.settleAppendsOfOtherVars(warehouse.ledger(), session, plan.nodes());
        }
        Set<String> planned = record.planned();
        return deferral.vary(
                compilation,
                request,
                plan.nodes(),
                node -> plan.selected().contains(node.index()) || planned.contains(node.id()),
                inlined,
                relation -> warehouse.dictionary().kind(session, relation).isPresent());
    }
}
