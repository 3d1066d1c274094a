package io.teradatamodels.engine.select;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Cuts a selection into tasks that an orchestrator can run one by one, in the order that one build would keep. */
public final class NodeListing {
    private final Compilation compilation;
    private final Graph graph;
    private final Set<Integer> selected;
    private final String module;

    /** For each node, the tests with tasks of their own that hold it back. */
    private final Map<Integer, Set<Integer>> guards = new HashMap<>();

    public NodeListing(Compilation compilation, Set<Integer> selected, String module) {
        this.compilation = compilation;
        this.graph = compilation.graph();
        this.selected = selected;
        this.module = module;
        selected.stream()
                .filter(index -> compilation.node(index).isTest() && isTask(index))
                .forEach(this::addGuard);
    }

    /** Each comes after its parents. */
    public List<ListedNode> nodes() {
        return compilation.nodes().values().stream()
                .filter(node -> selected.contains(node.index()))
                .map(this::listed)
                .toList();
    }

    private ListedNode listed(CompiledNode node) {
        boolean isTask = isTask(node.index());
        boolean hasRelation = node.writesRelation() || node.kind() == Kind.SOURCE;
        return new ListedNode(
                node.id(),
                node.name(),
                node.kind(),
                node.project(),
                module,
                node.materialization(),
                Optional.of(node.relation()).filter(any -> hasRelation),
                node.config().texts("tags"),
                ids(graph.parents(node.index()).stream()),
                isTask,
                isTask ? ids(nearestTasks(node.index())) : List.of());
    }

    private boolean isTask(int index) {
        CompiledNode node = compilation.node(index);
        if (!selected.contains(index) || !node.isTest()) {
            return selected.contains(index) && node.isBuilt();
        }
        Set<Integer> read = graph.parents(index);
        return read.size() != 1 || !isTask(read.iterator().next());
    }

    /** As in a build, a test holds back whatever depends on all that it tests. */
    private void addGuard(int test) {
        Set<Integer> subjects = graph.parents(test);
        Set<Integer> below = graph.commonDescendants(subjects, Integer.MAX_VALUE);
        below.removeIf(
                index -> subjects.contains(index) || compilation.node(index).followsItsParents());
        below.stream()
                .filter(index -> Collections.disjoint(graph.parents(index), below))
                .forEach(index ->
                        guards.computeIfAbsent(index, absent -> new HashSet<>()).add(test));
    }

    private Stream<Integer> nearestTasks(int node) {
        return BreadthFirst.reach(
                        before(node).toList(),
                        Integer.MAX_VALUE,
                        index -> isTask(index) ? Stream.empty() : before(index))
                .stream()
                .filter(this::isTask);
    }

    private Stream<Integer> before(int node) {
        return Stream.concat(graph.parents(node).stream(), guards.getOrDefault(node, Set.of()).stream());
    }

    private List<String> ids(Stream<Integer> indexes) {
        return indexes.map(index -> compilation.node(index).id()).sorted().toList();
    }
}
