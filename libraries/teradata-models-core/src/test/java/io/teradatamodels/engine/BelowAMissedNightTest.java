package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.engine.backlog.RunArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first of three nights fails. What stands below its sales gets the right rows, or else the retry does not succeed. */
class BelowAMissedNightTest {
    private static final String TOTAL = "SELECT DATE '$run.date' AS built, SUM(amount) AS total FROM #ref('sales')";
    private static final String UP_TO = " WHERE booked_on <= DATE '$run.date'";
    private static final String KEYED = ", 'unique_key': 'built'";
    private static final String REPLACING =
            ", 'incremental_strategy': 'replace_where', 'where': 'built = DATE ''$run.date'''";
    private static final String[] RIGHT_TOTALS = {"2024-03-01|1", "2024-03-02|11", "2024-03-03|111"};

    @TempDir
    Path root;

    @AutoClose
    private TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root)
                .inMemory()
                .source(
                        "amount INTEGER, booked_on DATE",
                        "1, DATE '2024-03-01'",
                        "10, DATE '2024-03-02'",
                        "100, DATE '2024-03-03'");
        incremental(
                "sales",
                "",
                "SELECT amount, booked_on, CURRENT_TIMESTAMP AS loaded_at FROM src WHERE booked_on = DATE '$run.date' AND NOT EXISTS (SELECT 1 FROM gate)");
    }

    private void incremental(String name, String config, String query) {
        project.model(name, "#config({'materialized': 'incremental'" + config + "}) " + query);
    }

    private void exporting(String name, String kind, String query) {
        project.model(
                name, "#config({'materialized': '" + kind + "', 'export': '" + name + "_${run.date}.csv'}) " + query);
    }

    private TestProject on(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        return project;
    }

    private void missTheFirstNight() {
        assertThat(on(1).attempt().values()).anyMatch(status -> status.isFailure());
        on(2).execute("CREATE TABLE gate (n INTEGER)").build();
        on(3).build();
    }

    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        project.console.clear();
        assertThat(project.retry().succeeded()).as(project::output).isTrue();
    }

    private void finish() throws InterruptedException {
        retry();
        assertThat(project.models().verify()).isEmpty();
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    private void assertRetryFails(String... parts) {
        assertThatThrownBy(this::retry).hasMessageContainingAll(parts);
    }

    @ParameterizedTest
    @ValueSource(strings = {KEYED, REPLACING})
    void thePresentStateIsNotStoredUnderEarlierDates(String config) throws InterruptedException {
        incremental("totals", config, TOTAL);
        project.model("report", "#config({'materialized': 'table'}) SELECT SUM(total) AS n FROM #ref('totals')");
        missTheFirstNight();
        assertRetryFails("totals", "2024-03-01", "<= DATE '$run.date'");
        assertRetryFails("totals");
        assertThat(project.models().verify()).isPresent();
        assertThat(project.rows("totals")).containsExactly("2024-03-02|10", "2024-03-03|110");
        assertThat(project.rows("SELECT SUM(amount) FROM sales")).containsExactly("111");

        incremental("totals", config, TOTAL + UP_TO);
        finish();
        assertThat(project.rows("totals")).containsExactly(RIGHT_TOTALS);
        assertThat(project.rows("report")).containsExactly("123");
    }

    @Test
    void norWhereOnlyThatModelFailedAndItsDateCanBeGivenUp() throws InterruptedException {
        incremental("sales", "", "SELECT amount FROM src WHERE booked_on = DATE '$run.date'");
        incremental("totals", "", TOTAL + " WHERE NOT EXISTS (SELECT 1 FROM gate)");
        missTheFirstNight();
        Path file =
                UnfinishedRun.readAll(root.resolve("target/teradata")).get(0).file();
        assertRetryFails("totals", "delete " + file);

        OutputFiles.delete(file);
        retry();
        assertThat(project.rows("totals")).containsExactly("2024-03-02|11", "2024-03-03|111");
    }

    @Test
    void aBuildByHandStoresItUnderItsOwnDateAlone() throws InterruptedException {
        incremental("totals", KEYED, TOTAL);
        missTheFirstNight();
        assertRetryFails("-Dteradata.runDate=2024-03-01 -Dteradata.select=totals");
        on(1).attempt("totals", false);
        finish();
        assertThat(project.rows("totals")).containsExactly("2024-03-01|111", "2024-03-02|10", "2024-03-03|111");
    }

    @Test
    void ordinaryReadersNeedNothing() throws InterruptedException {
        String stamped = "SELECT amount, DATE '$run.date' AS built FROM #ref('sales') AS s ";
        incremental("daily", "", stamped + "WHERE booked_on = DATE '$run.date'");
        incremental("stamped", ", 'unique_key': 'amount'", stamped);
        incremental(
                "unseen",
                "",
                stamped
                        + "#if($incremental) WHERE NOT EXISTS (SELECT 1 FROM $this AS t WHERE t.amount = s.amount) #end");
        incremental(
                "arrived",
                ", 'unique_key': 'amount'",
                "SELECT * FROM #ref('sales') #if($incremental) WHERE loaded_at > (SELECT MAX(loaded_at) FROM $this) #end");
        missTheFirstNight();
        finish();
        assertThat(project.rows("daily")).containsExactlyInAnyOrder("1|2024-03-01", "10|2024-03-02", "100|2024-03-03");
        assertThat(project.rows("unseen")).isEqualTo(project.rows("daily"));
        assertThat(project.rows("stamped")).hasSize(3).allMatch(row -> row.endsWith("2024-03-03"));
        assertThat(project.rows("arrived")).hasSize(3);
    }

    @Test
    void theMissedDatesFilesAreWrittenFromItsQueries() throws InterruptedException {
        project.model(
                "staged",
                "#config({'materialized': 'table'}) SELECT amount FROM src WHERE booked_on = DATE '$run.date' AND NOT EXISTS (SELECT 1 FROM gate)");
        exporting("shown", "view", "SELECT amount FROM #ref('staged')");
        exporting("summed", "table", "SELECT SUM(amount) AS amount FROM #ref('sales')" + UP_TO);
        missTheFirstNight();
        finish();
        assertThat(project.read("shown_2024-03-01.csv")).isEqualToNormalizingNewlines("amount\n1\n");
        assertThat(project.read("shown_2024-03-03.csv")).isEqualToNormalizingNewlines("amount\n100\n");
        assertThat(project.read("summed_2024-03-01.csv")).isEqualToNormalizingNewlines("amount\n1\n");
        assertThat(project.rows("shown")).containsExactly("100");
        assertThat(project.rows("summed")).containsExactly("111");
    }

    @Test
    void twoMissedNightsAreEachFinishedByOneEdit() throws InterruptedException {
        exporting("summed", "table", "SELECT SUM(amount) AS amount FROM #ref('sales')" + UP_TO);
        incremental("totals", KEYED, TOTAL);
        on(1).failure("sales");
        on(2).failure("sales");
        on(3).execute("CREATE TABLE gate (n INTEGER)").build();
        assertRetryFails("totals was not built for 2024-03-01", "totals was not built for 2024-03-02");
        assertThat(project.read("summed_2024-03-02.csv").lines()).containsExactly("amount", "11");
        assertThat(project.rows("summed")).containsExactly("111");

        incremental("totals", KEYED, TOTAL + UP_TO);
        finish();
        assertThat(project.rows("totals")).containsExactly(RIGHT_TOTALS);
    }

    @Test
    void aTableWhoseFileCannotBeWrittenStillGetsTheMissedRows() {
        exporting("summed", "table", "SELECT SUM(amount) AS amount FROM #ref('sales')");
        missTheFirstNight();
        assertRetryFails("summed was not built for 2024-03-01");
        assertThat(root.resolve("summed_2024-03-01.csv")).doesNotExist();
        assertThat(project.rows("summed")).containsExactly("111");
    }

    @Test
    void aMarkThatHoldsBackTheModelsOwnDateIsNotMendedByARefresh() throws InterruptedException {
        String query =
                "SELECT amount, booked_on FROM src WHERE booked_on = DATE '$run.date' AND NOT EXISTS (SELECT 1 FROM gate)";
        incremental("sales", "", query + " #if($incremental) AND booked_on > (SELECT MAX(booked_on) FROM $this) #end");
        missTheFirstNight();
        assertRetryFails("sales", "unique_key in the place of that condition");

        incremental("sales", ", 'unique_key': 'amount'", query);
        finish();
        assertThat(project.rows("SELECT SUM(amount) FROM sales")).containsExactly("111");
    }

    @Test
    void aFileThatNoQueryGivesKeepsItsRunUnfinished() throws InterruptedException {
        OutputFiles.delete(root.resolve("src/main/models/sales.sql"));
        exporting(
                "whole",
                "table",
                "SELECT amount, DATE '$run.date' AS built FROM src WHERE NOT EXISTS (SELECT 1 FROM gate)");
        missTheFirstNight();
        assertThat(project.output()).contains("teradata:retry has still");
        assertRetryFails("whole", "-Dteradata.runDate=2024-03-01 -Dteradata.select=whole");
        assertThat(root.resolve("whole_2024-03-01.csv")).doesNotExist();

        on(1).attempt("whole", false);
        finish();
        assertThat(root.resolve("whole_2024-03-01.csv")).exists();
        assertThat(project.rows("SELECT DISTINCT built FROM whole")).containsExactly("2024-03-03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'unique_key': 'amount'"})
    void aHighWaterMarkNeedsAFullRefreshFromAnyFolder(String config) throws InterruptedException, IOException {
        incremental(
                "newer",
                config,
                "SELECT amount, booked_on FROM #ref('sales') #if($incremental) WHERE booked_on > (SELECT MAX(booked_on) FROM $this) #end");
        project.model("report", "#config({'materialized': 'table'}) SELECT SUM(amount) AS n FROM #ref('newer')");
        missTheFirstNight();
        on(3).attempt("newer", true);
        assertRetryFails(
                "mvn teradata:build", "-Dteradata.runDate=2024-03-03 -Dteradata.select=newer -Dteradata.fullRefresh");
        assertThat(on(4).build().output()).contains("teradata:retry has still");
        assertRetryFails("-Dteradata.runDate=2024-03-04");

        Files.move(root.resolve("target"), root.resolve("aside"));
        on(4).attempt("newer", true);
        OutputFiles.delete(root.resolve("target"));
        Files.move(root.resolve("aside"), root.resolve("target"));
        finish();
        assertThat(project.rows("report")).containsExactly("111");
    }

    @Test
    void anAppendedRunningTotalNeedsAKey() throws InterruptedException {
        incremental("totals", "", TOTAL + UP_TO);
        missTheFirstNight();
        assertRetryFails("totals", "unique_key", "mvn teradata:retry");
        assertRetryFails("totals");

        incremental("totals", KEYED, TOTAL + UP_TO);
        finish();
        assertThat(project.rows("totals")).containsExactly(RIGHT_TOTALS);
    }

    @Test
    void soDoesAnAppendThatCopiesOne() throws InterruptedException {
        String copy = "SELECT * FROM #ref('totals') WHERE built = DATE '$run.date'";
        incremental("totals", KEYED, TOTAL + UP_TO);
        incremental("copied", "", copy);
        missTheFirstNight();
        assertRetryFails("copied", "unique_key");

        incremental("copied", REPLACING, copy);
        finish();
        assertThat(project.rows("copied")).containsExactly(RIGHT_TOTALS);
    }

    @Test
    void aTimestampSnapshotGetsTheMissedRowsInItsNextRunAndKeepsNewerOnes() throws InterruptedException {
        project.execute("INSERT INTO src VALUES (10, DATE '2024-03-01')")
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'amount', 'strategy': 'timestamp', 'updated_at': 'at_time'}) SELECT amount, CAST(MAX(booked_on) AS TIMESTAMP(0)) AS at_time FROM #ref('sales') GROUP BY 1");
        missTheFirstNight();
        retry();
        assertThat(project.output()).contains("s has since been built for 2024-03-03");
        on(4).build();
        assertThat(project.rows("SELECT amount, CAST(at_time AS DATE) FROM s"))
                .containsExactlyInAnyOrder("1|2024-03-01", "10|2024-03-02", "100|2024-03-03");
    }

    /** Gives the sales a fourth night, and has the second one fail. */
    private void missTheSecondOfFourNights() {
        project.execute("INSERT INTO src VALUES (1000, DATE '2024-03-04')", "CREATE TABLE gate (n INTEGER)");
        on(1).build().execute("DROP TABLE gate");
        assertThat(on(2).attempt().values()).anyMatch(status -> status.isFailure());
        on(3).execute("CREATE TABLE gate (n INTEGER)").build();
        on(4).build();
    }

    private void balance(String config, String tie, String guard) {
        incremental("balance", config, """
                #if($incremental)
                SELECT 1 AS acct, n.booked_on, n.amount + COALESCE(o.amount, 0) AS amount
                FROM #ref('sales') AS n LEFT JOIN $this AS o ON %s WHERE n.booked_on = DATE '$run.date' %s
                #else
                SELECT 1 AS acct, booked_on, amount FROM #ref('sales') WHERE booked_on = DATE '$run.date'
                #end
                """.formatted(tie, guard));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "AND (o.booked_on IS NULL OR o.booked_on < n.booked_on)"})
    void aBalanceThatAddsToItselfIsLeftAloneUntilItIsBuiltAnew(String guard) throws InterruptedException {
        balance(", 'unique_key': 'acct'", "o.acct = 1", guard);
        project.model("report", "#config({'materialized': 'table'}) SELECT amount FROM #ref('balance')");
        missTheSecondOfFourNights();
        assertRetryFails("balance lacks the rows of 2024-03-02", "-Dteradata.fullRefresh", "each later date");
        assertRetryFails("balance");
        assertThat(project.rows("balance")).containsExactly("1|2024-03-04|1101");

        on(1).attempt("balance", true);
        assertRetryFails("balance");
        for (int day = 2; day <= 4; day++) {
            on(day).attempt("balance", false);
        }
        finish();
        assertThat(project.rows("balance")).containsExactly("1|2024-03-04|1111");
        assertThat(project.rows("report")).containsExactly("1111");
    }

    @Test
    void norIsItsDateAddedAgainAfterItsExportFailed() throws InterruptedException {
        balance(", 'unique_key': 'acct', 'export': {'file': 'b.csv', 'query': 'SELECT * FROM door'}", "o.acct = 1", "");
        on(1).execute("CREATE TABLE gate (n INTEGER)", "CREATE TABLE door (n INTEGER)")
                .build();
        on(2).execute("DROP TABLE door").failure("balance");
        project.execute("CREATE TABLE door (n INTEGER)");
        assertRetryFails("balance already has the rows of 2024-03-02");
        assertThat(project.rows("balance")).containsExactly("1|2024-03-02|11");

        on(1).attempt("balance", true);
        on(2).attempt("balance", false);
        finish();
        assertThat(project.rows("balance")).containsExactly("1|2024-03-02|11");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'unique_key': 'booked_on'"})
    void aBalanceForEachDateIsCarriedForwardOnceItHasAKey(String config) throws InterruptedException {
        balance(config, "o.booked_on = n.booked_on - 1", "");
        missTheSecondOfFourNights();
        if (config.isEmpty()) {
            assertRetryFails("balance", "unique_key");
            balance(", 'unique_key': 'booked_on'", "o.booked_on = n.booked_on - 1", "");
        }
        finish();
        assertThat(project.rows("SELECT amount FROM balance")).containsExactlyInAnyOrder("1", "11", "111", "1111");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE '$run.date.minusDays(1)'", "DATE '$run.date' - 1"})
    void anAppendOfYesterdaysRowsNeedsAKey(String yesterday) throws InterruptedException {
        String query = "SELECT booked_on, amount FROM #ref('sales') WHERE booked_on = " + yesterday;
        incremental("lagging", "", query);
        missTheSecondOfFourNights();
        assertRetryFails("lagging lacks the rows of 2024-03-02", "unique_key");

        incremental("lagging", ", 'unique_key': 'booked_on'", query);
        finish();
        assertThat(project.rows("SELECT amount FROM lagging")).containsExactlyInAnyOrder("1", "10", "100");
    }

    @Test
    void unlessItsInputTakesYesterdaysRowsToo() throws InterruptedException {
        String yesterday = " WHERE booked_on = DATE '$run.date' - 1";
        incremental(
                "sales", "", "SELECT amount, booked_on FROM src" + yesterday + " AND NOT EXISTS (SELECT 1 FROM gate)");
        incremental("lagging", "", "SELECT amount FROM #ref('sales')" + yesterday);
        missTheSecondOfFourNights();
        finish();
        assertThat(project.rows("lagging")).containsExactlyInAnyOrder("1", "10", "100");
    }

    @Test
    void whatStandsBelowAHighWaterMarkWaitsForItsRefresh() throws InterruptedException {
        incremental(
                "newer",
                "",
                "SELECT amount, booked_on FROM #ref('sales') #if($incremental) WHERE amount > (SELECT MAX(amount) FROM $this) #end");
        incremental("totals", KEYED, TOTAL.replace("sales", "newer") + UP_TO);
        exporting("sent", "table", "SELECT amount FROM #ref('newer') WHERE booked_on = DATE '$run.date'");
        exporting("summed", "table", "SELECT total FROM #ref('totals') WHERE built = DATE '$run.date'");
        missTheSecondOfFourNights();
        assertRetryFails("-Dteradata.select=newer -Dteradata.fullRefresh");
        assertThat(root.resolve("sent_2024-03-02.csv")).doesNotExist();

        on(4).attempt("newer", true);
        finish();
        assertThat(project.rows("SELECT total FROM totals")).containsExactlyInAnyOrder("1", "11", "111", "1111");
        assertThat(project.read("sent_2024-03-02.csv").lines()).containsExactly("amount", "10");
        assertThat(project.read("summed_2024-03-03.csv").lines()).containsExactly("total", "111");
        assertThat(project.rows("sent")).containsExactly("1000");
        assertThat(project.rows("summed")).containsExactly("1111");
    }

    @Test
    void aMarkOnAQueryOfAllDatesSoFarNeedsOnlyARefresh() throws InterruptedException {
        incremental(
                "newer",
                ", 'unique_key': 'booked_on'",
                "SELECT booked_on, SUM(amount) AS amount FROM #ref('sales')" + UP_TO
                        + " #if($incremental) AND booked_on > (SELECT MAX(booked_on) FROM $this) #end GROUP BY 1");
        missTheSecondOfFourNights();
        assertRetryFails("-Dteradata.runDate=2024-03-04 -Dteradata.select=newer -Dteradata.fullRefresh");

        on(4).attempt("newer", true);
        finish();
        assertThat(project.rows("SELECT amount FROM newer")).containsExactlyInAnyOrder("1", "10", "100", "1000");
    }

    @Test
    void aMicrobatchNeedsABackfillOfTheMissedDate() throws InterruptedException {
        incremental(
                "batched",
                ", 'incremental_strategy': 'microbatch', 'event_time': 'booked_on', 'batch_size': 'day', 'begin': '2024-03-01'",
                "SELECT booked_on, SUM(amount) AS amount FROM #ref('sales') GROUP BY 1");
        project.model("report", "#config({'materialized': 'table'}) SELECT SUM(amount) AS n FROM #ref('batched')");
        missTheSecondOfFourNights();
        String advice =
                "-Dteradata.runDate=2024-03-04 -Dteradata.select=batched -Dteradata.eventTimeStart=2024-03-02 -Dteradata.eventTimeEnd=2024-03-05";
        assertRetryFails(advice);
        assertThat(project.output()).doesNotContain("Build it again");
        on(4).attempt("batched", false);
        assertRetryFails(advice);

        on(4).attempt(new RunArguments(
                        Map.of("select", "batched", "eventTimeStart", "2024-03-02", "eventTimeEnd", "2024-03-05"))
                .request());
        finish();
        assertThat(project.rows("report")).containsExactly("1111");
    }

    @Test
    void theFilesOfTheDatesInBetweenAreWrittenAgainIfTheyWereShort() throws InterruptedException {
        exporting("summed", "table", "SELECT SUM(amount) AS amount FROM #ref('sales')" + UP_TO);
        exporting("shown", "view", "SELECT amount FROM #ref('summed')");
        exporting("daily", "table", "SELECT amount FROM #ref('sales') WHERE booked_on = DATE '$run.date'");
        missTheSecondOfFourNights();
        OutputFiles.delete(root.resolve("daily_2024-03-03.csv"));
        finish();
        for (int day = 1; day <= 4; day++) {
            for (String name : List.of("summed", "shown")) {
                assertThat(project.read(name + "_2024-03-0" + day + ".csv").lines())
                        .containsExactly("amount", "1".repeat(day));
            }
        }
        assertThat(project.rows("shown")).containsExactly("1111");
        assertThat(root.resolve("daily_2024-03-03.csv")).doesNotExist();
    }

    @Test
    void aBalanceWhoseOwnNightFailedTakesOneRefreshIfThatGivesAllItsRows() throws InterruptedException {
        incremental("sales", "", "SELECT amount, booked_on FROM src WHERE booked_on = DATE '$run.date'");
        incremental("balance", ", 'unique_key': 'acct'", """
                SELECT 1 AS acct, SUM(amount) #if($incremental) + (SELECT MAX(amount) FROM $this) #end AS amount FROM #ref('sales')
                WHERE booked_on #if($incremental) = #else <= #end DATE '$run.date' AND NOT EXISTS (SELECT 1 FROM gate)
                """);
        missTheSecondOfFourNights();
        assertRetryFails("-Dteradata.runDate=2024-03-04 -Dteradata.select=balance -Dteradata.fullRefresh");
        assertThat(project.rows("balance")).containsExactly("1|1101");

        on(4).attempt("balance", true);
        finish();
        assertThat(project.rows("balance")).containsExactly("1|1111");
    }

    @Test
    void aBalanceWithNoLaterDateIsSimplyRetried() throws InterruptedException {
        balance(", 'unique_key': 'acct'", "o.acct = 1", "");
        on(1).execute("CREATE TABLE gate (n INTEGER)").build().execute("DROP TABLE gate");
        on(2).failure("sales");
        on(3).failure("sales");
        project.execute("CREATE TABLE gate (n INTEGER)");
        finish();
        assertThat(project.rows("balance")).containsExactly("1|2024-03-03|111");
    }
}
