package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Span;
import java.util.List;

/**
 * An item of a select list that does more than name a column.
 *
 * @param mentioned if analysis could not read all of it, the columns of FROM whose names stand in it
 */
public record ComputedItem(Span span, List<Variable> mentioned) {
    boolean holds(Problem problem) {
        return span.start() <= problem.offset() && problem.offset() < span.end();
    }
}
