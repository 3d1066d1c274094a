package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.TransactionMode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriverTest {
    private static final String TABLE =
            "CREATE MULTISET TABLE t (id INTEGER NOT NULL, label VARCHAR(9), amount DECIMAL(9,2), seen DATE) UNIQUE PRIMARY INDEX (id)";

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({"ANSI, 1; 3, error 3722", "TERA, 3, error 3932"})
    void undoesARequestOrATransactionByMode(TransactionMode mode, String kept, String afterDefinition)
            throws SQLException {
        try (SqlScript database = new SqlScript("memory", mode)) {
            database.check(TABLE);
            database.connection.setAutoCommit(false);
            database.check(
                    "INS t (id) VALUES (1)\nINS t (id) VALUES (2); INS t (id) VALUES (1) ==> error 2801\nINS t (id) VALUES (3)");
            database.connection.commit();
            database.check("SELECT id FROM t ORDER BY 1 ==> " + kept
                    + "\nDELETE FROM t\nCREATE TABLE u (id INTEGER)\nSELECT 1 ==> " + afterDefinition);
            database.connection.rollback();
            database.check("SELECT id FROM t ORDER BY 1 ==> " + kept + "\nSELECT * FROM u ==> error 3807");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/* nothing */", "-- nothing\n", ";", "/* one */ ; -- and another\n;"})
    void takesARequestOfNullStatements(String request) throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI);
                java.sql.Statement statement = database.connection.createStatement()) {
            assertThat(statement.execute(request)).isFalse();
            assertThat(statement.getUpdateCount()).isZero();
            assertThat(statement.execute(request + "\n; SELECT 1")).isTrue();
        }
    }

    @Test
    void tellsTheSettingOfAutotempFromTheColumns() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check("""
            CREATE TABLE a, BLOCKCOMPRESSION = AUTOTEMP (x INTEGER) PRIMARY INDEX (x)
            CREATE TABLE b, BLOCKCOMPRESSION = AUTOTEMP (ALWAYS) (x INTEGER)
            CREATE TABLE c, BLOCKCOMPRESSION = AUTOTEMP(DEFAULT), NO FALLBACK (x INTEGER)
            CREATE TABLE d, BLOCKCOMPRESSION = AUTOTEMP (never INTEGER, x INTEGER)
            SELECT COUNT(a.x + b.x + c.x + d.never) FROM a, b, c, d ==> 0
            """);
        }
    }

    @ParameterizedTest
    @EnumSource(TransactionMode.class)
    void findsObjectsInTheDictionaryByAnyCondition(TransactionMode mode) throws SQLException {
        try (SqlScript database = new SqlScript("memory", mode)) {
            database.check("""
            CREATE TABLE Sales (id INTEGER)
            CREATE TABLE sales_old (id INTEGER)
            CREATE VIEW resales AS SELECT id FROM Sales
            """);
            Map.of(
                            "TableName = 'SALES  ' (NOT CASESPECIFIC)", "1",
                            "TableName = 'SALES' (CASESPECIFIC)", "0",
                            "SUBSTR(TableName, 1, 5) = 'sales' (NOT CASESPECIFIC)", "2",
                            "SUBSTR(TableName, 3, 5) = 'sales'", "1",
                            "TableName = 'Sales' OR TableKind = 'V'", "2",
                            "NOT (TableName = 'Sales')", "2",
                            "TableName = 'sales_old and more' (CHAR(9))", "1",
                            "TableName (CHAR(2)) = 're'", "1")
                    .forEach((condition, count) ->
                            database.check("SELECT COUNT(*) FROM DBC.TablesV WHERE " + condition + " ==> " + count));
        }
    }

    @Test
    void insertsABatchWholeOrNotAtAll() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check(TABLE);
            try (PreparedStatement insert = database.connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
                for (int id : List.of(1, 2, 0, 3, 1)) {
                    if (id == 0) {
                        assertThat(insert.executeBatch()).containsExactly(1, 1);
                        continue;
                    }
                    insert.setInt(1, id);
                    insert.setString(2, id == 1 ? "it's" : null);
                    insert.setBigDecimal(3, new BigDecimal("1.005"));
                    insert.setDate(4, Date.valueOf("2024-02-29"));
                    insert.addBatch();
                }
                assertThat(catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                                .getNextException()
                                .getErrorCode())
                        .isEqualTo(2801);
            }
            database.check("SELECT * FROM t ORDER BY 1 ==> 1|it's|1.00|2024-02-29; 2|null|1.00|2024-02-29");
        }
    }

    @Test
    void describesAQueryWithoutRunningIt() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.TERA);
                PreparedStatement query =
                        database.connection.prepareStatement("SELECT 1 / 0 AS n, CAST(1 AS DECIMAL(9,2)) d, 'abc' t")) {
            ResultSetMetaData columns = query.getMetaData();
            assertThat(List.of(
                            columns.getColumnLabel(1),
                            columns.getColumnTypeName(1),
                            columns.getPrecision(2),
                            columns.getScale(2),
                            columns.getColumnType(3)))
                    .isEqualTo(List.of("n", "INTEGER", 9, 2, Types.VARCHAR));
        }
    }

    @Test
    void keepsOnlyWhatWasCommittedInItsFile() throws SQLException {
        String file = root.resolve("with space.duckdb").toString();
        try (SqlScript database = new SqlScript(file, TransactionMode.ANSI)) {
            database.check(
                    TABLE
                            + "\nINS t (id) VALUES (1)\nCREATE VIEW v AS SELECT id FROM t\nCREATE VOLATILE TABLE own (id INTEGER)");
            database.connection.setAutoCommit(false);
            database.check("INS t (id) VALUES (2)");
        }
        try (SqlScript database = new SqlScript(file, TransactionMode.ANSI)) {
            database.check(
                    "SELECT * FROM v ==> 1\nINS t (id) VALUES (1) ==> error 2801\nSELECT * FROM own ==> error 3807");
        }
    }

    @Test
    void breaksADeadlock() throws SQLException {
        String shared = "memory:" + UUID.randomUUID();
        try (SqlScript one = new SqlScript(shared, TransactionMode.ANSI);
                SqlScript other = new SqlScript(shared, TransactionMode.ANSI)) {
            one.check("CREATE TABLE a (id INTEGER)\nCREATE TABLE b (id INTEGER)");
            one.connection.setAutoCommit(false);
            other.connection.setAutoCommit(false);
            one.check("INS a (1)");
            other.check("INS b (1)");
            CompletableFuture<String> first =
                    CompletableFuture.supplyAsync(() -> one.run("INS b (2)"), task -> new Thread(task).start());
            assertThat(List.of(other.run("INS a (2)"), first.join())).containsExactlyInAnyOrder("1 rows", "error 2631");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    OFF | Number; Number; n; Total; Current TimeStamp(0); Count(*); (Maximum(id)+1); Sum
    ON  | id; id; n; t; Current TimeStamp(0); Count(*); (Maximum(id)+1); Sum
    """)
    void labelsAColumnWithItsTitleUnlessAskedForNames(String setting, String labels) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("COLUMN_NAME", setting);
        try (Connection connection = DriverManager.getConnection(LocalDriver.URL_PREFIX + "memory", properties);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id INTEGER TITLE 'Number')");
            statement.execute("CREATE VIEW v AS SELECT * FROM t");
            ResultSet rows = statement.executeQuery("""
            SELECT id, CAST(id AS BIGINT), id AS n, id (TITLE 'Total') AS t,
                CURRENT_TIMESTAMP(0), COUNT(*), MAX(id) + 1, SUM(id) (TITLE 'Sum')
            FROM v GROUP BY id""");
            assertThat(String.join("; ", ResultText.labels(rows))).isEqualTo(labels);
            assertThat(rows.getMetaData().getColumnName(1)).isEqualTo("id");
        }
    }

    @Test
    void tellsWhichColumnsOfAResultAreNullableOrGenerated() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI);
                Statement statement = database.connection.createStatement()) {
            database.check(
                    "CREATE TABLE g (sk INTEGER NOT NULL GENERATED ALWAYS AS IDENTITY, k INTEGER NOT NULL, v INTEGER) PRIMARY INDEX (k)");
            ResultSetMetaData columns = statement
                    .executeQuery("SELECT a.*, b.k AS outer_k, a.sk + 1 FROM g a LEFT JOIN g b ON a.v = b.v ORDER BY 1")
                    .getMetaData();
            List<Integer> nullability = new ArrayList<>();
            List<Boolean> generated = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                nullability.add(columns.isNullable(i));
                generated.add(columns.isAutoIncrement(i));
            }
            assertThat(nullability)
                    .containsExactly(
                            ResultSetMetaData.columnNoNulls,
                            ResultSetMetaData.columnNoNulls,
                            ResultSetMetaData.columnNullable,
                            ResultSetMetaData.columnNullable,
                            ResultSetMetaData.columnNullableUnknown);
            assertThat(generated).containsExactly(true, false, false, false, false);
        }
    }
}
