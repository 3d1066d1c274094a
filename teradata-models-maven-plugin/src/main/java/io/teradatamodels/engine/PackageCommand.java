package io.teradatamodels.engine;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** {@code package}: a jar of src/main and project.yml. It holds no profile and no sample, and the same files give the same bytes. */
public record PackageCommand(Path jar) {
    /** Under this folder the jar has the layout of the project. The number is the version of that format. */
    public static final String FOLDER = "META-INF/teradata-models/1/";

    private static final LocalDateTime ALWAYS = LocalDateTime.of(2000, 1, 1, 0, 0);

    public void run(Workbench workbench) {
        workbench.compile();
        Path root = workbench.root();
        OutputFiles.replace(jar, partial -> {
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(partial))) {
                for (Path start : Stream.of("project.yml", "project.yaml", "src/main")
                        .map(root::resolve)
                        .filter(Files::exists)
                        .toList()) {
                    try (Stream<Path> paths = Files.walk(start)) {
                        for (String name : paths.filter(Files::isRegularFile)
                                .map(file -> SourceText.name(root, file))
                                .filter(name -> !name.matches(".*/(\\..*|profiles\\.ya?ml)"))
                                .sorted()
                                .toList()) {
                            JarEntry entry = new JarEntry(FOLDER + name);
                            entry.setTimeLocal(ALWAYS);
                            out.putNextEntry(entry);
                            Files.copy(root.resolve(name), out);
                        }
                    }
                }
            }
        });
        workbench.console().info("Packaged " + jar);
    }
}
