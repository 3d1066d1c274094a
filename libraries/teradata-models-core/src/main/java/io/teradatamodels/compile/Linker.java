package io.teradatamodels.compile;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.SpecReader;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Joins drafts into a graph, which has a node for each resource and edges only for those that are enabled. */
record Linker(List<Draft> drafts, IntFunction<RelationName> relations, Problems problems) {
    /** The materializations that can make a table which the project also reads as a source. */
    private static final Set<String> SOURCE_MAKERS = Set.of("seed", "load", "script");

    /**
     * The graph, and its enabled nodes.
     *
     * @param enabled the drafts by their index, each with all its parents
     */
    record Linked(Graph graph, Map<Integer, Draft> enabled) {
        Map<Integer, DbtHost.Settled> settled() {
            Map<Integer, DbtHost.Settled> nodes = new LinkedHashMap<>();
            enabled.forEach((index, draft) -> nodes.put(index, new DbtHost.Settled(draft.config(), draft.parents())));
            return nodes;
        }

        /**
         * Groups of drafts that can be finished at the same time, once the earlier groups are. In each level of the graph,
         * the nodes with no query come first, so that SQL which names their tables without a ref is checked too.
         */
        List<List<Draft>> batches() {
            List<List<Draft>> batches = new ArrayList<>();
            for (List<Integer> level : graph.levels()) {
                List<Draft> drafts = level.stream()
                        .flatMap(index -> Stream.ofNullable(enabled.get(index)))
                        .toList();
                batches.add(drafts.stream()
                        .filter(draft -> !draft.resource().kind().hasQuery())
                        .toList());
                batches.add(drafts.stream()
                        .filter(draft -> draft.resource().kind().hasQuery())
                        .toList());
            }
            return batches;
        }
    }

    Linked link() {
        Map<Integer, Draft> enabled = new TreeMap<>();
        for (Draft draft : drafts) {
            if (isEnabled(draft)) {
                Draft complete = draft.withMoreParents(enabledMentions(draft));
                refuseDisabledParents(complete);
                enabled.put(draft.index(), complete);
            }
        }
        Map<RelationName, Integer> makers = sourceMakers(enabled.values());
        enabled.replaceAll((index, draft) -> afterItsMaker(draft, makers));

        List<Set<Integer>> parents = new ArrayList<>(Collections.nCopies(drafts.size(), Set.of()));
        enabled.forEach((index, draft) -> parents.set(index, draft.parents()));
        Graph graph = new Graph(parents);
        graph.cycles().forEach(this::refuseCycle);
        return new Linked(graph, enabled);
    }

    /** A test of a disabled node is disabled with it. */
    private boolean isEnabled(Draft draft) {
        if (!draft.isSwitchedOn()) {
            return false;
        }
        Kind kind = draft.resource().kind();
        boolean isTest = kind == Kind.TEST || kind == Kind.UNIT_TEST;
        return !isTest
                || draft.parents().stream()
                        .allMatch(parent -> drafts.get(parent).isSwitchedOn());
    }

    /** A ref in a branch that was not taken still orders the run, unless it names a disabled node. */
    private List<Integer> enabledMentions(Draft draft) {
        return draft.mentioned().stream()
                .filter(index -> index != draft.index() && isEnabled(drafts.get(index)))
                .toList();
    }

    private void refuseDisabledParents(Draft draft) {
        for (int parent : draft.parents()) {
            if (!isEnabled(drafts.get(parent))) {
                problems.error(
                        draft.resource().position(),
                        "'" + draft.resource().name() + "' depends on '" + name(parent) + "', which is disabled.",
                        "Enable it, or disable this too.");
            }
        }
    }

    private Map<RelationName, Integer> sourceMakers(Collection<Draft> enabled) {
        Map<RelationName, Integer> makers = new HashMap<>();
        for (Draft draft : enabled) {
            if (draft.parents().isEmpty()
                    && SOURCE_MAKERS.contains(new SpecReader(draft.resource(), draft.config()).materialization())) {
                makers.put(relations.apply(draft.index()), draft.index());
            }
        }
        return makers;
    }

    /** A source that names the table of a seed, a load or a script of DDL waits for that node. */
    private Draft afterItsMaker(Draft draft, Map<RelationName, Integer> makers) {
        if (draft.resource().kind() != Kind.SOURCE) {
            return draft;
        }
        Integer maker = makers.get(relations.apply(draft.index()));
        return maker == null ? draft : draft.withMoreParents(List.of(maker));
    }

    private void refuseCycle(List<Integer> cycle) {
        String path = cycle.stream().map(this::name).collect(joining(" -> "));
        Optional<String> routine = cycle.stream()
                .filter(index -> drafts.get(index).resource().kind() == Kind.ROUTINE)
                .map(this::name)
                .findFirst();
        boolean hasModel =
                cycle.stream().anyMatch(index -> drafts.get(index).resource().kind() != Kind.ROUTINE);
        String hint = routine.filter(any -> hasModel)
                .map(
                        name -> "A routine is deployed after what it refers to, so no hook of that can call it. Call "
                                + name
                                + " from a model with materialized: script, and name that model in the depends_on of those that must wait for it.")
                .orElse("Remove one of the refs. A model reads its own table as $this.");
        problems.error(
                drafts.get(cycle.get(0)).resource().position(),
                "These depend on each other in a cycle: " + path + ".",
                hint);
    }

    private String name(int index) {
        return drafts.get(index).resource().name();
    }
}
