package io.teradatamodels.maven;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugin.MojoFailureException;
import io.teradatamodels.engine.Workbench;

/** Runs the loads, without their tests. */
@Mojo(name = "load", threadSafe = true)
public final class LoadMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.LOAD);
    }
}
