package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds the files of one project's folder. Messages name them from the root of the run. */
final class ProjectFiles {
    private final Path root;
    private final ProjectFolder folder;
    private final Problems problems;
    private final FileTexts texts;
    private final Value settings;
    private final Optional<DbtSettings> dbt;

    ProjectFiles(Path root, ProjectFolder folder, FileTexts texts, Problems problems) {
        this.texts = texts;
        this.root = root;
        this.folder = folder;
        this.problems = problems;
        this.settings = yaml("project");
        this.dbt = Optional.of(folder.path().resolve(DbtSettings.FILE))
                .filter(Files::isRegularFile)
                .map(file -> new DbtSettings(yaml(file)));
    }

    ProjectFolder folder() {
        return folder;
    }

    FileTexts texts() {
        return texts;
    }

    Problems problems() {
        return problems;
    }

    Optional<DbtSettings> dbt() {
        return dbt;
    }

    /** Its dbt_project.yml, if it has one, and then its project.yml, which wins. */
    List<Value> settings() {
        return Stream.concat(dbt.map(DbtSettings::written).stream(), Stream.of(settings))
                .toList();
    }

    Optional<Value> setting(String key) {
        return settings.get(key).or(() -> dbt.flatMap(other -> other.written().get(key)));
    }

    String projectName() {
        return setting("name").map(Value::text).orElse(folder.artifactId().replace('-', '_'));
    }

    /** How the names of its files start in messages. For the root of the run, that is empty. */
    String prefix() {
        return Strings.CS.removeEnd(SourceText.name(root, folder.path().resolve("file")), "file");
    }

    Resource.Home home(Optional<String> upstream) {
        return new Resource.Home(prefix(), dbt.isPresent(), upstream);
    }

    /** The projects whose models it reads through cross-project refs, as dbt Mesh or the plugin dbt-loom lists them. */
    List<String> upstreamProjects() {
        return Stream.concat(
                        yaml("dependencies").list("projects").stream(),
                        yaml("dbt_loom.config").list("manifests").stream())
                .map(entry -> entry.text("name"))
                .toList();
    }

    /** A YAML file at the top, under either extension. One that is missing is empty. */
    Value yaml(String name) {
        return Stream.of(".yml", ".yaml")
                .map(extension -> folder.path().resolve(name + extension))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(this::yaml)
                .orElse(Value.of(Position.startOf(name + ".yml"), null));
    }

    Value yaml(Path file) {
        return texts.yaml(text(file), problems);
    }

    SourceText text(Path file) {
        return texts.text(root, file);
    }

    Position startOf(Path file) {
        return Position.startOf(SourceText.name(root, file));
    }

    /** The folders between one of the standard ones and a file. */
    List<String> folders(String standard, Path file) {
        List<String> parts =
                List.of(SourceText.name(folder.path().resolve(standard), file).split("/"));
        return parts.subList(0, parts.size() - 1);
    }

    List<SourceText> texts(String standard, String extension) {
        return texts(files(standard, extension));
    }

    List<SourceText> texts(List<Path> files) {
        return files.stream()
                .flatMap(file -> problems.attempt(() -> text(file)).stream())
                .toList();
    }

    /** The files in one of dbt's folders, less those that .dbtignore names and those that are another project's. */
    List<Path> dbtFiles(String path, String... extensions) {
        List<String> others =
                List.of("src/main/", "src/test/", "target/", dbt.orElseThrow().installPath() + "/");
        IgnoredFiles ignored = IgnoredFiles.of(folder.path().resolve(".dbtignore"), this::text);
        return files(path, extensions).stream()
                .filter(file -> {
                    String name = SourceText.name(folder.path(), file);
                    return others.stream().noneMatch(name::startsWith) && !ignored.has(name);
                })
                .toList();
    }

    List<Path> files(String standard, String... extensions) {
        Path start = folder.path().resolve(standard);
        return texts.withUnwritten(walk(start, extensions), start, extensions);
    }

    /** The files with one name, at any depth of a folder. */
    static List<Path> below(Path folder, String name) {
        return walk(folder, name.toLowerCase(Locale.ROOT)).stream()
                .filter(file -> file.endsWith(name))
                .toList();
    }

    /** Editors and spreadsheets leave hidden files beside the real ones. */
    private static List<Path> walk(Path start, String... extensions) {
        if (!Files.isDirectory(start)) {
            return List.of();
        }
        BiPredicate<Path, BasicFileAttributes> isWanted = (path, attributes) -> {
            String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
            return attributes.isRegularFile()
                    && Strings.CS.endsWithAny(name, extensions)
                    && !name.startsWith(".")
                    && !name.startsWith("~$");
        };
        try (Stream<Path> paths = Files.find(start, Integer.MAX_VALUE, isWanted, FileVisitOption.FOLLOW_LINKS)) {
            return paths.sorted().toList();
        } catch (IOException | UncheckedIOException failure) {
            throw new DiagnosticException("Cannot read the folder " + start + ": " + failure + ".", "");
        }
    }

    /** The folder from which messages name files. */
    Path root() {
        return root;
    }
}
