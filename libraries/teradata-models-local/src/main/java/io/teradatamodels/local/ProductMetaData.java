package io.teradatamodels.local;

import io.teradatamodels.local.dictionary.DictionaryLog;
import io.teradatamodels.sql.syntax.ReservedWords;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The methods of {@link DatabaseMetaData} that say what the local target is. {@link Capabilities} answers those about what it can do. */
class ProductMetaData {
    final LocalConnection connection;

    ProductMetaData(LocalConnection connection) {
        this.connection = connection;
    }

    public Connection getConnection() {
        return connection.facade;
    }

    public String getUserName() throws SQLException {
        return connection.session().user().text();
    }

    public String getURL() {
        return connection.url;
    }

    public String getDatabaseProductName() {
        return "Teradata Models local target";
    }

    public String getDatabaseProductVersion() {
        return "format " + DictionaryLog.FORMAT_VERSION;
    }

    public String getDriverName() {
        return LocalDriver.class.getName();
    }

    public String getDriverVersion() {
        return getDriverMajorVersion() + "." + getDriverMinorVersion();
    }

    public int getDatabaseMajorVersion() {
        return DictionaryLog.FORMAT_VERSION;
    }

    public int getDatabaseMinorVersion() {
        return 0;
    }

    public int getDriverMajorVersion() {
        return new LocalDriver().getMajorVersion();
    }

    public int getDriverMinorVersion() {
        return new LocalDriver().getMinorVersion();
    }

    public int getJDBCMajorVersion() {
        return 4;
    }

    public int getJDBCMinorVersion() {
        return 2;
    }

    public String getIdentifierQuoteString() {
        return "\"";
    }

    public String getExtraNameCharacters() {
        return "$#";
    }

    public String getSearchStringEscape() {
        return "\\";
    }

    public String getSQLKeywords() {
        return String.join(",", ReservedWords.all());
    }

    public String getSchemaTerm() {
        return "database";
    }

    public String getCatalogTerm() {
        return "";
    }

    public String getCatalogSeparator() {
        return ".";
    }

    public String getProcedureTerm() {
        return "procedure";
    }

    /** Empty, as are the next three: they list the functions of JDBC's escape syntax. */
    public String getNumericFunctions() {
        return "";
    }

    public String getStringFunctions() {
        return "";
    }

    public String getSystemFunctions() {
        return "";
    }

    public String getTimeDateFunctions() {
        return "";
    }

    public int getDefaultTransactionIsolation() {
        return connection.getTransactionIsolation();
    }

    public int getResultSetHoldability() {
        return connection.getHoldability();
    }

    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == getResultSetHoldability();
    }

    public int getSQLStateType() {
        return DatabaseMetaData.sqlStateSQL;
    }

    public boolean supportsTransactionIsolationLevel(int level) {
        return level == getDefaultTransactionIsolation();
    }

    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }
}
