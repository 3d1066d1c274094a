package io.teradatamodels.maven;

import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Takes the snapshots, without their tests. */
@Mojo(name = "snapshot", threadSafe = true)
public final class SnapshotMojo extends RunningMojo {
    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        buildOrFail(workbench, Kind.SNAPSHOT);
    }
}
