package io.teradatamodels.local.translate;

import io.teradatamodels.local.duckdb.Operations;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.sql.value.TimeSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What translation needs from the session. */
public interface Surroundings {
    TransactionMode mode();

    Operations operations();

    TimeSettings timeSettings();

    /** The format of a DATE that carries none. */
    String dateFormat();

    /** The stored form of NOW, USER, SESSION or GETQUERYBAND, which stay the same throughout a request. */
    String sessionValue(String function, SqlType type);

    /**
     * A DuckDB table, or a query in parentheses, with all of a table's columns, in order. It may leave out rows that fail the condition,
     * and the values of columns that are not read.
     */
    String table(Plan.Scan scan, Optional<Scalar> condition, Predicate<Variable> isRead);

    /** The rows of a view of DBC, perhaps less some that fail the condition. Any other table has no listing. */
    Optional<List<List<@Nullable String>>> listing(Plan.Scan scan, Optional<Scalar> condition);
}
