package io.teradatamodels.maven;

import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs the data tests against what is already built. */
@Mojo(name = "test", threadSafe = true)
public final class TestMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.TEST);
    }
}
