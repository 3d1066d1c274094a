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

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunThatDidNotCompileOwesOnlyWhatItSelects(boolean laterNightIsWhole) throws Exception {
        totals(", 'unique_key': 'd'");
        project.model("other", "SELECT n FROM src");
        night(1).build();
        project.model("other", "SELECT n FROM #ref('typo')");
        assertThatThrownBy(() -> atomic.attempt("other")).hasMessageContaining("typo");
        project.model("other", "SELECT n + 1 AS n FROM src");

        night(2).attempt(laterNightIsWhole ? "" : "t a");
        assertThat(project.output()).doesNotContain("has still to apply");
        atomic.rollback();
        retry();

        assertThat(project.rows("a")).containsExactly("1|10");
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

    /** A night that reads its own date, through a table, into a model with a key.  */
    private void withKeyedModel() {
        project.execute(
                "CREATE MULTISET TABLE txn (d INTEGER, id INTEGER)",
                "CREATE TABLE gate (n INTEGER)",
                "INSERT INTO txn SELECT 1, 1; INSERT INTO txn SELECT 2, 1; INSERT INTO txn SELECT 2, 2; INSERT INTO txn SELECT 2, 3;"
                        + "INSERT INTO txn SELECT 3, 1; INSERT INTO txn SELECT 3, 2; INSERT INTO txn SELECT 4, 1");
        project.model(
                        "t",
                        "#config({'materialized': 'table', 'export': 'out/t_${run.date}.csv'}) SELECT d, id FROM txn WHERE d = EXTRACT(DAY FROM DATE '$run.date') AND NOT EXISTS (SELECT 1 FROM gate)")
                .model("m", "#config({'materialized': 'incremental', 'unique_key': 'id'}) SELECT id, d FROM #ref('t')")
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all', 'snapshot_time': 'run_date'}) SELECT id, d FROM #ref('m')");
    }

    private void run(int day, boolean isAtomic) {
        night(day);
        if (isAtomic) {
            atomic.build();
        } else {
            project.build();
        }
    }

    private void miss(int day, boolean isAtomic) {
        night(day).project().execute("RENAME TABLE gate TO away");
        assertThat(isAtomic ? atomic.attempt("") : project.attempt()).containsValue(Status.ERROR);
        project.execute("RENAME TABLE away TO gate");
    }

    @Test
    void aRollbackDoesNotLeaveAMissedNightsRowsOverTheNext() throws Exception {
        withKeyedModel();
        miss(2, true);
        run(3, true);
        retry();

        assertThatThrownBy(atomic::rollback).hasMessageContaining("only built that date again");
        assertThat(project.rows("m")).containsExactly("1|3", "2|3", "3|2");

        night(3);
        assertThat(atomic.rollback().rows("m")).containsExactly("1|2", "2|2", "3|2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRetryTakesNothingBackThatLaterNightsHaveBuilt(boolean isAtomic) throws Exception {
        withKeyedModel();
        project.model(
                "total",
                "#config({'materialized': 'table'}) SELECT COUNT(*) AS n, DATE '$run.date' AS built FROM #ref('m')");
        miss(2, isAtomic);
        elsewhere(() -> run(3, isAtomic));
        elsewhere(() -> run(4, isAtomic));

        // The date chooses the run, and must not become that of the later ones.
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        assertThat(project.retry().succeeded()).as(project::output).isTrue();
        assertThat(project.rows("m")).containsExactly("1|4", "2|3", "3|2");
        assertThat(project.rows("t")).containsExactly("4|1");
        assertThat(project.rows("total")).containsExactly("3|2024-03-04");
        assertThat(project.read("out/t_2024-03-02.csv").lines()).containsExactlyInAnyOrder("d,id", "2,1", "2,2", "2,3");
        assertThat(project.output())
                .contains("s has since been built for 2024-03-04")
                .doesNotContain("shares this build folder");
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void aNightThatWasRolledBackOrBuiltNoRowsIsNotAppliedAgain() throws Exception {
        withKeyedModel();
        miss(2, true);
        elsewhere(() -> run(3, true));
        elsewhere(atomic::rollback);
        elsewhere(() ->
                night(4).project().attempt(new BuildRequest(new Selection("t m", ""), Flags.of(Flags.Flag.EMPTY))));
        retry();
        assertThat(project.rows("m")).containsExactly("1|2", "2|2", "3|2");
        assertThat(project.rows("SELECT DISTINCT d FROM t")).containsExactly("2");
    }

    @Test
    void aDateThatWasRolledBackLeavesTheLaterOnesToARetryWhenItIsBuiltAgain() throws Exception {
        withKeyedModel();
        OutputFiles.delete(project.root.resolve("src/main/snapshots"));
        run(1, true);
        run(2, true);
        atomic.rollback();
        run(3, true);
        run(2, true);
        assertThat(project.output()).contains("teradata:retry has still to apply the rows of the run for 2024-03-03");
        retry();
        assertThat(project.rows("m")).containsExactly("1|3", "2|3", "3|2");
    }

    @Test
    void aLaterRunIsAppliedAgainWithItsOwnVars() throws Exception {
        withKeyedModel();
        OutputFiles.delete(project.root.resolve("src/main/snapshots"));
        project.model(
                "t",
                "#config({'materialized': 'table'}) SELECT d, id FROM txn WHERE d = $vars.day AND NOT EXISTS (SELECT 1 FROM gate)");
        project.vars = "{day: 2}";
        miss(1, false);
        project.vars = "{day: 3}";
        elsewhere(() -> run(1, false));
        project.vars = "";
        retry();
        assertThat(project.rows("m")).containsExactly("1|3", "2|3", "3|2");
        assertThat(project.rows("SELECT DISTINCT d FROM t")).containsExactly("3");
    }

    @Test
    void aScriptDoesNotReadWhatALaterNightHasStaged() throws Exception {
        project.execute(
                        "CREATE MULTISET TABLE stg (d DATE)",
                        "CREATE MULTISET TABLE hist (d DATE)",
                        "CREATE TABLE gate (n INTEGER)")
                .file(
                        "src/main/scripts/10_stage.bteq",
                        "DELETE FROM stg;\nINSERT INTO stg VALUES (DATE '${run.date}');")
                .file(
                        "src/main/scripts/20_hist.bteq",
                        "SELECT 1 FROM gate;\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 4\nINSERT INTO hist SELECT d FROM stg;");
        night(2).project().failure("20_hist");
        project.execute("INSERT INTO gate VALUES (1)");
        elsewhere(() -> run(3, false));
        assertThatThrownBy(this::retry).hasMessageContaining("10_stage has since been built for 2024-03-03");
        assertThat(project.rows("hist")).containsExactly("2024-03-03");
    }

    @Test
    void aRetryHasNothingToDoOnceTheNextNightHasFinishedItsRun() throws Exception {
        withLastSteps();
        project.model(
                "m",
                "#config({'materialized': 'incremental', 'unique_key': 'id'}) SELECT 1 AS id, n, DATE '$run.date' AS d FROM #ref('t')");
        night(2);
        killAt("t first");
        elsewhere(() -> night(3).build());
        project.runDate = Optional.empty();
        assertThat(project.retry().nodes()).as(project::output).isEmpty();
        assertThat(project.rows("m")).containsExactly("1|30|2024-03-03");
        assertThat(project.read("out/t_2024-03-02.csv")).contains("20");
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void aHookThatFailedOutlastsItsRunInTheJournal() throws Exception {
        totals(", 'post_hook': \"INSERT INTO audit VALUES ('$run.date')\"");
        project.execute("DROP TABLE audit");
        assertThat(night(2).attempt("")).containsEntry("a", Status.ERROR);
        project.execute(AUDIT);
        elsewhere(() -> night(3).build());
        retry();
        assertThat(project.rows("audit")).containsExactly("2024-03-02", "2024-03-03");
        assertThat(project.rows("a")).containsExactly("2|20", "3|30");
        assertThat(project.rows("SELECT run_id FROM tdm_journal_1 WHERE run_state = 'left'"))
                .isEmpty();
    }

    @Test
    void theLedgerKeepsOneNoteOfARunThatIsRepeated() {
        totals(", 'unique_key': 'd'");
        night(1).project().build().build().build().build();
        // That of the last build but one goes with the next.
        assertThat(project.rows("SELECT run_id FROM tdm_ledger_1 WHERE relation_kind = 'run'"))
                .hasSize(2);
    }

    @Test
    void aReleaseThatRenamesFinishesTheNightThatTheEarlierOneMissed() throws Exception {
        withKeyedModel();
        OutputFiles.delete(project.root.resolve("src/main/snapshots"));
        run(1, true);
        miss(2, true);
        Path models = project.root.resolve("src/main/models");
        Files.move(models.resolve("m.sql"), models.resolve("b.sql"));
        project.properties("models: [{name: b, renamed_from: m}]");
        elsewhere(() -> assertThat(night(3).build().output()).contains("A run for 2024-03-02 has not finished"));
        elsewhere(() -> assertThat(night(4).build().output()).doesNotContain("has not finished"));

        Files.move(models.resolve("b.sql"), models.resolve("m.sql"));
        project.properties("models: []").runDate = Optional.empty();
        assertThat(project.retry().succeeded()).isFalse();
        assertThat(project.output()).contains("teradata:retry -Dteradata.state=");

        Files.move(models.resolve("m.sql"), models.resolve("b.sql"));
        project.properties("models: [{name: b, renamed_from: m}]");
        retry();
        assertThat(project.rows("b")).containsExactly("1|4", "2|3", "3|2");
    }
}
