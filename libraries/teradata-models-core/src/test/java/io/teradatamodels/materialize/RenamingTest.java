package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.plan.PlannedChange;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenamingTest {
    private static final String MERGE = "materialized: incremental, incremental_strategy: merge, unique_key: ";

    @TempDir
    Path root;

    private TestProject project;
    private AtomicProject atomic;

    @BeforeEach
    void open() {
        project = new TestProject(root).inMemory();
        atomic = new AtomicProject(project);
        project.runDate = Optional.of(LocalDate.of(2024, 6, 1));
        project.source(
                "id INTEGER, label VARCHAR(9), changed DATE", "1, 'a', DATE '2024-01-01'", "2, 'b', DATE '2024-01-01'");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private TestProject build(boolean atomically) {
        return atomically ? atomic.build() : project.build();
    }

    private TestProject nextDay(String... removedModels) {
        Stream.of(removedModels).forEach(name -> OutputFiles.delete(root.resolve("src/main/models/" + name + ".sql")));
        project.runDate = Optional.of(LocalDate.of(2024, 6, 2));
        return project.sourceRows("2, 'changed', DATE '2024-02-01'", "3, 'c', DATE '2024-02-01'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aModelAndItsColumnsKeepTheirRowsAndGrants(boolean atomically) {
        project.model("old", "SELECT * FROM src")
                .model("plain", "SELECT id FROM #ref('old')")
                .properties("models: [{name: old, config: {" + MERGE + "id, view_schema: views}}]")
                .build()
                .execute(
                        "GRANT SELECT ON shop.\"old\" TO ann",
                        "GRANT SELECT ON views.\"old\" TO ann",
                        "GRANT SELECT ON plain TO ann");
        Map<String, List<String>> before = atomic.visible();

        nextDay("old", "plain")
                .model("customers", "SELECT id AS customer_id, label AS customer, changed FROM src")
                .model("simple", "#config({'renamed_from': 'plain'})\nSELECT customer_id FROM #ref('customers')")
                .properties("""
                        models:
                          - name: customers
                            renamed_from: [older, old]
                            config: {%s customer_id, view_schema: views}
                            columns: [{name: customer, renamed_from: label}, {name: customer_id, renamed_from: id}]
                        """.formatted(MERGE));
        build(atomically);
        assertThat(atomic.visible()).containsOnlyKeys("shop.customers", "shop.simple", "views.customers");
        assertThat(project.rows("SELECT customer_id, customer FROM views.customers"))
                .containsExactly("1|a", "2|changed", "3|c");
        assertThat(project.rows(
                        "SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann' AND TableName NOT LIKE '%tdm%'"))
                .containsExactly("customers", "customers", "simple");
        assertThat(
                        project.rows(
                                "SELECT database_name, relation_name FROM tdm_ledger_1 WHERE relation_kind NOT LIKE 'renamed%' AND relation_kind <> 'run'"))
                .containsExactly("shop|customers", "shop|simple", "views|customers");

        if (atomically) {
            atomic.rollback();
            assertThat(atomic.visible()).isEqualTo(before);
        }
        assertThat(project.build().build().rows("simple")).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadKeepsItsLogAndAViewMayTakeItsOldName(boolean atomically) {
        project.file("in/a.csv", "id\n1\n")
                .file("src/main/loads/l.yml", "loads: [{name: feed, files: in/*.csv}]")
                .build();
        Map<String, List<String>> before = atomic.visible();
        nextDay()
                .file("in/b.csv", "id\n2\n")
                .file("src/main/loads/l.yml", "loads: [{name: orders, renamed_from: feed, files: in/*.csv}]")
                .model("feed", "SELECT * FROM #ref('orders')");
        assertThat(build(atomically).rows("feed")).containsExactly("1", "2");
        assertThat(atomic.visible())
                .containsOnlyKeys(
                        "shop.feed",
                        "shop.orders",
                        "shop.orders_load_log",
                        "shop.orders_error_1",
                        "shop.orders_error_2");
        if (atomically) {
            atomic.rollback();
            assertThat(atomic.visible()).isEqualTo(before);
        }
        assertThat(build(atomically).build().rows("feed")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimelineKeepsItsStarts(boolean atomically) {
        String config =
                "materialized: incremental, incremental_strategy: valid_history, valid_from: changed, history_column_in_target: valid, unique_key: ";
        project.sourceRows("1, 'a', DATE '2024-01-01'", "1, 'a', DATE '2024-03-01'")
                .copy(config + "id")
                .build();
        nextDay("m")
                .sourceRows("1, 'late', DATE '2024-02-01'")
                .model("n", "SELECT id AS nr, label, changed FROM src")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: n, config: {renamed_from: m, " + config
                                + "nr}, columns: [{name: nr, renamed_from: id}]}]");
        assertThat(build(atomically).rows("SELECT label FROM n ORDER BY BEGIN(valid)"))
                .containsExactly("a", "late", "a");
    }

    @Test
    void aNodeThatNamesItselfTakesItsTableToANewAlias() {
        project.copy(MERGE + "id").build();
        nextDay().copy(MERGE + "id, alias: n, renamed_from: m").build().build();
        assertThat(project.objects()).containsExactly("n", "src");
        assertThat(project.rows("SELECT id FROM n")).containsExactly("1", "2", "3");
    }

    @Test
    void aRenameThatCameTooLateStopsTheBuild() {
        project.copy(MERGE + "id").build();
        nextDay("m")
                .model("n", "SELECT * FROM src")
                .file("src/main/models/m.yml", "models: [{name: n, config: {renamed_from: [], " + MERGE + "id}}]")
                .build();
        project.file("src/main/models/m.yml", "models: [{name: n, config: {renamed_from: m, " + MERGE + "id}}]");
        assertThat(project.failure("n"))
                .contains("shop.m has the history of n, and cannot be renamed: shop.n is there already");

        project.execute("DROP TABLE m", "ALTER TABLE n ADD title_of VARCHAR(9)")
                .model("n", "SELECT id, label AS title_of, changed FROM src")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: n, config: {" + MERGE
                                + "id}, columns: [{name: title_of, renamed_from: label}]}]");
        assertThat(project.failure("n")).contains("has both label and another column for title_of");
    }

    @Test
    void whatIsNotOursIsNotRenamed() {
        project.model(
                        "n",
                        "#config({'materialized': 'table', 'renamed_from': 'src'})\nSELECT id FROM #source('raw', 'src')")
                .properties("sources: [{name: raw, schema: shop, tables: [{name: src}]}]")
                .build();
        assertThat(project.objects()).containsExactly("n", "src");

        project.execute("CREATE TABLE m AS src WITH DATA")
                .model("m", "SELECT id, label AS text_of, changed FROM src")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: m, config: {materialized: table, managed: false}, columns: [{name: text_of, renamed_from: label}]}]");
        assertThat(project.failure("m")).contains("ALTER TABLE \"shop\".\"m\" RENAME \"label\" TO \"text_of\";");
    }

    @Test
    void columnsThatSwapTheirNamesAreAnError() {
        project.model("m", "SELECT 1 AS a, 2 AS b")
                .properties("models: [{name: m, columns: [{name: a, renamed_from: b}, {name: b, renamed_from: a}]}]");
        assertThat(project.errors())
                .singleElement()
                .asString()
                .contains("properties.yml:1", "The name b is still in use");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE #ref('n') SET label = 'mended';",
                "UPDATE #ref('m') SET label = 'mended';",
                "#set($table = \"#ref('n')\") #if($db.exists($table)) UPDATE $table SET label = 'mended'; #end",
                "#if($db.exists('m')) RENAME TABLE shop.m TO #ref('n'); #end UPDATE #ref('n') SET label = 'mended';"
            })
    void aMigrationFindsATableThatIsStillToBeRenamed(String migration) throws InterruptedException, SQLException {
        project.file("target/teradata/local.duckdb", "").copy(MERGE + "id").build();
        nextDay("m")
                .model("n", "SELECT * FROM src")
                .file("src/main/models/m.yml", "models: [{name: n, renamed_from: m, config: {" + MERGE + "id}}]")
                .file("src/main/migrations/V1__mend.sql", migration);
        assertThat(project.models()
                        .plan(Selection.ALL, Flags.NONE, Set.of("V1"))
                        .changes())
                .noneMatch(change -> change.risk() == PlannedChange.Risk.BOUND_TO_FAIL)
                .anyMatch(change -> change.description().contains("overwrites values"));
        assertThat(atomic.build().rows("SELECT id, label FROM n")).containsExactly("1|mended", "2|changed", "3|c");

        try (TestProject fresh = new TestProject(root).inMemory()) {
            fresh.source("id INTEGER, label VARCHAR(9), changed DATE", "1, 'a', DATE '2024-01-01'");
            assertThat(fresh.build().rows("SELECT label FROM n")).containsExactly("a");
        }
    }
}
