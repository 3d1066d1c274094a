package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imported scripts and jobs give the originals' rows on the nights after the first. */
class ImportedNightsTest {
    private static final String UPSERT = """
            CREATE TABLE e.%1$s (k INTEGER NOT NULL, v VARCHAR(9), note VARCHAR(9)) UNIQUE PRIMARY INDEX (k);
            .BEGIN IMPORT MLOAD TABLES e.%1$s;
            .LAYOUT l;
            %2$s
            .DML LABEL up DO INSERT FOR MISSING UPDATE ROWS;
            UPDATE e.%1$s SET %3$s WHERE k = :k;
            INSERT INTO e.%1$s (k, v, note) VALUES (:k, :v, :note);
            .IMPORT INFILE %4$s LAYOUT l APPLY up;
            .END MLOAD;
            """;
    private static final String FIELDS = ".FIELD k * VARCHAR(9);\n.FIELD v * VARCHAR(9);\n.FIELD note * VARCHAR(9);";
    private static final String DELIMITED = "u.txt FORMAT VARTEXT '|'";

    @TempDir
    Path folder;

    @Test
    void loadsKeepTheirJobsMeaning() throws SQLException {
        Imports imports = new Imports(folder)
                .file("all.ml", UPSERT.formatted("every", FIELDS, "v = :v, note = :note", DELIMITED))
                .file("some.ml", UPSERT.formatted("subset", FIELDS, "v = :v", DELIMITED))
                .file(
                        "fixed.ml",
                        UPSERT.formatted(
                                "fixed",
                                ".FIELD k * CHAR(1);\n.FILLER f * CHAR(1);\n.FIELD v * CHAR(1);\n.FILLER f * CHAR(1);\n.FIELD note * CHAR(1);",
                                "v = :v, note = :note",
                                "u.txt FORMAT TEXT"))
                .file("twice.fl", """
                        DROP TABLE e.once;
                        CREATE MULTISET TABLE e.once (k INTEGER, v VARCHAR(9), note VARCHAR(9));
                        SET RECORD VARTEXT "|";
                        DEFINE k (VARCHAR(9)), v (VARCHAR(9)), note (VARCHAR(9)) FILE=u.txt;
                        BEGIN LOADING e.once ERRORFILES e.e1, e.e2;
                        INSERT INTO e.once VALUES (:k, :v, :note);
                        END LOADING;
                        """)
                .file("u.txt", "")
                .run(ImportCommand.Format.TPT);
        String first = "1|a|x\n1|a|x\n1|b|y\n";
        try (TestProject project = imports.open(TransactionMode.TERA)) {
            int day = 1;
            for (String file : List.of(first, "1|c|z\n", first)) {
                project.runDate = Optional.of(LocalDate.of(2024, 3, day++));
                project.file("u.txt", file).build();
            }
            assertThat(project.rows("e.every")).containsExactly("1|b|y");
            assertThat(project.rows("e.fixed")).containsExactly("1|b|y");
            assertThat(project.rows("e.subset")).containsExactly("1|b|x");
            assertThat(project.rows("e.once")).containsExactly("1|a|x", "1|b|y");
        }
    }

    @Test
    void aDropThatMayHaveRunEveryNightIsNotLeftOut() throws SQLException {
        Imports imports = new Imports(folder)
                .file("10_reset.bteq", "DROP TABLE e.stg;\nCREATE MULTISET TABLE e.stg (k INTEGER);\n")
                .file(
                        "20_fill.bteq",
                        "INSERT INTO e.stg SELECT day_of_month FROM Sys_Calendar.CALENDAR WHERE calendar_date = DATE '2024-03-07';\n")
                .run(ImportCommand.Format.BTEQ);

        assertThat(imports.report()).contains("Check that every build should empty e.stg");
        try (TestProject project = imports.open(TransactionMode.TERA)) {
            assertThat(project.attempt().values()).isNotEmpty().allMatch(Status::isUnfinished);
        }
    }

    @Test
    void anUpsertThatIsNotConvertedNamesItsCauseAndKeepsItsSql() {
        Imports imports = new Imports(folder)
                .file("sum.ml", UPSERT.formatted("total", FIELDS, "v = v || :v", DELIMITED))
                .run(ImportCommand.Format.TPT);

        assertThat(imports.find("total.sql"))
                .contains("its UPDATE gives v another value", "-- UPDATE e.total SET v = v || :v");
    }

    @Test
    void scriptsThatModelsWouldRunOtherwiseStayWhole() {
        String fill = "DELETE FROM e.%1$s;\nINSERT INTO e.%1$s (k) SELECT k FROM e.%2$s;\n";
        Imports imports = new Imports(folder)
                .file("ddl.bteq", "CREATE TABLE e.src (k INTEGER, d DATE);")
                .file("1_first/keep.bteq", fill.formatted("prev", "stg"))
                .file("2_then/a_stage.bteq", fill.formatted("stg", "src"))
                .file(
                        "retention.bteq",
                        "DELETE FROM e.a WHERE d < DATE - 30;\nINSERT INTO e.a (k, d) SELECT k, d FROM e.src;")
                .file("unchecked.bteq", fill.formatted("b", "src") + fill.formatted("c", "src"))
                .file("opaque.bteq", fill.formatted("f", "unseen"))
                .file(
                        "merging.bteq",
                        "MERGE INTO e.g USING e.src ON g.k = src.k WHEN NOT MATCHED THEN INSERT (k) VALUES (src.k);")
                .file("feed.bteq", ".EXPORT FILE=${DAY}.txt\nSELECT k FROM e.src;")
                .file(
                        "daily.bteq",
                        ".IMPORT VARTEXT FILE=${DAY}.txt\n.REPEAT *\nUSING (k VARCHAR(9)) INSERT INTO e.txn (k) VALUES (:k);")
                .file(
                        "cut.bteq",
                        "CREATE TABLE e.cut (k CHAR(1));\n.IMPORT VARTEXT FILE=c.txt\n.REPEAT *\nUSING (k VARCHAR(9)) INSERT INTO e.cut VALUES (:k);")
                .file("copy.bteq", fill.formatted("h", "txn"))
                .run(ImportCommand.Format.BTEQ);

        assertThat(imports.find("a_stage.yml")).contains("depends_on", "keep");
        assertThat(imports.report())
                .contains(
                        "keep.bteq may read e.stg before",
                        "does not cover",
                        "goes on after an error at line 2",
                        "may be a view of it",
                        "gets each key once",
                        "it fills no table",
                        "may cut or round values of k")
                .doesNotContain("There is no model");
    }
}
