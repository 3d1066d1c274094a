package io.teradatamodels.engine.plan;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a relation or a column to the exposures that rest on it. */
record ExposureReach(Compilation compilation) {
    List<String> of(RelationName relation) {
        return exposures(compilation.graph().withDescendants(nodes(relation).toList(), Integer.MAX_VALUE));
    }

    List<String> of(RelationName relation, Name column) {
        return exposures(compilation
                .lineage()
                .dependents(
                        nodes(relation)
                                .map(node -> new ColumnGraph.Key(node, column))
                                .toList(),
                        Integer.MAX_VALUE));
    }

    private Stream<Integer> nodes(RelationName relation) {
        return compilation.nodes().values().stream()
                .filter(node -> node.kind().isRelation() && hasOrHad(node, relation))
                .map(CompiledNode::index);
    }

    private static boolean hasOrHad(CompiledNode node, RelationName relation) {
        return node.relation().equals(relation)
                || node.settings().renames().node().stream()
                        .map(node.relation()::sibling)
                        .anyMatch(relation::equals);
    }

    private List<String> exposures(Set<Integer> reached) {
        return reached.stream()
                .map(compilation::node)
                .filter(node -> node.kind() == Kind.EXPOSURE)
                .map(CompiledNode::name)
                .sorted()
                .toList();
    }
}
