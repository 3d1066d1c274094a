package io.teradatamodels.compile.node;

import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The values that a node has for each method of selection, such as its tags for {@code tag:}. */
record SelectorValues(CompiledNode node) {
    List<String> of(String method) {
        return switch (method) {
            case "fqn" -> qualifiedNames();
            case "id" -> List.of(node.id());
            case "path" -> paths();
            case "file" -> fileNames();
            case "tag" -> node.config().texts("tags");
            case "exposure" -> namesIfOfKind(Kind.EXPOSURE);
            case "unit_test" -> namesIfOfKind(Kind.UNIT_TEST);
            case "version" -> versions();
            case "access" -> wordIfOfKind(Kind.MODEL, "access", "protected");
            case "config.severity" -> wordIfOfKind(Kind.TEST, "severity", "error");
            case "source" -> sourceNames();
            case "resource_type" ->
                node.kind() == Kind.ROUTINE && node.resource().isOfDbt()
                        ? List.of("routine", "function")
                        : List.of(node.kind().word());
            case "test_type" -> testTypes();
            case "test_name" -> node.kind() == Kind.UNIT_TEST ? List.of(node.name()) : testNames();
            case "config.materialized" -> List.of(node.materialization());
            default -> configValues(Strings.CS.removeStart(method, "config."));
        };
    }

    private List<String> qualifiedNames() {
        if (node.kind() == Kind.SOURCE || node.kind() == Kind.EXPOSURE) {
            return List.of();
        }
        List<String> names = new ArrayList<>(List.of(node.name(), node.project()));
        node.resource().details().version().ifPresent(version -> {
            names.add(version.family());
            names.add(version.family() + ".v" + version.number());
        });
        List<String> parts = new ArrayList<>(node.resource().folders());
        parts.add(node.name());
        prefixes(parts, ".").flatMap(this::withAndWithoutProject).forEach(names::add);
        return names;
    }

    private List<String> paths() {
        return prefixes(List.of(node.resource().path().split("/")), "/")
                .flatMap(prefix -> Stream.of(prefix, prefix.replaceFirst("^src/(main|test)/", "")))
                .toList();
    }

    private List<String> fileNames() {
        String file = StringUtils.substringAfterLast(node.resource().path(), '/');
        return List.of(file, StringUtils.substringBeforeLast(file, "."));
    }

    private List<String> namesIfOfKind(Kind kind) {
        return node.kind() == kind ? withAndWithoutProject(node.name()).toList() : List.of();
    }

    private List<String> wordIfOfKind(Kind kind, String key, String otherwise) {
        return node.kind() == kind ? List.of(node.config().word(key, otherwise)) : List.of();
    }

    private List<String> versions() {
        Optional<Resource.Version> version = node.resource().details().version();
        if (version.isPresent()) {
            return List.of(version.get().latest() ? "latest" : "old");
        }
        return node.kind() == Kind.MODEL ? List.of("none") : List.of();
    }

    private List<String> sourceNames() {
        if (node.kind() != Kind.SOURCE) {
            return List.of();
        }
        return prefixes(List.of(node.name().split("\\.", 2)), ".")
                .flatMap(this::withAndWithoutProject)
                .toList();
    }

    private List<String> testTypes() {
        if (node.isTest()) {
            return List.of("data", node.resource().details().test().isPresent() ? "generic" : "singular");
        }
        return node.kind() == Kind.UNIT_TEST ? List.of("unit") : List.of();
    }

    private List<String> testNames() {
        return node.resource()
                .details()
                .test()
                .map(test -> List.of(test.name(), test.macro().substring("test_".length())))
                .orElse(List.of());
    }

    /** The values under a config key, which may go into maps, as {@code meta.owner} does. */
    private List<String> configValues(String dottedKey) {
        List<String> keys = List.of(dottedKey.split("\\."));
        Optional<Value> value = node.config().get(keys.get(0));
        for (String key : keys.subList(1, keys.size())) {
            value = value.filter(Value::isMap).flatMap(map -> map.get(key));
        }
        return value.map(Value::list).orElse(List.of()).stream()
                .map(Value::written)
                .toList();
    }

    private Stream<String> withAndWithoutProject(String name) {
        return Stream.of(name, node.project() + "." + name);
    }

    private static Stream<String> prefixes(List<String> parts, String separator) {
        return IntStream.rangeClosed(1, parts.size())
                .mapToObj(count -> String.join(separator, parts.subList(0, count)));
    }
}
