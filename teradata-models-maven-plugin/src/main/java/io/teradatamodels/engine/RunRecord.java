package io.teradatamodels.engine;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Progress;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the results of one run on disk, from before its first node until its end. */
final class RunRecord implements Consumer<NodeResult> {
    private final Workbench workbench;
    private final Map<String, String> arguments;
    private final Progress progress;
    private final Instant start;

    RunRecord(Workbench workbench, BuildCommand command, Instant start) {
        this.workbench = workbench;
        this.start = start;
        this.progress = new Progress(workbench.resultsFolder());
        Invocation invocation = workbench.invocation();
        State state = command.selection().state();
        this.arguments = new HashMap<>(command.flags().arguments());
        arguments.putAll(Map.of(
                "which",
                command.cloning() ? "clone" : "build",
                "target",
                workbench.target().name(),
                "vars",
                invocation.vars(),
                "runDate",
                workbench.compile().run().date().toString(),
                "state",
                state.location(),
                "stateTarget",
                state.target().orElse(""),
                "artifact",
                invocation.project().isJar() ? invocation.project().coordinates() : ""));
    }

    void begin(List<CompiledNode> nodes) {
        progress.clear();
        write(Stream.concat(
                        nodes.stream().map(node -> entry(node.id(), Status.SKIPPED, "")),
                        Stream.of(entry(
                                "operation." + workbench.compile().project().name() + ".run",
                                Status.ERROR,
                                "The run did not finish.")))
                .toList());
    }

    @Override
    public void accept(NodeResult result) {
        if (!result.status().isUnfinished()) {
            progress.finished(result.entry().id());
        }
    }

    void end(List<NodeResult> results) {
        write(results.stream().map(NodeResult::entry).toList());
        progress.clear();
        if (!workbench.resultsFolder().equals(workbench.folder())) {
            OutputFiles.replace(
                    workbench.resultsFolder().resolve(Manifest.FILE),
                    partial -> Files.copy(
                            workbench.folder().resolve(Manifest.FILE), partial, StandardCopyOption.REPLACE_EXISTING));
        }
        workbench.writeJUnit("", results, Duration.between(start, Instant.now()));
    }

    private RunResults.Entry entry(String id, Status status, String message) {
        return new RunResults.Entry(id, status, OptionalLong.empty(), message, "main", start, Duration.ZERO, Map.of());
    }

    private void write(List<RunResults.Entry> entries) {
        RunResults results = new RunResults(
                workbench.compile().run().id(), arguments, start, Duration.between(start, Instant.now()), entries);
        Stream.of(workbench.folder(), workbench.resultsFolder())
                .distinct()
                .forEach(folder -> results.write(folder, workbench.secrets()));
    }
}
