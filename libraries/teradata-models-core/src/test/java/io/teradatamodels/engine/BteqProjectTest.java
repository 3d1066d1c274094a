package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.sql.types.Name;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** BTEQ scripts as nodes of a project, under each goal. */
class BteqProjectTest {
    private static final String TOTALS = """
            .LOGON warehouse/etl,opensesame
            .RUN FILE=settings.sql
            DROP TABLE totals;
            CREATE TABLE totals (shop VARCHAR(9), amount INTEGER);
            CREATE VOLATILE TABLE good AS (SELECT shop, amount FROM raw.sales WHERE amount > ${LEAST}) WITH DATA ON COMMIT PRESERVE ROWS;
            INSERT INTO totals SELECT shop, SUM(amount) FROM good GROUP BY 1;
            INSERT INTO history (shops) SELECT COUNT(*) FROM totals;
            .QUIT 0
            """;

    @TempDir
    Path folder;

    private TestProject shop() {
        return new TestProject(folder.resolve("shop"))
                .file("project.yml", "vars: {LEAST: 0, OTHER: 1}\nmodels: {+materialized: table}")
                .file("src/main/scripts/night.bteq", TOTALS)
                .file("src/main/scripts/settings.sql", "DATABASE mart;")
                .file("src/main/scripts/old_logon.txt", "\uFEFF.logon warehouse/etl\r\nopensesame\r\n")
                .file("src/test/sources/raw/sales.csv", "shop,amount\nnorth,1\nnorth,2\nsouth,5\n")
                .model("best", "SELECT MAX(amount) AS most FROM #ref('totals')");
    }

    private static Selection since(String select) {
        return new Selection(select, "", "", Criteria.Indirect.EAGER, new State("state", Optional.empty()));
    }

    @Test
    void aScriptTakesItsPlaceInTheGraphAndTheLineage() throws SQLException, InterruptedException {
        try (TestProject project = shop().file(
                        "src/main/scripts/tests.yml",
                        "models: [{name: totals, columns: [{name: amount, data_tests: [{accepted_values: {values: [3, 5]}}]}]}]")) {
            assertThat(project.warnings()).isEmpty();
            assertThat(project.list("+best")).startsWith("accepted_values").endsWith("best night raw.sales totals");
            assertThat(project.read(project.root
                            .relativize(project.models()
                                    .plan(Selection.ALL, Flags.NONE)
                                    .statements())
                            .toString()))
                    .contains("Run src/main/scripts/night.bteq", "INSERT INTO totals");
            assertThat(project.build().build().rows("best")).containsExactly("5");
            assertThat(project.rows("mart.history")).containsExactly("2", "2");

            Compilation compilation = project.models().compilation();
            ColumnGraph.Column amount = compilation
                    .lineage()
                    .columns(compilation.named("totals").orElseThrow().index())
                    .get(new Name("amount"));
            assertThat(amount.origins())
                    .map(origin -> compilation.node(origin.node()).name() + "." + origin.column())
                    .containsExactly("raw.sales.amount");

            project.vars = "{LEAST: 1}";
            assertThat(project.attempt()).containsEntry("night", Status.SUCCESS).containsEntry("best", Status.SKIPPED);
        }
    }

    @Test
    void mistakesAreFoundOfflineWhereTheyStand() throws SQLException {
        try (TestProject project = shop()) {
            project.file(
                    "src/main/scripts/night.bteq",
                    TOTALS.replace("> ${LEAST})", "> ${LEAST} AND shoop = 1)")
                            + "SELECT '${LEAST}', cost FROM totals;");
            assertThat(project.errors())
                    .singleElement()
                    .asString()
                    .startsWith("src/main/scripts/night.bteq:9:20:")
                    .contains("cost");
            project.file("src/main/scripts/night.bteq", TOTALS).model("best", "SELECT price FROM #ref('totals')");
            assertThat(project.errors()).singleElement().asString().contains("best.sql:1:8");
            project.model("best", "SELECT 1 AS one")
                    .file("src/main/scripts/off.bteq", ".OS rm ${WHAT}")
                    .file("src/main/scripts/off.yml", "models: [{name: 'off', config: {enabled: false}}]");
            assertThat(project.errors()).isEmpty();
        }
    }

    @Test
    void noPasswordIsWrittenAndTheJarRuns() throws SQLException, IOException {
        try (TestProject project = shop();
                TestProject server = new TestProject(folder.resolve("server"))) {
            Path jar = folder.resolve("shop.jar");
            project.models().packageTo(jar);
            server.file("src/test/sources/raw/sales.csv", "shop,amount\neast,7\n").release =
                    new Release("com.example:shop:1", jar, List.of());
            assertThat(server.build().rows("best")).containsExactly("7");
            server.models().docs(false);
            try (Stream<Path> files = Files.walk(folder)) {
                assertThat(files.filter(file -> Files.isRegularFile(file)
                                && folder.relativize(file).toString().contains("target")))
                        .anyMatch(file -> file.endsWith("old_logon.txt"))
                        .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                                .doesNotContain("opensesame"));
            }
        }
    }

    @Test
    void aTargetMapsAndGuardsTheDatabases() throws SQLException {
        try (TestProject project = shop()) {
            project.file("profiles.yml", "shop: {outputs: {local: {type: local, write_databases: [shop, dev]}}}");
            assertThatThrownBy(project::attempt).hasMessageContaining("night.bteq:7:1: night would write to mart");
            project.file(
                    "profiles.yml",
                    "shop: {outputs: {local: {type: local, write_databases: [shop, dev], databases: {mart: dev, raw: dev_raw}}}}");
            assertThat(project.build().rows("dev.totals")).containsExactly("north|3", "south|5");
            assertThat(project.objects()).noneMatch(name -> name.startsWith("mart."));
        }
    }

    @Test
    void aScriptIsModifiedByItsRunFilesAndItsVars() throws SQLException {
        try (TestProject project = shop()) {
            project.models().compile();
            project.file("state/manifest.json", project.read("target/teradata/manifest.json"));
            project.file("src/main/scripts/night.bteq", TOTALS.replace("opensesame", "changed"));
            project.vars = "{OTHER: 2}";
            assertThat(project.list(since("state:modified"))).isEmpty();
            project.vars = "{LEAST: 2}";
            assertThat(project.list(since("state:modified+"))).isEqualTo("best history night totals");
            project.vars = "";
            project.file("src/main/scripts/settings.sql", "DATABASE mart;\n.SET WIDTH 99");
            assertThat(project.list(since("state:modified"))).isEqualTo("night");
        }
    }

    @Test
    void aScriptReadsADeferredModel() throws SQLException {
        try (TestProject project = new TestProject(folder)) {
            project.file("profiles.yml", "shop: {outputs: {prod: {type: local, schema: prod}, local: {type: local}}}")
                    .model("rates", "SELECT 3 AS rate")
                    .file(
                            "src/main/scripts/copy.bteq",
                            "DROP TABLE copied;\nCREATE TABLE copied AS (SELECT rates.rate FROM rates) WITH DATA;");
            project.target = Optional.of("prod");
            project.build().file("state/manifest.json", project.read("target/teradata/manifest.json"));
            project.target = Optional.empty();
            assertThat(project.attempt(new BuildRequest(since("copy"), Flags.of(Flags.Flag.DEFER))))
                    .containsOnly(Map.entry("copy", Status.SUCCESS));
            assertThat(project.rows("shop.copied")).containsExactly("3");
        }
    }

    @Test
    void scriptsRunInTheOrderOfTheirTablesAndThenOfTheirPaths() throws SQLException, InterruptedException {
        try (TestProject project = new TestProject(folder)) {
            project.execute(
                            "CREATE DATABASE d AS PERM = 1e9",
                            "CREATE MULTISET TABLE d.hidden (n INTEGER)",
                            "CREATE VIEW d.opaque AS SELECT n FROM d.hidden",
                            "CREATE TABLE d.gate (n INTEGER)")
                    .file(
                            "src/main/scripts/a_count.bteq",
                            "INSERT INTO d.counts SELECT COUNT(*) FROM d.v;\nINSERT INTO d.log1 VALUES (1);")
                    .file("src/main/scripts/fill_9.bteq", "DELETE FROM d.t;\nINSERT INTO d.t VALUES (1);")
                    .file(
                            "src/main/scripts/fill_10.bteq",
                            "INSERT INTO d.t VALUES (2);\nINSERT INTO d.hidden VALUES (5);")
                    .file(
                            "src/main/scripts/g_gate.bteq",
                            "SELECT n FROM d.gate;\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 4\nINSERT INTO d.log1 VALUES (2);")
                    .file("src/main/scripts/h_seen.bteq", "INSERT INTO d.seen SELECT n FROM d.opaque;")
                    .file("src/main/scripts/z_tables.bteq", """
                            .SET ERRORLEVEL 3803 SEVERITY 0
                            CREATE MULTISET TABLE d.t (n INTEGER);
                            CREATE MULTISET TABLE d.counts (n INTEGER);
                            CREATE MULTISET TABLE d.seen (n INTEGER);
                            CREATE MULTISET TABLE d.log1 (n INTEGER);
                            REPLACE VIEW d.v AS SELECT n FROM d.t;
                            """);
            assertThat(project.warnings()).isEmpty();
            assertThat(project.attempt()).containsEntry("g_gate", Status.ERROR).containsEntry("h_seen", Status.SUCCESS);
            assertThat(project.rows("SELECT * FROM d.counts, d.seen")).containsExactly("2|5");

            project.execute("INSERT INTO d.gate VALUES (1)").retry();
            assertThat(project.rows("d.log1")).containsExactly("1", "2");

            project.file("src/main/scripts/order.yml", "models: [{name: fill_9, config: {depends_on: fill_10}}]");
            assertThat(project.warnings()).isEmpty();
            assertThat(project.build().rows("d.t")).containsExactly("1");
        }
    }
}
