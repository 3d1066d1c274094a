package io.teradatamodels.local.session;

import io.teradatamodels.local.database.LocalDatabase;
import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.describe.DictionaryBrowser;
import io.teradatamodels.local.dictionary.Listing;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.rows.ParameterBatch;
import io.teradatamodels.local.workspace.Logon;
import io.teradatamodels.local.workspace.RequestText;
import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.SqlWork;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One logon to a local database. It runs requests. */
public final class LocalSession implements AutoCloseable {

    private final Workspace workspace;
    private final Statements statements;
    private final boolean fastLoad;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Requests requests;

    /** Logs on. The default database is created if it is missing. */
    public LocalSession(String location, Logon logon) throws SQLException {
        this.fastLoad = logon.fastLoad();
        LocalDatabase database = LocalDatabase.open(location);
        try {
            this.workspace = new Workspace(database, logon);
        } catch (SQLException | RuntimeException failure) {
            database.release();
            throw failure;
        }
        this.requests = new Requests(workspace, fastLoad);
        this.statements = new Statements(workspace, requests, logon.fastExport());
        try {
            enter(logon.defaultDatabase());
        } catch (SQLException | RuntimeException failure) {
            workspace.close();
            throw failure;
        }
    }

    private void enter(Name defaultDatabase) throws SQLException {
        requests.ofClient(() -> {
            if (!workspace.dictionary().hasDatabase(defaultDatabase)) {
                workspace.transaction().lock(Map.of(StoredObject.database(defaultDatabase), Locks.Mode.EXCLUSIVE));
                workspace.put(workspace.create(
                        StoredObject.database(defaultDatabase), StoredObject.Kind.DATABASE, "", null, List.of()));
            }
            workspace.useDatabase(defaultDatabase);
            return defaultDatabase;
        });
    }

    public synchronized List<StatementResult> execute(String sql, List<Scalar> parameters) throws SQLException {
        return logged(sql, () -> statements.run(sql, RequestText.parse(sql), parameters, Map.of()));
    }

    /** The columns that a query would give, or none for another statement. Nothing is run. */
    public synchronized List<ResultColumn> describe(String sql, List<Scalar> parameters) throws SQLException {
        return requests.ofClient(() -> RequestText.parse(sql).stream()
                .findFirst()
                .map(statement -> statements.describe(sql, statement, parameters))
                .orElse(List.of()));
    }

    /** Runs a statement for each row of parameters, as one request, and gives each row's count. */
    public synchronized long[] executeBatch(String sql, ParameterBatch batch) throws SQLException {
        return logged(sql, () -> {
            List<Statement> request = RequestText.parse(sql);
            long[] counts = new long[batch.size()];
            if (request.size() == 1
                    && request.get(0) instanceof Modification.InsertValues insert
                    && insert.findAll(Query.class).isEmpty()) {
                statements.insertAll(insert, batch, fastLoad ? Optional.of(warnings::add) : Optional.empty());
                Arrays.fill(counts, 1);
                return counts;
            }
            for (int i = 0; i < counts.length; i++) {
                counts[i] = statements.run(sql, request, batch.row(i), Map.of()).get(0)
                                instanceof StatementResult.Count count
                        ? count.rows()
                        : 0;
            }
            return counts;
        });
    }

    /** Rows about the dictionary, for JDBC's metadata. */
    public synchronized StatementResult.Rows browse(Function<DictionaryBrowser, Listing> question) throws SQLException {
        return requests.ofClient(() -> workspace.rows(question.apply(new DictionaryBrowser(workspace))));
    }

    public synchronized Name defaultDatabase() {
        return workspace.defaultDatabase();
    }

    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Those of the last request, such as what compiling a procedure found. */
    public synchronized List<Failure> requestWarnings() {
        return workspace.requestWarnings();
    }

    public synchronized void clearWarnings() {
        warnings.clear();
    }

    public synchronized boolean autoCommit() {
        return requests.autoCommit;
    }

    public synchronized void setAutoCommit(boolean on) throws SQLException {
        if (on && !requests.autoCommit) {
            commit();
        }
        requests.autoCommit = on;
    }

    public synchronized void commit() throws SQLException {
        requests.ofClient(() -> {
            requests.commit();
            return this;
        });
    }

    public synchronized void rollBack() throws SQLException {
        requests.rollBack();
    }

    public void cancel() throws SQLException {
        workspace.transaction().cancel();
    }

    public Name user() {
        return workspace.user();
    }

    @Override
    public synchronized void close() throws SQLException {
        workspace.close();
    }

    /** The entry is made before the request commits, while a transaction's query band still holds. */
    private <T> T logged(String sql, SqlWork<T> work) throws SQLException {
        try {
            return requests.ofClient(() -> {
                T result = work.run();
                workspace.log(sql, 0);
                return result;
            });
        } catch (SQLException failure) {
            workspace.log(sql, failure.getErrorCode());
            throw failure;
        }
    }
}
