package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.plan.PlannedChange;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A release from before a rename does not start an empty history, or an empty column, under the old name. */
class EarlierReleaseTest {
    @TempDir
    Path root;

    private TestProject project;
    private AtomicProject atomic;
    private int day;

    @BeforeEach
    void open() {
        // A plan looks for the local file before it connects.
        project = new TestProject(root).inMemory().file("target/teradata/local.duckdb", "");
        atomic = new AtomicProject(project);
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    /** The next day's run, of a release with one history and a table that sums it. */
    private TestProject release(String name, String query, String properties) {
        OutputFiles.delete(root.resolve("src/main/models"));
        project.runDate = Optional.of(LocalDate.of(2024, 6, ++day));
        return project.model(
                        name,
                        "#config({'materialized': 'incremental', 'on_schema_change': 'sync_all_columns'}) " + query)
                .model("total", "#config({'materialized': 'table'}) SELECT COUNT(*) AS n FROM #ref('" + name + "')")
                .model("aside", "#config({'materialized': 'table'}) SELECT " + day + " AS n")
                .properties("models: [{name: " + name + ", " + properties + "}]");
    }

    private TestProject release(String name, String... earlier) {
        return release(name, "SELECT 1 AS x", "renamed_from: " + List.of(earlier));
    }

    private void build(boolean atomically) {
        if (atomically) {
            atomic.build();
        } else {
            project.build();
        }
    }

    private void assertRefused(String message) throws InterruptedException {
        Map<String, List<String>> before = atomic.visible();
        assertThat(project.models().plan(Selection.ALL, Flags.NONE, Set.of()).changes())
                .anyMatch(change -> change.risk() == PlannedChange.Risk.BOUND_TO_FAIL
                        && change.description().contains(message));
        assertThat(project.failure("renames")).contains(message, "teradata:rollback", "renamed_from");
        assertThat(atomic.attempt("")).containsEntry("renames", Status.ERROR);
        assertThat(atomic.visible()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void isRefusedUntilItTakesTheHistoryBack(boolean atomically) throws InterruptedException {
        release("a").build();
        release("b", "a");
        build(atomically);
        release("c", "b");
        build(atomically);
        release("a");
        assertRefused("c has it now, in shop.c");

        release("a", "c");
        build(atomically);
        assertThat(project.rows("total")).containsExactly("4");
        release("b");
        assertRefused("a has it now");
    }

    @Test
    void runsAfterARollback() {
        release("a").build();
        release("b", "SELECT 1 AS y", "renamed_from: a, columns: [{name: y, renamed_from: x}]");
        atomic.build();
        atomic.rollback();
        assertThat(release("a").build().rows("SELECT x FROM a")).containsExactly("1", "1");
    }

    @Test
    void aNewNodeTakesTheNameOnlyByANamedFullRefresh() {
        release("a").build();
        release("b", "a").build();
        release("a");
        assertThat(project.attempt("", true)).containsEntry("renames", Status.ERROR);
        assertThat(project.attempt("a", true)).containsEntry("a", Status.SUCCESS);
        assertThat(release("a").build().rows("total")).containsExactly("2");
        assertThat(project.rows("b")).hasSize(2);
    }

    @Test
    void aLoadDoesNotReplaceTheViewThatTookItsName() throws InterruptedException {
        String earlier = "loads: [{name: feed, files: in/*.csv}]";
        project.file("in/a.csv", "id\n1\n")
                .file("src/main/loads/l.yml", earlier)
                .build();
        project.file("src/main/loads/l.yml", "loads: [{name: orders, renamed_from: feed, files: in/*.csv}]")
                .model("feed", "SELECT * FROM #ref('orders')")
                .build();
        OutputFiles.delete(root.resolve("src/main/models"));
        project.file("in/b.csv", "id\n2\n").file("src/main/loads/l.yml", earlier);
        assertRefused("orders has it now");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRenamedColumnIsNotDropped(boolean atomically) throws InterruptedException {
        project.source("k INTEGER, x INTEGER", "1, 7");
        release("a", "SELECT 1 AS k, 7 AS x", "columns: []").build();
        release("a", "SELECT 1 AS k, 8 AS y", "columns: [{name: y, renamed_from: x}]");
        build(atomically);
        release("a", "SELECT 1 AS k, 7 AS x", "columns: []");
        assertRefused("The column x of a was renamed to y");

        // Only the target knows this query's columns.
        assertThat(release("a", "SELECT * FROM src", "columns: []").failure("a"))
                .contains("was renamed to y");
        assertThat(atomic.attempt("")).containsEntry("a", Status.ERROR);
        release("a", "SELECT 1 AS k, 9 AS x", "columns: [{name: x, renamed_from: y}]");
        build(atomically);
        assertThat(project.rows("SELECT x FROM a")).containsExactly("7", "8", "9");
    }

    @Test
    void aHistoryThatTakesAVacatedNameKeepsItsOwnRows() {
        String other = "#config({'materialized': 'incremental', 'renamed_from': 'other'}) SELECT 2 AS x";
        release("a")
                .model("other", "#config({'materialized': 'incremental'}) SELECT 2 AS x")
                .build();
        release("b", "a").build();
        release("b", "a").model("a", other).build();
        release("b", "a").model("a", other).build();

        assertThat(project.rows("a")).containsExactly("2", "2", "2");
        assertThat(project.rows("b")).containsExactly("1", "1", "1", "1");
    }
}
