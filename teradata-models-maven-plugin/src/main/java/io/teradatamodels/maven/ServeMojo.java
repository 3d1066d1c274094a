package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.docs.SiteServer;
import io.teradatamodels.maven.reactor.Reactor;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes the docs, and serves them to this machine until Ctrl-C. */
@Mojo(name = "serve", threadSafe = true)
public final class ServeMojo extends DocumentingMojo {
    /** The port, on 127.0.0.1; 0 for any that is free. */
    @Parameter(property = "teradata.port", defaultValue = "8080")
    int port;

    @Override
    Reach reach() {
        return Reach.ASKS;
    }

    /** The first module that serves never ends, so a package leaves that to the module whose site has its nodes too. */
    @Override
    Optional<String> reasonToPassOver() {
        return super.reasonToPassOver()
                .or(() -> Optional.of("this module is a package of another, whose site has its nodes too.")
                        .filter(any -> reactor().isPackageOfAnother()));
    }

    private Reactor reactor() {
        return new Reactor(requireNonNull(session), project());
    }

    @Override
    void run(TeradataModels models) throws InterruptedException {
        try (SiteServer server =
                new SiteServer(requireNonNull(models.docs(includeRows).getParent()), port)) {
            getLog().info("Serving " + server.address() + " until Ctrl-C.");
            if (!reactor().others().isEmpty()) {
                getLog().info("That is the site of " + project().getArtifactId()
                        + ". To serve another module, name it with -pl.");
            }
            new CountDownLatch(1).await();
        }
    }
}
