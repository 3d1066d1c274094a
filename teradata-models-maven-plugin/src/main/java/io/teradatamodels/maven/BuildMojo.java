package io.teradatamodels.maven;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import java.util.EnumSet;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Builds seeds, snapshots and models, and runs their tests, in dependency order. In the lifecycle it leaves failing to the
 * goal verify, so that the docs are written first.
 */
@Mojo(name = "build", defaultPhase = LifecyclePhase.INTEGRATION_TEST, threadSafe = true)
public final class BuildMojo extends RunningMojo {
    /** Skips the lifecycle's build altogether, so that untested rows are never published. */
    @Parameter(property = "skipTests", defaultValue = "false")
    boolean skipTests;

    /** The same as skipTests. */
    @Parameter(property = "skipITs", defaultValue = "false")
    boolean skipITs;

    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        if (inLifecycle() && (skipTests || skipITs)) {
            getLog().info("Skipped, with the tests: nothing is published untested.");
            project().setContextValue(VerifyMojo.SKIPPED, true);
            return;
        }
        if (inLifecycle() && given(target).isEmpty() && !workbench.target().local()) {
            throw new DiagnosticException(
                    "The profile's default target, '" + workbench.target().name()
                            + "', is a server, and the lifecycle changes none by default.",
                    "Add -Dteradata.target=" + workbench.target().name()
                            + " to build there, or -Dteradata.target=local.");
        }
        build(workbench, EnumSet.allOf(Kind.class));
        if (!inLifecycle()) {
            VerifyMojo.failIfTheRunDid(workbench);
        }
    }
}
