package io.teradatamodels.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The facade as a program meets it: with its defaults, and no Maven. */
class TeradataModelsTest {
    @TempDir
    Path folder;

    private Path root;
    private Configuration configuration;

    @BeforeEach
    void writeProject() {
        root = folder.resolve("rentals");
        configuration = TeradataModels.configure(root);
        write("src/main/seeds/trips.csv", "id,minutes\n1,10\n2,25\n");
        write(
                "src/main/models/totals.sql",
                "#config({'materialized': 'table'}) SELECT SUM(minutes) AS total FROM #ref('trips')");
    }

    private void write(String path, String text) {
        OutputFiles.write(root.resolve(path), text);
    }

    private List<String> total() {
        return configuration
                .load()
                .show(RowSource.query("SELECT total FROM #ref('totals')"), 1)
                .get(1);
    }

    @Test
    void buildsAFolderWithNoFurtherSetting() throws InterruptedException {
        TeradataModels models = configuration.load();
        assertThat(models.compile().summary()).isEqualTo("Compiled 1 seed, 1 model.");
        assertThat(models.list(Selection.of("+totals"))).containsExactly("trips", "totals");

        RunResult result = models.build(Selection.ALL, Flags.NONE);
        assertThat(result.succeeded()).isTrue();
        assertThat(result.nodes()).extracting(NodeResult::name).containsExactly("trips", "totals");
        assertThat(models.project().target().schema().text()).isEqualTo("rentals");
        assertThat(total()).containsExactly("35");
        assertThat(models.docs(false))
                .isEqualTo(root.resolve("target/teradata/docs/index.html"))
                .exists();
    }

    @Test
    void givesAFailureAsAValueAndRetriesIt() throws InterruptedException {
        write(
                "src/main/models/totals.sql",
                "#config({'materialized': 'table'}) SELECT SUM(minutes / 0) AS total FROM #ref('trips')");
        RunResult result = configuration.load().build(Selection.ALL, Flags.NONE);
        assertThat(result.failures()).extracting(NodeResult::name).containsExactly("totals");
        assertThat(configuration.load().verify()).isEqualTo(result.failure()).isPresent();

        write(
                "src/main/models/totals.sql",
                "#config({'materialized': 'table'}) SELECT MAX(minutes) AS total FROM #ref('trips')");
        assertThat(configuration.load().retry().nodes())
                .extracting(NodeResult::name)
                .containsExactly("totals");
        assertThat(configuration.load().verify()).isEmpty();
        assertThat(total()).containsExactly("25");
    }

    @Test
    void checksWithoutWritingAnything() {
        write("src/main/models/totals.sql", "SELECT minuets FROM #ref('trips')");
        assertThat(configuration.load().check())
                .singleElement()
                .asString()
                .contains("src/main/models/totals.sql:1:8", "minutes");
        assertThat(root.resolve("target")).doesNotExist();
    }

    @Test
    void buildsNothingOnceItIsCancelledAndLeavesTheRunToARetry() throws InterruptedException {
        TeradataModels models = configuration.load();
        models.cancel();
        assertThat(models.build(Selection.ALL, Flags.NONE).nodes())
                .extracting(NodeResult::status)
                .doesNotContain(Status.SUCCESS);
        assertThat(configuration.load().retry().succeeded()).isTrue();
        assertThat(total()).containsExactly("35");
    }

    @Test
    void aRunThatIsCancelledBetweenTwoNodesHasNotSucceeded() throws InterruptedException {
        AtomicReference<TeradataModels> models = new AtomicReference<>();
        Thread canceller = new Thread(() -> assertThatCode(models.get()::cancel).doesNotThrowAnyException());
        Consumer<String> cancelAfterTheSeed = line -> {
            if (line.startsWith("1/2")) {
                canceller.start();
                // It waits for the run to end, once it has stopped it.
                while (canceller.isAlive() && canceller.getState() != Thread.State.TIMED_WAITING) {
                    Thread.onSpinWait();
                }
            }
        };
        models.set(configuration
                .console(new Console(cancelAfterTheSeed, line -> {}, line -> {}))
                .load());
        RunResult result = models.get().build(Selection.ALL, Flags.NONE);
        canceller.join();
        assertThat(result.nodes()).extracting(NodeResult::status).containsExactly(Status.SUCCESS, Status.SKIPPED);
        assertThat(result.succeeded()).isFalse();
        assertThat(result.failure()).contains("The run was cancelled.");
    }

    @Test
    void saysWhatOnlyMavenWouldSupply() {
        write("profiles.yml", "rentals: {outputs: {prod: {type: teradata, schema: rentals, server_id: warehouse}}}");
        assertThatThrownBy(() -> configuration.target("prod").load().compile())
                .hasMessageContaining("Configuration.servers");
    }

    @Test
    void refusesAFolderThatHoldsNoProject() {
        assertThatThrownBy(
                        () -> TeradataModels.configure(folder.resolve("rentls")).load())
                .hasMessageContaining("There is no project in");
        assertThat(folder.resolve("rentls")).doesNotExist();
    }

    @Test
    void retriesAMissedNightWithItsOwnDateWhateverIsConfigured() throws InterruptedException {
        String model =
                "#config({'materialized': 'table'}) SELECT CAST(DATE '$run.date' AS CHAR(10)) AS total FROM #ref('%s')";
        write("src/main/models/totals.sql", model.formatted("tirps"));
        assertThatThrownBy(() ->
                        configuration.runDate(LocalDate.of(2024, 3, 1)).load().build(Selection.ALL, Flags.NONE))
                .isInstanceOf(DiagnosticException.class);
        write("src/main/models/totals.sql", model.formatted("trips"));
        assertThat(configuration
                        .runDate(LocalDate.of(2024, 3, 2))
                        .load()
                        .retry()
                        .succeeded())
                .isTrue();
        assertThat(total()).containsExactly("2024-03-01");
    }

    @Test
    void doesNotVerifyABuildThatNeverReachedItsNodes() throws InterruptedException {
        configuration.load().build(Selection.ALL, Flags.NONE);
        write("src/main/models/broken.sql", "SELECT * FROM #ref('missing')");
        assertThatThrownBy(() -> configuration.load().build(Selection.ALL, Flags.NONE))
                .isInstanceOf(DiagnosticException.class);
        assertThat(configuration.load().verify()).get().asString().contains("stopped before its first node");

        OutputFiles.delete(root.resolve("src/main/models/broken.sql"));
        configuration.load().build(Selection.of("trips"), Flags.NONE);
        assertThat(configuration.load().verify()).isEmpty();
    }

    @Test
    void abortsItsRequestsWhenItsThreadIsInterrupted() {
        write("src/main/models/totals.sql", """
    #config({'materialized': 'table'})
    SELECT MAX(a.day_of_calendar * 1.5 + b.day_of_calendar - c.day_of_calendar) AS total
    FROM Sys_Calendar.Calendar AS a CROSS JOIN Sys_Calendar.Calendar AS b CROSS JOIN Sys_Calendar.Calendar AS c""");
        Thread builder = Thread.currentThread();
        Interceptor interrupter = Interceptor.watching(sql -> {
            if (sql.startsWith("INSERT") && sql.contains("Sys_Calendar")) {
                builder.interrupt();
                // The cancel is to come before the driver has the request, which is when it would be dropped.
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        });
        TeradataModels models = configuration
                .connections((driver, url, properties) -> interrupter.apply(driver.connect(url, properties)))
                .load();
        assertThatThrownBy(() -> models.build(Selection.of("totals"), Flags.NONE))
                .isInstanceOf(InterruptedException.class);
        assertThat(configuration.load().verify()).isPresent();
    }

    @Test
    void makesTheTableOfLeasesAgainIfARunOfTheFirstReleaseHasDroppedIt() throws InterruptedException, SQLException {
        TeradataModels models = configuration.load();
        assertThat(models.build(Selection.ALL, Flags.NONE).failures()).isEmpty();
        dropLeases();
        assertThat(models.build(Selection.ALL, Flags.NONE).failures()).isEmpty();
    }

    private void dropLeases() throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:teradata-local:" + root.resolve("target/teradata/local.duckdb"));
                java.sql.Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE rentals.tdm_leases_1");
        }
    }
}
