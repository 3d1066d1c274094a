package io.teradatamodels.engine.backlog;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Note;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The incremental models that later runs built without a missed date's rows, and that no retry can mend as they are written. The missed
 * run notes them, and is unfinished until each has been refreshed or can replace its dates.
 */
public final class ShortHistories {
    private final Compilation compilation;
    private final LaterBuilds later;
    private final UnfinishedRun run;
    private final HighWaterMarks marks;
    private final DateUse dates;
    private final WayBack way;
    private final Remedies remedies;

    public ShortHistories(Compilation compilation, LaterBuilds later, UnfinishedRun run) {
        this.compilation = compilation;
        this.later = later;
        this.run = run;
        this.dates = new DateUse(compilation);
        this.way = new WayBack(compilation, later, run);
        this.marks = new HighWaterMarks(compilation);
        this.remedies = new Remedies(compilation, later, run, dates, marks);
    }

    /**
     * The indexes of those among some nodes that must wait until the user has mended a model: all that stands below it, and the model itself if
     * the run's date would spoil it.
     */
    public Set<Integer> toHoldBack(Set<Integer> chosen) {
        RunArguments arguments = Backlog.arguments(run);
        if (!arguments.isReplay() && arguments.isReal()) {
            List<CompiledNode> planned = chosen.stream().map(compilation::node).toList();
            note(planned);
            planned.stream()
                    .filter(node -> later.hasMerged(node) && remedies.isOutOfOrder(node))
                    .forEach(node -> stamp(run, node, compilation.run().startedAt()));
        }
        List<Integer> waiting = noted().stream()
                .flatMap(node -> remedies.isOutOfOrder(node)
                        ? Stream.of(node)
                        : compilation.children(node).stream().filter(not(CompiledNode::isTest)))
                .map(CompiledNode::index)
                .toList();
        return compilation.graph().withDescendants(waiting, Integer.MAX_VALUE);
    }

    /** Comes before some nodes are built for the run's date, so that the notes hold if that build dies. */
    void note(List<CompiledNode> planned) {
        List<CompiledNode> late =
                planned.stream().filter(later::getsItsRowsLate).toList();
        Set<Integer> below = compilation
                .graph()
                .withDescendants(late.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE);
        Set<Integer> totals = new HashSet<>();
        for (CompiledNode node : compilation.nodes().values()) {
            if (!below.contains(node.index())
                    || !later.hasALaterDate(node)
                    || node.settings().fullRefresh().orElse(false)) {
                continue;
            }
            if (addsUp(node, below, totals) || hasLookedBack(node, below)) {
                totals.add(node.index());
            }
            // A replace_where model has its later dates repeated only where it is built together with the missed one.
            boolean missesItsReplay = node.spec().matchingKey().isEmpty()
                    && run.owedNodes().contains(node.id())
                    && !planned.contains(node);
            boolean staysShort = node.spec().relationKind() == RelationKind.APPEND || missesItsReplay;
            Set<Integer> above = ancestors(node);
            List<CompiledNode> lateInputs = late.stream()
                    .filter(history -> above.contains(history.index()))
                    .toList();
            boolean hasALateInput = !lateInputs.isEmpty();
            // To build its dates in order, after a refresh, is the very cure.
            boolean missedItsTurn = remedies.isOutOfOrder(node)
                    && (hasALateInput || !run.notes(Note.SHORT).containsKey(node.id()));
            if ((totals.contains(node.index()) && staysShort && !remedies.isOutOfOrder(node))
                    || missedItsTurn
                    || (hasALateInput && Overtaking.isMicrobatch(node))
                    || leavesBehind(node, lateInputs)) {
                stamp(run, node, compilation.run().startedAt());
            }
        }
    }

    /** Whether a node's later dates are made of earlier rows of those {@code below} the missed one, or of such {@code totals}. */
    private boolean addsUp(CompiledNode node, Set<Integer> below, Set<Integer> totals) {
        if (!later.picksByDateAlone(node)
                || !dates.storesEachDate(node)
                || dates.of(node).isGuessed()) {
            return false;
        }
        return dates.of(node).reads().stream()
                .anyMatch(read -> totals.contains(read.history())
                        || (read.reach() != Reach.ONE_DATE && below.contains(read.history())));
    }

    /** Whether a later date's run has already asked for the missed rows, as a query of yesterday's does. */
    private boolean hasLookedBack(CompiledNode node, Set<Integer> below) {
        if (!(node.spec() instanceof BuildSpec.Incremental)) {
            return false;
        }
        long days = dates.daysBehind(node, below);
        LocalDate last = later.lastArguments(node).date().orElse(LocalDate.MIN);
        return days > 0
                && dates.of(node).reach() == Reach.ONE_DATE
                && !last.isBefore(compilation.run().date().plusDays(days));
    }

    private boolean leavesBehind(CompiledNode node, List<CompiledNode> inputs) {
        // With no late input, it is the node's own date that must get past the mark.
        return marks.leaveBehind(node, inputs)
                && (!inputs.isEmpty() || dates.of(node).reach() != Reach.ALL);
    }

    /** A refresh mends a node only if it comes after all that is above the node has the missed rows. */
    static void noteRebuilt(Compilation compilation, UnfinishedRun run, CompiledNode rebuilt) {
        Set<String> noted = run.notes(Note.SHORT).keySet();
        if (!noted.isEmpty()) {
            compilation.graph().descendants(rebuilt.index()).stream()
                    .map(compilation::node)
                    .filter(node -> noted.contains(node.id()))
                    .forEach(node -> stamp(run, node, compilation.run().startedAt()));
        }
    }

    private static void stamp(UnfinishedRun run, CompiledNode node, Instant since) {
        run.note(Note.SHORT, Map.of(node.id(), since.toString()));
    }

    /** Takes back the notes of those that the user has seen to, and leaves to the retry what remains to be built again. */
    public void review(Backlog backlog) {
        Set<String> present = noted().stream().map(CompiledNode::id).collect(toSet());
        run.notes(Note.SHORT).keySet().stream()
                .filter(not(present::contains))
                .forEach(id -> run.forget(Note.SHORT, id));
        if (present.isEmpty()) {
            return;
        }
        List<UnfinishedRun> waiting = backlog.on(Backlog.arguments(run).target());
        ReplayPlanner replays = new ReplayPlanner(
                compilation,
                later,
                dates,
                run,
                new Replays(compilation, backlog.invocation().folders().results(), waiting));
        for (CompiledNode node : fromTheTop()) {
            boolean isRefreshed = remedies.isRebuilt(node);
            if (!uppermost().contains(node) || (!isRefreshed && !canReplaceItsDates(node))) {
                continue;
            }
            if (isRefreshed && remedies.isOutOfOrder(node)) {
                run.done(node.id());
            }
            if (!isRefreshed) {
                replays.replayEachDate(node);
                if (!way.wouldStoreALaterState(node)) {
                    run.owe(List.of(node.id()));
                }
            }
            replays.replayReaders(node);
            noteRebuilt(compilation, run, node);
            run.forget(Note.SHORT, node.id());
        }
    }

    private List<CompiledNode> fromTheTop() {
        return noted().stream()
                .sorted(Comparator.comparingInt(node -> ancestors(node).size()))
                .toList();
    }

    private boolean canReplaceItsDates(CompiledNode node) {
        boolean isStillOwed = run.owedNodes().contains(node.id()) && way.wouldStoreALaterState(node);
        return node.spec().relationKind() != RelationKind.APPEND
                && later.hasDatesOfItsOwn(node)
                && !marks.hasMark(node)
                && !remedies.isOutOfOrder(node)
                && !isStillOwed;
    }

    /** What the user must do next. A node that the run still owes is left until it has been built, if it can be. */
    public List<Diagnostic> errors() {
        return uppermost().stream()
                .filter(node -> remedies.isOutOfOrder(node) || !run.owedNodes().contains(node.id()))
                .map(remedies::error)
                .toList();
    }

    /** Those that have no other such node above them, from which they would only be built short again. */
    private List<CompiledNode> uppermost() {
        List<CompiledNode> noted = noted();
        List<Integer> indexes = noted.stream().map(CompiledNode::index).toList();
        return noted.stream()
                .filter(node -> Collections.disjoint(ancestors(node), indexes))
                .toList();
    }

    private List<CompiledNode> noted() {
        Set<String> ids = run.notes(Note.SHORT).keySet();
        return compilation.nodes().values().stream()
                .filter(node -> ids.contains(node.id()) && node.spec() instanceof BuildSpec.Incremental)
                .toList();
    }

    private Set<Integer> ancestors(CompiledNode node) {
        return compilation.graph().ancestors(node.index());
    }
}
