package io.teradatamodels.skip;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.warehouse.BuildRecords;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test takes one project through several runs, and names the nodes that each run did not skip. */
class SkippingTest {
    private static final String TABLE = "#config({'materialized': 'table'}) ";
    private static final String SOURCE = "SELECT id, amount FROM #source('landing', 'src')";

    @TempDir
    Path root;

    private TestProject project;
    private Map<String, Status> statuses;

    @BeforeEach
    void createProject() {
        project = new TestProject(root)
                .inMemory()
                .source("id INTEGER, amount INTEGER, loaded DATE", "1, 10, DATE '2024-01-01'")
                .file(
                        "src/main/models/sources.yml",
                        "sources: [{name: landing, schema: shop, tables: [{name: src, loaded_at_field: loaded}, {name: bare}]}]");
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
    }

    @Test
    void followsAChangeThroughViewsAndEphemeralModels() {
        project.model("v", SOURCE)
                .model(
                        "e",
                        "#config({'materialized': 'ephemeral'}) SELECT id, amount * #var('rate', 1) AS amount FROM #ref('v')")
                .seed("s", "id", "1")
                .model("t", TABLE + "SELECT e.id, e.amount FROM #ref('e') e JOIN #ref('s') s ON s.id = e.id");
        assertThat(ran()).isEqualTo("s t v");
        assertThat(ran()).isEmpty();
        assertThat(project.output()).contains("SAME", "3 unchanged");
        assertThat(project.read("target/teradata/run_results.json")).contains("\"no-op\"");
        assertThat(project.models().verify()).isEmpty();

        project.sourceRows("1, 20, DATE '2024-01-02'");
        assertThat(ran("t")).as("behind a view that is not selected").isEqualTo("t");
        assertThat(project.rows("t")).containsExactly("1|20");
        assertThat(ran()).isEqualTo("t v");
        assertThat(reason("v")).isEqualTo("Its input has changed: landing.src.");

        project.vars = "{rate: 2}";
        assertThat(ran()).isEqualTo("t");
        assertThat(reason("t")).isEqualTo("Its SQL has changed.");
        project.seed("s", "id", "2");
        assertThat(ran()).isEqualTo("s t");
        assertThat(reason("s")).isEqualTo("Its file has changed.");
        project.properties(
                "seeds: [{name: s, description: Ids., config: {tags: [a]}}]\nmodels: [{name: t, config: {index: NO PRIMARY INDEX}}]");
        assertThat(ran()).isEqualTo("t");
        assertThat(reason("t")).isEqualTo("Its config has changed.");
        assertThat(ran("", "fullRefresh")).isEqualTo("s t v");
        assertThat(ran()).isEmpty();
    }

    @Test
    void knowsASourceByItsTimeItsCountAndItsColumns() {
        project.model("t", TABLE + "SELECT * FROM #source('landing', 'src')");
        ran();
        project.execute("INSERT INTO src VALUES (2, 10, DATE '2023-01-01')");
        assertThat(ran()).isEqualTo("t");
        project.execute("ALTER TABLE src ADD note VARCHAR(5)");
        assertThat(ran()).isEqualTo("t");
        project.execute("UPDATE src SET loaded = NULL");
        ran();
        assertThat(ran()).isEqualTo("t");
        assertThat(reason("t")).contains("no loaded_at_field or loaded_at_query gives a time");
    }

    @Test
    void doesNotTrustWhatWasReadWhileItsSourceWasBeingReloaded() {
        project.model("t", TABLE + SOURCE);
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith("CREATE") && sql.contains("t__tdm_new")) {
                project.sourceRows();
            }
        });
        ran();
        project.connections = UnaryOperator.identity();
        project.sourceRows("1, 10, DATE '2024-01-01'");
        assertThat(ran()).isEqualTo("t");
        assertThat(project.rows("t")).containsExactly("1|10");
    }

    @Test
    void alwaysRunsWhatReadsSomethingUnknown() {
        Map<String, List<String>> cases = Map.ofEntries(
                Map.entry("clock", List.of("SELECT CURRENT_DATE AS d", "It uses CURRENT_DATE.")),
                Map.entry(
                        "below_clock",
                        List.of(
                                "SELECT d FROM #ref('clock')",
                                "a view that is out of date or reads something unknown")),
                Map.entry("undated", List.of("SELECT id FROM #source('landing', 'bare')", "no loaded_at_field")),
                Map.entry("asking", List.of("SELECT $db.query('SELECT 1 AS n').size() AS n", "asks the target")),
                Map.entry("run_id", List.of("SELECT '$run.id' AS id", "Its SQL has changed.")),
                Map.entry(
                        "hooked",
                        List.of("#config({'post_hook': 'INSERT INTO bare VALUES (1)'}) SELECT 1 AS id", "has a hook")),
                Map.entry(
                        "exported", List.of("#config({'export': 'target/out.csv'}) SELECT 1 AS id", "exports a file")),
                Map.entry(
                        "scripted",
                        List.of(
                                "#config({'materialized': 'script'}) INSERT INTO bare VALUES (2);",
                                "statements of its own")));
        project.execute("CREATE MULTISET TABLE bare (id INTEGER)");
        cases.forEach((name, each) -> project.model(name, each.get(0)));
        project.model("granted", "#config({'post_hook': 'GRANT SELECT ON $this TO ann'}) SELECT 1 AS id");
        ran();
        assertThat(ran().split(" ")).containsExactlyInAnyOrderElementsOf(cases.keySet());
        cases.forEach((name, each) -> assertThat(reason(name)).contains(each.get(1)));
    }

    @Test
    void noticesWhatOtherRunsAndPeopleHaveDone() {
        project.model("a", "#config({'materialized': 'table', 'grants': {'select': ['ann']}}) " + SOURCE)
                .model("b", TABLE + "SELECT * FROM #ref('a')");
        ran();
        project.attempt(new BuildRequest(new Selection("a", ""), Flags.of(Flags.Flag.EMPTY)));
        assertThat(ran("b")).isEqualTo("b");
        assertThat(ran("b")).isEmpty();
        assertThat(ran()).isEqualTo("a b");
        assertThat(project.rows("b")).containsExactly("1|10");

        project.execute("DROP TABLE b", "CREATE TABLE b AS (SELECT 7 AS id, 7 AS amount) WITH DATA");
        assertThat(ran()).isEqualTo("b");
        assertThat(reason("b")).isEqualTo("shop.b has been changed or dropped since its last build.");
        project.execute("DELETE FROM b");
        assertThat(ran()).isEqualTo("b");
        project.execute("DROP TABLE b");
        assertThat(ran()).isEqualTo("b");
        project.execute("REVOKE SELECT ON a FROM ann");
        assertThat(ran()).isEqualTo("a b");
        project.execute("DROP TABLE " + BuildRecords.TABLE);
        assertThat(ran()).isEqualTo("a b");
    }

    @Test
    void noticesWhatAUsersOwnSqlWrites() {
        project.model("a", TABLE + SOURCE)
                .model("v", "SELECT * FROM #ref('a')")
                .model("other", "SELECT 1 AS id")
                .file("src/main/macros/spoil.vm", "#macro(spoil)#do($db.execute('UPDATE shop.v SET amount = 0'))#end")
                .execute("CREATE MULTISET TABLE audit (id INTEGER)");
        ran();
        project.file("project.yml", "on-run-start: INSERT INTO audit VALUES (1)\non-run-end: UPDATE a SET amount = 0");
        assertThat(ran()).isEmpty();
        project.file("project.yml", "name: shop");
        assertThat(ran()).isEqualTo("a v");

        project.file("src/main/migrations/V1__mend.sql", "UPDATE shop.src SET amount = 11;");
        assertThat(ran()).isEqualTo("a v");
        assertThat(project.rows("v")).containsExactly("1|11");

        project.models().runOperation("spoil", "");
        assertThat(ran()).as("a write through a view may reach anything").isEqualTo("a other v");
        assertThat(project.rows("v")).containsExactly("1|11");
    }

    @Test
    void runsATestUntilItHasPassedOnTheseRows() {
        String tests = "models: [{name: a, columns: [{name: id, data_tests: [%s]}]}]";
        project.model("a", TABLE + SOURCE)
                .model("b", TABLE + "SELECT 1 AS id")
                .model("c", "SELECT * FROM #ref('a')")
                .properties(tests.formatted("{not_null: {name: filled}}"))
                .file("src/test/sql/both.sql", "SELECT id FROM #ref('a') EXCEPT SELECT id FROM #ref('b')");
        assertThat(ran()).isEqualTo("a b both c filled");
        assertThat(ran()).isEmpty();
        project.model("b", TABLE + "SELECT 2 AS id");
        assertThat(ran()).isEqualTo("b both");
        assertThat(ran()).isEqualTo("both");
        assertThat(statuses).containsEntry("both", Status.FAIL);

        project.properties(tests.formatted("{accepted_values: {name: listed, values: [5], config: {severity: warn}}}"))
                .model("b", TABLE + "SELECT 1 AS id");
        assertThat(ran()).isEqualTo("b both listed");
        assertThat(ran()).isEqualTo("listed");
        project.properties(tests.formatted("{accepted_values: {name: listed, values: [5]}}"));
        ran();
        assertThat(statuses)
                .containsEntry("a", Status.UNCHANGED)
                .containsEntry("listed", Status.FAIL)
                .containsEntry("c", Status.SKIPPED);
    }

    @Test
    void skipsAHistoryOnlyWhereAnotherRunWouldAddNothing() {
        String incremental = "#config({'materialized': 'incremental'%s}) " + SOURCE;
        project.model("appended", incremental.formatted(""))
                .model("merged", incremental.formatted(", 'unique_key': 'id'"))
                .model(
                        "newer",
                        incremental.formatted("") + " #if($incremental) WHERE id > (SELECT MAX(id) FROM $this) #end")
                .file(
                        "src/main/snapshots/versions.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all'}) " + SOURCE);
        ran();
        assertThat(ran()).isEqualTo("appended newer");
        assertThat(ran()).isEqualTo("appended");
        assertThat(project.rows("appended")).hasSize(3);
        project.sourceRows("2, 20, DATE '2024-01-02'");
        assertThat(ran()).isEqualTo("appended merged newer versions");
    }

    @Test
    void skipsWhatIsBelowALoadThatFindsNoFile() {
        project.file("in/1.csv", "id\n1\n")
                .file("src/main/loads/fed.yml", "loads: [{name: fed, files: in/*.csv}]")
                .model("t", TABLE + "SELECT id FROM #ref('fed')");
        ran();
        assertThat(ran()).isEqualTo("fed");
        project.file("in/2.csv", "id\n2\n");
        assertThat(ran()).isEqualTo("fed t");
        assertThat(project.rows("t")).containsExactly("1", "2");
    }

    @Test
    void aRetryRecordsWhatItBuilds() throws InterruptedException {
        project.model("a", TABLE + SOURCE).model("b", "SELECT * FROM #ref('a')");
        ran();
        project.model("a", TABLE + SOURCE + " WHERE 1 / (id - 1) = 1");
        ran();
        project.model("a", TABLE + SOURCE);
        assertThat(project.retry().nodes()).extracting(NodeResult::status).containsOnly(Status.SUCCESS);
        assertThat(ran()).isEmpty();
    }

    @Test
    void followsAnAtomicRunAndItsRollback() {
        project.model("a", TABLE + SOURCE)
                .model("b", TABLE + "SELECT * FROM #ref('a')")
                .model("other", "SELECT 1 AS id")
                .file("src/test/sql/small.sql", "SELECT id FROM #ref('b') WHERE amount > 50");
        ran("", "atomic");
        project.sourceRows("1, 20, DATE '2024-01-02'");
        assertThat(ran("", "atomic")).isEqualTo("a b small");
        assertThat(reason("b")).isEqualTo("Its input has changed: a.");
        assertThat(ran("", "atomic")).isEmpty();
        project.models().rollback();
        assertThat(project.rows("b")).containsExactly("1|10");
        assertThat(ran()).isEqualTo("a b small");

        project.sourceRows("1, 99, DATE '2024-01-03'");
        ran("", "atomic");
        assertThat(project.rows("b")).containsExactly("1|20");
        assertThat(ran("a")).as("it was built aside, and never published").isEqualTo("a");
        assertThat(project.rows("a")).containsExactly("1|99");
    }

    private String ran() {
        return ran("");
    }

    private String ran(String select, String... flags) {
        Map<String, String> arguments = new HashMap<>(Map.of("skipUnchanged", "true"));
        Stream.of(flags).forEach(flag -> arguments.put(flag, "true"));
        statuses = project.attempt(new BuildRequest(new Selection(select, ""), Flags.of(arguments)));
        return statuses.keySet().stream()
                .filter(name -> statuses.get(name) != Status.UNCHANGED)
                .sorted()
                .collect(joining(" "));
    }

    private String reason(String node) {
        RunResults.Entry entry = RunResults.read(root.resolve("target/teradata")).orElseThrow().entries().stream()
                .filter(each -> each.id().endsWith("." + node))
                .findFirst()
                .orElseThrow();
        assertThat(entry.status()).as(project::output).isEqualTo(Status.SUCCESS);
        assertThat(project.output()).contains(entry.message());
        return entry.message();
    }
}
