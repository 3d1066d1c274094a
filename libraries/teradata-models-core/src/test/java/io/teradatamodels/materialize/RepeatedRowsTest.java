package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second finished build of an append for one date does not double its rows. */
class RepeatedRowsTest extends InBothModes {
    private static final String APPEND = "materialized: incremental";

    @BeforeEach
    void createProject() {
        on(1).source("id INTEGER", "1", "2").copy(APPEND);
    }

    private TestProject on(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        return project;
    }

    private void query(String sql) {
        project.model("m", sql);
    }

    @Test
    void aRerunAppendsOnlyTheRowsThatHaveComeSince() {
        project.build();
        assertThat(project.build().output()).contains("already has 2 of the query's 2 rows", "repeat_rows");
        assertThat(project.rows("m")).containsExactly("1", "2");
        assertThat(project.sourceRows("1", "2", "2", "3").build().rows("m")).containsExactly("1", "2", "2", "3");
    }

    @Test
    void eachDateAppendsOnceInWhateverOrderItComesAgain() {
        project.build();
        on(2).build();
        on(1).build();
        new AtomicProject(on(2)).build();
        assertThat(project.rows("m")).containsExactly("1", "1", "2", "2");
    }

    @Test
    void whereNothingNamesADateEachBuildAppendsEveryRow() {
        project.runDate = Optional.empty();
        assertThat(project.build().build().rows("m")).containsExactly("1", "1", "2", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE '$run.date'", "CURRENT_DATE"})
    void aQueryThatReadsTheDateIsComparedWithNoDateGiven(String date) {
        project.runDate = Optional.empty();
        query("SELECT id FROM src WHERE " + date + " > DATE '2024-01-01'");
        assertThat(project.build().build().rows("m")).containsExactly("1", "2");
    }

    @Test
    void stopsWhereALateRowEqualsOneOfAnotherDay() {
        project.build();
        on(2).sourceRows("3").build();
        assertThat(project.sourceRows("3", "1", "4").failure("m"))
                .contains("2 of the query's 3 rows, where the last build gave 1");
        assertThat(project.rows("m")).containsExactly("1", "2", "3");
    }

    @Test
    void stopsWhereSomeOfTheRowsHaveBeenWithdrawn() {
        assertThat(project.build().sourceRows("1").failure("m"))
                .contains("1 of the query's 1 row, where the last build gave 2");
    }

    @Test
    void severalBuildsADayAppendTheirNewRows() {
        project.build().sourceRows("3").build().build().sourceRows("4", "4").build();
        assertThat(project.rows("m")).containsExactly("1", "2", "3", "4", "4");
    }

    @Test
    void aValueThatDiffersOnlyInCaseOrLengthIsNew() {
        for (String value : List.of("abcd", "ABCD", "abc")) {
            query("SELECT '" + value + "' AS word");
            project.build();
        }
        assertThat(project.build().rows("m")).containsExactlyInAnyOrder("abcd", "ABCD", "abc");
    }

    @Test
    void aModelThatReadsItsOwnTableIsNotCompared() {
        query("SELECT id FROM src #if($incremental) WHERE id > (SELECT MAX(id) FROM $this) #end");
        List<String> requests = new CopyOnWriteArrayList<>();
        project.connections = Interceptor.watching(requests::add);
        assertThat(project.build().sourceRows("1", "2", "3").build().build().rows("m"))
                .containsExactly("1", "2", "3");
        assertThat(requests).noneMatch(sql -> sql.contains("EXCEPT"));
    }

    @Test
    void stopsWhereOnlySomeRowsAreTheSameUnlessThatIsMeant() {
        assertThat(project.build().sourceRows("2", "3").failure("m"))
                .contains("neither the same rows again nor all new");
        assertThat(project.rows("m")).containsExactly("1", "2");
        assertThat(project.copy(APPEND + ", repeat_rows: true").build().rows("m"))
                .containsExactly("1", "2", "2", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT_TIMESTAMP(6)", "'$run.id'", "CAST('text' AS CLOB)"})
    void stopsWhereTheRowsAreTheSameInAllThatCanBeCompared(String value) {
        query("SELECT id, " + value + " AS extra FROM src");
        assertThat(project.build().failure("m")).contains("apart from [extra]");
        assertThat(project.sourceRows("3").build().rows("SELECT id FROM m")).containsExactly("1", "2", "3");
    }

    @Test
    void leavesNoRowOutWhileAHookEmptiesTheSource() {
        project.copy(APPEND + ", post_hook: DELETE FROM src").build().sourceRows("1", "2");
        assertThat(project.failure("m")).contains("a hook deletes rows");
        assertThat(project.rows("src")).containsExactly("1", "2");
    }

    @Test
    void aDateThatTheLedgerHasNoRoomForIsStillCompared() {
        project.build();
        String sizes = IntStream.range(0, 170)
                .mapToObj(day -> LocalDate.of(2024, 4, 1).plusDays(day) + ":0a0a0a0a=1")
                .collect(joining(";"));
        project.execute("UPDATE tdm_ledger_1 SET batches = batches || ';" + sizes + ";2024-12-31:" + "0".repeat(200)
                + "=1' WHERE relation_kind = 'append'");
        on(2).sourceRows("3").build();
        assertThat(project.rows("SELECT batches FROM tdm_ledger_1 WHERE relation_kind = 'append'")
                        .get(0))
                .startsWith("..2024-03-02");
        assertThat(on(1).sourceRows("1", "2").build().rows("m")).containsExactly("1", "2", "3");
    }
}
