package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.unit.Mismatch;
import io.teradatamodels.datatest.unit.Recording;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code unit-test} with {@code record}: writes a node's first unit test, from the rows that the local target holds. */
public record RecordCommand(ProjectCompiler compiler, Logons logons, LoggedWork work, Path folder, Console console) {
    /** Gives the file that it wrote. {@code arguments} are a routine's, as a YAML map. */
    public Path run(String name, String arguments) {
        Compilation compilation = compiler.compile();
        Project project = compilation.project();
        if (!project.target().local()) {
            throw new DiagnosticException(
                    "A test is recorded from a local target, so that no real rows end up in the project.",
                    "Name one with teradata.target.");
        }
        CompiledNode node = compilation
                .named(name)
                .orElseThrow(() -> new DiagnosticException(
                        "There is no node '" + name + "' to record.",
                        Suggestions.hint(
                                name,
                                compilation.nodes().values().stream()
                                        .map(CompiledNode::name)
                                        .toList(),
                                "")));
        Path file = project.root().resolve("src/test/unit").resolve(node.name() + "_as_recorded.yml");
        String shown = SourceText.name(project.root(), file);
        if (Files.exists(file)) {
            throw new DiagnosticException(shown + " is there, and was left alone.", "Delete it to record again.");
        }

        Recording recording = new Recording(
                compilation, node, folder.resolve("fixture-" + compilation.run().id() + ".csv"));
        Value values = YamlReader.read(new SourceText(Position.startOf("teradata.arguments"), arguments));
        try (Warehouse warehouse = logons.open()) {
            work.supplySources(compilation, warehouse);
            work.run(warehouse, "record", session -> recording.readInputs(session, warehouse.dictionary(), values));
        }
        Sandboxes sandboxes = new Sandboxes(logons);
        RequestLog log = work.log("recorded.sql");
        try {
            String test = sandboxes.with(
                    compilation, node, log, benches -> recording.finish(benches, Position.startOf(shown)));
            Optional<Mismatch> again =
                    sandboxes.with(compilation, node, log, recording.test(Position.startOf(shown))::run);
            if (compiler.secrets().telling().areIn(test)) {
                throw new DiagnosticException(
                        "The rows of " + node.name() + " hold a password or another secret, so no test was written.",
                        "Keep the secret out of the query.");
            }
            OutputFiles.write(file, test);
            console.info("Wrote " + shown + ". It expects what " + node.name()
                    + " does today: check that, and cut the rows down to those that show one rule.");
            again.ifPresent(mismatch ->
                    console.warn("A second run gave other values. Remove the columns that change from run to run."));
            return file;
        } catch (RequestFailure failure) {
            throw new DiagnosticException(List.of(log.explain(node.position(), failure)));
        } finally {
            log.write();
        }
    }
}
