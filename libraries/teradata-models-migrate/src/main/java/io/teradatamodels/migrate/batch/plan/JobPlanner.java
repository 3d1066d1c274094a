package io.teradatamodels.migrate.batch.plan;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.model.StagedLoad;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.ScriptWriter;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Keeps a job of TPT or of a load utility in one piece, as one script model that follows the loads of its files. Each other table that it fills
 * gets a node too, so that models can ref it.
 */
public final class JobPlanner {
    private final ParsedScript parsed;
    private final ScriptFindings findings = new ScriptFindings();
    private final List<PlannedNode> nodes = new ArrayList<>();

    public JobPlanner(ParsedScript parsed) {
        this.parsed = parsed;
    }

    /** {@code reason} says why the job cannot be taken apart. */
    public ScriptPlan plan(String reason) {
        List<ScriptStep> steps = parsed.steps();
        List<ScriptTable> tables = lastingTables(steps);
        PlannedNode model =
                PlannedNode.scriptModel(parsed.script, tables.stream().reduce((earlier, later) -> later));
        model.steps.addAll(steps);
        model.keepsVolatiles = true;
        List<Consumer<ScriptWriter>> parts = parsed.script.actions().stream()
                .map(action -> part(action, model))
                .toList();
        model.body = out -> {
            ScriptWriter writer = new ScriptWriter(out);
            parts.forEach(part -> part.accept(writer));
        };
        nodes.add(model);
        tables.stream()
                .filter(table -> !model.table.equals(Optional.of(table)))
                .forEach(table -> nodes.add(placeholder(table, model)));
        findings.add(report -> report.kept(
                parsed.script.start(),
                "The job stays in one piece, as the model " + model.name + ", because " + reason + "."));
        steps.forEach(step -> findings.converted(step, model));
        return new ScriptPlan(nodes, findings);
    }

    private Consumer<ScriptWriter> part(ScriptAction action, PlannedNode model) {
        if (!(action instanceof ScriptAction.Request request)) {
            return unfinished(action.position(), ((ScriptAction.Unfinished) action).whatToDo(), model);
        }
        if (request.feed().isEmpty()) {
            Consumer<ScriptWriter> steps = writer -> writer.steps(parsed.steps(request));
            return parsed.steps(request).stream()
                    .flatMap(step -> parsed.doubtAboutDrop(step).stream())
                    .findFirst()
                    .map(doubt -> unfinished(request.position(), doubt, model).andThen(steps))
                    .orElse(steps);
        }
        Optional<StagedLoad.Staging> staging =
                StagedLoad.of(parsed, parsed.steps(request).get(0), findings);
        if (staging.isEmpty()) {
            String file = VariableMarks.shown(request.feed().get().file());
            ScriptStep first = parsed.steps(request).get(0);
            Consumer<ScriptWriter> todo = unfinished(
                    request.position(),
                    "Write a load for " + file + ": " + StagedLoad.objection(parsed, first) + ".",
                    model);
            return todo.andThen(writer -> writer.comment(VariableMarks.shown(request.sql())));
        }
        nodes.add(staging.get().load());
        return writer -> writer.steps(List.of(staging.get().insert()));
    }

    private Consumer<ScriptWriter> unfinished(Position position, String whatToDo, PlannedNode model) {
        findings.add(report -> report.manual(position, whatToDo + " Until then, the model " + model.name + " fails."));
        return writer -> writer.todo(whatToDo);
    }

    /** The tables that the job creates or changes, and does not then drop. */
    private static List<ScriptTable> lastingTables(List<ScriptStep> steps) {
        Set<ScriptTable> tables = new LinkedHashSet<>();
        for (ScriptStep step : steps) {
            if (step.is(Definition.Drop.class)) {
                step.target().ifPresent(tables::remove);
            } else if (step.fills() || step.is(Definition.CreateTable.class)) {
                step.target().filter(table -> !table.isVolatile()).ifPresent(tables::add);
                step.as(Definition.Rename.class).ifPresent(rename -> tables.remove(step.table(rename.from())));
            }
        }
        return List.copyOf(tables);
    }

    private PlannedNode placeholder(ScriptTable table, PlannedNode writer) {
        PlannedNode node = PlannedNode.scriptModel(parsed.script, Optional.of(table));
        node.after.add(writer);
        node.body = out -> out.text("-- The script " + writer.name + " writes this table.");
        return node;
    }
}
