package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.project.Target;
import java.util.Optional;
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
    Optional<BuildRequest> request() {
        return Optional.of(new BuildRequest(selection(), flags()));
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException, InterruptedException {
        if (inLifecycle() && (skipTests || skipITs)) {
            getLog().info("Skipped, with the tests: nothing is published untested.");
            project().setContextValue(VerifyMojo.SKIPPED, true);
            return;
        }
        if (inLifecycle()
                && given(target).isEmpty()
                && !models.project().target().local()) {
            throw new DiagnosticException(
                    "The profile's default target, '"
                            + models.project().target().name()
                            + "', is a server, and the lifecycle changes none by default.",
                    "Add -Dteradata.target=" + models.project().target().name()
                            + " to build there, or -Dteradata.target=local.");
        }
        RunResult result = build(models);
        if (!inLifecycle()) {
            VerifyMojo.failFor(result.failure());
        }
    }

    private boolean unitTestsAreSkipped() {
        String name = "teradata.skipUnitTests";
        return Boolean.parseBoolean(requireNonNull(session)
                .getUserProperties()
                .getProperty(name, project().getProperties().getProperty(name)));
    }

    /** A retry must not build what the lifecycle would have skipped or refused. */
    @Override
    void postpone(TeradataModels models) {
        if (!inLifecycle()) {
            super.postpone(models);
            return;
        }
        boolean allowed = given(target).isPresent()
                || models.project().readableTarget().filter(Target::local).isPresent();
        if (allowed && !skipTests && !skipITs) {
            models.postpone(
                    request().orElseThrow(),
                    !unitTestsAreSkipped(),
                    commandFailure().cause());
        }
    }
}
