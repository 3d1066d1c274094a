package io.teradatamodels.engine.backlog;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.bteq.Assignments;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.StrategySpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Chooses the later dates to build again, and the nodes for each, when a run adds its rows after theirs. */
record ReplayPlanner(Compilation compilation, LaterBuilds builds, DateUse dates, UnfinishedRun run, Replays replays) {
    /**
     * Has the later dates of some nodes applied again, where the run's rows are about to take the place of theirs. Gives a warning for each
     * reader of theirs that stays as another run built it.
     */
    List<String> replay(List<CompiledNode> nodes) {
        Set<Integer> own = nodes.stream().map(CompiledNode::index).collect(toSet());
        List<CompiledNode> histories = nodes.stream().filter(NotedRun::lists).toList();
        List<CompiledNode> refreshed = readersToRefresh(nodes);
        DatedExports exports = new DatedExports(compilation);
        List<CompiledNode> exporters = exports.owedBy(run).stream()
                .filter(node -> own.contains(node.index()))
                .toList();
        for (CompiledNode node : histories) {
            Set<Integer> above = compilation.graph().ancestors(node.index());
            boolean readsAHistory = histories.stream().anyMatch(history -> above.contains(history.index()));
            for (NotedRun later : laterToRepeat(node, readsAHistory)) {
                requireAllNotes(node, later);
                replays.add(node, later, run);
                // The tables that it reads must have the run's rows by then, and what the run builds from it goes back
                // in time with it.
                Stream.concat(
                                refreshed.stream().filter(input -> above.contains(input.index())),
                                repeatableBelow(List.of(node))
                                        .filter(reader -> own.contains(reader.index()) && !exporters.contains(reader)))
                        .filter(not(NotedRun::lists))
                        .forEach(other -> replays.add(other, later, run));
            }
        }
        refreshed.forEach(this::replayLastBuild);
        exporters.forEach(exporter -> replayFilesInBetween(exporter, own));
        // These go back to the run's date only to write its files.
        List<CompiledNode> borrowed = exporters.stream()
                .flatMap(exports::withNeededInputs)
                .filter(node -> own.contains(node.index()) && builds.hasALaterDate(node))
                .toList();
        borrowed.forEach(this::replayLastBuild);
        return warnings(
                nodes.stream().filter(not(borrowed::contains)).toList(),
                Stream.concat(nodes.stream(), refreshed.stream())
                        .map(CompiledNode::index)
                        .collect(toSet()));
    }

    private List<String> warnings(List<CompiledNode> changed, Set<Integer> rebuilt) {
        return compilation
                .graph()
                .withDescendants(changed.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE)
                .stream()
                .filter(not(rebuilt::contains))
                .map(compilation::node)
                .filter(node -> node.isBuilt() && !(node.spec() instanceof BuildSpec.View))
                .filter(node -> run.nodes().contains(node.id())
                        && run.doneElsewhereFor(node.id()).isPresent())
                // The retry's error says what these need, which a plain build does not give.
                .filter(node -> !run.notes(UnfinishedRun.Note.SHORT).containsKey(node.id()))
                .map(node -> node.name() + " has since been built for "
                        + builds.lastArguments(node).inputs()
                        + ", so it is left alone. Build it again if it needs what this retry builds.")
                .toList();
    }

    /** Has the dated files after the run's, and before the last one, written again where they were made without the run's rows. */
    private void replayFilesInBetween(CompiledNode exporter, Set<Integer> planned) {
        if (new WayBack(compilation, builds, run).hasLostItsRows(exporter)) {
            return;
        }
        List<CompiledNode> histories =
                compilation.graph().withAncestors(List.of(exporter.index()), Integer.MAX_VALUE).stream()
                        .map(compilation::node)
                        .filter(NotedRun::lists)
                        .toList();
        for (CompiledNode history : histories) {
            Set<Integer> below = compilation.graph().withDescendants(List.of(history.index()), Integer.MAX_VALUE);
            if (Stream.concat(histories.stream(), Stream.of(exporter))
                    .noneMatch(node -> below.contains(node.index()) && dates.readsOtherDates(node, below))) {
                continue;
            }
            for (NotedRun later : builds.wentWithout(history, planned.contains(history.index()))) {
                if (later.arguments().isForEarlierDateThan(builds.lastArguments(exporter))) {
                    new DatedExports(compilation)
                            .withNeededInputs(exporter)
                            .forEach(node -> replays.add(node, later, run));
                    replays.oweFiles(exporter, later);
                }
            }
        }
    }

    private void replayLastBuild(CompiledNode node) {
        builds.lastBuild(node).filter(by -> !builds.isOwn(by)).ifPresent(by -> replays.add(node, by, run));
    }

    /** Has a history built again for each later date, as one that had lacked the run's rows. */
    void replayEachDate(CompiledNode node) {
        for (NotedRun later : laterToRepeat(node, true)) {
            requireAllNotes(node, later);
            replays.add(node, later, run);
        }
    }

    /** Has what was built from a history built again, now that the history has the run's rows. */
    void replayReaders(CompiledNode history) {
        for (int index : compilation.graph().descendants(history.index())) {
            CompiledNode reader = compilation.node(index);
            if (reader.spec() instanceof BuildSpec.Incremental) {
                replayEachDate(reader);
            }
            if (isWorthRepeating(reader) && builds.hasALaterDate(reader)) {
                replayLastBuild(reader);
            }
            if (run.notes(UnfinishedRun.Note.UNWRITTEN).containsKey(reader.id())) {
                replayFilesInBetween(reader, Set.of());
            }
        }
    }

    /** The later runs whose rows of a node would be overwritten, or were made from a history that lacked the run's. */
    private List<NotedRun> laterToRepeat(CompiledNode node, boolean readsAHistory) {
        if (dates.needsItsDatesInOrder(node)) {
            return List.of();
        }
        boolean wasShort = (readsAHistory || dates.carriesForward(node))
                && node.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.ReplaceWhere;
        List<NotedRun> later = new ArrayList<>(builds.others(node)
                .filter(by -> (wasShort
                        ? builds.overtaking(by).storesALaterDate(run, node)
                        : builds.overtaking(by).wouldBeTakenBackBy(run, node)))
                .toList());
        Optional<Assignments> sums = node.resource()
                .script()
                .map(BteqScript::assignments)
                .filter(found -> !found.addedTo().isEmpty());
        if (!later.isEmpty() && sums.isPresent()) {
            requireOnlySums(node, sums.get());
            // The later dates have been added once, and the order of a sum makes no difference.
            return List.of();
        }
        if (!later.isEmpty() && builds.picksByDateAlone(node) && dates.onlyStamps(node)) {
            // A date in between would get the present state in the place of its own.
            later.removeIf(by -> by.arguments().isForEarlierDateThan(builds.lastArguments(node)));
        }
        // Of several runs with one date and the same vars, the last is the one to repeat.
        Collections.reverse(later);
        return later;
    }

    /**
     * What later runs have built from histories to which a retry of some nodes adds. They are built again for their own dates, with their hooks
     * and exports, since those too were short of rows.
     */
    private List<CompiledNode> readersToRefresh(List<CompiledNode> nodes) {
        String date = compilation.run().date().toString();
        Set<Integer> own = nodes.stream().map(CompiledNode::index).collect(toSet());
        return repeatableBelow(nodes.stream().filter(NotedRun::lists).toList())
                .filter(node -> !own.contains(node.index())
                        && run.doneElsewhereFor(node.id())
                                .filter(not(date::equals))
                                .isPresent())
                .toList();
    }

    private Stream<CompiledNode> repeatableBelow(List<CompiledNode> histories) {
        return compilation
                .graph()
                .withDescendants(histories.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE)
                .stream()
                .map(compilation::node)
                .filter(this::isWorthRepeating);
    }

    /** Whether a second build for one date brings what a node stores or sends up to date, and adds nothing twice. */
    private boolean isWorthRepeating(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.View) {
            return !node.settings().exports().isEmpty()
                    || !node.settings().sideStatements().isEmpty();
        }
        return node.spec() instanceof BuildSpec.Table
                || (node.spec() instanceof BuildSpec.Incremental
                        && !node.spec().matchingKey().isEmpty()
                        && !Overtaking.isMicrobatch(node)
                        && !dates.needsItsDatesInOrder(node));
    }

    private void requireOnlySums(CompiledNode script, Assignments assignments) {
        if (!assignments.overwritten().isEmpty()) {
            throw new DiagnosticException(
                    script.position(),
                    "The rows of " + Backlog.arguments(run).describe() + " would overwrite newer values of "
                            + StringUtils.join(assignments.overwritten(), ", ") + " in " + script.name()
                            + ", and to run the later dates again would count them twice in "
                            + StringUtils.join(assignments.addedTo(), ", ") + ". Nothing was built.",
                    "Apply that date's rows by hand, and then delete " + run.file() + ".");
        }
    }

    private void requireAllNotes(CompiledNode node, NotedRun later) {
        if (later.attemptedAt().isAfter(run.startedAt().plus(NotedRun.KEPT))) {
            throw new DiagnosticException(
                    node.position(),
                    "The rows of " + Backlog.arguments(run).describe() + " would overwrite newer ones in " + node.name()
                            + ", and the ledger tells which dates came after a run for only " + NotedRun.KEPT.toDays()
                            + " days. Nothing was built.",
                    "Delete " + run.file() + ". Then build " + node.name()
                            + " for that date and each later one, in order.");
        }
    }
}
