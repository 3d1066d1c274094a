package io.teradatamodels.maven;

import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Builds the models and external sources, without their tests. */
@Mojo(name = "run", threadSafe = true)
public final class RunMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.MODEL, Kind.SOURCE);
    }
}
