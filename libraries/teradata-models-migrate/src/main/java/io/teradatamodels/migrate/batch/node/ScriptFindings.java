package io.teradatamodels.migrate.batch.node;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What planning one script has found. It is held back from the report until the plan is final and its nodes have their
 * names.
 */
public final class ScriptFindings {
    private final List<Consumer<ImportReport>> entries = new ArrayList<>();

    public void changed(String change, PlannedNode node) {
        add(report -> report.changed(change, node.name));
    }

    /** A step has become a node itself, or a statement of a script model. */
    public void converted(ScriptStep step, PlannedNode node) {
        add(report -> {
            String text = step + ": " + node.description() + ".";
            if (node.is("script")) {
                report.kept(step.position, text);
            } else {
                report.converted(step.position, text);
            }
        });
    }

    /** A step has become a part of a node, such as "an export" or "the pre_hook". */
    public void converted(ScriptStep step, PlannedNode node, String part) {
        add(report -> report.converted(step.position, step + ": " + part + " of " + node.description() + "."));
    }

    public void dropped(ScriptStep step, String why) {
        add(report -> report.dropped(step.position, step + ": " + why));
    }

    public void add(Consumer<ImportReport> entry) {
        entries.add(entry);
    }

    public void report(ImportReport report) {
        entries.forEach(entry -> entry.accept(report));
    }
}
