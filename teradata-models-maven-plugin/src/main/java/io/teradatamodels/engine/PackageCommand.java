package io.teradatamodels.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.artifact.Archive;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code package}: a jar of what a build needs. It holds no profile and no sample, and the same files give the same bytes. */
public record PackageCommand(Path jar) {
    private static final List<String> PACKED = List.of(
            "project.yml",
            "project.yaml",
            "selectors.yml",
            "selectors.yaml",
            "src/main",
            "src/test/sql",
            "src/test/functions");

    public void run(Workbench workbench) {
        workbench.compile();
        Path root = workbench.root();
        Secrets secrets = workbench.secrets();
        Archive.write(jar, Release.FOLDER, root, PACKED, name -> {
            if (name.matches(".*/(\\..*|profiles\\.ya?ml)")) {
                return false;
            }
            refuseSecrets(secrets, root, name);
            return true;
        });
        workbench.console().info("Packaged " + jar);
    }

    /** A short password may be any word, so it proves nothing. */
    private static void refuseSecrets(Secrets secrets, Path root, String name) {
        List<String> telling = secrets.values().stream()
                .filter(Secrets::isTelling)
                .map(value -> new String(value.getBytes(UTF_8), StandardCharsets.ISO_8859_1))
                .toList();
        if (telling.isEmpty()) {
            return;
        }
        try (Stream<String> lines = Files.lines(root.resolve(name), StandardCharsets.ISO_8859_1)) {
            int[] number = {0};
            lines.forEach(line -> {
                number[0]++;
                if (telling.stream().anyMatch(line::contains)) {
                    throw new DiagnosticException(
                            new Position(name, number[0], 1),
                            "This line holds a password or another secret, so no jar was written.",
                            "Take it out, or read it from the environment.");
                }
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
