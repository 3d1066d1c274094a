package io.teradatamodels.local;

import io.teradatamodels.local.session.LocalSession;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Connection}, behind a {@link Facade}. */
final class LocalConnection {
    final Connection facade = Facade.of(Connection.class, this);
    final TransactionMode mode;
    final ResultColumns.Labels labels;

    final String url;
    private final LocalSession session;
    private volatile boolean closed;

    LocalConnection(String url, LocalSession session, TransactionMode mode, ResultColumns.Labels labels) {
        this.labels = labels;
        this.url = url;
        this.session = session;
        this.mode = mode;
    }

    LocalSession session() throws SQLException {
        if (closed) {
            throw new SQLException("The connection is closed.", "08003");
        }
        return session;
    }

    public Statement createStatement() throws SQLException {
        return prepareStatement("");
    }

    public Statement createStatement(int type, int concurrency) throws SQLException {
        return prepareStatement("", type, concurrency);
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw Failure.unsupported("A result that scrolls or can be updated");
        }
        return prepareStatement(sql);
    }

    public PreparedStatement prepareStatement(String sql) throws SQLException {
        session();
        return new LocalStatement(PreparedStatement.class, this, sql).facade;
    }

    public CallableStatement prepareCall(String sql) throws SQLException {
        session();
        return (CallableStatement) new LocalCall(this, sql).facade;
    }

    public boolean getAutoCommit() throws SQLException {
        return session().autoCommit();
    }

    public void setAutoCommit(boolean on) throws SQLException {
        session().setAutoCommit(on);
    }

    public void commit() throws SQLException {
        session().commit();
    }

    public void rollback() throws SQLException {
        session().rollBack();
    }

    public synchronized void close() throws SQLException {
        if (!closed) {
            closed = true;
            session.close();
        }
    }

    public @Nullable SQLWarning getWarnings() {
        return chain(session.warnings().stream().map(SQLWarning::new));
    }

    static @Nullable SQLWarning chain(Stream<SQLWarning> warnings) {
        return warnings.reduce((first, next) -> {
                    first.setNextWarning(next);
                    return first;
                })
                .orElse(null);
    }

    public void clearWarnings() {
        session.clearWarnings();
    }

    public boolean isClosed() {
        return closed;
    }

    public boolean isValid(int seconds) {
        return !closed;
    }

    public boolean isReadOnly() {
        return false;
    }

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_READ_COMMITTED;
    }

    public void setTransactionIsolation(int level) {
        if (level != getTransactionIsolation()) {
            throw Failure.unsupported("An isolation other than READ COMMITTED");
        }
    }

    public void setReadOnly(boolean readOnly) {
        if (readOnly) {
            throw Failure.unsupported("A read-only connection");
        }
    }

    /** A result is in memory, so it outlasts its transaction. */
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** SQL reaches the parser as it was written. */
    public String nativeSQL(String sql) {
        return sql;
    }

    /** JDBC has a driver without catalogs pass over this. */
    public void setCatalog(@Nullable String catalog) {}

    public @Nullable String getCatalog() {
        return null;
    }

    public String getSchema() throws SQLException {
        return session().defaultDatabase().text();
    }

    public void setSchema(String database) throws SQLException {
        session().execute("DATABASE " + new Name(database).quoted(), List.of());
    }

    public DatabaseMetaData getMetaData() {
        return Facade.of(DatabaseMetaData.class, new CatalogMetaData(this));
    }
}
