package io.teradatamodels.project;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the dbt packages of a project: those at local paths, and those that {@code dbt deps} has installed. */
record DbtPackages(Path root, Interpolation interpolation, Problems problems) {
    /** A package may be found twice, at its own path and again where it was installed. The first is the one to use. */
    List<ProjectFiles> of(ProjectFiles project) {
        Map<Path, ProjectFiles> found = new LinkedHashMap<>();
        addLocal(project, found);
        Path installed = installFolder(project);
        Stream.of(requireNonNullElse(installed.toFile().list(), new String[0]))
                .sorted()
                .map(installed::resolve)
                .filter(DbtPackages::isProject)
                .forEach(path -> found.putIfAbsent(path, open(path)));
        warnIfNotInstalled(project, found.values());
        return List.copyOf(found.values());
    }

    private void addLocal(ProjectFiles project, Map<Path, ProjectFiles> found) {
        for (Value entry : listed(project)) {
            entry.get("local").map(interpolation::apply).ifPresent(local -> {
                Path path = project.folder().path().resolve(local.text());
                // In a jar, or after dbt deps on another machine, the package is among the installed ones.
                if (!isProject(path) && Files.isDirectory(installFolder(project))) {
                    return;
                }
                if (!isProject(path)) {
                    throw new DiagnosticException(
                            local.position(),
                            "There is no dbt project at " + local.text() + ".",
                            "Give the folder that holds the package's dbt_project.yml.");
                }
                if (!found.containsKey(path.normalize())) {
                    ProjectFiles files = open(path);
                    found.put(path.normalize(), files);
                    addLocal(files, found);
                }
            });
        }
    }

    /** A package's own name need not be its repository's, so only the lack of all of them is certain. */
    private void warnIfNotInstalled(ProjectFiles project, Collection<ProjectFiles> found) {
        listed(project).stream()
                .filter(entry -> entry.get("local").isEmpty() && found.isEmpty())
                .findFirst()
                .ifPresent(entry -> problems.warning(
                        entry.position(),
                        "The packages that are listed here are not installed.",
                        "Run dbt deps, or copy each package's folder into dbt_packages."));
    }

    private static List<Value> listed(ProjectFiles project) {
        return Stream.of("packages", "dependencies")
                .flatMap(file -> project.yaml(file).list("packages").stream())
                .toList();
    }

    private static Path installFolder(ProjectFiles project) {
        return project.folder()
                .path()
                .resolve(project.dbt().map(DbtSettings::installPath).orElse(DbtSettings.USUAL_INSTALL_PATH));
    }

    private static boolean isProject(Path folder) {
        return Files.isRegularFile(folder.resolve(DbtSettings.FILE));
    }

    /** A package is another's work, so only its errors are reported. */
    private ProjectFiles open(Path path) {
        return new ProjectFiles(
                root,
                new ProjectFolder(String.valueOf(path.normalize().getFileName()), path),
                new FileTexts(),
                problems.withoutWarnings());
    }
}
