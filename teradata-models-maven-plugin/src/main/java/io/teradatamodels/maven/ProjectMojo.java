package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Invocation;
import io.teradatamodels.engine.Release;
import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.report.Console;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.inject.Inject;
import org.apache.commons.lang3.StringUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** What every goal takes: the project, its target and its vars. */
abstract class ProjectMojo extends AbstractMojo {
    /** The output of profiles.yml to use. Without it, the project's own profile chooses, or else the target is local. */
    @Parameter(property = "teradata.target")
    @Nullable
    String target;

    /** The folder that holds profiles.yml. By default the project's, and then .dbt in the home folder. */
    @Parameter(property = "teradata.profilesDir")
    @Nullable
    String profilesDir;

    /** How many nodes run at once. By default the target's threads, or 4. */
    @Parameter(property = "teradata.threads")
    @Nullable
    Integer threads;

    /** Vars as a YAML map. They override those of project.yml. */
    @Parameter(property = "teradata.vars")
    @Nullable
    String vars;

    /** The business date, as 2024-01-31. Templates read it as $run.date. By default today. */
    @Parameter(property = "teradata.runDate")
    @Nullable
    String runDate;

    /** Where releases are, if neither the POM nor the settings say: a URL, or id::URL to use a server's credentials. */
    @Parameter(property = "teradata.repository")
    @Nullable
    String repository;

    /** A folder that also gets the run's results and manifest, so that a retry finds them after mvn clean or from another checkout. */
    @Parameter(property = "teradata.resultsDir")
    @Nullable
    String resultsDir;

    /** Skips the goal. */
    @Parameter(property = "teradata.skip", defaultValue = "false")
    boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    @Nullable
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    @Nullable
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    @Nullable
    MojoExecution execution;

    @Inject
    @Nullable
    SettingsDecrypter decrypter;

    @Inject
    @Nullable
    RepositorySystem repositories;

    /** The release to work on in place of the project, if the goal takes one. */
    Optional<String> release() {
        return Optional.empty();
    }

    Optional<String> results() {
        return given(resultsDir);
    }

    /** Whether the goal can do without a project of models. */
    boolean standsAlone() {
        return release().isPresent();
    }

    abstract void run(Workbench workbench) throws MojoFailureException, InterruptedException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip || (project().getPackaging().equals("pom") && !standsAlone())) {
            getLog().info(skip ? "Skipped." : "Skipped: a pom project has no models.");
            return;
        }
        Console console = new Console(getLog()::info, getLog()::warn, getLog()::error);
        try {
            Workbench workbench = workbench(console);
            try {
                run(workbench);
            } finally {
                console = workbench.console();
            }
        } catch (DiagnosticException stopped) {
            throw failure(stopped, console);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Interrupted.", interrupted);
        }
    }

    static MojoFailureException failure(DiagnosticException stopped, Console console) {
        stopped.diagnostics().forEach(console::report);
        long errors = stopped.diagnostics().stream().filter(Diagnostic::isError).count();
        return new MojoFailureException(
                errors == 1 ? "There is 1 error; see above." : "There are " + errors + " errors; see above.");
    }

    MavenProject project() {
        return requireNonNull(project);
    }

    /** Whether a phase of the lifecycle ran this goal, rather than its name on the command line. */
    boolean inLifecycle() {
        return requireNonNull(execution).getSource() == MojoExecution.Source.LIFECYCLE;
    }

    /** The last goal or phase on the command line, or nothing. */
    String lastGoal() {
        return requireNonNull(session).getGoals().stream().reduce("", (earlier, later) -> later);
    }

    static Optional<String> given(@Nullable String value) {
        return Optional.ofNullable(value).filter(StringUtils::isNotBlank);
    }

    /** The goals of one Maven run share a workbench, and so compile once, unless their options differ. */
    @SuppressWarnings("unchecked") // Maven's context is a raw map.
    private Workbench workbench(Console console) {
        Map<Object, Object> context = getPluginContext();
        Object key = Arrays.asList(Workbench.class, target, profilesDir, threads, vars, runDate, release(), results());
        return (Workbench) context.computeIfAbsent(key, absent -> {
            Profiles.Choice choice = new Profiles.Choice(
                    given(target),
                    given(profilesDir).map(Path::of),
                    Optional.ofNullable(threads),
                    Path.of(System.getProperty("user.home")),
                    new MavenServers(requireNonNull(session).getSettings(), requireNonNull(decrypter)));
            MavenRepository releases = new MavenRepository(
                    requireNonNull(repositories), requireNonNull(session), project(), given(repository));
            boolean hasPom = project().getFile() != null;
            Path root = hasPom
                    ? project().getBasedir().toPath()
                    : Path.of(requireNonNull(session).getExecutionRootDirectory());
            Release chosen = release()
                    .map(releases::resolve)
                    .orElseGet(() -> hasPom ? releases.checkout() : new Release("none:none:0", root, List.of()));
            return new Workbench(
                    new Invocation(
                            root,
                            hasPom ? Path.of(project().getBuild().getDirectory()) : root.resolve("target"),
                            results().map(root::resolve),
                            chosen,
                            choice,
                            given(vars).orElse(""),
                            given(runDate).map(ProjectMojo::date),
                            System.getenv(),
                            UnaryOperator.identity(),
                            releases),
                    console);
        });
    }

    private static LocalDate date(String text) {
        try {
            return LocalDate.parse(text.strip());
        } catch (DateTimeParseException invalid) {
            throw new DiagnosticException(
                    "teradata.runDate is '" + text + "', which is not a date.", "Write it as 2024-01-31.");
        }
    }
}
