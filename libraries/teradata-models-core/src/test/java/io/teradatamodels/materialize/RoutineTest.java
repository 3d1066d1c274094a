package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.NeedsLocalTarget;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoutineTest extends InBothModes {
    private static final String FILL = """
            -- Notes a day.
            REPLACE PROCEDURE $this (IN n INTEGER)
            BEGIN
              INSERT INTO #ref('notes') SELECT #ref('net')(amount) + :n FROM #ref('amounts');
              CALL DBC.SysExecSQL('UPDATE #ref('notes') SET n = n + 0');
            END;
            """;

    private TestProject routine(String name, String template) {
        return project.file("src/main/routines/" + name + ".sql", template);
    }

    private void furnish() {
        project.seed("amounts", "amount", "100")
                .model("notes", "#config({'materialized': 'table'})\nSELECT CAST(0 AS INTEGER) AS n")
                .model("caller", "#config({'materialized': 'script'})\nCALL #ref('fill')(3);\nEXEC #ref('tidy')(0);");
        routine(
                "net",
                "REPLACE FUNCTION $this (gross INTEGER) RETURNS INTEGER LANGUAGE SQL CONTAINS SQL DETERMINISTIC COLLATION INVOKER INLINE TYPE 1 RETURN gross - 20;");
        routine("fill", FILL);
        routine("tidy", "REPLACE MACRO $this (gone INTEGER) AS (DELETE FROM #ref('notes') WHERE n = :gone;);");
    }

    private boolean wasReplaced(String name) {
        return project.read("target/teradata/run/routines/" + name + ".sql").contains("REPLACE ");
    }

    @Test
    void isReplacedOnlyWhenItsTextOrTheTargetsHasChanged() {
        furnish();
        project.build();
        assertThat(project.rows("notes")).containsExactly("83");

        routine("fill", FILL.replace("+ :n", "- :n"));
        project.execute("REPLACE MACRO tidy (gone INTEGER) AS (DELETE FROM notes;)")
                .build();
        assertThat(Stream.of("net", "fill", "tidy").filter(this::wasReplaced)).containsExactly("fill", "tidy");
        assertThat(project.rows("notes")).containsExactly("77");
    }

    @Test
    void aTransactionThatIsLeftOpenFailsItsNodeAndCostsNoOtherItsRows() {
        project.execute("CREATE MULTISET TABLE notes (n INTEGER)");
        String tera = "#config({'tmode': 'TERA', %s})\n";
        routine("note", tera.formatted("'enabled': true") + """
                REPLACE PROCEDURE $this (IN n INTEGER)
                BEGIN
                  CREATE VOLATILE TABLE scratch (n INTEGER);
                  BT;
                  INSERT INTO notes VALUES (:n);
                  IF n > 3 THEN ET; END IF;
                END;
                """);
        String script = tera.formatted("'materialized': 'script'") + "CALL #ref('note')(%d);";
        project.model("by_script", script.formatted(1))
                .model("by_hook", tera.formatted("'post_hook': \"CALL #ref('note')(2)\"") + "SELECT 1 AS n")
                .model("by_hand", tera.formatted("'pre_hook': 'BT; INSERT INTO notes VALUES (3)'") + "SELECT 1 AS n")
                .model("ends_it", script.formatted(4))
                .model("ends_it_too", script.formatted(5));

        for (String node : List.of("by_script", "by_hook", "by_hand")) {
            assertThat(project.failure(node)).contains(node, "A transaction was begun and never ended");
        }
        assertThat(project.rows("SELECT DISTINCT n FROM notes")).containsExactlyInAnyOrder("4", "5");
    }

    @Test
    void whatReadsATableWaitsForTheCallerOfTheRoutineThatFillsIt() {
        furnish();
        routine("outer", "REPLACE PROCEDURE $this () BEGIN CALL #ref('fill')(3); END;");
        String total = "#config({'materialized': 'table'})\nSELECT SUM(n) AS n FROM #ref('notes')";
        project.model("caller", "#config({'materialized': 'script', 'depends_on': 'earlier'})\nCALL #ref('outer')();")
                .model("a_reader", total)
                .model("earlier", total)
                .build();
        assertThat(project.rows("a_reader")).containsExactly("83");
        assertThat(project.rows("earlier")).containsExactly("0");
    }

    @Test
    void leavesSomeoneElsesRoutineAndATableAlone() {
        project.execute("REPLACE MACRO theirs AS (SELECT 1 AS n;)", "CREATE TABLE kept (n INTEGER)");
        routine("theirs", "REPLACE MACRO $this AS (SELECT 2 AS n;);");
        routine("kept", "REPLACE MACRO $this AS (SELECT 2 AS n;);");
        assertThat(project.failure("theirs"))
                .contains("teradata:adopt -Dteradata.select=theirs", "is not a procedure, a function or a macro");
        assertThat(project.rows("EXEC theirs")).containsExactly("1");
    }

    @Test
    void theTargetsCompileErrorComesBackAtTheTemplatesLine() {
        routine("p", """
                #config({'offline_check': false})
                ## The server counts neither of these lines.
                REPLACE PROCEDURE $this (OUT total INTEGER)
                BEGIN
                  SET totl = 1;
                END;
                """);
        assertThat(project.failure("p"))
                .contains("src/main/routines/p.sql:5:3: There is no variable or OUT parameter totl.");
    }

    @Test
    @NeedsLocalTarget
    void compilingFindsWrongColumnsVariablesAndArguments() {
        furnish();
        routine("wrong", """
                REPLACE PROCEDURE $this (IN wanted INTEGER)
                BEGIN
                  DECLARE total INTEGER;
                  SELECT SUM(amont) INTO total FROM #ref('amounts');
                  SET total = wantd;
                  CALL #ref('fill')(1, 2);
                END;
                """);
        routine("named", "REPLACE MACRO other AS (SELECT 1;);");
        project.model("caller", "#config({'materialized': 'script'})\nCALL #ref('fill')();")
                .model("reader", "#config({'post_hook': 'EXEC #ref(\"tidy\")(1, 2)'})\nSELECT #ref('net')(1, 2) AS n");
        assertThat(String.join("\n", project.errors()))
                .contains(
                        "routines/wrong.sql:4:14: Column amont not found",
                        "routines/wrong.sql:5:15: There is no variable or parameter wantd.",
                        "routines/wrong.sql:6:3: The procedure fill takes 1 argument, and is given 2.",
                        "routines/named.sql:1:15: A routine takes its name from its file.",
                        "models/caller.sql:2:1: The procedure fill takes 1 argument, and is given 0.",
                        "models/reader.sql:2:8: The function net takes 1 argument, and is given 2.",
                        "The macro is given too many values.");
    }

    @Test
    @NeedsLocalTarget
    void aProcedureWithWrongSqlLeavesTheWorkingOne() {
        project.execute("CREATE MULTISET TABLE theirs (a INTEGER, b INTEGER)");
        routine("p", "REPLACE PROCEDURE $this () BEGIN INSERT INTO theirs (a) VALUES (1); END;")
                .build();
        routine("p", "REPLACE PROCEDURE $this () BEGIN\nUPDATE theirs SET a = c;\nINSERT INTO theirs VALUES (1); END;");

        assertThat(project.failure("p")).contains("p.sql:2:1: E(5628)", "p.sql:3:1: E(3812)");
        assertThat(project.execute("CALL p()").rows("SELECT a FROM theirs")).containsExactly("1");
        assertThat(project.rows("SELECT TRIM(TableName) FROM DBC.TablesV WHERE TableKind = 'P'"))
                .containsExactly("p");
    }

    @Test
    @NeedsLocalTarget
    void aMissingTableIsAWarningUnlessTheProjectMakesIt() {
        project.execute("CREATE MULTISET TABLE theirs (a INTEGER)")
                .model("caller", "#config({'materialized': 'script'})\nCREATE VOLATILE TABLE scratch (a INTEGER);");
        routine("p", """
      REPLACE PROCEDURE $this () BEGIN
        DELETE FROM scratch;
        CALL DBC.SysExecSQL('CREATE TABLE later (a INTEGER)');
        DELETE FROM later;
        CALL DBC.SysExecSQL('ALTER TABLE theirs ADD b INTEGER');
        UPDATE theirs SET b = 1;
        DELETE FROM mistyped;
      END;
      """).build();

        assertThat(project.output())
                .contains("p.sql:7:3: E(3807):Object 'mistyped'")
                .doesNotContain("'scratch'", "'later'");
    }

    @Test
    @NeedsLocalTarget
    void compilingFindsARoutineThatIsUsedAsAnotherKind() {
        furnish();
        project.model(
                        "caller",
                        "#config({'materialized': 'script'})\nCALL #ref('net')(1);\nCALL #ref('tidy')(1);\nEXEC #ref('fill')(1);")
                .model("reader", "SELECT * FROM #ref('fill')")
                .model("user", "SELECT #ref('fill')(1) AS n");

        assertThat(String.join("\n", project.errors()))
                .contains(
                        "net is a function, not a procedure.",
                        "tidy is a macro, not a procedure.",
                        "fill is a procedure, not a macro.",
                        "fill is a procedure, not a table or a view.",
                        "fill is a procedure, not a function.");
    }

    @Test
    @NeedsLocalTarget
    void aHookThatYamlWouldCutIsRefused() {
        project.model("t", "SELECT 1 AS a");
        for (String hook : List.of(
                "CALL #ref('p')()",
                "#tidy()",
                "\n        - sql: DELETE FROM t\n            #if($x) WHERE a = 1 #end")) {
            project.file("src/main/models/t.yml", "models:\n  - name: t\n    config:\n      post_hook: " + hook + "\n");
            assertThat(String.join("\n", project.errors()))
                    .contains("t.yml:", "YAML takes this # for the start of a comment");
        }
    }

    @Test
    @NeedsLocalTarget
    void aHookThatCallsAProcedureOfItsOwnModelIsToldToUseAScript() {
        routine("fix", "REPLACE PROCEDURE $this () BEGIN UPDATE #ref('t') SET a = 2; END;")
                .model("t", "#config({'materialized': 'table', 'post_hook': \"CALL #ref('fix')()\"})\nSELECT 1 AS a");
        assertThat(String.join("\n", project.errors())).contains("Call fix from a model with materialized: script");

        project.model("t", "#config({'materialized': 'table'})\nSELECT 1 AS a")
                .model(
                        "fixed",
                        "#config({'materialized': 'script', 'post_hook': \"CALL #ref('fix')()\"})\nCALL #ref('fix')();")
                .build();
        assertThat(project.rows("t")).containsExactly("2");
        assertThat(project.read("target/teradata/manifest.json"))
                .contains("CALL \\\"shop\\\".\\\"fix\\\"()")
                .doesNotContain("\ufdd0", "\\ufdd0");
    }

    @Test
    @NeedsLocalTarget
    void aHandlerCanLookUpAnErrorsText() {
        assertThat(project.rows("SELECT ErrorText FROM DBC.ErrorMsgs WHERE ErrorCode = 2618"))
                .containsExactly("division by zero");
    }

    @Test
    @NeedsLocalTarget
    void isGrantedPlannedAndTraced() throws InterruptedException {
        furnish();
        project.file("src/main/routines/routines.yml", "routines: [{name: fill, config: {grants: {execute: [batch]}}}]")
                .file("src/test/functions/log.sql", "REPLACE PROCEDURE tools.log_step (IN step VARCHAR(9)) BEGIN END;")
                .model("logged", "#config({'materialized': 'script'})\nCALL tools.log_step('one');")
                .build();
        assertThat(project.rows("SELECT AccessRight FROM DBC.AllRightsV WHERE UserName = 'batch'"))
                .containsExactly("PE");
        assertThat(project.read("target/teradata/manifest.json"))
                .containsIgnoringWhitespaces("\"tables_written\":[\"model.shop.notes\"]");

        routine("fill", FILL.replace("+ :n", "- :n"));
        project.models().plan(Selection.ALL, Flags.NONE);
        assertThat(project.output())
                .contains("Keep    shop.net (routine)", "Replace shop.fill (routine)")
                .doesNotContain("incomplete");
    }

    @Test
    @NeedsLocalTarget
    void whatItWouldWriteIsHeldToWriteDatabases() {
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, write_databases: [shop]}}}");
        routine("purge", """
                REPLACE PROCEDURE $this (IN suffix VARCHAR(9))
                BEGIN
                  DECLARE text VARCHAR(99);
                  SET text = 'DELETE FROM prod.orders_' || suffix;
                  CALL DBC.SysExecSQL(text);
                END;
                """);
        assertThatThrownBy(() -> project.attempt()).hasMessageContaining("purge would write to prod");
    }
}
