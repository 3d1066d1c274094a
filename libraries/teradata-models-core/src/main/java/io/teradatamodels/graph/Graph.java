package io.teradatamodels.graph;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Dependencies between nodes that are numbered from 0. */
public final class Graph {
    private final List<Set<Integer>> parents;
    private final List<Set<Integer>> children;

    public Graph(List<? extends Collection<Integer>> parentsOfEach) {
        this.parents = parentsOfEach.stream().<Set<Integer>>map(TreeSet::new).toList();
        this.children =
                parents.stream().<Set<Integer>>map(each -> new TreeSet<>()).toList();
        for (int node = 0; node < parents.size(); node++) {
            for (int parent : parents.get(node)) {
                children.get(parent).add(node);
            }
        }
    }

    public Set<Integer> parents(int node) {
        return Collections.unmodifiableSet(parents.get(node));
    }

    public Set<Integer> children(int node) {
        return Collections.unmodifiableSet(children.get(node));
    }

    /** These nodes, and those up to so many steps above them. */
    public Set<Integer> withAncestors(Collection<Integer> nodes, int steps) {
        return reach(nodes, steps, parents);
    }

    public Set<Integer> withDescendants(Collection<Integer> nodes, int steps) {
        return reach(nodes, steps, children);
    }

    /** All the nodes above one. */
    public Set<Integer> ancestors(int node) {
        return withAncestors(parents(node), Integer.MAX_VALUE);
    }

    /** All the nodes below one. */
    public Set<Integer> descendants(int node) {
        return withDescendants(children(node), Integer.MAX_VALUE);
    }

    /** Every node after its parents. Those in a cycle, or below one, are left out. */
    public List<Integer> order() {
        int[] waiting = parents.stream().mapToInt(Set::size).toArray();
        List<Integer> order = IntStream.range(0, waiting.length)
                .filter(node -> waiting[node] == 0)
                .boxed()
                .collect(toCollection(ArrayList::new));
        for (int i = 0; i < order.size(); i++) {
            for (int child : children.get(order.get(i))) {
                if (--waiting[child] == 0) {
                    order.add(child);
                }
            }
        }
        return order;
    }

    /** The nodes of {@link #order}, by the length of the longest chain above each. */
    public List<List<Integer>> levels() {
        int[] depth = new int[parents.size()];
        List<List<Integer>> levels = new ArrayList<>();
        for (int node : order()) {
            if (depth[node] == levels.size()) {
                levels.add(new ArrayList<>());
            }
            levels.get(depth[node]).add(node);
            children.get(node).forEach(child -> depth[child] = depth[node] + 1);
        }
        return levels;
    }

    /** Cycles, each as a path of dependencies that ends where it starts. */
    public List<List<Integer>> cycles() {
        Set<Integer> ordered = new HashSet<>(order());
        Set<Integer> walked = new HashSet<>();
        List<List<Integer>> cycles = new ArrayList<>();
        for (int start = 0; start < parents.size(); start++) {
            List<Integer> path = new ArrayList<>();
            int node = start;
            while (!ordered.contains(node) && walked.add(node)) {
                path.add(node);
                node = parents.get(node).stream()
                        .filter(parent -> !ordered.contains(parent))
                        .findFirst()
                        .orElseThrow();
            }
            int first = path.indexOf(node);
            if (first >= 0) {
                path.add(node);
                cycles.add(path.subList(first, path.size()));
            }
        }
        return cycles;
    }

    private static Set<Integer> reach(Collection<Integer> from, int steps, List<Set<Integer>> edges) {
        return new TreeSet<>(BreadthFirst.reach(from, steps, node -> edges.get(node).stream()));
    }

    /** The nodes that lie within so many steps below each one of some, or are that one. None if none is given. */
    public Set<Integer> commonDescendants(Collection<Integer> nodes, int steps) {
        return nodes.stream()
                .map(node -> withDescendants(List.of(node), steps))
                .reduce((common, more) -> {
                    common.retainAll(more);
                    return common;
                })
                .orElseGet(TreeSet::new);
    }
}
