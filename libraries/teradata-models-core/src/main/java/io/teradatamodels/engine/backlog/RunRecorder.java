package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.Presence;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.events.Endpoint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Records a project's runs, from before anything of them can fail. */
public record RunRecorder(
        ResultFiles files, RunFacts run, Backlog backlog, Optional<Endpoint> endpoint, Console console) {
    /** One attempt at a run. */
    public interface Work<T> {
        T run(UnfinishedRun unfinished, RunOutput output) throws InterruptedException;
    }

    /** Does a new run. */
    public <T> T record(BuildRequest request, Work<T> work) throws InterruptedException {
        RunArguments arguments = arguments(request);
        Backlog.Taken taken = backlog.addAndTake(arguments);
        try (Presence ignored = taken.presence()) {
            return attempt(arguments, taken.run(), work);
        }
    }

    /** Goes on with a run that is unfinished. */
    public <T> T resume(UnfinishedRun unfinished, BuildRequest request, Work<T> work) throws InterruptedException {
        try (Presence ignored = unfinished
                .take()
                .orElseThrow(() -> new DiagnosticException(
                        "Another command has just taken up "
                                + Backlog.arguments(unfinished).describe() + ".",
                        "Retry again when that one has ended."))) {
            return attempt(arguments(request), unfinished, work);
        }
    }

    private <T> T attempt(RunArguments arguments, UnfinishedRun unfinished, Work<T> work) throws InterruptedException {
        try (RunOutput output = new RunOutput(files, run, arguments, endpoint, console)) {
            output.announce();
            try {
                T result = work.run(unfinished, output);
                output.completed();
                return result;
            } catch (DiagnosticException failure) {
                output.stopped(failure.diagnostics(), FailureCause.COMPILE);
                throw failure;
            }
        }
    }

    /** Leaves a run to a retry, since an earlier step has failed. With {@code afterUnitTests}, the retry must pass them first. */
    public UnfinishedRun postpone(BuildRequest request, boolean afterUnitTests, FailureCause cause) {
        RunArguments arguments = arguments(request);
        UnfinishedRun unfinished = backlog.add(afterUnitTests ? arguments.afterUnitTests() : arguments);
        neverStarted(
                Backlog.arguments(unfinished),
                List.of(Diagnostic.error("The run was left out, because an earlier goal failed.", "")),
                cause);
        return unfinished;
    }

    /** Writes the results of a command that was stopped before it could become a run. */
    public void refuse(List<Diagnostic> problems, FailureCause usual) {
        backlog.adoptLastResults();
        neverStarted(new RunArguments(Map.of()), problems, usual);
    }

    /** The results of a goal of this same command that failed say more, so they stay. */
    private void neverStarted(RunArguments arguments, List<Diagnostic> problems, FailureCause usual) {
        Instant since = backlog.invocation().reporting().since();
        Folders folders = backlog.invocation().folders();
        boolean told = Stream.of(folders.work(), folders.results())
                .allMatch(folder -> Backlog.readableResults(folder)
                        .filter(last ->
                                last.startedAt().isAfter(since) && last.cause().isPresent())
                        .isPresent());
        if (told) {
            return;
        }
        try (RunOutput output = new RunOutput(files, run, arguments, endpoint, console)) {
            output.announce();
            output.stopped(problems, usual);
        }
    }

    /** For a run that has got as far as its nodes. */
    public RunRecord open(
            Compilation compilation,
            NodeSelector selector,
            BuildRequest request,
            UnfinishedRun unfinished,
            RunOutput output,
            boolean retrying) {
        RunArguments arguments = arguments(request);
        OtherRuns others = new OtherRuns(compilation, selector, backlog, console, unfinished, arguments, retrying);
        return new RunRecord(compilation, output, arguments, unfinished, others, retrying);
    }

    private RunArguments arguments(BuildRequest request) {
        return RunArguments.of(request, files.source(), run.date());
    }
}
