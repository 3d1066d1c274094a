package io.teradatamodels.maven;

import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Loads the seeds, without their tests. */
@Mojo(name = "seed", threadSafe = true)
public final class SeedMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.SEED);
    }
}
