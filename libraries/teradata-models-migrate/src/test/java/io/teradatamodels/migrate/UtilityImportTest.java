package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jobs of the load utilities, imported together and built once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class UtilityImportTest {
    private static final String TPT = """
            DEFINE JOB j (
              DEFINE SCHEMA s %s;
              APPLY %s TO OPERATOR ($LOAD) SELECT * FROM OPERATOR ($FILE_READER(s) ATTR (FileName = '%s', Format = 'Delimited'));
            );
            """;

    private Imports imports;
    private TestProject project;

    private static String fastLoad(String table, String range, String second, String file) {
        return """
                SET RECORD VARTEXT ",";
                CREATE TABLE p.%1$s (id VARCHAR(9), boss VARCHAR(9));
                %2$s
                DEFINE id (VARCHAR(9)) boss (%3$s) FILE=%4$s;
                BEGIN LOADING p.%1$s ERRORFILES p.e1, p.e2;
                INSERT INTO p.%1$s VALUES (:id, :boss);
                END LOADING;
                """.formatted(table, range, second, file);
    }

    @BeforeAll
    void importAndBuild(@TempDir Path folder) {
        imports = new Imports(folder)
                .file("staff.csv", "id,boss\n1,NULL\n2,\"ann\n3,?\n")
                .file("ranged.fld", fastLoad("ranged", "RECORD 2 THRU 3;", "VARCHAR(9)", "staff.csv"))
                .file("nulled.fld", fastLoad("nulled", "RECORD 4;", "VARCHAR(9), NULLIF = '?'", "staff.csv"))
                .file("pairs.txt", "1|2\n")
                .file(
                        "from_table.tpt",
                        TPT.formatted("FROM TABLE DELIMITED 'p.from_table'", "$INSERT 'p.from_table'", "pairs.txt"))
                .file(
                        "placed.tpt",
                        TPT.formatted(
                                "(b VARCHAR(9), a VARCHAR(9))",
                                "('INSERT INTO p.placed VALUES (:b, :a);')",
                                "pairs.txt"))
                .file("days.txt", "3/4/2020\n")
                .file(
                        "typed.tpt",
                        TPT.formatted(
                                "(day_text VARCHAR(20))",
                                "('INSERT INTO p.typed (day_text) VALUES (:day_text);')",
                                "days.txt"))
                .file("stock.txt", "heading\n1;7\n2;8\n3;9\n")
                .file("fixed.txt", "01xxab\n")
                .file("stock.mld", """
                        .LOGTABLE p.lg;
                        .LOGON tdhost/etl,it's opensesame;
                        .SET db TO 'p';
                        DROP TABLE p.et_stock;
                        .BEGIN IMPORT MLOAD TABLES &db..stock, p.codes
                            ERRORTABLES p.et_stock p.uv_stock, p.et_codes p.uv_codes ERRLIMIT 5;
                        .LAYOUT pair;
                        .FIELD id * VARCHAR(9); .FIELD qty * VARCHAR(9);
                        .LAYOUT code;
                        .FIELD id 1 CHAR(2);
                        .FIELD label 5 CHAR(2); /* after a gap */
                        .DML LABEL up DO INSERT FOR MISSING UPDATE ROWS;
                        UPDATE &db..stock SET qty = :qty WHERE id = :id;
                        INSERT INTO &db..stock (id, qty) VALUES (:id, :qty);
                        .DML LABEL ins;
                        INSERT INTO p.codes (id, label) VALUES (:id, :label);
                        .IMPORT INFILE C:\\in\\stock.txt FROM 2 FOR 2 FORMAT VARTEXT ';' LAYOUT pair APPLY up;
                        .IMPORT INFILE fixed.txt FORMAT TEXT LAYOUT code APPLY ins;
                        .END MLOAD;
                        .LOGOFF;
                        """)
                .file(
                        "text.fexp",
                        ".BEGIN EXPORT SESSIONS 4;\n.EXPORT OUTFILE out/stock.txt MODE RECORD FORMAT TEXT;\nSELECT TRIM(id) || '|' || TRIM(qty) FROM p.stock ORDER BY id;\n.END EXPORT;\n")
                .file(
                        "widths.fexp",
                        ".BEGIN EXPORT;\n.EXPORT OUTFILE out/widths.txt MODE RECORD FORMAT TEXT;\nSELECT CAST(id AS CHAR(2)), NULLIF(qty, 7) (FORMAT '9') (CHAR(3)) FROM p.stock ORDER BY id;\n.END EXPORT;\n")
                .file(
                        "binary.fexp",
                        ".BEGIN EXPORT;\n.EXPORT OUTFILE out/stock.bin MODE RECORD;\nSELECT qty FROM p.stock WHERE id = 1;\n.END EXPORT;\n")
                .file(
                        "chosen.mld",
                        ".BEGIN MLOAD TABLES p.x;\n.LAYOUT l;\n.FIELD a * VARCHAR(1);\n.DML LABEL i;\nINSERT p.x VALUES (:a);\n.IMPORT INFILE x FORMAT VARTEXT LAYOUT l APPLY i WHERE a = '1';\n.END MLOAD;\n.SYSTEM 'rm x';\n")
                .file("after.bteq", "DELETE FROM p.stock;\n")
                .run(ImportCommand.Format.TPT);
        project = imports.open(TransactionMode.TERA)
                .execute(
                        "CREATE DATABASE p AS PERM = 1e9",
                        "CREATE TABLE p.from_table (a INTEGER, b INTEGER)",
                        "CREATE TABLE p.placed (a INTEGER, b INTEGER)",
                        "CREATE TABLE p.stock (id INTEGER, qty INTEGER) UNIQUE PRIMARY INDEX (id)",
                        "INSERT INTO p.stock VALUES (1, 1)");
        assertThat(project.attempt())
                .as(project::output)
                .allSatisfy((node, status) -> assertThat(status.isFailure()).isEqualTo(node.equals("chosen")));
    }

    @AfterAll
    void close() throws SQLException {
        project.close();
    }

    @ParameterizedTest
    @CsvSource({
        "ranged, 1|NULL 2|\"ann",
        "nulled, 3|null",
        "from_table, 1|2",
        "placed, 1|2",
        "typed, 3/4/2020",
        "stock, 1|7 2|8",
        "codes, 01|ab"
    })
    void aLoadGivesTheJobsRows(String table, String rows) {
        assertThat(String.join(" ", project.rows("p." + table))).isEqualTo(rows);
    }

    @Test
    void settingsCarryOver() {
        assertThat(imports.find("stock.yml"))
                .contains(
                        "action: upsert",
                        "error_limit: 5",
                        "error_table_2: uv_stock",
                        "error_table_1: et_codes",
                        "log_table: lg");
        assertThat(imports.find("nulled.yml")).contains("error_table_1: e1\n");
        assertThat(imports.find("ranged.yml")).contains("error_table_1: e1_ranged", "error_database: p");
        assertThat(imports.everything()).doesNotContain("opensesame");
    }

    @Test
    void fastExportWritesItsFiles() {
        assertThat(project.read("out/stock.txt")).isEqualTo("1|7\n2|8\n");
        assertThat(project.read("out/widths.txt")).isEqualTo("1    \n2 8  \n");
        assertThat(project.root.resolve("out/stock.bin")).hasBinaryContent(new byte[] {4, 0, 7, 0, 0, 0, '\n'});
    }

    @Test
    void workThatIsNotConvertedIsLeftToAPerson() {
        assertThat(imports.report())
                .contains(
                        "chosen.mld:6: Rewrite the .IMPORT",
                        "chosen.mld:8: Do what the .SYSTEM",
                        "after.bteq:1: It holds SQL or a BTEQ script.");
    }
}
