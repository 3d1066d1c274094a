package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.request.PruneRequest;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lists what the ledger says this project built on the target and no longer has. It drops that only with teradata.confirm. */
@Mojo(name = "prune", threadSafe = true)
public final class PruneMojo extends ProjectMojo {
    /** Drops what is listed. */
    @Parameter(property = "teradata.confirm", defaultValue = "false")
    boolean confirm;

    /** Also takes what the project still has, to clear a CI target. A protected target refuses it. */
    @Parameter(property = "teradata.all", defaultValue = "false")
    boolean all;

    /** The nodes or relations, with commas between, that go although they hold history or may still be wanted. With teradata.all, * names them all. */
    @Parameter(property = "teradata.include")
    @Nullable
    String include;

    @Override
    Reach reach() {
        return Reach.RUNS;
    }

    @Override
    void run(TeradataModels models) throws MojoFailureException {
        VerifyMojo.failFor(
                models.prune(new PruneRequest(confirm, all, names(include))).failure());
    }
}
