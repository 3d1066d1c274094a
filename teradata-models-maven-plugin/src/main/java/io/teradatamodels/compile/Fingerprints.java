package io.teradatamodels.compile;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Digests of what defines a node, one for each way in which it can be modified. None depends on the target. */
public record Fingerprints(Project project, Macros macros) {
    public static final List<String> ASPECTS =
            List.of("body", "configs", "relation", "macros", "vars", "contract", "persisted_descriptions");

    private static final Set<String> OF_RELATION =
            Set.of("schema", "database", "alias", "target_schema", "target_database", "identifier");
    private static final Set<String> ONLY_LABELS = Set.of("tags", "meta", "docs", "group");

    /** An aspect that the node does not have is left out. */
    public Map<String, String> of(CompiledNode node) {
        return of(node, macros.calledBy(node));
    }

    Map<String, String> of(CompiledNode node, List<Macros.Macro> calledMacros) {
        Resource resource = node.resource();
        Resource.Details details = resource.details();
        String called =
                calledMacros.stream().map(macro -> macro.text().content()).collect(joining("\n"));
        String template = resource.text().content();
        // The body answers for a #config whose values may come from the target.
        boolean varies = Stream.of("target", "env", "var")
                .anyMatch(word -> template.contains("$" + word) || template.contains("${" + word));
        Map<String, Value> configs = new TreeMap<>(node.config().values());
        configs.entrySet()
                .removeIf(entry -> ONLY_LABELS.contains(entry.getKey())
                        || (varies
                                && entry.getValue()
                                        .position()
                                        .file()
                                        .equals(node.position().file())));
        if (node.kind() == Kind.SOURCE || node.kind() == Kind.UNIT_TEST || node.kind() == Kind.EXPOSURE) {
            Stream.of(
                            "schema",
                            "database",
                            "identifier",
                            "given",
                            "expect",
                            "overrides",
                            "type",
                            "url",
                            "owner",
                            "maturity")
                    .forEach(key -> details.get(key).ifPresent(value -> configs.put(key, value)));
        }
        String texts = template + called + text(configs, key -> true);
        Map<String, String> aspects = new TreeMap<>(Map.of(
                "body",
                template.strip()
                        + details.test()
                                .map(test -> test.name() + test.column() + text(test.arguments(), key -> true))
                                .orElse(""),
                "configs",
                text(configs, key -> !OF_RELATION.contains(key)),
                "relation",
                text(configs, OF_RELATION::contains),
                "macros",
                called,
                "vars",
                text(
                        project.declarations(node.project()).writtenVars(),
                        name -> texts.contains("var")
                                && Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                                        .matcher(texts)
                                        .find()),
                "contract",
                node.kind() == Kind.MODEL && !node.config().flag("contract", "enforced") ? "" : contract(details),
                "persisted_descriptions",
                (node.config().flag("persist_docs", "relation") ? details.description() : "")
                        + (node.config().flag("persist_docs", "columns")
                                ? details.columns().stream()
                                        .map(column -> column.name() + column.description())
                                        .collect(joining("\n"))
                                : "")));
        aspects.values().removeIf(String::isEmpty);
        aspects.replaceAll((aspect, text) -> Checksums.of(text));
        if (node.kind() == Kind.SEED) {
            aspects.put(
                    "body", Checksums.of(project.root().resolve(node.position().file())));
        }
        return aspects;
    }

    private static String contract(Resource.Details details) {
        Set<String> keys = Set.of("data_type", "constraints", "format_in", "format_out", "width");
        return Stream.concat(
                        details.columns().stream()
                                .filter(column ->
                                        keys.stream().anyMatch(column.written().map()::containsKey))
                                .map(column -> column.name().key()
                                        + text(column.written().map(), keys::contains)),
                        details.constraints().stream().map(Value::unrendered))
                .collect(joining("\n"));
    }

    private static String text(Map<String, Value> values, Predicate<String> keys) {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .filter(entry -> keys.test(entry.getKey()))
                        .map(entry -> entry.getKey() + "=" + entry.getValue().unrendered())
                        .collect(joining("\n"));
    }
}
