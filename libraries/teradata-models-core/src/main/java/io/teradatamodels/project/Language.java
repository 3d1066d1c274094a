package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The language of a template, which its place decides: Maven's folders and project.yml hold Velocity, and the files of
 * a dbt project hold Jinja. A value in YAML follows the rules of the tool whose file it is in.
 */
public enum Language {
    VELOCITY,
    JINJA;

    private static final Pattern MAVEN_FOLDER = Pattern.compile("(?:^|/)src/(?:main|test)/(?!resources/)[^/]+/");
    private static final Pattern DBT_FILE = Pattern.compile("(?i)\\.(sql|ya?ml|csv|md)$");

    /** Among dbt's models, such a name is that of a property file. */
    private static final Pattern OWN_FILE = Pattern.compile(
            "^(?!(.*dbt_packages/[^/]+/)?(models|seeds|snapshots)/)(.*/)?(project|profiles|selectors)\\.ya?ml$");

    public static Language of(Position position) {
        String file = position.file();
        boolean isOurs = isOfCommandLine(position)
                || isInMavenFolder(file)
                || !DBT_FILE.matcher(file).find()
                || OWN_FILE.matcher(file).find();
        return isOurs ? VELOCITY : JINJA;
    }

    public static boolean isJinja(Position position) {
        return of(position) == JINJA;
    }

    /** Text that was typed on the command line has its property's name in place of a file's. */
    public static boolean isOfCommandLine(Position position) {
        return position.file().startsWith("teradata.") && !position.file().contains("/");
    }

    static boolean isInMavenFolder(String file) {
        return file.startsWith("src/main/") || MAVEN_FOLDER.matcher(file).find();
    }

    /** A ref or a source, as a template writes it. */
    public String call(Reference reference) {
        List<String> arguments = new ArrayList<>();
        if (!reference.qualifier().isEmpty()) {
            arguments.add("'" + reference.qualifier() + "'");
        }
        arguments.add("'" + reference.name() + "'");
        if (!reference.version().isEmpty()) {
            arguments.add((this == JINJA ? "v='%s'" : "{'v': '%s'}").formatted(reference.version()));
        }
        String call = (reference.source() ? "source(" : "ref(") + String.join(", ", arguments) + ")";
        return this == JINJA ? "{{ " + call + " }}" : "#" + call;
    }
}
