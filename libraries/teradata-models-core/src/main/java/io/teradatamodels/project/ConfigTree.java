package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.Privileges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The configs of project.yml and dbt_project.yml, which apply by folder. */
final class ConfigTree {
    /**
     * The configs at one level of the tree.
     *
     * @param own whether it stands under the project's name, and so applies to no package
     */
    private record Branch(Kind kind, List<Name> path, boolean own, Position position, Map<String, Value> configs) {
        /** Only project.yml may leave out the level with the project's name. For dbt, any other name there is a package's. */
        boolean reachesOwnNodes() {
            return own || path.isEmpty() || !Language.isJinja(position);
        }
    }

    private final List<Branch> branches = new ArrayList<>();
    private final Set<Position> used = new HashSet<>();
    private final Problems problems;

    ConfigTree(String project, List<Value> settings, Problems problems) {
        this.problems = problems;
        for (Kind kind : Kind.values()) {
            kind.sections().stream()
                    .flatMap(key -> settings.stream().flatMap(file -> file.get(key).stream()))
                    .forEach(tree -> problems.check(() -> read(kind, List.of(), false, tree, project)));
        }
        branches.sort(Comparator.comparingInt(branch -> branch.path().size()));
    }

    /**
     * Reads one level of the tree. The level with the project's name may be left out.
     *
     * @param project the project's name while that level can still come, and otherwise empty
     */
    private void read(Kind kind, List<Name> path, boolean own, Value tree, String project) {
        Map<String, Value> configs = new LinkedHashMap<>();
        branches.add(new Branch(kind, path, own, tree.keyPosition(), configs));
        tree.map().forEach((key, value) -> {
            if (isConfig(kind, key, value)) {
                if (ConfigKeys.accept(kind, ConfigKeys.canonical(key), value, problems)) {
                    configs.put(key, value);
                }
            } else if (key.replace('-', '_').equalsIgnoreCase(project.replace('-', '_'))) {
                read(kind, path, true, value, "");
            } else {
                List<Name> folder =
                        Stream.concat(path.stream(), Stream.of(new Name(key))).toList();
                read(kind, folder, own, value, path.isEmpty() && !Language.isJinja(value.position()) ? project : "");
            }
        });
    }

    /** Whether an entry is a config rather than a folder. */
    private static boolean isConfig(Kind kind, String key, Value value) {
        if (key.startsWith("+") || (value.content() != null && !value.isMap())) {
            return true;
        }
        return !Language.isJinja(value.position())
                && ConfigKeys.exists(kind, ConfigKeys.canonical(key))
                && !holdsConfigs(value);
    }

    /** A folder may have the name of a config key, as {@code meta} or {@code docs} often does. */
    private static boolean holdsConfigs(Value value) {
        return value.isMap()
                && value.map().keySet().stream()
                        .anyMatch(key -> key.startsWith("+")
                                && Privileges.code(key.substring(1)).isEmpty());
    }

    Config config(Kind kind, List<String> folders, String name) {
        Config config = Config.EMPTY;
        for (Map<String, Value> level : levels(kind, folders.stream(), name, true)) {
            config = config.with(kind, level, problems);
        }
        return config;
    }

    /** What this project says of a package's node. */
    List<Map<String, Value>> overrides(Resource resource) {
        return levels(
                resource.kind(),
                Stream.concat(Stream.of(resource.project()), resource.folders().stream()),
                resource.name(),
                false);
    }

    private List<Map<String, Value>> levels(Kind kind, Stream<String> folders, String name, boolean own) {
        if (branches.isEmpty()) {
            return List.of();
        }
        List<Name> path = Stream.concat(folders, Stream.of(name.split("\\.")))
                .map(Name::new)
                .toList();
        List<Branch> found = branches.stream()
                .filter(branch -> branch.kind() == kind
                        && (own ? branch.reachesOwnNodes() : !branch.own())
                        && branch.path().size() <= path.size()
                        && branch.path().equals(path.subList(0, branch.path().size())))
                .toList();
        found.forEach(branch -> used.add(branch.position()));
        return found.stream().map(Branch::configs).toList();
    }

    void warnOfUnusedPaths() {
        branches.stream()
                .filter(branch ->
                        !branch.path().isEmpty() && !branch.configs().isEmpty() && !used.contains(branch.position()))
                .forEach(branch -> problems.warning(
                        Topic.UNUSED_CONFIG_PATH,
                        branch.position(),
                        "This config applies to nothing: no " + branch.kind().word() + " is under '"
                                + branch.path().stream().map(Name::text).collect(joining("/")) + "'.",
                        "The levels are the project's name, then folders, then a node's name."));
    }
}
