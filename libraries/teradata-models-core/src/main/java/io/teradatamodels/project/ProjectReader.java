package io.teradatamodels.project;

import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Name;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a project and its packages. */
public final class ProjectReader {
    private final Path root;
    private final Map<String, String> environment;
    private final LocalDate runDate;
    private final FileTexts texts;
    private final Problems problems;

    /** One folder, with its settings filled in. */
    private record Opened(
            ProjectFiles files, List<Value> settings, Map<String, Value> writtenVars, Interpolation interpolation) {
        String name() {
            return files.projectName();
        }

        ConfigTree configs() {
            return new ConfigTree(name(), settings, files.problems());
        }
    }

    public ProjectReader(
            Path root, Map<String, String> environment, LocalDate runDate, FileTexts texts, Problems problems) {
        this.texts = texts;
        this.root = root;
        this.runDate = runDate;
        this.environment = environment;
        this.problems = problems;
    }

    /** Reads the target alone, which is all that some goals need. */
    public Target target(ProjectFolder folder, Profiles.Choice choice, Value overrides) {
        return Profiles.choose(
                root,
                profileName(folder),
                new Name(folder.artifactId().replace('-', '_')),
                choice,
                profileInterpolation(overrides),
                problems);
    }

    /** The secrets of every output of the profile, whichever is chosen. */
    public List<String> secrets(ProjectFolder folder, Profiles.Choice choice, Value overrides) {
        return Profiles.find(root, profileName(folder), choice)
                .map(profile -> ProfileSecrets.of(profile, profileInterpolation(overrides), choice.servers()))
                .orElse(List.of());
    }

    /** The vars that only give the passwords of scripts' logons, which the target replaces. */
    public Set<String> passwordVars(ProjectFolder folder) {
        Problems reportedLater = new Problems();
        return LogonLines.passwordVariables(new ProjectFiles(root, folder, texts, reportedLater)
                .files(ScriptResources.FOLDER, "").stream()
                        .flatMap(file ->
                                reportedLater
                                        .attempt(() -> SourceText.read(root, file, StandardCharsets.ISO_8859_1)
                                                .content())
                                        .stream())
                        .toList());
    }

    /** The other outputs of the profile that are protected and on the same server. */
    public List<Target> protectedOutputs(ProjectFolder folder, Profiles.Choice choice, Value overrides, Target chosen) {
        Name localDatabase = new Name(folder.artifactId().replace('-', '_'));
        return Profiles.find(root, profileName(folder), choice)
                .map(new ProtectedOutputs(root, chosen, localDatabase, profileInterpolation(overrides))::in)
                .orElse(List.of());
    }

    private String profileName(ProjectFolder folder) {
        ProjectFiles files = new ProjectFiles(root, folder, texts, problems);
        return files.setting("profile")
                .map(new Interpolation(environment, Map.of(), Map.of(), Map.of(), false)::apply)
                .map(Value::text)
                .orElse(files.projectName());
    }

    private Interpolation profileInterpolation(Value overrides) {
        return new Interpolation(environment, overrides.map(), Map.of(), Map.of(), true);
    }

    /** {@code overrides} are the vars of the command line. */
    public Project read(ProjectFolder folder, List<ProjectFolder> dependencies, Target target, Value overrides) {
        ProjectFiles ownFiles = new ProjectFiles(root, folder, texts, problems);
        List<ProjectFiles> packages = packages(
                ownFiles,
                dependencies,
                new Interpolation(environment, overrides.map(), Map.of(), target.visible(), false));
        DocBlocks docs = new DocBlocks(
                Stream.concat(packages.stream(), Stream.of(ownFiles)).toList());
        Opened own = open(ownFiles, docs, target, overrides, List.of());
        ConfigTree configs = own.configs();

        Map<String, Project.Declarations> declarations = new LinkedHashMap<>();
        List<Resource> all = new ArrayList<>();
        for (ProjectFiles files : packages) {
            Resource.Home home = files.home(upstreamOf(files, ownFiles, packages));
            if (home.upstream().isPresent()) {
                // It is another team's, so nothing of this project's config reaches it, and its tests and hooks are not
                // ours to run.
                Opened upstream = open(files, docs, target.inSchema(home.schema(target)), overrides, List.of());
                ResourceCollector resources =
                        new ResourceCollector(upstream.name(), home, upstream.configs(), files.problems());
                declarations.put(
                        upstream.name(),
                        contents(upstream, resources, target, false, true).asUpstream(home));
                resources.all().stream()
                        .filter(resource -> resource.kind().isRelation())
                        .forEach(all::add);
                continue;
            }
            Opened other = open(files, docs, target, overrides, own.settings());
            ResourceCollector resources = new ResourceCollector(other.name(), home, other.configs(), files.problems());
            boolean isDependency = dependencies.stream()
                    .anyMatch(dependency -> files.folder().path().startsWith(dependency.path()));
            declarations.put(other.name(), contents(other, resources, target, false, isDependency));
            resources.all().forEach(resource -> all.add(resource.overriddenBy(configs.overrides(resource))));
        }
        ResourceCollector resources =
                new ResourceCollector(own.name(), ownFiles.home(Optional.empty()), configs, problems);
        declarations.put(own.name(), contents(own, resources, target, true, false));
        all.addAll(resources.all());
        configs.warnOfUnusedPaths();

        Value selectors = own.interpolation().apply(ownFiles.yaml("selectors"));
        selectors.allowKeys(List.of("selectors"), problems);
        return new Project(
                root,
                own.name(),
                target,
                declarations,
                List.copyOf(all),
                ownFiles.texts("src/test/functions", ".sql"),
                selectors.list("selectors"));
    }

    /** The upstream project that a package is, or that it came with. */
    private static Optional<String> upstreamOf(ProjectFiles files, ProjectFiles own, List<ProjectFiles> packages) {
        List<String> listed = Stream.concat(Stream.of(own), packages.stream())
                .flatMap(user -> user.upstreamProjects().stream())
                .toList();
        return packages.stream()
                .filter(other -> listed.contains(other.projectName())
                        && !other.folder()
                                .path()
                                .startsWith(own.folder().path().resolve(DbtSettings.USUAL_INSTALL_PATH)))
                .filter(other -> files.folder().path().startsWith(other.folder().path()))
                .map(ProjectFiles::projectName)
                .findFirst();
    }

    /** The Maven dependencies, and then the dbt packages. Of a dbt package that is found twice, the first is used. */
    private List<ProjectFiles> packages(
            ProjectFiles own, List<ProjectFolder> dependencies, Interpolation interpolation) {
        Map<String, ProjectFiles> found = new LinkedHashMap<>(Map.of(own.projectName(), own));
        for (ProjectFolder dependency : dependencies) {
            ProjectFiles files = new ProjectFiles(root, dependency, texts, problems);
            if (found.putIfAbsent(files.projectName(), files) != null) {
                throw new DiagnosticException(
                        "Two projects are named '" + files.projectName() + "'.",
                        "Give " + dependency.artifactId() + " another name in its project.yml.");
            }
        }
        DbtPackages dbt = new DbtPackages(root, interpolation, problems);
        List.copyOf(found.values())
                .forEach(user -> dbt.of(user).forEach(files -> found.putIfAbsent(files.projectName(), files)));
        return found.values().stream().skip(1).toList();
    }

    /** {@code users} are the settings of the project that uses this one as a package. */
    private Opened open(ProjectFiles files, DocBlocks blocks, Target target, Value overrides, List<Value> users) {
        String name = files.projectName();
        files.settings().forEach(written -> checkKeys(written, files.problems()));
        Map<String, String> docs = blocks.seenFrom(name);

        // The vars of project.yml may read those of the command line, but not each other.
        Interpolation ofVars = new Interpolation(environment, overrides.map(), docs, target.visible(), false);
        Map<String, Value> writtenVars = new LinkedHashMap<>();
        Stream.concat(files.settings().stream(), users.stream())
                .flatMap(settings -> settings.get("vars").stream())
                .forEach(section -> writtenVars.putAll(varsFor(name, ofVars.applyToVars(section))));
        writtenVars.putAll(overrides.map());

        Interpolation interpolation = new Interpolation(environment, writtenVars, docs, target.visible(), false);
        List<Value> settings = files.settings().stream()
                .map(written ->
                        interpolation.applyToSettings(written, overrides.map().keySet()))
                .toList();
        return new Opened(files, settings, writtenVars, interpolation);
    }

    private static void checkKeys(Value settings, Problems problems) {
        List<String> known = new ArrayList<>(KeyTable.PROJECT.names());
        known.addAll(DbtSettings.KEYS);
        if (Language.isJinja(settings.position())) {
            settings.allowKeys(known, problems);
            return;
        }
        known.add("query-comment");
        settings.allowKeys(known, problems);
        for (String key : known.subList(KeyTable.PROJECT.names().size(), known.size())) {
            settings.get(key)
                    .ifPresent(value -> problems.warning(
                            Topic.NO_EFFECT,
                            value.keyPosition(),
                            "'" + key + "' has no effect here.",
                            key.endsWith("paths") ? "Files go in Maven's folders, such as src/main/models." : ""));
        }
    }

    /** The vars of one {@code vars} section, with those that stand under a project's name applied over the rest. */
    private static Map<String, Value> varsFor(String project, Value section) {
        Map<String, Value> vars = section.map();
        section.get(project).filter(Value::isMap).ifPresent(scoped -> vars.putAll(scoped.map()));
        return vars;
    }

    /** Reads a project's nodes into {@code resources}. A package's unit tests are left out, since they belong to its own build. */
    private Project.Declarations contents(
            Opened project, ResourceCollector resources, Target target, boolean unitTests, boolean isDependency) {
        ProjectFiles files = project.files();
        PropertyReader properties = new PropertyReader(resources, unitTests, project.interpolation(), files.problems());
        new NodeFiles(files, resources, properties, project.interpolation())
                .read(new ScriptResources(files, resources, target, project.writtenVars(), runDate));
        Map<String, @Nullable Object> vars = new LinkedHashMap<>();
        project.writtenVars().forEach((name, value) -> vars.put(name, value.asWritten()));
        List<Path> jinjaMacros = files.dbt().stream()
                .flatMap(dbt -> dbt.macros().stream())
                .flatMap(folder -> files.dbtFiles(folder, ".sql").stream())
                .distinct()
                .toList();
        return new Project.Declarations(
                files.home(Optional.empty()),
                isDependency,
                files.dbt(),
                files.setting("hash_case").map(written -> written.choice(List.of("lower", "upper"))),
                vars,
                project.writtenVars(),
                files.texts("src/main/macros", ".vm"),
                files.texts(jinjaMacros),
                properties.macros(),
                hooks(project, "on-run-start"),
                hooks(project, "on-run-end"),
                MigrationFile.read(files),
                properties.groups(),
                project.interpolation().docs().getOrDefault(project.name() + ".__overview__", ""),
                files.setting("keep_previous").map(Value::count),
                files.setting("removed_nodes").map(Value::texts).orElse(List.of()));
    }

    private static List<Hook> hooks(Opened project, String key) {
        return project.settings().stream()
                .flatMap(settings -> settings.get(key).stream())
                .flatMap(value -> project.files().problems().attempt(() -> Hook.of(value)).orElse(List.of()).stream())
                .toList();
    }
}
