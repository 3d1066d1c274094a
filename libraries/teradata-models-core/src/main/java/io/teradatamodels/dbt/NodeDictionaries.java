package io.teradatamodels.dbt;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.types.RelationName;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Nodes as dbt shows them to a template, in {@code model}, {@code graph} and a hook's {@code results}. */
record NodeDictionaries(DbtHost host) {
    /** The project's nodes are there already, so however many they are, a template is not charged for holding them. */
    private static final class Nodes extends LinkedHashMap<String, Object> implements Sizes.Fetched {}

    /** In the first pass it has no nodes, as in dbt. */
    Map<String, Object> graph() {
        Map<String, Object> graph = new LinkedHashMap<>();
        graph.put("nodes", nodes(kind -> kind != Kind.SOURCE && kind != Kind.EXPOSURE && kind != Kind.UNIT_TEST));
        graph.put("sources", nodes(Kind.SOURCE::equals));
        graph.put("exposures", nodes(Kind.EXPOSURE::equals));
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        host.project()
                .packages()
                .forEach((owner, declared) -> declared.groups()
                        .forEach((name, group) -> groups.put("group." + owner + "." + name, group.asPython())));
        graph.put("groups", groups);
        Stream.of("metrics", "semantic_models", "saved_queries").forEach(key -> graph.put(key, new LinkedHashMap<>()));
        return graph;
    }

    private Map<String, Object> nodes(Predicate<Kind> wanted) {
        Map<String, Object> nodes = new Nodes();
        host.settled().forEach((index, settled) -> {
            if (wanted.test(resource(index).kind())) {
                nodes.put(resource(index).id(), node(index, settled.config()));
            }
        });
        return nodes;
    }

    /** A hook's {@code results}, from those that Velocity sees. */
    List<Map<String, @Nullable Object>> results(List<?> ours) {
        Map<String, Object> nodes = nodes(kind -> true);
        List<Map<String, @Nullable Object>> results = new ArrayList<>();
        for (Object each : ours) {
            Map<?, ?> result = (Map<?, ?>) each;
            String id = Python.str(result.get("id"));
            if (nodes.containsKey(id)) {
                boolean test = id.startsWith("test.");
                Map<String, @Nullable Object> shown = new LinkedHashMap<>();
                shown.put("node", nodes.get(id));
                shown.put("unique_id", id);
                shown.put("status", result.get("status"));
                shown.put("message", result.get("message"));
                shown.put(
                        "execution_time",
                        result.get("seconds") instanceof Number seconds ? seconds.doubleValue() : 0.0);
                shown.put("failures", test ? result.get("rows") : null);
                shown.put(
                        "adapter_response",
                        test ? Map.of() : Collections.singletonMap("rows_affected", result.get("rows")));
                shown.put(
                        "timing",
                        List.of(Map.of(
                                "name",
                                "execute",
                                "started_at",
                                moment(result.get("startedAt")),
                                "completed_at",
                                moment(result.get("finishedAt")))));
                shown.put("thread_id", "main");
                results.add(shown);
            }
        }
        return results;
    }

    private static LocalDateTime moment(@Nullable Object text) {
        return LocalDateTime.parse(Python.str(text).replace(' ', 'T'));
    }

    /** The databases in which some results' nodes were built. */
    List<String> schemas(List<?> ours) {
        Set<Object> built = ours.stream()
                .map(result -> (Map<?, ?>) result)
                .filter(result -> "success".equals(result.get("status")))
                .map(result -> Python.str(result.get("id")))
                .collect(toSet());
        return host.settled().keySet().stream()
                .filter(index -> built.contains(resource(index).id()))
                .map(index -> host.relation(index).database().text())
                .distinct()
                .toList();
    }

    Map<String, @Nullable Object> node(int index, Config config) {
        Resource resource = resource(index);
        Map<String, @Nullable Object> node = new LinkedHashMap<>();
        // What has no place of its own here, such as a source's loader or an exposure's owner, is as the YAML gives it.
        resource.details()
                .written()
                .forEach(level -> level.map().forEach((key, value) -> {
                    if (!key.equals("tables")) {
                        node.put(key, value.asPython());
                    }
                }));
        identify(resource, node);
        RelationName relation = host.relation(index);
        node.put("database", null);
        node.put("schema", relation.database().text());
        node.put(
                resource.kind() == Kind.SOURCE ? "identifier" : "alias",
                relation.name().text());
        node.put("relation_name", relation.quoted());
        node.put("description", resource.details().description());
        node.put("columns", columns(resource));
        node.put("raw_code", resource.text().content());
        node.put("language", "sql");
        node.put("batch", host.variables().get("batch"));
        Map<String, @Nullable Object> settings = config(resource, config);
        node.put("config", settings);
        Stream.of("tags", "meta", "group", "access", "contract").forEach(key -> node.put(key, settings.get(key)));
        addParents(index, node);
        resource.details().test().ifPresent(test -> addTest(test, node));
        return node;
    }

    private static void identify(Resource resource, Map<String, @Nullable Object> node) {
        Optional<Resource.Version> version = resource.details().version();
        List<String> names = resource.kind() == Kind.SOURCE
                ? List.of(resource.name().split("\\.", 2))
                : List.of(version.map(Resource.Version::family).orElse(resource.name()));
        node.put("name", names.get(names.size() - 1));
        if (names.size() > 1) {
            node.put("source_name", names.get(0));
        }
        node.put("version", version.map(Resource.Version::number).orElse(null));
        node.put("unique_id", resource.id());
        node.put("resource_type", resource.kind().word());
        node.put("package_name", resource.project());
        node.put(
                "fqn",
                Stream.of(List.of(resource.project()), resource.folders(), names)
                        .flatMap(List::stream)
                        .collect(toCollection(ArrayList::new)));
        node.put("original_file_path", resource.path());
        String file = StringUtils.substringAfterLast("/" + resource.path(), '/');
        node.put(
                "path",
                Stream.concat(resource.folders().stream(), Stream.of(file)).collect(joining("/")));
    }

    private void addParents(int index, Map<String, @Nullable Object> node) {
        List<Resource> parents = Optional.ofNullable(host.settled().get(index)).stream()
                .flatMap(settled -> settled.parents().stream())
                .map(this::resource)
                .toList();
        node.put(
                "depends_on", Map.of("nodes", parents.stream().map(Resource::id).toList(), "macros", List.of()));
        node.put(
                "refs",
                parents.stream()
                        .filter(parent -> parent.kind() != Kind.SOURCE)
                        .map(parent -> Map.of("name", parent.name()))
                        .toList());
        node.put(
                "sources",
                parents.stream()
                        .filter(parent -> parent.kind() == Kind.SOURCE)
                        .map(parent -> List.of(parent.name().split("\\.", 2)))
                        .toList());
    }

    private static void addTest(Resource.GenericTest test, Map<String, @Nullable Object> node) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        test.arguments().forEach((name, value) -> arguments.put(name, value.asPython()));
        test.column().ifPresent(column -> arguments.put("column_name", column));
        Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
        metadata.put("name", StringUtils.substringAfterLast("." + test.name(), '.'));
        metadata.put("namespace", test.name().contains(".") ? StringUtils.substringBeforeLast(test.name(), ".") : null);
        metadata.put("kwargs", arguments);
        node.put("test_metadata", metadata);
        node.put("column_name", test.column().orElse(null));
    }

    private static Map<String, Object> columns(Resource resource) {
        Map<String, Object> columns = new LinkedHashMap<>();
        for (Resource.Column column : resource.details().columns()) {
            Map<String, @Nullable Object> shown = new LinkedHashMap<>(
                    Map.of("description", "", "meta", Map.of(), "tags", List.of(), "constraints", List.of()));
            shown.put("data_type", null);
            shown.put("quote", null);
            column.written().map().forEach((key, value) -> shown.put(key, value.asPython()));
            column.written().map("config").forEach((key, value) -> shown.put(key, value.asPython()));
            columns.put(column.name().text(), shown);
        }
        return columns;
    }

    /** A node's config, with dbt's defaults for what it leaves out. */
    static Map<String, @Nullable Object> config(Resource resource, Config config) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        Stream.of("alias", "schema", "database", "group", "full_refresh", "unique_key", "incremental_strategy")
                .forEach(key -> shown.put(key, null));
        Stream.of("meta", "grants", "persist_docs", "quoting", "column_types")
                .forEach(key -> shown.put(key, new LinkedHashMap<>()));
        shown.put("enabled", true);
        shown.put(
                "materialized",
                resource.kind() == Kind.MODEL ? "view" : resource.kind().word());
        shown.put("contract", Map.of("enforced", false));
        shown.put("access", "protected");
        shown.put("on_schema_change", "ignore");
        if (resource.kind() == Kind.TEST) {
            shown.putAll(Map.of("severity", "ERROR", "fail_calc", "count(*)", "warn_if", "!= 0", "error_if", "!= 0"));
            Stream.of("where", "limit", "store_failures").forEach(key -> shown.put(key, null));
        }
        config.values().forEach((key, value) -> shown.put(key, value.asPython()));
        shown.put("tags", new ArrayList<>(config.texts("tags")));
        for (String key : List.of("pre_hook", "post_hook")) {
            shown.remove(key);
            shown.put(
                    key.replace('_', '-'),
                    config.hooks(key).stream()
                            .map(hook -> Map.of("sql", hook.template().content(), "transaction", true))
                            .toList());
        }
        return shown;
    }

    private Resource resource(int index) {
        return host.project().resources().get(index);
    }
}
