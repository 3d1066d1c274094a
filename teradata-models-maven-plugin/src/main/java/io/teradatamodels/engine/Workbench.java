package io.teradatamodels.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.Compiler;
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
import io.teradatamodels.project.ProjectReader;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TeradataLogon;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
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
                new Invocation(
                        root,
                        root.resolve("target"),
                        "doctor",
                        invocation.profile(),
                        "",
                        invocation.runDate(),
                        invocation.environment(),
                        invocation.connections()),
                console);
        other.target = chosen;
        return other;
    }

    public Target target() {
        if (target == null) {
            target = reader.target(invocation.artifactId(), invocation.profile(), vars());
            problems.stopOnErrors();
        }
        return target;
    }

    /** Compiles the project, prints its warnings and writes its SQL under {@code compiled}. */
    public Compilation compile() {
        if (compilation == null) {
            Compilation compiled = Stacks.deep(() -> Compiler.compile(
                    reader.read(invocation.artifactId(), target(), vars()),
                    run,
                    new ConfigRules(problems).andThen(new LoadRules(target(), problems)),
                    problems));
            compiled.warnings().forEach(console()::report);
            OutputFiles.delete(folder().resolve("compiled"));
            for (CompiledNode node : compiled.nodes().values()) {
                compiled.renderer()
                        .compiled(node)
                        .ifPresent(sql -> OutputFiles.write(
                                folder().resolve("compiled").resolve(node.outputPath()),
                                secrets().hide(sql) + "\n"));
            }
            Map<Kind, Long> counts = compiled.nodes().values().stream()
                    .collect(groupingBy(CompiledNode::kind, TreeMap::new, Collectors.counting()));
            console()
                    .info(
                            counts.isEmpty()
                                    ? "Nothing to compile: there is no model in src/main/models."
                                    : counts.entrySet().stream()
                                            .map(count -> count.getValue() + " "
                                                    + count.getKey().word() + (count.getValue() == 1 ? "" : "s"))
                                            .collect(joining(", ", "Compiled ", ".")));
            compilation = compiled;
        }
        return compilation;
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

    Path output() {
        return invocation.output();
    }

    Secrets secrets() {
        return Secrets.of(target(), invocation.environment());
    }

    RequestLog log(String path) {
        return new RequestLog(root(), folder().resolve("run").resolve(path), secrets());
    }

    /** Names the target, as every command that touches one does first. */
    Warehouse open() {
        console().info("Target: " + target());
        return new Warehouse(target(), connector(target()), run.id());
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
            direct = use -> {
                Properties properties = new Properties();
                properties.setProperty("TMODE", chosen.mode().name());
                properties.setProperty("DATABASE", chosen.schema().text());
                properties.setProperty("TYPE", use == Connector.Use.SQL ? "DEFAULT" : use.name());
                chosen.settings()
                        .get("locations")
                        .ifPresent(locations -> locations
                                .map()
                                .forEach((prefix, folder) -> properties.setProperty(
                                        LocalDriver.LOCATION + prefix,
                                        root().resolve(folder.text()).toString())));
                return requireNonNull(new LocalDriver().connect(LocalDriver.URL_PREFIX + localFile(), properties));
            };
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
