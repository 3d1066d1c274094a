package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.plan.PlanResult;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan sorts its changes, and fails on those that lose rows or cannot work. */
class PlanGateTest {
    private static final String HISTORY =
            "#config({'materialized': 'incremental', 'unique_key': 'id', 'on_schema_change': 'sync_all_columns'}) ";

    @TempDir
    Path root;

    private TestProject project;
    private PlanResult result;

    @BeforeEach
    void open() {
        // A plan looks for the local file before it connects.
        project = new TestProject(root).inMemory().file("target/teradata/local.duckdb", "");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private List<String> plan(Flags flags, String... acknowledged) throws InterruptedException {
        result = project.models().plan(Selection.ALL, flags, Set.of(acknowledged));
        return result.changes().stream()
                .map(change -> change.risk() + " " + change.subject() + change.exposures())
                .toList();
    }

    private String report() {
        return project.read("target/teradata/plan.md");
    }

    @Test
    void takesARenameForOneAndNotForALoss() throws InterruptedException {
        project.source("id INTEGER, region VARCHAR(9)", "1, 'north'")
                .model("m", HISTORY + "SELECT * FROM src")
                .build();
        OutputFiles.delete(root.resolve("src/main/models/m.sql"));
        project.model("n", HISTORY + "SELECT id, region AS area FROM src")
                .properties("models: [{name: n, renamed_from: m, columns: [{name: area, renamed_from: region}]}]");
        assertThat(plan(Flags.NONE)).containsExactly("BREAKING n[]", "BREAKING n[]");
        assertThat(report()).contains("shop.m is renamed to n.", "n.region is renamed to area.");
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @Test
    void failsWhereARenameSeemsToBeForgotten() throws InterruptedException {
        project.source("id INTEGER, region VARCHAR(9), n INTEGER", "1, 'north', 2")
                .model("m", HISTORY + "SELECT * FROM src")
                .file("in/a.csv", "k,amount\n1,2\n")
                .file("src/main/loads/l.yml", "loads: [{name: pay, files: in/*.csv}]")
                .build();
        OutputFiles.delete(root.resolve("src/main/models/m.sql"));
        project.model("n", HISTORY + "SELECT * FROM src")
                .model("unrelated", HISTORY + "SELECT id, 1 AS other FROM src")
                .file("src/main/loads/l.yml", "loads: [{name: pay2, files: in/*.csv}]")
                .properties("""
            exposures:
              - {name: board, type: dashboard, owner: {name: Finance}, depends_on: ["ref('pay2')"]}
            """);
        assertThat(plan(Flags.NONE)).contains("DESTRUCTIVE n[]", "DESTRUCTIVE pay2[board]", "SAFE unrelated[]");
        assertThat(report()).contains("give it renamed_from: m.", "give it renamed_from: pay.");
        plan(Flags.NONE, "n", "pay2");
        assertThat(result.changes()).noneMatch(change -> change.blocks());
    }

    @Test
    void saysWhatAnAtomicRunNeeds() throws InterruptedException {
        project.execute("CREATE TABLE src AS (SELECT calendar_date AS id FROM Sys_Calendar.CALENDAR) WITH DATA")
                .model("m", HISTORY + "SELECT * FROM src")
                .model("reloaded", "#config({'materialized': 'table', 'publish': 'reload'}) SELECT * FROM src")
                .build();
        long bytes = Long.parseLong(
                project.rows("SELECT CAST(SUM(CurrentPerm) AS BIGINT) FROM DBC.TableSizeV WHERE TableName = 'm'")
                        .get(0));
        assertThat(bytes).isBetween(1L << 20, 1L << 25);
        assertThat(plan(Flags.of(Flags.Flag.ATOMIC))).containsExactly("SAFE m[]", "SAFE reloaded[]");
        assertThat(report())
                .contains(String.format(
                        Locale.ROOT,
                        "needs about %.1f MB more in shop while it runs, and keeps %.1f MB there",
                        3.0 * bytes / (1 << 20),
                        2.0 * bytes / (1 << 20)));

        project.execute("CREATE TABLE numbered (n INTEGER GENERATED ALWAYS AS IDENTITY, id DATE)")
                .model("numbered", "#config({'materialized': 'table', 'managed': false}) SELECT id FROM src");
        assertThat(plan(Flags.of(Flags.Flag.ATOMIC))).contains("BOUND_TO_FAIL numbered[]");
    }

    @Test
    void failsForLackOfAnAlterTableAndPassesWithIt() throws InterruptedException {
        project.file("src/main/migrations/V1__create.sql", "CREATE TABLE shop.m (id INTEGER);")
                .source("id INTEGER, region VARCHAR(9)", "1, 'north'")
                .model("m", "#config({'materialized': 'table', 'managed': false}) SELECT id FROM src")
                .build()
                .model("m", "#config({'materialized': 'table', 'managed': false}) SELECT id, region FROM src");
        assertThat(plan(Flags.NONE)).containsExactly("BOUND_TO_FAIL m[]");
        assertThat(result.failure()).get().asString().endsWith("-Dteradata.acknowledge=m");
        assertThat(report()).contains("The plan fails", "ALTER TABLE");

        project.file("src/main/migrations/V2__region.sql", "ALTER TABLE shop.m ADD region VARCHAR(9) NOT NULL;");
        assertThat(plan(Flags.NONE)).contains("BOUND_TO_FAIL V2__region[]");

        project.file(
                "src/main/migrations/V2__region.sql",
                "ALTER TABLE shop.m ADD region VARCHAR(9);\nUPDATE shop.m SET region = 'none';");
        assertThat(plan(Flags.NONE)).containsExactly("SAFE V2__region[]", "SAFE m[]");
        assertThat(result.failure()).isEmpty();
        assertThat(project.read("target/teradata/plan.sql"))
                .contains("ADD region VARCHAR(9)")
                .doesNotContain("CREATE TABLE shop.m");
        assertThat(project.rows("m")).containsExactly("1");

        project.file("src/main/migrations/V1__create.sql", "CREATE TABLE shop.m (id BIGINT);");
        assertThat(plan(Flags.NONE))
                .containsExactly("BOUND_TO_FAIL V1__create[]", "UNCHECKED V2__region[]", "UNCHECKED 1 node[]");
    }

    @Test
    void followsEachColumnToTheExposuresThatReadIt() throws InterruptedException {
        project.model("h", HISTORY + "SELECT 1 AS id, 2 AS spare, 3 AS dropped")
                .model(
                        "t",
                        "#config({'materialized': 'table'}) SELECT 1 AS id, CAST(5 AS INTEGER) AS amount, 'x' AS note")
                .model("amounts", "SELECT amount FROM #ref('t')")
                .model("ids", "SELECT id FROM #ref('t')")
                .model("gone", "SELECT 1 AS id")
                .properties("""
                        exposures:
                          - {name: finance, type: dashboard, owner: {name: Finance}, depends_on: ["ref('amounts')"]}
                          - {name: census, type: dashboard, owner: {name: Sales}, depends_on: ["ref('ids')"]}
                        """)
                .build()
                .model("h", HISTORY + "SELECT 1 AS id, 2 AS spare")
                .model(
                        "t",
                        "#config({'materialized': 'table'}) SELECT 1 AS id, CAST(5 AS DECIMAL(9,2)) AS amount, 'longer' AS note")
                .file("src/main/migrations/V1__drop.sql", "ALTER TABLE #ref('h') DROP dropped;");
        OutputFiles.delete(root.resolve("src/main/models/gone.sql"));
        assertThat(plan(Flags.NONE, "V1"))
                .containsExactlyInAnyOrder(
                        "DESTRUCTIVE V1__drop[]",
                        "BREAKING t[finance]",
                        "BREAKING amounts[finance]",
                        "BREAKING gone[]",
                        "SAFE h[]",
                        "SAFE ids[]");
        assertThat(result.failure()).isEmpty();

        project.model("h", HISTORY + "SELECT 1 AS id");
        assertThat(plan(Flags.NONE, "V1")).contains("DESTRUCTIVE h[]");
        assertThat(result.failure()).get().asString().endsWith("=h");
    }

    @Test
    void aFullRefreshIsDestructiveAndWhatOnlyTheRehearsalLacksDoesNotFail() throws InterruptedException {
        project.source("id INTEGER", "1")
                .model("h", HISTORY + "SELECT id FROM src")
                .model(
                        "script",
                        "#config({'materialized': 'script'})\nSELECT id FROM src;\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 8")
                .build()
                .model("typo", "SELECT id FROM shop.\"<b>[x](y) *@all* _z_\"");
        assertThat(plan(Flags.of(Flags.Flag.FULL_REFRESH)))
                .containsExactly("BOUND_TO_FAIL typo[]", "DESTRUCTIVE h[]", "UNCHECKED script[]");
        assertThat(report()).contains("&lt;b&gt;\\[x\\](y) \\*@&#8203;all\\* \\_z\\_");
    }
}
