package io.teradatamodels.engine.command;

import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.FreshnessCheck;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.engine.access.HeadStart;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.backlog.ResultFiles;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.project.Config;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.RunReport;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code freshness}: checks each selected source that has thresholds or a time of loading, and writes sources.json. */
public record FreshnessCommand(
        ProjectCompiler compiler,
        NodeSelector selector,
        Logons logons,
        LoggedWork work,
        ResultFiles files,
        Console console) {
    public RunResult run(Selection selection) {
        try (HeadStart start = logons.headStart()) {
            return run(start.beside(compiler::compile), selection);
        }
    }

    private RunResult run(Compilation compilation, Selection selection) {
        List<CompiledNode> sources = selector.nodes(selection, FreshnessCommand::isChecked);
        List<CompiledNode> supplied =
                sources.stream().filter(source -> !source.isBuilt()).toList();
        Instant start = Instant.now();
        RunReport report = new RunReport(console, sources);
        List<SourceResults.Entry> entries = new ArrayList<>();
        List<NodeResult> results = new ArrayList<>();
        try (Warehouse warehouse = logons.open()) {
            work.run(
                    warehouse,
                    "preparation",
                    session -> new Preparation(compilation, warehouse, session)
                            .prepare(supplied, Preparation.isThrowaway(warehouse.target())));
            for (CompiledNode source : sources) {
                Instant began = Instant.now();
                SourceResults.Entry entry = check(warehouse, source);
                List<Diagnostic> findings = compilation.run().warnings().apply(findings(source, entry));
                boolean warningFails =
                        entry.status() == Status.WARN && findings.stream().anyMatch(Diagnostic::isError);
                NodeResult result =
                        NodeResult.of(source, warningFails ? Status.FAIL : entry.status(), began, findings, List.of());
                report.accept(result);
                entries.add(entry);
                results.add(result);
            }
        }
        files.write(
                new SourceResults(compilation.project().target().name(), entries),
                compilation.run().id(),
                start);
        Duration took = Duration.between(start, Instant.now());
        report.summarise(results, took);
        files.writeJUnit("-freshness", results, took);
        return new RunResult(results);
    }

    private static List<Diagnostic> findings(CompiledNode source, SourceResults.Entry entry) {
        if (entry.status() == Status.PASS) {
            return List.of();
        }
        Diagnostic.Severity severity =
                entry.status().isFailure() ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING;
        return List.of(new Diagnostic(
                severity,
                Optional.of(source.position()),
                source.name() + ": " + entry.message(),
                "",
                Topic.FRESHNESS_RESULT));
    }

    /** {@code freshness: null} takes one table of a source out. */
    private static boolean isChecked(CompiledNode node) {
        Config config = node.config();
        return config.values().containsKey("freshness")
                ? config.get("freshness").isPresent()
                : config.get("loaded_at_field")
                        .or(() -> config.get("loaded_at_query"))
                        .isPresent();
    }

    private SourceResults.Entry check(Warehouse warehouse, CompiledNode source) {
        try {
            return work.read(
                    warehouse,
                    "freshness/" + source.outputPath().replaceFirst("\\.sql$", ""),
                    session -> new FreshnessCheck(compiler.compile().renderer(), source)
                            .run(session, warehouse.dictionary()));
        } catch (DiagnosticException failure) {
            return new SourceResults.Entry(
                    source.id(),
                    Status.ERROR,
                    Optional.empty(),
                    Instant.now(),
                    Duration.ZERO,
                    Optional.empty(),
                    failure.diagnostics().get(0).message());
        }
    }
}
