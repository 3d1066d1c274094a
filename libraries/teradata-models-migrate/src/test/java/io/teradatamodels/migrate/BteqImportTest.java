package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BteqImportTest {
    private static final String ORDERS = "CREATE MULTISET TABLE raw.orders (id INTEGER, qty INTEGER);";

    @TempDir
    Path folder;

    private Imports imports(String... files) {
        Imports imports = new Imports(folder);
        IntStream.range(0, files.length / 2).forEach(i -> imports.file(files[2 * i], files[2 * i + 1]));
        return imports.run(ImportCommand.Format.BTEQ);
    }

    private static TestProject withOrders(Imports imports, String rows) {
        return imports.open(TransactionMode.TERA).file("src/test/sources/raw/orders.csv", "id,qty\n" + rows);
    }

    @Test
    void findsAScriptInAHereDocumentAndItsVariables() throws SQLException {
        Imports imports = imports("night.sh", """
            #!/bin/ksh
            export DB=mart
            TD_PASS=opensesame
            LIMIT=$(cat limit.txt)
            bteq <<EOF > night.log
            .LOGON tdhost/etl,$TD_PASS
            DEL ${DB}.t ALL;
            INS INTO $DB.t SEL id, '\\$' || TRIM(qty) AS price FROM raw.orders WHERE qty < $LIMIT;
            EOF
            mail -s done ops < night.log
            """.replace("\n", "\r\n"));

        assertThat(imports.read("project.yml")).contains("DB: mart", "# LIMIT:");
        assertThat(imports.everything()).doesNotContain("opensesame", "tdhost");
        assertThat(imports.report()).contains("| 10 | needs a person | Shell commands");
        try (TestProject project = withOrders(imports, "1,5\n2,50\n")) {
            assertThat(project.errors()).singleElement().asString().contains("LIMIT");
            project.vars = "{LIMIT: 10, DB: other}";
            assertThat(project.build().rows("other.t")).containsExactly("1|$5");
        }
    }

    @Test
    void aCheckOfActivityCountSurvivesAndEveryLineIsAccountedFor() throws SQLException {
        Imports imports = imports("job.btq", """
            .run file = /etc/secret/logon.txt
            .set width 200
            sel * from raw.orders where qty > 0;
            .if activitycount = 0 then .quit 22;
            del from mart.t;
            ins into mart.t sel * from raw.orders where qty > 1;
            .if activitycount < 1 then .quit 23
            sel 1 from mart.t where qty > 99;
            .if activitycount <> 0 then .exit 24
            .quit
            """, "orders.ddl", ORDERS, "logon.txt", ".logon tdhost/etl\nopensesame\n");

        IntStream.rangeClosed(1, 10)
                .forEach(line -> assertThat(StringUtils.substringBetween(imports.report(), "### job.btq", "###"))
                        .contains("\n| " + line + " |"));
        assertThat(imports.everything()).doesNotContain("opensesame");
        try (TestProject project = withOrders(imports, "1,5\n")) {
            project.build();
            assertThat(project.execute("UPDATE raw.orders SET qty = 0").failure("t"))
                    .contains(".QUIT 22");
            assertThat(project.execute("UPDATE raw.orders SET qty = 1").failure("t"))
                    .contains("abort_if is '< 1'");
            assertThat(project.execute("UPDATE raw.orders SET qty = 100").failure("t"))
                    .contains("t_row_count");
            assertThat(project.rows("mart.t")).containsExactly("1|5");
        }
    }

    @Test
    void scriptsLinkToEachOtherAndToTheirDefinitions() throws SQLException {
        Imports imports = imports(
                "orders.ddl",
                ORDERS,
                "a_report.bteq",
                "REPLACE VIEW mart.report AS SELECT SUM(qty) AS total FROM mart.T JOIN mart.kinds k ON k.kind = 1;",
                "b_fill.bteq",
                "DATABASE mart;\nDELETE t;\nINSERT t SELECT * FROM raw.orders;\n.IF ERRORCODE <> 0 THEN .QUIT 8\nINSERT INTO mart.run_log VALUES ('fill');",
                "c_tables.ddl",
                "DROP TABLE mart.t;\nCREATE TABLE mart.t (n SMALLINT, qty DECIMAL(5,1));\nDROP TABLE mart.run_log;\nCREATE MULTISET TABLE mart.run_log (job VARCHAR(9));\nDROP TABLE mart.kinds;\nCREATE TABLE mart.kinds (kind INTEGER);\nINSERT INTO mart.kinds VALUES (1);");

        try (TestProject project = withOrders(imports, "1,5\n2,6\n")) {
            assertThat(project.list("+report"))
                    .isEqualTo("create_orders create_run_log kinds mart.run_log raw.orders report t");
            assertThat(project.build().build().rows("mart.report")).containsExactly("11.0");
            assertThat(project.rows("mart.run_log")).containsExactly("fill", "fill");
        }
    }

    @Test
    void anImportBecomesALoad() throws SQLException {
        Imports imports = imports("load.bteq", """
            .IMPORT VARTEXT ',' FILE = people.txt, SKIP = 1
            .REPEAT *
            USING (a VARCHAR(9), b VARCHAR(10))
            INSERT INTO mart.people (id, born) VALUES (:a, :b (DATE, FORMAT 'DD/MM/YYYY'));
            .IF ERRORCODE <> 0 THEN .QUIT 8
            .IMPORT VARTEXT '|' FILE = /data/pets.txt
            .REPEAT *
            USING (a VARCHAR(9), b VARCHAR(10)) INSERT INTO mart.pets (name, origin) VALUES (UPPER(:b), 'file');
            """, "people.txt", "ID,BORN\n1,02/03/2001\n", "pets.txt", "1|rex\n");

        try (TestProject project = imports.open(TransactionMode.TERA)) {
            assertThat(project.build().rows("mart.people")).containsExactly("1|2001-03-02");
            assertThat(project.rows("mart.pets")).containsExactly("REX|file");
        }
    }

    @Test
    void whatCannotBeConvertedFailsWhenItRunsAndStopsNothingElse() throws SQLException {
        Imports imports = imports(
                "broken.bteq",
                "SELECT 'never closed;\n",
                "partial.bteq",
                ".LOGON h/u,p\nDELETE FROM raw.others WHERE qty = 0;\n.RUN FILE = more.sql\n",
                "dba.bteq",
                "CREATE USER x AS PERM = 0, PASSWORD = opensesame;",
                "good.bteq",
                "/* .LOGON h/u,opensesame */\nREPLACE VIEW mart.v AS SELECT id FROM raw.orders;",
                "notes.txt",
                "Nothing here.");

        assertThat(imports.report())
                .contains(
                        "broken.bteq:1: Not converted. This quote is never closed.",
                        "partial.bteq:3: Import more.sql",
                        "### notes.txt");
        assertThat(imports.everything()).doesNotContain("opensesame");
        try (TestProject project = withOrders(imports, "1,0\n")) {
            assertThat(project.attempt())
                    .containsEntry("broken", Status.ERROR)
                    .containsEntry("partial", Status.ERROR)
                    .containsEntry("dba", Status.ERROR)
                    .containsEntry("v", Status.SUCCESS);
            assertThat(project.rows("mart.v")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsEachKindOfLineEnd(String end) throws SQLException {
        Imports imports = imports(
                "job.bteq",
                String.join(
                        end,
                        ".LOGON host/etl,word",
                        "-- all of it",
                        "DELETE FROM mart.t;",
                        "INSERT INTO mart.t SELECT id FROM raw.orders;",
                        ".QUIT"));

        try (TestProject project = withOrders(imports, "1,5\n")) {
            assertThat(project.build().rows("mart.t")).containsExactly("1");
        }
    }

    @Test
    void overwritesNothing() {
        Imports imports = new Imports(folder).file("job.bteq", "REPLACE VIEW v AS SELECT 1 AS a;");
        OutputFiles.write(imports.to.resolve("pom.xml"), "mine");

        assertThatThrownBy(() -> imports.run(ImportCommand.Format.BTEQ))
                .hasMessageContaining("pom.xml is already there");
        assertThat(imports.everything()).isEqualTo("mine");
    }

    @Test
    void aScriptThatStaysWholeIsCopiedWithWhatItNeeds() throws SQLException {
        Imports imports = imports(
                "night.ksh",
                """
       DB=mart
       bteq <<EOF
       .LOGON tdhost/etl,opensesame
       .RUN FILE=/etl/common/tables.btq
       .IMPORT VARTEXT ',' FILE=/data/in.csv
       .REPEAT 2
       USING (a VARCHAR(9)) INSERT INTO $DB.t VALUES (:a || '\\$USD'); /* not $UNSET */
       .OS rm -f out.txt
       .SET TITLEDASHES OFF
       .EXPORT REPORT FILE=out.txt
       SELECT a FROM $DB.t ORDER BY 1;
       EOF
       """,
                "tables.btq",
                "DROP TABLE ${DB}.t;\nCREATE TABLE ${DB}.t (a VARCHAR(9));\n",
                "in.csv",
                "x\ny\nz\n");
        assertThat(imports.report()).contains("0 for a person").doesNotContain("What mvn compile reports");
        assertThat(imports.everything()).doesNotContain("opensesame");
        try (TestProject project = imports.open(TransactionMode.TERA)) {
            assertThat(project.build().build().read("out.txt")).isEqualTo("a\nx$USD\ny$USD\n");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".RUN FILE = /etl/common/purge_old_rows.sql\n.LOGON h/u,p",
                ".OS mv a.txt b.txt",
                ".OS rm b.txt",
                ".SET NONSENSE ON"
            })
    void workThatCannotBeDoneIsLeftToAPersonAndStopsTheScript(String line) {
        Imports imports = imports("job.bteq", line + "\nINSERT INTO p.base (id) SELECT id FROM p.feed;\n");
        assertThat(imports.report()).contains("| 1 | needs a person |").doesNotContain("What mvn compile reports");
        assertThat(imports.find("job.bteq")).containsSubsequence(".QUIT 99", "To do", "INSERT INTO");
    }

    @Test
    void severalImportsFillOneProject() throws SQLException {
        Imports imports = imports(
                "tables.ddl",
                "CREATE TABLE stage.parts (id INTEGER, label VARCHAR(9));",
                "count.bteq",
                "DELETE FROM ${MART}.counts;\nINSERT INTO ${MART}.counts (n) SELECT COUNT(*) FROM stage.parts;\n");
        Imports loads = imports.next()
                .file("parts.fl", TptImportTest.FASTLOAD.replace("mart", "stage"))
                .file("parts.csv", "id,label\n1,nut\n2,bolt\n")
                .run(ImportCommand.Format.TPT);
        loads.next()
                .file(
                        "last.bteq",
                        "REPLACE VIEW ${MART}.last_part AS SELECT MAX(id) + ${MORE:-10} AS id FROM stage.parts;")
                .run(ImportCommand.Format.BTEQ);
        assertThatThrownBy(() -> loads.run(ImportCommand.Format.TPT))
                .hasMessageContaining("An earlier import has put this file's work into the project.");
        assertThat(imports.report()).containsSubsequence("### count.bteq", "### parts.fl", "### last.bteq");
        try (TestProject project = imports.open(TransactionMode.TERA)) {
            project.vars = "{MART: mart}";
            assertThat(project.list("+counts")).contains("create_parts", " parts");
            assertThat(project.build().build().rows("SELECT * FROM mart.counts, mart.last_part"))
                    .containsExactly("2|12");
        }
    }
}
