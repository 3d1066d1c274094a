package io.teradatamodels.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.DataTest;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Access;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which nodes a run takes, which tests guard a node's publication and export, and what must wait for the other tests. */
public final class RunPlan {
    /**
     * The tests that run as part of a node. One may be in both lists.
     *
     * @param before those that see its new rows before they are published
     * @param after those that read the relation itself, before it is exported
     */
    record OwnTests(List<CompiledNode> before, List<CompiledNode> after) {
        List<CompiledNode> all() {
            Map<Integer, CompiledNode> byIndex = new LinkedHashMap<>();
            Stream.concat(before.stream(), after.stream()).forEach(test -> byIndex.put(test.index(), test));
            return List.copyOf(byIndex.values());
        }
    }

    private final Compilation compilation;
    private final Set<Integer> selected;
    private final List<CompiledNode> nodes;
    private final Map<Integer, OwnTests> ownTests = new HashMap<>();
    private final Set<Integer> scheduled = new HashSet<>();
    private final List<Set<Integer>> parents;
    private final Graph graph;

    public RunPlan(Compilation compilation, Set<Integer> selected, Set<Kind> kinds) {
        this.compilation = compilation;
        this.selected = selected;
        this.nodes = compilation.nodes().values().stream()
                .filter(node -> selected.contains(node.index())
                        && isOfKinds(node, kinds)
                        && (node.isBuilt() || node.isTest())
                        && isOursToBuild(node))
                .toList();
        // Nodes that were recalled are compiled now, on all the processors, and not one at a time as each is first
        // read.
        Workers.deep(() -> Workers.map(nodes, CompiledNode::sql));
        nodes.forEach(node -> scheduled.add(node.index()));
        this.parents = IntStream.range(0, compilation.project().resources().size())
                .<Set<Integer>>mapToObj(
                        index -> new HashSet<>(compilation.graph().parents(index)))
                .toList();
        if (nodes.stream().anyMatch(CompiledNode::isBuilt)) {
            List<CompiledNode> tests =
                    nodes.stream().filter(CompiledNode::isTest).toList();
            tests.forEach(test -> subject(test).ifPresent(node -> attach(test, node)));
            tests.stream()
                    .filter(test -> scheduled.contains(test.index()))
                    .forEach(test ->
                            guardedBy(test).forEach(node -> parents.get(node).add(test.index())));
        }
        this.graph = new Graph(parents);
    }

    /** Those that it builds or tests, each after its parents. */
    public List<CompiledNode> nodes() {
        return nodes;
    }

    /** All that were chosen, those of kinds that the command does not run too. */
    public Set<Integer> selected() {
        return selected;
    }

    /** What each node needs to have succeeded: its parents, and the tests that guard it. */
    public Graph graph() {
        return graph;
    }

    /**
     * The graph, with each BTEQ script also after another, so that they run one at a time and otherwise in the order of their paths. A script may
     * depend on another through a view, a macro or a procedure that we cannot see into. These edges only order: no failure passes along them.
     */
    Graph turns() {
        List<Integer> scripts = nodes.stream()
                .filter(node -> node.resource().script().isPresent())
                .map(CompiledNode::index)
                .sorted()
                .toList();
        if (scripts.size() < 2) {
            return graph;
        }
        List<Set<Integer>> ordered =
                parents.stream().<Set<Integer>>map(HashSet::new).toList();
        Set<Integer> left = new TreeSet<>(scripts);
        Map<Integer, Set<Integer>> ancestors = new HashMap<>();
        scripts.forEach(script -> ancestors.put(script, graph.ancestors(script)));
        Optional<Integer> previous = Optional.empty();
        while (!left.isEmpty()) {
            int next = left.stream()
                    .filter(script -> Collections.disjoint(left, requireNonNull(ancestors.get(script))))
                    .findFirst()
                    .orElseThrow();
            previous.ifPresent(ordered.get(next)::add);
            previous = Optional.of(next);
            left.remove(next);
        }
        return new Graph(ordered);
    }

    /** The views that are not part of the run, and through which one of its nodes reads another. */
    Set<Integer> viewsBetween() {
        Graph all = compilation.graph();
        Set<Integer> planned = nodes.stream().map(CompiledNode::index).collect(toSet());
        Set<Integer> between = new HashSet<>(all.withDescendants(planned, Integer.MAX_VALUE));
        between.retainAll(all.withAncestors(planned, Integer.MAX_VALUE));
        between.removeIf(
                index -> planned.contains(index) || !(compilation.node(index).spec() instanceof BuildSpec.View));
        return between;
    }

    boolean isScheduled(int node) {
        return scheduled.contains(node);
    }

    OwnTests ownTests(int node) {
        return ownTests.getOrDefault(node, new OwnTests(List.of(), List.of()));
    }

    /** An upstream project builds its own tables on a server. Only a local target, which has none of them, needs a copy. */
    private boolean isOursToBuild(CompiledNode node) {
        return node.resource().home().upstream().isEmpty()
                || compilation.project().target().local();
    }

    /** dbt tests a table after its post-hooks. Where one of those changes its rows, only then are they the rows that count. */
    private boolean isChangedByAHook(CompiledNode node) {
        return node.resource().home().isDbt()
                && node.settings().hooks().after().stream()
                        .flatMap(hook -> compilation.renderer().foreseen(Optional.of(node), hook, true).stream())
                        .flatMap(sql -> Scripts.parse(sql).orElse(List.of()).stream())
                        .flatMap(statement -> Access.of(
                                statement, compilation.project().target().schema())
                                .stream())
                        .anyMatch(access ->
                                access.changesRows() && access.object().equals(node.relation()));
    }

    private boolean isOfKinds(CompiledNode node, Set<Kind> kinds) {
        return kinds.contains(node.kind()) || (kinds.contains(Kind.LOAD) && testsOnlyLoads(node));
    }

    /** A file's rows cannot be built again, so whatever runs a load runs those of its tests that need nothing else built. */
    private boolean testsOnlyLoads(CompiledNode node) {
        List<CompiledNode> read = node.isTest() ? compilation.parents(node) : List.of();
        return read.stream().anyMatch(parent -> parent.kind() == Kind.LOAD && selected.contains(parent.index()))
                && read.stream().allMatch(parent -> parent.kind() == Kind.LOAD || parent.kind() == Kind.SOURCE);
    }

    /** The node that a test is declared on or, for a test in a file of its own, the only one that it reads. */
    private Optional<CompiledNode> subject(CompiledNode test) {
        List<CompiledNode> read = compilation.parents(test);
        Optional<CompiledNode> subject = test.resource().details().test().isPresent()
                ? Optional.of(compilation.renderer().subject(test))
                : read.stream().findFirst().filter(only -> read.size() == 1);
        return subject.filter(
                node -> scheduled.contains(node.index()) && node.settings().testsFirst() && !isChangedByAHook(node));
    }

    /** Makes a test part of its node, which then waits for whatever else the test reads. If one of those waits for the node, the test stays apart. */
    private void attach(CompiledNode test, CompiledNode node) {
        boolean before = node.spec().waitsForTests() && new DataTest(compilation.renderer(), test).takesStandIns();
        // A view of the failures must read the relation itself.
        boolean after = before
                ? test.failureStore().equals(Optional.of("view"))
                : !node.settings().exports().isEmpty();
        Set<Integer> others = new HashSet<>(compilation.graph().parents(test.index()));
        others.remove(node.index());
        if (!(before || after) || waitFor(others, node.index())) {
            return;
        }
        parents.get(node.index()).addAll(others);
        scheduled.remove(test.index());
        OwnTests own =
                ownTests.computeIfAbsent(node.index(), absent -> new OwnTests(new ArrayList<>(), new ArrayList<>()));
        if (before) {
            own.before().add(test);
        }
        if (after) {
            own.after().add(test);
        }
    }

    private boolean waitFor(Set<Integer> waiting, int node) {
        return BreadthFirst.reach(waiting, Integer.MAX_VALUE, index -> parents.get(index).stream())
                .contains(node);
    }

    /** As in dbt, a test holds back whatever depends on all that it tests. */
    private List<Integer> guardedBy(CompiledNode test) {
        Set<Integer> subjects = compilation.graph().parents(test.index());
        int steps = subjects.size() == 1 ? 1 : Integer.MAX_VALUE;
        return compilation.graph().commonDescendants(subjects, steps).stream()
                .filter(index -> !compilation.node(index).isTest() && !subjects.contains(index))
                .toList();
    }
}
