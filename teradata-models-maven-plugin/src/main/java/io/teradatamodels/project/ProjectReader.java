package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.Name;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and reads a project's files. */
public final class ProjectReader {
    private static final Pattern DOC_BLOCK =
            Pattern.compile("\\{%-?\\s*docs\\s+(\\w+)\\s*-?%}(.*?)\\{%-?\\s*enddocs\\s*-?%}", Pattern.DOTALL);
    private static final List<String> KEYS = List.of(
            "name",
            "version",
            "config-version",
            "profile",
            "vars",
            "models",
            "seeds",
            "loads",
            "snapshots",
            "sources",
            "tests",
            "data_tests",
            "on-run-start",
            "on-run-end");
    private static final List<String> IDLE_KEYS = List.of(
            "model-paths",
            "seed-paths",
            "test-paths",
            "macro-paths",
            "snapshot-paths",
            "analysis-paths",
            "docs-paths",
            "asset-paths",
            "target-path",
            "log-path",
            "packages-install-path",
            "clean-targets",
            "require-dbt-version",
            "flags",
            "quoting",
            "dispatch",
            "query-comment",
            "unit_tests",
            "exposures");

    private final Path root;
    private final Map<String, String> environment;
    private final Problems problems;

    public ProjectReader(Path root, Map<String, String> environment, Problems problems) {
        this.root = root;
        this.environment = environment;
        this.problems = problems;
    }

    /** Reads the target alone, which is all that some goals need. */
    public Target target(String artifactId, Profiles.Choice choice, Value overrides) {
        Value settings = settings();
        return Profiles.choose(
                root,
                settings.get("profile").map(Value::text).orElse(name(settings, artifactId)),
                new Name(artifactId.replace('-', '_')),
                choice,
                new Interpolation(environment, overrides.plainMap(), Map.of(), Map.of(), true),
                problems);
    }

    /** {@code overrides} are the vars of the command line. */
    public Project read(String artifactId, Target target, Value overrides) {
        Value written = settings();
        String name = name(written, artifactId);
        written.allowKeys(Stream.concat(KEYS.stream(), IDLE_KEYS.stream()).toList(), problems);
        IDLE_KEYS.forEach(key -> written.get(key)
                .ifPresent(value -> problems.warning(
                        value.keyPosition(),
                        "'" + key + "' has no effect here.",
                        key.endsWith("paths") ? "Files go in Maven's folders, such as src/main/models." : "")));

        Map<String, String> docs = docs();
        Map<String, @Nullable Object> vars = new LinkedHashMap<>(overrides.plainMap());
        Interpolation interpolation = new Interpolation(environment, vars, docs, target.visible(), false);
        written.get("vars").map(interpolation::apply).ifPresent(own -> {
            vars.putAll(own.plainMap());
            own.get(name).filter(Value::isMap).ifPresent(scoped -> vars.putAll(scoped.plainMap()));
            vars.putAll(overrides.plainMap());
        });
        Value settings = interpolation.apply(written);

        ConfigTree configs = new ConfigTree(name, settings, problems);
        Resources resources = new Resources(configs, problems);
        addFiles(resources, Kind.MODEL, "src/main/models", ".sql");
        addFiles(resources, Kind.SEED, "src/main/seeds", ".csv");
        addFiles(resources, Kind.SNAPSHOT, "src/main/snapshots", ".sql");
        addFiles(resources, Kind.TEST, "src/test/sql", ".sql");
        PropertyReader properties = new PropertyReader(resources, problems);
        for (String folder : List.of(
                "src/main/models",
                "src/main/seeds",
                "src/main/loads",
                "src/main/snapshots",
                "src/main/macros",
                "src/test/sql")) {
            for (Path file : files(folder, ".yml", ".yaml")) {
                problems.check(() -> properties.read(
                        interpolation.apply(YamlReader.read(SourceText.read(root, file))), folders(folder, file)));
            }
        }
        for (String folder : List.of("src/test/unit")) {
            files(folder, ".yml", ".yaml")
                    .forEach(file -> problems.warning(
                            Position.startOf(SourceText.name(root, file)),
                            "This file has no effect: this release does not read " + folder + ".",
                            ""));
        }
        List<Resource> all = resources.all();
        configs.warnOfUnusedPaths();
        return new Project(
                root,
                name,
                target,
                vars,
                all,
                texts("src/main/macros", ".vm"),
                texts("src/test/functions", ".sql"),
                hooks(settings, "on-run-start"),
                hooks(settings, "on-run-end"),
                properties.groups(),
                docs.getOrDefault("__overview__", ""));
    }

    private Value settings() {
        return Stream.of("project.yml", "project.yaml")
                .map(root::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> YamlReader.read(SourceText.read(root, file)))
                .orElse(Value.of(Position.startOf("project.yml"), null));
    }

    private static String name(Value settings, String artifactId) {
        return settings.get("name").map(Value::text).orElse(artifactId.replace('-', '_'));
    }

    private List<Hook> hooks(Value settings, String key) {
        return settings.get(key)
                .flatMap(value -> problems.attempt(() -> Hook.of(value)))
                .orElse(List.of());
    }

    private Map<String, String> docs() {
        Map<String, String> docs = new HashMap<>();
        for (SourceText text : texts("src/main", ".md")) {
            DOC_BLOCK.matcher(text.content()).results().forEach(block -> {
                if (docs.put(block.group(1), block.group(2).strip()) != null) {
                    problems.error(
                            text.position(block.start()),
                            "There are two doc blocks named " + block.group(1) + ".",
                            "Rename one.");
                }
            });
        }
        return docs;
    }

    private void addFiles(Resources resources, Kind kind, String folder, String extension) {
        for (Path file : files(folder, extension)) {
            String name = file.getFileName().toString();
            SourceText none = new SourceText(Position.startOf(SourceText.name(root, file)), "");
            SourceText text = kind == Kind.SEED
                    ? none
                    : problems.attempt(() -> SourceText.read(root, file)).orElse(none);
            resources.add(kind, name.substring(0, name.length() - extension.length()), folders(folder, file), text);
        }
    }

    private List<String> folders(String folder, Path file) {
        List<String> parts = List.of(SourceText.name(root.resolve(folder), file).split("/"));
        return parts.subList(0, parts.size() - 1);
    }

    private List<SourceText> texts(String folder, String extension) {
        return files(folder, extension).stream()
                .flatMap(file -> problems.attempt(() -> SourceText.read(root, file)).stream())
                .toList();
    }

    /** Editors and spreadsheets leave hidden files beside the real ones. */
    private List<Path> files(String folder, String... extensions) {
        if (!Files.isDirectory(root.resolve(folder))) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root.resolve(folder), java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> {
                        String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
                        return Stream.of(extensions).anyMatch(name::endsWith)
                                && !name.startsWith(".")
                                && !name.startsWith("~$")
                                && Files.isRegularFile(path);
                    })
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException failure) {
            throw new DiagnosticException(Position.startOf(folder), "Cannot read this folder: " + failure + ".", "");
        }
    }
}
