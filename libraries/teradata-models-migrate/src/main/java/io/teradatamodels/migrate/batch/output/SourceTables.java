package io.teradatamodels.migrate.batch.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The tables that the new project reads as sources, and the file that declares them. */
final class SourceTables {
    private static final String OF_DEFAULT_DATABASE = "default_database";

    private final TableInventory inventory;
    private final ScriptVariables vars;
    private final Set<ScriptTable> builtHere;
    private final Map<ScriptTable, Resource> declared;

    /** Each table as it was first spelt, with the place that first reads it. */
    private final Map<ScriptTable, Position> tables = new LinkedHashMap<>();

    /** {@code declared} are the sources of earlier imports. */
    SourceTables(
            TableInventory inventory,
            ScriptVariables vars,
            Set<ScriptTable> builtHere,
            Map<ScriptTable, Resource> declared) {
        this.declared = declared;
        this.inventory = inventory;
        this.vars = vars;
        this.builtHere = builtHere;
    }

    /** Makes a table a source, and gives the {@code #source} that names it. */
    String directive(ScriptTable table, Position reader) {
        Resource earlier = declared.get(table);
        if (earlier != null) {
            return "#source(%s, %s)"
                    .formatted(
                            TemplateText.literal(StringUtils.substringBefore(earlier.name(), '.')),
                            TemplateText.literal(StringUtils.substringAfter(earlier.name(), '.')));
        }
        tables.putIfAbsent(table, reader);
        ScriptTable firstSpelling =
                tables.keySet().stream().filter(table::equals).findFirst().orElseThrow();
        return "#source(%s, %s)"
                .formatted(
                        TemplateText.literal(sourceName(firstSpelling)),
                        TemplateText.literal(VariableMarks.plain(firstSpelling.name())));
    }

    /** A source is named after its database, as that was first spelt. */
    private String sourceName(ScriptTable table) {
        String database = tables.keySet().stream()
                .map(ScriptTable::database)
                .filter(table.database()::equalsIgnoreCase)
                .findFirst()
                .orElse("");
        return database.isEmpty() ? OF_DEFAULT_DATABASE : VariableMarks.plain(database);
    }

    /** Says of an earlier source that a node now builds its table. The last in its file comes first, so that no line has moved. */
    private void markBuiltHere(NewProject project) {
        declared.entrySet().stream()
                .filter(source -> builtHere.contains(source.getKey())
                        && !source.getValue().config().flag("built_here", false))
                .map(source -> source.getValue().position())
                .sorted(Comparator.reverseOrder())
                .forEach(name -> project.extend(name.file(), yaml -> withBuiltHere(yaml, name)));
    }

    /** A table that is not written as an import writes it is left to the compiler, which says what it needs. */
    private static String withBuiltHere(String yaml, Position name) {
        List<String> lines = new ArrayList<>(yaml.lines().toList());
        String before = StringUtils.left(lines.get(name.line() - 1), name.column() - 1);
        if (before.matches("[ -]*name: +")) {
            lines.add(name.line(), " ".repeat(before.indexOf("name")) + "built_here: true");
        }
        return String.join("\n", lines) + "\n";
    }

    void write(NewProject project) {
        markBuiltHere(project);
        if (tables.isEmpty()) {
            return;
        }
        Map<String, List<ScriptTable>> bySource =
                tables.keySet().stream().collect(groupingBy(this::sourceName, LinkedHashMap::new, toList()));
        List<Object> sources = new ArrayList<>();
        bySource.forEach((name, own) -> sources.add(source(name, own, project)));
        project.add(
                "src/main/models/sources.yml",
                "# To build on the local target, put sample rows in src/test/sources/SOURCE/TABLE.csv.\n"
                        + YamlText.document(Map.of("sources", sources)));
    }

    private Map<String, Object> source(String name, List<ScriptTable> own, NewProject project) {
        Map<String, Object> source = YamlText.map("name", name);
        ScriptTable first = own.get(0);
        if (first.database().isEmpty()) {
            source.put("schema", "{{ target.schema }}");
        } else if (!first.database().equals(name)) {
            source.put("schema", vars.inYaml(first.database(), requireNonNull(tables.get(first))));
        }
        source.put(
                "tables", own.stream().map(table -> table(name, table, project)).toList());
        return source;
    }

    private Map<String, Object> table(String source, ScriptTable table, NewProject project) {
        String name = VariableMarks.plain(table.name());
        Map<String, Object> entry = YamlText.map("name", name);
        if (!name.equals(table.name())) {
            entry.put("identifier", vars.inYaml(table.name(), requireNonNull(tables.get(table))));
        }
        if (builtHere.contains(table)) {
            entry.put("built_here", true);
        }
        List<Map<String, Object>> columns = new ArrayList<>();
        for (TableElement.Column column : inventory.columns(table)) {
            column.type()
                    .ifPresent(type ->
                            columns.add(YamlText.map("name", column.name().text(), "data_type", type.sql())));
        }
        Map<String, Object> assigned = inventory.assignedTypes(table);
        if (!columns.isEmpty()) {
            entry.put("columns", columns);
        } else if (!assigned.isEmpty()) {
            project.add(
                    "src/test/sources/" + source + "/" + name + ".yml",
                    "# The sample's own values would make these too small for what the scripts put there.\n"
                            + YamlText.document(Map.of("column_types", assigned)));
        }
        return entry;
    }
}
