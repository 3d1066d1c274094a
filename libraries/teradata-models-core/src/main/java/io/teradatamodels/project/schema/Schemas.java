package io.teradatamodels.project.schema;

import static io.teradatamodels.project.schema.ValueSchemas.described;
import static io.teradatamodels.project.schema.ValueSchemas.lenient;
import static io.teradatamodels.project.schema.ValueSchemas.listOf;
import static io.teradatamodels.project.schema.ValueSchemas.mapOf;
import static io.teradatamodels.project.schema.ValueSchemas.object;

import com.google.gson.GsonBuilder;
import io.teradatamodels.project.Key;
import io.teradatamodels.project.KeyTable;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Profiles;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** JSON Schemas of a project's YAML files, by which an editor completes and checks them. They come from {@link KeyTable}. */
public final class Schemas {
    private final Map<String, Object> definitions = new TreeMap<>(Map.of("unfilled", ValueSchemas.unfilled()));

    private Schemas() {}

    /** The text of each schema, by the name of its file. */
    public static Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("project.schema.json", new Schemas().project());
        files.put("profiles.schema.json", new Schemas().profiles());
        files.put("properties.schema.json", new Schemas().properties("Properties of a project's nodes"));
        // A file of loads may describe other nodes too, and loads may stand in any file of properties.
        files.put("loads.schema.json", new Schemas().properties("Loads"));
        return files;
    }

    private String project() {
        Map<String, Map<String, Object>> trees = new HashMap<>();
        for (Kind kind : Kind.values()) {
            kind.sections().forEach(section -> trees.put(section, tree(kind)));
        }
        return document("project.yml", object(members(KeyTable.PROJECT.keys(), trees)));
    }

    /** Configs by folder. What has no plus and is no config is a folder. */
    private Map<String, Object> tree(Kind kind) {
        String name = kind.word() + "_folder";
        return define(name, () -> {
            Map<String, Object> folder = lenient(reference(name));
            Map<String, Object> members = new LinkedHashMap<>();
            configs(kind).forEach((key, value) -> {
                members.put("+" + key, value);
                members.put(key, Map.of("anyOf", List.of(value, folder)));
            });
            return Map.of(
                    "type",
                    "object",
                    "properties",
                    members,
                    "propertyNames",
                    Map.of("anyOf", List.of(Map.of("pattern", "^[^+]"), Map.of("enum", members.keySet()))),
                    "additionalProperties",
                    folder);
        });
    }

    private String profiles() {
        Map<String, Object> output = Map.of(
                "if", Map.of("properties", Map.of("type", Map.of("const", "local")), "required", List.of("type")),
                "then", object(output(KeyTable.OUTPUT.keys("local"))),
                "else", object(output(KeyTable.OUTPUT.keys())));
        Map<String, Object> profile = object(members(KeyTable.PROFILE.keys(), Map.of("outputs", mapOf(output))));
        return document(
                "profiles.yml",
                Map.of("type", "object", "properties", Map.of("config", true), "additionalProperties", profile));
    }

    private static Map<String, Object> output(Collection<Key> keys) {
        Map<String, Object> members = members(keys, Map.of());
        Profiles.SYNONYMS.forEach((synonym, key) -> alias(members, synonym, key));
        return members;
    }

    private String properties(String title) {
        Map<String, Map<String, Object>> sections = new HashMap<>();
        for (Kind kind : Kind.values()) {
            Map<String, Object> element = define(kind.word(), () -> element(kind));
            kind.sections().forEach(section -> sections.put(section, listOf(element)));
        }
        return document(title, object(members(KeyTable.FILE.keys(), sections)));
    }

    private Map<String, Object> element(Kind kind) {
        Map<String, Map<String, Object>> parts = new HashMap<>();
        parts.put("config", define(kind.word() + "_config", () -> object(configs(kind))));
        Map<String, Object> constraints =
                listOf(define("constraint", () -> object(members(KeyTable.CONSTRAINT.keys(), Map.of()))));
        parts.put("constraints", constraints);
        parts.put(
                "columns",
                listOf(define(
                        kind.word() + "_column",
                        () -> named(members(KeyTable.COLUMN.keys(kind.word()), Map.of("constraints", constraints))))));
        return named(
                switch (kind) {
                    case SOURCE -> {
                        Map<String, Object> table = named(members(KeyTable.SOURCE.keys("table"), parts));
                        parts.put("tables", listOf(table));
                        yield members(KeyTable.SOURCE.keys("source"), parts);
                    }
                    case LOAD -> {
                        Map<String, Object> members = configs(kind);
                        members.putAll(members(KeyTable.NODE.keys("load"), parts));
                        yield members;
                    }
                    case EXPOSURE -> members(KeyTable.EXPOSURE.keys(), parts);
                    case UNIT_TEST -> members(KeyTable.UNIT_TEST.keys(), parts);
                    case SEED, SNAPSHOT, ROUTINE, MODEL, TEST -> {
                        Map<String, Map<String, Object>> ofVersion = new HashMap<>(parts);
                        // A version's list also holds what it includes and excludes.
                        ofVersion.remove("columns");
                        parts.put("versions", listOf(object(members(KeyTable.VERSION.keys(), ofVersion))));
                        yield members(KeyTable.NODE.keys(), parts);
                    }
                });
    }

    private Map<String, Object> configs(Kind kind) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Key key : KeyTable.CONFIG.keys(kind.word())) {
            members.put(key.name(), define("config_" + key.name(), () -> ValueSchemas.of(key)));
        }
        alias(members, "pre-hook", "pre_hook");
        alias(members, "post-hook", "post_hook");
        alias(members, "predicates", "incremental_predicates");
        return members;
    }

    private static void alias(Map<String, Object> members, String alias, String key) {
        Object value = members.get(key);
        if (value != null) {
            members.put(alias, value);
        }
    }

    /** @param parts the schemas of those keys whose values have keys of their own */
    private static Map<String, Object> members(Collection<Key> keys, Map<String, Map<String, Object>> parts) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Key key : keys) {
            Map<String, Object> part = parts.get(key.name());
            members.put(key.name(), part == null ? ValueSchemas.of(key) : described(key, part));
        }
        return members;
    }

    private static Map<String, Object> named(Map<String, Object> members) {
        Map<String, Object> schema = object(members);
        schema.put("required", List.of("name"));
        return schema;
    }

    private Map<String, Object> define(String name, Supplier<Map<String, Object>> schema) {
        if (!definitions.containsKey(name)) {
            definitions.put(name, schema.get());
        }
        return reference(name);
    }

    private static Map<String, Object> reference(String name) {
        return Map.of("$ref", "#/definitions/" + name);
    }

    /** Keys are sorted, so that writing a schema again changes no file. */
    private String document(String title, Map<String, Object> root) {
        Map<String, Object> document = new HashMap<>(root);
        document.put("$schema", "http://json-schema.org/draft-07/schema#");
        document.put("title", title);
        document.put("definitions", definitions);
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(sorted(document)) + "\n";
    }

    private static Object sorted(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> sorted = new TreeMap<>();
            map.forEach((key, member) -> sorted.put(key.toString(), sorted(member)));
            return sorted;
        }
        return value instanceof Collection<?> elements
                ? elements.stream().map(Schemas::sorted).toList()
                : value;
    }
}
