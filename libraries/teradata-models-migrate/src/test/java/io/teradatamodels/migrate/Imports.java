package io.teradatamodels.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;

/** Runs an importer on files that a test gives, and opens the project that it wrote. */
final class Imports {
    final Path from;
    final Path to;

    Imports(Path folder) {
        this(folder.resolve("old"), folder.resolve("shop"));
    }

    private Imports(Path from, Path to) {
        this.from = from;
        this.to = to;
    }

    /** Another import into the same project. */
    Imports next() {
        return new Imports(from.resolveSibling(from.getFileName() + "er"), to);
    }

    Imports file(String path, String text) {
        OutputFiles.write(from.resolve(path), text);
        return this;
    }

    Imports run(ImportCommand.Format format) {
        new ImportCommand(format, from, to, UTF_8, "1").run(Console.SILENT);
        return this;
    }

    TestProject open(TransactionMode mode) {
        String profiles = read("profiles.yml");
        return new TestProject(to, mode).file("profiles.yml", profiles);
    }

    String read(String path) {
        return SourceText.read(to, to.resolve(path)).content();
    }

    String report() {
        return read("IMPORT.md");
    }

    /** The file of that name, in whichever folder. */
    String find(String name) {
        return read(Originals.of(to, UTF_8).names().stream()
                .filter(path -> path.startsWith("src/") && path.endsWith("/" + name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + name + " in\n" + report())));
    }

    String everything() {
        return Originals.of(to, UTF_8).names().stream()
                .filter(path -> !path.startsWith("target/"))
                .map(this::read)
                .collect(joining("\n"));
    }
}
