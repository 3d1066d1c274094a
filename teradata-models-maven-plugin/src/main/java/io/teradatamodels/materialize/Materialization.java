package io.teradatamodels.materialize;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One way to turn a node into a table or a view. */
public interface Materialization {
    /** Builds and publishes the node, and gives the count of rows that it wrote, if it has one. */
    OptionalLong build(Job job);

    /** Whether it makes the relation anew, so that nothing it does depends on what is there until it publishes. */
    default boolean buildsWhole() {
        return false;
    }

    /** The columns that the node's table needs, for one that we do not create ourselves. */
    default List<DataDictionary.TableColumn> shape(Job job) {
        Map<Name, SqlType> analysed = job.node().columns().columns().stream()
                .filter(column -> !column.type().equals(Scalar.UNKNOWN))
                .collect(toMap(Catalog.Column::name, Catalog.Column::type, (first, second) -> first));
        // A prepared query does not tell LATIN from UNICODE, and analysis does.
        return (job.node().kind().hasQuery()
                        ? job.session().describe(job.resolve(job.query(false).request()))
                        : job.node().columns().columns())
                .stream()
                        .map(column -> new DataDictionary.TableColumn(
                                column.name(),
                                column.type() instanceof SqlType.Text given
                                                && analysed.get(column.name()) instanceof SqlType.Text known
                                        ? given.with(known.characterSet())
                                        : column.type(),
                                ""))
                        .toList();
    }

    /** The materialization of a model or a snapshot. It fails if the node's config does not suit it. */
    static Materialization of(CompiledNode node) {
        return switch (node.materialization()) {
            case "view" -> new ViewMaterialization();
            case "external" -> new ExternalMaterialization(ObjectStore.of(node));
            case "table" -> new TableMaterialization();
            case "script" ->
                job -> OptionalLong.of(new ScriptRun(job, job.renderer().script(node, job.introspection())).run());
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
