package io.teradatamodels.api;

import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.LiveState;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Reporting;
import io.teradatamodels.engine.request.Siblings;
import io.teradatamodels.engine.request.WarningOptions;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Connections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The settings of {@link TeradataModels}. Each has the default that the plugin's property has. */
public final class Configuration {
    private final Path root;
    private Path buildFolder;
    private Optional<Path> resultsFolder = Optional.empty();
    private String artifactId;
    private Optional<Release> release = Optional.empty();
    private Optional<String> target = Optional.empty();
    private Optional<Path> profilesFolder = Optional.empty();
    private Optional<Integer> threads = Optional.empty();
    private Path home = Path.of(System.getProperty("user.home"));
    private String vars = "";
    private Optional<LocalDate> runDate = Optional.empty();
    private Map<String, String> environment = System.getenv();
    private Console console = Console.SILENT;
    private Connections connections = Connections.DIRECT;
    private Profiles.Servers servers = Configuration::refuseServer;
    private Release.Repository repository = Configuration::refuseRelease;
    private Siblings<TeradataModels> siblings = Siblings.none();
    private Optional<Instant> commandStart = Optional.empty();
    private boolean warnError;
    private String warnErrorOptions = "";
    private String lineageUrl = "";
    private String lineageNamespace = "teradata-models";

    Configuration(Path root) {
        this.root = root.toAbsolutePath().normalize();
        this.buildFolder = this.root.resolve("target");
        this.artifactId = String.valueOf(this.root.getFileName());
    }

    /**
     * The POM's artifactId, which names the project and its local database unless project.yml does. By default the folder's name. The
     * ledger knows a project's relations by this name, so give the one that Maven builds it under.
     */
    public Configuration artifactId(String artifactId) {
        this.artifactId = artifactId;
        return this;
    }

    /** The checkout or the jar to work on, with the packages that it depends on. */
    public Configuration release(Release release) {
        this.release = Optional.of(release);
        return this;
    }

    /** The output of profiles.yml to use; null leaves it to the profile. */
    public Configuration target(@Nullable String name) {
        this.target = Optional.ofNullable(name);
        return this;
    }

    /** The folder that holds profiles.yml; null for the project's, and then {@code .dbt} in the home folder. */
    public Configuration profilesFolder(@Nullable Path folder) {
        this.profilesFolder = Optional.ofNullable(folder);
        return this;
    }

    /** The folder that holds {@code .dbt}. */
    public Configuration home(Path folder) {
        this.home = folder;
        return this;
    }

    /** How many nodes run at once; null leaves it to the target. */
    public Configuration threads(@Nullable Integer count) {
        this.threads = Optional.ofNullable(count);
        return this;
    }

    /** A YAML map, which overrides the vars of project.yml. */
    public Configuration vars(String yaml) {
        this.vars = yaml;
        return this;
    }

    /** The business date; null for today. */
    public Configuration runDate(@Nullable LocalDate date) {
        this.runDate = Optional.ofNullable(date);
        return this;
    }

    /** What templates and YAML see as the environment. By default this process's. */
    public Configuration environment(Map<String, String> variables) {
        this.environment = Map.copyOf(variables);
        return this;
    }

    /** The folder that takes the place of {@code target}. */
    public Configuration buildFolder(Path folder) {
        this.buildFolder = root.resolve(folder);
        return this;
    }

    /** A further folder for the results of a run, where a retry finds them after the build folder is gone; null for none. */
    public Configuration resultsFolder(@Nullable Path folder) {
        this.resultsFolder = Optional.ofNullable(folder).map(root::resolve);
        return this;
    }

    /** Where progress and warnings go. By default nowhere. */
    public Configuration console(Console console) {
        this.console = console;
        return this;
    }

    /** Lets a program watch or replace the connections to the target. */
    public Configuration connections(Connections connections) {
        this.connections = connections;
        return this;
    }

    /** Gives the credentials for a profile's {@code server_id}. */
    public Configuration servers(Profiles.Servers servers) {
        this.servers = servers;
        return this;
    }

    /** Finds the releases that a state or a retry names. */
    public Configuration repository(Release.Repository repository) {
        this.repository = repository;
        return this;
    }

    /** The other projects of the same command. A selected name that one of them has is no mistake here. */
    public Configuration siblings(Siblings<TeradataModels> siblings) {
        this.siblings = siblings;
        return this;
    }

    /** Makes every warning about the project, its tests or the selection an error. */
    public Configuration warnError(boolean all) {
        this.warnError = all;
        return this;
    }

    /** A YAML map that names the warnings to treat as an {@code error}, only to {@code warn} of, and to {@code silence}. */
    public Configuration warnErrorOptions(String yaml) {
        this.warnErrorOptions = yaml;
        return this;
    }

    /** Where to post each run's OpenLineage events; null for nowhere. The token is OPENLINEAGE_API_KEY of the environment. */
    public Configuration lineageUrl(@Nullable String url) {
        this.lineageUrl = StringUtils.stripToEmpty(url);
        return this;
    }

    /** The namespace of the jobs in those events. By default {@code teradata-models}. */
    public Configuration lineageNamespace(String namespace) {
        this.lineageNamespace = namespace;
        return this;
    }

    /** When the command began that this instance is a part of; by default, at {@link #load}. A run clears only events and reports that are older. */
    public Configuration commandStart(Instant moment) {
        this.commandStart = Optional.of(moment);
        return this;
    }

    /** Opens the project with these settings. Its files are read when a command needs them. */
    public TeradataModels load() {
        return load(LiveState.none());
    }

    /** Opens the project for a program that stays running, and compiles it again and again. */
    public LiveProject live() {
        commandStart = Optional.empty();
        return new LiveProject(this, CompileMemory.read(new Folders(root, buildFolder, resultsFolder).work()));
    }

    TeradataModels load(LiveState live) {
        Profiles.Choice profile = new Profiles.Choice(target, profilesFolder, threads, home, servers);
        Folders folders = new Folders(root, buildFolder, resultsFolder);
        Reporting reporting = new Reporting(
                new WarningOptions(warnError, warnErrorOptions),
                lineageUrl,
                lineageNamespace,
                commandStart.orElseGet(Instant::now));
        Invocation invocation = new Invocation(
                folders,
                release.orElseGet(this::checkout),
                profile,
                vars,
                runDate,
                environment,
                connections,
                repository,
                reporting,
                live);
        return new TeradataModels(this, invocation, console, siblings);
    }

    /** An empty project builds without an error, so a mistyped folder would report success every night. */
    private Release checkout() {
        if (Stream.of("src", "project.yml", "project.yaml", DbtSettings.FILE, "pom.xml")
                .map(root::resolve)
                .noneMatch(Files::exists)) {
            throw new DiagnosticException(
                    "There is no project in " + root + ".", "Give the folder that holds its src.");
        }
        return new Release("local:" + artifactId + ":0", root, List.of());
    }

    private static Map<String, String> refuseServer(String id) {
        throw new DiagnosticException(
                "The profile names the server '" + id + "', and this program has no settings to find it in.",
                "Give Configuration.servers, or put the user and the password in the profile.");
    }

    private static Release refuseRelease(String coordinates) {
        throw new DiagnosticException(
                "This program has no repository in which to find " + coordinates + ".",
                "Give Configuration.repository.");
    }
}
