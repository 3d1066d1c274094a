package io.teradatamodels.atomic.journal;

import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import java.time.LocalDate;
import java.util.List;

/**
 * Whose a run is. It is stored in the journal under the names of its members, so none of those may change.
 *
 * @param origin the same for a run and its retries
 * @param release the coordinates of the project that ran
 * @param databases those in which it makes anything
 */
public record Heading(
        String project, String environment, String origin, LocalDate date, String release, List<Name> databases) {
    /** Whether it is a project's, on a target's output. */
    public boolean isOf(String name, Target target) {
        return isOf(target) && project.equalsIgnoreCase(name);
    }

    boolean isOf(Target target) {
        return environment.equals(NodeLedger.environment(target));
    }

    public String describe() {
        return "the atomic run of " + release + " for " + date;
    }
}
