package io.teradatamodels.api;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Engine;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.project.Inspection;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.LiveState;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.watch.FileChanges;
import io.teradatamodels.engine.watch.WatchState;
import io.teradatamodels.project.FileTexts;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A project that a program keeps open, as an editor does. Each call sees the files as they are then, and compiles only what has changed since the
 * last. One thread at a time may call it.
 */
public final class LiveProject {
    private final Configuration configuration;
    private final LiveState live;

    LiveProject(Configuration configuration, CompileMemory memory) {
        this.configuration = configuration;
        this.live = new LiveState(new FileTexts(), Optional.of(memory));
    }

    /** From now on this text counts in the place of a file's. */
    public void edit(Path file, String text) {
        live.texts().edit(file, text);
    }

    /** The file counts again as it is saved. */
    public void close(Path file) {
        live.texts().close(file);
    }

    /** The project's problems, and its nodes as far as those allow. It touches no target and writes no file. */
    public Inspection inspect() {
        return models().engine().compiler().inspect();
    }

    /**
     * Builds and tests on the local target what differs from what it has, and then what each save changes, until the thread is interrupted.
     *
     * @param rounds hears how each round ended. One in which the project has errors is only reported on the console.
     */
    public void watch(Selection scope, boolean fullRefresh, Consumer<RunResult> rounds) throws InterruptedException {
        TeradataModels first = models();
        first.engine().watch().requireLocalTarget();
        Folders folders = first.project().folders();
        FileChanges files =
                new FileChanges(folders.root(), requireNonNull(folders.work().getParent()));
        WatchState state = new WatchState();
        while (true) {
            Engine engine = models().engine();
            try {
                rounds.accept(engine.watch().run(state, scope, fullRefresh));
            } catch (DiagnosticException stopped) {
                stopped.diagnostics().forEach(engine.console()::report);
            }
            engine.console().info("Waiting for a save. Ctrl-C stops.");
            files.await();
        }
    }

    /** The commands, on the project as it is now. */
    public TeradataModels models() {
        return configuration.load(live);
    }
}
