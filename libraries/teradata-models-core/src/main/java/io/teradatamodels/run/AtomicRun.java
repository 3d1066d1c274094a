package io.teradatamodels.run;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicBuild;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The phases of an atomic run that follow its nodes. A node that was built has no result until it is known whether it was published. */
final class AtomicRun {
    private final Compilation compilation;
    private final AtomicBuild build;
    private final NodeRunner nodes;
    private final Scheduler scheduler;
    private final RunSteps run;
    private final Map<Integer, NodeResult> unpublished = new ConcurrentHashMap<>();
    private volatile boolean spoilt;

    AtomicRun(Compilation compilation, AtomicBuild build, NodeRunner nodes, Scheduler scheduler, RunSteps run) {
        this.compilation = compilation;
        this.build = build;
        this.nodes = nodes;
        this.scheduler = scheduler;
        this.run = run;
    }

    /** The databases in which some nodes make anything. */
    static Set<Name> databases(Target target, Stream<CompiledNode> nodes) {
        Set<Name> databases = new TreeSet<>();
        nodes.filter(CompiledNode::isBuilt).forEach(node -> {
            databases.addAll(List.of(node.relation().database(), WorkObjects.scratchDatabase(target, node)));
            node.accessView(target).ifPresent(view -> databases.add(view.database()));
            if (node.kind() == Kind.LOAD) {
                LoadTables.of(node, target).lasting().forEach(table -> databases.add(table.database()));
            }
        });
        return databases;
    }

    /** Takes the results of a node and its own tests, and gives those that are final. */
    List<NodeResult> hold(CompiledNode node, List<NodeResult> results) {
        List<NodeResult> all = results.stream()
                .map(result -> result.reworded(build::withRealNames))
                .toList();
        if (all.stream().anyMatch(result -> result.status().isUnfinished())) {
            spoilt = true;
        }
        if (!node.isBuilt() || all.get(0).status() != Status.SUCCESS) {
            return all;
        }
        unpublished.put(node.index(), all.get(0));
        compilation.run().log().accept("Built aside: " + node.name());
        return all.subList(1, all.size());
    }

    /** Says whether the nodes below the view can read the candidates through it. */
    boolean passThrough(CompiledNode view) {
        NodeResult result = nodes.step(view, "aside", job -> build.passThrough(view, job.session()));
        if (result.status().isFailure()) {
            run.record(hold(view, List.of(result)));
        }
        return !result.status().isFailure();
    }

    /** Publishes the run, unless anything of it has failed or was left out, and gives each node its result. */
    void finish() throws InterruptedException {
        boolean committed;
        try {
            if (!spoilt) {
                forEachNode("ready", build::makeReady, "The run was cancelled.");
            }
            committed = !spoilt && run.step("atomic-commit", build::commit);
        } finally {
            run.step("atomic-finish", session -> session.despiteCancel(() -> build.settle(session)));
        }
        boolean published = build.isPublished() || (committed && !build.isHalfway());
        if (published) {
            forEachNode(
                    "published",
                    build::followUp,
                    "It is published, and the run was cancelled before its exports and its last hooks.");
            run.step("atomic-expiry", session -> session.despiteCancel(() -> build.expireEarlierRuns(session)));
        }
        String reason = build.isHalfway()
                ? "The run stopped while it published. The next run finishes that."
                : "Built aside and not published, since the run did not succeed as a whole.";
        compilation.nodes().values().stream()
                .filter(node -> unpublished.containsKey(node.index()))
                .forEach(node -> {
                    NodeResult result = requireNonNull(unpublished.get(node.index()));
                    run.record(List.of(
                            published || result.status().isFailure()
                                    ? result
                                    : result.followedBy(NodeResult.skipped(node, reason))));
                });
        compilation.run().log().accept(verdict(published));
    }

    private String verdict(boolean published) {
        if (build.isHalfway()) {
            return "The publication stopped halfway. The next run on this target finishes it, and teradata:rollback undoes it.";
        }
        return published ? "The run is published whole." : "Nothing was published: readers see no node of this run.";
    }

    /** Takes each node that was built a step further, parents first. */
    private void forEachNode(String step, Consumer<Job> work, String ifCancelled) throws InterruptedException {
        scheduler.run(new Scheduler.Work() {
            @Override
            public boolean runs(int node) {
                return unpublished.containsKey(node);
            }

            @Override
            public boolean isLate() {
                return false;
            }

            @Override
            public boolean run(int node) {
                amend(node, nodes.step(compilation.node(node), step, work));
                return true;
            }

            @Override
            public void skip(int node) {
                amend(node, NodeResult.skipped(compilation.node(node), ifCancelled));
            }

            @Override
            public void abort() {
                run.cancel();
            }
        });
    }

    private void amend(int node, NodeResult later) {
        if (later.status().isUnfinished()) {
            spoilt = true;
        }
        unpublished.computeIfPresent(node, (index, result) -> result.followedBy(later.reworded(build::withRealNames)));
    }
}
