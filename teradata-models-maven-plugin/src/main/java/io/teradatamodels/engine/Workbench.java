package io.teradatamodels.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.Compiler;
import io.teradatamodels.compile.ManifestWriter;
import io.teradatamodels.compile.RunFacts;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.load.LoadRules;
import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.materialize.ConfigRules;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.ProjectFolder;
import io.teradatamodels.project.ProjectReader;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.JUnitReport;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.QueryBand;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TeradataLogon;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One project under one set of options. It reads the target and compiles at most once, however many commands use it. */
public final class Workbench {
    private final Invocation invocation;
    private final Console plainConsole;
    private final Problems problems = new Problems();
    private final ProjectReader reader;
    private final RunFacts run;

    /** Selecting, deferring and planning may each ask for a release, which takes a compilation of its own. */
    final Map<State, Manifest> releaseManifests = new HashMap<>();

    private @Nullable ProjectFolder files;
    private @Nullable Target target;
    private @Nullable Compilation compilation;

    public Workbench(Invocation invocation, Console console) {
        this.invocation = invocation;
        this.plainConsole = console;
        this.reader = new ProjectReader(invocation.root(), invocation.environment(), problems);
        this.run = new RunFacts(
                UUID.randomUUID().toString(),
                Instant.now(),
                invocation.runDate().orElseGet(() -> LocalDate.now(ZoneId.systemDefault())),
                invocation.environment(),
                line -> console().info(line));
    }

    /** A workbench for another project, on a target that is already chosen. */
    Workbench forProject(Path root, Target chosen, Console console) {
        Workbench other = new Workbench(
                invocation.of(new Release("io.teradatamodels:doctor:1", root, List.of()), root, root.resolve("target")),
                console);
        other.target = chosen;
        return other;
    }

    Workbench with(Invocation other) {
        return new Workbench(other, plainConsole);
    }

    Invocation invocation() {
        return invocation;
    }

    public Target target() {
        if (target == null) {
            target = reader.target(files(), invocation.profile(), vars());
            problems.stopOnErrors();
        }
        return target;
    }

    /** Compiles the project, prints its warnings, and writes its SQL under {@code compiled} and its manifest. */
    public Compilation compile() {
        if (compilation == null) {
            Compilation compiled = compileSilently();
            compiled.warnings().forEach(console()::report);
            Secrets secrets = secrets();
            OutputFiles.delete(folder().resolve("compiled"));
            for (CompiledNode node : compiled.nodes().values()) {
                compiled.renderer()
                        .compiled(node)
                        .ifPresent(sql -> OutputFiles.write(
                                folder().resolve("compiled").resolve(node.outputPath()), secrets.hide(sql) + "\n"));
            }
            new ManifestWriter(compiled).json().write(folder().resolve(Manifest.FILE), secrets);
            Map<Kind, Long> counts = compiled.nodes().values().stream()
                    .collect(groupingBy(CompiledNode::kind, TreeMap::new, Collectors.counting()));
            console()
                    .info(
                            counts.isEmpty()
                                    ? "Nothing to compile: there is no model in src/main/models."
                                    : counts.entrySet().stream()
                                            .map(count -> count.getValue() + " "
                                                    + count.getKey().label() + (count.getValue() == 1 ? "" : "s"))
                                            .collect(joining(", ", "Compiled ", ".")));
            compilation = compiled;
        }
        return compilation;
    }

    Compilation compileSilently() {
        List<ProjectFolder> packages = invocation.project().dependencies().stream()
                .flatMap(dependency -> dependency.open(folder().resolve("packages")).stream())
                .toList();
        return Stacks.deep(() -> Compiler.compile(
                reader.read(files(), packages, target(), vars()),
                run,
                new ConfigRules(problems).andThen(new LoadRules(target(), problems)),
                problems));
    }

    private ProjectFolder files() {
        if (files == null) {
            files = invocation
                    .project()
                    .open(folder().resolve("release"))
                    .orElseThrow(() -> new DiagnosticException(
                            invocation.project().coordinates() + " holds no project of models.",
                            "Name an artifact whose packaging is teradata-models."));
        }
        return files;
    }

    /** The console, which shows no secret once the target is known. */
    public Console console() {
        return target == null ? plainConsole : plainConsole.hiding(secrets());
    }

    public Path root() {
        return invocation.root();
    }

    /** Where everything that we write goes. */
    public Path folder() {
        return invocation.output().resolve("teradata");
    }

    Path resultsFolder() {
        return invocation.results().orElse(folder());
    }

    Secrets secrets() {
        return Secrets.of(target(), invocation.environment());
    }

    Path junitFile(String suffix) {
        return invocation.output().resolve("surefire-reports").resolve("TEST-teradata-models" + suffix + ".xml");
    }

    void writeJUnit(String suffix, List<NodeResult> results, Duration took) {
        OutputFiles.write(
                junitFile(suffix),
                new JUnitReport(secrets()).xml(compile().project().name(), results, took));
    }

    RequestLog log(String path) {
        return new RequestLog(root(), folder().resolve("run").resolve(path), secrets());
    }

    /** Names the target, as every command that touches one does first. */
    Warehouse open() {
        console().info("Target: " + target());
        Release project = invocation.project();
        String band = "RunDate=" + run.date() + (project.isJar() ? ";Release=" + project.coordinates() : "");
        return new Warehouse(
                target(),
                this::connector,
                run.id(),
                QueryBand.DEFAULT.with(Optional.of(Value.of(Position.startOf("pom.xml"), band)), ""));
    }

    /** Whether connecting would only make an empty local database. */
    boolean hasNoDatabase() {
        return target().local() && !Files.exists(localFile());
    }

    /** A local database that is like the target in its mode and its names, and that nothing else uses. */
    Warehouse sandbox(String location, Optional<OffsetDateTime> now) {
        Target real = target();
        Map<String, Value> settings = real.settings().map();
        settings.keySet().removeAll(List.of("user", "write_databases"));
        Target local = new Target(
                real.name(),
                true,
                real.schema(),
                real.mode(),
                real.threads(),
                real.settings().holding(settings));
        return new Warehouse(local, chosen -> local(chosen, location, now), run.id(), QueryBand.DEFAULT);
    }

    private Connector local(Target chosen, String location, Optional<OffsetDateTime> now) {
        return use -> {
            Properties properties = new Properties();
            properties.setProperty("TMODE", chosen.mode().name());
            properties.setProperty("DATABASE", chosen.schema().text());
            properties.setProperty(
                    "TYPE", use == Connector.Use.SQL || use == Connector.Use.OWNER ? "DEFAULT" : use.name());
            chosen.settings()
                    .get("user")
                    .filter(user -> use != Connector.Use.OWNER)
                    .ifPresent(user -> properties.putAll(Map.of("USER", user.text(), "RIGHTS", "GRANTED")));
            now.ifPresent(
                    moment -> properties.setProperty("NOW", moment.toInstant().toString()));
            chosen.settings()
                    .get("locations")
                    .ifPresent(locations -> locations
                            .map()
                            .forEach((prefix, folder) -> properties.setProperty(
                                    LocalDriver.LOCATION + prefix,
                                    root().resolve(folder.text()).toString())));
            return requireNonNull(new LocalDriver().connect(LocalDriver.URL_PREFIX + location, properties));
        };
    }

    Path localFile() {
        return target().settings()
                .get("path")
                .map(path -> root().resolve(path.text()))
                .orElse(folder().resolve("local.duckdb"))
                .toAbsolutePath();
    }

    Connector connector(Target chosen) {
        Connector direct;
        if (chosen.local()) {
            direct = local(chosen, localFile().toString(), Optional.empty());
        } else {
            Problems own = new Problems();
            direct = new TeradataLogon(chosen, own);
            own.stopOnErrors();
            own.all().forEach(console()::report);
        }
        return use -> invocation.connections().apply(direct.connect(use));
    }

    /** Does work that belongs to no node, and explains a request that fails. */
    <T> T request(Warehouse warehouse, String name, Function<Session, T> work) {
        RequestLog log = log(name + ".sql");
        try {
            return warehouse.with(log, work);
        } catch (RequestFailure failure) {
            Diagnostic explained = log.explain(target().settings().keyPosition(), failure);
            throw log.isEmpty()
                    ? new DiagnosticException(List.of(Diagnostic.error(
                            target().settings().keyPosition(),
                            explained.message(),
                            target().local() ? "" : "Check the target's settings with teradata:debug.")))
                    : new DiagnosticException(explained.message(), explained.hint());
        } finally {
            log.write();
        }
    }

    private Value vars() {
        Value vars = YamlReader.read(new SourceText(Position.startOf("teradata.vars"), invocation.vars()));
        if (!invocation.vars().isBlank() && !vars.isMap()) {
            throw new DiagnosticException(
                    "teradata.vars is not a YAML map.",
                    "Write it as -Dteradata.vars='{start: 2024-01-01, region: north}'.");
        }
        return vars;
    }
}
