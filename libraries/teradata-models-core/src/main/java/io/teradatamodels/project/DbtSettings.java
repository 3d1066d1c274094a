package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a dbt_project.yml says, besides its configs, vars and hooks. */
public record DbtSettings(Value written) {
    public static final String FILE = "dbt_project.yml";
    public static final String USUAL_INSTALL_PATH = "dbt_packages";

    /** The keys that only dbt has. Those that are not read here concern dbt's own command line, logs and output. */
    static final List<String> KEYS = List.of(
            "model-paths",
            "source-paths",
            "seed-paths",
            "data-paths",
            "test-paths",
            "macro-paths",
            "snapshot-paths",
            "analysis-paths",
            "docs-paths",
            "asset-paths",
            "function-paths",
            "target-path",
            "log-path",
            "packages-install-path",
            "modules-path",
            "clean-targets",
            "require-dbt-version",
            "flags",
            "quoting",
            "dispatch");

    List<String> models() {
        return paths("models", "model-paths", "source-paths");
    }

    List<String> seeds() {
        return paths(written.get("data-paths").isPresent() ? "data" : "seeds", "seed-paths", "data-paths");
    }

    List<String> snapshots() {
        return paths("snapshots", "snapshot-paths");
    }

    List<String> functions() {
        return paths("functions", "function-paths");
    }

    List<String> tests() {
        return paths("tests", "test-paths");
    }

    List<String> macros() {
        List<String> folders = new ArrayList<>(paths("macros", "macro-paths"));
        tests().forEach(tests -> folders.add(tests + "/generic"));
        return folders;
    }

    /** The folders of unit tests' fixtures. */
    public List<String> fixtures() {
        return tests().stream().map(tests -> tests + "/fixtures").toList();
    }

    /** The folders that may hold property files. */
    List<String> described() {
        return Stream.of(
                        models(),
                        seeds(),
                        snapshots(),
                        functions(),
                        tests(),
                        paths("macros", "macro-paths"),
                        paths("analyses", "analysis-paths"))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    List<String> docs() {
        return written.get("docs-paths").isPresent() ? paths("", "docs-paths") : described();
    }

    /** Every file and folder of the project that is read, besides its packages. */
    public List<String> paths() {
        return Stream.of(List.of(FILE, ".dbtignore", "dependencies.yml", "dbt_loom.config.yml"), described(), docs())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public String installPath() {
        return paths(USUAL_INSTALL_PATH, "packages-install-path", "modules-path")
                .get(0);
    }

    /** The packages in which {@code adapter.dispatch} looks for the macros of a namespace, if the project lists them. */
    public Optional<List<String>> searchOrder(String namespace) {
        return written.list("dispatch").stream()
                .filter(entry -> entry.text("macro_namespace").equals(namespace))
                .findFirst()
                .map(entry -> entry.require("search_order").texts());
    }

    /** Whether a relation prints its {@code schema} or its {@code identifier} in quotes. */
    public boolean quotes(String part) {
        return written.get("quoting")
                .flatMap(quoting -> quoting.get(part))
                .map(Value::flag)
                .orElse(true);
    }

    private List<String> paths(String usual, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> written.get(key).stream())
                .findFirst()
                .map(paths -> paths.list().stream().map(DbtSettings::path).toList())
                .orElse(List.of(usual));
    }

    private static String path(Value written) {
        String path = Path.of(written.text()).normalize().toString().replace(File.separatorChar, '/');
        if (Language.isInMavenFolder(path + "/")) {
            throw new DiagnosticException(
                    written.position(),
                    "'" + path + "' is one of Maven's folders, whose templates are Velocity.",
                    "Keep the Jinja files in a folder outside src/main and src/test, such as models.");
        }
        return path;
    }
}
