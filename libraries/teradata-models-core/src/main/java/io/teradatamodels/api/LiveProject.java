package io.teradatamodels.api;

import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.engine.project.Inspection;
import io.teradatamodels.engine.request.LiveState;
import io.teradatamodels.project.FileTexts;
import java.nio.file.Path;
import java.util.Optional;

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
        return models().inspect();
    }

    /** The commands, on the project as it is now. */
    public TeradataModels models() {
        return configuration.load(live);
    }
}
