package io.teradatamodels.atomic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicRunTest {
    private static final String MERGE = "materialized: incremental, incremental_strategy: merge, unique_key: id";
    private static final String APPEND = "materialized: incremental, incremental_strategy: append";

    @TempDir
    Path root;

    private TestProject project;
    private AtomicProject atomic;

    @BeforeEach
    void open() {
        project = new TestProject(root).inMemory();
        atomic = new AtomicProject(project);
        day(1).source(
                        "id INTEGER, label VARCHAR(9), changed DATE",
                        "1, 'a', DATE '2024-01-01'",
                        "2, 'b', DATE '2024-01-01'");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private TestProject day(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 6, day));
        return project;
    }

    private TestProject nextDay() {
        return day(2).sourceRows("2, 'changed', DATE '2024-02-01'", "3, 'c', DATE '2024-02-01'");
    }

    private TestProject failingTest(String relation) {
        return project.file(
                "src/test/sql/late.sql",
                "SELECT 1 AS bad FROM #ref('" + relation + "') WHERE $vars.getOrDefault('broken', 0) = 1");
    }

    private void everyKind() {
        project.seed("rates", "id,rate", "1,5")
                .file("in/feed.csv", "id,label\n1,a\n")
                .file("src/main/loads/feed.yml", "loads: [{name: feed, files: in/feed.csv, action: insert}]")
                .file("src/main/snapshots/versions.sql", "SELECT * FROM src")
                .file(
                        "src/main/routines/twice.sql",
                        "REPLACE FUNCTION $this (n INTEGER) RETURNS INTEGER LANGUAGE SQL CONTAINS SQL DETERMINISTIC SQL SECURITY DEFINER COLLATION INVOKER INLINE TYPE 1 RETURN n * $vars.getOrDefault('factor', 2)")
                .model("merged", "SELECT * FROM src")
                .model("timeline", "SELECT * FROM src")
                .model("pointed", "SELECT merged.id FROM #ref('merged')")
                .model("reloaded", "SELECT * FROM #ref('feed')")
                .model("theirs", "SELECT id FROM #ref('versions')")
                .model(
                        "report",
                        "SELECT #ref('twice')(id) AS n, $vars.getOrDefault('factor', 2) AS factor FROM #ref('pointed')")
                .properties("""
                        snapshots: [{name: versions, config: {strategy: timestamp, updated_at: changed, unique_key: id}}]
                        models:
                          - {name: merged, config: {%s, view_schema: views}, columns: [{name: id, tests: [unique]}]}
                          - {name: timeline, config: {materialized: incremental, incremental_strategy: valid_history, unique_key: id, valid_from: changed, history_column_in_target: valid}}
                          - {name: pointed, config: {materialized: table, publish: view}}
                          - {name: reloaded, config: {materialized: table, publish: reload}}
                          - {name: theirs, config: {materialized: table, managed: false}}
                        """.formatted(MERGE));
        failingTest("report");
    }

    @Test
    void everyKindOfNodeIsPublishedWholeOrNotAtAllAndRolledBack() throws Exception {
        everyKind();
        atomic.build()
                .execute(
                        "GRANT SELECT ON merged TO ann",
                        "GRANT SELECT ON report TO ann",
                        "COLLECT STATISTICS COLUMN (label) ON merged");
        Map<String, List<String>> first = atomic.visible();
        List<String> ledger = project.rows("SELECT relation_name, run_id, batches FROM tdm_ledger_1");
        List<String> work = atomic.workObjects();
        assertThat(project.rows("report")).containsExactly("2|2", "4|2");

        nextDay().seed("rates", "id,rate,note", "1,6,x").file("in/feed.csv", "id,label\n7,g\n").vars =
                "{factor: 3, broken: 1}";
        assertThat(atomic.attempt("")).containsEntry("late", Status.FAIL).containsEntry("merged", Status.SKIPPED);
        assertThat(atomic.visible()).isEqualTo(first);
        assertThat(atomic.workObjects()).isEqualTo(work);
        assertThat(project.rows("SELECT relation_name, run_id, batches FROM tdm_ledger_1"))
                .isEqualTo(ledger);

        project.vars = "{factor: 3}";
        atomic.build();
        Map<String, List<String>> second = atomic.visible();
        assertThat(project.rows("report")).containsExactly("3|3", "6|3", "9|3");
        assertThat(project.rows("reloaded")).containsExactly("1|a", "7|g");
        assertThat(project.rows("theirs")).containsExactly("1", "2", "2", "3");
        assertThat(project.rows("SELECT id, label FROM views.merged")).containsExactly("1|a", "2|changed", "3|c");
        assertThat(project.rows(
                        "SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann' AND TableName NOT LIKE '%tdm%'"))
                .containsExactly("merged", "report");

        assertThat(project.rows(
                        "SELECT ColumnName FROM DBC.StatsV WHERE TableName = 'merged' AND ColumnName IS NOT NULL"))
                .containsExactly("label");

        atomic.rollback();
        assertThat(atomic.visible()).isEqualTo(first);
        assertThat(project.rows("SELECT relation_name, run_id, batches FROM tdm_ledger_1"))
                .isEqualTo(ledger);
        assertThat(atomic.workObjects()).containsExactly("pointed__tdm_data", "timeline__tdm_starts");
        assertThatThrownBy(atomic::rollback).hasMessageContaining("nothing to roll back");

        // An ordinary run goes on from there to the very rows that the atomic one gave.
        project.build();
        second.keySet().removeIf(name -> name.endsWith("_log"));
        assertThat(atomic.visible()).containsAllEntriesOf(second);
    }

    @Test
    void aLongViewInAnyScriptComesBackAsItWas() {
        String text = "請求 'x' ".repeat(3000);
        project.model("v", "SELECT '" + text.replace("'", "''") + "' AS t").build();
        List<String> before = project.rows("v");
        project.model("v", "SELECT 'short' AS t");
        assertThat(atomic.build().rows("v")).containsExactly("short");
        assertThat(project.rows("SELECT part_number FROM tdm_journal_1")).hasSizeGreaterThan(2);
        assertThat(atomic.rollback().rows("v")).isEqualTo(before);
    }

    @Test
    void aFirstRunIsRolledBackToNothing() {
        project.copy(MERGE + ", view_schema: views").model("v", "SELECT * FROM #ref('m')");
        atomic.build();
        atomic.rollback();
        assertThat(project.objects()).containsExactly("src", "tdm_journal_1");
        assertThat(project.rows("tdm_ledger_1")).isEmpty();
    }

    @Test
    void candidatesAreReadHoweverTheyAreNamedAndTheirNamesReachNoRow() {
        project.copy(MERGE)
                .model("between", "SELECT m.id FROM #ref('m')")
                .model("counted", """
                        #config({'materialized': 'table'})
                        WITH m AS (SELECT m.* FROM #ref('m'))
                        SELECT '$this.name' AS own, '#ref("m")' AS parent, (SELECT COUNT(*) FROM m) AS common,
                            (SELECT COUNT(shop.m.id) FROM shop.m) AS typed, (SELECT COUNT(*) FROM #ref('between')) AS through,
                            $db.query("SELECT COUNT(*) AS n FROM m")[0].n AS asked
                        """)
                .build();
        nextDay();
        assertThat(atomic.attempt("m counted").values()).as(project::output).containsOnly(Status.SUCCESS);
        assertThat(project.rows("counted")).containsExactly("counted|\"shop\".\"m\"|3|3|3|3");
        assertThat(atomic.workObjects()).containsExactly("counted__tdm_prev", "m__tdm_prev");
    }

    @Test
    void whatCannotBeBuiltAsideIsRefusedBeforeAnythingIsSent() {
        project.model("steps", "#config({'materialized': 'script'})\nDELETE FROM src;")
                .file("src/main/loads/feed.yml", "loads: [{name: feed, files: in/feed.csv, operator: stream}]")
                .copy("materialized: table, pre_hook: 'DELETE FROM src'")
                .model(
                        "called",
                        "#config({'materialized': 'table', 'post_hook': 'CALL etl.unknown()'})\nSELECT 1 AS id");
        project.connections = connection -> {
            throw new AssertionError("It logged on.");
        };
        assertThatThrownBy(() -> atomic.attempt(""))
                .hasMessageContainingAll(
                        "steps cannot be part of an atomic run",
                        "it is a stream",
                        "This pre-hook needs DELETE on shop.src",
                        "This post-hook runs etl.unknown");
    }

    @Test
    void hooksOnTheRowsRunAsideAndOthersWaitWithTheExports() {
        project.execute("CREATE MULTISET TABLE audit (n INTEGER)")
                .copy(
                        APPEND
                                + ", pre_hook: {sql: 'DELETE FROM $this WHERE m.id = 1', transaction: true}, export: {file: out/m.csv}, post_hook: ['UPDATE $this SET id = id + 10 WHERE id < 10', 'INSERT INTO audit SELECT COUNT(*) FROM $this']")
                .model("v", "#config({'materialized': 'table'})\nSELECT MIN(id) AS id FROM #ref('m')");
        failingTest("v").execute("CREATE MULTISET TABLE m AS src WITH DATA").vars = "{broken: 1}";
        nextDay();
        atomic.attempt("");
        assertThat(project.rows("SELECT id FROM m")).containsExactly("1", "2");
        assertThat(project.rows("audit")).isEmpty();
        assertThat(root.resolve("out/m.csv")).doesNotExist();

        project.vars = "";
        atomic.build();
        assertThat(project.rows("SELECT id FROM m")).containsExactly("12", "12", "13");
        assertThat(project.rows("v")).containsExactly("12");
        assertThat(project.rows("audit")).containsExactly("3");
        assertThat(project.read("out/m.csv")).contains("13,c");
    }

    @Test
    void aWriteThatOnlyTheRunShowsIsNotSent() {
        project.model("m", "#set($gone = $db.execute('DELETE FROM src'))\nSELECT 1 AS id");
        assertThat(atomic.attempt("")).containsEntry("m", Status.ERROR);
        assertThat(project.output()).contains("needs DELETE on shop.src");
        assertThat(project.rows("src")).hasSize(2);
    }

    @Test
    void theLedgerGuardsWhatIsReplaced() {
        project.execute("CREATE TABLE m AS (SELECT 1 AS other) WITH DATA").copy("materialized: table");
        assertThat(atomic.attempt("")).containsEntry("m", Status.ERROR);
        assertThat(project.output())
                .contains("shop.m has rows, and the ledger does not show")
                .doesNotContain("tdm_next");
        assertThat(project.rows("m")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", managed: false"})
    void aRowThatAnotherWriterAddsDuringTheRunIsNotLost(String more) {
        project.copy(APPEND + more).build();
        nextDay().connections = Interceptor.watching(sql -> {
            if (sql.contains("\"exchanges\"")) {
                project.execute("INSERT INTO m VALUES (9, 'theirs', NULL)");
            }
        });
        assertThat(atomic.attempt("")).containsEntry("m", Status.SKIPPED);
        assertThat(project.output()).contains("Something else has changed shop.m since this run copied it");
        assertThat(project.rows("SELECT id FROM m")).containsExactly("1", "2", "9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UPDATE m SET label = 'C' WHERE id = 3       | shop.m has other rows or columns
            UPDATE m SET changed = NULL WHERE id = 3    | shop.m has other rows or columns
            ALTER TABLE m ADD extra INTEGER             | shop.m has other rows or columns
            REPLACE VIEW v AS SELECT 1 AS id            | shop.v has been replaced or dropped
            build                                       | shop.m has been built again, by a run for 2024-06-02
            """)
    void aRollbackRefusesToLoseALaterChange(String change, String finding) {
        project.copy(MERGE).model("v", "SELECT id FROM #ref('m')").build();
        nextDay();
        atomic.build();
        if (change.equals("build")) {
            project.build();
        } else {
            project.execute(change);
        }
        Map<String, List<String>> before = atomic.visible();
        assertThatThrownBy(atomic::rollback).hasMessageContaining(finding);
        assertThat(atomic.visible()).isEqualTo(before);
    }

    @Test
    void keepPreviousSaysHowFarBackOneCanGo() {
        project.copy(APPEND).file("project.yml", "keep_previous: 2");
        for (int day = 1; day <= 4; day++) {
            day(day);
            atomic.build();
        }
        assertThat(atomic.workObjects()).hasSize(2);
        assertThat(atomic.rollback().rows("m")).hasSize(6);
        assertThat(atomic.rollback().rows("m")).hasSize(4);
        assertThatThrownBy(atomic::rollback).hasMessageContaining("nothing to roll back");

        project.file("profiles.yml", "shop: {outputs: {local: {type: local, keep_previous: 0}}}");
        assertThat(atomic.build().rows("m")).hasSize(6);
        assertThat(atomic.workObjects()).isEmpty();
    }

    @Test
    void aRetryAfterThePublicationLeavesTheWayBackOpen() throws InterruptedException {
        project.copy(APPEND + ", post_hook: 'INSERT INTO audit VALUES (1)'").model("v", "SELECT id FROM #ref('m')");
        project.execute("CREATE TABLE audit (n INTEGER)").build().execute("DROP TABLE audit");
        nextDay();
        assertThat(atomic.attempt("")).containsEntry("m", Status.ERROR).containsEntry("v", Status.SUCCESS);
        assertThat(project.execute("CREATE TABLE audit (n INTEGER)").retry().succeeded())
                .as(project::output)
                .isTrue();
        assertThat(project.rows("audit")).hasSize(1);
        assertThat(project.rows("v")).hasSize(4);
        assertThat(atomic.rollback().rows("v")).hasSize(2);
    }

    @Test
    void filesAreArchivedOncePublishedAndComeBackWithARollback() {
        project.file("in/a.csv", "id\n1\n")
                .file("in/a.csv.ok", "")
                .file(
                        "src/main/loads/feed.yml",
                        "loads: [{name: feed, files: in/*.csv, archive: done, ready_suffix: .ok, columns: [{name: id, data_type: INTEGER}]}]");
        failingTest("feed");
        atomic.build();
        day(2).file("in/b.csv", "id\nx\n").file("in/b.csv.ok", "");
        assertThat(atomic.attempt("")).containsEntry("feed", Status.ERROR);
        assertThat(project.rows("SELECT raw_text FROM feed_error_1")).containsExactly("x");

        project.file("in/b.csv", "id\n2\n").vars = "{broken: 1}";
        atomic.attempt("");
        assertThat(root.resolve("in/b.csv")).exists();
        project.vars = "";
        assertThat(atomic.build().rows("feed")).containsExactly("1", "2");
        assertThat(root.resolve("in/b.csv")).doesNotExist();

        assertThat(atomic.rollback().rows("feed")).containsExactly("1");
        assertThat(root.resolve("done/a.csv")).exists();
        assertThat(atomic.build().rows("feed")).containsExactly("1", "2");
    }

    @Test
    void aChangeOfKindAndOfGrantsIsRolledBack() {
        project.copy("materialized: table")
                .model("v", "#config({'grants': {'select': ['ann']}})\nSELECT id, label FROM #ref('m')")
                .model("w", "SELECT 1 AS id")
                .build();
        project.execute("GRANT SELECT ON m TO cy", "GRANT SELECT ON w TO cy");
        String rights =
                "SELECT TableName, UserName FROM DBC.AllRightsV WHERE UserName IN ('ann', 'bob', 'cy') AND TableName IN ('m', 'v', 'w')";
        Map<String, List<String>> before = atomic.visible();

        nextDay()
                .copy("materialized: view")
                .model("v", "#config({'grants': {'select': ['bob']}})\nSELECT id FROM #ref('m')")
                .model("w", "#config({'materialized': 'table'})\nSELECT 2 AS id");
        assertThat(atomic.build().rows(rights)).containsExactly("m|cy", "v|bob", "w|cy");
        assertThat(project.rows("v")).containsExactly("2", "3");

        assertThat(atomic.rollback().rows(rights)).containsExactly("m|cy", "v|ann", "w|cy");
        assertThat(atomic.visible()).isEqualTo(before);
    }

    @Test
    void aParentOfAForeignKeyStaysInPlaceAndAnIdentityIsRefused() {
        project.execute(
                        "CREATE TABLE m (id INTEGER NOT NULL PRIMARY KEY, label VARCHAR(9), changed DATE)",
                        "CREATE TABLE child (id INTEGER REFERENCES m (id))",
                        "CREATE TABLE numbered (n INTEGER GENERATED ALWAYS AS IDENTITY, id INTEGER)")
                .copy(MERGE)
                .build()
                .execute("INSERT INTO child VALUES (2)");
        nextDay();
        assertThat(atomic.build().rows("SELECT label FROM m")).containsExactly("a", "c", "changed");
        assertThat(atomic.rollback().rows("SELECT label FROM m")).containsExactly("a", "b");

        project.model("numbered", "#config({'materialized': 'table', 'managed': false})\nSELECT id FROM src");
        assertThat(atomic.attempt("")).containsEntry("numbered", Status.ERROR).containsEntry("m", Status.SKIPPED);
        assertThat(project.output()).contains("numbers of its identity column");
    }

    @Test
    void aRunThatWouldOrphanAChildNamesTheTableAndChangesNothing() {
        project.execute(
                        "CREATE TABLE m (id INTEGER NOT NULL PRIMARY KEY)",
                        "CREATE TABLE child (id INTEGER REFERENCES m (id))")
                .model("m", "#config({'materialized': 'table', 'managed': false})\nSELECT id FROM src")
                .build()
                .execute("INSERT INTO child VALUES (2)", "DELETE FROM src WHERE id = 2");

        assertThat(atomic.attempt("")).doesNotContainValue(Status.SUCCESS);
        assertThat(project.output()).contains(".m would leave a row without the parent", "first build the child alone");
        assertThat(project.rows("m")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theRollbackOfARenamedLoadBringsBackThatRunsFile(boolean byTheOldRelease) {
        String load = "loads: [{name: %s, files: in/x.csv, archive: done, columns: [{name: id, data_type: INTEGER}]}]";
        project.file("src/main/loads/feed.yml", load.formatted("feed"))
                .file("in/x.csv", "id\n1\n")
                .build();
        day(2).file("in/x.csv", "id\n2\n").build();
        day(3).file("in/x.csv", "id\n3\n").file("src/main/loads/feed.yml", load.formatted("pay, renamed_from: feed"));
        atomic.build();
        if (byTheOldRelease) {
            project.file("src/main/loads/feed.yml", load.formatted("feed"));
        }

        atomic.rollback();

        assertThat(project.read("in/x.csv")).isEqualTo("id\n3\n");
        assertThat(project.file("src/main/loads/feed.yml", load.formatted("feed"))
                        .build()
                        .rows("feed"))
                .containsExactly("1", "2", "3");
    }

    @Test
    void aReleaseThatLacksALoadCannotRollItBack() {
        project.file("src/main/loads/feed.yml", "loads: [{name: feed, files: in/x.csv, archive: done}]")
                .file("in/x.csv", "id\n1\n");
        atomic.build().file("src/main/loads/feed.yml", "");

        assertThatThrownBy(atomic::rollback).hasMessageContaining("has no load into");
        assertThat(project.rows("feed")).containsExactly("1");
    }

    @Test
    void aRetryAfterARollbackBuildsTheWholeRun() throws Exception {
        project.model("copy", "#config({'materialized': 'table'}) SELECT id FROM src")
                .model("total", "SELECT DATE '$run.date' AS d, SUM(id) AS n FROM #ref('copy')")
                .properties(
                        "models: [{name: total, config: {" + APPEND + ", post_hook: 'INSERT INTO audit VALUES (1)'}}]")
                .execute("CREATE MULTISET TABLE audit (n INTEGER)");
        atomic.build().execute("DROP TABLE audit");
        nextDay();
        assertThat(atomic.attempt("")).containsEntry("total", Status.ERROR);
        project.execute("CREATE MULTISET TABLE audit (n INTEGER)");

        atomic.rollback().retry();

        assertThat(project.rows("total")).containsExactly("2024-06-01|3", "2024-06-02|5");
    }

    @Test
    void aRollbackAfterAFailedNightMustNameTheGoodOneBeforeIt() {
        project.copy("materialized: table");
        failingTest("m");
        atomic.build();
        nextDay();
        atomic.build();
        day(3).vars = "{broken: 1}";
        atomic.attempt("");

        project.runDate = Optional.empty();
        assertThatThrownBy(atomic::rollback).hasMessageContainingAll("did not finish", "-Dteradata.runDate=2024-06-02");
        day(3);
        assertThatThrownBy(atomic::rollback).hasMessageContaining("did not finish");
        day(2);
        assertThat(atomic.rollback().rows("SELECT id FROM m")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "materialized: view, grants: {select: [%s]}",
                "materialized: table, publish: reload, grants: {select: [%s]}",
                "materialized: table, view_schema: views, view_grants: {select: [%s]}"
            })
    void aMisspeltGranteeFailsTheRunBeforeAnythingIsPublished(String config) {
        project.execute("CREATE USER reader AS PERM = 0, PASSWORD = secret")
                .model("other", "#config({'materialized': 'table'}) SELECT id FROM src");
        project.copy(config.formatted("reader"));
        atomic.build();
        nextDay().copy(config.formatted("raeder"));

        assertThat(atomic.attempt("")).containsEntry("m", Status.ERROR);
        assertThat(project.rows("other")).containsExactly("1", "2");

        project.copy(config.formatted("reader"));
        assertThat(atomic.build().rows("other")).containsExactly("2", "3");
    }

    @Test
    void aNodeThatReadsTheRunsTableThroughSomeoneElsesViewFails() {
        project.copy("materialized: table")
                .build()
                .execute(
                        "CREATE VIEW inner_view AS SELECT id FROM m",
                        "CREATE VIEW theirs AS SELECT id FROM inner_view");
        nextDay()
                .model(
                        "total",
                        "#config({'materialized': 'table', 'depends_on': 'm'}) SELECT SUM(id) AS n FROM theirs");

        assertThat(atomic.attempt("")).containsEntry("total", Status.ERROR);
        assertThat(project.output()).contains("through the view", "theirs");
        assertThat(project.rows("SELECT id FROM m")).containsExactly("1", "2");
    }

    @Test
    void refusesAnOutsideViewWhoseTextIsHidden() {
        project.model("t", "#config({'materialized': 'table'}) SELECT id FROM src")
                .build()
                .execute("CREATE VIEW theirs AS SELECT id FROM t")
                .model(
                        "report",
                        "#config({'materialized': 'table'}) SELECT id FROM theirs WHERE id IN (SELECT id FROM #ref('t'))");
        project.connections = Interceptor.refusing("SHOW VIEW", 9, 3523);
        assertThat(atomic.attempt("")).containsEntry("report", Status.ERROR);
        assertThat(project.output()).contains("shop.theirs, whose text the target does not show");
    }
}
