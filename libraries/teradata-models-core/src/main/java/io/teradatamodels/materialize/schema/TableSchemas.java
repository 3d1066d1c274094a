package io.teradatamodels.materialize.schema;

import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;

/** Starts the planning of changes to the columns of a node's table, or of its candidate. */
public record TableSchemas(
        TargetRelation target,
        TableDesign design,
        TableCopy tableCopy,
        NodeLedger ledger,
        Session session,
        DataDictionary dictionary) {
    public SchemaPlanner planner(RelationName table, Stage stage) {
        return planner(table, dictionary.layout(session, table), stage);
    }

    /** For a table whose layout has been read already. */
    public SchemaPlanner planner(RelationName table, TableLayout layout, Stage stage) {
        SchemaChange change = new SchemaChange(target, design, tableCopy, session, dictionary, table, layout);
        return new SchemaPlanner(target, ledger, session, change, stage);
    }

    /** Whether a column is an identity that the node did not fill in its last build, and so is not expected to fill now. */
    public boolean isLeftToTheDatabase(TableColumn column) {
        return isLeftToTheDatabase(column, ledger);
    }

    static boolean isLeftToTheDatabase(TableColumn column, NodeLedger ledger) {
        return column.isIdentity()
                && ledger.entry()
                        .filter(entry -> entry.columns().contains(column.name()))
                        .isEmpty();
    }
}
