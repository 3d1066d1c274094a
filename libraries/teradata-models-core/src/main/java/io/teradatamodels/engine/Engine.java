package io.teradatamodels.engine;

import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.ResultFiles;
import io.teradatamodels.engine.backlog.RunRecorder;
import io.teradatamodels.engine.command.AdoptCommand;
import io.teradatamodels.engine.command.BackOutCommand;
import io.teradatamodels.engine.command.DebugCommand;
import io.teradatamodels.engine.command.DiffCommand;
import io.teradatamodels.engine.command.DocsCommand;
import io.teradatamodels.engine.command.DoctorCommand;
import io.teradatamodels.engine.command.ExportCommand;
import io.teradatamodels.engine.command.FreshnessCommand;
import io.teradatamodels.engine.command.OperationCommand;
import io.teradatamodels.engine.command.PackageCommand;
import io.teradatamodels.engine.command.RollbackCommand;
import io.teradatamodels.engine.command.SampleCommand;
import io.teradatamodels.engine.command.ShowCommand;
import io.teradatamodels.engine.execution.BuildCommand;
import io.teradatamodels.engine.execution.PlanRunner;
import io.teradatamodels.engine.execution.RecordCommand;
import io.teradatamodels.engine.execution.Resumption;
import io.teradatamodels.engine.execution.RetryCommand;
import io.teradatamodels.engine.execution.RunCanceller;
import io.teradatamodels.engine.execution.RunPlanner;
import io.teradatamodels.engine.execution.UnitTestCommand;
import io.teradatamodels.engine.execution.VerifyCommand;
import io.teradatamodels.engine.guard.Guards;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.migration.RepairCommand;
import io.teradatamodels.engine.plan.PlanCommand;
import io.teradatamodels.engine.plan.RehearsalRunner;
import io.teradatamodels.engine.project.CompileCommand;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.prune.PruneCommand;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.RetryRequest;
import io.teradatamodels.engine.request.Siblings;
import io.teradatamodels.engine.request.WarningOptions;
import io.teradatamodels.engine.select.Deferral;
import io.teradatamodels.engine.select.EarlierStates;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.engine.watch.WatchCommand;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.events.Endpoint;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Wires the parts of one run together, and gives each command the parts that it needs. It does no work of its own. */
public final class Engine {
    private final Console plainConsole;
    private final Siblings<Engine> siblings;
    private final RunCanceller canceller;
    private final Invocation invocation;
    private final ProjectSource source;
    private final Console console;
    private final RunFacts run;
    private final ProjectCompiler compiler;
    private final EarlierStates states;
    private final NodeSelector selector;
    private final OffLimits offLimits;
    private final Logons logons;
    private final LoggedWork work;
    private final ResultFiles files;
    private final Optional<Endpoint> endpoint;

    /** Nothing is read yet. */
    public Engine(ProjectSource source, Console plainConsole, Siblings<Engine> siblings, RunCanceller canceller) {
        this.plainConsole = plainConsole;
        this.siblings = siblings;
        this.canceller = canceller;
        this.invocation = source.invocation();
        this.source = source;
        this.console = source.hiding(plainConsole);
        this.run = new RunFacts(
                UUID.randomUUID().toString(),
                Instant.now(),
                source.runDate(),
                invocation.runDate().isPresent(),
                invocation.environment(),
                console::info,
                invocation.reporting().warnings().rules());
        this.compiler = new ProjectCompiler(source, run, console);
        this.states = new EarlierStates(
                invocation,
                earlier -> with(earlier.with(earlier.repository(), WarningOptions.NONE))
                        .compiler
                        .compileSilently());
        this.selector = new NodeSelector(source, compiler, states, siblings.map(Engine::selector), console);
        this.offLimits = new OffLimits(source, compiler);
        this.logons = new Logons(source, run, console);
        this.work = new LoggedWork(source);
        this.files = new ResultFiles(source, compiler);
        this.endpoint = Endpoint.of(
                invocation.reporting().lineageUrl(), invocation.environment().getOrDefault(Secrets.LINEAGE_TOKEN, ""));
    }

    public ProjectSource source() {
        return source;
    }

    /** It shows no secret that has been read. */
    public Console console() {
        return console;
    }

    public ProjectCompiler compiler() {
        return compiler;
    }

    public NodeSelector selector() {
        return selector;
    }

    public CompileCommand compile() {
        return new CompileCommand(compiler);
    }

    public RunRecorder recorder() {
        return new RunRecorder(files, run, new Backlog(invocation), endpoint, console);
    }

    public BuildCommand build() {

        PlanRunner runner =
                new PlanRunner(invocation, logons, work, new Deferral(states, console), offLimits, canceller, console);
        return new BuildCommand(compiler, recorder(), planner(), runner);
    }

    public RetryCommand retry(RetryRequest request) {
        return new RetryCommand(
                invocation.withInputs(request.vars(), request.runDate()),
                run.id(),
                earlier -> with(earlier).resumption(),
                recorder(),
                console);
    }

    public VerifyCommand verify() {
        return new VerifyCommand(files);
    }

    public PlanCommand plan() {
        Path sandbox = invocation.folders().work().resolve("plan-" + run.id());
        RehearsalRunner rehearsals =
                new RehearsalRunner(logons, work, new Deferral(states, console), offLimits, sandbox, console);
        return new PlanCommand(source, selector, planner(), rehearsals, states, console);
    }

    public UnitTestCommand unitTest() {
        return new UnitTestCommand(
                compiler, selector, logons, work, files, invocation.folders().work(), console);
    }

    public RecordCommand recordUnitTest() {
        return new RecordCommand(compiler, logons, work, invocation.folders().work(), console);
    }

    public FreshnessCommand freshness() {
        return new FreshnessCommand(compiler, selector, logons, work, files, console);
    }

    public ShowCommand show() {
        return new ShowCommand(compiler, selector, logons, work, console);
    }

    public ExportCommand export() {
        return new ExportCommand(compiler, selector, logons, work, console);
    }

    public SampleCommand sample() {
        return new SampleCommand(compiler, selector, logons, work, console);
    }

    public DiffCommand diff() {
        return new DiffCommand(compiler, states, logons, work, console);
    }

    public AdoptCommand adopt() {
        return new AdoptCommand(compiler, selector, guards(), logons, work, console);
    }

    public RepairCommand repair() {
        return new RepairCommand(compiler, logons, work, console);
    }

    public WatchCommand watch() {
        return new WatchCommand(compiler, selector, build(), unitTest(), logons, work, console);
    }

    public RollbackCommand rollback() {
        return new RollbackCommand(compiler, logons, work, invocation, console);
    }

    public PruneCommand prune() {
        return new PruneCommand(compiler, offLimits, logons, work, console);
    }

    public BackOutCommand backOut() {
        return new BackOutCommand(compiler, selector, guards(), logons, work, console);
    }

    public OperationCommand operation() {
        return new OperationCommand(compiler, offLimits, logons, work, console);
    }

    public DocsCommand docs() {
        return new DocsCommand(source, compiler, logons, work, files, console);
    }

    public PackageCommand packaging() {
        return new PackageCommand(source, compiler, console);
    }

    public DebugCommand debug() {
        return new DebugCommand(source, compiler, logons, work, console);
    }

    public DoctorCommand doctor() {
        return new DoctorCommand(
                source,
                logons,
                work,
                project -> silent(project).build(),
                project -> silent(project).export(),
                console);
    }

    private Guards guards() {
        return new Guards(compiler, offLimits);
    }

    private RunPlanner planner() {
        return new RunPlanner(compiler, selector, states, guards());
    }

    private Resumption resumption() {
        return new Resumption(compiler, planner(), build(), unitTest(), console);
    }

    private Engine with(Invocation other) {
        return new Engine(new ProjectSource(other), plainConsole, siblings, canceller);
    }

    private Engine silent(ProjectSource other) {
        return new Engine(other, Console.SILENT, Siblings.none(), canceller);
    }
}
