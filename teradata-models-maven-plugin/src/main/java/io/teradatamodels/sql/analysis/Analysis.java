package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Set;

/**
 * What analysis found. The result can be run only if there are no problems.
 *
 * @param namedQueries each reads only those before it, and itself
 * @param relations the tables and views that the statement reads or writes
 */
public record Analysis<T>(
        T result, List<NamedQuery> namedQueries, Set<RelationName> relations, List<Problem> problems) {}
