package io.teradatamodels.migrate.batch.plan;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import java.util.List;
import java.util.Optional;

/** Keeps a BTEQ script in one piece, as a file in src/main/scripts. */
public record WholeScriptPlanner(ParsedScript parsed) {
    /** {@code reason} says why the script cannot be taken apart. */
    public ScriptPlan plan(String reason) {
        ScriptFindings findings = new ScriptFindings();
        PlannedNode node = PlannedNode.scriptModel(parsed.script, Optional.empty());
        node.isWhole = true;
        node.steps.addAll(parsed.steps());
        findings.add(report -> report.kept(
                parsed.script.start(), "The script stays whole, as " + node.name + ".bteq, because " + reason + "."));
        node.steps.forEach(step -> findings.converted(step, node));
        for (ScriptAction action : parsed.script.actions()) {
            if (action.withoutCondition() instanceof ScriptAction.Unfinished unfinished) {
                leaveUnfinished(node, action.position(), unfinished.whatToDo(), findings);
            } else if (!(action instanceof ScriptAction.Request)) {
                String name = action instanceof ScriptAction.Command command
                        ? command.command().name()
                        : "IF";
                findings.add(
                        report -> report.kept(action.position(), "." + name + ": in the script " + node.name + "."));
            }
        }
        for (ScriptStep step : node.steps) {
            parsed.doubtAboutDrop(step).ifPresent(doubt -> leaveUnfinished(node, step.position, doubt, findings));
        }
        return new ScriptPlan(List.of(node), findings);
    }

    private static void leaveUnfinished(PlannedNode node, Position position, String whatToDo, ScriptFindings findings) {
        node.isUnfinished = true;
        findings.add(report -> report.manual(
                position, whatToDo + " Then take out the first lines of " + node.name + ".bteq, which stop it."));
    }
}
