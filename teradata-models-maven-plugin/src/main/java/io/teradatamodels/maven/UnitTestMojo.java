package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.request.Selection;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs the unit tests, each on a private local database. It touches no target. */
@Mojo(name = "unit-test", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class UnitTestMojo extends SelectingMojo {
    /** Skips the unit tests, and the lifecycle's build too. */
    @Parameter(property = "skipTests", defaultValue = "false")
    boolean skipTests;

    /** Skips the unit tests alone. */
    @Parameter(property = "teradata.skipUnitTests", defaultValue = "false")
    boolean skipUnitTests;

    /** Runs no test, and writes a first one for this node from the rows of the local target. */
    @Parameter(property = "teradata.record")
    @Nullable
    String record;

    /** The arguments of the routine to record, by name, as a YAML map. */
    @Parameter(property = "teradata.arguments")
    @Nullable
    String arguments;

    @Override
    Selection selection() {
        return given(record).map(Selection::of).orElseGet(super::selection);
    }

    @Override
    boolean isForSiblings() {
        return given(record).isPresent() ? selectsFromSiblings() : super.isForSiblings();
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException {
        if (given(record).isPresent()) {
            models.recordUnitTest(given(record).get(), given(arguments).orElse(""));
            return;
        }
        if (given(arguments).isPresent()) {
            throw new MojoFailureException("teradata.arguments are for teradata.record, which is not set.");
        }
        if (skipTests || skipUnitTests) {
            getLog().info("Unit tests are skipped.");
            return;
        }
        VerifyMojo.failIfAnyDid(noted(models.unitTest(selection())));
    }
}
