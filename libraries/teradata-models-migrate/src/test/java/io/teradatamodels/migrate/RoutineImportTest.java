package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutineImportTest {
    @Test
    void definitionsBecomeRoutinesThatComeBeforeTheirCallers(@TempDir Path folder) throws SQLException {
        Imports old = new Imports(folder)
                .file("a_night.bteq", "DATABASE dw;\nCALL fill(5);\n.QUIT\n")
                .file("b_report.sql", "REPLACE VIEW dw.doubled AS SELECT dw.twice(4) AS n;")
                .file("tables.sql", "CREATE TABLE dw.notes (n INTEGER);")
                .file("fill.spl", """
         DATABASE dw;
         DROP PROCEDURE fill;
         CREATE PROCEDURE fill (IN n INTEGER)
         BEGIN
           CREATE VOLATILE TABLE work_rows (m INTEGER) ON COMMIT PRESERVE ROWS;
           INSERT INTO work_rows VALUES (:n);
           INSERT INTO notes SELECT m FROM work_rows;
           CALL dw.mark();
         END;
         """)
                .file("tools.sql", """
         CREATE PROCEDURE dw.mark () BEGIN
           main: BEGIN
             IF 1 = 1 THEN UPDATE dw.notes SET n = CASE WHEN n > 0 THEN n + 1 END;
             END IF;
           END main;
         END;
         CREATE MACRO dw.tidy (gone INTEGER) AS (DELETE FROM dw.notes WHERE n = :gone;);
         CREATE FUNCTION dw.twice (x INTEGER) RETURNS INTEGER LANGUAGE SQL CONTAINS SQL DETERMINISTIC COLLATION INVOKER INLINE TYPE 1 RETURN x * 2;
         """)
                .run(ImportCommand.Format.BTEQ);
        assertThat(old.read("src/main/routines/fill.sql"))
                .contains(
                        "REPLACE PROCEDURE $this (IN n",
                        "INTO #source('dw', 'notes') SELECT m FROM work_rows",
                        "CALL #ref('mark')()");
        assertThat(old.read("src/main/routines/tidy.sql")).contains("DELETE FROM #source('dw', 'notes')");
        try (TestProject project = old.open(TransactionMode.TERA)) {
            assertThat(project.list("+a_night +doubled")).contains("fill", "twice");
            project.build().build();
            assertThat(project.rows("SELECT n FROM dw.notes")).containsExactlyInAnyOrder("6", "7");
            assertThat(project.rows("SELECT n FROM dw.doubled")).containsExactly("8");
        }
    }

    @Test
    void aGrantOnARoutineFollowsItAndHoldsNoTableBack(@TempDir Path folder) throws SQLException {
        Imports old = new Imports(folder).file("all.bteq", """
                CREATE TABLE dw.notes (n INTEGER);
                REPLACE MACRO dw.note (n INTEGER) AS (INSERT INTO dw.notes VALUES (:n););
                GRANT EXECUTE ON dw.note TO PUBLIC;
                """).run(ImportCommand.Format.BTEQ);
        try (TestProject project = old.open(TransactionMode.TERA)) {
            assertThat(project.list("+note")).contains("create_notes");
            project.build().build().execute("EXEC dw.note(4)");
            assertThat(project.rows("SELECT n FROM dw.notes")).containsExactly("4");
        }
    }
}
