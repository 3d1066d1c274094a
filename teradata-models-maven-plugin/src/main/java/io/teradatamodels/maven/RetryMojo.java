package io.teradatamodels.maven;

import io.teradatamodels.engine.RetryCommand;
import io.teradatamodels.engine.Workbench;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs what failed or was skipped in the last run or apply, with its target, vars, date and flags. */
@Mojo(name = "retry", requiresProject = false, threadSafe = true)
public final class RetryMojo extends ProjectMojo {
    @Override
    boolean standsAlone() {
        return project().getFile() == null;
    }

    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        VerifyMojo.failIfTheRunDid(new RetryCommand().run(workbench));
    }
}
