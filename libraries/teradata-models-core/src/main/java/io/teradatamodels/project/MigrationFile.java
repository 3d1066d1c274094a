package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * A file of {@code src/main/migrations}.
 *
 * @param project the project or package that has it
 * @param name its file's name without the extension, as {@code V2__add_region}
 */
public record MigrationFile(String project, MigrationVersion version, String name, SourceText template) {
    private static final String FOLDER = "src/main/migrations";
    private static final Pattern NAME = Pattern.compile("(V[0-9._]{0,99}?[0-9])(__.*)?\\.(?i:sql)");

    /** A project's migrations, in the order of their versions. A file that would be left out in silence is an error. */
    static List<MigrationFile> read(ProjectFiles files) {
        Map<MigrationVersion, MigrationFile> found = new TreeMap<>();
        for (Path path : files.files(FOLDER, "")) {
            String fileName = path.getFileName().toString();
            if (!Strings.CI.endsWithAny(fileName, ".md", "~")) {
                files.problems().check(() -> add(read(files, path), found));
            }
        }
        return List.copyOf(found.values());
    }

    private static MigrationFile read(ProjectFiles files, Path path) {
        String fileName = path.getFileName().toString();
        Matcher parts = NAME.matcher(fileName);
        Optional<MigrationVersion> version =
                parts.matches() ? MigrationVersion.parse(parts.group(1)) : Optional.empty();
        if (version.isEmpty()) {
            throw new DiagnosticException(
                    files.startOf(path),
                    "This file is not named as a migration is, so it would never run.",
                    fileName.startsWith("R__")
                            ? "There are no repeatable migrations. Make it a view, a routine or an on-run-start hook."
                            : "Name it with a capital V, a version, two underscores and a description, as V1__add_region.sql or V1.2__add_region.sql.");
        }
        return new MigrationFile(
                files.projectName(), version.get(), StringUtils.substringBeforeLast(fileName, "."), files.text(path));
    }

    private static void add(MigrationFile file, Map<MigrationVersion, MigrationFile> found) {
        MigrationFile twin = found.putIfAbsent(file.version(), file);
        if (twin != null) {
            throw new DiagnosticException(
                    file.position(),
                    twin.position().file() + " has the version " + file.version() + " too.",
                    "Give the one that no target has had a later version.");
        }
    }

    /** As a manifest names it. */
    public String id() {
        return project + ":" + version;
    }

    public Position position() {
        return template.start();
    }

    /** Whether a user's word means this migration: its version or its name, with or without its project's name and a colon before it. */
    public boolean isNamed(String word) {
        String own = Strings.CI.removeEnd(Strings.CI.removeStart(word, project + ":"), ".sql");
        return own.equalsIgnoreCase(name) || MigrationVersion.parse(own).equals(Optional.of(version));
    }
}
