package io.teradatamodels.maven.reactor;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Release;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** The modules whose runs a failure has stopped, perhaps before their projects could be opened. The last run's results must not pass for theirs. */
public record RefusedCommand(MavenSession session, List<MavenProject> modules, Log log) {
    /** Those in which {@code current}, or a goal that was still to come, runs nodes. */
    public static RefusedCommand of(ExecutionPlans plans, MavenProject project, MojoExecution current, Log log) {
        List<MavenProject> modules = plans.session().getProjects().stream()
                .filter(module -> (module.equals(project) && writesResults(current))
                        || (module.getPackaging().equals(Reactor.PACKAGING)
                                && plans.of(module).orElse(List.of()).stream()
                                        .anyMatch(execution ->
                                                writesResults(execution) && UnreachedRuns.isToCome(module, execution))))
                .toList();
        return new RefusedCommand(plans.session(), modules, log);
    }

    private static boolean writesResults(MojoExecution execution) {
        return UnreachedRuns.runsNodes(execution) && !execution.getGoal().equals("plan");
    }

    /** It writes nothing where a run of this command has already told of the failure. */
    public void record(List<Diagnostic> problems, Optional<String> results) {
        for (MavenProject module : modules) {
            boolean hasPom = module.getFile() != null;
            Path root = hasPom ? module.getBasedir().toPath() : Path.of(session.getExecutionRootDirectory());
            Path build = root.resolve(hasPom ? module.getBuild().getDirectory() : "target");
            boolean hasRun = Files.exists(
                    new Folders(root, build, Optional.empty()).work().resolve(RunResults.FILE));
            if (!hasRun && new Reactor(session, module).isPackageOfAnother()) {
                // It may never have a run of its own to replace this one.
                continue;
            }
            try {
                TeradataModels.configure(root)
                        .release(new Release(Modules.coordinates(module), root, List.of()))
                        .buildFolder(build)
                        .resultsFolder(results.map(Path::of).orElse(null))
                        .commandStart(session.getStartTime().toInstant())
                        .load()
                        .recordRefusal(problems, new CommandFailure(session).cause());
            } catch (DiagnosticException unwritten) {
                log.warn("The results do not show that this command failed. " + unwritten.getMessage());
            }
        }
    }
}
