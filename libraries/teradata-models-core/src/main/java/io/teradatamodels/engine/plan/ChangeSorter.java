package io.teradatamodels.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.manifest.ColumnChanges;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.engine.migration.Migrator;
import io.teradatamodels.engine.migration.PendingMigrations;
import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.materialize.RenameGuard;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gathers the changes of a rehearsed build: its migrations, its hooks, its nodes, and the nodes that it no longer has. */
record ChangeSorter(Rehearsal rehearsal, RehearsalRunner.Played played, BuildOptions options) {
    private static final String MIGRATIONS = "migrations";
    private static final int LONGEST_LIST = 300;

    /**
     * Gives them from the worst down.
     *
     * @param actions what the build does to each node's relation, in the order of the nodes
     * @param sinceState the differences from the state, if there is one
     */
    List<PlannedChange> sort(Map<CompiledNode, String> actions, List<ColumnChanges.Line> sinceState) {
        List<PlannedChange> changes = new ArrayList<>(migrations());
        changes.addAll(hooks());
        sinceState.forEach(line -> changes.add(sinceState(line)));
        NodeRisks risks = new NodeRisks(rehearsal, played, options);
        actions.forEach((node, action) -> {
            Set<Name> reported = sinceState.stream()
                    .filter(line -> line.node()
                            .filter(other -> other.index() == node.index())
                            .isPresent())
                    .flatMap(line -> line.column().stream())
                    .collect(toSet());
            List<PlannedChange> own = risks.of(node, reported);
            changes.addAll(
                    own.isEmpty() && reported.isEmpty() && !wasSkipped(node)
                            ? List.of(new PlannedChange(node.name(), Risk.SAFE, action, List.of()))
                            : own);
        });
        List<String> skipped = actions.keySet().stream()
                .filter(this::wasSkipped)
                .map(CompiledNode::name)
                .toList();
        if (!skipped.isEmpty()) {
            changes.add(new PlannedChange(
                    Words.count(skipped.size(), "node"),
                    Risk.UNCHECKED,
                    "Not rehearsed, because something before failed: "
                            + StringUtils.abbreviate(String.join(", ", skipped), LONGEST_LIST) + ".",
                    List.of()));
        }
        rehearsal.abandoned().stream()
                .filter(entry ->
                        sinceState.stream().noneMatch(line -> line.name().equalsIgnoreCase(entry.node())))
                .forEach(entry -> changes.add(new PlannedChange(
                        entry.node(),
                        Risk.BREAKING,
                        entry.node() + " is removed. " + entry.relation() + " stays until you prune it.",
                        List.of())));
        return changes.stream()
                .sorted(Comparator.comparing(PlannedChange::risk))
                .toList();
    }

    private boolean wasSkipped(CompiledNode node) {
        return requireNonNull(played.results().get(node.id())).status() == Status.SKIPPED;
    }

    private PlannedChange sinceState(ColumnChanges.Line line) {
        List<String> exposures = line.node()
                .flatMap(node -> line.column()
                        .map(column -> new ExposureReach(rehearsal.compilation()).of(node.relation(), column)))
                .orElse(List.of());
        return new PlannedChange(line.name(), Risk.BREAKING, line.text(), exposures);
    }

    private List<PlannedChange> migrations() {
        PendingMigrations pending = rehearsal.migrations();
        List<PlannedChange> changes = new ArrayList<>();
        for (Diagnostic refusal : pending.refusals()) {
            String subject = rehearsal.compilation().project().migrations().stream()
                    .filter(file -> refusal.isIn(file.position().file()))
                    .findFirst()
                    .map(MigrationFile::name)
                    .orElse(MIGRATIONS);
            changes.add(new PlannedChange(
                    subject, Risk.BOUND_TO_FAIL, refusal.message() + " " + refusal.hint(), List.of()));
        }
        MigrationRisks risks = new MigrationRisks(rehearsal);
        boolean stopped = !pending.refusals().isEmpty();
        for (MigrationFile file : pending.files()) {
            MigrationScript script = pending.scripts().get(file);
            List<PlannedChange> own = new ArrayList<>(
                    script == null
                            ? List.of(unchecked(file, "Its SQL depends on what the target will hold when it runs."))
                            : risks.of(script));
            if (!played.migrated().contains(file)) {
                own.add(stopped ? unchecked(file, "It was not rehearsed to its end.") : failure(file));
                stopped = true;
            }
            changes.addAll(
                    own.isEmpty()
                            ? List.of(new PlannedChange(
                                    file.name(), Risk.SAFE, "It runs, and changes no stored value.", List.of()))
                            : own);
        }
        return changes;
    }

    private static PlannedChange unchecked(MigrationFile file, String why) {
        return new PlannedChange(file.name(), Risk.UNCHECKED, why, List.of());
    }

    /** A request's hint is about resuming, which a rehearsal has no need of. */
    private PlannedChange failure(MigrationFile file) {
        String log = Migrator.logPath(file);
        List<Diagnostic> problems = operations()
                .filter(result -> result.name().equals(MIGRATIONS))
                .flatMap(result -> result.problems().stream())
                .map(problem -> played.failure(log).isEmpty()
                        ? problem
                        : Diagnostic.error(
                                "Line " + problem.position().map(Position::line).orElse(1) + ": " + problem.message(),
                                ""))
                .toList();
        boolean readsRows = file.template().content().contains("db.query")
                || played.failure(MIGRATIONS + ".sql").isPresent();
        Risk risk = readsRows ? Risk.UNCHECKED : new FailureJudge(rehearsal, played).of(log, true);
        return new PlannedChange(file.name(), risk, NodeRisks.explain(risk, problems), List.of());
    }

    private List<PlannedChange> hooks() {
        return operations()
                .filter(result -> !result.name().equals(MIGRATIONS))
                .map(result -> {
                    Risk risk = new FailureJudge(rehearsal, played)
                            .of(result.name() + ".sql", result.name().equals(RenameGuard.STEP));
                    return new PlannedChange(
                            result.name(), risk, NodeRisks.explain(risk, result.problems()), List.of());
                })
                .toList();
    }

    private Stream<NodeResult> operations() {
        return played.results().values().stream()
                .filter(result -> result.entry().isOperation())
                .sorted(Comparator.comparing(NodeResult::name));
    }
}
