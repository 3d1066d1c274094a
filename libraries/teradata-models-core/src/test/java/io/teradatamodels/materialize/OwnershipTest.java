package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.project.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run may drop or replace. */
class OwnershipTest extends InBothModes {
    private static final String ADOPT = "teradata:adopt -Dteradata.select=m";

    private void precious() {
        project.execute("CREATE TABLE m AS (SELECT 1 AS id, 'precious' AS label) WITH DATA");
    }

    private void adopt(String select) {
        project.models().adopt(new Selection(select, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"view", "table", "table, publish: reload", "table, publish: view"})
    void leavesAFilledTableThatItDidNotBuildUntilItIsAdopted(String materialized) {
        project.source("x INTEGER", "0").copy("materialized: " + materialized);
        precious();
        assertThat(project.failure("m")).contains(ADOPT);
        assertThat(project.attempt("", true)).containsEntry("m", Status.ERROR);
        assertThat(project.objects()).containsExactly("m", "src");
        adopt("m");
        assertThat(project.rows("m")).containsExactly("1|precious");
        assertThat(project.build().rows("m")).containsExactly("0");
    }

    @Test
    void holdsASeedALoadAndARefreshToTheSameRule() {
        precious();
        project.seed("m", "x", "0").failure("m");
        OutputFiles.delete(root.resolve("src"));
        project.file("in/m.csv", "x\n0\n")
                .file("src/main/loads/m.yml", "loads: [{name: m, files: in/m.csv, action: replace}]");
        assertThat(project.failure("m")).contains(ADOPT);
        OutputFiles.delete(root.resolve("src"));
        project.source("x INTEGER", "0").copy("materialized: incremental");
        assertThat(project.attempt("m", true)).containsEntry("m", Status.ERROR);
        assertThat(project.rows("m")).containsExactly("1|precious");
    }

    @Test
    void carriesOnATableWithTheSameColumnsAndReplacesAnEmptyOne() {
        precious();
        project.execute("CREATE TABLE e (other DATE)")
                .model("e", "SELECT 1 AS x")
                .source("LABEL VARCHAR(3), id INTEGER", "'new', 2")
                .copy("materialized: table")
                .build();
        assertThat(project.rows("m")).containsExactly("new|2");
        assertThat(project.source("x INTEGER", "3").build().rows("m")).containsExactly("3");
    }

    @Test
    void takesATableThatWasMadeAgainForSomeoneElses() {
        project.source("x INTEGER", "0").copy("materialized: table").build();
        project.execute("DROP TABLE m", "UPDATE tdm_ledger_1 SET committed_at = committed_at - INTERVAL '1' DAY");
        precious();
        assertThat(project.failure("m")).contains(ADOPT);
    }

    @Test
    void takesATableInThePlaceOfItsOwnViewForSomeoneElses() {
        project.source("x INTEGER", "0").copy("materialized: view").build().execute("DROP VIEW m");
        precious();
        assertThat(project.failure("m")).contains(ADOPT);
    }

    @Test
    void leavesAnotherProjectsTableAndKeepsItsHistoryAfterAdoption() {
        project.source("id INTEGER", "1").copy("materialized: incremental").build();
        project.file("project.yml", "name: other\nprofile: shop");
        assertThat(project.failure("m")).contains("built by the project 'shop'", ADOPT);
        adopt("m");
        assertThat(project.copy("materialized: table").failure("m")).contains("holds the history");
        assertThat(project.copy("materialized: incremental").build().rows("m")).containsExactly("1", "1");
    }

    @Test
    void leavesATableThatWasLastWrittenAsSomeoneElses() {
        project.source("id INTEGER", "1")
                .execute("CREATE MULTISET TABLE m (id INTEGER)")
                .copy("materialized: table, managed: false")
                .build();
        assertThat(project.copy("materialized: table").failure("m")).contains("managed: false", ADOPT);
        adopt("m");
        project.build();
    }

    @Test
    void adoptsOnlyASelection() {
        assertThatThrownBy(() -> adopt("")).hasMessageContaining("needs a selection");
    }

    @ParameterizedTest
    @CsvSource({
        "incremental, view",
        "incremental, table",
        "incremental, 'table, publish: view'",
        "'incremental, managed: false', 'table, managed: false'"
    })
    void keepsHistoryUntilAFullRefresh(String from, String to) {
        if (from.contains("managed: false")) {
            project.execute("CREATE MULTISET TABLE m (id INTEGER)");
        }
        project.source("id INTEGER", "1")
                .copy("materialized: " + from)
                .build()
                .sourceRows("2")
                .build();
        assertThat(project.copy("materialized: " + to + ", pre_hook: DELETE FROM " + project.schema() + ".m")
                        .failure("m"))
                .contains("holds the history of an incremental model", "fullRefresh");
        assertThat(project.rows("m")).containsExactly("1", "2");
        assertThat(project.copy("materialized: " + to).build(true).rows("m")).containsExactly("2");
    }

    @Test
    void keepsTheHistoryOfASnapshotAndOfALoad() {
        project.source("id INTEGER", "1")
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all'}) SELECT id FROM src")
                .file("in/m.csv", "id\n1\n")
                .file("src/main/loads/m.yml", "loads: [{name: m, files: in/m.csv}]")
                .build();
        OutputFiles.delete(root.resolve("src/main/snapshots"));
        project.model("s", "SELECT id FROM src")
                .file("in/m.csv", "id\n2\n")
                .file("src/main/loads/m.yml", "loads: [{name: m, files: in/m.csv, action: replace}]");
        assertThat(project.attempt()).containsOnly(Map.entry("s", Status.ERROR), Map.entry("m", Status.ERROR));
        assertThat(project.model("s", "#config({'materialized': 'incremental'}) SELECT id FROM src")
                        .failure("s"))
                .contains("holds the history of a snapshot", "its strategy is append");
        assertThat(project.rows("m")).containsExactly("1");
    }

    @Test
    void erasesATimelineOnlyWhenTheSelectionNamesIt() {
        project.source("id INTEGER, d DATE", "1, DATE '2024-01-01'")
                .copy(
                        "materialized: incremental, incremental_strategy: valid_history, unique_key: id, valid_from: d, history_column_in_target: p, tags: [t]")
                .build()
                .sourceRows("2, DATE '2024-01-02'");
        for (String select : List.of("", "tag:t", "m*")) {
            assertThat(project.attempt(select, true)).containsEntry("m", Status.SUCCESS);
            assertThat(project.rows("SELECT id FROM m")).containsExactly("1", "2");
        }
        project.attempt("m", true);
        assertThat(project.rows("SELECT id FROM m")).containsExactly("2");
        assertThat(project.copy("materialized: table").attempt("", true)).containsEntry("m", Status.ERROR);
        assertThat(project.attempt("m", true)).containsEntry("m", Status.SUCCESS);
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @Test
    void dropsTheTableBehindAViewOnlyAfterAPublication() {
        String load = "loads: [{name: m, files: in/m.csv, action: replace, publish: view, allow_no_files: true}]";
        project.file("in/m.csv", "id\n1\n")
                .file("src/main/loads/m.yml", load)
                .build()
                .build();
        OutputFiles.delete(root.resolve("in/m.csv"));
        assertThat(project.build().rows("m")).containsExactly("1");
        project.model("t", "#config({'materialized': 'table', 'publish': 'view'}) SELECT 2 AS id")
                .build()
                .file("state/manifest.json", project.read("target/teradata/manifest.json"));
        Selection fromState = new Selection("", "", "", Criteria.Indirect.EAGER, new State("state", Optional.empty()));
        project.attempt(new BuildRequest(fromState, EnumSet.allOf(Kind.class), Flags.NONE, true));
        assertThat(project.rows("t")).containsExactly("2");
    }

    @Test
    void refusesToCompileANodeThatIsASource() {
        String source = "sources: [{name: raw, schema: " + project.schema() + ", tables: [{name: orders%s}]}]";
        project.properties(source.formatted(""))
                .model("orders", "#config({'materialized': 'table'}) SELECT * FROM #source('raw', 'orders')");
        assertThat(project.errors()).singleElement().asString().contains("which is the source 'raw.orders'");
        OutputFiles.delete(root.resolve("src/main/models/orders.sql"));
        assertThat(project.seed("orders", "id", "1").errors())
                .singleElement()
                .asString()
                .contains("built_here");
        assertThat(project.properties(source.formatted(", built_here: true")).errors())
                .isEmpty();
    }

    @Test
    void refusesToCompileStoredFailuresInAModelsPlace() {
        project.model("m", "SELECT 1 AS id")
                .file(
                        "src/test/sql/t.sql",
                        "#config({'store_failures': true, 'database': '" + project.schema()
                                + "', 'alias': 'm'}) SELECT * FROM #ref('m')");
        assertThat(project.errors())
                .singleElement()
                .asString()
                .contains("would both be built as " + project.schema() + ".m");
    }

    @Test
    void storesFailuresOverNoTableThatItDidNotBuild() {
        precious();
        project.file(
                "src/test/sql/t.sql",
                "#config({'store_failures': true, 'severity': 'warn', 'database': '" + project.schema()
                        + "', 'alias': 'm'}) SELECT 1 AS x");
        assertThat(project.failure("t")).contains("teradata:adopt -Dteradata.select=t");
        assertThat(project.rows("m")).containsExactly("1|precious");
        adopt("t");
        assertThat(project.build().rows("m")).containsExactly("1");
        project.file(
                "src/test/sql/t.sql",
                "#config({'store_failures': true, 'severity': 'warn', 'database': '" + project.schema()
                        + "', 'alias': 'm'}) SELECT 2 AS y");
        assertThat(project.build().rows("m")).containsExactly("2");
    }
}
