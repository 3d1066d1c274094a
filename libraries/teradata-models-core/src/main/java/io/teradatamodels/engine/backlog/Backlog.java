package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Presence;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.request.Invocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds a project's unfinished runs. Each is in the folder of its results, and the build folder names the last such folder. */
public record Backlog(Invocation invocation) {
    private static final String POINTER = "results-folder.txt";

    /** A new run, which no retry takes until its presence is closed. */
    record Taken(UnfinishedRun run, Presence presence) {}

    /** Those in the folder of results, in the order in which to finish them. One that a command is at work on is not among them. */
    public List<UnfinishedRun> toRetry() {
        return unfinished().stream().filter(run -> !run.isRunning()).toList();
    }

    public boolean anyIsRunning() {
        return unfinished().stream().anyMatch(UnfinishedRun::isRunning);
    }

    private List<UnfinishedRun> unfinished() {
        adoptLastResults();
        return read(withPointed(invocation.folders().results()));
    }

    Taken addAndTake(RunArguments arguments) {
        return FolderLock.call(invocation.folders().results(), () -> {
            UnfinishedRun run = add(arguments);
            return new Taken(run, run.take().orElseThrow());
        });
    }

    /** All that a run on a target may settle, whether or not it was given the same folder of results. */
    public List<UnfinishedRun> on(String target) {
        boolean isDefault = invocation.profile().target().isEmpty();
        Stream<Path> folders = Stream.of(
                        invocation.folders().results(), invocation.folders().work())
                .flatMap(Backlog::withPointed);
        return read(folders).stream()
                .filter(run -> {
                    String own = arguments(run).target();
                    return own.equals(target) || (own.isEmpty() && isDefault);
                })
                .toList();
    }

    /** Records a run before anything of it can fail. It replaces the same request, if that never got to its nodes. */
    public UnfinishedRun add(RunArguments arguments) {
        adoptLastResults();
        List<UnfinishedRun> repeated = on(arguments.target()).stream()
                .filter(run -> run.stage() != UnfinishedRun.Stage.PLANNED && !run.isRunning())
                .filter(run -> run.arguments().equals(arguments.values()))
                .toList();
        Path results = invocation.folders().results();
        UnfinishedRun run =
                UnfinishedRun.create(results, UUID.randomUUID().toString(), Instant.now(), arguments.values());
        repeated.forEach(UnfinishedRun::delete);
        if (!results.equals(invocation.folders().work())) {
            point(results);
        }
        return run;
    }

    /** Commands with folders of their own may do this at once, and a reader must find one whole path. */
    private void point(Path results) {
        Path work = invocation.folders().work();
        FolderLock.run(
                work,
                () -> OutputFiles.replace(
                        work.resolve(POINTER),
                        partial -> Files.writeString(
                                partial, results.toAbsolutePath().toString())));
    }

    public static RunArguments arguments(UnfinishedRun run) {
        return new RunArguments(run.arguments());
    }

    /** Results may be all that there is: those of the first release, which have no selection, or a copy of the one file. */
    void adoptLastResults() {
        Path results = invocation.folders().results();
        boolean hasRecords =
                withPointed(results).anyMatch(folder -> Files.isDirectory(folder.resolve(UnfinishedRun.FOLDER)));
        readableResults(results)
                .filter(last -> !isRefusal(last))
                .filter(last -> !hasRecords || !last.arguments().containsKey("select"))
                .filter(last ->
                        last.entries().stream().anyMatch(entry -> entry.status().isUnfinished()))
                .filter(last -> UnfinishedRun.readAll(results).stream()
                        .noneMatch(run -> run.startedAt().equals(last.startedAt())))
                .ifPresent(last -> UnfinishedRun.adopt(results, last));
    }

    /** Whether they tell of a command that was refused before it became a run, and so has nothing to retry. */
    public static boolean isRefusal(RunResults results) {
        return results.areOfAStart() && results.arguments().isEmpty();
    }

    static Optional<RunResults> readableResults(Path folder) {
        try {
            return RunResults.read(folder);
        } catch (DiagnosticException damaged) {
            // A build replaces the file, and a retry that has nothing else to go by reports it.
            return Optional.empty();
        }
    }

    private List<UnfinishedRun> read(Stream<Path> folders) {
        return folders.map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .flatMap(folder -> UnfinishedRun.readAll(folder).stream())
                .filter(run -> !run.isFinished() && arguments(run).isOf(invocation))
                .sorted(Comparator.comparing((UnfinishedRun run) -> run.stage() == UnfinishedRun.Stage.REFUSED)
                        .thenComparing(run -> arguments(run).date().orElse(LocalDate.MIN))
                        .thenComparing(UnfinishedRun::startedAt))
                .toList();
    }

    private static Stream<Path> withPointed(Path folder) {
        Path pointer = folder.resolve(POINTER);
        if (!Files.isRegularFile(pointer)) {
            return Stream.of(folder);
        }
        return Stream.of(
                folder, Path.of(SourceText.read(folder, pointer).content().strip()));
    }

    /** Whether any run of the project has left a trace. */
    public boolean hasHistory() {
        return !unfinished().isEmpty()
                || RunResults.read(invocation.folders().results())
                        .filter(last -> !isRefusal(last))
                        .isPresent();
    }
}
