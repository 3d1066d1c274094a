package io.teradatamodels.engine.request;

import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.project.FileTexts;
import java.util.Optional;

/**
 * What the commands of a program that stays running share.
 *
 * @param memory absent where each command reads that of the build folder
 */
public record LiveState(FileTexts texts, Optional<CompileMemory> memory) {
    /** That of a single command. */
    public static LiveState none() {
        return new LiveState(new FileTexts(), Optional.empty());
    }
}
