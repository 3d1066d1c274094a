package io.teradatamodels.run;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.datatest.DataTest;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Which nodes a run takes, which tests guard a node's publishing, and what must wait for the other tests. */
public final class RunPlan {
    private final Compilation compilation;
    private final List<CompiledNode> nodes;
    private final Map<Integer, List<CompiledNode>> ownTests = new HashMap<>();
    private final Set<Integer> scheduled = new HashSet<>();
    private final Graph graph;

    public RunPlan(Compilation compilation, Set<Integer> selected, Set<Kind> kinds) {
        this.compilation = compilation;
        this.nodes = compilation.nodes().values().stream()
                .filter(node -> selected.contains(node.index())
                        && kinds.contains(node.kind())
                        && (node.isBuilt() || node.isTest()))
                .toList();
        nodes.forEach(node -> scheduled.add(node.index()));
        List<Set<Integer>> parents = IntStream.range(
                        0, compilation.project().resources().size())
                .<Set<Integer>>mapToObj(
                        index -> new HashSet<>(compilation.graph().parents(index)))
                .toList();
        boolean builds = nodes.stream().anyMatch(CompiledNode::isBuilt);
        for (CompiledNode test : nodes.stream().filter(CompiledNode::isTest).toList()) {
            List<CompiledNode> subjects = compilation.parents(test);
            if (subjects.size() == 1
                    && isGated(subjects.get(0))
                    && sharesSession(test, subjects.get(0))
                    && new DataTest(compilation.renderer(), test).takesStandIns()) {
                ownTests.computeIfAbsent(subjects.get(0).index(), absent -> new ArrayList<>())
                        .add(test);
                scheduled.remove(test.index());
            } else if (builds) {
                guarded(subjects).forEach(node -> parents.get(node).add(test.index()));
            }
        }
        this.graph = new Graph(parents);
    }

    /** Those that it builds or tests, each after its parents. */
    public List<CompiledNode> nodes() {
        return nodes;
    }

    Graph graph() {
        return graph;
    }

    boolean isScheduled(int node) {
        return scheduled.contains(node);
    }

    List<CompiledNode> ownTests(int node) {
        return ownTests.getOrDefault(node, List.of());
    }

    /** A node's own tests run in its session, which has one mode. */
    private boolean sharesSession(CompiledNode test, CompiledNode node) {
        Target target = compilation.project().target();
        return test.config().get("tmode").isEmpty() || test.mode(target) == node.mode(target);
    }

    private boolean isGated(CompiledNode node) {
        return scheduled.contains(node.index())
                && node.config().flag("test_before_publish", true)
                && List.of("view", "table", "incremental", "snapshot", "seed", "load", "external")
                        .contains(node.materialization())
                && !node.config().word("operator", "").equals("stream");
    }

    /** As in dbt, a test holds back whatever depends on all that it tests. */
    private List<Integer> guarded(List<CompiledNode> subjects) {
        int steps = subjects.size() == 1 ? 1 : Integer.MAX_VALUE;
        return subjects.stream()
                .map(subject -> compilation.graph().withDescendants(List.of(subject.index()), steps))
                .reduce((common, more) -> {
                    common.retainAll(more);
                    return common;
                })
                .orElse(Set.of())
                .stream()
                .map(compilation::node)
                .filter(node ->
                        !node.isTest() && subjects.stream().noneMatch(subject -> subject.index() == node.index()))
                .map(CompiledNode::index)
                .toList();
    }
}
