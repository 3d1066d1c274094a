package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.warehouse.MigrationLog;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A migration, a plan and a prune on the path that a server takes, with no more than the usual rights. */
class ServerChangesTest extends InBothModes {
    @Test
    void aReleaseIsPlannedMigratedAndPruned() throws InterruptedException {
        project.model("theirs", "#config({'materialized': 'table', 'managed': false}) SELECT 1 AS id")
                .model("passing", "SELECT 1 AS id");
        boolean isServer = !project.models().project().target().local();
        // Only a local target makes a missing table that is not ours.
        assertThat(project.models().plan(Selection.ALL, Flags.NONE).failure().isPresent())
                .as(project::output)
                .isEqualTo(isServer);

        project.file("src/main/migrations/V1__theirs.sql", "CREATE TABLE #ref('theirs') (id INTEGER);");
        assertThat(project.models().plan(Selection.ALL, Flags.NONE).failure())
                .as(project::output)
                .isEmpty();
        assertThat(project.build().rows("theirs")).containsExactly("1");

        OutputFiles.delete(root.resolve("src/main/models/passing.sql"));
        project.models().prune(new PruneRequest(true, false, Set.of()));
        assertThat(project.objects()).containsExactly(MigrationLog.TABLE, "theirs");
    }
}
