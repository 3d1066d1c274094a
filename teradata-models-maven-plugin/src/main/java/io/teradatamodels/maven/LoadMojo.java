package io.teradatamodels.maven;

import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs the loads, without their tests. */
@Mojo(name = "load", threadSafe = true)
public final class LoadMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.LOAD);
    }
}
