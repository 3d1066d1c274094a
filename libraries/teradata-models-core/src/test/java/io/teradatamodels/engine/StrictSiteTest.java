package io.teradatamodels.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.run.Runner;
import io.teradatamodels.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsLocalTarget
class StrictSiteTest extends InBothModes {
    private static final String SNAPSHOT =
            "id INTEGER, label VARCHAR(5), dbt_scd_id BYTE(4), dbt_updated_at TIMESTAMP, dbt_valid_from TIMESTAMP, dbt_valid_to TIMESTAMP";

    private final List<String> sent = new CopyOnWriteArrayList<>();

    private TestProject profile(String settings) {
        project.connections = Interceptor.watching(sent::add);
        return project.file(
                "profiles.yml", "shop: {outputs: {local: {type: local, tmode: " + mode + ", " + settings + "}}}");
    }

    private TestProject definition(String table, String columns) {
        return project.file(
                "src/test/sources/sales_t/" + table + ".sql",
                "CREATE MULTISET TABLE sales_t." + table + " (" + columns
                        + ", site CHAR(2) DEFAULT 'eu') PRIMARY INDEX (id);\nCOMMENT ON TABLE sales_t." + table
                        + " IS 'Theirs';");
    }

    private TestProject rows(String... lines) {
        String csv = "id,label\n" + String.join("\n", lines);
        return project.file("src/main/seeds/s.csv", csv).file("in/l.csv", csv);
    }

    @Test
    void aUserWhoMayOnlyChangeRowsBuildsEveryKindTwice() {
        String unmanaged = "{+database: sales_t, +managed: false}";
        profile("user: batch, schema: sales_w, databases: {SALES_T: dev_t}")
                .file("project.yml", "{models: %1$s, seeds: %1$s, snapshots: %1$s, loads: %1$s}".formatted(unmanaged))
                .file(
                        "src/test/grants.sql",
                        "GRANT SELECT, INSERT, UPDATE, DELETE ON dev_t TO batch; GRANT TABLE ON sales_w TO batch;")
                .model("t", "#config({'materialized': 'table'})SELECT label, id FROM #ref('s')")
                .model(
                        "i",
                        "#config({'materialized': 'incremental', 'incremental_strategy': 'merge', 'unique_key': 'id'})SELECT id, label FROM #ref('s') #if($incremental)WHERE id > (SELECT MAX(id) FROM $this)#end")
                .file(
                        "src/main/snapshots/h.sql",
                        "#config({'strategy': 'check', 'check_cols': ['label'], 'unique_key': 'id'})SELECT id, label FROM #ref('s')")
                .file(
                        "src/main/loads/l.yml",
                        "loads: [{name: l, files: in/l.csv, action: upsert, key: id}, {name: r, files: in/l.csv, action: replace}, {name: p, files: in/l.csv, operator: stream, action: upsert, key: id}]")
                .properties("models: [{name: t, columns: [{name: site, tests: [not_null]}]}]");
        Stream.of("s", "t", "i", "l", "r", "p").forEach(table -> definition(table, "id INTEGER, label VARCHAR(5)"));
        definition("h", SNAPSHOT);
        rows("1,a").build();
        sent.clear();
        rows("1,b", "2,c").build();
        Stream.of("s", "t", "l", "r", "p")
                .forEach(table ->
                        assertThat(project.rows("dev_t." + table)).as(table).containsExactly("1|b|eu", "2|c|eu"));
        assertThat(project.rows("dev_t.i")).containsExactly("1|a|eu", "2|c|eu");
        assertThat(project.rows("SELECT label, site FROM dev_t.h")).containsExactly("a|eu", "b|eu", "c|eu");
        assertThat(project.build(true).rows("dev_t.i")).containsExactly("1|b|eu", "2|c|eu");
        assertThat(project.rows("SELECT DISTINCT CommentString FROM DBC.TablesV WHERE DatabaseName = 'dev_t'"))
                .containsExactly("Theirs");
        assertThat(project.model("own", "#config({'managed': true, 'materialized': 'table'})SELECT 1 AS x")
                        .failure("own"))
                .contains("Error 3524");
    }

    @Test
    void aDifferentShapeFailsWithTheDdlAndChangesNothing() {
        definition("m", "id INTEGER, label VARCHAR(2)")
                .source("id INTEGER, label VARCHAR(9)", "1, 'ab'")
                .copy("materialized: table, managed: false, database: sales_t")
                .build();
        assertThat(project.sourceRows("1, 'abc'").failure("m"))
                .contains("label needs to be VARCHAR(9)", "ALTER TABLE \"sales_t\".\"m\" ADD \"label\" VARCHAR(9)");
        assertThat(project.model("m", "#config({'pre_hook': 'DELETE FROM src'})SELECT 1 AS id, 2.5 AS extra")
                        .failure("m"))
                .contains("extra is missing", "ADD \"extra\" DECIMAL(2,1)");
        assertThat(project.model("m", "SELECT DATE '2024-01-01' AS label").failure("m"))
                .contains("label needs to be DATE");
        assertThat(project.rows("sales_t.m")).containsExactly("1|ab|eu");
        assertThat(project.rows("src")).hasSize(1);
    }

    @Test
    void aServerGetsTheDdlOfAMissingTableAndNoTable() throws InterruptedException {
        project.model(
                "m",
                "#config({'materialized': 'table', 'managed': false, 'index': 'PRIMARY INDEX (id)'})SELECT 1000 AS id");
        Compilation compilation = project.models().compilation();
        Target local = compilation.project().target();
        try (Warehouse server = new Warehouse(
                new Target("prod", false, local.schema(), mode, 1, local.settings()),
                use -> project.connect(),
                "run")) {
            assertThat(new Runner(
                                    compilation,
                                    new RunPlan(compilation, Set.of(0), EnumSet.allOf(Kind.class)),
                                    server,
                                    path -> new RequestLog(
                                            project.root,
                                            project.root.resolve("target/logs").resolve(path),
                                            Secrets.NONE),
                                    result -> {})
                            .run(new RunOptions(
                                    new BuildOptions(false, Set.of(), false, true, Optional.empty(), Optional.empty()),
                                    false,
                                    Optional.empty(),
                                    Optional.empty(),
                                    false))
                            .get(0)
                            .problems()
                            .toString())
                    .contains("CREATE MULTISET TABLE \"shop\".\"m\"", "\"id\" SMALLINT", "PRIMARY INDEX (id)");
        }
        assertThat(project.objects()).isEmpty();
        assertThat(project.build().rows("m")).containsExactly("1000");
    }

    @Test
    void keepsAViewInStepWithItsTable() {
        profile("databases: {sales_v: dev_v}")
                .properties(
                        "models: [{name: m, description: Orders., config: {materialized: table, view_schema: sales_v, view_grants: {select: [readers]}}, columns: [{name: a, description: First.}]}]")
                .model("m", "SELECT 1 AS a, 2 AS b")
                .build();
        sent.clear();
        assertThat(project.build().rows("dev_v.m")).containsExactly("1|2");
        assertThat(sent).noneMatch(sql -> sql.matches("(?s)(REPLACE|COMMENT|GRANT).*"));
        assertThat(project.model("m", "SELECT 3 AS c, 1 AS a").build().rows("dev_v.m"))
                .containsExactly("3|1");
        assertThat(project.rows("SELECT CommentString, RequestText FROM DBC.TablesV WHERE DatabaseName = 'dev_v'"))
                .singleElement()
                .asString()
                .contains("Orders.", "LOCKING ROW FOR ACCESS")
                .doesNotContain("*");
        assertThat(project.rows(
                        "SELECT CommentString FROM DBC.ColumnsV WHERE DatabaseName = 'dev_v' AND ColumnName = 'a'"))
                .containsExactly("First.");
        assertThat(project.rows("SELECT DatabaseName FROM DBC.AllRightsV WHERE UserName = 'readers'"))
                .containsExactly("dev_v");
    }

    @Test
    void theGrantsThatDebugPrintsAreEnough() throws SQLException {
        profile("user: batch, work_database: work, databases: {crm: dev_crm}")
                .file("src/test/sources/crm/people.csv", "id\n1")
                .properties("sources: [{name: crm, tables: [{name: people}]}]")
                .model("v", "SELECT id FROM #source('crm', 'people')")
                .model(
                        "m",
                        "#config({'materialized': 'incremental', 'view_schema': 'views', 'post_hook': 'DELETE FROM dev_crm.people'})SELECT id FROM #ref('v')");
        project.models().debug();
        String grants = project.console.stream()
                .filter(line -> line.startsWith("  GRANT"))
                .collect(joining("\n"));
        assertThat(grants)
                .contains(
                        "GRANT SELECT ON \"shop\" TO \"views\" WITH GRANT OPTION;",
                        "GRANT DELETE, SELECT ON \"dev_crm\".\"people\" TO \"batch\";");
        project.file("src/test/grants.sql", grants.replaceAll(".*TO \"shop\" WITH.*", ""));
        assertThat(project.failure("m")).contains("Error 5315");
        project.file("src/test/grants.sql", grants).build().build();
        project.models().debug();
        assertThat(project.output()).contains("shows every right");
        Properties stranger = new Properties();
        stranger.putAll(Map.of("USER", "stranger", "RIGHTS", "GRANTED"));
        try (Connection connection = new LocalDriver()
                .connect(LocalDriver.URL_PREFIX + root.resolve("target/teradata/local.duckdb"), stranger)) {
            for (String sql : List.of(
                    "SELECT * FROM shop.m",
                    "UPDATE x FROM shop.m x SET id = 1",
                    "DROP VIEW views.m",
                    "GRANT SELECT ON shop.m TO stranger")) {
                assertThatThrownBy(() -> connection.createStatement().execute(sql))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                refusal -> assertThat(refusal.getErrorCode()).isEqualTo(3523));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "database: other",
                "view_schema: other",
                "post_hook: 'UPDATE x FROM other.t x SET a = 1'",
                "pre_hook: 'DATABASE other'",
                "on_error: 'CALL other.p()'"
            })
    void refusesAWriteElsewhereBeforeAnythingIsSent(String config) {
        profile("write_databases: [shop]").seed("first", "id", "1").copy("materialized: table, " + config);
        assertThatThrownBy(project::attempt)
                .hasMessageContaining("would write to other")
                .hasMessageContaining("src/main/models/m.");
        assertThat(sent).isEmpty();
    }

    @Test
    void refusesAWriteThatOnlyTheRunReveals() {
        profile("write_databases: [shop]")
                .execute("CREATE DATABASE other AS PERM = 1000000", "CREATE TABLE other.t AS (SELECT 1 AS a) WITH DATA")
                .file("src/main/macros/m.vm", "#macro(wipe)DELETE FROM other.t#end")
                .model("m", "#config({'post_hook': '#if($db.exists($this))#wipe()#end'})SELECT a FROM other.t");
        assertThat(project.failure("m")).contains("would write to other");
        assertThatThrownBy(() -> project.models().runOperation("wipe", ""))
                .hasMessageContaining("would write to other");
        assertThatThrownBy(() -> project.models().doctor("other")).hasMessageContaining("would write to other");
        assertThat(project.rows("other.t")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({
        "empty, '', false",
        "fullRefresh, '', false",
        "fullRefresh, m tag:x, false",
        "fullRefresh, m*, false",
        "fullRefresh, m, true"
    })
    void aProtectedTargetRefuses(String flag, String select, boolean cloning) {
        profile("protected: true")
                .source("id INTEGER", "1")
                .copy("materialized: incremental, tags: [x]")
                .build()
                .file("state/manifest.json", project.read("target/teradata/manifest.json"))
                .sourceRows("2");
        Selection selection =
                new Selection(select, "", "", Criteria.Indirect.EAGER, new State("state", Optional.empty()));
        assertThatThrownBy(() -> project.attempt(new BuildRequest(
                        selection, EnumSet.allOf(Kind.class), Flags.of(Map.of(flag, "true")), cloning)))
                .hasMessageContaining("is protected");
        assertThat(project.rows("m")).containsExactly("1");
        project.attempt("m+", true);
        assertThat(project.rows("m")).containsExactly("2");
    }
}
