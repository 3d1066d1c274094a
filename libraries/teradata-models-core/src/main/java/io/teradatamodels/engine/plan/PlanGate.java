package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.project.Project;
import io.teradatamodels.report.Console;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Marks the changes that the user has acknowledged, and prints those that are not safe. */
record PlanGate(Project project, Set<String> acknowledged, Console console) {
    List<PlannedChange> pass(List<PlannedChange> found) {
        List<PlannedChange> changes = found.stream()
                .map(change ->
                        acknowledged.stream().anyMatch(word -> means(word, change)) ? change.acknowledge() : change)
                .toList();
        changes.stream().filter(change -> change.risk() != Risk.SAFE).forEach(this::print);
        acknowledged.stream()
                .sorted()
                .filter(word -> changes.stream().noneMatch(change -> means(word, change)))
                .forEach(word ->
                        console.warn("teradata.acknowledge names " + word + ", which has no change that needs it."));
        Map<Risk, Long> counts = changes.stream()
                .collect(Collectors.groupingBy(PlannedChange::risk, TreeMap::new, Collectors.counting()));
        if (!counts.isEmpty()) {
            console.info(counts.entrySet().stream()
                    .map(count -> count.getKey().heading() + ": " + count.getValue())
                    .collect(joining(". ", "", ".")));
        }
        return changes;
    }

    private boolean means(String word, PlannedChange change) {
        return change.needsAcknowledging()
                && (word.equalsIgnoreCase(change.subject())
                        || project.migrations().stream()
                                .anyMatch(file -> file.name().equals(change.subject()) && file.isNamed(word)));
    }

    private void print(PlannedChange change) {
        String exposures =
                change.exposures().isEmpty() ? "" : " Exposures hit: " + String.join(", ", change.exposures()) + ".";
        String line = "%s%s: %s: %s%s"
                .formatted(
                        change.risk().heading(),
                        change.acknowledged() ? " (acknowledged)" : "",
                        change.subject(),
                        change.description(),
                        exposures);
        if (change.blocks()) {
            console.error(line);
        } else {
            console.warn(line);
        }
    }
}
