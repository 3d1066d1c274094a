package io.teradatamodels.migrate.batch.node;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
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
public final class PlannedNode {
    /** Writes some SQL of the node. */
    public interface Text extends Consumer<SqlWriter> {}

    public final ImportedScript script;
    /** The table that it builds, if it builds one. */
    public final Optional<ScriptTable> table;

    public final List<ScriptStep> steps = new ArrayList<>();
    /** Values may hold {@link VariableMarks}, or be a {@link Text}. */
    public final Map<String, Object> config = new LinkedHashMap<>();
    /** Settings that are easier to read in YAML, such as hooks, each of which is a list. */
    public final Map<String, List<Object>> lists = new LinkedHashMap<>();

    public final Map<Name, Map<String, Object>> columns = new LinkedHashMap<>();
    public final Map<String, List<Object>> properties = new LinkedHashMap<>();
    public final List<Text> tests = new ArrayList<>();
    /** The nodes that must run first, whether or not it reads them. */
    public final Set<PlannedNode> after = new LinkedHashSet<>();

    public final Set<PlannedNode> refs = new LinkedHashSet<>();
    public Text body = out -> {};
    public String name = "";
    public boolean isLoad;

    /** Whether it is a procedure, a function or a macro, whose name then stands as its table. */
    public boolean isRoutine;
    /** Whether it is a BTEQ script that goes into the project as it is. */
    public boolean isWhole;

    /** Whether such a script must not run until a person has seen to it. */
    public boolean isUnfinished;

    /** Whether it is a script that makes its own volatile tables. */
    public boolean keepsVolatiles;
    /** Whether it is built under its table's name. Of several nodes that write one table, only the last can be. */
    public boolean ownsTable;

    public PlannedNode(ImportedScript script, Optional<ScriptTable> table) {
        this.script = script;
        this.table = table;
        this.ownsTable = table.isPresent();
    }

    public static PlannedNode scriptModel(ImportedScript script, Optional<ScriptTable> table) {
        PlannedNode node = new PlannedNode(script, table);
        node.config.put("materialized", "script");
        return node;
    }

    /** How the report names it. */
    String description() {
        if (isLoad) {
            return "the load " + name;
        }
        if (isRoutine) {
            return "the routine " + name;
        }
        if (isWhole) {
            return "the script " + name;
        }
        return "the " + config.getOrDefault("incremental_strategy", config.get("materialized")) + " model " + name;
    }

    /** Whether it is a view with nothing around it, whose place among other such views only their refs decide. */
    public boolean isPlainView() {
        return is("view")
                && lists.isEmpty()
                && tests.isEmpty()
                && steps.stream().noneMatch(step -> step.handling.stopsOnError());
    }

    public Stream<PlannedNode> parents() {
        return Stream.concat(refs.stream(), after.stream());
    }

    public void removeConfig(String... keys) {
        List.of(keys).forEach(config::remove);
    }

    public boolean is(String materialization) {
        return materialization.equals(config.get("materialized"));
    }

    /** Whether it only creates its table. */
    public boolean onlyDefines() {
        return is("script")
                && table.isPresent()
                && !steps.isEmpty()
                && steps.stream().noneMatch(ScriptStep::changesRows)
                && steps.stream().anyMatch(step -> step.is(Definition.CreateTable.class));
    }

    public Position position() {
        return steps.isEmpty() ? script.start() : steps.get(0).position;
    }

    public void add(String key, Object value) {
        lists.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
    }

    public Map<String, Object> column(Name column) {
        return columns.computeIfAbsent(column, absent -> YamlText.map("name", column.text()));
    }

    void addToColumn(Name column, String key, Object value) {
        YamlText.addOnce(column(column), key, value);
    }

    /** Adds a test that some columns are unique. Unless a unique index makes that {@code sure}, the test only warns. */
    public void suggestUnique(List<Name> key, boolean sure) {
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

    public boolean reaches(PlannedNode other, Function<PlannedNode, Stream<PlannedNode>> parents) {
        Set<PlannedNode> seen = new HashSet<>();
        for (Deque<PlannedNode> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
            parents.apply(pending.pop()).filter(seen::add).forEach(pending::push);
        }
        return seen.contains(other);
    }
}
