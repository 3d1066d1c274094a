package io.teradatamodels.maven;

import io.teradatamodels.engine.DocsCommand;
import io.teradatamodels.engine.Workbench;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes the documentation site to target/teradata/docs. */
@Mojo(name = "docs", defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST, threadSafe = true)
public final class DocsMojo extends ProjectMojo {
    @Override
    void run(Workbench workbench) {
        new DocsCommand().run(workbench);
    }
}
