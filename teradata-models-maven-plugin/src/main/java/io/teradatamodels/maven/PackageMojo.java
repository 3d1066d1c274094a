package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Packs the project's files, dbt's too, into a jar, without the profile or any sample rows. */
@Mojo(name = "package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class PackageMojo extends ProjectMojo {
    @Override
    void run(TeradataModels models) {
        Path jar = Path.of(
                project().getBuild().getDirectory(), project().getBuild().getFinalName() + ".jar");
        models.packageTo(jar);
        project().getArtifact().setFile(jar.toFile());
    }
}
