package io.teradatamodels.materialize.publish;

import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import java.util.Set;

/** Puts a stage's rows in the place of all those of the relation, in one transaction. */
public record RowReplacement(TargetRelation target, Hooks hooks) {
    void apply(Stage stage) {
        hooks.commitWith(new RowStatements(target.name(), stage.table(), stage.names(), target.referredKey(), Set.of())
                .replaceAll());
    }
}
