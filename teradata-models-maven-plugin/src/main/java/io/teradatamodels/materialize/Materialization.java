package io.teradatamodels.materialize;

import io.teradatamodels.compile.CompiledNode;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One way to turn a node into a table or a view. */
public interface Materialization {
    /** Builds and publishes the node, and gives the count of rows that it wrote, if it has one. */
    OptionalLong build(Job job);

    /** The materialization of a model or a snapshot. It fails if the node's config does not suit it. */
    static Materialization of(CompiledNode node) {
        return switch (node.materialization()) {
            case "view" -> new ViewMaterialization();
            case "external" -> new ExternalMaterialization(ObjectStore.of(node));
            case "table" -> new TableMaterialization();
            case "incremental" -> new IncrementalMaterialization(Strategy.of(node));
            case "snapshot" -> new IncrementalMaterialization(new SnapshotStrategy(node));
            default ->
                job -> {
                    job.runScript(job.renderer()
                            .call(
                                    Optional.of(node),
                                    "materialization_" + node.materialization(),
                                    Map.of("sql", job.resolve(job.query(false).request())),
                                    job.introspection()));
                    job.dictionary().forget();
                    return OptionalLong.empty();
                };
        };
    }
}
