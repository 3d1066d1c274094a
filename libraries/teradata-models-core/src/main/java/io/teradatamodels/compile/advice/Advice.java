package io.teradatamodels.compile.advice;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Project;

/** Gives advice about one node, unless its config says not to, or it belongs to a package, which nobody here can mend. */
public record Advice(CompiledNode node, Project project, Problems problems) {
    void give(Topic topic, Position position, String message, String hint) {
        boolean ignored = node.config().texts("ignore_advice").stream().anyMatch(topic.warningName()::equalsIgnoreCase);
        if (!ignored && node.project().equals(project.name())) {
            problems.warning(
                    topic,
                    position,
                    message,
                    hint + " To hear no more of it, add " + topic.warningName() + " to the config ignore_advice.");
        }
    }
}
