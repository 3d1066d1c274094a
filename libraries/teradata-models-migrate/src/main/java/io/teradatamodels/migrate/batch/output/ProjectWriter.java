package io.teradatamodels.migrate.batch.output;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.node.EarlierNodes;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Writes planned nodes as the files of a project. */
public final class ProjectWriter {

    private static final Pattern VARS_SECTION = Pattern.compile("(?m)^vars:[ \\t]*\\n(?=( *))");

    private final NewProject project;
    private final ImportReport report;
    private final List<PlannedNode> nodes;
    private final ScriptVariables vars;
    private final SourceTables sources;
    private final TableLinker linker;
    private final DataFiles dataFiles;
    private final BteqWriter bteq;

    /** The entries of each property file, by its path and then by their section. */
    private final Map<String, Map<String, List<Object>>> properties = new TreeMap<>();

    public ProjectWriter(
            Migration migration,
            List<PlannedNode> nodes,
            TableInventory inventory,
            EarlierNodes earlier,
            ScriptVariables vars) {
        Map<ScriptTable, PlannedNode> owners = new HashMap<>(earlier.owners());
        nodes.stream()
                .filter(node -> node.ownsTable && !BteqWriter.writes(node))
                .forEach(node -> owners.put(node.table.orElseThrow(), node));
        this.dataFiles = new DataFiles(migration, vars);
        this.bteq = new BteqWriter(migration, vars, dataFiles);
        this.project = migration.project();
        this.report = migration.report();
        this.nodes = nodes;
        this.vars = vars;
        this.sources = new SourceTables(inventory, vars, owners.keySet(), earlier.sources());
        this.linker = new TableLinker(owners, sources, inventory, report);
    }

    public void write(List<ImportedScript> scripts) {
        boolean allAnsi = scripts.stream().allMatch(script -> script.mode() == TransactionMode.ANSI);
        TransactionMode mode = allAnsi ? TransactionMode.ANSI : TransactionMode.TERA;
        // Rendering a node records its refs. All must be known before we can tell which nodes still need ordering.
        List<PlannedNode> templates =
                nodes.stream().filter(node -> !BteqWriter.writes(node)).toList();
        for (PlannedNode node : templates) {
            rendered(node, node.body);
            rendered(node, node.lists, UnaryOperator.identity());
            node.config.values().forEach(value -> inConfig(node, value));
        }
        templates.forEach(node -> write(node, mode));
        nodes.stream().filter(BteqWriter::writes).forEach(bteq::write);
        properties.forEach((path, content) -> project.add(path, YamlText.document(content)));
        sources.write(project);
        writeSettings();
        if (!project.earlier().exist()) {
            writeProfiles(mode);
        }
        report.changed(
                "The exit status is 0 or 1. Scripts are ordered by the tables that they name; give depends_on to one that needs another in any other way.");
        if (!templates.isEmpty()) {
            report.changed(
                    "In a script that was split, an error fails its node and skips the script's later ones. A value that does not fit its column is such an error, where Teradata's mode might cut it.");
            report.changed(
                    "A model's rows are staged, tested and then published in one transaction, so a failure leaves the old rows.");
        }
        report.changed(
                "The profile's schema stands for the logon's default database, and holds work tables. A function with no database is looked for there.");
    }

    private void writeSettings() {
        String lines = vars.yaml(report);
        if (!project.earlier().exist()) {
            String name = project.artifactId().replace('-', '_').replaceFirst("^\\d", "_$0");
            project.add("project.yml", "name: " + name + "\n" + (lines.isEmpty() ? "" : "vars:\n" + lines));
        } else if (!lines.isEmpty()) {
            project.extend("project.yml", settings -> withVars(settings, lines));
        }
    }

    /** Adds lines at the start of the section, as far indented as those that it has. */
    private String withVars(String settings, String lines) {
        Matcher section = VARS_SECTION.matcher(settings);
        if (section.find()) {
            String indented = lines.replaceAll("(?m)^  ", section.group(1).isEmpty() ? "  " : section.group(1));
            return settings.substring(0, section.end()) + indented + settings.substring(section.end());
        }
        if (settings.lines().anyMatch(line -> line.startsWith("vars"))) {
            report.manual(Position.startOf("project.yml"), "Add these to the vars: " + lines);
            return settings;
        }
        return StringUtils.stripEnd(settings, "\n") + "\nvars:\n" + lines;
    }

    private void writeProfiles(TransactionMode mode) {
        Map<String, Object> local = YamlText.map("type", "local", "tmode", mode.name());
        Map<String, Object> server = Migration.server("{{ env_var('TERADATA_DATABASE') }}", mode.name());
        Map<String, Object> profile =
                YamlText.map("target", "local", "outputs", YamlText.map("local", local, "teradata", server));
        project.add("profiles.yml", YamlText.document(Map.of("default", profile)));
    }

    private void write(PlannedNode node, TransactionMode mode) {
        Map<String, Object> config = config(node, mode);
        reportChanges(node);
        Map<String, Object> entry = YamlText.map("name", node.name);
        if (node.isLoad) {
            config.put("files", dataFiles.path(String.valueOf(config.get("files"))));
            entry.putAll(loadSettings(node, config));
        } else {
            if (!node.lists.isEmpty()) {
                entry.put("config", rendered(node, node.lists, UnaryOperator.identity()));
            }
            writeModel(node, config);
        }
        entry.putAll(node.properties);
        if (!node.columns.isEmpty()) {
            entry.put("columns", List.copyOf(node.columns.values()));
        }
        if (entry.size() > 1) {
            propertiesOf(node).add(entry);
        }
        node.tests.forEach(test -> writeTest(node, test));
    }

    private Map<String, Object> config(PlannedNode node, TransactionMode mode) {
        Map<String, Object> config = new LinkedHashMap<>(node.config);
        if (node.ownsTable) {
            ScriptTable table = node.table.orElseThrow();
            if (!table.database().isEmpty()) {
                config.put("database", table.database());
            }
            if (!table.name().equals(node.name) && (!table.isVolatile() || node.is("ephemeral"))) {
                config.put("alias", table.name());
            }
        }
        if (node.script.mode() != mode || project.earlier().exist()) {
            config.put("tmode", node.script.mode().name());
        }
        if (node.is("script") && !unparsed(node).isEmpty()) {
            config.put("offline_check", false);
        }
        List<String> before = unreferenced(node);
        if (!before.isEmpty()) {
            config.put("depends_on", before);
        }
        return config;
    }

    private static List<ScriptStep> unparsed(PlannedNode node) {
        return node.steps.stream()
                .filter(step -> step.statement.isEmpty() && !step.readsFile())
                .toList();
    }

    private void reportChanges(PlannedNode node) {
        if (node.is("script")) {
            report.changed("A script model is only as atomic as its requests.", node.name);
            for (ScriptStep step : unparsed(node)) {
                report.manual(
                        step.position,
                        "Our parser cannot read this request, so it goes to Teradata as it is written and the local target refuses it. Put #ref around its tables, so that it runs in order.");
            }
        } else if (node.is("table") && node.table.orElseThrow().isVolatile()) {
            report.changed(
                    "A volatile table that must be a table is a permanent one, in the profile's schema.", node.name);
        } else if (node.config.containsKey("managed")) {
            report.changed(
                    "The scripts do not create the table, so it is managed: false. The local target makes it from the node's columns, or from src/test/sources/DATABASE/TABLE.sql.",
                    node.name);
        }
        if (node.lists.containsKey("export")
                || node.steps.stream().anyMatch(step -> step.is(Query.class) && step.writesFile())) {
            report.changed(
                    "An export is delimited text with ISO dates, not a padded report. It replaces its file, whose path starts at the project's root.",
                    node.name);
        }
    }

    /** A load has no template, so its config stands in YAML. */
    private Map<String, Object> loadSettings(PlannedNode load, Map<String, Object> config) {
        Map<String, Object> settings = new LinkedHashMap<>(config);
        settings.putAll(load.lists);
        settings.replaceAll((key, value) -> rendered(load, value, text -> vars.inYaml(text, load.position())));
        return settings;
    }

    private void writeModel(PlannedNode model, Map<String, Object> config) {
        String body = rendered(model, model.body);
        String header = TemplateText.config(configEntries(model, config));
        String path = model.isRoutine
                ? "src/main/routines/" + model.name
                : "src/main/models/" + model.script.name() + "/" + model.name;
        project.add(path + ".sql", config.isEmpty() ? body : header + "\n\n" + body);
    }

    private List<Object> propertiesOf(PlannedNode node) {
        String name = node.script.name();
        String section = node.isLoad ? "loads" : "models";
        String path = node.isLoad ? "src/main/loads/" + name + ".yml" : "src/main/models/" + name + "/" + name + ".yml";
        return properties
                .computeIfAbsent(path, absent -> new LinkedHashMap<>())
                .computeIfAbsent(section, absent -> new ArrayList<>());
    }

    /** A test reads only its node's table. */
    private void writeTest(PlannedNode node, PlannedNode.Text test) {
        SqlWriter out = new SqlWriter(vars, node.position(), table -> {
            boolean renamed = table.isVolatile() && !table.name().equals(node.name);
            return Optional.of(new SqlWriter.Link(TableLinker.ref(node), renamed));
        });
        test.accept(out);
        project.add("src/test/sql/" + node.name + "_row_count.sql", out.template.toString());
    }

    /** The names of the nodes that must come first, and that no ref leads to. */
    private static List<String> unreferenced(PlannedNode node) {
        return node.after.stream()
                .filter(other -> !node.reaches(other, each -> each.equals(node) ? each.refs.stream() : each.parents()))
                .map(other -> other.name)
                .toList();
    }

    /** A value for YAML, with its SQL rendered and {@code plain} applied to its other text. */
    private Object rendered(PlannedNode node, Object value, UnaryOperator<String> plain) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> result = new LinkedHashMap<>();
            map.forEach((key, inner) -> result.put(key, rendered(node, inner, plain)));
            return result;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(inner -> rendered(node, inner, plain)).toList();
        }
        if (value instanceof PlannedNode.Text sql) {
            return rendered(node, sql);
        }
        return value instanceof String text ? plain.apply(text) : value;
    }

    private String rendered(PlannedNode node, PlannedNode.Text sql) {
        SqlWriter out = new SqlWriter(vars, node.position(), table -> linker.link(node, table));
        sql.accept(out);
        return out.template.toString().strip().replaceAll("[ \\t]+\\n", "\n");
    }

    private List<String> configEntries(PlannedNode node, Map<?, ?> config) {
        return config.entrySet().stream()
                .map(entry -> TemplateText.literal(entry.getKey()) + ": " + inConfig(node, entry.getValue()))
                .toList();
    }

    /** A value as Velocity writes it inside {@code #config}. */
    private String inConfig(PlannedNode node, Object value) {
        if (value instanceof PlannedNode.Text sql) {
            return sqlInConfig(node, sql);
        }
        if (value instanceof Map<?, ?> map) {
            return "{" + String.join(", ", configEntries(node, map)) + "}";
        }
        if (value instanceof List<?> list) {
            return list.stream().map(inner -> inConfig(node, inner)).collect(joining(", ", "[", "]"));
        }
        return value instanceof String text ? vars.inConfig(text, node.position()) : TemplateText.literal(value);
    }

    /** A ref inside a config's text does not order the run, so its node is moved among those that need ordering. */
    private String sqlInConfig(PlannedNode node, PlannedNode.Text sql) {
        Set<PlannedNode> before = Set.copyOf(node.refs);
        String template = rendered(node, sql);
        node.refs.stream().filter(other -> !before.contains(other)).forEach(node.after::add);
        node.refs.retainAll(before);
        return TemplateText.literal(template);
    }
}
