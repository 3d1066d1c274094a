package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.SampleWindow;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampledBuildTest {
    private static final Flags FEBRUARY =
            Flags.NONE.sampling(SampleWindow.parse("{start: 2024-02-01, end: 2024-03-01}", Optional.empty()));

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void events() {
        project = new TestProject(root)
                .inMemory()
                .seed("events", "id,day_of", "1,2024-01-31", "2,2024-02-01", "3,2024-02-29", "4,2024-03-01")
                .file("project.yml", "seeds: {+event_time: day_of}")
                .model("staged", "SELECT events.id, day_of FROM #ref('events')")
                .model("facts", "#config({'materialized': 'table'}) SELECT id FROM #ref('staged')");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private void histories() {
        project.model("growing", """
                #config({'materialized': 'incremental'})
                SELECT id FROM #ref('facts') #if($incremental) WHERE id > (SELECT MAX(id) FROM $this) #end""").file("src/main/snapshots/versions.sql", """
                #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all', 'hard_deletes': 'invalidate'})
                SELECT id, (SELECT COUNT(*) FROM #ref('facts')) AS total FROM #ref('facts')""");
    }

    private void sample() {
        assertThat(project.attempt(new BuildRequest(Selection.ALL, FEBRUARY)).values())
                .as(project::output)
                .containsOnly(Status.SUCCESS);
    }

    @Test
    void aSampleReachesTablesThroughViewsAndNeverAHistory() {
        histories();
        project.build();
        sample();
        assertThat(project.rows("facts")).containsExactly("2", "3");
        assertThat(project.rows("staged")).hasSize(4);
        assertThat(project.rows("growing")).hasSize(4);

        assertThat(project.attempt("versions", false)).containsEntry("versions", Status.ERROR);
        assertThat(project.output()).contains("facts holds only a sample", "-Dteradata.select=+versions");
        assertThat(project.attempt("+versions", false).values()).containsOnly(Status.SUCCESS);
        assertThat(project.rows("SELECT id, total, dbt_valid_to FROM versions"))
                .containsExactly("1|4|null", "2|4|null", "3|4|null", "4|4|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"failFast", "atomic", "skipUnchanged"})
    void aHistoryThatBeganAsASampleStartsAgain(String flag) {
        histories();
        project.model("batches", """
                #config({'materialized': 'incremental', 'incremental_strategy': 'microbatch', 'event_time': 'day_of', 'batch_size': 'month', 'begin': '2024-01-01'})
                SELECT id, day_of FROM #ref('events')""");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        sample();
        assertThat(project.rows("growing")).containsExactly("2", "3");
        assertThat(project.rows("SELECT id FROM batches")).containsExactly("2", "3");

        assertThat(project.attempt(new BuildRequest(Selection.ALL, Flags.of(Map.of(flag, "true"))))
                        .values())
                .as(project::output)
                .containsOnly(Status.SUCCESS);
        assertThat(project.rows("growing")).containsExactly("1", "2", "3", "4");
        assertThat(project.rows("SELECT id FROM batches")).containsExactly("1", "2", "3", "4");
        assertThat(project.rows("SELECT id, total FROM versions")).containsExactly("1|4", "2|4", "3|4", "4|4");
        assertThat(project.build().output()).doesNotContain("held a sample");
    }

    @Test
    void aRetryKeepsTheWindowAndASampleFinishesNoFullRun() throws InterruptedException {
        String sound = project.read("src/main/models/facts.sql");
        String broken = sound + " WHERE 1 / (id - id) = 1";
        project.model("facts", broken).attempt(new BuildRequest(Selection.ALL, FEBRUARY));
        assertThat(project.model("facts", sound).retry().succeeded()).isTrue();
        assertThat(project.rows("facts")).containsExactly("2", "3");

        project.model("facts", broken).failure("facts");
        project.model("facts", sound);
        sample();
        assertThat(project.retry().succeeded()).isTrue();
        assertThat(project.rows("facts")).hasSize(4);
    }

    @Test
    void aProtectedTargetTakesNoSample() {
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, protected: true}}}");
        assertThatThrownBy(this::sample).hasMessageContaining("takes no sampled build");
    }

    @ParameterizedTest
    @CsvSource({
        "3 days, 2024-03-12T00:00",
        "1 Month, 2024-02-01T00:00",
        "2 hours, 2024-03-15T21:00",
        "1 years, 2023-01-01T00:00"
    })
    void aSpanReachesBackFromTheRunDate(String span, LocalDateTime start) {
        assertThat(SampleWindow.parse(span, Optional.of(LocalDate.of(2024, 3, 15))))
                .isEqualTo(new SampleWindow(start, LocalDateTime.of(2024, 3, 16, 0, 0)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "3 weeks", "{start: 2024-01-01}", "{start: soon, end: later}"})
    void anythingElseIsRefused(String written) {
        assertThatThrownBy(() -> SampleWindow.parse(written, Optional.empty()))
                .hasMessageContaining("not a window of time");
    }
}
