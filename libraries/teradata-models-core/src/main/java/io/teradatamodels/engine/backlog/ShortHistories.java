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
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    public ShortHistories(Compilation compilation, LaterBuilds later, UnfinishedRun run) {
        this.compilation = compilation;
        this.later = later;
        this.run = run;
        this.dates = new DateUse(compilation);
        this.way = new WayBack(compilation, later, run);
        this.marks = new HighWaterMarks(compilation);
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
            if (addsUp(node, below, totals)) {
                totals.add(node.index());
            }
            // A replace_where model has its later dates repeated only where it is built together with the missed one.
            boolean missesItsReplay = node.spec().matchingKey().isEmpty()
                    && run.owedNodes().contains(node.id())
                    && !planned.contains(node);
            boolean staysShort = node.spec().relationKind() == RelationKind.APPEND || missesItsReplay;
            if ((totals.contains(node.index()) && staysShort) || leavesBehind(node, late)) {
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

    private boolean leavesBehind(CompiledNode node, List<CompiledNode> late) {
        Set<Integer> above = ancestors(node);
        List<CompiledNode> inputs =
                late.stream().filter(history -> above.contains(history.index())).toList();
        // With no late input, it is the node's own date that must get past the mark.
        return marks.leaveBehind(node, inputs)
                && (!inputs.isEmpty() || dates.of(node).reach() != Reach.ALL);
    }

    /** A refresh mends a node only if it comes after all that is above the node has the missed rows. */
    static void noteRebuilt(Compilation compilation, UnfinishedRun run, CompiledNode rebuilt) {
        Set<String> noted = run.notes(Note.SHORT).keySet();
        if (!noted.isEmpty()) {
            compilation
                    .graph()
                    .withDescendants(compilation.graph().children(rebuilt.index()), Integer.MAX_VALUE)
                    .stream()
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
        for (CompiledNode node : uppermost()) {
            boolean isRefreshed = later.wasRefreshedAfter(
                    node, Instant.parse(run.notes(Note.SHORT).getOrDefault(node.id(), "")));
            if (!isRefreshed && !canReplaceItsDates(node)) {
                continue;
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

    private boolean canReplaceItsDates(CompiledNode node) {
        boolean isStillOwed = run.owedNodes().contains(node.id()) && way.wouldStoreALaterState(node);
        return node.spec().relationKind() != RelationKind.APPEND
                && later.hasDatesOfItsOwn(node)
                && !marks.hasMark(node)
                && !isStillOwed;
    }

    /** What the user must do next. A node that the run still owes is left until it has been built. */
    public List<Diagnostic> errors() {
        return uppermost().stream()
                .filter(node -> !run.owedNodes().contains(node.id()))
                .map(this::error)
                .toList();
    }

    private Diagnostic error(CompiledNode node) {
        RunArguments arguments = Backlog.arguments(run);
        String otherwise = ". To leave it as it is, delete " + run.file();
        String lacks = node.name() + " lacks the rows of " + compilation.run().date();
        if (!later.hasDatesOfItsOwn(node)
                || (marks.hasMark(node) && dates.of(node).reach() == Reach.ALL)) {
            String allow = node.settings().fullRefresh().isPresent() ? "Take its full_refresh config away. " : "";
            return Diagnostic.error(
                    node.position(),
                    lacks + ", since it takes only rows that are newer than its own.",
                    allow + "If its inputs still have all its rows, run "
                            + later.lastArguments(node).commandToBuild(node.name())
                            + " -Dteradata.fullRefresh, and then mvn teradata:retry" + otherwise);
        }
        if (marks.hasMark(node)) {
            // Its query gives the rows of one date, so a full refresh would lose the others.
            return Diagnostic.error(
                    node.position(),
                    lacks + ", since it takes only rows that are newer than its own.",
                    "Give it a unique_key in the place of that condition, and " + arguments.retryAfterAnEdit()
                            + otherwise);
        }
        return Diagnostic.error(
                node.position(),
                lacks + " in what it has appended for later dates, and an append cannot replace that.",
                "Give it a unique_key with its date in it, or the strategy replace_where, and "
                        + arguments.retryAfterAnEdit() + otherwise);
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
        return compilation.graph().withAncestors(compilation.graph().parents(node.index()), Integer.MAX_VALUE);
    }
}
