package io.teradatamodels.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.graph.Criteria.Indirect;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the nodes that some criteria choose. */
public final class Selector {
    /** What a selector can ask of a node. */
    public interface Candidate {
        /** Whether choosing what it reads can choose it too, as with a test. */
        boolean followsItsParents();

        /** The node's values for a method, such as its tags for {@code tag}. */
        List<String> values(String method);
    }

    /** A method that a node cannot answer by itself. It gives the nodes of a term, before the graph is followed. */
    public interface Lookup {
        Collection<Integer> find(Criteria.Term term);

        /** The values that would find something, for a suggestion. */
        default Collection<String> known() {
            return List.of();
        }

        /** Whether it has already followed {@code +} itself, so that the graph of nodes must not be followed again. */
        default boolean walks() {
            return false;
        }
    }

    /** Is told of each term that matches no node, and of the values that would have matched one. */
    public interface Misses {
        void matchesNothing(Criteria.Term term, Collection<String> known);
    }

    private static final List<String> METHODS = List.of(
            "fqn",
            "id",
            "tag",
            "path",
            "file",
            "source",
            "exposure",
            "group",
            "access",
            "version",
            "resource_type",
            "test_type",
            "test_name",
            "unit_test",
            "config");

    /** What is chosen, and the tests that will be once enough of their parents are. */
    private record Chosen(Set<Integer> nodes, Map<Integer, Indirect> waiting) {}

    private final Graph graph;
    private final Map<Integer, ? extends Candidate> nodes;
    private final Map<String, Lookup> lookups;
    private final Misses misses;

    public Selector(Graph graph, Map<Integer, ? extends Candidate> nodes, Map<String, Lookup> lookups, Misses misses) {
        this.graph = graph;
        this.nodes = nodes;
        this.lookups = lookups;
        this.misses = misses;
    }

    public Set<Integer> select(Criteria criteria) {
        return choose(criteria).nodes();
    }

    /** Whether text matches a value in which {@code *}, {@code ?} and {@code [a-z]} are wildcards, in any case. */
    public static Predicate<String> wildcard(String value) {
        String pattern = Pattern.compile("\\[!?(?:\\w-\\w|\\w)+]|\\*+|.")
                .matcher(value)
                .results()
                .map(MatchResult::group)
                .map(Selector::wildcardPartAsPattern)
                .collect(joining());
        try {
            return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asMatchPredicate();
        } catch (PatternSyntaxException backwards) {
            throw new DiagnosticException("A range in '" + value + "' runs backwards.", "Write it as [a-z].");
        }
    }

    private static String wildcardPartAsPattern(String part) {
        if (part.startsWith("*")) {
            return ".*";
        }
        if (part.equals("?")) {
            return ".";
        }
        boolean isCharacterClass = part.startsWith("[") && part.length() > 1;
        return isCharacterClass ? part.replace('!', '^') : Pattern.quote(part);
    }

    private Chosen choose(Criteria criteria) {
        if (criteria instanceof Criteria.Term term) {
            return admit(withWaitingTests(term));
        }
        if (criteria instanceof Criteria.Union union) {
            return admit(union(union.parts().stream().map(this::choose).toList()));
        }
        if (criteria instanceof Criteria.Intersection intersection) {
            return admit(
                    intersection(intersection.parts().stream().map(this::choose).toList()));
        }
        if (criteria instanceof Criteria.Difference difference) {
            Chosen kept = choose(difference.kept());
            Set<Integer> dropped = select(difference.dropped());
            kept.nodes().removeAll(dropped);
            kept.waiting().keySet().removeAll(dropped);
            return kept;
        }
        return new Chosen(new TreeSet<>(nodes.keySet()), new HashMap<>());
    }

    private Chosen withWaitingTests(Criteria.Term term) {
        Chosen chosen = new Chosen(new TreeSet<>(term(term)), new HashMap<>());
        for (int index : graph.withDescendants(chosen.nodes(), 1)) {
            Candidate node = nodes.get(index);
            if (node != null && node.followsItsParents()) {
                chosen.waiting().put(index, term.indirect());
            }
        }
        return chosen;
    }

    private static Chosen union(List<Chosen> parts) {
        Chosen all = new Chosen(new TreeSet<>(), new HashMap<>());
        for (Chosen part : parts) {
            all.nodes().addAll(part.nodes());
            all.waiting().putAll(part.waiting());
        }
        return all;
    }

    private static Chosen intersection(List<Chosen> parts) {
        Chosen common = union(parts);
        for (Chosen part : parts) {
            common.nodes().retainAll(part.nodes());
            common.waiting()
                    .keySet()
                    .removeIf(test ->
                            !part.nodes().contains(test) && !part.waiting().containsKey(test));
        }
        return common;
    }

    /** Chooses each waiting test of which enough parents are chosen. */
    private Chosen admit(Chosen chosen) {
        Set<Integer> buildable = chosen.waiting().containsValue(Indirect.BUILDABLE)
                ? graph.withAncestors(chosen.nodes(), Integer.MAX_VALUE)
                : Set.of();
        chosen.waiting().entrySet().removeIf(test -> {
            boolean admitted = switch (test.getValue()) {
                case EAGER -> true;
                case CAUTIOUS -> chosen.nodes().containsAll(graph.parents(test.getKey()));
                case BUILDABLE ->
                    graph.parents(test.getKey()).stream()
                            .allMatch(parent -> buildable.contains(parent)
                                    || requireNonNull(nodes.get(parent))
                                            .values("resource_type")
                                            .contains("source"));
                case EMPTY -> false;
            };
            if (admitted) {
                chosen.nodes().add(test.getKey());
            }
            return admitted || test.getValue() == Indirect.EMPTY;
        });
        return chosen;
    }

    private Set<Integer> term(Criteria.Term term) {
        Lookup lookup = lookups.get(term.method());
        Collection<Integer> named = lookup == null ? matching(term) : lookup.find(term);
        if (named.isEmpty()) {
            misses.matchesNothing(term, lookup == null ? values(term.method()) : lookup.known());
        }
        if (term.needs()) {
            return graph.withAncestors(graph.withDescendants(named, Integer.MAX_VALUE), Integer.MAX_VALUE);
        }
        boolean walked = lookup != null && lookup.walks();
        Set<Integer> found = graph.withAncestors(named, walked ? 0 : term.up());
        found.addAll(graph.withDescendants(named, walked ? 0 : term.down()));
        return found;
    }

    private List<String> values(String method) {
        return nodes.values().stream()
                .flatMap(node -> node.values(method).stream())
                .distinct()
                .toList();
    }

    private List<Integer> matching(Criteria.Term term) {
        if (!METHODS.contains(StringUtils.substringBefore(term.method(), '.'))) {
            List<String> known = Stream.concat(
                            METHODS.stream(), lookups.keySet().stream().sorted())
                    .toList();
            throw new DiagnosticException(
                    "There is no selector method '" + term.method() + "'.",
                    Suggestions.hint(term.method(), known, "The methods are " + String.join(", ", known) + "."));
        }
        Predicate<String> wanted = wildcard(
                term.method().equals("path")
                        ? StringUtils.stripEnd(term.value().replace('\\', '/').replaceFirst("^\\./", ""), "/")
                        : term.value());
        return nodes.entrySet().stream()
                .filter(node -> node.getValue().values(term.method()).stream().anyMatch(wanted))
                .map(Map.Entry::getKey)
                .toList();
    }
}
