package io.teradatamodels.artifact;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Lets a retry follow a run that was killed. The results list every node as skipped until the run ends, and a journal names each as it finishes. */
public record Progress(Path folder) {
    private static final String FILE = "finished.txt";

    public void clear() {
        OutputFiles.delete(folder.resolve(FILE));
    }

    public void finished(String id) {
        try {
            Files.writeString(folder.resolve(FILE), id + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(folder.resolve(FILE), failure);
        }
    }

    public Set<String> finished() {
        Path file = folder.resolve(FILE);
        return Files.exists(file)
                ? SourceText.read(folder, file).content().lines().collect(toSet())
                : Set.of();
    }
}
