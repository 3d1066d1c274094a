package io.teradatamodels.compile;

import io.teradatamodels.graph.BreadthFirst;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The parents of each draft, while edges that no ref gives are being added. */
final class Dependencies {
    private final List<Draft> drafts;
    private final Map<Integer, Set<Integer>> added = new HashMap<>();

    Dependencies(List<Draft> drafts) {
        this.drafts = drafts;
    }

    /** Adds an edge even if it closes a cycle, which is then an error. */
    void require(int child, int parent) {
        added.computeIfAbsent(child, absent -> new TreeSet<>()).add(parent);
    }

    /** Adds an edge unless it would close a cycle, and says whether it did. */
    boolean prefer(int child, int parent) {
        boolean possible = !waitsFor(parent, child);
        if (possible) {
            require(child, parent);
        }
        return possible;
    }

    void remove(int child, int parent) {
        added.getOrDefault(child, new HashSet<>()).remove(parent);
    }

    /** A node waits for itself too. */
    boolean waitsFor(int later, int earlier) {
        return BreadthFirst.reach(List.of(later), Integer.MAX_VALUE, this::parents)
                .contains(earlier);
    }

    Stream<Integer> parents(int node) {
        Draft draft = drafts.get(node);
        return Stream.of(draft.parents(), draft.mentioned(), added.getOrDefault(node, Set.of()))
                .flatMap(Set::stream);
    }

    List<Draft> drafts() {
        return drafts.stream()
                .map(draft ->
                        added.containsKey(draft.index()) ? draft.withMoreParents(added.get(draft.index())) : draft)
                .toList();
    }
}
