package io.teradatamodels.datatest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeTestTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void describe() {
        project = new TestProject(folder.resolve("shop"));
        project.seed("orders", "id,amount,note", "1,1.25,a {{ b }}", "2,3.00,no")
                .file(
                        "src/test/sources/books/totals.sql",
                        "CREATE TABLE books.totals (id INTEGER NOT NULL, total DECIMAL(9,2), runs INTEGER DEFAULT 1) UNIQUE PRIMARY INDEX (id);")
                .file(
                        "src/main/routines/net.sql",
                        "REPLACE FUNCTION $this (gross DECIMAL(9,2)) RETURNS DECIMAL(9,2) LANGUAGE SQL CONTAINS SQL DETERMINISTIC COLLATION INVOKER INLINE TYPE 1 RETURN gross - 1;")
                .file("src/main/routines/post.sql", """
                        REPLACE PROCEDURE $this (IN since DATE, INOUT lowest INTEGER, OUT posted INTEGER)
                        BEGIN
                          IF since IS NULL THEN SIGNAL SQLSTATE 'U0001' SET MESSAGE_TEXT = 'no day'; END IF;
                          INSERT INTO books.totals (id, total) SELECT id, #ref('net')(amount) FROM #ref('orders') WHERE id >= :lowest;
                          SET posted = ACTIVITY_COUNT;
                          SET lowest = lowest + posted;
                        END;
                        """)
                .file(
                        "src/main/routines/notes.sql",
                        "REPLACE MACRO $this (wanted INTEGER DEFAULT 1) AS (SELECT note FROM #ref('orders') WHERE id = :wanted;);")
                .file(
                        "src/main/snapshots/history.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': ['amount']})\nSELECT id, amount FROM #ref('orders')")
                .file(
                        "src/main/routines/upsert.sql",
                        "REPLACE MACRO $this AS (MERGE INTO #ref('merged') m USING #ref('orders') o ON m.id = o.id WHEN NOT MATCHED THEN INSERT (o.id, o.amount););")
                .model(
                        "log",
                        "#config({'materialized': 'incremental'})\nSELECT id, #ref('net')(amount) AS net FROM #ref('orders')")
                .model(
                        "merged",
                        "#config({'materialized': 'incremental', 'incremental_strategy': 'merge', 'unique_key': 'id'})\nSELECT id, amount FROM #ref('orders')")
                .model("purge", "#config({'materialized': 'script'})\nDELETE FROM #ref('merged') WHERE amount < 2;")
                .file(
                        "src/main/scripts/copy.bteq",
                        "CREATE TABLE kept (id INTEGER);\nINSERT INTO kept SELECT id FROM orders;\n.QUIT 0\n");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private List<Status> run(String tests) {
        project.file("src/test/unit/t.yml", "unit_tests:\n" + tests);
        return project.models().unitTest(Selection.ALL).nodes().stream()
                .map(NodeResult::status)
                .toList();
    }

    @Test
    void runsEachKindOfNode() {
        assertThat(run("""
                - name: posts_once
                  routine: post
                  arguments: {since: 2024-01-31, lowest: 2}
                  given: [{input: "ref('orders')", rows: [{id: 1}, {id: 2, amount: 5}]}, {input: books.totals, rows: [{id: 9}]}]
                  runs:
                    - expect: {out: {posted: 1, lowest: 3}}
                    - expect: {error: 2801}
                    - {arguments: [null, 1], expect: {error: no day}}
                  expect: {tables: [{table: books.totals, rows: [{id: 2, total: 4, runs: 1}, {id: 9, runs: 1}]}]}
                - {name: of_function, routine: net, arguments: [2.5], expect: {value: 1.5}}
                - {name: of_macro, routine: notes, given: [{input: "ref('orders')", rows: [{id: 1, note: x}]}], expect: {rows: [{note: x}]}}
                - {name: of_query, model: log, given: [{input: "ref('orders')", rows: [{amount: 3}]}], expect: {rows: [{net: 2}]}}
                - name: appends_each_run
                  model: log
                  given: [{input: "ref('orders')", rows: [{id: 1}]}]
                  runs: [{}, {expect: {rows: [{id: 1}, {id: 1}]}}]
                - name: merges
                  model: merged
                  runs:
                    - given: [{input: this, rows: [{id: 1, amount: 1}, {id: 2, amount: 1}]}, {input: "ref('orders')", rows: [{id: 1, amount: 2}]}]
                      expect: {rows: [{id: 1, amount: 2}, {id: 2, amount: 1}]}
                - name: keeps_versions
                  snapshot: history
                  runs:
                    - {overrides: {now: 2024-01-01}, given: [{input: "ref('orders')", rows: [{id: 1, amount: 1}]}]}
                    - {overrides: {now: 2024-01-02}, given: [{input: "ref('orders')", rows: [{id: 1, amount: 2}]}]}
                  expect: {rows: [{amount: 1, dbt_valid_to: 2024-01-02 00:00:00}, {amount: 2}]}
                - name: purges
                  script: purge
                  given: [{input: "ref('merged')", rows: [{id: 1, amount: 1}, {id: 2, amount: 2}]}]
                  expect: {tables: [{table: "ref('merged')", rows: [{id: 2}]}]}
                - name: merges_by_the_models_key
                  routine: upsert
                  given: [{input: "ref('orders')", rows: [{id: 7}]}]
                  expect: {tables: [{table: "ref('merged')", rows: [{id: 7}]}]}
                - name: copies
                  script: copy
                  given: [{input: "ref('orders')", rows: [{id: 7}]}]
                  expect: {tables: [{table: "ref('kept')", rows: [{id: 7}]}]}
                """)).as(project::output).hasSize(10).containsOnly(Status.PASS);
    }

    @Test
    void saysWhatDiffers() {
        assertThat(run("""
                - {name: a, routine: net, arguments: [2], expect: {value: null}}
                - {name: b, routine: post, arguments: [2024-01-31], expect: {error: 2801}}
                - {name: c, routine: post, expect: {error: 2801}}
                - {name: d, routine: post, runs: [{arguments: [2024-01-31], expect: {tables: [{table: books.totals, rows: [{id: 1}]}]}}]}
                - {name: e, routine: post, arguments: {sinse: 1}, expect: {error: sinse}}
                """))
                .as(project::output)
                .containsExactly(Status.FAIL, Status.FAIL, Status.FAIL, Status.FAIL, Status.ERROR);
        assertThat(project.output())
                .contains(
                        "The unit test a got other values",
                        "expects the error '2801', and got none.",
                        "and got another.",
                        "Run 1 of the unit test d got other rows in books.totals",
                        "Did you mean 'since'?");
    }

    @Test
    void refusesAMistypedInputAndTextThatWouldBeCut() {
        project.file("src/test/sources/books/codes.sql", "CREATE TABLE books.codes (code VARCHAR(3));")
                .file(
                        "src/main/routines/note.sql",
                        "REPLACE PROCEDURE $this (IN code VARCHAR(3)) BEGIN INSERT INTO books.codes VALUES (:code); END;");

        assertThat(run("""
      - {name: a, routine: post, arguments: [2024-01-31], given: [{input: shop.order, rows: [{id: 1}]}], expect: {out: {posted: 0}}}
      - {name: b, routine: note, arguments: [abcdef], expect: {tables: [{table: books.codes, rows: [{code: abc}]}]}}
      - {name: c, routine: note, given: [{input: books.codes, rows: [{code: abcd}]}], expect: {tables: [{table: books.codes, rows: [{code: abc}, {}]}]}}
      """)).as(project::output).containsExactly(Status.ERROR, Status.ERROR, Status.ERROR);
        assertThat(project.output())
                .contains(
                        "has no table shop.order,",
                        "Did you mean 'shop.orders'?",
                        "code has 6 characters, and would be cut to 3.",
                        "code has 4 characters");
    }

    @Test
    void recordsTestsThatPassUntilTheNodeChanges() {
        project.attempt("+post", false);
        assertThatThrownBy(() -> project.models().recordUnitTest("post", "")).hasMessageContaining("takes arguments");
        project.models().recordUnitTest("post", "{since: 2024-01-31, lowest: 2}");
        project.models().recordUnitTest("notes", "{wanted: 1}");
        project.models().recordUnitTest("history", "");
        assertThat(project.read("src/test/unit/post_as_recorded.yml"))
                .contains("out: {lowest: 3, posted: 1}", "- {id: 2, total: 2.00, runs: 1}");
        assertThatThrownBy(() -> project.models().recordUnitTest("history", "")).hasMessageContaining("left alone");

        project.file(
                "src/main/routines/net.sql",
                project.read("src/main/routines/net.sql").replace("- 1", "- 2"));
        assertThat(run("")).as(project::output).containsExactly(Status.PASS, Status.PASS, Status.FAIL);
        assertThat(project.output()).doesNotContain("A second run");
    }

    @Test
    void recordsTheHistoryOfATemporalSource() {
        project.file("src/main/models/sources.yml", """
      sources:
        - name: core
          tables:
            - {name: rate, columns: [{name: pct, data_type: INTEGER}, {name: vt, data_type: PERIOD(DATE) AS VALIDTIME}]}
      """)
                .file(
                        "src/test/sources/core/rate.csv",
                        "pct,vt\n1,\"(2024-01-01, 2024-03-02)\"\n2,\"(2024-03-02, 9999-12-31)\"\n")
                .model("rates", "VALIDTIME AS OF DATE '2024-03-01' SELECT pct FROM #source('core', 'rate')")
                .file(
                        "src/test/sources/books/fees.sql",
                        "CREATE MULTISET TABLE books.fees (fee INTEGER, vt PERIOD(DATE) AS VALIDTIME);")
                .file("src/main/routines/old_fee.sql", """
      REPLACE MACRO $this AS (
        VALIDTIME AS OF DATE '2024-03-01' SELECT fee FROM books.fees;
        NONSEQUENCED VALIDTIME DELETE FROM books.fees WHERE fee = 0;);
      """);
        project.attempt("old_fee", false);
        project.execute(
                "NONSEQUENCED VALIDTIME INSERT INTO books.fees VALUES (7, PERIOD(DATE '2024-01-01', DATE '2024-03-02'))");

        project.models().recordUnitTest("rates", "");
        project.models().recordUnitTest("old_fee", "");

        assertThat(project.read("src/test/unit/rates_as_recorded.yml"))
                .contains("{pct: 1, vt: ", "{pct: 2, vt: ")
                .endsWith("- {pct: 1}\n");
        assertThat(project.read("src/test/unit/old_fee_as_recorded.yml")).contains("{fee: 7, vt: ", "- {fee: 7}");
    }
}
