package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureCauseTest {
    private static final String TABLE = "#config({'materialized': 'table'}) ";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void succeedOnce() {
        project = new TestProject(root).inMemory().model("m", "SELECT 1 AS id").build();
        assertThat(results().cause()).isEmpty();
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private RunResults results() {
        return RunResults.read(root.resolve("target/teradata")).orElseThrow();
    }

    private void assertStoppedBy(FailureCause cause) {
        assertThat(results().entries()).extracting(RunResults.Entry::status).containsExactly(Status.ERROR);
        assertThat(project.read("target/teradata/run_results.json"))
                .contains("\"env\":{\"failure_cause\":\"" + cause.word() + "\"}");
        assertThat(project.read("target/surefire-reports/TEST-teradata-models.xml"))
                .contains("errors=\"1\"");
        assertThat(project.read("target/teradata/events.jsonl"))
                .contains("\"FAIL\"")
                .doesNotContain("COMPLETE");
        assertThat(project.models().verify()).isPresent();
    }

    @Test
    void aRunThatStopsBeforeItsNodesReplacesTheLastSuccess() throws InterruptedException {
        project.model("m", "SELECT * FROM #ref('nothing')");
        assertThatThrownBy(project::attempt).isInstanceOf(DiagnosticException.class);
        assertStoppedBy(FailureCause.COMPILE);

        project.model("m", "SELECT 2 AS id");
        TeradataModels locked = project.configuration()
                .connections((driver, url, properties) -> {
                    throw new SQLException("The password is invalid.", "28000", 8017);
                })
                .load();
        assertThatThrownBy(locked::retry).hasMessageContaining("Cannot log on");
        assertStoppedBy(FailureCause.LOGON);

        assertThat(project.retry().cause()).isEmpty();
        project.configuration()
                .commandStart(Instant.now())
                .load()
                .postpone(new BuildRequest(Selection.ALL, Flags.NONE), true, FailureCause.TEST);
        assertStoppedBy(FailureCause.TEST);
    }

    @Test
    void eachNodeHasItsCauseAndTheRunTheGravest() {
        project.model("tested", TABLE + "SELECT CAST(NULL AS INTEGER) AS id")
                .properties("models: [{name: tested, columns: [{name: id, tests: [not_null]}]}]")
                .file("src/main/loads/late.yml", "loads: [{name: late, config: {files: in/late.csv}}]")
                .model("wrong", TABLE + "SELECT 1 / (id - 1) AS id FROM #ref('m')")
                .attempt();
        assertThat(results().entries().stream()
                        .map(entry -> entry.id()
                                + entry.cause().map(cause -> " " + cause.word()).orElse("")))
                .containsExactlyInAnyOrder(
                        "model.shop.m",
                        "model.shop.tested test",
                        "test.shop.not_null_tested_id test",
                        "source.shop.loads.late missing_file",
                        "model.shop.wrong sql");
        assertThat(results().cause()).contains(FailureCause.SQL);

        project.attempt(new BuildRequest(Selection.ALL, Flags.NONE.until(Optional.of(Instant.EPOCH))));
        assertThat(results().cause()).contains(FailureCause.DEADLINE);

        project.attempt(new BuildRequest(Selection.of("m tested"), Flags.of(Flags.Flag.ATOMIC)));
        assertThat(results().cause()).as(project::output).contains(FailureCause.TEST);
        assertThat(project.read("target/teradata/events.jsonl"))
                .as("nothing was published")
                .doesNotContain("COMPLETE");
    }

    @Test
    void aRunThatIsCancelledSaysSo() throws InterruptedException {
        TeradataModels models = project.models();
        models.cancel();
        assertThat(models.build(Selection.ALL, Flags.NONE).cause()).contains(FailureCause.INTERRUPTED);
        assertThat(project.read("target/teradata/events.jsonl").lines())
                .last()
                .asString()
                .contains("ABORT");
    }

    @Test
    void aSelectionOfTheLastResultsOutlivesARunThatStops() {
        project.model("wrong", TABLE + "SELECT 1 / (id - 1) AS id FROM #ref('m')")
                .failure("wrong");
        BuildRequest failed = new BuildRequest(
                new Selection(
                        "result:error",
                        "",
                        "",
                        Criteria.Indirect.EAGER,
                        new State("target/teradata", Optional.empty())),
                Flags.NONE);
        project.model("wrong", "SELECT * FROM #ref('nothing')");
        assertThatThrownBy(() -> project.attempt(failed)).isInstanceOf(DiagnosticException.class);
        assertThat(results().cause()).contains(FailureCause.COMPILE);
        assertThat(project.model("wrong", "SELECT 1 AS id").attempt(failed)).isEqualTo(Map.of("wrong", Status.SUCCESS));
    }

    @Test
    void aRefusedCommandLeavesNothingToRetry() {
        project.models()
                .recordRefusal(List.of(Diagnostic.error("There is no such property.", "")), FailureCause.COMPILE);
        assertStoppedBy(FailureCause.COMPILE);
        assertThatThrownBy(project::retry).hasMessageContaining("refused before it became a run");
    }
}
