package io.teradatamodels.project;

import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** The files that a .dbtignore names. Its lines are patterns as in .gitignore, and the last that matches decides. */
record IgnoredFiles(List<String> patterns) {
    static IgnoredFiles of(Path file, Function<Path, SourceText> reader) {
        if (!Files.isRegularFile(file)) {
            return new IgnoredFiles(List.of());
        }
        return new IgnoredFiles(reader.apply(file)
                .content()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList());
    }

    /** {@code name} is a file's path within its project. */
    boolean has(String name) {
        boolean ignored = false;
        for (String pattern : patterns) {
            if (matches(StringUtils.removeStart(pattern, '!'), Path.of(name))) {
                ignored = !pattern.startsWith("!");
            }
        }
        return ignored;
    }

    /** A pattern with a slash before its end starts at the project's root. One that names a folder names all below it. */
    private static boolean matches(String pattern, Path file) {
        String body = StringUtils.stripEnd(pattern, "/");
        String rooted = body.contains("/") ? StringUtils.stripStart(body, "/") : "**/" + body;
        String glob = rooted.replaceAll("[{},]", "\\\\$0").replace("**/", "{,**/}") + "{,/**}";
        return file.getFileSystem().getPathMatcher("glob:" + glob).matches(file);
    }
}
