package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A script's open transaction: from BT to ET in TERA mode, and in ANSI mode from any request to the next COMMIT. */
final class ScriptTransaction {
    private final Session session;
    private final TransactionMode mode;
    private final InsertJournal journal;
    private int depth;
    private Optional<Position> firstWrite = Optional.empty();

    ScriptTransaction(Session session, TransactionMode mode, InsertJournal journal) {
        this.journal = journal;
        this.session = session;
        this.mode = mode;
    }

    boolean isOpen() {
        return depth > 0;
    }

    /** The first request whose work is not committed yet. */
    Optional<Position> uncommitted() {
        return firstWrite;
    }

    /**
     * Sends a request. The statements at its ends that open or close a transaction go through JDBC, which must know of them.
     *
     * @param sender sends the SQL of the rest
     */
    void send(ScriptRequest request, Consumer<String> sender) {
        List<Statement> statements = request.statements();
        int first = 0;
        int end = statements.size();
        if (mode == TransactionMode.ANSI && depth == 0) {
            begin();
        }
        while (first < end
                && mode == TransactionMode.TERA
                && statements.get(first) instanceof Control.BeginTransaction) {
            begin();
            first++;
        }
        while (first < end && statements.size() - end < depth && commits(statements.get(end - 1))) {
            end--;
        }
        if (end - first == 1 && isOpen() && mode == TransactionMode.ANSI && isPlainRollback(statements.get(first))) {
            rollBack();
            return;
        }
        if (statements.isEmpty() || first < end) {
            String sql = first == 0 && end == statements.size()
                    ? request.sql()
                    : statements
                            .get(first)
                            .span()
                            .through(statements.get(end - 1).span())
                            .of(request.sql());
            sender.accept(sql);
            if (isOpen() && firstWrite.isEmpty() && mayWrite(statements.subList(first, end), sql)) {
                firstWrite = Optional.of(request.position(0));
            }
        }
        for (int closing = end; closing < statements.size(); closing++) {
            if (--depth == 0) {
                firstWrite = Optional.empty();
                session.end(true);
            }
        }
        if (!isOpen()) {
            journal.commit();
        }
    }

    void rollBack() {
        journal.rollBack();
        if (isOpen()) {
            depth = 0;
            firstWrite = Optional.empty();
            session.end(false);
        }
    }

    /** Whether a failed request has undone the whole transaction. In ANSI mode it mostly undoes only itself. */
    boolean isEndedBy(RequestFailure failure) {
        return isOpen()
                && (mode == TransactionMode.TERA
                        || failure.is(
                                ErrorCode.DEADLOCK, ErrorCode.ABORTED_WITH_MESSAGE, ErrorCode.ABORTED_BY_STATEMENT));
    }

    /** Whether the open transaction began with a request, which would also have ended it. */
    boolean liesWithin(ScriptRequest request) {
        List<Statement> statements = request.statements();
        return depth == 1
                && !statements.isEmpty()
                && statements.get(0) instanceof Control.BeginTransaction
                && commits(statements.get(statements.size() - 1));
    }

    private void begin() {
        if (depth++ == 0) {
            session.begin();
        }
    }

    private boolean commits(Statement statement) {
        return mode == TransactionMode.ANSI
                ? statement instanceof Control.Commit
                : statement instanceof Control.EndTransaction;
    }

    static boolean isBoundary(Statement statement) {
        return statement instanceof Control.BeginTransaction
                || statement instanceof Control.EndTransaction
                || statement instanceof Control.Commit;
    }

    private static boolean isPlainRollback(Statement statement) {
        return statement instanceof Control.Rollback rollback
                && rollback.where().isEmpty();
    }

    private static boolean mayWrite(List<Statement> statements, String sql) {
        return !Reads.only(sql) && (statements.isEmpty() || !statements.stream().allMatch(Control.class::isInstance));
    }
}
