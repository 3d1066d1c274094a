package io.teradatamodels.load;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.materialize.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One of a load's files.
 *
 * @param name its path from the project's root
 * @param checksum the SHA-256 of its bytes once unpacked, so that packing a file does not make it a new one
 */
record InputFile(Path path, String name, String checksum) {
    private static final String WILDCARDS = "*?[{";

    /** Those that match the load's patterns, in the order of their names. */
    static List<InputFile> find(Job job) {
        Path root = job.compilation().project().root();
        List<String> patterns = job.config().get("files").orElseThrow().list().stream()
                .map(pattern -> job.render(pattern.source(), Map.of()).replace('\\', '/'))
                .toList();
        Map<String, InputFile> files = new TreeMap<>();
        try {
            for (String pattern : patterns) {
                for (Path path : matching(root, pattern)) {
                    InputFile file = new InputFile(path, SourceText.name(root, path), checksum(path));
                    InputFile twin = files.put(unpacked(file.name), file);
                    if (twin != null && !twin.name.equals(file.name)) {
                        throw job.failure(
                                "Both " + twin.name + " and " + file.name + " match, and they may hold the same rows.",
                                "Remove one of them.");
                    }
                }
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException failure) {
            throw job.failure("Cannot read " + String.join(", ", patterns) + ": " + failure + ".", "");
        }
        if (files.isEmpty() && !job.config().flag("allow_no_files", false)) {
            throw job.failure(
                    "No file matches " + String.join(", ", patterns) + ".",
                    "Paths start at the project's root. If a day may have none, set allow_no_files: true.");
        }
        return List.copyOf(files.values());
    }

    static String unpacked(String name) {
        return name.replaceFirst("(?i)\\.gz$", "");
    }

    private static List<Path> matching(Path root, String pattern) throws IOException {
        int wildcard = StringUtils.indexOfAny(pattern, WILDCARDS);
        int start = pattern.lastIndexOf('/', wildcard < 0 ? pattern.length() : wildcard) + 1;
        Path folder = root.resolve(pattern.substring(0, start)).normalize();
        String rest = pattern.substring(start);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}") + "{,.gz}");
        try (Stream<Path> paths = Files.walk(
                folder,
                rest.contains("**") ? Integer.MAX_VALUE : rest.split("/").length,
                FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> matcher.matches(folder.relativize(path))
                            && Files.isRegularFile(path)
                            && !path.getFileName().toString().matches("(\\.|~\\$).*"))
                    .toList();
        }
    }

    private static String checksum(Path path) throws IOException {
        try (DigestInputStream bytes = new DigestInputStream(DelimitedFile.open(path), Checksums.digest())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
        } catch (IOException failure) {
            throw new IOException(path.getFileName() + ": " + failure.getMessage(), failure);
        }
    }
}
