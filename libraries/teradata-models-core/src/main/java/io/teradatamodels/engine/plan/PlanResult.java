package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * What a plan found.
 *
 * @param statements the file that holds what a build would send
 * @param report the file of Markdown
 */
public record PlanResult(Path statements, Path report, List<PlannedChange> changes) {
    private static final int LONGEST_LIST = 300;

    /** A sentence on why the plan counts as failed, if it does. */
    public Optional<String> failure() {
        String subjects = changes.stream()
                .filter(PlannedChange::blocks)
                .map(PlannedChange::subject)
                .distinct()
                .collect(joining(","));
        if (subjects.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                "The plan has changes that are destructive or bound to fail. Mend them, or accept them with -Dteradata.acknowledge="
                        + StringUtils.abbreviate(subjects, LONGEST_LIST));
    }
}
