package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The new project in a temporary folder, where it is compiled with some files in Velocity and with none. It connects nowhere. */
final class TrialProject implements AutoCloseable {
    private static final Pattern REQUIRED_VARIABLE = Pattern.compile("\\benv_var\\(\\s*['\"](\\w+)['\"]\\s*\\)");

    private final DbtCopy copy;
    private final Path scratch;
    private final Path folder;
    private final List<Release> dependencies;
    private final Map<String, String> environment = new HashMap<>();
    private Map<String, Verdict.Converted> inPlace = Map.of();

    TrialProject(DbtCopy copy, UpstreamProjects upstream) {
        this.copy = copy;
        try {
            this.scratch = Files.createTempDirectory("teradata-import").toRealPath();
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot make a temporary folder: " + failure + ".", "");
        }
        this.folder = scratch.resolve("project");
        this.dependencies = upstream.standIns(copy, scratch.resolve("upstream"));
        // The user's own environment is never read. A digit serves as a name, as a number and as a flag.
        copy.texts(true)
                .flatMap(text -> REQUIRED_VARIABLE.matcher(text).results())
                .forEach(found -> environment.put(found.group(1), "1"));
        copy.files().keySet().forEach(this::place);
    }

    /** Compiles the project with these files, by their old paths, converted. */
    Compilation compile(Map<String, Verdict.Converted> converted) {
        inPlace.forEach((path, file) -> {
            OutputFiles.delete(folder.resolve(file.path()));
            place(path);
        });
        converted.forEach((path, file) -> {
            OutputFiles.delete(folder.resolve(path));
            OutputFiles.write(folder.resolve(file.path()), file.template());
        });
        inPlace = Map.copyOf(converted);
        return TeradataModels.configure(folder)
                .artifactId("imported")
                .release(new Release("local:imported:0", folder, dependencies))
                .home(scratch)
                .environment(environment)
                .servers(id -> Map.of())
                .load()
                .compilation();
    }

    private void place(String path) {
        DbtCopy.Copied file = requireNonNull(copy.files().get(path));
        file.text()
                .ifPresentOrElse(
                        text -> OutputFiles.write(folder.resolve(path), text),
                        () -> OutputFiles.replace(
                                folder.resolve(path),
                                partial -> Files.copy(
                                        file.original().orElseThrow(), partial, StandardCopyOption.REPLACE_EXISTING)));
    }

    @Override
    public void close() {
        OutputFiles.delete(scratch);
    }
}
