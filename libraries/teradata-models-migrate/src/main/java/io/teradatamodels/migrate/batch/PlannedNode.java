package io.teradatamodels.migrate.batch;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The builder of a node that the import will write. Its SQL is written last, once it is known which node builds each
 * table.
 */
final class PlannedNode {
    /** Writes some SQL of the node. */
    interface Text extends Consumer<SqlWriter> {}

    final ImportedScript script;
    /** The table that it builds, if it builds one. */
    final Optional<ScriptTable> table;

    final List<ScriptStep> steps = new ArrayList<>();
    /** Values may hold {@link VariableMarks}, or be a {@link Text}. */
    final Map<String, Object> config = new LinkedHashMap<>();
    /** Settings that are easier to read in YAML, such as hooks, each of which is a list. */
    final Map<String, List<Object>> lists = new LinkedHashMap<>();

    final Map<Name, Map<String, Object>> columns = new LinkedHashMap<>();
    final Map<String, List<Object>> properties = new LinkedHashMap<>();
    final List<Text> tests = new ArrayList<>();
    /** The nodes that must run first, whether or not it reads them. */
    final Set<PlannedNode> after = new LinkedHashSet<>();

    final Set<PlannedNode> refs = new LinkedHashSet<>();
    Text body = out -> {};
    String name = "";
    boolean isLoad;
    /** Whether it is a BTEQ script that goes into the project as it is. */
    boolean isWhole;

    /** Whether such a script must not run until a person has seen to it. */
    boolean isUnfinished;

    /** Whether it is a script that makes its own volatile tables. */
    boolean keepsVolatiles;
    /** Whether it is built under its table's name. Of several nodes that write one table, only the last can be. */
    boolean ownsTable;

    PlannedNode(ImportedScript script, Optional<ScriptTable> table) {
        this.script = script;
        this.table = table;
        this.ownsTable = table.isPresent();
    }

    static PlannedNode scriptModel(ImportedScript script, Optional<ScriptTable> table) {
        PlannedNode node = new PlannedNode(script, table);
        node.config.put("materialized", "script");
        return node;
    }

    /** How the report names it. */
    String description() {
        if (isLoad) {
            return "the load " + name;
        }
        if (isWhole) {
            return "the script " + name;
        }
        return "the " + config.getOrDefault("incremental_strategy", config.get("materialized")) + " model " + name;
    }

    /** Whether it is a view with nothing around it, whose place among other such views only their refs decide. */
    boolean isPlainView() {
        return is("view")
                && lists.isEmpty()
                && tests.isEmpty()
                && steps.stream().noneMatch(step -> step.handling.stopsOnError());
    }

    Stream<PlannedNode> parents() {
        return Stream.concat(refs.stream(), after.stream());
    }

    void removeConfig(String... keys) {
        List.of(keys).forEach(config::remove);
    }

    boolean is(String materialization) {
        return materialization.equals(config.get("materialized"));
    }

    /** Whether it only creates its table. */
    boolean onlyDefines() {
        return is("script")
                && table.isPresent()
                && !steps.isEmpty()
                && steps.stream().noneMatch(ScriptStep::changesRows)
                && steps.stream().anyMatch(step -> step.is(Definition.CreateTable.class));
    }

    Position position() {
        return steps.isEmpty() ? script.start() : steps.get(0).position;
    }

    void add(String key, Object value) {
        lists.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
    }

    Map<String, Object> column(Name column) {
        return columns.computeIfAbsent(column, absent -> YamlText.map("name", column.text()));
    }

    void addToColumn(Name column, String key, Object value) {
        YamlText.addOnce(column(column), key, value);
    }

    /** Adds a test that some columns are unique. Unless a unique index makes that {@code sure}, the test only warns. */
    void suggestUnique(List<Name> key, boolean sure) {
        Map<String, Object> settings = sure ? YamlText.map() : YamlText.map("config", Map.of("severity", "warn"));
        if (key.size() == 1) {
            if (!String.valueOf(column(key.get(0)).get("data_tests")).contains("unique")) {
                addToColumn(key.get(0), "data_tests", sure ? "unique" : Map.of("unique", settings));
            }
        } else if (!properties.containsKey("data_tests") || sure) {
            settings.put("combination_of_columns", key.stream().map(Name::text).toList());
            properties
                    .computeIfAbsent("data_tests", absent -> new ArrayList<>())
                    .add(Map.of("unique_combination_of_columns", settings));
        }
    }

    boolean reaches(PlannedNode other, Function<PlannedNode, Stream<PlannedNode>> parents) {
        Set<PlannedNode> seen = new HashSet<>();
        for (Deque<PlannedNode> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
            parents.apply(pending.pop()).filter(seen::add).forEach(pending::push);
        }
        return seen.contains(other);
    }
}
