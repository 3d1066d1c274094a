package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.TableReference;

/** A PIVOT whose values come from a subquery gets its columns only as it runs, so nothing may depend on which they are. */
record DynamicPivots(Context context) {
    /** For the query of a view or of CREATE TABLE AS. */
    void checkDefinition(Query query) {
        query.findAll(TableReference.Pivot.class).stream()
                .filter(pivot -> pivot.valueQuery().isPresent())
                .forEach(pivot -> refuse(pivot, "define a view or a table"));
    }

    void checkStatement(Query query) {
        if (!(query.body() instanceof Query.SetOperation) && query.orderBy().isEmpty()) {
            return;
        }
        for (TableReference.Pivot pivot : query.findAll(TableReference.Pivot.class)) {
            if (pivot.valueQuery().isPresent()) {
                refuse(pivot, query.body() instanceof Query.SetOperation ? "stand in a set operation" : "be sorted");
            }
        }
    }

    private void refuse(Node where, String use) {
        context.doubt(
                where,
                ErrorCode.SYNTAX_ERROR,
                "A PIVOT with a subquery in its IN cannot " + use + ".",
                "List the values.");
    }
}
