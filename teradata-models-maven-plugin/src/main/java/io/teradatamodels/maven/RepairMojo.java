package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.migration.Repair;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Changes the target's record of one migration, to settle what a build could not. It sends none of the migration's SQL. */
@Mojo(name = "repair", threadSafe = true)
public final class RepairMojo extends ProjectMojo {
    /** The migration's version, as V3, or for a package's, as common:V3. */
    @Parameter(property = "teradata.migration")
    @Nullable
    String migration;

    /** ran or not-run for the request that is in doubt; applied or forgotten for the whole migration. */
    @Parameter(property = "teradata.as")
    @Nullable
    String as;

    @Override
    Reach reach() {
        return Reach.ASKS;
    }

    @Override
    void run(TeradataModels models) {
        models.repair(given(migration).orElse(""), Repair.of(given(as).orElse("")));
    }
}
