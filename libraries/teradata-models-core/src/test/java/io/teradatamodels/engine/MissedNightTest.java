package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A night fails, the next one runs, and only then is the first finished. */
class MissedNightTest extends InBothModes {
    private static final String STAGING =
            "#config({'materialized': '%s'}) SELECT id, v, d FROM src WHERE d = DATE '$run.date'";

    @BeforeEach
    void createSource() {
        project.source(
                "id INTEGER, v VARCHAR(9), d DATE",
                "1, 'first', DATE '2024-03-01'",
                "2, 'first', DATE '2024-03-01'",
                "1, 'second', DATE '2024-03-02'",
                "1, 'third', DATE '2024-03-03'");
    }

    private TestProject on(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        return project;
    }

    private void missTheFirstNight(String config) {
        project.model(
                        "m",
                        "#config({'materialized': 'incremental', " + config
                                + "}) SELECT id, v FROM #ref('passing') WHERE NOT EXISTS (SELECT 1 FROM missing)")
                .model("passing", "SELECT * FROM #ref('staging')");
        on(1).failure("m");
        on(2).execute("CREATE TABLE missing (id INTEGER)").build();
    }

    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        project.retry();
    }

    @ParameterizedTest
    @ValueSource(strings = {"view", "table", "ephemeral"})
    void anAppendGetsItsOwnDateThroughInputsThatHaveMovedOn(String staging) throws InterruptedException {
        project.model("staging", STAGING.formatted(staging));
        missTheFirstNight("'incremental_strategy': 'append'");
        retry();
        retry();
        assertThat(project.rows("m")).containsExactly("1|first", "1|second", "2|first");
        assertThat(project.rows("SELECT v FROM passing")).containsExactly("second");
    }

    @Test
    void soDoesABuildByHand() throws InterruptedException {
        project.model("staging", STAGING.formatted("table"));
        missTheFirstNight("'incremental_strategy': 'append'");
        on(1).attempt("m", false);
        retry();
        assertThat(project.rows("m")).containsExactly("1|first", "1|second", "2|first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge", "delete+insert"})
    void aKeyedModelGetsTheMissedRowsAndKeepsTheLatest(String strategy) throws InterruptedException {
        project.model("staging", STAGING.formatted("table"));
        missTheFirstNight("'unique_key': 'id', 'incremental_strategy': '" + strategy + "'");
        on(3).build();
        retry();
        assertThat(project.rows("m")).containsExactly("1|third", "2|first");
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void theTablesThatSumAHistoryAreBuiltAgainForTheirOwnDate() throws InterruptedException {
        String total =
                "#config({'materialized': 'table'%s}) SELECT COUNT(*) AS n, DATE '$run.date' AS built FROM #ref('m')";
        project.model("staging", STAGING.formatted("table"))
                .model("total", total.formatted(""))
                .model("report", "#config({'materialized': 'table'}) SELECT * FROM #ref('total')")
                .model("sent", total.formatted(", 'export': 'out/sent.csv'"));
        missTheFirstNight("'incremental_strategy': 'append'");
        retry();

        assertThat(project.rows("report")).containsExactly("3|2024-03-02");
        assertThat(project.rows("sent")).containsExactly("3|2024-03-02");
        assertThat(root.resolve("out/sent.csv")).content().contains("3,2024-03-02");
        assertThat(project.output()).doesNotContain("has since been built");
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void soAreAViewsExportAndAKeyedModelThatReadsTheWholeHistory() throws InterruptedException {
        project.model("staging", STAGING.formatted("table"))
                .model("shown", "#config({'export': 'out/shown.csv'}) SELECT COUNT(*) AS n FROM #ref('m')")
                .model(
                        "counts",
                        "#config({'materialized': 'incremental', 'unique_key': 'k'}) SELECT 1 AS k, COUNT(*) AS n FROM #ref('m')")
                .model("total", "#config({'materialized': 'table'}) SELECT n FROM #ref('counts')");
        missTheFirstNight("'incremental_strategy': 'append'");
        retry();

        assertThat(root.resolve("out/shown.csv")).content().isEqualToNormalizingNewlines("n\n3\n");
        assertThat(project.rows("counts")).containsExactly("1|3");
        assertThat(project.rows("total")).containsExactly("3");
    }

    @Test
    void aTableBetweenTwoKeyedModelsGetsTheLaterDateAgainWithThem() throws InterruptedException {
        project.model("staging", STAGING.formatted("table"))
                .model(
                        "total",
                        "#config({'materialized': 'table', 'post_hook': 'SELECT 1'}) SELECT DATE '$run.date' AS built, COUNT(*) AS n, MAX(v) AS v FROM #ref('m')")
                .model(
                        "totals",
                        "#config({'materialized': 'incremental', 'unique_key': 'built'}) SELECT * FROM #ref('total')");
        missTheFirstNight("'unique_key': 'id'");
        assertThatThrownBy(this::retry).hasMessageContaining("its input total has since been built");

        on(1).attempt("+totals", false);
        on(2).attempt("+total", false);
        retry();

        assertThat(project.rows("m")).containsExactly("1|second", "2|first");
        assertThat(project.rows("total")).containsExactly("2024-03-02|2|second");
        assertThat(project.rows("totals")).containsExactly("2024-03-01|2|first", "2024-03-02|2|second");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'unique_key': 'built'",
                "'incremental_strategy': 'replace_where', 'where': 'built = DATE ''$run.date'''"
            })
    void aRunningTotalGetsEachDateThroughATableThatLackedTheMissedOne(String config) throws InterruptedException {
        project.model("staging", STAGING.formatted("table"))
                .model(
                        "dated",
                        "#config({'materialized': 'table'}) SELECT CASE v WHEN 'first' THEN 1 WHEN 'second' THEN 2 ELSE 3 END AS d FROM #ref('m')")
                .model(
                        "totals",
                        "#config({'materialized': 'incremental', " + config
                                + "}) SELECT DATE '$run.date' AS built, COUNT(*) AS n FROM #ref('dated') WHERE d <= EXTRACT(DAY FROM DATE '$run.date')");
        missTheFirstNight("'incremental_strategy': 'append'");
        on(3).build();
        retry();

        assertThat(project.rows("totals")).containsExactly("2024-03-01|2", "2024-03-02|3", "2024-03-03|4");
        assertThat(project.rows("dated")).hasSize(4);
    }

    @Test
    void aWrongTestThatHasBeenDeletedDoesNotFailTheRetry() throws InterruptedException {
        project.model("staging", STAGING.formatted("table"))
                .model("m", "#config({'materialized': 'incremental'}) SELECT id, v FROM #ref('staging')")
                .properties(
                        "models: [{name: staging, columns: [{name: id, tests: [{accepted_values: {values: [99]}}]}]}]");
        on(1).attempt();
        project.properties("models: []");
        on(2).build();
        project.runDate = Optional.empty();

        assertThat(project.retry().succeeded()).as(project::output).isTrue();
        assertThat(project.rows("m")).containsExactly("1|first", "1|second", "2|first");
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void stopsWhereAnInputIsMoreThanItsQuery() throws InterruptedException {
        project.model("staging", STAGING.formatted("table', 'post_hook': 'DELETE FROM $this WHERE id = 2"));
        missTheFirstNight("'incremental_strategy': 'append'");
        assertThatThrownBy(this::retry)
                .hasMessageContaining(
                        "m needs the rows for 2024-03-01, and its input staging has since been built for 2024-03-02");
        assertThat(project.rows("m")).containsExactly("1|second");
        on(1).attempt("+m", false);
        retry();
        assertThat(project.rows("m")).containsExactly("1|first", "1|second");
    }
}
