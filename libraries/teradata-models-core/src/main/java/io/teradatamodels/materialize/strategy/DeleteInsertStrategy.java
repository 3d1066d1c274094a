package io.teradatamodels.materialize.strategy;

import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.warehouse.TableColumn;

/** Deletes the rows whose key the model gives, and inserts the model's. A key may have several rows. */
public record DeleteInsertStrategy(StrategySpec.DeleteInsert spec, TargetRelation target, JobTemplates templates)
        implements Strategy {
    @Override
    public void checkFirstRows(Stage rows) {
        rows.requireKey(spec.key());
    }

    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.keyed(spec.key());
        if (!spec.stated()) {
            refuseNewIdentityValues(increment);
        }
        String replaced = rows.sourceHas(IncrementalPredicates.render(spec.predicates(), templates, rows.target()));
        return increment.replace(rows, replaced, "NOT " + replaced);
    }

    /** A row that is inserted again gets a new number, and whatever refers to its old one is then lost. */
    private void refuseNewIdentityValues(Increment increment) {
        for (TableColumn column : increment.schema().current()) {
            if (column.isIdentity() && !increment.stage().names().contains(column.name())) {
                throw target.failure(
                        increment.table() + " has the identity column " + column.name()
                                + ", which the query does not give. The default strategy, delete+insert, would give each row that it replaces a new number, so nothing was written.",
                        "To keep the numbers, set incremental_strategy: merge. If new numbers are wanted, set incremental_strategy: delete+insert.");
            }
        }
    }
}
