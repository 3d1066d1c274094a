package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.DiagnosticException;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Puts back the tables, views and routines that the last atomic run on a target replaced. It computes nothing. */
@Mojo(name = "rollback", requiresProject = false, threadSafe = true)
public final class RollbackMojo extends ProjectMojo {
    /** Where there is no checkout, a release of the project, as group:artifact:version. */
    @Parameter(property = "teradata.artifact")
    @Nullable
    String artifact;

    @Override
    Optional<String> release() {
        return given(artifact);
    }

    @Override
    Reach reach() {
        return Reach.ASKS;
    }

    @Override
    void run(TeradataModels models) {
        if (given(target).isEmpty() && !models.project().target().local()) {
            throw new DiagnosticException("rollback changes no server by default.", "Name one with -Dteradata.target.");
        }
        models.rollback();
    }
}
