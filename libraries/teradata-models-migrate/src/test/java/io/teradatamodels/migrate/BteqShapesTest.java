package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way of filling a table gives the rows of the script's own SQL, over two days. */
class BteqShapesTest {
    private static final String WHOLE = "stays whole";
    private static final String TARGET =
            "CREATE MULTISET TABLE dw.t (id INTEGER, name VARCHAR(20), qty INTEGER) PRIMARY INDEX (id)";
    private static final String KEYED = TARGET.replace("PRIMARY", "UNIQUE PRIMARY");
    private static final String SOURCE =
            "CREATE MULTISET TABLE dw.s (id INTEGER, name VARCHAR(20), qty INTEGER) PRIMARY INDEX (id)";
    private static final String FIRST_DAY =
            "INSERT INTO dw.s VALUES (1, 'ann', 5); INSERT INTO dw.s VALUES (2, 'bo', 7); INSERT INTO dw.s VALUES (3, 'cy', 0)";
    private static final String SECOND_DAY =
            "DELETE FROM dw.s WHERE id = 1; UPDATE dw.s SET qty = 9, name = 'bodil' WHERE id = 2; INSERT INTO dw.s VALUES (4, 'di', 1)";

    @TempDir
    Path folder;

    static Stream<Arguments> shapes() {
        String update = "UPDATE t FROM t, s SET name = s.name, qty = s.qty WHERE t.id = s.id;\n";
        return Stream.of(
                arguments(
                        "'materialized': 'table'",
                        true,
                        "DELETE FROM t ALL;\nINSERT INTO t (id, name, qty) SELECT id, UPPER(name), qty * 2 AS doubled FROM s WHERE doubled > 0;"),
                arguments("'materialized': 'table'", true, "DEL t\n;INSERT INTO t SELECT * FROM s;"),
                arguments(
                        "'replace_where'",
                        true,
                        "BT;\nDELETE FROM t x WHERE (x.qty > 4 OR x.qty = 1) AND x.id > 0;\nINSERT INTO t (id, name, qty) SELECT id, name, qty FROM s WHERE (qty > 4 OR qty = 1) AND id > 0;\nET;"),
                arguments(
                        WHOLE,
                        true,
                        "DELETE FROM t WHERE id IN (SELECT id FROM s);\nINSERT INTO t SELECT id, name, qty FROM s;"),
                arguments("'append'", true, "INSERT INTO t (qty, id) SELECT qty + 1, id FROM s;"),
                arguments(
                        "'append'",
                        false,
                        TARGET
                                + ";\nINSERT INTO t SELECT id, name, qty FROM s WHERE id > (SELECT COALESCE(MAX(id), 0) FROM t);"),
                arguments(
                        "'merge'",
                        false,
                        KEYED + ";\n" + update
                                + "INSERT INTO t (id, name, qty) SELECT a.id, a.name, a.qty FROM s a WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.id = a.id);"),
                arguments(
                        "'merge'",
                        false,
                        KEYED.replace("id INTEGER", "id INTEGER NOT NULL") + ";\n" + update
                                + "INSERT INTO t SELECT id, name, qty FROM s WHERE id NOT IN (SELECT id FROM t);"),
                arguments(
                        "'merge_update_columns': ['qty']",
                        false,
                        KEYED + ";\n"
                                + "UPDATE x FROM dw.t x, dw.s y SET qty = (y.qty + 1) * 2 WHERE x.id = y.id AND y.qty > 0;\nINSERT INTO t (id, name, qty) SELECT n.id, n.name, (n.qty + 1) * 2 FROM s n LEFT JOIN t o ON o.id = n.id WHERE o.id IS NULL AND n.qty > 0;"),
                arguments(
                        "'merge'",
                        false,
                        KEYED + ";\n"
                                + "MERGE INTO t USING (SELECT * FROM s) n ON t.id = n.id WHEN MATCHED THEN UPDATE SET name = n.name, qty = n.qty WHEN NOT MATCHED THEN INSERT (id, name, qty) VALUES (n.id, n.name, n.qty);"),
                arguments(
                        "'merge'",
                        false,
                        KEYED
                                + ";\nMERGE INTO t AS o USING s ON o.id = s.id WHEN NOT MATCHED THEN INSERT (o.id, o.name, o.qty) VALUES (s.id, s.name, s.qty);"),
                arguments(
                        WHOLE,
                        true,
                        "MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET qty = t.qty + s.qty WHEN NOT MATCHED THEN INSERT (s.id, s.name, s.qty);"),
                arguments(
                        WHOLE,
                        true,
                        "UPDATE t FROM t, s SET qty = s.qty WHERE t.id = s.id AND s.qty > 8;\nINSERT INTO t SELECT id, name, qty FROM s WHERE id NOT IN (SELECT id FROM t);"),
                arguments(
                        WHOLE,
                        true,
                        "DELETE FROM t;\nINSERT INTO t SELECT id, 'x', qty FROM s;\nINSERT INTO t SELECT id + 10, name, qty FROM s;"),
                arguments(
                        "'materialized': 'table'",
                        false,
                        "DROP TABLE t;\nCREATE TABLE t AS (SELECT name, qty * 0 AS z FROM s UNION ALL SELECT name, 0 FROM s) WITH DATA PRIMARY INDEX (name);"),
                arguments(
                        "'materialized': 'table'",
                        false,
                        "DELETE FROM t;\n.IF ERRORCODE = 0 THEN .GOTO FILL\n" + TARGET
                                + ";\n.LABEL FILL\nINSERT INTO t SELECT * FROM s;"),
                arguments(
                        "'materialized': 'table'",
                        false,
                        "SELECT 1 FROM DBC.TablesV WHERE TableName = 't';\n.IF ACTIVITYCOUNT = 0 THEN .GOTO MAKE\nDROP TABLE t;\n.LABEL MAKE\n"
                                + TARGET + ";\nINSERT INTO t SELECT id, name, TRIM(qty) FROM s;"),
                arguments(
                        "'view'", false, "REPLACE VIEW t (a, b) AS LOCKING ROW FOR ACCESS SELECT id, qty + 1 FROM s;"),
                arguments(
                        "#ref('v')",
                        true,
                        "CREATE VOLATILE TABLE v AS (SELECT qty MOD 2 AS odd FROM s) WITH DATA ON COMMIT PRESERVE ROWS;\nINSERT INTO t (id, qty) SELECT odd, COUNT(*) FROM v GROUP BY 1;\nDROP TABLE v;"),
                arguments(
                        "#ref('v')",
                        true,
                        "CREATE VOLATILE MULTISET TABLE v (id INTEGER, name CHAR(2)) ON COMMIT PRESERVE ROWS;\nINSERT INTO v SELECT id, name FROM s;\nINSERT INTO t (id, name) SELECT v.id, v.name FROM v;"),
                arguments(
                        WHOLE,
                        true,
                        "CREATE VOLATILE TABLE v AS (SELECT id, qty FROM s) WITH DATA ON COMMIT PRESERVE ROWS;\nUPDATE v SET qty = 1 WHERE qty = 0;\nINSERT INTO t (id, qty) SELECT id, qty FROM v;"),
                arguments(
                        WHOLE,
                        true,
                        "SELECT * FROM t;\n.IF ACTIVITYCOUNT > 0 THEN .GOTO LATER\nINSERT INTO t SELECT * FROM s;\n.QUIT\n.LABEL LATER\nUPDATE t SET qty = qty + 100;"),
                arguments(
                        WHOLE,
                        true,
                        "SELECT * FROM t;\n.IF ACTIVITYCOUNT = 0 THEN\nINSERT INTO t SELECT * FROM s;\n.ELSE\nDELETE FROM t WHERE qty = 0;\n.ENDIF"),
                arguments(
                        "'table'",
                        true,
                        ".SET SESSION TRANSACTION ANSI\nDELETE FROM t;\nINSERT INTO t SELECT * FROM s WHERE name <> 'BO';\nCOMMIT;"));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void givesTheScriptsRows(String sign, boolean tableExists, String script) throws SQLException {
        try (SideBySide both = new SideBySide(folder, "DATABASE dw;\n" + script + "\n", SOURCE, FIRST_DAY)) {
            if (tableExists) {
                both.both(TARGET);
            }
            assertThat(sign.equals(WHOLE) ? both.imports.report() : both.imports.find("t.sql"))
                    .contains(sign);
            List<String> first = both.run("dw.t");
            assertThat(first).isNotEmpty();
            assertThat(both.both(SECOND_DAY).run("dw.t")).isNotEqualTo(first);
        }
    }

    @Test
    void handWrittenDefinitionKeepsItsTypesIndexesAndKind() throws SQLException {
        String script = """
            DROP TABLE dw.t;
            CREATE SET TABLE dw.t, NO FALLBACK (
              id BIGINT NOT NULL, code CHAR(2) CHARACTER SET LATIN NOT CASESPECIFIC, price DECIMAL(9,2) DEFAULT 1.5, seen DATE FORMAT 'YYYY-MM-DD',
              CHECK (id > 0)
            ) UNIQUE PRIMARY INDEX (id) INDEX (code);
            INSERT INTO dw.t (id, code, seen) SELECT id, name, '2024-01-31' FROM dw.s;
            COLLECT STATISTICS COLUMN (id), COLUMN (code, seen) ON dw.t;
            GRANT SELECT ON dw.t TO PUBLIC;
            """;
        try (SideBySide both = new SideBySide(folder, script, SOURCE, FIRST_DAY)) {
            assertThat(both.run("dw.t")).contains("1|an|1.50|2024-01-31");
            assertThat(
                            both.run(
                                    "SELECT ColumnName, ColumnType, ColumnLength, Nullable, DefaultValue FROM DBC.ColumnsV WHERE TableName = 't'"))
                    .hasSize(4);
            assertThat(both.run("SELECT ColumnName, IndexType, UniqueFlag FROM DBC.IndicesV WHERE TableName = 't'"))
                    .hasSize(2);
            assertThat(both.run("SELECT CheckOpt FROM DBC.TablesV WHERE TableName = 't'"))
                    .containsExactly("N");
            assertThat(both.imports.find("t.sql"))
                    .contains("'collect_statistics': ['id', ['code', 'seen']]", "'grants': {'select': ['PUBLIC']}");
            assertThat(both.imported.attempt()).containsKeys("unique_t_id", "not_null_t_id");
        }
    }

    @Test
    void aTransactionOverTwoTablesStaysOne() throws SQLException {
        String script = "DATABASE dw;\nINSERT INTO t SELECT * FROM s\n;INSERT INTO u SELECT id, 10 / qty FROM s;\n";
        try (SideBySide both = new SideBySide(
                folder, script, SOURCE, TARGET, FIRST_DAY, "CREATE TABLE dw.u (id INTEGER, share INTEGER)")) {
            assertThat(both.imported.failure("job")).contains("2618");
            assertThat(both.imported.rows("dw.t")).isEmpty();
            assertThat(both.both("DELETE FROM dw.s WHERE qty = 0").run("SELECT * FROM dw.t, dw.u"))
                    .hasSize(4);
        }
    }

    /** A day's totals, with a volatile table, a control table, an export and an error path. */
    @Test
    void aDailySummaryReloadsItsDay() throws SQLException {
        String script = """
            .LOGON warehouse/loader,hunter2secret
            DATABASE dw;
            * the day's sales
            CREATE VOLATILE TABLE day_sales AS (SELECT s.id, s.name, s.qty FROM s WHERE s.qty > 0) WITH DATA ON COMMIT PRESERVE ROWS;
            .IF ERRORCODE <> 0 THEN .GOTO TROUBLE
            DELETE FROM totals WHERE sold_on = CURRENT_DATE - 1;
            INSERT INTO totals (sold_on, name, score) SELECT CURRENT_DATE - 1 AS sold_on, name, SUM(100 / (qty - 50)) AS score FROM day_sales GROUP BY 2;
            .IF ERRORCODE <> 0 THEN .GOTO TROUBLE
            UPDATE job_state SET state = 'DONE', n = (SELECT COUNT(*) FROM totals);
            .IF ERRORCODE <> 0 THEN .GOTO TROUBLE
            .EXPORT REPORT FILE=out/totals_${DAY}.csv
            SELECT name, score FROM totals WHERE sold_on = CURRENT_DATE - 1 ORDER BY name;
            .EXPORT RESET
            .QUIT 0
            .LABEL TROUBLE
            .EXPORT FILE=out/trouble.log
            SELECT 'totals, ' || 'failed' (TITLE '');
            .EXPORT RESET
            UPDATE job_state SET state = 'FAILED';
            .QUIT 8
            """;
        try (SideBySide both = new SideBySide(
                folder,
                script,
                SOURCE,
                FIRST_DAY,
                "CREATE TABLE dw.totals (sold_on DATE, name VARCHAR(20), score INTEGER)",
                "INSERT INTO dw.totals VALUES (CURRENT_DATE - 2, 'ann', 1)",
                "CREATE TABLE dw.job_state (id INTEGER, state VARCHAR(9), n INTEGER)",
                "INSERT INTO dw.job_state VALUES (1, 'NEW', 0)")) {
            both.imported.vars = "{DAY: 31}";
            assertThat(both.run("dw.totals")).hasSize(3);
            assertThat(both.both(SECOND_DAY).run("SELECT name, CURRENT_DATE - sold_on FROM dw.totals"))
                    .containsExactly("ann|2", "bodil|1", "di|1");
            assertThat(both.run("dw.job_state")).containsExactly("1|DONE|3");
            assertThat(both.imported.read("out/totals_31.csv")).isEqualTo("name,score\nbodil,-2\ndi,-2\n");

            both.imported.execute("UPDATE dw.s SET qty = 50").failure("totals");
            assertThat(both.imported.rows("dw.totals")).hasSize(3);
            assertThat(both.imported.rows("dw.job_state")).containsExactly("1|FAILED|3");
            assertThat(both.imported.read("out/trouble.log")).isEqualTo("totals, failed\n");
            assertThat(both.imports.everything())
                    .contains("-- the day's sales", "'full_refresh': false", "'ephemeral'")
                    .doesNotContain("hunter2secret", "loader", "warehouse/");
        }
    }
}
