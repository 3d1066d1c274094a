package io.teradatamodels.local.procedure;

import io.teradatamodels.local.workspace.SqlWork;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What a procedure or a trigger needs from the session that runs it. */
public interface RoutineHost {
    /** Runs work as a request of its own. If it fails, what a server undoes is undone, and it throws a {@link Failure}. */
    <T> T request(SqlWork<T> work) throws SQLException;

    /** Runs statements, which were read from the text, inside the current request. */
    List<StatementResult> run(
            String sql, List<Statement> statements, List<Scalar> parameters, Map<Name, Scalar> variables)
            throws SQLException;

    /** Runs work with the rights of a user or a database. */
    <T> T actingAs(Name holder, SqlWork<T> work) throws SQLException;

    /** Runs a trigger's work, which belongs to the request that fired it, and is held to no rights. */
    <T> T triggered(SqlWork<T> work) throws SQLException;

    /** Fails unless the rights in force allow a statement. */
    void authorize(Statement statement);
}
