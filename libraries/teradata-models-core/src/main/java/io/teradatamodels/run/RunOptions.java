package io.teradatamodels.run;

import io.teradatamodels.atomic.AtomicOptions;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.sql.types.RelationName;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * How a run treats its nodes.
 *
 * @param clones if the run copies relations and builds none, the original of each node
 * @param deadline after which no node starts
 */
public record RunOptions(
        BuildOptions build,
        boolean failFast,
        Optional<Map<Integer, RelationName>> clones,
        Optional<Instant> deadline,
        boolean skipUnchanged,
        Optional<AtomicOptions> atomic) {
    public RunOptions(
            BuildOptions build,
            boolean failFast,
            Optional<Map<Integer, RelationName>> clones,
            Optional<Instant> deadline,
            boolean skipUnchanged) {
        this(build, failFast, clones, deadline, skipUnchanged, Optional.empty());
    }

    public RunOptions atomically(AtomicOptions options) {
        return new RunOptions(build, failFast, clones, deadline, skipUnchanged, Optional.of(options));
    }
}
