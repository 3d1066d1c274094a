package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.types.TransactionMode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB takes about a millisecond over even a small statement, so their number is most of what a small request costs. Its own log counts them. */
class DuckDbStatementsTest {
    @TempDir
    Path folder;

    @Test
    void aRequestTakesFewStatementsAndOneCommitAtMost() throws SQLException, IOException {
        String file = folder.toRealPath().resolve("local.duckdb").toString();
        try (SqlScript database = new SqlScript(file, TransactionMode.ANSI);
                Connection duckdb = sameDatabase(file);
                Statement log = duckdb.createStatement()) {
            // DuckDB's log also has a statement when it is prepared, which happens once.
            database.check("""
                    CREATE MULTISET TABLE early (id INTEGER NOT NULL) UNIQUE PRIMARY INDEX (id)
                    RENAME TABLE early TO keyed
                    """);
            log.execute("CALL enable_logging('QueryLog', storage = 'memory')");

            List<String> sent = new ArrayList<>();
            for (String request : List.of(
                    "CREATE MULTISET TABLE fresh AS (SELECT id FROM keyed) WITH NO DATA",
                    "INSERT INTO fresh SELECT id FROM keyed",
                    "SELECT COUNT(*) FROM fresh",
                    "RENAME TABLE fresh TO published",
                    "REPLACE VIEW shown AS SELECT id FROM published",
                    "DROP TABLE published",
                    "DELETE FROM keyed WHERE id = 1; INSERT INTO keyed VALUES (2)",
                    "SELECT UserName FROM DBC.AllRightsV WHERE TableName = 'keyed' AND UPPER(UserName) <> UPPER(USER)")) {
                log.execute("CALL truncate_duckdb_logs()");
                assertThat(database.run(request)).doesNotStartWith("error");
                sent.add(firstWords(log));
            }

            assertThat(sent)
                    .containsExactly(
                            "BEGIN CREATE INSERT COMMIT",
                            "BEGIN INSERT COMMIT",
                            "SELECT",
                            "",
                            "",
                            "BEGIN DROP INSERT COMMIT",
                            "BEGIN DELETE INSERT SELECT COMMIT",
                            "");

            for (int id = 10; id < 20; id++) {
                database.check("INSERT INTO keyed VALUES (" + id + ")");
            }
            log.execute("CALL truncate_duckdb_logs()");
            database.check("DELETE FROM keyed WHERE id = 2; INSERT INTO keyed VALUES (3) ==> 1 rows");
            assertThat(firstWords(log))
                    .as("for a table that is often changed by its key")
                    .isEmpty();
        }
    }

    /** DuckDB shares an open file with a connection that asks for the same settings. */
    private static Connection sameDatabase(String file) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("default_block_size", "16384");
        return new DuckDBDriver().connect("jdbc:duckdb:" + file, settings);
    }

    private static String firstWords(Statement log) throws SQLException {
        List<String> words = new ArrayList<>();
        try (ResultSet entries = log.executeQuery(
                "SELECT split_part(message, ' ', 1) FROM duckdb_logs WHERE message NOT LIKE '%duckdb_logs%'")) {
            while (entries.next()) {
                words.add(entries.getString(1));
            }
        }
        return String.join(" ", words);
    }
}
