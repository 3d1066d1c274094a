package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.unit.UnitTest;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.backlog.ResultFiles;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.project.Kind;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.RunReport;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.warehouse.RequestFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** {@code unit-test}: each unit test on a local database of its own. The target is never touched. */
public record UnitTestCommand(
        ProjectCompiler compiler,
        NodeSelector selector,
        Logons logons,
        LoggedWork work,
        ResultFiles files,
        Path folder,
        Console console) {
    public RunResult run(Selection selection) {
        Compilation compilation = compiler.compile();
        files.deleteJUnit("-unit");
        Predicate<CompiledNode> isUnitTest = node -> node.kind() == Kind.UNIT_TEST;
        List<CompiledNode> tests = compilation.nodes().values().stream().anyMatch(isUnitTest)
                ? selector.nodes(selection, isUnitTest)
                : List.of();
        if (tests.isEmpty()) {
            console.info("No unit tests to run.");
            return new RunResult(List.of());
        }
        Instant start = Instant.now();
        RunReport progress = new RunReport(console, tests);
        List<NodeResult> results = new ArrayList<>();
        for (CompiledNode test : tests) {
            NodeResult result = Workers.deep(() -> run(compilation, test));
            progress.accept(result);
            results.add(result);
        }
        Duration took = Duration.between(start, Instant.now());
        progress.summarise(results, took);
        files.writeJUnit("-unit", results, took);
        files.writeUnitResults(new RunResults(
                compilation.run().id(),
                Map.of(),
                start,
                took,
                results.stream().map(NodeResult::entry).toList()));
        return new RunResult(results);
    }

    private NodeResult run(Compilation compilation, CompiledNode node) {
        Instant start = Instant.now();
        RequestLog log = work.logAt(folder.resolve(node.outputPath()));
        try {
            UnitTest test = new UnitTest(
                    compilation,
                    node,
                    folder.resolve("fixture-" + compilation.run().id() + ".csv"));
            return new Sandboxes(logons)
                    .with(compilation, test.subject(), log, test::run)
                    .map(mismatch -> NodeResult.of(
                            node,
                            Status.FAIL,
                            start,
                            List.of(Diagnostic.error(mismatch.position(), mismatch.message(), "")),
                            mismatch.rows()))
                    .orElseGet(() -> NodeResult.of(node, Status.PASS, start, List.of(), List.of()));
        } catch (RequestFailure failure) {
            return NodeResult.of(node, Status.ERROR, start, List.of(log.explain(node.position(), failure)), List.of());
        } catch (DiagnosticException failure) {
            List<Diagnostic> problems = failure.diagnostics().stream()
                    .map(found ->
                            Diagnostic.error(found.position().orElse(node.position()), found.message(), found.hint()))
                    .toList();
            return NodeResult.of(node, Status.ERROR, start, problems, List.of());
        } finally {
            log.write();
        }
    }
}
