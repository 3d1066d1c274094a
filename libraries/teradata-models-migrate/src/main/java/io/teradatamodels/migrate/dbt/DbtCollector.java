package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.project.Value;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Finds the files that dbt reads of a project and of its packages. Nothing else is taken, since any other file may hold a
 * logon. A folder that lies outside the project moves into it.
 */
final class DbtCollector {
    private static final List<String> PACKAGE_LISTS =
            List.of("packages.yml", "packages.yaml", "dependencies.yml", "dependencies.yaml", "package-lock.yml");

    /** What a project may have besides the files of a package, as when it has already run here unconverted. */
    private static final List<String> OF_PROJECT =
            List.of("selectors.yml", "selectors.yaml", "project.yml", "project.yaml", "src/main", "src/test");

    private static final Pattern READ = Pattern.compile("(?i)(.*/)?(\\.dbtignore|[^./][^/]*\\.(sql|ya?ml|md|csv|py))");

    private static final Pattern NEVER = Pattern.compile("(.*/)?\\.(?!dbtignore$).*|src/main/scripts/.*");

    private static final Pattern CREDENTIAL = Pattern.compile("(https?://)[^/@\\s{'\"]+@");
    private final Migration migration;
    private final DbtCopy copy;
    private final Path root;
    private final Path installed;
    private final List<Path> outputFolders;

    /** The prefix of each package in the new project, by its real folder. */
    private final Map<Path, String> prefixes = new HashMap<>();

    private final Set<String> movedFolders = new HashSet<>();

    DbtCollector(Migration migration, Path root, DbtCopy copy) {
        this.migration = migration;
        this.copy = copy;
        this.root = root;
        Value settings = copy.yaml(root.resolve(DbtSettings.FILE));
        this.installed = root.resolve(new DbtSettings(settings).installPath()).normalize();
        this.outputFolders = outputFolders(root, settings);
    }

    void collect() {
        addProject(root, "");
        OF_PROJECT.forEach(path -> addFiles(root.resolve(path), path, name -> true, false));
        addInstalled();
    }

    /** The name of the project's own profiles.yml among the originals. */
    Optional<String> profiles() {
        return migration.originals().names().stream()
                .filter(name -> copy.isProfiles(migration.originals().path(name))
                        && !isOfPackage(migration.originals().path(name)))
                .min(Comparator.comparingInt(String::length));
    }

    /** Reports every file that the report does not name yet as left behind. */
    void reportTheRest() {
        ImportReport report = migration.report();
        for (String name : migration.originals().names()) {
            Path file = migration.originals().path(name);
            if (report.mentions(name) || isOfPackage(file)) {
                continue;
            }
            Optional<Path> output =
                    outputFolders.stream().filter(file::startsWith).findFirst();
            Optional<Path> other = otherProject(file);
            if (output.isPresent()) {
                report.dropped(copy.startOf(output.get()), "dbt wrote this folder.");
            } else if (other.isPresent()) {
                report.manual(
                        copy.startOf(other.get()), "This is another dbt project. Import it by itself, if you need it.");
            } else if (name.matches("(.*/)?(pom\\.xml|src/main/scripts/.*)")) {
                report.manual(
                        Position.startOf(name),
                        "It was not copied, since it may hold a logon. Carry over what you need of it.");
            } else {
                report.dropped(Position.startOf(name), "dbt does not read it, so it was not copied.");
            }
        }
    }

    private boolean isOfPackage(Path file) {
        return file.startsWith(installed)
                || prefixes.keySet().stream().anyMatch(folder -> !root.startsWith(folder) && file.startsWith(folder));
    }

    /** The folder of another dbt project that holds a file, if one does. */
    private Optional<Path> otherProject(Path file) {
        return Stream.iterate(
                        file.getParent(),
                        folder -> folder != null
                                && folder.startsWith(migration.originals().root()),
                        Path::getParent)
                .filter(folder -> !root.startsWith(folder) && isProject(folder))
                .findFirst();
    }

    private void addProject(Path folder, String prefix) {
        prefixes.put(real(folder), prefix);
        boolean ofPackage = !prefix.isEmpty();
        Value written = copy.yaml(folder.resolve(DbtSettings.FILE));
        DbtSettings settings = new DbtSettings(written);
        List<Path> others = new ArrayList<>(outputFolders(folder, written));
        others.add(folder.resolve(settings.installPath()));
        Predicate<Path> isOwn = file -> others.stream().noneMatch(file::startsWith);
        Predicate<Path> isRead = isOwn.and(
                file -> READ.matcher(String.valueOf(file.getFileName())).matches());

        Stream.concat(Stream.of(DbtSettings.FILE, "LICENSE", "NOTICE"), PACKAGE_LISTS.stream())
                .forEach(name -> addFiles(folder.resolve(name), prefix + name, isOwn, ofPackage));
        Map<String, Predicate<Path>> folders = new LinkedHashMap<>();
        Stream.concat(settings.paths().stream(), paths(written, "function-paths", "functions"))
                .forEach(path -> folders.put(path, isRead));
        paths(written, "asset-paths").forEach(path -> folders.put(path, isOwn));
        folders.forEach((path, wanted) -> {
            Path from = folder.resolve(path).normalize();
            String inside =
                    from.startsWith(folder) ? SourceText.name(folder, from) : moveInside(written, from, folder, prefix);
            addFiles(from, prefix + inside, wanted, ofPackage);
        });
        PACKAGE_LISTS.forEach(list -> addLocalPackages(folder, prefix, prefix + list));
    }

    private static Stream<String> paths(Value settings, String key, String... usual) {
        return settings.get(key).map(Value::texts).orElse(List.of(usual)).stream();
    }

    private static List<Path> outputFolders(Path folder, Value settings) {
        return Stream.concat(paths(settings, "target-path", "target"), paths(settings, "log-path", "logs"))
                .map(path -> folder.resolve(path).normalize())
                .filter(output -> !folder.startsWith(output))
                .toList();
    }

    /** Chooses a place inside a project for one of its folders, and makes its dbt_project.yml name that. */
    private String moveInside(Value settings, Path from, Path folder, String prefix) {
        String inside = freeFolder("outside/" + from.getFileName());
        settings.map().forEach((key, value) -> {
            if (key.endsWith("-paths")) {
                value.list().stream()
                        .filter(path -> folder.resolve(path.text()).normalize().equals(from))
                        .forEach(path -> respell(prefix + DbtSettings.FILE, path, inside));
            }
        });
        return inside;
    }

    private String freeFolder(String wanted) {
        String free = wanted;
        for (int number = 2; Files.exists(root.resolve(free)) || !movedFolders.add(free); number++) {
            free = wanted + "_" + number;
        }
        return free;
    }

    private void addLocalPackages(Path folder, String prefix, String list) {
        copy.text(list)
                .filter(source -> CREDENTIAL.matcher(source.content()).find())
                .ifPresent(source -> {
                    copy.write(list, CREDENTIAL.matcher(source.content()).replaceAll("$1"));
                    migration
                            .report()
                            .kept(source.start(), "The file is " + list + ", without the logon in an address.");
                });
        for (Value entry : copy.yaml(list).list("packages")) {
            if (entry.isMap() && !list.endsWith("lock.yml")) {
                entry.get("local").ifPresent(local -> addLocalPackage(folder, prefix, list, local));
            }
        }
    }

    /** A package that is no longer at its path may still be where {@code dbt deps} copied it. */
    private void addLocalPackage(Path user, String prefix, String list, Value local) {
        Path named = user.resolve(local.text()).normalize();
        Optional<Path> found = Stream.of(named, installed.resolve(String.valueOf(named.getFileName())))
                .filter(DbtCollector::isProject)
                .findFirst()
                .map(DbtCollector::real);
        if (found.isEmpty()) {
            migration
                    .report()
                    .manual(
                            local.position(),
                            "There is no dbt project at this path. Copy the package into the new project, and give its path here.");
            return;
        }
        Path folder = found.get();
        if (!prefixes.containsKey(folder)) {
            addPackage(
                    folder,
                    folder.startsWith(root)
                            ? SourceText.name(root, folder)
                            : freeFolder("packages/" + projectName(folder)));
        }
        Path wanted = root.resolve(requireNonNull(prefixes.get(folder)));
        if (!root.resolve(prefix).resolve(local.text()).normalize().equals(wanted)
                || Path.of(local.text()).isAbsolute()) {
            respell(
                    list,
                    local,
                    root.resolve(prefix).relativize(wanted).toString().replace(File.separatorChar, '/'));
        }
    }

    private String projectName(Path folder) {
        return StringUtils.defaultIfEmpty(
                copy.yaml(folder.resolve(DbtSettings.FILE)).text("name").replaceAll("\\W", ""), "local");
    }

    private void addInstalled() {
        String inside = installed.startsWith(root) ? SourceText.name(root, installed) : DbtSettings.USUAL_INSTALL_PATH;
        Stream.of("packages-install-path", "modules-path")
                .flatMap(key -> copy.settings().get(key).stream())
                .filter(path -> !installed.startsWith(root))
                .forEach(path -> respell(DbtSettings.FILE, path, inside));
        Stream.of(Objects.requireNonNullElse(installed.toFile().list(), new String[0]))
                .sorted()
                .forEach(name -> {
                    Path folder = installed.resolve(name);
                    if (isProject(folder) && !prefixes.containsKey(real(folder))) {
                        addPackage(real(folder), inside + "/" + name);
                    }
                });
    }

    private void addPackage(Path folder, String path) {
        addProject(folder, path + "/");
        migration
                .report()
                .kept(
                        copy.startOf(folder),
                        "The package is in " + path + ", and stays Jinja. Only the files that dbt reads were copied.");
    }

    /** Replaces a path in a YAML file, and leaves the rest as it is written. */
    private void respell(String file, Value old, String fresh) {
        copy.text(file).ifPresent(source -> {
            List<String> lines = new ArrayList<>(source.content().lines().toList());
            int line = old.position().line() - 1;
            lines.set(line, Strings.CS.replaceOnce(lines.get(line), old.written(), fresh));
            copy.write(file, String.join("\n", lines));
            migration.report().kept(old.position(), "The path " + old.written() + " is now " + fresh + ".");
        });
    }

    /** Adds a file, or those below a folder. As dbt does, it follows links. */
    private void addFiles(Path from, String path, Predicate<Path> wanted, boolean ofPackage) {
        if (!Files.exists(from)) {
            return;
        }
        try (Stream<Path> walked = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            walked.filter(Files::isRegularFile).filter(wanted).forEach(file -> {
                String name = StringUtils.strip(path + "/" + SourceText.name(from, file), "/")
                        .replace("//", "/");
                if (!NEVER.matcher(name).matches() && !copy.isProfiles(file)) {
                    copy.add(name, file, ofPackage);
                }
            });
        } catch (IOException | UncheckedIOException failure) {
            throw new DiagnosticException("Cannot read " + from + ": " + failure + ".", "");
        }
    }

    private static boolean isProject(Path folder) {
        return Files.isRegularFile(folder.resolve(DbtSettings.FILE));
    }

    private static Path real(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + folder + ": " + failure + ".", "");
        }
    }
}
