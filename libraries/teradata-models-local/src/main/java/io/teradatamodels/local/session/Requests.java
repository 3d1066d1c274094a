package io.teradatamodels.local.session;

import io.teradatamodels.local.duckdb.DuckDbErrors;
import io.teradatamodels.local.rows.FastLoad;
import io.teradatamodels.local.workspace.SqlWork;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides when a session's work commits, and what each error undoes. */
final class Requests {
    private final Workspace workspace;
    private final boolean fastLoad;

    boolean autoCommit = true;

    /** How many BT have not had their ET. */
    int explicitDepth;

    /** Whether the transaction has run a definition, which nothing but its end may follow. */
    boolean defining;

    int triggerDepth;

    @Nullable
    FastLoad load;

    /** How far an error of the client's request undoes the journal. The finished statements of a procedure move it on. */
    private int mark;

    Requests(Workspace workspace, boolean fastLoad) {
        this.workspace = workspace;
        this.fastLoad = fastLoad;
    }

    <T> T ofClient(SqlWork<T> work) throws SQLException {
        workspace.startRequest();
        mark = workspace.transaction().mark();
        try {
            T result = work.run();
            commitIfImplicit();
            return result;
        } catch (Failure failure) {
            throw undo(failure);
        } catch (SQLException failure) {
            throw undo(DuckDbErrors.failure(failure));
        } catch (StackOverflowError tooDeep) {
            throw undo(new Failure(ErrorCode.REQUEST_TOO_COMPLEX, "This request nests too deeply."));
        } catch (RuntimeException bug) {
            rollBack();
            throw Failure.bug(bug).toSqlException();
        }
    }

    private SQLException undo(Failure failure) throws SQLException {
        undo(failure, !autoCommit && !fastLoad, mark);
        return failure.toSqlException();
    }

    /** In Teradata mode a procedure's statement is a transaction, unless one is open. In ANSI mode only COMMIT ends one. */
    <T> T ofProcedure(SqlWork<T> work) throws SQLException {
        if (triggerDepth == 0) {
            workspace.startStatement();
        }
        int start = workspace.transaction().mark();
        try {
            T result = work.run();
            if (workspace.mode() == TransactionMode.TERA && triggerDepth == 0) {
                commitIfImplicit();
            }
            return result;
        } catch (Failure failure) {
            throw undoStatement(failure, start);
        } catch (SQLException failure) {
            throw undoStatement(DuckDbErrors.failure(failure), start);
        } finally {
            mark = triggerDepth == 0 ? workspace.transaction().mark() : mark;
        }
    }

    private Failure undoStatement(Failure failure, int start) throws SQLException {
        if (triggerDepth > 0) {
            workspace.transaction().undoTo(start);
        } else {
            undo(failure, true, start);
        }
        return failure;
    }

    private void undo(Failure failure, boolean transactionGoesOn, int start) throws SQLException {
        if (workspace.mode() == TransactionMode.ANSI && transactionGoesOn && !endsTransaction(failure)) {
            workspace.transaction().undoTo(start);
        } else {
            rollBack();
        }
    }

    /** Whether an error undoes the whole transaction even in ANSI mode: a deadlock, an abort or a failed definition. */
    private boolean endsTransaction(Failure failure) {
        return List.of(
                                ErrorCode.DEADLOCK,
                                ErrorCode.ABORTED_BY_USER,
                                ErrorCode.ABORTED_WITH_MESSAGE,
                                ErrorCode.ABORTED_BY_STATEMENT)
                        .contains(failure.code())
                || (defining && failure.code() != ErrorCode.ONLY_COMMIT_AFTER_DEFINITION);
    }

    /** With autocommit off, a driver has opened a transaction around any that BT opens. */
    void commitIfImplicit() throws SQLException {
        if (autoCommit && explicitDepth == 0) {
            commit();
        }
    }

    void commit() throws SQLException {
        if (load != null) {
            load.end();
            load = null;
        }
        workspace.commit();
        defining = false;
        explicitDepth = 0;
    }

    void rollBack() throws SQLException {
        defining = false;
        explicitDepth = 0;
        workspace.queryBands().endTransaction();
        workspace.transaction().rollBack();
        if (load != null) {
            workspace.transaction().startRequest();
            load.abort();
            load = null;
        }
    }
}
