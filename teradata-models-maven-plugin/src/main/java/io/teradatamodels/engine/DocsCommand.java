package io.teradatamodels.engine;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.docs.Site;
import java.nio.file.Path;

/** {@code docs}: writes the site, with the results of the last run if there was one. */
public record DocsCommand() {
    public Path run(Workbench workbench) {
        Path page = new Site(workbench.compile(), RunResults.read(workbench.folder()), workbench.secrets())
                .write(workbench.folder().resolve("docs"));
        workbench.console().info("Docs: " + page.toAbsolutePath());
        return page;
    }
}
