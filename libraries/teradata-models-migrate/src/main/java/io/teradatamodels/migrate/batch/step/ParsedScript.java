package io.teradatamodels.migrate.batch.step;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A script whose requests have been parsed. */
public final class ParsedScript {

    public final ImportedScript script;
    private final ScriptVariables vars;
    private final Map<Name, ScriptTable> volatiles = new HashMap<>();
    private final Map<ScriptAction.Request, List<ScriptStep>> parsed = new LinkedHashMap<>();

    private final Map<ScriptStep, ScriptTable> stagingTables = new HashMap<>();
    private final Set<ScriptTable> takenTables;

    /** {@code takenTables} is shared by the scripts of an import, so that each file gets a staging table of its own. */
    public ParsedScript(ImportedScript script, ScriptVariables vars, Set<ScriptTable> takenTables) {
        this.takenTables = takenTables;
        this.script = script;
        this.vars = vars;
        List<ScriptAction.Request> requests = script.actions().stream()
                .map(ScriptAction::withoutCondition)
                .filter(ScriptAction.Request.class::isInstance)
                .map(ScriptAction.Request.class::cast)
                .toList();
        for (ScriptAction.Request request : requests) {
            ScriptStep.parse(request.sql()).orElse(List.of()).forEach(this::noteVolatileTable);
        }
        requests.forEach(request -> parsed.put(request, parse(request)));
    }

    private void noteVolatileTable(Statement statement) {
        if (statement instanceof Definition.CreateTable create
                && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE) {
            Name name = create.name().name().name();
            volatiles.put(name, new ScriptTable("", name.text(), true, script.start() + " " + name.key()));
        }
    }

    public List<ScriptStep> parse(ScriptAction.Request request) {
        return ScriptStep.of(request, volatiles, vars);
    }

    public List<ScriptStep> steps(ScriptAction.Request request) {
        return requireNonNull(parsed.get(request));
    }

    public List<ScriptStep> steps() {
        return parsed.values().stream().flatMap(List::stream).toList();
    }

    /**
     * The permanent tables that it creates and leaves empty. A script with any is taken for one that sets tables up, and was not meant to run
     * every day.
     */
    public List<ScriptTable> tablesOnlyDefined() {
        List<ScriptStep> steps = steps();
        return steps.stream()
                .filter(ScriptStep::createsEmptyTable)
                .flatMap(step -> step.target().stream())
                .filter(table -> !table.isVolatile()
                        && steps.stream()
                                .noneMatch(step ->
                                        step.changesRows() && step.target().equals(Optional.of(table))))
                .toList();
    }

    /** The tables that it fills, and on which it does nothing but insert and upkeep. */
    public List<ScriptTable> tablesOnlyAppendedTo() {
        List<ScriptStep> steps = steps();
        return steps.stream()
                .filter(ScriptStep::fills)
                .flatMap(step -> step.target().stream())
                .filter(table -> steps.stream()
                        .filter(step -> step.target().equals(Optional.of(table)))
                        .allMatch(step -> step.isUpkeep()
                                || step.is(Modification.InsertSelect.class)
                                || step.is(Modification.InsertValues.class)))
                .toList();
    }

    /** What a person must settle before a step may run in every build, if it drops a table that the script leaves empty. */
    public Optional<String> doubtAboutDrop(ScriptStep step) {
        return step.target()
                .filter(table ->
                        step.is(Definition.Drop.class) && tablesOnlyDefined().contains(table))
                .map(table ->
                        "Check that every build should empty " + table + ", which this script drops and creates.");
    }

    /** The table that holds the file of a step as it is, before the step's own table gets its rows. */
    public ScriptTable stagingTable(ScriptTable target, ScriptStep step) {
        String database = target.isVolatile() ? step.request.database() : target.database();
        return stagingTables.computeIfAbsent(
                step,
                absent -> ScriptTable.of(
                        database,
                        FreeNames.first(
                                target.name() + "_file", name -> takenTables.add(ScriptTable.of(database, name, vars))),
                        vars));
    }
}
