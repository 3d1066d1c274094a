package io.teradatamodels.graph;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** dbt's selection grammar: spaces unite, commas intersect, and {@code +} and {@code @} follow the graph. */
public final class Selector {
    /** What a selector can ask of a node. */
    public interface Candidate {
        boolean isTest();

        /** The node's values for a method, such as its tags for {@code tag}. */
        List<String> values(String method);
    }

    private static final List<String> METHODS = List.of(
            "fqn",
            "tag",
            "path",
            "file",
            "package",
            "source",
            "group",
            "access",
            "resource_type",
            "test_type",
            "test_name",
            "config");
    private static final Pattern TERM =
            Pattern.compile("(@)?(?:(\\d{0,6})(\\+))?(?:([\\w.]+):)?([^+]+)(?:(\\+)(\\d{0,6}))?");

    private final Graph graph;
    private final Map<Integer, ? extends Candidate> nodes;
    private final Consumer<Diagnostic> warnings;

    public Selector(Graph graph, Map<Integer, ? extends Candidate> nodes, Consumer<Diagnostic> warnings) {
        this.graph = graph;
        this.nodes = nodes;
        this.warnings = warnings;
    }

    /** An empty selection means every node. Choosing a node also chooses its tests. */
    public Set<Integer> select(String selection, String exclusion) {
        Set<Integer> chosen = selection.isBlank() ? new TreeSet<>(nodes.keySet()) : union(selection);
        chosen.removeAll(union(exclusion));
        return chosen;
    }

    private Set<Integer> union(String text) {
        Set<Integer> union = new TreeSet<>();
        for (String part : StringUtils.split(text)) {
            Set<Integer> common = new TreeSet<>(nodes.keySet());
            Stream.of(StringUtils.split(part, ',')).map(this::term).forEach(common::retainAll);
            union.addAll(common);
        }
        return union;
    }

    private Set<Integer> term(String text) {
        Matcher term = TERM.matcher(text);
        if (!term.matches()) {
            throw new DiagnosticException(
                    "'" + text + "' is not a selector.",
                    "Write a name, tag:x or path:x, with + before it for its ancestors or after it for its descendants.");
        }
        String value = term.group(5);
        String method = term.group(4) != null
                ? term.group(4)
                : value.contains("/") ? "path" : value.matches(".*\\.(sql|csv)") ? "file" : "fqn";
        if (!METHODS.contains(StringUtils.substringBefore(method, '.'))) {
            throw new DiagnosticException(
                    "There is no selector method '" + method + "'.",
                    Suggestions.hint(method, METHODS, "The methods are " + String.join(", ", METHODS) + "."));
        }
        Pattern wanted = Pattern.compile(
                Stream.of(StringUtils.stripEnd(value, "/").split("\\*", -1))
                        .map(Pattern::quote)
                        .collect(joining(".*"))
                        .replace("?", "\\E.\\Q"),
                Pattern.CASE_INSENSITIVE);
        List<Integer> named = nodes.entrySet().stream()
                .filter(node -> node.getValue().values(method).stream().anyMatch(wanted.asMatchPredicate()))
                .map(Map.Entry::getKey)
                .toList();
        if (named.isEmpty()) {
            warnings.accept(Diagnostic.warning(
                    "The selector '" + text + "' matches nothing.",
                    Suggestions.hint(
                            value,
                            nodes.values().stream()
                                    .flatMap(node -> node.values(method).stream())
                                    .toList(),
                            "")));
        }
        Set<Integer> found = graph.withAncestors(named, steps(term.group(3), term.group(2)));
        found.addAll(
                term.group(1) == null
                        ? graph.withDescendants(named, steps(term.group(6), term.group(7)))
                        : graph.withAncestors(graph.withDescendants(named, Integer.MAX_VALUE), Integer.MAX_VALUE));
        found.addAll(graph.withDescendants(found, 1).stream()
                .filter(child -> nodes.containsKey(child) && nodes.get(child).isTest())
                .toList());
        return found;
    }

    private static int steps(@Nullable String plus, @Nullable String count) {
        return plus == null ? 0 : count == null || count.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(count);
    }
}
