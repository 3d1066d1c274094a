package io.teradatamodels.materialize;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Value;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;

/** How a model's rows change a table that is already there. A new strategy is one class, and a line in {@link #of}. */
interface Strategy {
    /**
     * A change to the table.
     *
     * @param statements sent as one request, and so as one transaction
     * @param result a query for the rows that the table will then hold, which is what gets tested
     */
    record Change(List<String> statements, String result) {}

    Change change(Increment increment);

    /** Whether a new table is just the model's rows. If not, it starts empty and takes a change like any other. */
    default boolean startsAsTable() {
        return true;
    }

    /** The table's columns, given the model's and those that it has now, which for a new table are none. */
    default List<TableColumn> columns(List<TableColumn> staged, List<TableColumn> current) {
        return staged;
    }

    /** The parts in which a run's work is done, each with its own strategy and its own transaction. */
    default List<Strategy> batches(Job job) {
        return List.of(this);
    }

    default QueryText query(Job job, QueryText model) {
        return model;
    }

    static Strategy of(CompiledNode node) {
        List<String> names =
                List.of("append", "delete+insert", "merge", "microbatch", "replace_where", "valid_history");
        boolean keyed = !node.config().names("unique_key").isEmpty();
        return switch (node.config()
                .get("incremental_strategy")
                .map(name -> name.choice(names))
                .orElse("append")) {
            case "delete+insert" -> keyed ? new DeleteInsertStrategy() : new AppendStrategy();
            case "merge" -> keyed ? new MergeStrategy(node) : new AppendStrategy();
            case "microbatch" -> new MicrobatchStrategy(node);
            case "replace_where" ->
                new ReplaceWhereStrategy(
                        required(node, "where", "replace_where").source());
            case "valid_history" -> new ValidHistoryStrategy(node);
            default -> new AppendStrategy();
        };
    }

    static Value required(CompiledNode node, String key, String user) {
        return node.config()
                .get(key)
                .orElseThrow(() -> new DiagnosticException(
                        node.position(), user + " needs the config '" + key + "'.", "Add it to #config."));
    }
}
