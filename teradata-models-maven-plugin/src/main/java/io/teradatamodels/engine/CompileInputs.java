package io.teradatamodels.engine;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.project.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Digests that tell whether what a compilation read, or wrote, has changed. Files count by their size and their time. */
record CompileInputs(Workbench workbench) {
    /** All but the text of the project's own models. No secret goes into it. */
    String digest() {
        Invocation invocation = workbench.invocation();
        Target target = workbench.target();
        StringBuilder text = new StringBuilder(workbench
                .secrets()
                .hide(List.of(
                                invocation.root(),
                                invocation.project().coordinates(),
                                invocation.vars(),
                                workbench.run().date(),
                                target.visible(),
                                target.settings().plainMap(),
                                new TreeMap<>(invocation.environment()))
                        .toString()));
        stamp(plugin(), text, file -> true);
        Path models = invocation.project().location().resolve("src/main/models");
        Stream.concat(Stream.of(invocation.project()), invocation.project().dependencies().stream())
                .forEach(release -> {
                    Stream<Path> parts = release.isJar()
                            ? Stream.of(release.location())
                            : Stream.of("src", "project.yml", "project.yaml", "selectors.yml", "selectors.yaml")
                                    .map(release.location()::resolve);
                    parts.forEach(part ->
                            stamp(part, text, file -> !(file.toString().endsWith(".sql") && file.startsWith(models))));
                });
        return Checksums.of(text.toString());
    }

    static String digest(CompiledFiles files) {
        StringBuilder text = new StringBuilder();
        stamp(files.manifest(), text, file -> true);
        stamp(files.queries(), text, file -> true);
        return Checksums.of(text.toString());
    }

    /** Two snapshots of the plugin have one version. */
    private static Path plugin() {
        try {
            return Path.of(CompileInputs.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Adds the name of each file, and the size and time of those that are {@code watched}. */
    private static void stamp(Path start, StringBuilder text, Predicate<Path> watched) {
        if (!Files.exists(start)) {
            return;
        }
        try {
            Files.walkFileTree(
                    start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            text.append('\n').append(file);
                            if (watched.test(file)) {
                                text.append(' ')
                                        .append(attributes.size())
                                        .append(' ')
                                        .append(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException unreadable) {
            // What cannot be watched must count as changed.
            text.append(UUID.randomUUID());
        }
    }
}
