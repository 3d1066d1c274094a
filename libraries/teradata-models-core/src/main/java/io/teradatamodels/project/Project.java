package io.teradatamodels.project;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * A project as its files give it, with the packages that it depends on.
 *
 * @param root where its profile, samples, load files and exports are
 * @param packages the project and each of its packages, by name
 * @param functions the files that declare stand-ins for the site's own functions
 * @param selectors the list in selectors.yml
 */
public record Project(
        Path root,
        String name,
        Target target,
        Map<String, Declarations> packages,
        List<Resource> resources,
        List<SourceText> functions,
        List<Value> selectors) {
    /**
     * What one project declares besides its nodes.
     *
     *
     * @param isDependency whether it came with a Maven dependency
     * @param hashCase the case in which {@code #hash} writes its digits, if the project says
     * @param writtenVars the vars of project.yml and of the command line, as they are written
     * @param macroProperties what YAML says of each macro
     * @param removedNodes the names that its migrations may still refer to
     */
    public record Declarations(
            Resource.Home home,
            boolean isDependency,
            Optional<DbtSettings> dbt,
            Optional<String> hashCase,
            Map<String, @Nullable Object> vars,
            Map<String, Value> writtenVars,
            List<SourceText> macros,
            List<SourceText> jinjaMacros,
            Map<String, Value> macroProperties,
            List<Hook> onRunStart,
            List<Hook> onRunEnd,
            List<MigrationFile> migrations,
            Map<String, Value> groups,
            String overview,
            Optional<Integer> keepPrevious,
            List<String> removedNodes) {
        /** How the names of its files start in messages. */
        public String prefix() {
            return home.prefix();
        }

        Declarations asUpstream(Resource.Home upstream) {
            return new Declarations(
                    upstream,
                    isDependency,
                    dbt,
                    hashCase,
                    vars,
                    writtenVars,
                    macros,
                    jinjaMacros,
                    macroProperties,
                    List.of(),
                    List.of(),
                    List.of(),
                    groups,
                    overview,
                    keepPrevious,
                    removedNodes);
        }
    }

    public Declarations declarations(String project) {
        return requireNonNull(packages.get(project));
    }

    /** The project's own come last, and so override those of its packages. */
    public List<SourceText> macros() {
        return all(Declarations::macros);
    }

    /** The project whose macros and nodes win over those of a package: this one, or the upstream project that the package belongs to. */
    public String rootFor(String owner) {
        return declarations(owner).home().upstream().orElse(name);
    }

    /** Whether it, or one of its packages, is a dbt project. */
    public boolean hasDbt() {
        return packages.values().stream().anyMatch(declared -> declared.dbt().isPresent());
    }

    /** The project or package that has a file. */
    public String owner(Position position) {
        return packages.keySet().stream()
                .filter(project ->
                        position.file().startsWith(declarations(project).prefix()))
                .max(Comparator.comparingInt(
                        project -> declarations(project).prefix().length()))
                .orElse(name);
    }

    /** A file's path within its own project, wherever that was unpacked. */
    public String pathInProject(Position position) {
        return Strings.CS.removeStart(
                position.file(), declarations(owner(position)).prefix());
    }

    /** The files that may hold a unit test's fixture, in the order in which they are tried. */
    public List<Path> fixtures(String fileName) {
        Declarations own = declarations(name);
        Stream<Path> ofDbt = own.dbt().stream()
                .flatMap(dbt -> dbt.fixtures().stream())
                .flatMap(folder -> ProjectFiles.below(root.resolve(own.prefix()).resolve(folder), fileName).stream());
        return Stream.concat(
                        Stream.of("src/test/fixtures", "src/test/unit/fixtures", "src/test/unit")
                                .map(folder -> root.resolve(folder).resolve(fileName)),
                        ofDbt)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** How many atomic runs keep what they replaced. The profile has the last word, since space is the target's. */
    public int keepPrevious() {
        return target.settings()
                .get("keep_previous")
                .map(Value::count)
                .or(declarations(name)::keepPrevious)
                .orElse(1);
    }

    public List<Hook> onRunStart() {
        return all(Declarations::onRunStart);
    }

    public List<Hook> onRunEnd() {
        return all(Declarations::onRunEnd);
    }

    /** Each package's in the order of their versions, and then the project's own. */
    public List<MigrationFile> migrations() {
        return all(Declarations::migrations);
    }

    public Set<String> groups() {
        return new TreeSet<>(all(declarations -> declarations.groups().keySet()));
    }

    /** The file of rows that stands in for a source on a local target. Its folder and name may be in any case. */
    public Path sample(Resource source, String extension) {
        return standIn(
                StringUtils.substringBefore(source.name(), '.'),
                StringUtils.substringAfter(source.name(), '.') + extension);
    }

    /** A file in a folder of src/test/sources, whatever the case of their names. */
    public Path standIn(String folder, String file) {
        return standIn(root, folder, file);
    }

    static Path standIn(Path root, String folder, String file) {
        Path path = root.resolve("src/test/sources");
        for (String part : List.of(folder, file)) {
            path = path.resolve(Stream.of(requireNonNullElse(path.toFile().list(), new String[0]))
                    .filter(part::equalsIgnoreCase)
                    .findFirst()
                    .orElse(part));
        }
        return path;
    }

    private <T> List<T> all(Function<Declarations, Collection<T>> part) {
        return packages.values().stream().map(part).flatMap(Collection::stream).toList();
    }

    /** The ids of the resources at some indexes. */
    public List<String> ids(Collection<Integer> indexes) {
        List<String> ids = new ArrayList<>(indexes.size());
        for (int index : indexes) {
            ids.add(resources.get(index).id());
        }
        return ids;
    }
}
