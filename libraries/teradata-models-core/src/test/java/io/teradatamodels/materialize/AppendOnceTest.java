package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.InBothModes;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An append is not repeated while its run is unfinished. */
class AppendOnceTest extends InBothModes {
    @BeforeEach
    void createProject() {
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        project.source("id INTEGER", "1").execute("CREATE MULTISET TABLE audit (step VARCHAR(9))");
    }

    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        project.retry();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void runsOnlyWhatRemains(boolean firstBuild, boolean byRetry) throws InterruptedException {
        if (!firstBuild) {
            project.copy("materialized: incremental").sourceRows("0").build().sourceRows("1");
        }
        project.copy("""
                materialized: incremental, export: out/m.csv, pre_hook: "INSERT INTO audit VALUES ('pre')", post_hook: [
                {sql: "INSERT INTO audit VALUES ('with')", transaction: true}, "INSERT INTO audit VALUES ('first')",
                DELETE FROM missing, "INSERT INTO audit VALUES ('last')"]""").failure("m");
        OutputFiles.delete(root.resolve("out"));
        project.execute("CREATE TABLE missing (id INTEGER)");
        if (byRetry) {
            retry();
        } else {
            project.build();
        }
        assertThat(project.rows("SELECT id FROM m WHERE id = 1")).hasSize(1);
        assertThat(project.rows("audit")).containsExactly("first", "last", "pre", "with");
        assertThat(project.read("out/m.csv")).contains("1");
    }

    @Test
    void waitsForTheWholeNightAndThenAppendsAgainIfThatIsMeant() {
        project.copy("materialized: incremental, repeat_rows: true")
                .model("other", "SELECT * FROM missing")
                .failure("other");
        project.attempt("m", false);
        project.failure("other");
        project.execute("CREATE TABLE missing (id INTEGER)").build();
        assertThat(project.rows("m")).containsExactly("1");
        assertThat(project.build().rows("m")).containsExactly("1", "1");
    }

    @Test
    void appendsForAnotherDate() {
        project.copy("materialized: incremental, post_hook: DELETE FROM missing")
                .failure("m");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        project.sourceRows("2").failure("m");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        project.failure("m");
        assertThat(project.rows("m")).containsExactly("1", "2");
    }

    @Test
    void stopsWhereOtherVarsMayMeanOtherRows() {
        project.model(
                "m",
                "#config({'materialized': 'incremental', 'post_hook': 'DELETE FROM #var(\"log\")'}) SELECT '#var('region')' AS region");
        project.vars = "{region: n, log: missing}";
        project.failure("m");
        project.vars = "{region: s, log: audit}";
        assertThat(project.failure("m")).contains("with other vars");
        project.vars = "{region: n, log: audit}";
        project.build();
        project.vars = "{region: s, log: audit}";
        assertThat(project.build().rows("m")).containsExactly("n", "s");
    }

    @Test
    void aRetryAddsTheRowsOfANightThatALaterOneCouldNotSupply() throws InterruptedException {
        project.model("m", "#config({'materialized': 'incremental'}) SELECT DATE '$run.date' AS d FROM missing")
                .model("latest", "#config({'materialized': 'table'}) SELECT DATE '$run.date' AS d FROM missing")
                .failure("m");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        project.execute("CREATE TABLE missing AS (SELECT 1 AS id) WITH DATA").build();
        assertThat(project.output()).contains("still to apply the rows of the run for 2024-03-01");
        retry();
        retry();
        assertThat(project.rows("m")).containsExactly("2024-03-01", "2024-03-02");
        assertThat(project.rows("latest")).containsExactly("2024-03-02");
    }
}
