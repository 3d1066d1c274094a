package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What analysis found. The result can be run only if there are no problems.
 *
 * @param namedQueries each reads only those before it, and itself
 * @param relations the tables and views that the statement reads or writes
 * @param castTypes the type of each cast's operand, by the cast's span
 * @param columnUses the columns that the statement's own text names, by the span of each one's last identifier
 * @param computedItems those of the statement's own text, by the id of the variable that each gives
 */
public record Analysis<T>(
        T result,
        List<NamedQuery> namedQueries,
        Set<RelationName> relations,
        Map<Span, SqlType> castTypes,
        Map<Span, ColumnUse> columnUses,
        Map<Integer, ComputedItem> computedItems,
        List<Problem> problems) {}
