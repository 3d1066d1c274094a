package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.ProjectView;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.maven.properties.SessionProperties;
import io.teradatamodels.maven.reactor.CommandFailure;
import io.teradatamodels.maven.reactor.ExecutionPlans;
import io.teradatamodels.maven.reactor.MavenRepository;
import io.teradatamodels.maven.reactor.MavenServers;
import io.teradatamodels.maven.reactor.Modules;
import io.teradatamodels.maven.reactor.Reactor;
import io.teradatamodels.maven.reactor.ReactorProjects;
import io.teradatamodels.maven.reactor.RefusedCommand;
import io.teradatamodels.maven.reactor.UnreachedRuns;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.report.Console;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.inject.Inject;
import org.apache.commons.lang3.StringUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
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

    /** Makes every warning about the project, its tests or the selection an error. */
    @Parameter(property = "teradata.warnError", defaultValue = "false")
    boolean warnError;

    /** Chooses warnings by name, as in {error: all, warn: [DeprecatedModel], silence: [NoEffect]}. */
    @Parameter(property = "teradata.warnErrorOptions")
    @Nullable
    String warnErrorOptions;

    /** Where to post a run's OpenLineage events. The token, if one is needed, is the environment variable OPENLINEAGE_API_KEY. */
    @Parameter(property = "teradata.lineageUrl")
    @Nullable
    String lineageUrl;

    /** The namespace of the jobs in a run's OpenLineage events. By default teradata-models. */
    @Parameter(property = "teradata.lineageNamespace")
    @Nullable
    String lineageNamespace;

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

    @Inject
    @Nullable
    ProjectBuilder projects;

    @Inject
    @Nullable
    LifecycleExecutor lifecycle;

    @Inject
    @Nullable
    BuildPluginManager realms;

    @Inject
    @Nullable
    MavenPluginManager plugins;

    private Optional<DiagnosticException> stoppedBy = Optional.empty();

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

    /** What a goal is to a module that others use as a package. */
    enum Reach {
        /** It makes or checks the module itself, so it runs in every module. */
        MAKES,
        /** It works on the module's target, so it passes over a module that has none. */
        RUNS,
        /** It also passes over a module that only -am brought in, since it answers a question about another. */
        ASKS
    }

    Reach reach() {
        return Reach.MAKES;
    }

    /** Whether what the command names is in another module, and not in this one. */
    boolean isForSiblings() {
        return false;
    }

    boolean leavesToSiblings(String subject, Predicate<ProjectView> has) {
        return reactorProjects().leavesToSiblings(subject, has);
    }

    abstract void run(TeradataModels models) throws MojoFailureException, InterruptedException;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (isSkipped()) {
            getLog().info(skip ? "Skipped." : "Skipped: a pom project has no models.");
            return;
        }
        DuckDbLoader.serve(requireNonNull(execution).getMojoDescriptor().getPluginDescriptor());
        try (CompilerDirectives ignored =
                new CompilerDirectives(Runtime.getRuntime().availableProcessors())) {
            checkAndRun();
        }
    }

    private void checkAndRun() throws MojoExecutionException, MojoFailureException {
        try {
            new SessionProperties(requireNonNull(execution), plans()).check();
        } catch (DiagnosticException refused) {
            refusedCommand().record(refused.diagnostics(), results());
            throw failure(refused, console());
        }
        boolean succeeded = false;
        try {
            runOrExplain();
            succeeded = true;
        } finally {
            if (!succeeded) {
                RefusedCommand refused = refusedCommand();
                new UnreachedRuns(plans(), requireNonNull(realms), requireNonNull(plugins), getLog()).record();
                stoppedBy.ifPresent(stopped -> refused.record(stopped.diagnostics(), results()));
            }
        }
    }

    private RefusedCommand refusedCommand() {
        return RefusedCommand.of(plans(), project(), requireNonNull(execution), getLog());
    }

    CommandFailure commandFailure() {
        return new CommandFailure(requireNonNull(session));
    }

    /** Notes why a result is a failure, if it is one, and gives it back. */
    RunResult noted(RunResult result) {
        result.cause().ifPresent(commandFailure()::note);
        return result;
    }

    private void runOrExplain() throws MojoExecutionException, MojoFailureException {
        Console console = console();
        try {
            TeradataModels models = models();
            console = models.project().console();
            Optional<String> reason = reasonToPassOver();
            if (reason.isPresent()) {
                getLog().info("Skipped: " + reason.get());
                markReached();
            } else {
                try (CancelOnExit ignored = new CancelOnExit(models)) {
                    run(models);
                }
            }
        } catch (DiagnosticException stopped) {
            stoppedBy = Optional.of(stopped);
            commandFailure().note(FailureCause.of(stopped.diagnostics()).orElse(FailureCause.COMPILE));
            throw failure(stopped, console);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Interrupted.", interrupted);
        }
    }

    boolean isSkipped() {
        return skip || (project().getPackaging().equals("pom") && !standsAlone());
    }

    Optional<String> reasonToPassOver() {
        Reactor reactor = new Reactor(requireNonNull(session), project());
        if (reach() == Reach.ASKS && reactor.others().isEmpty()) {
            // No other module will answer in its place.
            reactorProjects().requireTarget();
        }
        if (reach() != Reach.MAKES && reactorProjects().hasNoTarget()) {
            return Optional.of("this module is only a package for others, and has no target of its own.");
        }
        if (reach() == Reach.ASKS && reactor.isOnlyAlsoMade()) {
            return Optional.of("this module is not among those of -pl.");
        }
        return isForSiblings() ? Optional.of("what the command names is in another module.") : Optional.empty();
    }

    /** From here on, the goal answers for its own run if it fails. */
    void markReached() {
        UnreachedRuns.reached(project(), requireNonNull(execution));
    }

    ExecutionPlans plans() {
        return new ExecutionPlans(
                requireNonNull(lifecycle),
                requireNonNull(session),
                requireNonNull(execution).getMojoDescriptor().getPluginDescriptor());
    }

    private Console console() {
        return new Console(getLog()::info, getLog()::warn, getLog()::error);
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

    /** The names in a property, which has commas or blanks between them. */
    static Set<String> names(@Nullable String value) {
        return Set.copyOf(List.of(StringUtils.split(given(value).orElse(""), ", ")));
    }

    TeradataModels models() {
        return reactorProjects().own();
    }

    /** The goals of one Maven run share their projects, and so compile once, unless their options differ. */
    @SuppressWarnings("unchecked") // Maven's context is a raw map.
    private ReactorProjects reactorProjects() {
        Map<Object, Object> context = getPluginContext();
        Object key = Arrays.asList(
                ReactorProjects.class,
                target,
                profilesDir,
                threads,
                vars,
                runDate,
                release(),
                results(),
                warnError,
                warnErrorOptions,
                lineageUrl,
                lineageNamespace);
        return (ReactorProjects) context.computeIfAbsent(key, absent -> {
            MavenSession maven = requireNonNull(session);
            Profiles.Choice choice = new Profiles.Choice(
                    given(target),
                    given(profilesDir).map(Path::of),
                    Optional.ofNullable(threads),
                    Path.of(System.getProperty("user.home")),
                    new MavenServers(maven.getSettings(), requireNonNull(decrypter)));
            Modules modules = new Modules(maven, requireNonNull(projects));
            return new ReactorProjects(
                    new Reactor(maven, project()),
                    new ReactorProjects.Options(
                            choice, given(vars).orElse(""), runDate(), results(), release(), this::withReporting),
                    module -> new MavenRepository(
                            requireNonNull(repositories), maven, modules, module, given(repository)),
                    console());
        });
    }

    private Configuration withReporting(Configuration configuration) {
        given(lineageNamespace).ifPresent(configuration::lineageNamespace);
        return configuration
                .commandStart(requireNonNull(session).getStartTime().toInstant())
                .warnError(warnError)
                .warnErrorOptions(given(warnErrorOptions).orElse(""))
                .lineageUrl(lineageUrl);
    }

    Optional<LocalDate> runDate() {
        return given(runDate).map(ProjectMojo::date);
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
