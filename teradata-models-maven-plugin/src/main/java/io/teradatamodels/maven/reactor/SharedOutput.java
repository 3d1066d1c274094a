package io.teradatamodels.maven.reactor;

import io.teradatamodels.artifact.OutputFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.SessionData;

/** Writes a file that several modules of one command may be given. The first replaces it, and the others add to it. */
public record SharedOutput(MavenSession session) {
    public void write(Path file, String text) {
        SessionData data = session.getRepositorySession().getData();
        String key = "teradata-models wrote " + file.toAbsolutePath().normalize();
        synchronized (data) {
            String all = Objects.toString(data.get(key), "") + text;
            data.set(key, all);
            OutputFiles.replace(file, partial -> Files.writeString(partial, all));
        }
    }
}
