package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.materialize.job.Backfill;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import java.time.Instant;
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
        new DatedExports(compilation).review(run);
        return owed.size() < before;
    }

    private void settle(CompiledNode node, NotedRun by, Set<String> owed) {
        String builtFor = overtaking(by).builtFor(run, node);
        new DatedExports(compilation).noteIfUnwritten(run, node);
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

    StaleInputs staleInputs(List<CompiledNode> planned) {
        return new StaleInputs(compilation, ledger, planned, Backlog.arguments(run), List.of(run));
    }

    /** Whether another run has built a node for a later date, or for the same one with other vars. */
    boolean hasALaterDate(CompiledNode node) {
        RunArguments own = Backlog.arguments(run);
        return othersBuilds(node)
                .anyMatch(by -> overtaking(by).follows(run) && !by.arguments().hasSameInputsAs(own));
    }

    /** Whether later runs have stored rows in a node that stand beside this run's, and not in their place. */
    boolean hasDatesOfItsOwn(CompiledNode node) {
        return othersBuilds(node).anyMatch(by -> overtaking(by).storesALaterDate(run, node));
    }

    /** Whether a build of a history now gives it rows that later runs went without. */
    boolean getsItsRowsLate(CompiledNode node) {
        boolean hasAppended = node.spec().relationKind() == RelationKind.APPEND
                && run.movedOn(node.id()).isEmpty()
                && ledger.of(node.relation(), node.project())
                        .filter(entry ->
                                OpenAppends.hasRowsOf(entry, compilation.run().date()))
                        .isPresent();
        return NotedRun.lists(node) && !hasAppended && hasDatesOfItsOwn(node);
    }

    /** Whether the vars that a node reads were the same in the later runs. Otherwise a var may pick its rows, as the date would. */
    boolean picksByDateAlone(CompiledNode node) {
        return othersBuilds(node)
                .map(this::overtaking)
                .noneMatch(other -> other.follows(run) && other.hasOtherVars(run, node));
    }

    boolean holdsLaterRows(int index) {
        CompiledNode node = compilation.node(index);
        return NotedRun.lists(node)
                && othersBuilds(node).anyMatch(by -> Backlog.arguments(run).isForEarlierDateThan(by.arguments()));
    }

    boolean wasRefreshedAfter(CompiledNode node, Instant moment) {
        return node.settings().fullRefresh().orElse(true)
                && flagsSince(node, moment).anyMatch(flags -> flags.has(Flags.Flag.FULL_REFRESH));
    }

    boolean wasBackfilledAfter(CompiledNode node, Instant moment, Backfill needed) {
        return flagsSince(node, moment)
                .flatMap(flags -> flags.backfill().stream())
                .anyMatch(range ->
                        !range.start().isAfter(needed.start()) && !range.end().isBefore(needed.end()));
    }

    private Stream<Flags> flagsSince(CompiledNode node, Instant moment) {
        return builds(node).stream()
                .filter(Build::isSure)
                .map(Build::by)
                .filter(by -> by.attemptedAt().isAfter(moment) && by.arguments().isReal())
                .map(by -> Flags.of(by.arguments().values()));
    }

    /** Whether a node's last build was for the run's date or a later one, and for no earlier date than another build. */
    boolean isAtItsLatestDate(CompiledNode node) {
        return lastBuild(node)
                .map(NotedRun::arguments)
                .filter(last -> !last.isForEarlierDateThan(lastArguments(node))
                        && !last.isForEarlierDateThan(Backlog.arguments(run)))
                .isPresent();
    }

    /** Whether the run has merged its rows into a node, and failed in what comes after. An atomic run goes on from that step by itself. */
    boolean hasMerged(CompiledNode node) {
        return !node.spec().matchingKey().isEmpty()
                && run.owedNodes().contains(node.id())
                && !Backlog.arguments(run).isAtomic()
                && !Flags.of(run.arguments()).has(Flags.Flag.FULL_REFRESH)
                && lastBuild(node).filter(this::isOwn).isPresent();
    }

    /** The runs for later dates that went without this run's rows in a history, which gets those now or has got them since. */
    List<NotedRun> wentWithout(CompiledNode history, boolean getsThemNow) {
        RunArguments own = Backlog.arguments(run);
        List<NotedRun> ofThisDate = builds(history).stream()
                .map(Build::by)
                .filter(by -> by.arguments().hasSameInputsAs(own))
                .toList();
        return othersBuilds(history)
                .filter(by -> own.isForEarlierDateThan(by.arguments()))
                .filter(by -> getsThemNow
                        || ofThisDate.stream()
                                .anyMatch(late -> late.attemptedAt().isAfter(by.attemptedAt())))
                .toList();
    }

    /** Those of the build for the latest date. */
    RunArguments lastArguments(CompiledNode node) {
        return othersBuilds(node)
                .map(NotedRun::arguments)
                .reduce((earlier, next) -> next.isForEarlierDateThan(earlier) ? earlier : next)
                .orElse(Backlog.arguments(run));
    }

    private Stream<NotedRun> othersBuilds(CompiledNode node) {
        return others(node).filter(by -> by.arguments().isReal());
    }

    /** Whether a run only repeated a later date, after the retry of an earlier one. The ledger must have been read. */
    public static boolean wasReplay(Compilation compilation, Ledger ledger, String origin) {
        return NotedRun.entries(ledger, compilation.project()).stream()
                .map(NotedRun::of)
                .anyMatch(
                        note -> note.origin().equals(origin) && note.arguments().isReplay());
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
    Optional<NotedRun> lastBuild(CompiledNode node) {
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
    boolean isOwn(NotedRun note) {
        return note.origin().equals(run.id()) || note.runId().equals(run.id());
    }

    Overtaking overtaking(NotedRun by) {
        return new Overtaking(compilation, by.arguments(), by.startedAt());
    }

    /** The other runs that have built a node or may have, in the order in which they did. */
    Stream<NotedRun> others(CompiledNode node) {
        return builds(node).stream().map(Build::by).filter(by -> !isOwn(by));
    }
}
