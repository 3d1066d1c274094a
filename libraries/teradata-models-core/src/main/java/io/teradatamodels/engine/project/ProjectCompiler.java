package io.teradatamodels.engine.project;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Compiler;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.check.ConfigRules;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.load.LoadRules;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Compiles a project for one run, at most once however many commands use it. */
public final class ProjectCompiler {
    private final ProjectSource source;
    private final RunFacts run;
    private final Console console;
    private @Nullable Compilation compilation;

    public ProjectCompiler(ProjectSource source, RunFacts run, Console console) {
        this.source = source;
        this.run = run;
        this.console = console;
    }

    /** Compiles the project, prints its warnings, and writes its SQL under {@code compiled} and its manifest. */
    public Compilation compile() {
        if (compilation == null) {
            Compilation compiled = compileSilently();
            run.warnings().enforce(compiled.warnings(), console::report);
            FolderLock.run(files().folder(), () -> files().write(compiled));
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
        return compile(index -> true, run, source.problems());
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

    /** Compiles some resources alone and without a word. What has an error gives nothing. */
    Optional<Compilation> compileOnly(Set<Integer> wanted) {
        Problems own = new Problems();
        source.problems().all().forEach(own::add);
        return own.attempt(() -> compile(wanted::contains, silentRun(), own));
    }

    CompiledFiles files() {
        return new CompiledFiles(source.invocation().folders().work(), source.secrets());
    }

    private Compilation compile(IntPredicate wanted, RunFacts facts, Problems found) {
        return Workers.deep(() -> new Compiler(source.project(), facts, found)
                .compile(wanted, new ConfigRules(found).andThen(new LoadRules(source.target(), found))));
    }

    private RunFacts silentRun() {
        return new RunFacts(run.id(), run.startedAt(), run.date(), run.environment(), line -> {}, run.warnings());
    }
}
