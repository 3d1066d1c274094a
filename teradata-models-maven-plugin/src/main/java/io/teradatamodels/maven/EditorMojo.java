package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.editor.ModelsLanguageServer;
import io.teradatamodels.editor.setup.EditorSetup;
import io.teradatamodels.editor.setup.ServerSettings;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Release;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes the language server's launcher, the JSON Schemas and the settings that editors need. */
@Mojo(name = "editor", threadSafe = true)
public final class EditorMojo extends ProjectMojo {
    @Override
    void run(TeradataModels models) {
        Folders folders = models.project().folders();
        Release release = models.project().release();
        Map<String, String> packages = new LinkedHashMap<>();
        release.dependencies()
                .forEach(dependency -> packages.put(
                        dependency.coordinates(), dependency.location().toString()));
        ServerSettings settings = new ServerSettings(
                ServerSettings.VERSION,
                release.coordinates(),
                SourceText.name(folders.root(), folders.build()),
                packages,
                given(target).orElse(""),
                given(profilesDir).orElse(""),
                warnError,
                given(warnErrorOptions).orElse(""));
        List<Path> jars = requireNonNull(execution).getMojoDescriptor().getPluginDescriptor().getArtifacts().stream()
                .map(artifact -> artifact.getFile().toPath())
                .toList();
        new EditorSetup(folders.root(), models.project().console()).write(settings, ModelsLanguageServer.class, jars);
        if (given(vars).isPresent()) {
            getLog().warn(
                            "teradata.vars may hold a secret, so it is not written for the language server. Give it 'vars' in the editor's initialization options.");
        }
    }
}
