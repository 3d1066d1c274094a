package io.teradatamodels.engine.backlog;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the ledger tells an unfinished run of the builds that have come since, from whatever folder. */
public final class LaterBuilds {
    private final Compilation compilation;
    private final Ledger ledger;
    private final UnfinishedRun run;
    private final List<NotedRun> notes;

    /** One run's build of a node. Unless it {@code isSure}, the run may not have got through the node. */
    private record Build(NotedRun by, boolean isSure) {}

    /** The ledger must have been read. */
    public LaterBuilds(Compilation compilation, Ledger ledger, UnfinishedRun run) {
        this.compilation = compilation;
        this.ledger = ledger;
        this.run = run;
        this.notes = NotedRun.entries(ledger, compilation.project()).stream()
                .map(NotedRun::of)
                .sorted(Comparator.comparing(NotedRun::attemptedAt))
                .toList();
    }

    /** Whether to build a node a second time for the same date would add its rows twice. */
    public static boolean addsAgain(CompiledNode node) {
        return node.spec().relationKind() == RelationKind.APPEND
                || node.resource()
                        .script()
                        .filter(script -> script.uses().lasting().stream().anyMatch(script.uses()::onlyGrows))
                        .isPresent();
    }

    /** The ids of the run's own attempts. */
    public Set<String> attempts() {
        return notes.stream().filter(this::isOwn).map(NotedRun::runId).collect(toSet());
    }

    /**
     * Takes from the run the nodes that are no longer its to build, with their tests, and says whether there were any.
     *
     * @param withOpenSteps the relations that the run has published, and whose exports or hooks are still to be done
     */
    public boolean settle(Set<RelationName> withOpenSteps) {
        Set<String> owed = new HashSet<>(run.owedNodes());
        int before = owed.size();
        for (CompiledNode node : compilation.nodes().values()) {
            if (!node.isBuilt()) {
                continue;
            }
            List<Build> builds = builds(node);
            noteWhatItHolds(node, builds);
            if (owed.contains(node.id())) {
                settling(node, builds, withOpenSteps).ifPresent(by -> settle(node, by, owed));
            }
        }
        return owed.size() < before;
    }

    private void settle(CompiledNode node, NotedRun by, Set<String> owed) {
        String builtFor = overtaking(by).builtFor(run, node);
        Stream<CompiledNode> tests = compilation.children(node).stream()
                .filter(child -> child.isTest() && by.arguments().kinds().contains(child.kind()));
        Stream.concat(Stream.of(node), tests).map(CompiledNode::id).forEach(id -> {
            if (owed.remove(id)) {
                run.doneElsewhere(id, builtFor);
            }
        });
    }

    private Optional<NotedRun> settling(CompiledNode node, List<Build> builds, Set<RelationName> withOpenSteps) {
        // A run that is killed after its publication never learns that the node has its date.
        boolean isPublished = !withOpenSteps.contains(node.relation())
                && builds.stream()
                        .anyMatch(build ->
                                isOwn(build.by()) && build.by().arguments().isAtomic());
        RunArguments own = Backlog.arguments(run);
        return builds.stream()
                .filter(Build::isSure)
                .map(Build::by)
                .filter(by -> !isOwn(by))
                .filter(by -> (isPublished && own.isForEarlierDateThan(by.arguments()))
                        || replacesTheRunsOwn(overtaking(by), node))
                .reduce((earlier, later) -> later);
    }

    /** A build for the run's own date may be from a parent that the run has since rebuilt. To repeat it takes nothing back. */
    private boolean replacesTheRunsOwn(Overtaking other, CompiledNode node) {
        return other.follows(run)
                && other.standsInFor(run, node)
                && (addsAgain(node)
                        || !Backlog.arguments(run).get("runDate").equals(Optional.of(other.builtFor(run, node))));
    }

    private void noteWhatItHolds(CompiledNode node, List<Build> builds) {
        if (builds.isEmpty()) {
            return;
        }
        Build last = builds.get(builds.size() - 1);
        if (isOwn(last.by()) || !last.by().attemptedAt().isAfter(run.startedAt())) {
            return;
        }
        Overtaking other = overtaking(last.by());
        if (other.moves(run, node)
                || (last.isSure() && run.isOpen(node.id()) && other.appendsForOtherVars(run, node))) {
            run.noteMovedOn(node.id(), Optional.of(last.by().arguments().inputs()));
        } else if (last.isSure() && new QueryInputs(compilation).isPassing(node)) {
            run.noteMovedOn(node.id(), Optional.empty());
        }
    }

    /** Has the later dates of some nodes applied again, where the run's rows are about to take the place of theirs. */
    void replay(List<CompiledNode> nodes, Replays replays) {
        Set<Integer> own = nodes.stream().map(CompiledNode::index).collect(toSet());
        List<CompiledNode> histories = nodes.stream().filter(NotedRun::lists).toList();
        List<CompiledNode> refreshed = readersToRefresh(compilation, run, nodes);
        for (CompiledNode node : histories) {
            Set<Integer> above =
                    compilation.graph().withAncestors(compilation.graph().parents(node.index()), Integer.MAX_VALUE);
            boolean readsAHistory = histories.stream().anyMatch(history -> above.contains(history.index()));
            for (NotedRun later : laterToRepeat(node, readsAHistory)) {
                requireAllNotes(node, later);
                replays.add(node, later, run);
                // The tables that it reads must have the run's rows by then, and what the run builds from it goes back
                // in time with it.
                Stream.concat(
                                refreshed.stream().filter(input -> above.contains(input.index())),
                                repeatableBelow(compilation, List.of(node))
                                        .filter(reader -> own.contains(reader.index())))
                        .filter(not(NotedRun::lists))
                        .forEach(other -> replays.add(other, later, run));
            }
        }
        for (CompiledNode reader : refreshed) {
            lastBuild(reader).filter(by -> !isOwn(by)).ifPresent(by -> replays.add(reader, by, run));
        }
    }

    /** The later runs whose rows of a node would be overwritten, or were made from a history that lacked the run's. */
    private List<NotedRun> laterToRepeat(CompiledNode node, boolean readsAHistory) {
        boolean wasShort = readsAHistory
                && node.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.ReplaceWhere;
        List<NotedRun> later = new ArrayList<>(builds(node).stream()
                .map(Build::by)
                .filter(by -> !isOwn(by)
                        && (wasShort
                                ? overtaking(by).storesALaterDate(run, node)
                                : overtaking(by).wouldBeTakenBackBy(run, node)))
                .toList());
        // Of several runs with one date and the same vars, the last is the one to repeat.
        Collections.reverse(later);
        return later;
    }

    /**
     * What later runs have built from histories to which a retry of some nodes adds. They are built again for their own dates, with their hooks
     * and exports, since those too were short of rows.
     */
    public static List<CompiledNode> readersToRefresh(
            Compilation compilation, UnfinishedRun run, List<CompiledNode> nodes) {
        String date = compilation.run().date().toString();
        Set<Integer> own = nodes.stream().map(CompiledNode::index).collect(toSet());
        return repeatableBelow(
                        compilation, nodes.stream().filter(NotedRun::lists).toList())
                .filter(node -> !own.contains(node.index())
                        && run.doneElsewhereFor(node.id())
                                .filter(not(date::equals))
                                .isPresent())
                .toList();
    }

    private static Stream<CompiledNode> repeatableBelow(Compilation compilation, List<CompiledNode> histories) {
        return compilation
                .graph()
                .withDescendants(histories.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE)
                .stream()
                .map(compilation::node)
                .filter(LaterBuilds::isWorthRepeating);
    }

    /** Whether a second build for one date brings what a node stores or sends up to date, and adds nothing twice. */
    private static boolean isWorthRepeating(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.View) {
            return !node.settings().exports().isEmpty()
                    || !node.settings().sideStatements().isEmpty();
        }
        return node.spec() instanceof BuildSpec.Table
                || (node.spec() instanceof BuildSpec.Incremental
                        && !node.spec().matchingKey().isEmpty()
                        && !Overtaking.isMicrobatch(node));
    }

    /** Whether a run only repeated a later date, after the retry of an earlier one. The ledger must have been read. */
    public static boolean wasReplay(Compilation compilation, Ledger ledger, String origin) {
        return NotedRun.entries(ledger, compilation.project()).stream()
                .map(NotedRun::of)
                .anyMatch(
                        note -> note.origin().equals(origin) && note.arguments().isReplay());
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

    /** In the order in which they were made. */
    private List<Build> builds(CompiledNode node) {
        List<Build> builds = new ArrayList<>();
        Optional<NotedRun> last = lastBuild(node);
        if (NotedRun.lists(node)) {
            List<String> digests = Stream.concat(Stream.of(node.name()), node.settings().renames().node().stream())
                    .map(name -> NotedRun.digest(node, name))
                    .toList();
            for (NotedRun note : notes) {
                boolean isSure = !Collections.disjoint(note.done(), digests);
                // A run that began after the last commit cannot have changed the node.
                boolean mayHave = !Collections.disjoint(note.begun(), digests)
                        && last.map(known -> note.attemptedAt().isBefore(known.attemptedAt()))
                                .orElse(true);
                if (isSure || mayHave) {
                    builds.add(new Build(note, isSure));
                }
            }
        }
        last.filter(known ->
                        builds.stream().noneMatch(build -> build.by().runId().equals(known.runId())))
                .ifPresent(known -> builds.add(new Build(known, true)));
        return builds;
    }

    /** A script's entry, if it has one, may be that of an attempt that failed. */
    private Optional<NotedRun> lastBuild(CompiledNode node) {
        return ledger.of(node.relation(), node.project())
                .filter(entry -> !node.spec().sendsOwnStatements()
                        && entry.kind() != RelationKind.ADOPTED
                        && !NodeLedger.isOfSample(entry))
                .map(entry -> notes.stream()
                        .filter(note -> note.runId().equals(entry.runId()))
                        .findFirst()
                        .orElseGet(() -> plainBuild(entry)));
    }

    /** A run that has left no note was a plain build. Only its date can show that it came later. */
    private NotedRun plainBuild(LedgerEntry entry) {
        RunArguments arguments = Backlog.arguments(run).asPlainBuildFor(entry.runDate());
        return new NotedRun(
                entry.runId(), "", run.startedAt(), run.startedAt(), arguments, Set.of(), Set.of(), Set.of());
    }

    /** A run that was taken over from a copy of its results has the id of its last attempt. */
    private boolean isOwn(NotedRun note) {
        return note.origin().equals(run.id()) || note.runId().equals(run.id());
    }

    private Overtaking overtaking(NotedRun by) {
        return new Overtaking(compilation, by.arguments(), by.startedAt());
    }
}
