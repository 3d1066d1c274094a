package io.teradatamodels.compile.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Freshness;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a compiled project as version 12 of dbt's manifest. That format allows no other keys, so what dbt lacks goes
 * under {@code meta}.
 */
public final class ManifestWriter {
    /** The configs that are plain text, and mean the same, both here and in dbt's schema. */
    private static final List<String> PLAIN_CONFIGS = List.of(
            "schema",
            "database",
            "alias",
            "group",
            "incremental_strategy",
            "on_schema_change",
            "strategy",
            "updated_at",
            "where",
            "warn_if",
            "error_if",
            "event_time");

    private static final Pattern STANDARD_FOLDER = Pattern.compile("^src/\\w+/\\w+/");

    private final Compilation compilation;
    private final Macros macros;
    private final Fingerprints fingerprints;
    private final ColumnGraph lineage;
    private final Secrets secrets;

    public ManifestWriter(Compilation compilation, Secrets secrets) {
        this.secrets = secrets;
        this.compilation = compilation;
        this.macros = compilation.macros();
        this.fingerprints = new Fingerprints(compilation);
        this.lineage = compilation.lineage();
    }

    public Json json() {
        List<CompiledNode> nodes = List.copyOf(compilation.nodes().values());
        Map<Integer, Json> entries = Workers.map(nodes, node -> Map.entry(node.index(), entry(node))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        return json(node -> requireNonNull(entries.get(node.index())));
    }

    /** {@code entries} gives for each node what {@link #entry} does, or that as text. */
    public Json json(Function<CompiledNode, Object> entries) {
        Json manifest = new Json()
                .put("metadata", metadata())
                .put("nodes", section(entries, Kind.SEED, Kind.SNAPSHOT, Kind.ROUTINE, Kind.MODEL, Kind.TEST))
                .put("sources", section(entries, Kind.SOURCE, Kind.LOAD))
                .put("exposures", section(entries, Kind.EXPOSURE))
                .put("unit_tests", section(entries, Kind.UNIT_TEST))
                .putExact("parent_map", section(node -> ids(compilation.graph().parents(node.index())), Kind.values()))
                .putExact("child_map", section(node -> ids(compilation.graph().children(node.index())), Kind.values()));
        for (String unused : List.of("docs", "metrics", "disabled", "saved_queries", "semantic_models")) {
            manifest.put(unused, Map.of());
        }
        return manifest.put("macros", macroSection())
                .put("groups", groupSection())
                .put("selectors", selectorsByName())
                .putExact("group_map", nodeIdsByGroup());
    }

    private Map<String, String> migrations() {
        String ids = compilation.project().migrations().stream()
                .map(MigrationFile::id)
                .collect(joining(","));
        return ids.isEmpty() ? Map.of() : Map.of(Manifest.MIGRATIONS, ids);
    }

    private Json macroSection() {
        Json section = new Json();
        for (Macros.Macro macro : macros.all()) {
            String path = compilation.project().pathInProject(macro.text().start());
            Json entry = identity("macro", macro.project(), macro.name(), path, macro.id())
                    .put("macro_sql", macro.text().content())
                    .put("description", macro.description());
            section.put(macro.id(), entry);
        }
        return section;
    }

    private Json groupSection() {
        Json section = new Json();
        compilation.project().packages().forEach((project, declarations) -> {
            declarations.groups().forEach((name, group) -> {
                String id = "group." + project + "." + name;
                String path = compilation.project().pathInProject(group.position());
                section.put(id, identity("group", project, name, path, id).put("owner", owner(group.get("owner"))));
            });
        });
        return section;
    }

    private Map<String, Map<String, @Nullable Object>> selectorsByName() {
        return compilation.project().selectors().stream()
                .collect(toMap(selector -> selector.text("name"), Value::plainMap, (first, second) -> first));
    }

    private Map<String, List<String>> nodeIdsByGroup() {
        return compilation.nodes().values().stream()
                .filter(node -> node.config().text("group").isPresent())
                .collect(groupingBy(
                        node -> node.config().text("group").orElseThrow(), mapping(CompiledNode::id, toList())));
    }

    private Json metadata() {
        return Json.metadata(
                        "manifest/v12",
                        compilation.run().id(),
                        compilation.run().startedAt())
                .putExact("project_name", compilation.project().name())
                .putExact("adapter_type", "teradata")
                .putExact("env", migrations());
    }

    /** What the manifest says of one node. */
    public Json entry(CompiledNode node) {
        return switch (node.kind()) {
            case SOURCE, LOAD -> source(node);
            case EXPOSURE -> exposure(node);
            case UNIT_TEST -> unitTest(node);
            case SEED, SNAPSHOT, ROUTINE, MODEL, TEST -> node(node);
        };
    }

    /** The other resources that a node's entry tells of. */
    public Set<Integer> restsOn(CompiledNode node) {
        return fingerprints.restsOn(node);
    }

    private Json section(Function<CompiledNode, Object> entry, Kind... kinds) {
        Set<Kind> wanted = Set.of(kinds);
        List<CompiledNode> nodes = compilation.nodes().values().stream()
                .filter(node -> wanted.contains(node.kind()))
                .toList();
        Json section = new Json();
        nodes.forEach(node -> section.put(node.id(), entry.apply(node)));
        return section;
    }

    private Json node(CompiledNode node) {
        List<Macros.Macro> called = macros.calledBy(node);
        Map<String, String> digests = fingerprints.of(node);
        Json json = relation(node, StringUtils.substringBefore(node.id(), '.'), node.name(), digests)
                .putExact("alias", node.relation().name())
                .put("raw_code", node.resource().text().content())
                .putExact(
                        "checksum",
                        new Json().put("name", "sha256").putExact("checksum", digests.getOrDefault("body", "")))
                .put("config", config(node))
                .put("group", node.config().text("group"));
        Json dependsOn =
                new Json().put("macros", called.stream().map(Macros.Macro::id).toList());
        json.putExact("depends_on", dependsOn);
        if (node.kind() != Kind.SEED) {
            dependsOn.putExact("nodes", ids(compilation.graph().parents(node.index())));
            Optional<String> compiled = compilation.renderer().compiled(node);
            references(node, json)
                    .putExact("language", "sql")
                    .put("compiled", compiled.isPresent())
                    .put("compiled_code", compiled);
        }
        if (node.kind() == Kind.MODEL) {
            json.putExact("access", node.config().word("access", "protected"))
                    .put("version", node.resource().details().version().map(Resource.Version::number));
        }
        node.resource()
                .details()
                .test()
                .ifPresent(test -> json.put("column_name", test.column())
                        .putExact(
                                "attached_node",
                                compilation.renderer().subject(node).id())
                        .put("test_metadata", testMetadata(test)));
        return json;
    }

    private static Json testMetadata(Resource.GenericTest test) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        test.arguments().forEach((name, value) -> arguments.put(name, value.asWritten()));
        test.column().ifPresent(column -> arguments.put("column_name", column));
        String namespace = test.name().contains(".") ? StringUtils.substringBefore(test.name(), '.') : null;
        return new Json()
                .put("name", test.macro().substring("test_".length()))
                .put("namespace", namespace)
                .put("kwargs", arguments);
    }

    private static Json config(CompiledNode node) {
        Config config = node.config();
        Json json = new Json()
                .put("enabled", true)
                .putExact("materialized", node.materialization())
                .put("tags", config.texts("tags"))
                .put("meta", config.get("meta").map(Value::plainMap).orElse(Map.of()));
        for (String key : PLAIN_CONFIGS) {
            if (config.values().containsKey(key)) {
                config.text(key).ifPresent(text -> json.put(key, text));
            }
        }
        for (String key : List.of("unique_key", "check_cols")) {
            config.get(key).ifPresent(value -> json.put(key, value.isList() ? value.texts() : value.text()));
        }
        return node.isTest()
                ? json.put("severity", config.word("severity", "error"))
                        .put("store_failures", node.failureStore().isPresent())
                : json;
    }

    private Json source(CompiledNode node) {
        SourceTable table = node.kind() == Kind.LOAD ? SourceTable.ofLoad(node) : SourceTable.ofSource(node);
        return relation(node, "source", table.name(), fingerprints.of(node))
                .putExact("source_name", table.source())
                .put("source_description", table.sourceDescription())
                .put("loader", table.loader())
                .putExact("identifier", node.relation().name())
                .put("loaded_at_field", node.config().text("loaded_at_field"))
                .put(
                        "freshness",
                        node.config().get("freshness").map(Freshness::of).map(SourceResults::criteria));
    }

    /**
     * A table of one of dbt's sources. dbt has no loads, so each load appears as a table of the source {@code loads}.
     */
    private record SourceTable(String source, String name, String sourceDescription, String loader) {
        static SourceTable ofLoad(CompiledNode load) {
            return new SourceTable(
                    "loads", load.name(), "Tables that this project loads from files.", "teradata-models");
        }

        static SourceTable ofSource(CompiledNode source) {
            Resource.Details details = source.resource().details();
            return new SourceTable(
                    StringUtils.substringBefore(source.name(), '.'),
                    StringUtils.substringAfter(source.name(), '.'),
                    details.written().stream()
                            .findFirst()
                            .map(first -> first.text("description"))
                            .orElse(""),
                    details.get("loader").map(Value::text).orElse(""));
        }
    }

    private Json exposure(CompiledNode node) {
        Resource.Details details = node.resource().details();
        Json json = references(node, described(node, "exposure", node.name()))
                .put("meta", meta(node, fingerprints.of(node)))
                .put("tags", node.config().texts("tags"))
                .put("owner", owner(details.get("owner")))
                .putExact("depends_on", Map.of("nodes", ids(compilation.graph().parents(node.index()))));
        Stream.of("type", "maturity")
                .forEach(key ->
                        json.put(key, details.get(key).map(value -> value.text().toLowerCase(Locale.ROOT))));
        Stream.of("label", "url").forEach(key -> json.put(key, details.get(key).map(Value::text)));
        return json;
    }

    /** A unit test's fixtures are left out, since the manifest holds no rows of data. */
    private Json unitTest(CompiledNode node) {
        Value written = node.resource().details().written().get(0);
        return described(node, "unit_test", node.name())
                .put("model", written.text("model"))
                .put("expect", Map.of())
                .put(
                        "given",
                        written.list("given").stream()
                                .map(given -> Map.of("input", given.text("input")))
                                .toList())
                .putExact("depends_on", Map.of("nodes", ids(compilation.graph().parents(node.index()))))
                .put(
                        "config",
                        new Json()
                                .put("tags", node.config().texts("tags"))
                                .put("meta", meta(node, fingerprints.of(node))));
    }

    private Json relation(CompiledNode node, String type, String nodeName, Map<String, String> digests) {
        Json columns = new Json();
        if (!node.isTest()) {
            Map<Name, String> types = node.columnTypes();
            for (Name name : lineage.columns(node.index()).keySet()) {
                String description = lineage.description(new ColumnGraph.Key(node.index(), name));
                columns.put(
                        name.text(),
                        new Json()
                                .put("name", name)
                                .put("description", description)
                                .putExact("data_type", types.get(name)));
            }
        }
        boolean stored = node.isBuilt()
                || node.kind() == Kind.SOURCE
                || node.failureStore().isPresent();
        return described(node, type, nodeName)
                .put("database", null)
                .putExact("schema", node.relation().database())
                .putExact("relation_name", stored ? node.relation().quoted() : null)
                .put("columns", columns)
                .put("tags", node.config().texts("tags"))
                .put("meta", meta(node, digests));
    }

    private Json meta(CompiledNode node, Map<String, String> digests) {
        Json details = new Json()
                .putExact("format", Manifest.FORMAT)
                .putExact("kind", node.kind().word())
                .putExact("fingerprints", digests);
        if (node.kind().hasQuery() && ColumnGraph.isKnown(node)) {
            details.putExact("reads", reads(node));
        }
        compilation
                .renderer()
                .foreseenRoutine(node)
                .map(routine -> new RoutineLineage(compilation, routine))
                .ifPresent(used ->
                        details.putExact("tables_read", used.ids(false)).putExact("tables_written", used.ids(true)));
        if (node.isBuilt()) {
            details.put("config", withNames(node, node.config().plain()));
        }
        Json meta = new Json();
        node.config()
                .get("meta")
                .ifPresent(own -> own.plainMap().forEach((key, value) -> meta.put(secrets.hide(key), value)));
        return meta.put(Manifest.DETAILS, details);
    }

    /** The parents' columns that give a node its values or decide its rows. */
    private List<String> reads(CompiledNode node) {
        Set<ColumnGraph.Key> keys = new LinkedHashSet<>();
        if (!node.isTest()) {
            lineage.columns(node.index()).values().forEach(column -> keys.addAll(column.origins()));
        }
        keys.addAll(lineage.conditions(node.index()));
        List<String> reads = new ArrayList<>(keys.size());
        keys.forEach(key ->
                reads.add(compilation.node(key.node()).id() + ":" + key.column().key()));
        return reads;
    }

    /** A hook in double quotes inside {@code #config} holds slots in the place of its relations. */
    private @Nullable Object withNames(CompiledNode node, @Nullable Object value) {
        if (value instanceof Map<?, ?> entries) {
            Map<Object, @Nullable Object> named = new LinkedHashMap<>();
            entries.forEach((key, entry) -> named.put(key, withNames(node, entry)));
            return named;
        }
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .<@Nullable Object>map(element -> withNames(node, element))
                    .toList();
        }
        return value instanceof String text
                ? Sql.of(node.resource().text(), text).resolvedText(compilation.renderer()::relation)
                : value;
    }

    private Json references(CompiledNode node, Json json) {
        List<Map<String, String>> refs = new ArrayList<>();
        List<List<String>> sources = new ArrayList<>();
        for (CompiledNode parent : compilation.parents(node)) {
            if (parent.kind() == Kind.SOURCE || parent.kind() == Kind.LOAD) {
                // The id is source.PROJECT.SOURCE.TABLE.
                sources.add(List.of(parent.id().split("\\.", 4)).subList(2, 4));
            } else {
                refs.add(Map.of("name", parent.name()));
            }
        }
        return json.putExact("refs", refs).putExact("sources", sources);
    }

    private static Json described(CompiledNode node, String type, String name) {
        List<String> qualifiedName = new ArrayList<>(List.of(node.project()));
        qualifiedName.addAll(node.resource().folders());
        qualifiedName.addAll(List.of(node.name().split("\\.")));
        return identity(type, node.project(), name, node.resource().path(), node.id())
                .put("description", node.resource().details().description())
                .putExact("fqn", qualifiedName);
    }

    private static Json identity(String type, String project, String name, String path, String id) {
        return new Json()
                .putExact("resource_type", type)
                .putExact("package_name", project)
                .putExact("name", name)
                .putExact("unique_id", id)
                .put("original_file_path", path)
                .put("path", STANDARD_FOLDER.matcher(path).replaceFirst(""));
    }

    private static Json owner(Optional<Value> owner) {
        return new Json()
                .put("name", owner.flatMap(written -> written.get("name")).map(Value::text))
                .put(
                        "email",
                        owner.flatMap(written -> written.get("email")).map(email -> String.join(", ", email.texts())));
    }

    private List<String> ids(Set<Integer> nodes) {
        return compilation.project().ids(nodes);
    }
}
