package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.atomic.AtomicOptions;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.engine.access.HeadStart;
import io.teradatamodels.engine.backlog.RunOutput;
import io.teradatamodels.engine.backlog.RunRecord;
import io.teradatamodels.engine.backlog.RunRecorder;
import io.teradatamodels.engine.backlog.RunTrace;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import java.util.function.Consumer;

/** {@code build}, and the commands that build or test only some kinds of node. */
public record BuildCommand(ProjectCompiler compiler, RunRecorder recorder, RunPlanner planner, PlanRunner runner) {
    public RunResult run(BuildRequest request) throws InterruptedException {
        return run(request, unfinished -> {});
    }

    /** For a caller that itself remembers what has failed, so that nothing is left to a retry. */
    public RunResult runOnce(BuildRequest request) throws InterruptedException {
        return run(request, UnfinishedRun::delete);
    }

    private RunResult run(BuildRequest request, Consumer<UnfinishedRun> afterwards) throws InterruptedException {
        return recorder.record(request, (unfinished, output) -> {
            try (HeadStart start = runner.logons().headStart()) {
                RunPlan plan = start.beside(() -> planner.plan(request, unfinished));
                return run(request, plan, unfinished, output, false);
            } finally {

                afterwards.accept(unfinished);
            }
        });
    }

    /** Leaves the run to a retry, because an earlier step failed. With {@code afterUnitTests}, the retry must pass them first. */
    public void postpone(BuildRequest request, boolean afterUnitTests, FailureCause cause) {
        UnfinishedRun unfinished = recorder.postpone(request, afterUnitTests, cause);
        // The earlier step may have failed on this very selection.
        if (planner.isKnownToBeWrong(request.selection())) {
            unfinished.refuse();
        }
    }

    RunResult run(BuildRequest request, RunPlan plan, UnfinishedRun unfinished, RunOutput output, boolean retrying)
            throws InterruptedException {
        Compilation compilation = compiler.compile();
        RunRecord record = recorder.open(compilation, planner.selector(), request, unfinished, output, retrying);
        RunTrace trace = record.trace(plan.nodes());
        RunOptions options = planner.options(request, retrying);
        if (request.flags().has(Flags.Flag.ATOMIC)) {
            options = options.atomically(new AtomicOptions(
                    unfinished.id(),
                    runner.invocation().project().coordinates(),
                    runner.work().source().secrets(),
                    trace.whenPublished()));
        }
        return runner.run(compilation, request, plan, options, record, trace);
    }
}
