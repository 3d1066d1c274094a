package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.migration.Repair;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.sql.types.Name;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each migration runs once on each target, whatever is edited and whatever fails. */
class MigrationsTest {
    private static final String INCREMENTAL = "#config({'materialized': 'incremental', 'unique_key': 'id'}) ";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void open() {
        project = new TestProject(root).inMemory();
        project.model("one", "SELECT 1 AS id");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private TestProject migration(String name, String sql) {
        return project.file("src/main/migrations/" + name + ".sql", sql);
    }

    private void delete(String name) throws IOException {
        Files.delete(root.resolve("src/main/migrations/" + name + ".sql"));
    }

    @Test
    void aLostRecordStopsTheBuildAndRepeatsNothing() {
        project.source("id INTEGER", "1")
                .file("src/main/migrations/V1__cents.sql", "UPDATE shop.src SET id = id * 100;")
                .build();
        project.execute("DROP TABLE tdm_migrations_1");
        assertThat(project.failure("migrations")).contains("their record shop.tdm_migrations_1 is gone");
        project.models().repair("V1", Repair.APPLIED);
        assertThat(project.build().rows("src")).containsExactly("100");
    }

    @Test
    void runsEachOnceInNumericOrderBeforeHooksAndNodes() {
        migration("V10__last", "UPDATE t SET n = n * 10;");
        migration("V1__first", "CREATE TABLE ${target.schema}.t (id INTEGER, n INTEGER); INSERT INTO t VALUES (1, 1);");
        migration("V1_2__plus", "UPDATE t SET n = n + 2");
        migration("V1.10__times", "UPDATE t SET n = n * 3;\nCREATE TABLE nights (n INTEGER) NO PRIMARY INDEX;");
        project.model("m", "#config({'materialized': 'table'}) SELECT * FROM t")
                .file("project.yml", "on-run-start: DELETE FROM nights")
                .build()
                .build();
        assertThat(project.rows("m")).containsExactly("1|90");
        assertThat(project.models().compilation().named("m").orElseThrow().columnTypes())
                .containsEntry(new Name("n"), "INTEGER");

        migration("V11__more", "ALTER TABLE t ADD d DATE;");
        assertThat(project.models().compilation().named("m").orElseThrow().columnTypes())
                .containsEntry(new Name("d"), "DATE");
    }

    @Test
    void refusesEditsGapsAndLatecomersUntilTheyAreRepaired() throws IOException {
        migration("V1__a", "CREATE TABLE t (n INTEGER);\nINSERT INTO t VALUES (1);\n");
        migration("V3__c", "INSERT INTO t VALUES (3);").build();
        migration("V1__a", "\uFEFFCREATE TABLE t (n INTEGER);\r\nINSERT INTO t VALUES (1);")
                .build();

        migration("V1__a", "CREATE TABLE t (n BIGINT);");
        migration("V2__b", "INSERT INTO t VALUES (2);");
        migration("V4__d", "INSERT INTO t VALUES (4);");
        assertThat(project.attempt()).containsEntry("migrations", Status.ERROR).containsEntry("one", Status.SKIPPED);
        assertThat(project.output())
                .contains("V1__a was edited", "V2__b has not run on 'local', and the later V3__c has");

        project.models().repair("V1", Repair.APPLIED);
        delete("V2__b");
        delete("V3__c");
        assertThat(project.failure("migrations")).contains("V3__c has run on 'local', and its file is missing");
        project.models().repair("3", Repair.FORGOTTEN);
        project.build();
        delete("V4__d");
        assertThat(project.build().output()).contains("older release");
        assertThat(project.rows("t")).containsExactly("1", "3", "4");
    }

    @Test
    void resumesAtTheRequestThatFailedWithItsDatabaseAndItsDate() throws InterruptedException {
        project.execute("CREATE DATABASE other AS PERMANENT = 1000000");
        project.runDate = Optional.of(LocalDate.of(2024, 1, 1));
        String start = "DATABASE other;\nCREATE MULTISET TABLE t (d DATE);\nINSERT INTO t VALUES (DATE '$run.date');\n";
        migration("V1__a", start + "INSERT INTO t SELECT nope FROM t;");
        assertThat(project.failure("migrations")).contains("V1__a.sql:4", "stopped at request 4 of 4");

        project.runDate = Optional.of(LocalDate.of(2024, 1, 2));
        migration("V1__a", start.replace("(d DATE)", "(d DATE, e DATE)"));
        assertThat(project.failure("migrations")).contains("its request 2, which has run, now reads otherwise");

        migration("V1__a", start + "INSERT INTO t SELECT d + 7 FROM t;").build();
        assertThat(project.rows("other.t")).containsExactly("2024-01-01", "2024-01-08");

        migration("V2__b", "DELETE FROM nope;").failure("migrations");
        migration("V2__b", "DELETE FROM other.t;");
        assertThat(project.retry().succeeded()).isTrue();
        assertThat(project.rows("other.t")).isEmpty();
    }

    @Test
    void stopsWhereNothingShowsWhetherARequestRan() {
        project.execute("CREATE MULTISET TABLE t (n INTEGER)", "CREATE MACRO more AS (INSERT INTO t VALUES (1);)");
        migration("V1__a", "EXEC more;");
        project.connections = new Interceptor() {
            @Override
            protected Object intercept(Connection session, String sql, Request request) throws SQLException {
                Object answer = request.send();
                if (sql.startsWith("EXEC")) {
                    throw new SQLException("The link broke.", "08S01", 804);
                }
                return answer;
            }
        };
        project.failure("migrations");
        project.connections = UnaryOperator.identity();
        assertThat(project.failure("migrations"))
                .contains("nothing shows whether", "teradata:repair -Dteradata.migration=V1 -Dteradata.as=ran");
        project.models().repair("V1__a", Repair.RAN);
        assertThat(project.build().rows("t")).containsExactly("1");
    }

    @Test
    void aSecondRunAtTheSameTimeRunsNothing() throws SQLException {
        migration("V1__a", "CREATE MULTISET TABLE t (n INTEGER);\nINSERT INTO t VALUES (1);");
        try (TestProject other = project.another()) {
            project.connections = Interceptor.watching(sql -> {
                if (sql.startsWith("INSERT INTO t ")) {
                    other.attempt();
                }
            });
            assertThat(project.attempt()).containsEntry("one", Status.SUCCESS);
            assertThat(other.output()).contains("Another run is migrating");
        }
        assertThat(project.rows("t")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CREATE VOLATILE TABLE held (n INTEGER) ON COMMIT PRESERVE ROWS | CREATE VOLATILE TABLE held (n INTEGER) ON COMMIT PRESERVE ROWS",
                "CREATE GLOBAL TEMPORARY TABLE held (n INTEGER) ON COMMIT PRESERVE ROWS | DELETE FROM held"
            })
    void isNotResumedWithoutTheRowsOfItsSession(String creation, String again) {
        String first = creation + ";\nINSERT INTO held VALUES (1);\n";
        String last = "INSERT INTO kept SELECT n FROM held;";
        migration("V1__a", first + last).failure("migrations");
        project.execute("CREATE TABLE kept (n INTEGER)");
        assertThat(project.failure("migrations")).contains("V1__a.sql:3", "ended with that run's session");
        migration("V1__a", first + again + ";\nINSERT INTO held VALUES (1);\n" + last)
                .build();
        assertThat(project.rows("kept")).containsExactly("1");
    }

    @Test
    void aFreshTargetNeedsNoChangeToTablesThatItLacks() {
        migration(
                "V1__a",
                "ALTER TABLE #ref('removed') ADD n INTEGER;\nRENAME TABLE shop.earlier TO #ref('m');\nALTER TABLE #ref('m') RENAME old_name TO label;");
        project.model("m", INCREMENTAL + "SELECT 1 AS id, 'a' AS label");
        assertThat(project.errors()).singleElement().asString().contains("V1__a.sql:1", "'removed'", "removed_nodes");
        project.file("project.yml", "name: shop\nremoved_nodes: [removed, mm]\n");
        migration("V2__typo", "ALTER TABLE shop.mm ADD n INTEGER;");
        assertThat(project.failure("migrations"))
                .contains("line 3 was passed over", "shop.removed is not on this target", "V2__typo.sql:1", "3807");

        migration("V2__typo", "").build();
        migration("V3__typo", "ALTER TABLE #ref('mm') ADD n INTEGER;");

        assertThat(project.failure("migrations")).contains("'mm'");
    }

    @Test
    void anEmptyBuildAndATestDoNotMigrateAndTheNextBuildFitsTheirTables() {
        migration(
                "V1__a",
                "RENAME TABLE shop.earlier TO #ref('m');\nALTER TABLE #ref('m') RENAME old_name TO label;\nCREATE TABLE t (n INTEGER);");
        project.model("m", INCREMENTAL + "SELECT 1 AS id, 'a' AS label");
        project.attempt(new BuildRequest(Selection.ALL, Flags.of(Flags.Flag.EMPTY)));
        project.attempt(BuildRequest.test(Selection.ALL, Flags.NONE));
        assertThat(project.output()).contains("the target lacks V1__a");
        assertThat(project.objects()).contains("m").doesNotContain("t");
        assertThat(project.build().objects()).contains("t");
    }

    @Test
    void aCloneGetsOnlyTheMigrationsThatItsStateLacks() {
        project.file(
                        "profiles.yml",
                        "shop: {target: prod, outputs: {prod: {type: local, schema: shop}, ci: {type: local, schema: ci}}}")
                .model("m", INCREMENTAL + "SELECT 1 AS id, 1 AS n #if($incremental)FROM $this WHERE 1 = 0#end")
                .build();
        migration("V1__a", "UPDATE #ref('m') SET n = n + 10;").build();
        project.file("state/manifest.json", project.read("target/teradata/manifest.json"));

        migration("V2__b", "UPDATE #ref('m') SET n = n + 100;");
        project.target = Optional.of("ci");
        Selection withState = new Selection("", "", "", Criteria.Indirect.EAGER, new State("state", Optional.empty()));
        project.attempt(BuildRequest.cloneState(withState, Flags.NONE));
        assertThat(project.rows("ci.m")).containsExactly("1|11");
        assertThat(project.build().rows("ci.m")).containsExactly("1|111");
        assertThat(project.rows("shop.m")).containsExactly("1|11");
    }

    @Test
    void knowsATargetByItsDatabasesAndKeepsToThem() {
        project.file("profiles.yml", """
                shop:
                  target: prod
                  outputs:
                    prod: {type: local, schema: shop, protected: true}
                    admin: {type: local, schema: shop, protected: true}
                    ci: {type: local, schema: ci, work_database: shop, databases: {sales: ci_sales}}
                    narrow: {type: local, schema: narrow, write_databases: [narrow], databases: {sales: wide}}
                """);
        migration(
                        "V1__a",
                        "CREATE MULTISET TABLE ${project.database('sales')}.t (n INTEGER);\nINSERT INTO ${project.database('sales')}.t VALUES (1);")
                .build();
        for (String output : List.of("admin", "ci")) {
            project.target = Optional.of(output);
            project.build();
        }
        assertThat(project.rows("SELECT n FROM sales.t UNION ALL SELECT n FROM ci_sales.t"))
                .containsExactly("1", "1");

        migration("V2__b", "DELETE FROM sales.t;");
        assertThat(project.failure("migrations")).contains("protected target");
        project.target = Optional.of("narrow");
        assertThat(project.failure("migrations")).contains("would write to wide");

        project.target = Optional.of("prod");
        assertThat(project.file("project.yml", "{name: renamed, profile: shop}").failure("migrations"))
                .contains("has sent this very request");
        assertThat(project.rows("sales.t")).containsExactly("1");
    }

    @Test
    void aSourceThatAMigrationMakesGetsItsSample() {
        migration("V1__a", "CREATE TABLE landing.items (id INTEGER, label VARCHAR(9));");
        project.properties("sources: [{name: landing, tables: [{name: items}]}]")
                .file("src/test/sources/landing/items.csv", "id\n7\n")
                .model("m", "SELECT id, label FROM #source('landing', 'items')");
        assertThat(project.warnings()).isEmpty();
        assertThat(project.build().rows("m")).containsExactly("7|null");
        assertThat(project.build().rows("m")).containsExactly("7|null");
    }

    @Test
    void aPackageHasItsOwnVersionsAndGoesFirstAndAJarHoldsThemAll() {
        project.file("common/project.yml", "vars: {first: 5}")
                .file(
                        "common/src/main/migrations/V1__a.sql",
                        "CREATE TABLE t (n INTEGER, id INTEGER);\nINSERT INTO t VALUES ($vars.first, 1);");
        List<Release> common = List.of(new Release("com.example:common:1", root.resolve("common"), List.of()));
        project.release = new Release("com.example:shop:1", root, common);
        migration("V1__a", "UPDATE t SET id = 2;").models().packageTo(root.resolve("shop.jar"));
        project.release = new Release("com.example:shop:1", root.resolve("shop.jar"), common);
        assertThat(project.build().rows("t")).containsExactly("5|2");

        migration("V2__b", "DELETE FROM nope;");
        project.release = new Release("com.example:shop:2", root, common);
        project.models().packageTo(root.resolve("shop2.jar"));
        project.release = new Release("com.example:shop:2", root.resolve("shop2.jar"), common);
        project.failure("migrations");
        assertThat(project.rows("SELECT version, status FROM tdm_deployments_1"))
                .containsExactly("1|succeeded", "2|failed");
    }

    @Test
    void badFilesDoNotCompile() throws IOException {
        migration("V1__a", "DROP TABLE t;");
        for (String name : List.of("V1.0__twin", "V2_one_underscore", "v3__small", "R__again")) {
            migration(name, "DROP TABLE t;");
            assertThat(project.errors()).singleElement().asString().contains(name);
            delete(name);
        }
        Map.of(
                        "BT;\nDELETE FROM t;\nET;",
                        "no BT or ET",
                        ".QUIT 0",
                        "no command of BTEQ",
                        "\nSELECT a FROM t LIMIT 1;",
                        "V1__a.sql:2",
                        "DROP TABLE $nope;",
                        "nope")
                .forEach((sql, message) -> assertThat(migration("V1__a", sql).errors())
                        .singleElement()
                        .asString()
                        .contains(message));
    }

    @Test
    void whatReadsAMigratedTableIsNotSkippedAsUnchanged() {
        BuildRequest skipping = new BuildRequest(Selection.ALL, Flags.of(Map.of("skipUnchanged", "true")));
        project.model("h", INCREMENTAL + "SELECT 1 AS id, 1 AS n #if($incremental)FROM #ref('one') WHERE id = 0#end")
                .model("m", "#config({'materialized': 'table'}) SELECT n FROM #ref('h')")
                .attempt(skipping);
        project.attempt(skipping);
        migration("V1__a", "UPDATE #ref('h') SET n = 2;").attempt(skipping);
        assertThat(project.rows("m")).containsExactly("2");
    }
}
