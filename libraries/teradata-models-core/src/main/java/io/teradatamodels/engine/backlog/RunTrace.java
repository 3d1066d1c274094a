package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Leaves a run's notes in the ledger, for the retry of an earlier run in whatever folder. They cost no request: an atomic run's commit with
 * its publication, and are undone with it, and any other run's go with its requests for leases.
 */
public final class RunTrace {
    /** They share a request, and the next run removes more. */
    private static final int MOST_REMOVALS = 50;

    private final Compilation compilation;
    private final String origin;
    private final Instant startedAt;
    private final RunArguments arguments;
    private final List<List<CompiledNode>> parts = new ArrayList<>();

    RunTrace(
            Compilation compilation,
            String origin,
            Instant startedAt,
            RunArguments arguments,
            List<CompiledNode> nodes) {
        this.compilation = compilation;
        this.origin = origin;
        this.startedAt = startedAt;
        this.arguments = arguments;
        List<CompiledNode> listed = nodes.stream().filter(NotedRun::lists).toList();
        for (int start = 0; start < listed.size(); start += NotedRun.MOST_NODES) {
            parts.add(listed.subList(start, Math.min(listed.size(), start + NotedRun.MOST_NODES)));
        }
        if (parts.isEmpty() && !arguments.isPlain() && nodes.stream().anyMatch(CompiledNode::isBuilt)) {
            parts.add(List.of());
        }
    }

    /** The notes as they are once every node is built. */
    public List<LedgerEntry> whenPublished() {
        return entries(node -> true, node -> false);
    }

    /** Comes before the first node, once the ledger has been read, so that the notes hold if the run dies. */
    public void begin(Warehouse warehouse) {
        if (parts.isEmpty()) {
            return;
        }
        Ledger ledger = warehouse.ledger();
        needless(ledger).stream()
                .limit(MOST_REMOVALS)
                .forEach(entry -> warehouse.leases().sendLater(List.of(ledger.removal(entry))));
        send(warehouse, node -> false, node -> true);
    }

    /** A script that fails may have changed its tables. Any other node has changed its own only if its entry says so. */
    public void end(Warehouse warehouse, List<NodeResult> results) {
        Map<String, Status> statuses = new HashMap<>();
        results.forEach(result -> statuses.put(result.entry().id(), result.status()));
        Function<CompiledNode, Status> status = node -> statuses.getOrDefault(node.id(), Status.SKIPPED);
        send(
                warehouse,
                node -> !status.apply(node).isUnfinished(),
                node -> status.apply(node).isFailure()
                        && (node.spec().sendsOwnStatements() || hasCommitted(node, warehouse.ledger())));
    }

    private boolean hasCommitted(CompiledNode node, Ledger ledger) {
        return ledger.of(node.relation(), node.project())
                .filter(entry -> entry.runId().equals(compilation.run().id()))
                .isPresent();
    }

    private void send(Warehouse warehouse, Predicate<CompiledNode> done, Predicate<CompiledNode> begun) {
        if (!arguments.isAtomic()) {
            entries(done, begun)
                    .forEach(entry ->
                            warehouse.leases().sendLater(warehouse.ledger().statements(entry)));
        }
    }

    private List<LedgerEntry> entries(Predicate<CompiledNode> done, Predicate<CompiledNode> begun) {
        RunFacts run = compilation.run();
        return IntStream.range(0, parts.size())
                .mapToObj(part -> new NotedRun(
                                run.id(),
                                origin,
                                startedAt,
                                run.startedAt(),
                                arguments,
                                digests(part, done),
                                digests(part, begun),
                                renames(part))
                        .entry(compilation.project(), part))
                .toList();
    }

    private Set<String> digests(int part, Predicate<CompiledNode> chosen) {
        return parts.get(part).stream()
                .filter(chosen)
                .map(node -> NotedRun.digest(node, node.name()))
                .collect(toSet());
    }

    private Set<String> renames(int part) {
        return parts.get(part).stream()
                .flatMap(node -> NotedRun.renamesOf(node).stream())
                .collect(toSet());
    }

    /** The notes that are old, or that a later one replaces. That of a relation's last build stays. */
    private List<LedgerEntry> needless(Ledger ledger) {
        Set<String> lastBuilds = ledger.all().stream().map(LedgerEntry::runId).collect(toSet());
        Instant oldest = compilation.run().startedAt().minus(NotedRun.KEPT);
        List<LedgerEntry> needless = new ArrayList<>();
        for (List<LedgerEntry> ofDate : NotedRun.entries(ledger, compilation.project()).stream()
                .collect(groupingBy(LedgerEntry::runDate))
                .values()) {
            List<NotedRun> notes = ofDate.stream().map(NotedRun::of).toList();
            for (int i = 0; i < notes.size(); i++) {
                NotedRun note = notes.get(i);
                boolean isOutdated =
                        note.attemptedAt().isBefore(oldest) || notes.stream().anyMatch(later -> later.replaces(note));
                if (isOutdated && !lastBuilds.contains(note.runId())) {
                    needless.add(ofDate.get(i));
                }
            }
        }
        return needless;
    }
}
