package io.teradatamodels.atomic;

import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;

/**
 * What an atomic run is told.
 *
 * @param origin the same for a run and its retries
 * @param release the coordinates of the project
 */
public record AtomicOptions(String origin, String release) {
    /** How many atomic runs of a project keep what they replaced. */
    public static int keepPrevious(Project project) {
        return project.target()
                .settings()
                .get("keep_previous")
                .map(Value::count)
                .orElse(1);
    }
}
