package io.teradatamodels.compile;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Project;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A compiled project.
 *
 * @param nodes the enabled nodes by their index, each after its parents
 * @param faults the errors in the SQL of dbt's nodes, by their index. As in dbt, such a node fails when it runs, and the others are built.
 */
public record Compilation(
        Project project,
        RunFacts run,
        Map<Integer, CompiledNode> nodes,
        Graph graph,
        ColumnGraph lineage,
        Macros macros,
        Renderer renderer,
        NodeKeys keys,
        List<Diagnostic> warnings,
        Map<Integer, List<Diagnostic>> faults) {
    /** Fails if a node has errors. */
    public void requireSound(CompiledNode node) {
        if (faults.containsKey(node.index())) {
            throw new DiagnosticException(faults.get(node.index())).about(Topic.TEMPLATE);
        }
    }

    /** The errors of every node. */
    public List<Diagnostic> errors() {
        return faults.values().stream().flatMap(List::stream).distinct().toList();
    }

    public CompiledNode node(int index) {
        return requireNonNull(nodes.get(index));
    }

    public List<CompiledNode> parents(CompiledNode node) {
        return graph.parents(node.index()).stream().map(this::node).toList();
    }

    public List<CompiledNode> children(CompiledNode node) {
        return graph.children(node.index()).stream().map(this::node).toList();
    }

    public Compilation with(Variation variation) {
        return with(variation, run);
    }

    public Compilation with(Variation variation, RunFacts facts) {
        return new Compilation(
                project, facts, nodes, graph, lineage, macros, renderer.with(variation, facts), keys, warnings, faults);
    }

    /**
     * Finds a relation's node by its name, with or without its project's name before it. The root project's node wins.
     */
    public Optional<CompiledNode> named(String name) {
        return nodes.values().stream()
                .filter(node -> node.kind().isRelation() && hasName(node, name))
                .max(Comparator.comparing(node -> node.project().equals(project.name())));
    }

    private static boolean hasName(CompiledNode node, String name) {
        return name.equalsIgnoreCase(node.name()) || name.equalsIgnoreCase(node.project() + "." + node.name());
    }
}
