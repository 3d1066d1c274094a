package io.teradatamodels.api;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.RelationDiff;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Engine;
import io.teradatamodels.engine.execution.RunCanceller;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.migration.Repair;
import io.teradatamodels.engine.plan.PlanResult;
import io.teradatamodels.engine.project.CompileResult;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.prune.PruneResult;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.DiffRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.engine.request.RetryRequest;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.SampleRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.Siblings;
import io.teradatamodels.engine.select.ListedNode;
import io.teradatamodels.engine.select.NodeListing;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One project on one target, with a method for each command.
 *
 * <pre>{@code
 * RunResult result = TeradataModels.configure(Path.of("rentals")).target("prod").load().build(Selection.of("+orders"), Flags.NONE);
 * }</pre>
 *
 * <p>An instance reads and compiles the project once, and keeps one run date. To see edits or a new day, call
 * {@link Configuration#load} again. It holds no connection between calls, and only {@link #cancel} may be called from another thread.
 *
 * <p>A node that fails is a result. What stops a command before its nodes, such as an error in a file, is a {@link DiagnosticException}.
 */
public final class TeradataModels {
    private final Configuration configuration;
    private final Engine engine;
    private final RunCanceller canceller = new RunCanceller();

    TeradataModels(
            Configuration configuration, Invocation invocation, Console console, Siblings<TeradataModels> siblings) {
        this.configuration = configuration;
        this.engine =
                new Engine(new ProjectSource(invocation), console, siblings.map(sibling -> sibling.engine), canceller);
    }

    /** Starts from the folder that holds a project's {@code src}. */
    public static Configuration configure(Path root) {
        return new Configuration(root);
    }

    /** Compiles what has changed since the last compilation, and writes the SQL and the manifest. It touches no target. */
    public CompileResult compile() {
        return engine.compile().run();
    }

    /** Compiles the project, as each command does by itself, and gives its nodes, graph and lineage. */
    public Compilation compilation() {
        return engine.compiler().compile();
    }

    /** The project's errors and warnings. Nothing is printed, and no compiled file is written. */
    public List<Diagnostic> check() {
        return engine.compiler().inspect().problems();
    }

    /** The names of the selected nodes, each after its parents. */
    public List<String> list(Selection selection) {
        Set<Integer> selected = engine.selector().indexes(selection);
        return compilation().nodes().values().stream()
                .filter(node -> selected.contains(node.index()))
                .map(CompiledNode::name)
                .toList();
    }

    /** The same nodes, each with its parents, and with the tasks that an orchestrator must finish before its own. */
    public List<ListedNode> listNodes(Selection selection) {
        Set<Integer> selected = engine.selector().indexes(selection);
        return new NodeListing(
                        compilation(),
                        selected,
                        engine.source().invocation().project().artifactId())
                .nodes();
    }

    /** Builds and tests the selected nodes, in dependency order. */
    public RunResult build(Selection selection, Flags flags) throws InterruptedException {
        return build(new BuildRequest(selection, flags));
    }

    /** Also {@code seed}, {@code load}, {@code run}, {@code snapshot}, {@code test} and {@code clone}, for each of which {@link BuildRequest} has a method. */
    public RunResult build(BuildRequest request) throws InterruptedException {
        return engine.build().run(request);
    }

    /** Records a build that an earlier step kept from starting, so that a retry runs it; with {@code afterUnitTests}, only once they pass. */
    public void postpone(BuildRequest request, boolean afterUnitTests) {
        postpone(request, afterUnitTests, FailureCause.COMPILE);
    }

    /** The same, with the cause of that step's failure, for the results. */
    public void postpone(BuildRequest request, boolean afterUnitTests, FailureCause cause) {
        engine.build().postpone(request, afterUnitTests, cause);
    }

    /** Replaces the last run's results, for a command that was stopped before it could ask for its run. It reads no file of the project. */
    public void recordRefusal(List<Diagnostic> problems, FailureCause cause) {
        engine.recorder().refuse(problems, cause);
    }

    /**
     * Finishes the runs that failed, were killed or never started, each with its own target, vars, date and flags. The configured date and
     * vars play no part, so that today's never take the place of a missed night's. It reads the project afresh.
     */
    public RunResult retry() throws InterruptedException {
        return retry(RetryRequest.UNCHANGED);
    }

    public RunResult retry(RetryRequest request) throws InterruptedException {
        return engine.retry(request).run(request.deadline());
    }

    /** Why the last build in this build folder counts as failed, if it does. */
    public Optional<String> verify() {
        return engine.verify().run();
    }

    /** Aborts the running build or retry, and any later one of this instance. It waits up to a minute for the nodes to clean up. */
    public void cancel() throws InterruptedException {
        canceller.cancel();
    }

    /** Writes the statements that a build would send, and sorts its changes by their risk. The target is only read. */
    public PlanResult plan(Selection selection, Flags flags) throws InterruptedException {
        return plan(selection, flags, Set.of());
    }

    /** The changes of the {@code acknowledged} nodes and migrations do not fail the plan. */
    public PlanResult plan(Selection selection, Flags flags, Set<String> acknowledged) throws InterruptedException {
        return engine.plan().run(compilation(), new BuildRequest(selection, flags), acknowledged);
    }

    /** Lists what the project built on this target and no longer has, and drops it if the request confirms that. */
    public PruneResult prune(PruneRequest request) {
        return engine.prune().run(request);
    }

    /** Runs each selected unit test on a private local database. */
    public RunResult unitTest(Selection selection) {
        return engine.unitTest().run(selection);
    }

    /** Writes a node's first unit test from the local target's rows, and gives its file. The arguments are a routine's, as a YAML map, or empty. */
    public Path recordUnitTest(String node, String arguments) {
        return engine.recordUnitTest().run(node, arguments);
    }

    /** Checks how old each selected source's newest row is. */
    public RunResult freshness(Selection selection) {
        return engine.freshness().run(selection);
    }

    /** The names of a query's columns, and then its first rows, as text. A negative limit gives all rows. */
    public List<List<@Nullable String>> show(RowSource source, int limit) {
        return engine.show().print(source, limit);
    }

    /** Writes those rows as CSV instead, and gives their count. */
    public long show(RowSource source, int limit, Path file) {
        return engine.show().write(source, limit, file);
    }

    /** Streams rows to delimited files, and gives those. Without {@code file}, each node's config {@code export} applies. */
    public List<Path> export(RowSource source, Optional<ExportFile> file) {
        return engine.export().run(source, file);
    }

    /** Compares two relations inside the database, by a key. */
    public RelationDiff.Outcome diff(DiffRequest request) {
        return engine.diff().run(request);
    }

    /** Copies some rows of each source into {@code src/test/sources}, and gives their files. */
    public List<Path> sample(SampleRequest request) {
        return engine.sample().run(request);
    }

    /** Takes over the selected nodes' relations, so that a build may replace them, and gives those. */
    public List<RelationName> adopt(Selection selection) {
        return engine.adopt().run(selection);
    }

    /** Changes the target's record of a migration, which is named by its version, as {@code V3}. None of its SQL is sent. */
    public void repair(String migration, Repair repair) {
        engine.repair().run(migration, repair);
    }

    /** Puts back what the project's last atomic run on the target replaced, and gives those relations. */
    public List<RelationName> rollback() {
        return engine.rollback().run();
    }

    /** Removes the rows of one file, named from the project's root, from the selected load's table, and gives their count. */
    public long backOut(Selection selection, String file) {
        return engine.backOut().run(selection, file);
    }

    /** Runs the SQL that a macro writes, and gives the count of rows that it changed. The arguments are a YAML map, or empty. */
    public long runOperation(String macro, String arguments) {
        return engine.operation().run(macro, arguments);
    }

    /** Writes the site in {@code target/teradata/docs}, and gives its first page. With {@code includeRows}, it shows values that tests failed on. */
    public Path docs(boolean includeRows) {
        return docs(project().folders().work().resolve("docs"), includeRows);
    }

    public Path docs(Path folder, boolean includeRows) {
        return engine.docs().run(project().folders().root().resolve(folder), includeRows);
    }

    /** Packs the project as a release, without its profile and its samples. */
    public void packageTo(Path jar) {
        Folders folders = project().folders();
        FolderLock.run(
                folders.work(), () -> engine.packaging().run(folders.root().resolve(jar)));
    }

    /** Tries the connection, and gives a GRANT for the rights that the project needs and the dictionary does not show. */
    public List<String> debug() {
        return engine.debug().run();
    }

    /** Tries our beliefs about Teradata in an empty database of the target, and gives the differences. */
    public List<String> doctor(String workDatabase) {
        return engine.doctor().run(new Name(workDatabase));
    }

    /** The same project, for a program that stays running. */
    public LiveProject live() {
        return configuration.live();
    }

    Engine engine() {
        return engine;
    }

    /** What can be asked about the project without running it. */
    public ProjectView project() {
        return new ProjectView(engine);
    }
}
