package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.request.Release;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A missed date stays owed to a node whose name changes meanwhile. */
class RenamedNightTest {
    private static final String APPEND = "#config({'materialized': 'incremental'}) ";
    private static final String MERGE = "#config({'materialized': 'incremental', 'unique_key': 'id'}) ";

    @TempDir
    Path folder;

    private TestProject project;
    private TestProject checkout;

    @BeforeEach
    void open() {
        project = new TestProject(folder.resolve("shop")).inMemory().execute("CREATE TABLE gate (n INTEGER)");
        checkout = project;
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private TestProject write(String config, String name, String column, String properties) {
        OutputFiles.delete(checkout.root.resolve("src/main/models"));
        return checkout.model(
                        name,
                        config + "SELECT 1 AS id, EXTRACT(DAY FROM DATE '$run.date') AS " + column
                                + " FROM (SELECT COUNT(*) AS n FROM gate) AS g")
                .properties("models: [{name: " + name + ", " + properties + "}]");
    }

    private TestProject earlier(String config) {
        return write(config, "a", "d", "columns: [{name: d, tests: [not_null]}]");
    }

    private TestProject later(String config) {
        return write(config, "b", "d", "renamed_from: a, columns: [{name: d, tests: [not_null]}]");
    }

    private Release pack(TestProject written, int version) {
        String coordinates = "com.example:shop:" + version;
        Path jar = folder.resolve(version + ".jar");
        written.models().packageTo(jar);
        Release release = new Release(coordinates, jar, List.of());
        project.releases.put(coordinates, release);
        return release;
    }

    private TestProject on(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        return project;
    }

    private void miss(int day) {
        on(day).execute("DROP TABLE gate");
        assertThat(new AtomicProject(project).attempt("")).containsValue(Status.ERROR);
        project.execute("CREATE TABLE gate (n INTEGER)");
    }

    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        assertThat(project.retry().nodes())
                .as(project::output)
                .noneMatch(node -> node.status().isUnfinished());
        project.console.clear();
        project.retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNewNameGetsIt(boolean aViewTakesTheOldName) throws InterruptedException {
        earlier(APPEND);
        on(1).build();
        miss(2);
        later(APPEND);
        if (aViewTakesTheOldName) {
            project.model("a", "SELECT * FROM #ref('b')");
        }
        on(3).build();
        assertThat(on(4).build().output()).contains("has still to apply the rows of the run for 2024-03-02");
        retry();
        assertThat(project.rows("SELECT d FROM b")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void theOldNameGetsWhatTheRenamingReleaseMissed() throws InterruptedException {
        earlier(APPEND);
        on(1).build();
        later(APPEND);
        miss(2);
        earlier(APPEND);
        on(3).build();
        retry();
        assertThat(project.rows("SELECT d FROM a")).containsExactly("1", "2", "3");
    }

    @Test
    void itStaysOwedWhileNothingSaysWhereTheNodeHasGone() throws InterruptedException {
        earlier(APPEND);
        on(1).build();
        miss(2);
        write(APPEND, "other", "d", "renamed_from: []");
        assertThat(on(3).build().output()).contains("are still owed to a").doesNotContain("has built what");
        project.runDate = Optional.empty();
        assertThatThrownBy(project::retry).hasMessageContaining("model.shop.a");
        later(APPEND);
        retry();
        assertThat(project.rows("SELECT d FROM b")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource({"b, d, 'renamed_from: a'", "a, e, 'columns: [{name: e, renamed_from: d}]'"})
    void theJarThatRenamesFinishesTheRunOfAnEarlierOne(String name, String column, String properties)
            throws InterruptedException {
        checkout = new TestProject(folder.resolve("checkout"));
        project.release = pack(write(APPEND, "a", "d", "columns: []"), 1);
        on(1).build();
        miss(2);
        project.release = pack(write(APPEND, name, column, properties), 2);
        on(3).build();
        retry();
        assertThat(project.rows("SELECT " + column + " FROM " + name)).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {APPEND, MERGE})
    void anEarlierJarDoesNotSettleTheRunOfTheOneThatRenames(String config) throws InterruptedException {
        checkout = new TestProject(folder.resolve("checkout"));
        Release first = pack(earlier(config), 1);
        project.release = first;
        on(1).build();
        project.release = pack(later(config), 2);
        miss(2);
        project.release = first;
        assertThat(on(3).build().output()).contains("has still to apply");
        retry();
        assertThat(project.rows("SELECT d FROM b"))
                .isEqualTo(config.equals(MERGE) ? List.of("3") : List.of("1", "2", "3"));
    }

    @Test
    void aRollbackGivesTheMissedNightItsOwnJarBack() throws InterruptedException {
        checkout = new TestProject(folder.resolve("checkout"));
        project.release = pack(earlier(APPEND), 1);
        on(1).build();
        miss(2);
        project.release = pack(later(APPEND), 2);
        on(3);
        new AtomicProject(project).build().models().rollback();
        retry();
        assertThat(project.rows("SELECT d FROM a")).containsExactly("1", "2");
    }
}
