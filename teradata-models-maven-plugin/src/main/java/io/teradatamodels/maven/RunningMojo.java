package io.teradatamodels.maven;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.compile.node.SampleWindow;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Deadline;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.materialize.job.Backfill;
import io.teradatamodels.maven.reactor.UnreachedRuns;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that runs nodes on the target. */
abstract class RunningMojo extends SelectingMojo implements Runnable {
    /** Builds incremental models anew, unless their config says full_refresh: false. Snapshots are never rebuilt. */
    @Parameter(property = "teradata.fullRefresh", defaultValue = "false")
    boolean fullRefresh;

    /** Stops at the first failure, and aborts what is running. */
    @Parameter(property = "teradata.failFast", defaultValue = "false")
    boolean failFast;

    /** Builds every node aside, and publishes them together once all tests have passed. */
    @Parameter(property = "teradata.atomic", defaultValue = "false")
    boolean atomic;

    /** Skips each node, and its tests, whose SQL, config and inputs are as at its last good build. */
    @Parameter(property = "teradata.skipUnchanged", defaultValue = "false")
    boolean skipUnchanged;

    /** Builds tables from no rows, to check the SQL. Snapshots, loads and incremental models that exist are left alone. */
    @Parameter(property = "teradata.empty", defaultValue = "false")
    boolean empty;

    /** Reads from the state each parent that is neither selected nor on the target. */
    @Parameter(property = "teradata.defer", defaultValue = "false")
    boolean defer;

    /** With defer, reads an unselected parent from the state even if the target has it. */
    @Parameter(property = "teradata.favorState", defaultValue = "false")
    boolean favorState;

    /** The state that defer and clone read, if it is not the one to compare with: a folder, or group:artifact:version. */
    @Parameter(property = "teradata.deferState")
    @Nullable
    String deferState;

    /** Builds tables from a window of each input that has an event_time: "3 days", or {start: 2024-01-01, end: 2024-02-01}. */
    @Parameter(property = "teradata.sample")
    @Nullable
    String sample;

    /** With eventTimeEnd, the range that microbatch models are built for: a date or a timestamp. */
    @Parameter(property = "teradata.eventTimeStart")
    @Nullable
    String eventTimeStart;

    /** Where that range ends. It is left out. */
    @Parameter(property = "teradata.eventTimeEnd")
    @Nullable
    String eventTimeEnd;

    /** When to stop starting nodes: the next 06:30, a moment such as 2024-01-31T06:30, or a span such as 1h30m. */
    @Parameter(property = "teradata.deadline")
    @Nullable
    String deadline;

    @Override
    State state() {
        return super.state().deferringTo(given(deferState).orElse(""));
    }

    Flags flags() {
        return new Flags(
                Stream.of(Flags.Flag.values()).filter(this::isSet).collect(toSet()),
                Backfill.of(
                        given(eventTimeStart).orElse(""), given(eventTimeEnd).orElse("")),
                given(deadline).map(Deadline::parse),
                given(sample).map(window -> SampleWindow.parse(window, runDate())));
    }

    private boolean isSet(Flags.Flag flag) {
        return switch (flag) {
            case FULL_REFRESH -> fullRefresh;
            case FAIL_FAST -> failFast;
            case ATOMIC -> atomic;
            case SKIP_UNCHANGED -> skipUnchanged;
            case EMPTY -> empty;
            case DEFER -> defer;
            case FAVOR_STATE -> favorState;
        };
    }

    /** What the goal runs on the target, if it runs anything. */
    abstract Optional<BuildRequest> request();

    @Override
    Reach reach() {
        return Reach.RUNS;
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException, InterruptedException {
        VerifyMojo.failFor(build(models).failure());
    }

    RunResult build(TeradataModels models) throws InterruptedException {
        markReached();
        return noted(models.build(request().orElseThrow()));
    }

    /** Leaves the run to a retry. {@link UnreachedRuns} calls it in place of the goal. */
    @Override
    public final void run() {
        if (!isSkipped() && reasonToPassOver().isEmpty()) {
            postpone(models());
        }
    }

    void postpone(TeradataModels models) {
        request()
                .ifPresent(request ->
                        models.postpone(request, false, commandFailure().cause()));
    }
}
