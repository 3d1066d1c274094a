package io.teradatamodels.compile;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Project;
import java.util.List;
import java.util.Map;

/**
 * A compiled project.
 *
 * @param nodes the enabled nodes by their index, each after its parents
 */
public record Compilation(
        Project project,
        RunFacts run,
        Map<Integer, CompiledNode> nodes,
        Graph graph,
        Renderer renderer,
        List<Diagnostic> warnings) {
    public CompiledNode node(int index) {
        return requireNonNull(nodes.get(index));
    }

    public List<CompiledNode> parents(CompiledNode node) {
        return graph.parents(node.index()).stream().map(this::node).toList();
    }

    public List<CompiledNode> children(CompiledNode node) {
        return graph.children(node.index()).stream().map(this::node).toList();
    }
}
