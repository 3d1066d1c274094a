package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** Writes and clears the files of a run. */
public final class OutputFiles {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    private OutputFiles() {}

    public static void write(Path file, String text) {
        try {
            createFolderOf(file);
            Files.write(file, text.getBytes(UTF_8));
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    /** Writes a file that appears whole or not at all. */
    public static void replace(Path file, Content content) {
        Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
        try {
            createFolderOf(file);
            try {
                content.writeTo(partial);
                Files.move(partial, file, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException | UncheckedIOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    /** Deletes a file, or a folder with all that it holds. */
    public static void delete(Path path) {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(path)) {
            for (Path each : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        } catch (IOException failure) {
            throw cannotWrite(path, failure);
        }
    }

    /** Asking first spares the exception by which the JDK learns that a folder is there. */
    private static void createFolderOf(Path file) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    static DiagnosticException cannotWrite(Path file, Exception failure) {
        return new DiagnosticException(
                "Cannot write " + file + ": " + failure + ".",
                "Check that its folder can be written to, and has room.");
    }
}
