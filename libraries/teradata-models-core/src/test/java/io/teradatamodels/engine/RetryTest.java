package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.project.Kind;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryTest {
    private static final String TABLE = "#config({'materialized': 'table'})";
    private static final String APPEND = "#config({'materialized': 'incremental'})";

    @TempDir
    Path root;

    @AutoClose
    private TestProject project;

    /** The model "risky" fails while src holds a zero, and "reader" reads it. */
    @BeforeEach
    void createProject() {
        project = new TestProject(root)
                .source("n INTEGER", "0")
                .model("fine", TABLE + "SELECT '$run.date' AS d")
                .model("risky", TABLE + "SELECT '$run.date' AS d FROM src WHERE 1 / n = 1")
                .model("reader", TABLE + "SELECT '$run.date' AS d FROM #ref('risky')");
    }

    private TestProject on(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        return project;
    }

    private void mend() {
        project.sourceRows("1");
    }

    private Optional<String> attemptRetry() {
        project.runDate = Optional.empty();
        project.console.clear();
        try {
            return project.retry().failure();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    private void retry() {
        assertThat(attemptRetry()).as(project::output).isEmpty();
    }

    private void assertNothingToRetry() {
        retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    private void assertDates(String fine, String risky, String reader) {
        assertThat(project.rows("SELECT f.d, k.d, r.d FROM fine f, risky k, reader r"))
                .containsExactly("2024-03-" + fine + "|2024-03-" + risky + "|2024-03-" + reader);
    }

    @Test
    void aFailedNightOutlivesUnrelatedCommands() {
        project.file("profiles.yml", "shop: {outputs: {other: {type: local, schema: other}}}")
                .properties("models: [{name: fine, columns: [{name: d, tests: [not_null]}]}]");
        project.results = Optional.of(root.resolve("kept"));
        on(2).failure("risky");
        on(9).attempt("fine", false);
        project.attempt(new BuildRequest(Selection.ALL, EnumSet.of(Kind.TEST), Flags.NONE, false));
        assertThatThrownBy(() -> project.attempt("fnie", false)).hasMessageContaining("Did you mean 'fine'?");
        TeradataModels compiled = on(1).models();
        compiled.compilation();
        compiled.postpone(new BuildRequest(new Selection("fnie", ""), Flags.NONE), false);
        on(9).target = Optional.of("othre");
        assertThatThrownBy(project::attempt).hasMessageContaining("has no target");
        project.target = Optional.of("other");
        project.attempt("fine", false);
        project.target = Optional.empty();
        mend();
        retry();
        assertDates("09", "02", "02");
    }

    @Test
    void aNodeThatWasMendedByHandIsNotBuiltAgainWhereverItsResultsWent() {
        project.model("risky", APPEND + "SELECT '$run.date' AS d FROM src WHERE 1 / n = 1");
        project.results = Optional.of(root.resolve("kept"));
        on(2).failure("risky");
        mend();
        project.results = Optional.empty();
        project.attempt("risky", false);
        project.results = Optional.of(root.resolve("kept"));
        retry();
        assertDates("02", "02", "02");
        assertNothingToRetry();
    }

    @Test
    void aNightThatDidNotCompileIsRunWithItsSelection() {
        mend();
        on(1).build().model("broken", "SELECT nope FROM #ref('fine')");
        assertThatThrownBy(() -> on(2).attempt("risky+", false)).isInstanceOf(DiagnosticException.class);
        assertThatThrownBy(this::retry).hasMessageContaining("nope");
        OutputFiles.delete(root.resolve("src/main/models/broken.sql"));
        retry();
        assertDates("01", "02", "02");
        assertNothingToRetry();
    }

    @Test
    void aNightWithoutItsProfileOrItsLogonIsKept() {
        mend();
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, threads: \"{{ env_var('THREADS') }}\"}}}");
        assertThatThrownBy(on(2)::attempt).hasMessageContaining("THREADS");
        project.environment.put("THREADS", "1");
        project.connections = Interceptor.refusing("QUERY_BAND", 1, 3523);
        assertThatThrownBy(() -> on(3).attempt("fine", false)).hasMessageContaining("3523");
        project.connections = UnaryOperator.identity();
        retry();
        assertDates("03", "02", "02");
    }

    @Test
    void twoNightsAreFinishedInOrderAndTheSameInputIsAppendedOnce() {
        project.model("dated", APPEND + "SELECT '$run.date' AS d FROM src WHERE 1 / n = 1")
                .model("undated", APPEND + "SELECT n FROM src WHERE 1 / n = 1");
        on(2).failure("risky");
        on(3).failure("risky");
        on(3).failure("risky");
        assertThat(attemptRetry()).isPresent();
        assertThat(project.output()).contains("Still waiting: the run for 2024-03-03");
        mend();
        retry();
        assertDates("03", "03", "03");
        assertThat(project.rows("dated")).containsExactly("2024-03-02", "2024-03-03");
        assertThat(project.rows("undated")).containsExactly("1");
        assertThat(root.resolve("target/teradata").resolve(UnfinishedRun.FOLDER))
                .isEmptyDirectory();
    }

    @Test
    void aLaterBuildMakesAFailureMootButAnEarlierOrEmptyOneDoesNot() {
        on(2).failure("risky");
        mend();
        on(1).build();
        on(3).attempt(new BuildRequest(Selection.ALL, Flags.of(Map.of("empty", "true"))));
        on(1).attempt("fine", false);
        retry();
        assertDates("01", "02", "02");

        project.sourceRows("0");
        on(4).failure("risky");
        project.model("broken", "SELECT nope FROM #ref('fine')");
        assertThatThrownBy(on(5)::attempt).hasMessageContaining("nope");
        OutputFiles.delete(root.resolve("src/main/models/broken.sql"));
        mend();
        assertThat(on(6).build().output()).contains("what the run for 2024-03-04 on 'local' left unfinished");
        assertNothingToRetry();
        assertDates("06", "06", "06");
    }

    @Test
    void aReaderThatWasBuiltFromTheOldRowsIsRebuiltOnlyForTheSameDate() {
        project.model("reader", TABLE + "SELECT d FROM #ref('risky')")
                .model("later", TABLE + "SELECT '$run.date' AS d FROM #ref('risky')");
        mend();
        on(1).build().sourceRows("0");
        on(2).failure("risky");
        project.attempt("reader", false);
        on(3).attempt("later", false);
        mend();
        retry();
        assertDates("02", "02", "02");
        assertThat(project.rows("later")).containsExactly("2024-03-03");
        assertThat(project.output()).contains("later has since been built for 2024-03-03");
    }

    @Test
    void aFailedEndHookIsRunAgainWithItsDate() {
        mend();
        on(2).file("project.yml", "on-run-end: INSERT INTO nights VALUES ('$run.date')")
                .failure("on-run-end-1");
        assertThat(attemptRetry()).isPresent();
        project.execute("CREATE MULTISET TABLE nights (d VARCHAR(10))");
        on(9).attempt("fine", false);
        retry();
        assertThat(project.rows("nights")).containsExactly("2024-03-02", "2024-03-09");
        assertNothingToRetry();
    }

    @Test
    void neverSucceedsOnANodeThatIsGone() {
        on(2).failure("risky");
        mend();
        OutputFiles.delete(root.resolve("src/main/models/reader.sql"));
        assertThatThrownBy(this::retry).hasMessageContaining("model.shop.reader");
        assertThat(project.rows("risky")).containsExactly("2024-03-02");
        assertThatThrownBy(this::retry).hasMessageContaining("model.shop.reader");
        on(3).build();
        assertNothingToRetry();
    }

    @Test
    void aTestThatFailsOnlyInARetryIsStillOwed() {
        project.model("gauge", TABLE + "SELECT n FROM src").properties("""
                        models:
                          - name: gauge
                            config: {test_before_publish: false}
                            columns: [{name: n, tests: [accepted_values: {values: [0], quote: false}]}]
                        """);
        project.connections = Interceptor.refusing("gauge__tdm", 1, 2644);
        on(2).attempt("gauge", false);
        mend();
        assertThat(attemptRetry()).isPresent();
        assertThat(attemptRetry()).isPresent();
    }

    @Test
    void aTestThatWasEditedRunsInThePlaceOfTheOneThatFailed() {
        String yaml =
                "models: [{name: gauge, config: {test_before_publish: false}, columns: [{name: n, tests: [accepted_values: {values: [%d], quote: false}]}]}]";
        project.model("gauge", TABLE + "SELECT 1 AS n").properties(yaml.formatted(7));
        on(2).attempt("gauge", false);

        project.properties(yaml.formatted(8));
        assertThat(attemptRetry()).isPresent();
        project.properties(yaml.formatted(1));
        assertThat(attemptRetry()).isEmpty();
        assertNothingToRetry();
    }

    @Test
    void aRefusedFullRefreshIsRefusedAgain() {
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, protected: true}}}");
        assertThatThrownBy(() -> project.attempt("", true)).hasMessageContaining("must name its nodes");
        assertThatThrownBy(this::retry).hasMessageContaining("must name its nodes");
        project.attempt("fine", true);
        assertNothingToRetry();
    }

    @Test
    void failuresOnTwoTargetsNeedAChoice() {
        project.file("profiles.yml", "shop: {outputs: {other: {type: local, schema: other}}}");
        on(2).failure("risky");
        project.target = Optional.of("other");
        project.failure("risky");
        project.target = Optional.empty();
        assertThatThrownBy(this::retry).hasMessageContaining("several targets: local, other");
        mend();
        project.target = Optional.of("local");
        retry();
        assertDates("02", "02", "02");
    }

    @Test
    void aPostponedLifecycleRunMustPassItsUnitTests() {
        mend();
        project.file(
                "src/test/unit/u.yml", "unit_tests: [{name: u, model: fine, given: [], expect: {rows: [{d: never}]}}]");
        on(2).models().postpone(new BuildRequest(Selection.ALL, Flags.NONE), true);
        assertThatThrownBy(this::retry).hasMessageContaining("Unit tests failed");
        OutputFiles.delete(root.resolve("src/test/unit"));
        retry();
        assertDates("02", "02", "02");
    }

    /** As the first release left a run that was killed after one node. */
    @Test
    void takesOverTheResultsOfTheFirstRelease() {
        mend();
        on(1).build()
                .file("target/teradata/finished.txt", "model.shop.fine\n")
                .file("target/teradata/run_results.json", """
                        {"metadata": {"invocation_id": "1", "invocation_started_at": "2024-03-03T01:30:00Z"},
                         "results": [%s, %s, %s, %s],
                         "elapsed_time": 0.0,
                         "args": {"artifact": "", "defer": "false", "empty": "false", "eventTimeEnd": "",
                           "eventTimeStart": "", "failFast": "false", "favorState": "false", "fullRefresh": "false",
                           "runDate": "2024-03-02", "state": "", "stateTarget": "", "target": "local", "vars": "",
                           "which": "build"}}
                        """.formatted(
                                result("model.shop.fine", "skipped"),
                                result("model.shop.risky", "skipped"),
                                result("model.shop.reader", "skipped"),
                                result("operation.shop.run", "error")));
        on(1).attempt("fine", false);
        retry();
        assertDates("01", "02", "02");
        assertNothingToRetry();
    }

    private static String result(String id, String status) {
        return "{\"unique_id\": \"%s\", \"status\": \"%s\", \"execution_time\": 0.0, \"timing\": []}"
                .formatted(id, status);
    }
}
