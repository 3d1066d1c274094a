package io.teradatamodels.engine.backlog;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.report.JUnitReport;
import io.teradatamodels.run.NodeResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/** Writes how a command's nodes ended, for other tools and for later commands to read. */
public final class ResultFiles {
    private final ProjectSource source;
    private final ProjectCompiler compiler;
    private volatile Optional<RunResults> own = Optional.empty();

    public ResultFiles(ProjectSource source, ProjectCompiler compiler) {
        this.source = source;
        this.compiler = compiler;
    }

    ProjectSource source() {
        return source;
    }

    /** Those of this command's last run, whatever another has written since; or else those in the build folder. */
    public Optional<RunResults> lastResults() {
        return own.or(() -> RunResults.read(folders().work()));
    }

    /** Unit tests touch no target, so their results are kept apart from those of the last run. */
    public void writeUnitResults(RunResults results) {
        FolderLock.run(folders().work(), () -> results.write(unitFolder(), source.readableSecrets()));
    }

    public Optional<RunResults> lastUnitResults() {
        return RunResults.read(unitFolder());
    }

    private Path unitFolder() {
        return folders().work().resolve("unit-results");
    }

    void remember(RunResults results) {
        own = Optional.of(results);
    }

    public void writeJUnit(String suffix, List<NodeResult> results, Duration took) {
        writeJUnit(suffix, source.project().name(), results, took);
    }

    void writeJUnit(String suffix, String project, List<NodeResult> results, Duration took) {
        String xml = new JUnitReport(source.readableSecrets()).xml(project, results, took);
        FolderLock.run(
                folders().work(),
                () -> OutputFiles.replace(
                        folders().junitFile(suffix),
                        partial -> Files.write(partial, xml.getBytes(StandardCharsets.UTF_8))));
    }

    public void deleteJUnit(String suffix) {
        OutputFiles.delete(folders().junitFile(suffix));
    }

    void deleteJUnitsStartingWith(String suffix) {
        Path example = folders().junitFile(suffix);
        String start = Strings.CS.removeEnd(String.valueOf(example.getFileName()), ".xml");
        OutputFiles.list(requireNonNull(example.getParent()), name -> name.startsWith(start))
                .forEach(OutputFiles::delete);
    }

    public void write(SourceResults results, String runId, Instant start) {
        FolderLock.run(folders().work(), () -> results.write(folders().work(), runId, start, source.secrets()));
    }

    /** Puts the manifest beside results that are kept outside the build folder. The one in the build folder may be another command's by now. */
    void keepManifest() {
        if (!folders().results().equals(folders().work())) {
            FolderLock.run(
                    folders().results(), () -> compiler.writeManifest(folders().results()));
        }
    }

    private Folders folders() {
        return source.invocation().folders();
    }
}
