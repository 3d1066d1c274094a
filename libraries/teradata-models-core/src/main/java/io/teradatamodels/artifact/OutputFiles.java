package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Writes and clears the files of a run. */
public final class OutputFiles {
    /** Writes a file's content. An empty file may be there. */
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

    /** Makes a folder hold some files and nothing else, and gives the writes that are left to do, which may run side by side. */
    public static List<Runnable> mirror(Path folder, Map<Path, ByteBuffer> files) {
        Set<Path> present = new HashSet<>();
        keepOnly(folder, files.keySet(), present);
        Set<Path> folders = new HashSet<>();
        List<Runnable> writes = new ArrayList<>();
        files.forEach((file, content) -> {
            if (present.contains(file)) {
                writes.add(() -> writeIfDifferent(file, content));
                return;
            }
            try {
                if (folders.add(file.getParent())) {
                    createFolderOf(file);
                }
            } catch (IOException failure) {
                throw cannotWrite(file, failure);
            }
            writes.add(() -> writeInItsFolder(file, content));
        });
        return writes;
    }

    public static void writeIfDifferent(Path file, ByteBuffer content) {
        try {
            if (file.toFile().length() == content.remaining()
                    && ByteBuffer.wrap(Files.readAllBytes(file)).equals(content)) {
                return;
            }
            createFolderOf(file);
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
        writeInItsFolder(file, content);
    }

    private static void writeInItsFolder(Path file, ByteBuffer content) {
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(content.array(), content.arrayOffset() + content.position(), content.remaining());
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    /** Deletes all that a folder holds, at any depth, but some files and the folders that lead to them. */
    private static void keepOnly(Path folder, Set<Path> files, Set<Path> kept) {
        for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
            Path path = folder.resolve(name);
            if (files.contains(path)) {
                kept.add(path);
                continue;
            }
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                    && files.stream().anyMatch(file -> file.startsWith(path))) {
                keepOnly(path, files, kept);
            } else {
                delete(path);
            }
        }
    }

    /** Writes a file that appears whole or not at all. */
    public static void replace(Path file, Content content) {
        try (Replacement replacement = new Replacement(file)) {
            content.writeTo(replacement.partial());
            replacement.publish();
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
                Files.deleteIfExists(each);
            }
        } catch (NoSuchFileException alreadyDeleted) {
            // Another command was quicker.
        } catch (IOException failure) {
            throw cannotWrite(path, failure);
        }
    }

    /** The files of a folder whose names pass a test. A folder that is missing has none. */
    public static List<Path> list(Path folder, Predicate<String> name) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> name.test(String.valueOf(file.getFileName())))
                    .toList();
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + folder + ": " + failure + ".", "");
        }
    }

    /**
     * Checks first, because the JDK finds out that a folder exists by throwing and catching an exception, which is
     * slow.
     */
    static void createFolderOf(Path file) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    public static DiagnosticException cannotWrite(Path file, Exception failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        String start = "Cannot write " + file + ": ";
        // The JDK has no class for this cause, and passes on the words of the operating system.
        if (Strings.CI.containsAny(cause.getMessage(), "no space left", "not enough space", "quota exceeded")) {
            return new DiagnosticException(start + "the disk is full.", "Make room on it, and run again.");
        }
        if (cause instanceof AccessDeniedException) {
            return new DiagnosticException(start + "permission was denied.", "Check who may write to its folder.");
        }
        if (cause instanceof CharacterCodingException) {
            return new DiagnosticException(
                    start + "its encoding lacks one of the characters.", "Choose another encoding, such as UTF-8.");
        }
        return new DiagnosticException(start + cause + ".", "Check that its folder can be written to.");
    }
}
