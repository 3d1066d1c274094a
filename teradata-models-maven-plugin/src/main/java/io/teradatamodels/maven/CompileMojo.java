package io.teradatamodels.maven;

import io.teradatamodels.engine.CompileCommand;
import io.teradatamodels.engine.Workbench;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Renders the templates, links the graph and checks the SQL. It touches no target. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.COMPILE, threadSafe = true)
public final class CompileMojo extends ProjectMojo {
    @Override
    void run(Workbench workbench) {
        if (lastGoal().endsWith("compile")) {
            new CompileCommand(workbench).run();
        } else {
            workbench.compile();
        }
        if (project().getArtifact().getFile() == null) {
            // Lets a sibling in the reactor resolve this project before it is packaged.
            project().getArtifact().setFile(workbench.folder().toFile());
        }
    }
}
