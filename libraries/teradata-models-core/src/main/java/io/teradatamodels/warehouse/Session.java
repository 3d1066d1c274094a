package io.teradatamodels.warehouse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.syntax.BareDate;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One logon. Every request commits by itself, and several statements in one request succeed or fail together in both
 * transaction modes. So a request that is known to be undone can simply be sent again, and no other ever is.
 */
public final class Session {
    private static final int ATTEMPTS = 6;

    /** Reads what a query gave. */
    public interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private interface Request<S, T> {
        T send(S statement) throws SQLException;
    }

    private interface Opener<S> {
        S open() throws SQLException;
    }

    private final Connection connection;
    private final TransactionMode mode;
    private final boolean local;
    private final SessionAccess access;
    private final TimeLimit timeLimit;
    private final Cancellation cancellation;
    private final Transactions transactions;
    private Consumer<String> log = sql -> {};
    private BiConsumer<Session, String> beforeUserSql = (session, sql) -> {};
    private String band = "";
    private boolean reusable = true;
    private boolean mayBeLeftInTransaction;

    Session(Connection connection, Target target, BooleanSupplier cancelled) {
        this.connection = connection;
        this.mode = target.mode();
        this.local = target.local();
        this.access = new SessionAccess(target);
        this.timeLimit = new TimeLimit(target);
        this.cancellation = new Cancellation(cancelled);
        this.transactions = new Transactions(connection, mode, cancellation);
    }

    /** Refuses a user's SQL that would write where the target does not allow it, or that holds a date with no quotes. */
    public String admit(String sql) {
        BareDate.find(sql).ifPresent(date -> {
            throw new DiagnosticException(date.message(), date.hint());
        });
        access.admit(sql);
        beforeUserSql.accept(this, sql);
        if (mayLeaveState(sql)) {
            // A procedure can also leave volatile tables behind.
            retire();
            mayBeLeftInTransaction = mode == TransactionMode.TERA;
        }
        return sql;
    }

    private static boolean mayLeaveState(String sql) {
        try {
            return Reads.mayCallProcedure(sql) || Reads.beginsTransaction(sql);
        } catch (SqlSyntaxException neverRuns) {
            return false;
        }
    }

    /**
     * Fails if a user's SQL, or a procedure that it called, has begun a transaction and not ended it. The driver does not know of such a
     * transaction, so all later work would join it, and be rolled back with it at the logoff.
     */
    public void requireNoTransactionLeftOpen() {
        if (!mayBeLeftInTransaction || transactions.isOpen()) {
            return;
        }
        mayBeLeftInTransaction = false;
        // No request asks for the state, but a transaction's band outlives its own request only inside a transaction.
        execute("SET QUERY_BAND = 'StillOpen=1;' FOR TRANSACTION");
        if (list("HELP SESSION", row -> row.getString("Transaction QueryBand")).stream()
                .anyMatch(StringUtils::isNotBlank)) {
            throw new DiagnosticException(
                    "A transaction was begun and never ended, so its work was rolled back.",
                    "Give each BT its ET, on every way out of a procedure too.");
        }
    }

    /** Does work during which any request that may write is refused before it is sent. */
    public <T> T readingOnly(Supplier<T> work) {
        return access.readingOnly(work);
    }

    /**
     * Does work whose requests reach other relations than they name. If it is {@code confined}, a user's SQL may change only those, and
     * volatile tables.
     */
    public <T> T aside(Redirection redirection, boolean confined, Supplier<T> work) {
        return access.aside(redirection, confined, work);
    }

    /** The relation that a request of this session reaches by a name. */
    public RelationName reach(RelationName written) {
        return access.redirection().of(written);
    }

    private String redirected(String sql) {
        return access.redirection().apply(sql);
    }

    /** Does what must follow even a cancelled run, such as cleaning up. */
    public void despiteCancel(Runnable work) {
        cancellation.ignoreDuring(work);
    }

    /** Does work that is aborted at a moment, or at an earlier one that already holds. */
    public <T> T until(Optional<Instant> moment, Supplier<T> work) {
        return timeLimit.until(moment, work);
    }

    /** Does work for another session, within its time and as read-only as it is. */
    <T> T boundLike(Session owner, Supplier<T> work) {
        return until(owner.timeLimit.deadline(), () -> owner.access.isReadOnly() ? readingOnly(work) : work.get());
    }

    void beforeUserSql(BiConsumer<Session, String> listener) {
        beforeUserSql = listener;
    }

    boolean mayBeInTransaction() {
        return mayBeLeftInTransaction || transactions.isOpen();
    }

    public boolean isLocal() {
        return local;
    }

    TransactionMode mode() {
        return mode;
    }

    /** Sends statements as one request, and gives each one's count of rows. */
    public List<Long> execute(List<String> statements) {
        String sql = redirected(String.join("\n;\n", statements));
        return send(
                sql, connection::createStatement, statement -> counts(statement, statement.execute(sql), rows -> 0L));
    }

    public long execute(String sql) {
        return execute(List.of(sql)).stream().mapToLong(Long::longValue).sum();
    }

    /**
     * Sends a request once, with the values of its one row if it has parameters, and gives each statement's count of rows.
     *
     * @param readers gives the reader of the results that have rows, which counts them. It is asked again if the request is sent again.
     */
    public List<Long> request(Batch request, Supplier<Reader<Long>> readers) {
        if (request.columns().isEmpty()) {
            return send(
                    request.sql(),
                    connection::createStatement,
                    statement -> counts(statement, statement.execute(request.sql()), readers.get()));
        }
        return send(request.logged(), () -> connection.prepareStatement(request.sql()), statement -> {
            request.bindOnlyRow(statement);
            return counts(statement, statement.execute(), readers.get());
        });
    }

    private static List<Long> counts(java.sql.Statement statement, boolean startsWithRows, Reader<Long> reader)
            throws SQLException {
        List<Long> counts = new ArrayList<>();
        for (boolean rows = startsWithRows;
                rows || statement.getLargeUpdateCount() != -1;
                rows = statement.getMoreResults()) {
            counts.add(rows ? reader.read(statement.getResultSet()) : statement.getLargeUpdateCount());
        }
        return counts;
    }

    /** Sends a definition, and gives the server's warnings about it. Teradata's driver creates a procedure only through a plain statement. */
    public List<String> define(String written) {
        String sql = redirected(written);
        return send(sql, connection::createStatement, statement -> {
            statement.execute(sql);
            return chain(statement.getWarnings())
                    .map(warning -> String.valueOf(warning.getMessage()))
                    .toList();
        });
    }

    /** Sends a request, and reads each result that it gives rows in. */
    public <T> List<T> results(String written, Reader<T> reader) {
        String sql = redirected(written);
        return send(sql, connection::createStatement, statement -> {
            List<T> results = new ArrayList<>();
            for (boolean rows = statement.execute(sql);
                    rows || statement.getLargeUpdateCount() != -1;
                    rows = statement.getMoreResults()) {
                if (rows) {
                    results.add(reader.read(statement.getResultSet()));
                }
            }
            return results;
        });
    }

    /** Sends a request, and says whether it succeeded. A failure with any other code than the given ones is thrown. */
    public boolean attempt(String sql, ErrorCode... tolerated) {
        try {
            execute(sql);
            return true;
        } catch (RequestFailure failure) {
            failure.throwUnless(tolerated);
            return false;
        }
    }

    public <T> T read(String written, Reader<T> reader) {
        String sql = redirected(written);
        return send(sql, connection::createStatement, statement -> {
            try (ResultSet rows = statement.executeQuery(sql)) {
                return reader.read(rows);
            }
        });
    }

    /** Reads each row of a query. */
    public <T> List<T> list(String sql, Reader<T> row) {
        return read(sql, rows -> {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(row.read(rows));
            }
            return all;
        });
    }

    /** Sends queries as one request, and gives each one's rows as text. */
    public List<List<List<@Nullable String>>> rows(List<String> queries) {
        return results(String.join("\n;\n", queries), rows -> {
            List<List<@Nullable String>> answer = new ArrayList<>();
            while (rows.next()) {
                answer.add(ResultText.row(rows));
            }
            return answer;
        });
    }

    /** Like {@link #rows}, with each value stripped, and a null as the empty text. */
    List<List<List<String>>> texts(List<String> queries) {
        return rows(queries).stream()
                .map(answer -> answer.stream().map(Session::stripped).toList())
                .toList();
    }

    private static List<String> stripped(List<@Nullable String> row) {
        return row.stream().map(StringUtils::stripToEmpty).toList();
    }

    public long count(String sql) {
        return list(sql, row -> row.getLong(1)).stream().findFirst().orElse(0L);
    }

    public long countRows(RelationName relation) {
        return count("SELECT CAST(COUNT(*) AS BIGINT) FROM " + relation.quoted());
    }

    public boolean hasRows(RelationName relation) {
        return count("SELECT TOP 1 1 FROM " + relation.quoted()) > 0;
    }

    /** The columns of a query, which is prepared and not run. */
    public List<Catalog.Column> describe(String written) {
        String query = redirected(written);
        return send(
                "/* prepared, not run */ " + query,
                () -> connection.prepareStatement(query),
                statement -> ResultText.columns(statement.getMetaData()));
    }

    /** The columns of a table or a view, as a query of it gives them. */
    public List<Catalog.Column> describe(RelationName relation) {
        return describe("SELECT * FROM " + relation.quoted());
    }

    /** Like {@link #read}, but prepared, which is what FastExport needs. */
    public <T> T export(String written, Reader<T> reader) {
        String sql = redirected(written);
        return send(sql, () -> connection.prepareStatement(sql), statement -> {
            try (ResultSet rows = statement.executeQuery()) {
                return reader.read(rows);
            }
        });
    }

    /** Runs a batch whole or not at all, and gives each row's count. Under autocommit, Teradata's driver may keep part of one that fails. */
    public int[] execute(Batch batch) {
        Supplier<int[]> work = () -> send(batch.logged(), () -> connection.prepareStatement(batch.sql()), batch::send);
        return transactions.isOpen() ? work.get() : transaction(work, true);
    }

    /**
     * On a FastLoad connection, sends every batch that {@code source} gives through one statement, and ends the load.
     * The driver falls back to ordinary batches with no more than a warning, so {@code warnings} hears of each.
     */
    public void fastLoad(String insert, Consumer<Consumer<Batch>> source, Consumer<String> warnings) {
        Request<PreparedStatement, String> load = statement -> {
            source.accept(batch -> sendThrough(statement, batch));
            cancellation.check();
            connection.commit();
            reportWarnings(statement, warnings);
            return insert;
        };
        transactions.run(
                () -> send("/* FastLoad */ " + insert, () -> connection.prepareStatement(insert), load), false);
    }

    private static void sendThrough(PreparedStatement statement, Batch batch) {
        try {
            batch.send(statement);
        } catch (SQLException failure) {
            throw RequestFailure.of(failure);
        }
    }

    private void reportWarnings(PreparedStatement statement, Consumer<String> warnings) throws SQLException {
        Stream.of(connection.getWarnings(), statement.getWarnings())
                .flatMap(Session::chain)
                .map(RequestFailure::firstLine)
                .forEach(warnings);
    }

    private static Stream<SQLWarning> chain(@Nullable SQLWarning first) {
        return Stream.iterate(first, Objects::nonNull, SQLWarning::getNextWarning);
    }

    /** Runs requests in one transaction, and all of them again after an error that allows it. Without {@code keep}, it is only a trial. */
    public <T> T transaction(Supplier<T> work, boolean keep) {
        for (int attempt = 1; ; attempt++) {
            try {
                return transactions.run(work, keep);
            } catch (RequestFailure failure) {
                waitToRetry(failure, attempt);
            }
        }
    }

    /** Opens a transaction that the caller ends. No request in it is sent again. */
    public void begin() {
        transactions.begin();
        log.accept("/* A transaction begins. */");
    }

    public void end(boolean keep) {
        if (keep && cancellation.isRequested()) {
            end(false);
            throw Cancellation.failure();
        }
        log.accept(keep ? "/* The transaction is committed. */" : "/* The transaction is rolled back. */");
        transactions.end(keep);
    }

    private void waitToRetry(RequestFailure failure, int attempt) {
        if (transactions.isOpen()
                || !failure.retryable()
                || attempt == ATTEMPTS
                || !pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(25L << attempt, 50L << attempt)))) {
            throw failure;
        }
    }

    /** Keeps the session out of the pool, because a user's SQL may have changed its state. */
    public void retire() {
        reusable = false;
    }

    void prepare(String wantedBand, Consumer<String> requestLog, ReadOnlyRelations offLimits) {
        access.protect(offLimits);
        log = requestLog;
        if (!band.equals(wantedBand)) {
            despiteCancel(() -> execute("SET QUERY_BAND = " + SqlText.literal(wantedBand) + " FOR SESSION"));
            band = wantedBand;
        }
    }

    String band() {
        return band;
    }

    Consumer<String> log() {
        return log;
    }

    boolean reusable() {
        return reusable && !transactions.isBroken();
    }

    /** Work between requests, such as reading a file, asks this so that it ends too. */
    public void stopIfCancelled() {
        timeLimit.check();
        cancellation.check();
    }

    boolean abortRequest() {
        return cancellation.abortRequest();
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException alreadyLost) {
            // The server ends a lost session by itself.
        }
    }

    /** Waits, and returns false if the thread was interrupted instead. */
    public static boolean pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private <S extends java.sql.Statement, T> T send(String sql, Opener<S> opener, Request<S, T> request) {
        access.checkRequest(sql);
        for (int attempt = 1; ; attempt++) {
            cancellation.check();
            int seconds = timeLimit.secondsForNextRequest();
            log.accept(sql);
            try (S statement = opener.open()) {
                statement.setQueryTimeout(seconds);
                cancellation.requestBegins(statement);
                return request.send(statement);
            } catch (SQLException error) {
                RequestFailure failure = RequestFailure.of(error);
                reusable &= !failure.outcomeUnknown();
                if (!failure.outcomeUnknown()) {
                    transactions.releaseLocks();
                    timeLimit.check();
                }
                if (failure.retryable() && Reads.mayCallProcedure(sql)) {
                    // A procedure may have committed some of its work.
                    throw failure;
                }
                waitToRetry(failure, attempt);
            } finally {
                cancellation.requestEnded();
            }
        }
    }
}
