package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.ZipFiles;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.jspecify.annotations.Nullable;

/** Writes catalog.json and the site in target/teradata/docs. In the lifecycle it attaches the site as a zip, for install and deploy. */
@Mojo(name = "docs", defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST, threadSafe = true)
public final class DocsMojo extends DocumentingMojo {
    @Inject
    org.apache.maven.project.@Nullable MavenProjectHelper helper;

    @Override
    void run(TeradataModels models) {
        Path page = models.docs(includeRows);
        if (inLifecycle()) {
            Path zip = Path.of(
                    project().getBuild().getDirectory(), project().getBuild().getFinalName() + "-docs.zip");
            ZipFiles.write(zip, requireNonNull(page.getParent()));
            requireNonNull(helper).attachArtifact(project(), "zip", "docs", zip.toFile());
        }
    }
}
