package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.events.Endpoint;
import io.teradatamodels.report.events.EventLog;
import io.teradatamodels.report.events.RunEvents;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** All that one run leaves for others to read: its results, its events and its JUnit report. From its first moment, they tell of this run. */
public final class RunOutput implements AutoCloseable {
    private static final String LATER_REPORT = "-run-";

    private final String id = UUID.randomUUID().toString();
    private final ResultFiles files;
    private final ProjectSource source;
    private final RunFacts run;
    private final RunArguments arguments;
    private final Console console;
    private final List<ResultFolder> folders;
    private final EventLog log;
    private final RunEvents events;
    private final List<NodeResult> ended = new ArrayList<>();

    /** The results that a selection such as {@code result:error} is still to read from one of these very folders. */
    private final List<RunResults.Entry> kept;

    private Instant start = Instant.now();
    private Optional<Compilation> compilation = Optional.empty();
    private List<CompiledNode> planned = List.of();
    private Optional<NodeResult> stop = Optional.empty();
    private boolean complete;
    private Runnable afterClosing = () -> {};

    RunOutput(ResultFiles files, RunFacts run, RunArguments arguments, Optional<Endpoint> endpoint, Console console) {
        this.files = files;
        this.source = files.source();
        this.run = run;
        this.arguments = arguments;
        this.console = console;
        Invocation invocation = source.invocation();
        Path work = invocation.folders().work();
        List<Path> paths = Stream.of(work, invocation.folders().results())
                .map(Path::normalize)
                .distinct()
                .toList();
        this.kept = arguments
                .get("state")
                .map(state -> invocation.folders().root().resolve(state).normalize())
                .filter(paths::contains)
                .flatMap(RunResults::read)
                .stream()
                .flatMap(earlier -> earlier.entries().stream())
                .filter(entry -> !entry.isOperation())
                .toList();
        this.folders = paths.stream()
                .map(path -> ResultFolder.enter(
                        path,
                        id,
                        invocation.reporting().since(),
                        path.equals(work.normalize()) ? this::clearBuildFolder : () -> {}))
                .toList();
        this.log = new EventLog(paths, endpoint, source::readableSecrets, console);
        String namespace = invocation.reporting().lineageNamespace();
        this.events = new RunEvents(
                new RunEvents.Subject(
                        namespace, invocation.project().artifactId(), id, run.id(), arguments.target(), run.date()),
                log);
    }

    private void clearBuildFolder() {
        OutputFiles.delete(source.invocation().folders().work().resolve("run"));
        files.deleteJUnit("");
        files.deleteJUnitsStartingWith(LATER_REPORT);
    }

    /** Replaces the last run's results before anything can fail, or be killed. */
    void announce() {
        write(List.of(notFinished()));
        events.runStarted(start);
    }

    /** {@code varied} is the project as this run reads it. */
    void begin(Compilation varied, List<CompiledNode> nodes) {
        compilation = Optional.of(varied);
        planned = nodes;
        start = Instant.now();
        events.planned(varied, nodes);
        write(List.of(notFinished()));
    }

    void started(CompiledNode node) {
        events.nodeStarted(node, Instant.now());
    }

    synchronized void ended(NodeResult result) {
        ended.add(result);
        events.nodeEnded(result);
    }

    /** Takes the last word on each node. */
    synchronized void end(List<NodeResult> results) {
        ended.clear();
        ended.addAll(results);
        write(ended);
    }

    /** Notes what has stopped the run outside its nodes. Its cause is {@code usual} unless the problems show another. */
    public void stopped(List<Diagnostic> problems, FailureCause usual) {
        stop = Optional.of(operation(problems, usual));
    }

    void whenClosed(Runnable action) {
        afterClosing = action;
    }

    void completed() {
        complete = true;
    }

    private NodeResult notFinished() {
        return operation(List.of(Diagnostic.error("The run did not finish.", "")), FailureCause.INTERRUPTED);
    }

    private NodeResult operation(List<Diagnostic> problems, FailureCause usual) {
        return NodeResult.ofOperation(
                projectName(), compilation.isPresent() ? "run" : RunResults.START, start, problems, usual);
    }

    private String projectName() {
        return compilation
                .map(known -> known.project().name())
                .orElse(source.invocation().project().artifactId());
    }

    /** A node of the plan that has no result counts as skipped. */
    private RunResults write(List<NodeResult> results) {
        List<RunResults.Entry> entries = new ArrayList<>();
        if (compilation.isEmpty() && !results.isEmpty()) {
            entries.addAll(kept);
        }
        Set<String> known = results.stream().map(result -> result.entry().id()).collect(toSet());
        planned.stream()
                .filter(node -> !known.contains(node.id()))
                .forEach(node -> entries.add(new RunResults.Entry(
                        node.id(), Status.SKIPPED, OptionalLong.empty(), "", "main", start, Duration.ZERO, Map.of())));
        results.forEach(result -> entries.add(result.entry()));
        RunResults all =
                new RunResults(run.id(), arguments.values(), start, Duration.between(start, Instant.now()), entries);
        folders.forEach(folder -> folder.write(all, source.readableSecrets()));
        files.remember(all);
        return all;
    }

    @Override
    public synchronized void close() {
        try (log) {
            stop.or(() -> complete ? Optional.empty() : Optional.of(notFinished()))
                    .ifPresent(ended::add);
            RunResults results = write(ended);
            compilation.ifPresent(any -> files.keepManifest());
            boolean first = folders.get(0).isFirst();
            files.writeJUnit(first ? "" : LATER_REPORT + id, projectName(), ended, results.took());
            if (folders.get(0).isShared()) {
                console.info("Another run shares this build folder. This run's own results are in "
                        + folders.get(0).ownResults());
            }
            events.runEnded(results.entries());
        } finally {
            afterClosing.run();
            folders.forEach(ResultFolder::close);
        }
    }
}
