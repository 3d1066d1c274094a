package io.teradatamodels.engine.project;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Compiler;
import io.teradatamodels.compile.WarmUp;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.check.ConfigRules;
import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.compile.memory.Storable;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.load.LoadRules;
import io.teradatamodels.project.FileTexts;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.syntax.SqlParser;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Compiles a project for one run, at most once however many commands use it. */
public final class ProjectCompiler {
    private final ProjectSource source;
    private final RunFacts run;
    private final Console console;
    private @Nullable Compilation compilation;
    private @Nullable CompiledFiles files;

    public ProjectCompiler(ProjectSource source, RunFacts run, Console console) {
        this.source = source;
        this.run = run;
        this.console = console;
    }

    /** Compiles the project, prints its warnings, and writes its SQL under {@code compiled} and its manifest. */
    public Compilation compile() {
        if (compilation == null) {
            Compiler.Memory memory = memory();
            Compilation compiled = compile(memory);
            source.problems().stopOnErrors();
            run.warnings().enforce(compiled.warnings(), console::report);
            CompiledFiles own = Workers.deep(() -> new CompiledFiles(compiled, memory.nodes(), source.secrets()));
            FolderLock.run(folder(), () -> own.write(folder()));
            files = own;
            console.info(CompiledFiles.summary(compiled));
            if (!compiled.faults().isEmpty()) {
                List<String> names = compiled.faults().keySet().stream()
                        .map(index -> compiled.node(index).name())
                        .toList();
                console.report(new Diagnostic(
                        Diagnostic.Severity.WARNING,
                        Optional.empty(),
                        "These have errors, and fail if they are run: "
                                + StringUtils.abbreviate(String.join(", ", names), 400) + ".",
                        ""));
            }
            compilation = compiled;
        }
        return compilation;
    }

    public Secrets secrets() {
        return source.secrets();
    }

    public boolean isCompiled() {
        return compilation != null;
    }

    /** Neither prints nor writes the result. */
    public Compilation compileSilently() {
        Compilation compiled = compile(Compiler.Memory.empty());
        source.problems().stopOnErrors();
        return compiled;
    }

    /** Compiles what can be compiled, and neither stops at an error, prints nor writes. */
    public Inspection inspect() {
        try {
            Compilation compiled = compile(memory());
            Stream<Diagnostic> errors = Stream.concat(
                    source.problems().all().stream().filter(Diagnostic::isError), compiled.errors().stream());
            return new Inspection(
                    Stream.concat(errors, run.warnings().apply(compiled.warnings()).stream())
                            .toList(),
                    Optional.of(compiled));
        } catch (DiagnosticException stopped) {
            return new Inspection(stopped.diagnostics(), Optional.empty());
        }
    }

    /** For each node's id, a key that differs between two compilations if the node does. */
    public Map<String, Long> signatures() {
        compile();
        return requireNonNull(files).signatures();
    }

    /** Puts this command's manifest into another folder too. */
    public void writeManifest(Path other) {
        compile();
        requireNonNull(files).writeManifest(other);
    }

    /** The project's nodes as another output would name them. */
    public List<CompiledNode> sketchOn(Target output) {
        Problems ignored = new Problems();
        Project there = source.projectOn(output, ignored);
        return Workers.deep(() -> new Compiler(there, silentRun(), ignored).sketch());
    }

    /** The project's migrations as another output would render them. */
    public List<MigrationScript> sketchMigrationsOn(Target output) {
        Problems ignored = new Problems();
        Project there = source.projectOn(output, ignored);
        return Workers.deep(() -> new Compiler(there, silentRun(), ignored).sketchMigrations());
    }

    private Path folder() {
        return source.invocation().folders().work();
    }

    private Compiler.Memory memory() {
        // Two snapshots of this product have one version, so its own jars tell them apart.
        String product = stamp(Compiler.class) + stamp(SqlParser.class);
        CompileMemory nodes = source.invocation().live().memory().orElseGet(() -> readMemoryAndProject(product));
        return new Compiler.Memory(nodes, product, source.secrets());
    }

    private CompileMemory readMemoryAndProject(String product) {
        WarmUp.start();
        CompileMemory stored = Workers.deep(() -> CompileMemory.read(folder()));
        FileTexts texts = source.invocation().live().texts();
        texts.recall(stored.yaml(product));
        source.project();
        stored.rememberYaml(product, texts.parsed(), new Storable(source.secrets()));
        return stored;
    }

    private static String stamp(Class<?> type) {
        File jar = requireNonNull(
                FileUtils.toFile(type.getProtectionDomain().getCodeSource().getLocation()));
        return jar + " " + jar.length() + " " + jar.lastModified();
    }

    private Compilation compile(Compiler.Memory memory) {
        Problems found = source.problems();
        return Workers.deep(() -> new Compiler(source.project(), run, found)
                .compile(memory, new ConfigRules(found).andThen(new LoadRules(source.target(), found))));
    }

    private RunFacts silentRun() {
        return run.silentlyAt(run.date(), run.startedAt());
    }
}
