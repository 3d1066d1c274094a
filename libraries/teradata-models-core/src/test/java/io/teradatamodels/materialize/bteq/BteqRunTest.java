package io.teradatamodels.materialize.bteq;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.types.TransactionMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case is a script of its own, in a database of its own, so that one build runs them all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class BteqRunTest {
    private TestProject project;
    private Map<String, Status> statuses;

    /** {@code rows} are those of the table t afterwards, and {@code said} is a part of the failure, or empty if the node succeeds. */
    record Case(String name, String script, String rows, String said) {}

    static Stream<Case> cases() {
        String fails = "INSERT INTO t SELECT 1 / 0;\n";
        String adds = "INSERT INTO t VALUES (1);\n";
        String imports = ".IMPORT VARTEXT ',' FILE=in/numbers.txt, SKIP=1\n";
        String using = "USING (a VARCHAR(3), b VARCHAR(3)) INSERT INTO t VALUES (:b);\n";
        return Stream.of(
                new Case("goes_on", fails + adds, "1", "goes_on.bteq:3:1: Error 2618"),
                new Case("unseen", fails + adds + ".QUIT 0", "1", ".SET ERRORLEVEL 2618 SEVERITY 0"),
                new Case(
                        "harmless",
                        ".SET ERRORLEVEL 3807 SEVERITY 4,\n (2618, 2616) SEVERITY 0\n" + fails + adds,
                        "1",
                        ""),
                new Case(
                        "seen",
                        fails + ".IF ERRORCODE = 2618 THEN .GOTO B\n.QUIT 4\n.LABEL B\n" + adds + ".QUIT 0",
                        "1",
                        ""),
                new Case(
                        "seen_only",
                        fails + ".IF ERRORCODE = 2618 THEN .GOTO B\n.LABEL B\n.QUIT",
                        "",
                        "seen_only.bteq:3:1: Error 2618"),
                new Case(
                        "hidden",
                        fails + ".IF ERRORCODE <> 0 THEN .GOTO B\n.LABEL B\n" + adds + ".QUIT ERRORCODE",
                        "1",
                        "hidden.bteq:3:1: Error 2618"),
                new Case(
                        "dictionary",
                        ".EXPORT FILE=out/names.txt\nSEL TableName FROM dbc.tablesv WHERE 1 = 0;\nSEL calendar_date FROM sys_calendar.calendar WHERE day_of_calendar = 1;\nSHOW TABLE t;\nHELP TABLE t;\nSEL CURRENT_TIMESTAMP, CURRENT_TIME, 1e0, INTERVAL '1' DAY, 'ab'XB, CAST(1 AS NUMBER);",
                        "",
                        ""),
                new Case(
                        "level",
                        fails + adds + ".IF ERRORLEVEL >= 8 THEN .QUIT 12\n" + adds,
                        "1",
                        "stopped by .QUIT 12"),
                new Case("maximum", ".SET MAXERROR 7\n" + fails + adds, "", "past its MAXERROR"),
                new Case("under_maximum", ".SET MAXERROR 8\n" + fails + adds, "1", "under_maximum.bteq:4:1"),
                new Case("drops", "DROP TABLE nothing;\n" + adds, "1", ""),
                new Case(
                        "counts",
                        adds + "SEL * FROM t;\n.IF ACTIVITYCOUNT = 0 THEN\n.QUIT 1\n.ELSE\nUPDATE t SET n = 2;\n.ENDIF",
                        "2",
                        ""),
                new Case(
                        "last_count",
                        "INSERT INTO t VALUES (1)\n;DELETE FROM t WHERE n = 9;\n.QUIT ACTIVITYCOUNT",
                        "1",
                        ""),
                new Case("no_label", ".GOTO TYPO\n" + adds, "", "no such .LABEL follows"),
                new Case("repeats", ".REPEAT 3\n" + adds + "=2", "1 1 1 1 1", ""),
                new Case("undone", "BT;\n" + adds + fails + adds + "ET;", "", "undid its transaction"),
                new Case(
                        "one_request",
                        "BT\n;INSERT INTO t VALUES (2)\n;INSERT INTO t SELECT 1 / 0\n;ET;\n" + adds,
                        "1",
                        "one_request.bteq:3:1"),
                new Case("unended", "BT;\n" + adds, "", "End it with ET."),
                new Case("tera", "INSERT INTO t SELECT 1 WHERE 'a' = 'A';", "1", ""),
                new Case(
                        "ansi",
                        ".SET SESSION TRANSACTION ANSI\nCOMMIT;\nINSERT INTO t SELECT 1 WHERE 'a' = 'A';\n" + adds
                                + "ROLLBACK;\nINSERT INTO t VALUES (2);\nCOMMIT;",
                        "2",
                        ""),
                new Case(
                        "uncommitted",
                        ".SET SESSION TRANSACTION ANSI\nCOMMIT;\n" + adds + ".LOGOFF",
                        "",
                        "End it with COMMIT."),
                new Case(
                        "includes",
                        ".IF ERRORCODE <> 0 THEN .RUN FILE=add.sql\n.RUN FILE=/etl/common/add.sql\n" + adds,
                        "1 7",
                        ""),
                new Case(
                        "generates",
                        ".EXPORT FILE=out/made.sql\nSELECT 'INSERT INTO t VALUES (' || TRIM(4 + 4) || ');' (TITLE '');\n.EXPORT RESET\n.RUN FILE=out/made.sql",
                        "8",
                        ""),
                new Case("all_records", imports + ".REPEAT * PACK 100\n" + using, "10 30 null", ""),
                new Case("some_records", imports + using + ".REPEAT 1\n" + using, "10 null", ""),
                new Case(
                        "bad_records",
                        ".IMPORT VARTEXT FILE=in/bad.txt\n.REPEAT *\n" + using
                                + ".IF ERRORCODE <> 0 THEN .QUIT 8\n.QUIT 0",
                        "1 5",
                        "in/bad.txt:3:1: This record has 1 field"),
                new Case(
                        "stops",
                        ".SET REPEATSTOP ON\n.IMPORT VARTEXT FILE=in/bad.txt\n.REPEAT *\n" + using,
                        "1",
                        "in/bad.txt:2:1: Error"),
                new Case(
                        "fixed",
                        ".IMPORT REPORT FILE=in/fixed.txt\n.REPEAT *\nUSING a (CHAR(2)), b (CHAR(3))\nINSERT INTO t SELECT :b WHERE :a <> 'no';",
                        "12",
                        ""),
                new Case(
                        "no_file",
                        adds + ".IMPORT VARTEXT FILE=in/late.txt\n" + using,
                        "",
                        "There is no file in/late.txt"),
                new Case("binary", """
                        .EXPORT INDICDATA FILE=out/rows.bin
                        SELECT -258 (INTEGER), 'ab' (VARCHAR(9)), DATE '2024-01-31', 1.5 (DECIMAL(4,1)), NULL (CHAR(2));
                        .EXPORT RESET
                        .IMPORT INDICDATA FILE=out/rows.bin
                        USING (i INTEGER, v VARCHAR(9), d DATE, x DECIMAL(4,1), c CHAR(2))
                        INSERT INTO t SELECT :i WHERE :v = 'ab' AND :d = DATE '2024-01-31' AND :x = 1.5 AND :c IS NULL;
                        """, "-258", ""),
                new Case("report", """
                        CREATE TABLE people (id SMALLINT, name VARCHAR(6) TITLE 'Full//name', born DATE FORMAT 'DD.MM.YYYY', pay DECIMAL(5,2));
                        INSERT INTO people VALUES (1, 'ann', DATE '2001-03-02', 12.5);
                        INSERT INTO people VALUES (22, NULL, NULL, NULL);
                        .EXPORT REPORT FILE=out/report.txt
                        SELECT * FROM people ORDER BY 1;
                        SELECT * FROM people WHERE id = 0;
                        .EXPORT RESET
                        .SET SEPARATOR '|'
                        .SET NULL AS ''
                        .SET TITLEDASHES OFF
                        .SET WIDTH 12
                        .EXPORT REPORT FILE=out/report.txt, LIMIT=1
                        SELECT name (TITLE ''), pay (FORMAT '999.9', TITLE ''), id (TITLE '') FROM people ORDER BY id;
                        .SET DEFAULTS
                        .SET SIDETITLES ON
                        .SET FOLDLINE ON ALL
                        SELECT id, born FROM people WHERE id = 1;
                        """, "", ""),
                new Case("trouble", """
                        .EXPORT FILE=out/kept.txt
                        SELECT n FROM t;
                        .IF ACTIVITYCOUNT = 0 THEN .GOTO TROUBLE
                        .QUIT 0
                        .LABEL TROUBLE
                        .EXPORT FILE=out/trouble.txt
                        SELECT 'no rows' (TITLE '');
                        .QUIT 4
                        """, "", "stopped by .QUIT 4"));
    }

    @BeforeAll
    void build(@TempDir Path folder) {
        project = new TestProject(folder, TransactionMode.ANSI)
                .file("src/main/scripts/common/add.sql", "INSERT INTO t VALUES (7)")
                .file("src/main/scripts/add.sql", "INSERT INTO t VALUES (99)")
                .file("in/numbers.txt", "a,b\r\nx,10\r\n\"y,\r\n\r\nz,30,\r\n")
                .file("in/bad.txt", "a|1\nb|x\nc\nd|4000\ne|5\n")
                .file("in/fixed.txt", "ok12\nno 13\n")
                .file("out/kept.txt", "yesterday\n")
                .file("out/report.txt", "yesterday\n");
        cases().forEach(each -> {
            project.execute(
                    "CREATE DATABASE d_%1$s AS PERM = 1e9".formatted(each.name()),
                    "CREATE MULTISET TABLE d_%s.t (n INTEGER)".formatted(each.name()));
            String mode = each.script().startsWith(".SET SESSION")
                    ? each.script().lines().findFirst().orElseThrow()
                    : "";
            project.file(
                    "src/main/scripts/" + each.name() + ".bteq",
                    mode + "\nDATABASE d_" + each.name() + ";\n" + each.script().substring(mode.length()));
        });
        statuses = project.attempt();
    }

    @AfterAll
    void close() throws SQLException {
        project.close();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void doesWhatBteqDoes(Case each) {
        assertThat(statuses.get(each.name()))
                .as(project::output)
                .isEqualTo(each.said().isEmpty() ? Status.SUCCESS : Status.ERROR);
        assertThat(String.join(" ", project.rows("d_" + each.name() + ".t"))).isEqualTo(each.rows());
        assertThat(project.output()).contains(each.said());
    }

    @Test
    void laysOutAReportAndReplacesTheLastRunsFile() {
        assertThat(project.read("out/report.txt")).isEqualTo("""
                        Full
                    id  name          born      pay
                ------  ------  ----------  -------
                     1  ann     02.03.2001    12.50
                    22  ?                ?        ?
                ann   |012.5
                  id      1
                born 02.03.2001
                """);
        assertThat(project.output()).contains("and cut 1 of them at the WIDTH");
    }

    @Test
    void aFailedScriptPublishesOnlyWhatItWroteOnItsWayOut() {
        assertThat(project.read("out/kept.txt")).isEqualTo("yesterday\n");
        assertThat(project.read("out/trouble.txt")).isEqualTo("no rows\n");
    }

    @Test
    void writesBinaryRecordsAsFastLoadReadsThem() throws IOException {
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(project.root.resolve("out/rows.bin"))))
                .isEqualTo("1100" + "08" + "fefeffff" + "02006162" + "43ec1200" + "0f00" + "2020" + "0a");
    }
}
