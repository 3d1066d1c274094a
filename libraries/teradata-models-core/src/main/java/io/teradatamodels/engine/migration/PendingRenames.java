package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.RelationRenaming;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The nodes whose relations still have an earlier name on the target. Migrations come before the nodes rename them, so there a ref means that name.
 *
 * @param nodes each under its earlier name
 */
record PendingRenames(List<CompiledNode> nodes) {
    static PendingRenames read(Compilation compilation, Warehouse warehouse, Session session) {
        List<Job> missing = compilation.nodes().values().stream()
                .filter(node ->
                        node.isBuilt() && !node.settings().renames().node().isEmpty())
                .map(node -> Job.outsideAnyRun(compilation, node, warehouse, session))
                .filter(job -> !job.target().exists())
                .toList();
        if (!missing.isEmpty()) {
            warehouse.ledger().read(session);
        }
        return new PendingRenames(missing.stream()
                .flatMap(job -> RelationRenaming.awaited(job).stream())
                .map(Job::node)
                .toList());
    }

    /** A ref may give a node's access view, which has its table's name in another database. */
    Variation variation(Renderer renderer) {
        Map<Integer, RelationName> relations = nodes.stream()
                .collect(toMap(
                        CompiledNode::index,
                        node -> new RelationName(
                                renderer.relation(node.index()).database(),
                                node.relation().name())));
        return new Variation(relations, Set.of(), false, Optional.empty(), false, Map.of(), Map.of());
    }

    /** Without those whose new relation a migration makes itself. Under the earlier name, it would begin by creating what is there. */
    PendingRenames leftToTheNodesBy(MigrationScript script) {
        return new PendingRenames(nodes.stream()
                .filter(node -> !beginsByCreating(script, node.relation()))
                .toList());
    }

    private static boolean beginsByCreating(MigrationScript script, RelationName relation) {
        return script.requests().stream()
                .filter(request -> request.created().contains(relation)
                        || request.changed().contains(relation))
                .findFirst()
                .filter(request -> request.created().contains(relation))
                .isPresent();
    }
}
