package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Presence;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.events.EventLog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;

/**
 * One run's use of a folder of results. A run that has the folder to itself clears what earlier commands left. One that overlaps another, or
 * follows it in the same command, clears nothing.
 */
final class ResultFolder implements AutoCloseable {
    private static final String PRESENCE = "run";
    private static final String EACH_RUN = "run-results";

    private final Path path;
    private final String runId;
    private final Presence presence;
    private final boolean first;
    private final boolean shared;

    private ResultFolder(Path path, String runId, Presence presence, boolean first, boolean shared) {
        this.path = path;
        this.runId = runId;
        this.presence = presence;
        this.first = first;
        this.shared = shared;
    }

    /**
     * @param since when the command began
     * @param clearing deletes what else the earlier commands left
     */
    static ResultFolder enter(Path path, String runId, Instant since, Runnable clearing) {
        return FolderLock.call(path, () -> {
            Path events = path.resolve(EventLog.FILE);
            boolean shared = Presence.isTaken(path, PRESENCE);
            boolean first = !shared && events.toFile().lastModified() <= since.toEpochMilli();
            if (first) {
                OutputFiles.delete(events);
                // The folder may be one that the user keeps other files in.
                OutputFiles.list(path.resolve(EACH_RUN), name -> name.matches("[-\\p{XDigit}]{36}\\.json"))
                        .forEach(OutputFiles::delete);
                clearing.run();
            }
            return new ResultFolder(path, runId, Presence.take(path, PRESENCE), first, shared);
        });
    }

    boolean isFirst() {
        return first;
    }

    /** Whether another run was at work there when this one began. */
    boolean isShared() {
        return shared;
    }

    /** The file that no other run writes. */
    Path ownResults() {
        return path.resolve(EACH_RUN).resolve(runId + ".json");
    }

    void write(RunResults results, Secrets secrets) {
        FolderLock.run(path, () -> {
            results.writeTo(ownResults(), secrets);
            OutputFiles.replace(
                    path.resolve(RunResults.FILE),
                    partial -> Files.copy(ownResults(), partial, StandardCopyOption.REPLACE_EXISTING));
        });
    }

    @Override
    public void close() {
        presence.close();
    }
}
