package io.teradatamodels.materialize.publish;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.List;
import java.util.Set;

/** Puts a stage's rows in the place of all those of the relation, in one transaction. */
public record RowReplacement(TargetRelation target, Hooks hooks, Session session) {
    void apply(Stage stage) {
        List<Name> referredKey = target.referredKey();
        try {
            hooks.commitWith(
                    new RowStatements(target.name(), stage.table(), stage.names(), referredKey, Set.of()).replaceAll());
        } catch (RequestFailure failure) {
            if (referredKey.isEmpty() || !failure.is(ErrorCode.FOREIGN_KEY_VIOLATION)) {
                throw failure;
            }
            String children = SwapSurvey.children(session, target.name()).stream()
                    .map(RelationName::toString)
                    .collect(joining(" and "));
            throw failure.explained(
                    target.name() + " was left alone, since it cannot lose a row that " + children
                            + " still refers to. If the rows have left both, first build " + children
                            + " alone, with -Dteradata.select, and then run again. Or have the table's owner drop the foreign key.");
        }
    }
}
