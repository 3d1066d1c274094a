package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Checks how old each source's newest row is, and writes sources.json. */
@Mojo(name = "freshness", threadSafe = true)
public final class FreshnessMojo extends SelectingMojo {
    @Override
    Reach reach() {
        return Reach.RUNS;
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException {
        VerifyMojo.failIfAnyDid(noted(models.freshness(selection())));
    }
}
