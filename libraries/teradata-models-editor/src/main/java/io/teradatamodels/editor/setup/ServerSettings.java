package io.teradatamodels.editor.setup;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.request.Release;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the server must know of the POM and of Maven's options, since it starts without Maven. It has no vars and nothing of the
 * profile, which may hold secrets.
 *
 * @param packages the location of each project that this one depends on, by its coordinates and in their order
 * @param target empty to leave it to the profile
 */
public record ServerSettings(
        int version,
        String coordinates,
        String buildFolder,
        Map<String, String> packages,
        String target,
        String profilesFolder,
        boolean warnError,
        String warnErrorOptions) {
    public static final int VERSION = 1;

    private static final String FILE = EditorSetup.FOLDER + "/server.json";

    public static ServerSettings read(Path root) {
        ServerSettings settings =
                new Gson().fromJson(SourceText.read(root, root.resolve(FILE)).content(), ServerSettings.class);
        if (settings.version() != VERSION) {
            throw new DiagnosticException(FILE + " is another release's.", "Run mvn teradata:editor again.");
        }
        return settings;
    }

    void write(Path root) {
        OutputFiles.write(
                root.resolve(FILE),
                new GsonBuilder()
                                .setPrettyPrinting()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(this) + "\n");
    }

    public Configuration configure(Path root) {
        List<Release> dependencies = packages.entrySet().stream()
                .map(entry -> new Release(entry.getKey(), Path.of(entry.getValue()), List.of()))
                .toList();
        return TeradataModels.configure(root)
                .release(new Release(coordinates, root, dependencies))
                .buildFolder(Path.of(buildFolder))
                .profilesFolder(profilesFolder.isEmpty() ? null : Path.of(profilesFolder))
                .warnError(warnError)
                .warnErrorOptions(warnErrorOptions);
    }

    public Optional<String> preferredTarget() {
        return Optional.of(target).filter(name -> !name.isEmpty());
    }
}
