package io.teradatamodels.migrate.batch.node;

import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableElement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What all the scripts of an import say of their tables. */
public final class TableInventory {
    private final Map<ScriptTable, Set<ImportedScript>> writers = new HashMap<>();
    private final Map<ScriptTable, Integer> routines = new HashMap<>();
    private final Set<ScriptTable> staged = new HashSet<>();
    private final Set<ScriptTable> filled = new HashSet<>();
    private final Set<ScriptTable> appendedTo = new HashSet<>();
    private final Map<ScriptTable, List<ScriptStep>> creations = new HashMap<>();
    private final Map<ScriptTable, TableDefinition> definitions = new HashMap<>();

    private final Map<ScriptTable, Map<String, Object>> assigned = new HashMap<>();

    private final Map<ScriptTable, Set<ScriptTable>> views = new HashMap<>();

    /** The tables that a script which stays whole, or a node of an earlier import, has a hand in. */
    private final Set<ScriptTable> shared = new HashSet<>();

    public TableInventory(List<ParsedScript> scripts) {
        for (ParsedScript parsed : scripts) {
            for (ScriptStep step : parsed.steps()) {
                step.target().ifPresent(table -> add(table, step, parsed.script));
                step.routine().ifPresent(routine -> routines.merge(routine, 1, Integer::sum));
            }
            appendedTo.addAll(parsed.tablesOnlyAppendedTo());
        }
    }

    private void add(ScriptTable table, ScriptStep step, ImportedScript script) {
        if (step.fills()) {
            filled.add(table);
        }
        if (step.changesRows() || step.is(Definition.AlterTable.class) || step.is(Definition.CreateIndex.class)) {
            writers.computeIfAbsent(table, absent -> Collections.newSetFromMap(new IdentityHashMap<>()))
                    .add(script);
        }
        if (step.is(Definition.CreateView.class)) {
            views.computeIfAbsent(table, absent -> new HashSet<>()).addAll(step.reads());
        }
        step.as(Modification.Update.class).ifPresent(update -> addAssignedTypes(table, update));
        if (step.is(Definition.CreateTable.class)) {
            creations.computeIfAbsent(table, absent -> new ArrayList<>()).add(step);
            TableDefinition.of(step, script.mode()).ifPresent(definition -> definitions.put(table, definition));
        }
    }

    private void addAssignedTypes(ScriptTable table, Modification.Update update) {
        for (Modification.Assignment assignment : update.assignments()) {
            String column = assignment.column().name().key();
            type(assignment.value())
                    .ifPresent(type -> assigned.computeIfAbsent(table, absent -> new LinkedHashMap<>())
                            .put(column, type));
        }
    }

    /** Whether just one statement defines a routine of this name. */
    public boolean isRoutine(ScriptTable name) {
        return routines.getOrDefault(name, 0) == 1;
    }

    /** Notes a table that the import adds, to hold a file as it is. */
    public void stage(ScriptTable table) {
        staged.add(table);
    }

    /** Keeps any model from standing for a table. Says whether that is news. */
    public boolean share(ScriptTable table) {
        return shared.add(table);
    }

    /** What a step reads, with what the scripts' own views among that read. */
    Set<ScriptTable> readBy(ScriptStep step) {
        Set<ScriptTable> found = new LinkedHashSet<>(step.reads());
        for (Deque<ScriptTable> pending = new ArrayDeque<>(found); !pending.isEmpty(); ) {
            views.getOrDefault(pending.remove(), Set.of()).stream()
                    .filter(found::add)
                    .forEach(pending::add);
        }
        return found;
    }

    /** Whether a step reads a table, or something that looks like a view of it. */
    public boolean reads(ScriptStep step, ScriptTable table) {
        return readBy(step).stream()
                .anyMatch(read -> read.equals(table) || (isUnknown(read) && read.looksLikeViewOf(table)));
    }

    /** Whether a step could read a table, as it could through any relation that may be a view which we cannot see into. */
    public boolean mayRead(ScriptStep step, ScriptTable table) {
        return readBy(step).stream().anyMatch(read -> read.equals(table) || (isUnknown(read) && !table.isVolatile()));
    }

    private boolean isUnknown(ScriptTable relation) {
        return !relation.isVolatile()
                && !staged.contains(relation)
                && !creations.containsKey(relation)
                && !views.containsKey(relation)
                && !writers.containsKey(relation);
    }

    public boolean isFilled(ScriptTable table) {
        return filled.contains(table);
    }

    /** Whether some script fills a table, and does nothing about the rows that are there. */
    public boolean isAppendedTo(ScriptTable table) {
        return appendedTo.contains(table);
    }

    public boolean isCreated(ScriptTable table) {
        return creations.containsKey(table);
    }

    /** Whether one model can stand for all that the scripts do to a table. */
    public boolean isSimple(ScriptTable table) {
        return !shared.contains(table)
                && writers.getOrDefault(table, Set.of()).size() <= 1
                && creations.getOrDefault(table, List.of()).size() == (definitions.containsKey(table) ? 1 : 0);
    }

    public Optional<TableDefinition> definition(ScriptTable table) {
        return Optional.ofNullable(definitions.get(table));
    }

    /** Its columns, even where a contract could not say all of its DDL. */
    public List<TableElement.Column> columns(ScriptTable table) {
        return creations.getOrDefault(table, List.of()).stream()
                .limit(1)
                .flatMap(step -> step.as(Definition.CreateTable.class).orElseThrow().elements().stream())
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
    }

    /** The types that UPDATEs show some of its columns to have. */
    public Map<String, Object> assignedTypes(ScriptTable table) {
        return assigned.getOrDefault(table, Map.of());
    }

    private static Optional<String> type(Expression value) {
        if (value instanceof Expression.BuiltIn now) {
            return switch (now.keyword()) {
                case "DATE", "CURRENT_DATE" -> Optional.of("DATE");
                case "CURRENT_TIMESTAMP" ->
                    Optional.of("TIMESTAMP(" + now.precision().orElse(6) + ")");
                default -> Optional.empty();
            };
        }
        if (value instanceof Expression.Subquery inner
                && inner.query().body() instanceof Select select
                && select.items().get(0) instanceof Select.Column column
                && column.expression() instanceof Expression.FunctionCall call
                && call.name().text().equalsIgnoreCase("COUNT")) {
            return Optional.of("BIGINT");
        }
        return value instanceof Expression.StringLiteral text && text.value().matches("[A-Za-z].*")
                ? Optional.of("VARCHAR(" + Math.max(255, text.value().length()) + ")")
                : Optional.empty();
    }
}
