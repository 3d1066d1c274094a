package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads dbt's property files: descriptions, columns, configs, tests, sources, versions and snapshots. */
final class PropertyReader {

    private static final List<String> FUNCTION_KEYS =
            List.of("name", "description", "config", "arguments", "returns", "language", "meta", "tags", "docs");

    private final ResourceCollector resources;
    private final Problems problems;
    private final GenericTests tests;
    private final boolean unitTests;
    private final Map<String, Value> groups = new TreeMap<>();
    private final Map<String, Value> macros = new TreeMap<>();

    PropertyReader(ResourceCollector resources, boolean unitTests, Interpolation interpolation, Problems problems) {
        this.unitTests = unitTests;
        this.resources = resources;
        this.problems = problems;
        this.tests = new GenericTests(resources, interpolation, problems);
    }

    Map<String, Value> macros() {
        return macros;
    }

    Map<String, Value> groups() {
        return groups;
    }

    void read(Value file, List<String> folders) {
        file.allowKeys(KeyTable.FILE.names(), problems);
        file.list("groups").forEach(group -> groups.put(group.require("name").text(), group));
        for (Value macro : file.list("macros")) {
            macro.allowKeys(List.of("name", "description", "arguments", "meta", "docs", "config"), problems);
            macros.put(macro.require("name").text(), macro);
        }
        ConsumerReader consumers = new ConsumerReader(resources, problems);
        file.list("exposures").forEach(exposure -> problems.check(() -> consumers.exposure(exposure, folders)));
        if (unitTests) {
            file.list("unit_tests").forEach(test -> problems.check(() -> consumers.unitTest(test, folders)));
        }
        file.list("sources").forEach(source -> problems.check(() -> source(source, folders)));
        file.list("loads").forEach(load -> problems.check(() -> load(load, folders)));
        for (Kind kind : List.of(Kind.MODEL, Kind.SEED, Kind.SNAPSHOT, Kind.ROUTINE, Kind.TEST)) {
            kind.sections().stream()
                    .flatMap(section -> file.list(section).stream())
                    .forEach(node -> problems.check(() -> node(kind, node, folders)));
        }
    }

    private void node(Kind kind, Value node, List<String> folders) {
        node.allowKeys(
                kind == Kind.ROUTINE && Language.isJinja(node.position()) ? FUNCTION_KEYS : KeyTable.NODE.names(),
                problems);
        Value name = node.require("name");
        if (node.get("versions").isPresent()) {
            versions(node);
            return;
        }
        node.get("relation").ifPresent(relation -> {
            Optional<Reference> read = Reference.parse(relation.text());
            if (kind != Kind.SNAPSHOT || read.isEmpty()) {
                throw new DiagnosticException(
                        relation.position(),
                        "A snapshot's relation is a ref or a source.",
                        "Write ref('model') or source('source', 'table').");
            }
            resources.add(
                    kind,
                    name.text(),
                    folders,
                    new SourceText(
                            relation.position(),
                            "SELECT * FROM " + Language.of(relation.position()).call(read.get())));
        });
        Optional<Resource> resource = resources.find(kind, name.text());
        if (resource.isEmpty()) {
            problems.warning(
                    Topic.UNUSED_PROPERTIES,
                    name.position(),
                    "There is no " + kind.word() + " '" + name.text() + "', so its properties and tests are not used.",
                    Suggestions.hint(name.text(), resources.names(kind), ""));
            return;
        }
        describe(resource.get(), List.of(node), node.list("columns"), Optional.empty(), Optional.empty());
    }

    /** For a file whose values cannot be filled in. Its loads are there all the same, so that a ref to one is no second error. */
    void declareLoads(Value file, List<String> folders) {
        for (Value load : file.list("loads")) {
            Map<String, Value> keys = new LinkedHashMap<>(load.map("config"));
            keys.putAll(load.map());
            keys.keySet().retainAll(Set.of("name", "files"));
            load(load.holding(keys), folders);
        }
    }

    /** A load has no file of its own, so its config keys may stand beside its name. */
    private void load(Value load, List<String> folders) {
        load.allowKeys(
                Stream.concat(KeyTable.NODE.names("load").stream(), ConfigKeys.of(Kind.LOAD).stream())
                        .toList(),
                problems);
        Value name = load.require("name");
        describe(
                resources.add(Kind.LOAD, name.text(), folders, new SourceText(name.position(), "")),
                List.of(load),
                load.list("columns"),
                Optional.empty(),
                Optional.empty());
    }

    private void versions(Value model) {
        String family = model.text("name");
        List<Value> versions = model.list("versions");
        List<String> numbers =
                versions.stream().map(version -> version.require("v").text()).toList();
        String latest = model.get("latest_version")
                .map(value -> value.choice(numbers))
                .orElseGet(() -> Collections.max(
                        numbers, Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder())));
        for (Value version : versions) {
            version.allowKeys(KeyTable.VERSION.names(), problems);
            String number = version.text("v");
            String name = family + "_v" + number.replace('.', '_');
            Resource file = resources
                    .find(Kind.MODEL, version.get("defined_in").map(Value::text).orElse(name))
                    .or(() -> resources.find(Kind.MODEL, family).filter(unversioned -> number.equals(latest)))
                    .orElseThrow(() -> new DiagnosticException(
                            version.position(),
                            "Version " + number + " of " + family + " has no file.",
                            "Add " + name + ".sql, or name its file in 'defined_in'."));
            resources.remove(file);
            String deprecation =
                    version.get("deprecation_date").map(Value::text).orElse(model.text("deprecation_date"));
            describe(
                    resources.add(Kind.MODEL, name, file.folders(), file.text()),
                    List.of(model, version),
                    versionColumns(model, version),
                    Optional.of(new Resource.Version(family, number, number.equals(latest), deprecation)),
                    Optional.empty());
        }
    }

    private static List<Value> versionColumns(Value model, Value version) {
        Map<Name, Value> columns = new LinkedHashMap<>();
        model.list("columns").forEach(column -> columns.put(new Name(column.text("name")), column));
        for (Value entry : version.list("columns")) {
            entry.get("include")
                    .filter(Value::isList)
                    .ifPresent(included -> columns.keySet().retainAll(Config.names(included)));
            entry.get("exclude").ifPresent(excluded -> Config.names(excluded).forEach(columns::remove));
            entry.get("name").ifPresent(name -> columns.put(new Name(name.text()), entry));
        }
        return List.copyOf(columns.values());
    }

    private void source(Value source, List<String> folders) {
        source.allowKeys(KeyTable.SOURCE.names("source"), problems);
        String name = source.require("name").text();
        // dbt-teradata takes no notice of a source's database.
        String database = source.get("schema")
                .or(() -> source.get("database").filter(written -> !Language.isJinja(written.position())))
                .map(Value::text)
                .orElse(name);
        for (Value table : source.list("tables")) {
            table.allowKeys(KeyTable.SOURCE.names("table"), problems);
            Value tableName = table.require("name");
            Resource resource = resources.add(
                    Kind.SOURCE, name + "." + tableName.text(), folders, new SourceText(tableName.position(), ""));
            describe(
                    resource,
                    List.of(source, table),
                    table.list("columns"),
                    Optional.empty(),
                    Optional.of(RelationName.of(
                            database, table.get("identifier").orElse(tableName).text())));
        }
    }

    /** {@code levels} go from the general to the specific: a source and its table, or a model and its version. */
    private void describe(
            Resource resource,
            List<Value> levels,
            List<Value> columns,
            Optional<Resource.Version> version,
            Optional<RelationName> relation) {
        Config config = resource.config();
        for (Value level : levels) {
            config = config.withProperties(resource.kind(), level, problems);
            tests.add(resource, level, Optional.empty());
        }
        List<Resource.Column> described = new ArrayList<>();
        List<String> columnKeys = KeyTable.COLUMN.names(resource.kind().word());
        for (Value column : columns) {
            column.allowKeys(columnKeys, problems);
            Value name = column.require("name");
            Name plain = new Name(StringUtils.unwrap(name.text(), '"'));
            described.add(new Resource.Column(
                    plain, name.position(), column.text("description"), column, constraints(column)));
            boolean quoted = column.get("quote").map(Value::flag).orElse(false)
                    || (ReservedWords.contains(plain.text()) && !Language.isJinja(name.position()));
            tests.add(resource, column, Optional.of(quoted ? plain.quoted() : name.text()));
        }
        String description = levels.stream()
                .map(level -> level.text("description"))
                .filter(text -> !text.isEmpty())
                .reduce((general, specific) -> specific)
                .orElse("");
        resources.describe(
                resource,
                levels.get(levels.size() - 1).position(),
                config,
                new Resource.Details(
                        description,
                        described,
                        levels.stream()
                                .flatMap(level -> constraints(level).stream())
                                .toList(),
                        version,
                        relation,
                        Optional.empty(),
                        levels));
    }

    private List<Value> constraints(Value owner) {
        for (Value constraint : owner.list("constraints")) {
            constraint.allowKeys(KeyTable.CONSTRAINT.names(), problems);
            String type = constraint
                    .require("type")
                    .choice(List.of("not_null", "primary_key", "unique", "check", "foreign_key", "custom"));
            if (type.equals("check")
                    || type.equals("custom")
                    || (type.equals("foreign_key") && constraint.get("to").isEmpty())) {
                constraint.require("expression");
            }
        }
        return owner.list("constraints");
    }
}
