package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the dialect cases cannot show of procedures and triggers: JDBC, several sessions, files and time limits. */
class ProcedureTest {
    @Test
    void callableStatementGivesOutValuesAndResultSets() throws SQLException {
        try (SqlScript session = new SqlScript("memory", TransactionMode.TERA)) {
            session.run("""
                    REPLACE PROCEDURE p (IN days INTEGER, INOUT due DATE, OUT note VARCHAR(9), OUT fee DECIMAL(5,2))
                    DYNAMIC RESULT SETS 2
                    BEGIN
                      DECLARE first_rows CURSOR WITH RETURN ONLY FOR SELECT days AS n;
                      DECLARE second_rows CURSOR WITH RETURN ONLY FOR SELECT 'b' AS letter;
                      SET due = due + days;
                      SET fee = 1.5;
                      OPEN first_rows;
                      OPEN second_rows;
                    END;""");
            try (CallableStatement call = session.connection.prepareCall("{call p(2, ?, ?, ?)}")) {
                call.setDate(1, Date.valueOf("2024-02-28"));
                call.registerOutParameter(1, Types.DATE);
                call.registerOutParameter(2, Types.VARCHAR);
                call.registerOutParameter(3, Types.DECIMAL, 2);
                assertThat(call.execute()).isTrue();
                assertThat(call.getDate(1)).hasToString("2024-03-01");
                assertThat(call.getString(2)).isNull();
                assertThat(call.wasNull()).isTrue();
                assertThat(call.getBigDecimal(3)).hasToString("1.50");
                assertThat(call.getResultSet().next()).isTrue();
                assertThat(call.getResultSet().getInt("n")).isEqualTo(2);
                assertThat(call.getMoreResults()).isTrue();
                assertThat(call.getResultSet().getMetaData().getColumnName(1)).isEqualTo("letter");
                assertThat(call.getMoreResults()).isFalse();
            }
        }
    }

    @Test
    void noHandlerKeepsARunawayLoopPastItsTimeLimit() throws SQLException {
        try (SqlScript session = new SqlScript("memory", TransactionMode.TERA);
                Statement statement = session.connection.createStatement()) {
            statement.execute(
                    "REPLACE PROCEDURE p () BEGIN DECLARE n INTEGER; DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END; LOOP SELECT 1 INTO n; END LOOP; END;");
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute("CALL p()"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getErrorCode()).isEqualTo(3110));
            assertThat(session.run("SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void compilingNamesTheLineOfEachErrorAndWarning() throws SQLException {
        try (SqlScript session = new SqlScript("memory", TransactionMode.ANSI);
                Statement statement = session.connection.createStatement()) {
            statement.execute("REPLACE PROCEDURE p ()\nBEGIN\nDELETE FROM absent;\nEND;");
            assertThat(statement.getWarnings().getMessage())
                    .isEqualTo("SPL5000:W(L3), E(3807):Object 'absent' does not exist.");
            assertThatThrownBy(() -> statement.execute("REPLACE PROCEDURE p (OUT total INTEGER)\nSET totl = 1;"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getNextException().getMessage())
                                    .startsWith("SPL1030:E(L2), There is no variable or OUT parameter totl."));
        }
    }

    @Test
    void routinesOutliveTheirSessionAndKeepItsMode(@TempDir Path folder) throws SQLException {
        String file = folder.resolve("local.duckdb").toString();
        try (SqlScript session = new SqlScript(file, TransactionMode.TERA)) {
            session.check("""
                    CREATE MULTISET TABLE t (n INTEGER NOT NULL)
                    CREATE TRIGGER g BEFORE INSERT ON t REFERENCING NEW AS r FOR EACH ROW WHEN (r.n IS NULL) (SET r.n = 7;)
                    REPLACE PROCEDURE p () BEGIN INSERT INTO t VALUES (NULL); SIGNAL SQLSTATE 'U0001'; END;
                    """);
        }
        try (SqlScript tera = new SqlScript(file, TransactionMode.TERA);
                SqlScript ansi = new SqlScript(file, TransactionMode.ANSI)) {
            ansi.check("CALL p() ==> error 5510");
            tera.check("""
                    CALL p() ==> error 7603
                    SELECT n FROM t ==> 7
                    UPDATE t SET n = NULL ==> error 3604
                    SELECT TableKind FROM DBC.TablesV WHERE DatabaseName = 'tests' ORDER BY TableName ==> G; P; T
                    """);
        }
    }

    @Test
    void theClientsTransactionHoldsAProceduresWork() throws SQLException {
        for (TransactionMode mode : TransactionMode.values()) {
            try (SqlScript session = new SqlScript("memory", mode)) {
                session.check("""
                        CREATE MULTISET TABLE t (n INTEGER)
                        REPLACE PROCEDURE p (n INTEGER) BEGIN INSERT INTO t VALUES (:n); INSERT INTO t VALUES (1 / :n); END;
                        """);
                session.connection.setAutoCommit(false);
                session.check("CALL p(0) ==> error 2618\nSELECT COUNT(*) FROM t ==> "
                        + (mode == TransactionMode.ANSI ? 1 : 0) + "\nCALL p(1)");
                session.connection.rollback();
                session.check("SELECT COUNT(*) FROM t ==> 0");
            }
        }
    }

    @Test
    void aTriggersWorkFailsWithItsStatement() throws SQLException {
        try (SqlScript session = new SqlScript("memory", TransactionMode.TERA)) {
            session.check("""
                    CREATE MULTISET TABLE t (n INTEGER)
                    CREATE MULTISET TABLE seen (n INTEGER)
                    REPLACE PROCEDURE note (v INTEGER) BEGIN INSERT INTO seen VALUES (v); INSERT INTO seen VALUES (1 / v); END;
                    CREATE TRIGGER g AFTER INSERT ON t REFERENCING NEW AS r FOR EACH ROW (CALL note(r.n);)
                    INSERT INTO t VALUES (1) ==> 1 rows
                    INSERT INTO t VALUES (0) ==> error 2618
                    SELECT COUNT(*) FROM (SELECT n FROM t UNION ALL SELECT n FROM seen) AS every_row ==> 3
                    REPLACE TRIGGER g AFTER INSERT ON t REFERENCING NEW AS r FOR EACH ROW (INSERT INTO t VALUES (r.n + 1);)
                    INSERT INTO t VALUES (5) ==> error 5431
                    SELECT n FROM t ==> 1
                    """);
        }
    }

    @Test
    void noHandlerHidesWhatIsNotSupported() throws SQLException {
        try (SqlScript session = new SqlScript("memory", TransactionMode.TERA)) {
            session.check("""
                    REPLACE PROCEDURE p (OUT n INTEGER) BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SET n = 0; SET n = HASHBAKAMP(1); END;
                    CALL p(n) ==> unsupported
                    """);
        }
    }
}
