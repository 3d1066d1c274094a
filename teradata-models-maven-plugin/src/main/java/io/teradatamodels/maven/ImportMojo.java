package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.maven.properties.SessionProperties;
import io.teradatamodels.maven.reactor.ExecutionPlans;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.project.Value;
import io.teradatamodels.report.Console;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the importers take. They need no POM. */
abstract class ImportMojo extends AbstractMojo {
    /** The file or folder to read. It is not changed. */
    @Parameter(property = "teradata.from", required = true)
    @Nullable
    String from;

    /** The folder of the new project. No file in it is overwritten. */
    @Parameter(property = "teradata.to", required = true)
    @Nullable
    String to;

    /** The encoding of the files that are read. */
    @Parameter(property = "teradata.encoding", defaultValue = "UTF-8")
    @Nullable
    String encoding;

    @Parameter(defaultValue = "${plugin.version}", readonly = true, required = true)
    @Nullable
    String version;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    @Nullable
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    @Nullable
    MojoExecution execution;

    @Inject
    @Nullable
    LifecycleExecutor lifecycle;

    abstract ImportCommand.Format format();

    @Override
    public final void execute() throws MojoFailureException {
        DuckDbLoader.serve(requireNonNull(execution).getMojoDescriptor().getPluginDescriptor());
        Console console = new Console(getLog()::info, getLog()::warn, getLog()::error);
        try {
            MojoExecution goal = requireNonNull(execution);
            ExecutionPlans plans = new ExecutionPlans(
                    requireNonNull(lifecycle),
                    requireNonNull(session),
                    goal.getMojoDescriptor().getPluginDescriptor());
            new SessionProperties(goal, plans).check();
            new ImportCommand(
                            format(),
                            Path.of(requireNonNull(from)).toAbsolutePath(),
                            Path.of(requireNonNull(to)).toAbsolutePath(),
                            Value.of(Position.startOf("teradata.encoding"), encoding)
                                    .charset(),
                            requireNonNull(version))
                    .run(console);
        } catch (DiagnosticException stopped) {
            throw ProjectMojo.failure(stopped, console);
        }
    }
}
