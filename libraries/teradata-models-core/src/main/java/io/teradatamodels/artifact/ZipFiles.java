package io.teradatamodels.artifact;

import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Zip files whose bytes depend only on the names and contents of what they hold. */
public final class ZipFiles {
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private ZipFiles() {}

    /** Packs all that a folder holds. */
    public static void write(Path file, Path folder) {
        Map<String, Path> files = new LinkedHashMap<>();
        namesAt(folder, "").forEach(name -> files.put(name, folder.resolve(name)));
        write(file, "", files);
    }

    /** Packs some files, each under a prefix and its name. */
    public static void write(Path file, String prefix, Map<String, Path> files) {
        OutputFiles.replace(file, partial -> {
            try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(partial))) {
                for (Map.Entry<String, Path> each : files.entrySet()) {
                    ZipEntry entry = new ZipEntry(prefix + each.getKey());
                    entry.setTimeLocal(FIXED_TIME);
                    out.putNextEntry(entry);
                    Files.copy(each.getValue(), out);
                }
            }
        });
    }

    /** The files at or below a path of {@code root}, in order. */
    public static List<String> namesAt(Path root, String path) {
        Path start = root.resolve(path);
        if (!Files.exists(start)) {
            return List.of();
        }
        try (Stream<Path> found = Files.walk(start, FileVisitOption.FOLLOW_LINKS)) {
            return found.filter(Files::isRegularFile)
                    .map(each -> SourceText.name(root, each))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
