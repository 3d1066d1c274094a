package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Stage;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Ledger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one run settles for the other unfinished runs on its target. A node that it builds for the same date or a later one is no
 * longer theirs to build, since a retry would take it back or add its rows twice. The exception is a node that stores each date's
 * own rows, which no other date supplies.
 */
final class OtherRuns {
    private static final Pattern RUN_DATE = Pattern.compile("(?i)\\$!?\\{?run\\b|run\\W{0,3}date");

    private final Compilation compilation;
    private final Console console;
    private final UnfinishedRun own;
    private final RunArguments arguments;
    private final boolean retrying;
    private final Map<String, CompiledNode> nodes;
    private final List<UnfinishedRun> others;
    private final Path results;
    private final Overtaking overtaking;
    private final MovedInputs moved;
    private final RenamedNodes renamed;
    private boolean dateWasRolledBack;
    private final Map<UnfinishedRun, Set<String>> planned = new HashMap<>();

    OtherRuns(
            Compilation compilation,
            NodeSelector selector,
            Backlog backlog,
            Console console,
            UnfinishedRun own,
            RunArguments arguments,
            boolean retrying) {
        this.compilation = compilation;
        this.console = console;
        this.own = own;
        this.arguments = arguments;
        this.retrying = retrying;
        this.nodes = compilation.nodes().values().stream()
                .collect(toMap(CompiledNode::id, node -> node, (first, second) -> first));
        this.results = backlog.invocation().folders().results();
        this.overtaking = new Overtaking(compilation, arguments, own.startedAt());
        this.others = new ArrayList<>(backlog.on(arguments.target()));
        others.removeIf(other -> other.startedAt().equals(own.startedAt()));
        this.renamed = new RenamedNodes(compilation);
        others.stream().filter(other -> !other.isRunning()).forEach(renamed::follow);
        others.forEach(other -> planned.put(other, nodesOf(other, selector)));
        this.moved = new MovedInputs(overtaking, others);
    }

    /** A run that did not get as far as choosing its nodes, as when it did not compile, would choose these now. */
    private Set<String> nodesOf(UnfinishedRun other, NodeSelector selector) {
        if (other.stage() == Stage.PLANNED) {
            return new HashSet<>(other.nodes());
        }
        return new Problems()
                .attempt(() -> Backlog.arguments(other).request().selection())
                .filter(Selection::isExplicit)
                .flatMap(selector::idsIfClear)
                .orElse(nodes.keySet());
    }

    /** A command that was refused has now been typed again, and a run of the same work for the same date takes the other's place. */
    void begin(List<CompiledNode> toRun) {
        for (UnfinishedRun other : List.copyOf(others)) {
            boolean repeated = covers(other)
                    && arguments.agreesWith(Backlog.arguments(other), "runDate", "vars")
                    && !other.hasLooseEnds();
            if ((other.stage() == Stage.REFUSED || repeated) && !other.isRunning()) {
                other.delete();
                others.remove(other);
            }
        }
        moved.begin(toRun);
    }

    /** This run, and the unfinished ones that it finishes too, since they had its date and its vars. */
    List<UnfinishedRun> withSameInputs() {
        return Stream.concat(
                        Stream.of(own),
                        others.stream().filter(other -> arguments.hasSameInputsAs(Backlog.arguments(other))))
                .toList();
    }

    /** For a run that goes back to a date that is unfinished or was rolled back. A build of a date that nothing has missed is the user's own backfill. */
    void replayLaterDates(Ledger ledger, List<CompiledNode> toRun) {
        UnfinishedRun first = firstWithSameInputs();
        // A retry may be given another date than its run had, and is then such a build too.
        if ((retrying || dateWasRolledBack || !first.id().equals(own.id()))
                && arguments.agreesWith(Backlog.arguments(first), "runDate")) {
            Replays replays = new Replays(compilation, results, others);
            LaterBuilds later = new LaterBuilds(compilation, ledger, first);
            List<String> warnings =
                    new ReplayPlanner(compilation, later, new DateUse(compilation), first, replays).replay(toRun);
            if (retrying) {
                warnings.forEach(console::warn);
            }
            if (!Backlog.arguments(first).isReplay() && arguments.isReal()) {
                new ShortHistories(compilation, later, first).note(toRun);
            }
            replays.added().forEach(replay -> {
                others.add(replay);
                planned.put(replay, new HashSet<>(replay.nodes()));
            });
        }
    }

    UnfinishedRun firstWithSameInputs() {
        return Collections.min(withSameInputs(), Comparator.comparing(UnfinishedRun::startedAt));
    }

    boolean dateWasRolledBack() {
        return dateWasRolledBack;
    }

    void learnOf(Rollbacks rollbacks) {
        dateWasRolledBack =
                rollbacks.undid(compilation.project().name(), compilation.run().date());
        others.stream().filter(other -> !other.isRunning()).forEach(rollbacks::applyTo);
    }

    void ended(String id, Status status) {
        CompiledNode node = nodes.get(id);
        if (node != null && node.isBuilt()) {
            moved.ended(node, status);
        }
    }

    boolean has(String id) {
        return others.stream().anyMatch(other -> other.id().equals(id));
    }

    boolean anyIsForTheSameDate() {
        return others.stream()
                .anyMatch(other -> arguments.agreesWith(Backlog.arguments(other), "runDate") && !other.isRunning());
    }

    void finished(String id) {
        CompiledNode node = nodes.get(id);
        if (node == null) {
            return;
        }
        if (arguments.isReal()) {
            withSameInputs().forEach(run -> run.forget(UnfinishedRun.Note.UNWRITTEN, id));
        }
        for (UnfinishedRun other : others) {
            if (Backlog.arguments(own).isReplay()) {
                ShortHistories.noteRebuilt(compilation, other, node);
            }
            renamed.takeOver(other, node, arguments);
            if (!owes(other, node)) {
                continue;
            }
            if (settles(other, node)) {
                if (!arguments.agreesWith(Backlog.arguments(other), "runDate")) {
                    new DatedExports(compilation).noteIfUnwritten(other, node);
                }
                other.doneElsewhere(id, overtaking.builtFor(other, node));
            } else if (overtaking.appendsForOtherVars(other, node)) {
                other.noteMovedOn(id, Optional.of(arguments.inputs()));
            }
        }
    }

    void end(boolean succeeded) {
        // A run that is going on answers for itself.
        others.removeIf(UnfinishedRun::isRunning);
        if (own.hasLooseEnds()) {
            remindOfLooseEnds(own);
        }
        for (UnfinishedRun other : others) {
            List<String> lacking = nodes.values().stream()
                    .filter(node -> owes(other, node) && overtaking.lacksItsDate(other, node))
                    .map(CompiledNode::name)
                    .sorted()
                    .toList();
            if (!lacking.isEmpty()) {
                if (!retrying) {
                    console.warn("teradata:retry has still to apply the rows of "
                            + Backlog.arguments(other).describeWithVars() + " to " + String.join(", ", lacking) + ".");
                }
                continue;
            }
            boolean isCovered = succeeded && (covers(other) || isSameNight(other));
            if (other.hasLooseEnds()) {
                if (isCovered) {
                    other.done(UnfinishedRun.END);
                }
                remindOfLooseEnds(other);
                continue;
            }
            if (!other.isFinished() && !isCovered) {
                continue;
            }
            RunArguments theirs = Backlog.arguments(other);
            List<String> lost = renamed.lostHistories(other);
            if (!lost.isEmpty() && !arguments.hasSameInputsAs(theirs)) {
                console.warn("The rows of " + theirs.describe() + " are still owed to " + String.join(", ", lost)
                        + ", which this release does not have. If a node was renamed, give it renamed_from and run teradata:retry. If it is gone for good, delete "
                        + other.file());
                continue;
            }
            other.delete();
            if (!retrying && !arguments.agreesWith(theirs, "runDate", "vars")) {
                console.warn("This run has built what " + theirs.describe()
                        + " left unfinished, with its own date and vars. A retry will not go back to that run.");
            }
        }
    }

    private void remindOfLooseEnds(UnfinishedRun other) {
        if (!retrying) {
            String names = Stream.of(UnfinishedRun.Note.SHORT, UnfinishedRun.Note.UNWRITTEN)
                    .flatMap(kind -> other.notes(kind).keySet().stream())
                    .map(id -> Optional.ofNullable(nodes.get(id))
                            .map(CompiledNode::name)
                            .orElse(id))
                    .sorted()
                    .collect(joining(", "));
            console.warn("teradata:retry has still to finish "
                    + Backlog.arguments(other).describeWithVars() + ", for " + names + ".");
        }
    }

    /** Several attempts at one night need its hooks once. */
    private boolean isSameNight(UnfinishedRun other) {
        return retrying
                && other.stage() == Stage.PLANNED
                && other.owedNodes().isEmpty()
                && arguments.agreesWith(Backlog.arguments(other), "runDate", "vars");
    }

    private boolean owes(UnfinishedRun other, CompiledNode node) {
        return other.isOpen(node.id()) && planned.getOrDefault(other, Set.of()).contains(node.id());
    }

    private boolean settles(UnfinishedRun other, CompiledNode node) {
        RunArguments theirs = Backlog.arguments(other);
        if (!overtaking.standsInFor(other, node)) {
            return false;
        }
        if (overtaking.follows(other)) {
            return true;
        }
        // Two nights that are retried in turn must not both append the same input.
        return retrying
                && arguments.agreesWith(theirs, "vars", "artifact", "fullRefresh")
                && (arguments.agreesWith(theirs, "runDate") || !readsTheDate(node))
                && ancestors(node).noneMatch(ancestor -> ancestor.isBuilt() && owes(other, ancestor));
    }

    /** Whether this run sets out to do all that the other did. Only then are the other's hooks and lost nodes of no more concern. */
    private boolean covers(UnfinishedRun other) {
        RunArguments theirs = Backlog.arguments(other);
        if (retrying
                || !overtaking.follows(other)
                || !arguments.standsInFor(theirs)
                || !arguments.isForSameRange(theirs)
                || !arguments.kinds().containsAll(theirs.kinds())) {
            return false;
        }
        Set<String> mine = new HashSet<>(own.nodes());
        boolean takesEverything = nodes.values().stream()
                .filter(node ->
                        (node.isBuilt() || node.isTest()) && theirs.kinds().contains(node.kind()))
                .allMatch(node -> mine.contains(node.id()));
        return takesEverything
                || (arguments.selectsLike(theirs)
                        && other.owedNodes().stream().filter(nodes::containsKey).allMatch(mine::contains));
    }

    private Stream<CompiledNode> ancestors(CompiledNode node) {
        return compilation.graph().withAncestors(List.of(node.index()), Integer.MAX_VALUE).stream()
                .filter(index -> index != node.index())
                .map(compilation::node);
    }

    /** Errs towards yes. A var or a hook of the run may hand the date to any node. */
    private boolean readsTheDate(CompiledNode node) {
        Project project = compilation.project();
        List<String> texts = new ArrayList<>();
        new QueryInputs(compilation).withPassingInputs(node).forEach(part -> {
            texts.add(part.resource().text().content());
            part.resource().scriptRole().ifPresent(role -> texts.add(role.includedText()));
            part.config().values().values().stream().map(Value::unrendered).forEach(texts::add);
            compilation
                    .macros()
                    .calledBy(part)
                    .forEach(macro -> texts.add(macro.text().content()));
        });
        project.packages()
                .values()
                .forEach(declared -> texts.add(declared.vars().toString()));
        if (!project.onRunStart().isEmpty()) {
            project.onRunStart().forEach(hook -> texts.add(hook.template().content()));
            project.macros().forEach(file -> texts.add(file.content()));
        }
        return Overtaking.isMicrobatch(node) || texts.stream().anyMatch(RUN_DATE.asPredicate());
    }
}
