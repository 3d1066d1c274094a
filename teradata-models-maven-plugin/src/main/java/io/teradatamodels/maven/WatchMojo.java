package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Stays running, and with each save builds and tests what has changed, on the local target. */
@Mojo(name = "watch", threadSafe = true)
public final class WatchMojo extends SelectingMojo {
    /** Builds each incremental model anew when it changes. */
    @Parameter(property = "teradata.fullRefresh", defaultValue = "false")
    boolean fullRefresh;

    @Override
    Reach reach() {
        return Reach.ASKS;
    }

    @Override
    void run(TeradataModels models) throws InterruptedException {
        models.live().watch(selection(), fullRefresh, round -> {});
    }
}
