package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.request.BuildRequest;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Rehearses a build, writes target/teradata/plan.sql and plan.md, and fails on a change that is destructive or bound to fail. It changes nothing. */
@Mojo(name = "plan", threadSafe = true)
public final class PlanMojo extends RunningMojo {
    /** The nodes and migrations, with commas between, whose changes may be destructive or bound to fail. */
    @Parameter(property = "teradata.acknowledge")
    @Nullable
    String acknowledge;

    @Override
    Optional<BuildRequest> request() {
        return Optional.empty();
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException, InterruptedException {
        VerifyMojo.failFor(models.plan(selection(), flags(), names(acknowledge)).failure());
    }
}
