package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.Name;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects a project's nodes while its files are being read, and refuses two with one name. */
final class ResourceCollector {
    private final Map<Kind, Map<Name, Resource>> namespaces = new EnumMap<>(Kind.class);
    private final String project;
    private final Resource.Home home;
    private final Map<Name, Position> described = new HashMap<>();
    private final ConfigTree configs;
    private final Problems problems;

    ResourceCollector(String project, Resource.Home home, ConfigTree configs, Problems problems) {
        this.home = home;
        this.project = project;
        this.configs = configs;
        this.problems = problems;
    }

    Resource add(Kind kind, String name, List<String> folders, SourceText text) {
        Resource resource = new Resource(
                Resource.id(kind, project, name),
                kind,
                project,
                home,
                name,
                folders,
                text,
                configs.config(kind, folders, name),
                List.of(),
                Resource.Details.NONE,
                Optional.empty());
        Resource other = of(kind).putIfAbsent(new Name(name), resource);
        if (other != null && resource.isOfDbt() && (isDisabled(resource) || isDisabled(other))) {
            // dbt lets a package have a node once for each warehouse, with all but one disabled.
            of(kind).put(new Name(name), isDisabled(resource) ? other : resource);
        } else if (other != null) {
            problems.error(
                    text.start(),
                    "The name '" + name + "' is taken by the " + other.kind().label() + " at " + other.position() + ".",
                    "Rename one of them. Names match without regard to case.");
        }
        return resource;
    }

    private static boolean isDisabled(Resource resource) {
        return !resource.config().flag("enabled", true);
    }

    Optional<Resource> find(Kind kind, String name) {
        return Optional.ofNullable(of(kind).get(new Name(name)));
    }

    void replace(Resource resource) {
        of(resource.kind()).put(new Name(resource.name()), resource);
    }

    void remove(Resource resource) {
        of(resource.kind()).remove(new Name(resource.name()));
    }

    List<String> names(Kind kind) {
        return of(kind).values().stream()
                .filter(resource -> resource.kind() == kind)
                .map(Resource::name)
                .toList();
    }

    /** Gives a node its properties, which only one place may do. */
    void describe(Resource resource, Position where, Config config, Resource.Details details) {
        Position earlier = described.putIfAbsent(new Name(resource.kind() + " " + resource.name()), where);
        if (earlier != null) {
            problems.error(
                    where,
                    "'" + resource.name() + "' is already described at " + earlier + ".",
                    "Keep its properties in one place.");
        }
        of(resource.kind())
                .put(
                        new Name(resource.name()),
                        new Resource(
                                resource.id(),
                                resource.kind(),
                                project,
                                home,
                                resource.name(),
                                resource.folders(),
                                resource.text(),
                                config,
                                List.of(),
                                details,
                                resource.scriptRole()));
    }

    List<Resource> all() {
        return namespaces.values().stream()
                .flatMap(names -> names.values().stream())
                .toList();
    }

    private Map<Name, Resource> of(Kind kind) {
        return namespaces.computeIfAbsent(kind.isRelation() ? Kind.MODEL : kind, absent -> new LinkedHashMap<>());
    }
}
