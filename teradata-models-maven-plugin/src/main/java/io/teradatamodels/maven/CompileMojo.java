package io.teradatamodels.maven;

import io.teradatamodels.api.TeradataModels;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Renders the templates, links the graph and checks the SQL. It touches no target. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.COMPILE, threadSafe = true)
public final class CompileMojo extends ProjectMojo {
    @Override
    void run(TeradataModels models) {

        HeapWatch.during(() -> compile(models));
        if (project().getArtifact().getFile() == null) {
            // Lets a sibling in the reactor resolve this project before it is packaged.
            project().getArtifact().setFile(models.project().folders().work().toFile());
        }
    }

    private void compile(TeradataModels models) {
        if (lastGoal().endsWith("compile")) {
            models.compile();
            return;
        }
        // A later goal needs the whole project, so the cache would save nothing.
        models.compilation();
        if (List.of("test", "package").contains(lastGoal())) {
            // No build follows, in which the nodes of dbt's that have errors would fail.
            models.compile();
        }
    }
}
