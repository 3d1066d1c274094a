package io.teradatamodels.atomic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.engine.request.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The runs, retries and rollbacks of one target know of each other, though each has a folder of its own, as on CI agents. */
class AnotherFolderTest {
    private static final String AUDIT = "CREATE MULTISET TABLE audit (step VARCHAR(20))";

    @TempDir
    Path root;

    private TestProject project;
    private AtomicProject atomic;

    @BeforeEach
    void open() {
        project = new TestProject(root.resolve("shop"))
                .inMemory()
                .source("n INTEGER", "10")
                .execute(AUDIT);
        project.threads = 1;
        atomic = new AtomicProject(project);
        project.model("t", "#config({'materialized': 'table'}) SELECT n FROM src");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private void totals(String config) {
        project.model(
                "a",
                "#config({'materialized': 'incremental'" + config
                        + "}) SELECT EXTRACT(DAY FROM DATE '$run.date') AS d, n FROM #ref('t')");
    }

    private AtomicProject night(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        project.sourceRows(day + "0");
        return atomic;
    }

    /** Does a command with no date, in a folder that knows of no run. */
    private void elsewhere(Runnable command) throws IOException {
        Path own = project.root.resolve("target");
        Path aside = root.resolve("aside");
        project.runDate = Optional.empty();
        Files.move(own, aside);
        try {
            command.run();
        } finally {
            OutputFiles.delete(own);
            Files.move(aside, own);
        }
    }

    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        assertThat(project.retry().succeeded()).as(project::output).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRollbackSeesTheNightThatFailedSince(boolean isAtomic) throws Exception {
        totals("");
        night(1).build();
        night(2).project().execute("RENAME TABLE src TO away");
        assertThat(isAtomic ? atomic.attempt("") : project.attempt()).containsValue(Status.ERROR);

        elsewhere(() -> assertThatThrownBy(atomic::rollback)
                .hasMessageContaining("the run for 2024-03-02")
                .hasMessageContaining("did not finish"));
        assertThat(project.rows("a")).containsExactly("1|10");

        project.execute("RENAME TABLE away TO src");
        retry();
        assertThat(project.rows("SELECT run_id FROM tdm_journal_1 WHERE row_kind = 'unfinished'"))
                .isEmpty();
    }

    @Test
    void testsThatFailAfterAReleaseDoNotStopItsRollback() throws IOException {
        night(1).build();
        night(2).build();
        project.file("src/test/sql/bad.sql", "SELECT n FROM #ref('t')");
        assertThat(project.attempt(BuildRequest.test(new Selection("", ""), Flags.NONE)))
                .containsValue(Status.FAIL);
        elsewhere(atomic::rollback);
        assertThat(project.rows("t")).containsExactly("10");
    }

    @Test
    void aRetryBuildsAllOfARunThatWasRolledBack() throws Exception {
        totals(", 'post_hook': \"INSERT INTO audit VALUES ('a')\"");
        night(1).build();
        project.execute("DROP TABLE audit");
        assertThat(night(2).attempt("")).containsEntry("t", Status.SUCCESS).containsEntry("a", Status.ERROR);
        project.execute(AUDIT);
        elsewhere(atomic::rollback);

        retry();
        assertThat(project.rows("a")).containsExactly("1|10", "2|20");
        assertThat(project.rows("audit")).containsExactly("a");
    }

    @Test
    void aRetryBuildsWhatARunThatWasRolledBackHadBuiltForIt() throws Exception {
        totals("");
        night(1).build();
        night(2).project().execute("RENAME TABLE src TO away");
        atomic.attempt("");
        project.execute("RENAME TABLE away TO src");
        night(3).build();
        elsewhere(atomic::rollback);

        project.sourceRows("20");
        retry();
        assertThat(project.rows("a")).containsExactly("1|10", "2|20");
    }

    /** Kills a run just before the first request that has some text. */
    private void killAt(String text) {
        AtomicBoolean dead = new AtomicBoolean();
        project.connections = new Interceptor() {
            @Override
            protected Object intercept(Connection session, String sql, Request request) throws SQLException {
                if (!dead.get() && (sql.contains("\"relation\"") || !sql.contains(text))) {
                    return request.send();
                }
                dead.set(true);
                session.close();
                throw new SQLException("The link broke.", "08S01", 804);
            }
        };
        atomic.attempt("");
        project.connections = UnaryOperator.identity();
        assertThat(dead).isTrue();
    }

    private void withLastSteps() {
        String hooks =
                "'post_hook': [\"INSERT INTO audit VALUES ('%1$s first $run.date')\", \"INSERT INTO audit VALUES ('%1$s last $run.date')\"]";
        project.model(
                "t",
                "#config({'materialized': 'table', 'export': 'out/t_${run.date}.csv', " + hooks.formatted("t")
                        + "}) SELECT n FROM src");
        totals(", " + hooks.formatted("a"));
    }

    @ParameterizedTest
    @CsvSource({"'TO \"shop\".\"a\"', true", "t last, true", "a last, true", "t last, false"})
    void theNextRunDoesTheLastStepsOfOneThatWasKilled(String request, boolean nextNightFirst) throws Exception {
        withLastSteps();
        night(1).build();
        night(2);
        killAt(request);
        if (nextNightFirst) {
            elsewhere(() -> night(3).build());
            assertThat(project.rows("SELECT step FROM audit WHERE step LIKE '%-02'"))
                    .hasSize(4);
            assertThat(project.read("out/t_2024-03-02.csv")).contains("20");
        } else {
            retry();
        }
        assertThat(project.rows("SELECT step FROM audit WHERE step LIKE '%-02'"))
                .containsExactly("a first 2024-03-02", "a last 2024-03-02", "t first 2024-03-02", "t last 2024-03-02");
        assertThat(project.rows("SELECT n FROM a WHERE d = 2")).containsExactly("20");
    }

    @Test
    void aRetryAfterTheNextNightDoesNotRepeatThem() throws InterruptedException {
        withLastSteps();
        night(1).build();
        night(2);
        killAt("t first");
        night(3).build();
        retry();
        assertThat(project.rows("SELECT step FROM audit WHERE step LIKE '%-02'"))
                .hasSize(4);
        assertThat(project.rows("a")).containsExactly("1|10", "2|20", "3|30");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHookWithASecretIsNotStoredAndIsLeftToTheRetry(boolean nextNightFirst) throws InterruptedException {
        project.environment.put("DBT_ENV_SECRET_KEY", "swordfish");
        totals(", 'post_hook': \"INSERT INTO audit VALUES ('swordfish')\"");
        night(1);
        killAt("INSERT INTO audit");
        assertThat(project.rows("SELECT json_text FROM tdm_journal_1")).noneMatch(text -> text.contains("swordfish"));
        if (nextNightFirst) {
            assertThatThrownBy(() -> night(2).build()).hasMessageContaining("Could not finish a post-hook of shop.a");
            atomic.build();
        }
        retry();
        assertThat(project.rows("audit")).hasSize(nextNightFirst ? 2 : 1);
    }

    @Test
    void aRollbackGoesOnWhereWhatTheRunCreatedHasBeenPruned() {
        night(1).build();
        project.model("extra", "#config({'materialized': 'table'}) SELECT n FROM src")
                .model("seen", "SELECT n FROM src");
        night(2).build();
        OutputFiles.delete(project.root.resolve("src/main/models/extra.sql"));
        OutputFiles.delete(project.root.resolve("src/main/models/seen.sql"));
        project.models().prune(new PruneRequest(true, false, Set.of()));
        assertThat(project.objects()).doesNotContain("extra", "seen");
        atomic.rollback();
        assertThat(project.rows("t")).containsExactly("10");
    }
}
