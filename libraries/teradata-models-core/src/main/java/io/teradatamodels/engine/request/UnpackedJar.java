package io.teradatamodels.engine.request;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/**
 * The files of a jar, on disk. A run reads seeds and scripts from them until it ends, so each content has a folder of its own, which another
 * command leaves alone while it is as the jar has it.
 *
 * @param files the entries by their paths in the project
 */
record UnpackedJar(ZipFile jar, SortedMap<String, ZipEntry> files) {
    private static final Duration LONGEST_UNUSED = Duration.ofDays(7);

    /** Gives the folder, which is below {@code parent}. */
    Path in(Path parent, String artifactId) {
        String content = files.entrySet().stream()
                .map(file -> file.getKey() + " " + file.getValue().getSize() + " "
                        + file.getValue().getCrc())
                .collect(joining("\n"));
        Path folder = parent.resolve(artifactId + "-" + Checksums.of(content).substring(0, 12));
        FolderLock.run(parent, () -> {
            try {
                if (!isIntact(folder)) {
                    unpack(folder);
                }
                Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
            } catch (IOException failure) {
                throw new DiagnosticException("Cannot unpack " + jar.getName() + ": " + failure + ".", "");
            }
            long oldest = Instant.now().minus(LONGEST_UNUSED).toEpochMilli();
            OutputFiles.list(parent, name -> !name.startsWith(".")).stream()
                    .filter(other -> other.toFile().lastModified() < oldest)
                    .forEach(OutputFiles::delete);
        });
        return folder;
    }

    /** Messages point to these files, so someone may have edited one. */
    private boolean isIntact(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> found = Files.walk(folder)) {
            if (!found.filter(Files::isRegularFile)
                    .map(file -> SourceText.name(folder, file))
                    .collect(toSet())
                    .equals(files.keySet())) {
                return false;
            }
        }
        for (Map.Entry<String, ZipEntry> file : files.entrySet()) {
            if (FileUtils.checksumCRC32(folder.resolve(file.getKey()).toFile())
                    != file.getValue().getCrc()) {
                return false;
            }
        }
        return true;
    }

    private void unpack(Path folder) throws IOException {
        OutputFiles.delete(folder);
        for (Map.Entry<String, ZipEntry> entry : files.entrySet()) {
            Path file = folder.resolve(entry.getKey());
            Files.createDirectories(requireNonNull(file.getParent()));
            try (InputStream content = jar.getInputStream(entry.getValue())) {
                Files.copy(content, file);
            }
        }
    }
}
