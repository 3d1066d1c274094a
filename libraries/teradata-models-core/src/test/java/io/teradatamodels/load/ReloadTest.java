package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An insert takes rows again if a pre-hook deletes them in the same transaction, and only then. */
class ReloadTest extends WithFeed {
    private static final String HEADER = "id,d,amount~";
    private static final String TODAY = "d = DATE '$run.date'";

    private static String deleting(String condition) {
        return "pre_hook: {sql: \"DELETE FROM $this WHERE " + condition + "\", transaction: true}";
    }

    /** Twenty rows for each of some days of June. */
    private static String days(int first, int last) {
        return HEADER
                + IntStream.rangeClosed(first, last)
                        .boxed()
                        .flatMap(day -> IntStream.range(10, 30)
                                .mapToObj(row -> "%d%d,2024-06-0%d,%d.50~".formatted(day, row, day, row)))
                        .collect(joining());
    }

    private String counts() {
        return feed.rows("COUNT(*), COUNT(DISTINCT id)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator: update", "operator: stream", "key: id", "key: id, mark_duplicate_rows: none"})
    void aGrowingFileReplacesItsRows(String settings) {
        feed.load(deleting("d >= DATE '$run.date.startOfMonth()'") + ", " + settings);
        feed.file("1.csv", days(1, 1)).run();
        feed.nextDay().file("2.csv", days(1, 2)).run();
        assertThat(counts()).isEqualTo("40|40");

        feed.nextDay().file("3.csv", days(1, 2)).run().run();
        assertThat(counts()).as("a day with no new rows").isEqualTo("40|40");

        assertThat(feed.nextDay().file("4.csv", days(1, 1)).failure())
                .as("a stale copy")
                .contains("has the same rows as in/1.csv");
        assertThat(feed.file("4.csv", days(1, 4)).file("5.csv", days(1, 5)).failure())
                .contains("in/5.csv has all the good rows of in/4.csv");
        feed.remove("4.csv").run();
        assertThat(counts()).isEqualTo("100|100");
    }

    @Test
    void aWindowReplacesItsRows() {
        feed.load(deleting("d >= DATE '$run.date.minusDays(2)'"));
        for (int day = 1; day <= 5; day++) {
            feed.file(day + ".csv", days(Math.max(1, day - 2), day)).run().nextDay();
        }
        assertThat(counts()).isEqualTo("100|100");
    }

    @Test
    void aUniqueIndexStillRejectsTheRowsThatStay() {
        feed.load(deleting("d >= DATE '$run.date.minusDays(1)'") + ", key: id, error_limit: 1");
        feed.file("1.csv", days(1, 2)).run().nextDay().nextDay();

        assertThat(feed.file("2.csv", days(2, 3) + "110,2024-06-03,1.00~").run().output())
                .contains("applied 40 + rejected 1");
        assertThat(counts()).isEqualTo("60|60");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void aHookThatDeletesOtherRowsLetsNothingIn(String operator) {
        feed.load(deleting("d < DATE '$run.date.minusDays(1)'") + ", operator: " + operator);
        feed.file("1.csv", days(1, 1)).run();
        feed.nextDay().file("2.csv", days(2, 2)).run().nextDay();

        assertThat(feed.file("3.csv", days(2, 3)).failure()).contains("has all the good rows of in/2.csv");
        assertThat(feed.file("3.csv", days(2, 2)).failure()).contains("has the same rows as in/2.csv");
        assertThat(feed.remove("3.csv")
                        .file("2.csv", days(2, 2).replace("15.50", "99.00"))
                        .failure())
                .contains("would double rows");
        assertThat(feed.file("2.csv", days(2, 2).replace(".50", ".75")).failure())
                .contains("would double rows");
        assertThat(feed.rows("COUNT(*), SUM(amount)")).isEqualTo("40|800.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator: update", "operator: stream", "key: id"})
    void aCorrectedFileReplacesItsDay(String settings) {
        feed.load(deleting(TODAY) + ", " + settings).file("1.csv", days(1, 1)).run();
        feed.nextDay().file("2.csv", days(2, 2)).run();

        feed.file("2.csv", days(2, 2).replace("15.50", "99.00").replace("229,2024-06-02,29.50~", ""))
                .run()
                .run();
        assertThat(feed.rows("COUNT(*), SUM(amount)")).isEqualTo("39|854.00");
        assertThat(project.rows("SELECT file_path, rows_applied FROM m_load_log"))
                .containsExactly("in/1.csv|20", "in/2.csv|19");

        assertThat(feed.file("2.csv", days(2, 2)).run().rows("COUNT(*), SUM(amount)"))
                .as("the first version again")
                .isEqualTo("40|800.00");
    }

    @Test
    void aCorrectedFileDoesNotTakeAnotherFilesRowsAway() {
        feed.load(deleting(TODAY))
                .file("1.csv", days(1, 1))
                .file("2.csv", HEADER + "7,2024-06-01,1.00~")
                .run();

        assertThat(feed.file("1.csv", days(1, 1).replace("15.50", "99.00")).failure())
                .contains("Nothing was changed");
        assertThat(counts()).isEqualTo("21|21");
    }

    @Test
    void aCorrectedFileDoesNotReplaceALaterOne() {
        feed.load(deleting("1 = 1")).file("1.csv", days(1, 1)).run();
        feed.nextDay().file("2.csv", days(1, 1).replace("15.50", "16.00")).run();

        assertThat(feed.file("1.csv", days(1, 1).replace("15.50", "99.00")).failure())
                .contains("Nothing was changed");
        assertThat(feed.rows("SUM(amount)")).isEqualTo("400.50");
    }

    @Test
    void testsSeeTheTableWithoutTheDeletedRows() {
        feed.load(deleting("d >= DATE '$run.date.minusDays(1)'"), "{name: id, data_tests: [unique]}");
        feed.file("1.csv", days(1, 1)).run();
        feed.nextDay().file("2.csv", days(1, 2)).run();
        assertThat(counts()).isEqualTo("40|40");

        feed.nextDay()
                .file("3.csv", days(2, 3) + "110,2024-06-03,1.00~")
                .project()
                .attempt();
        assertThat(feed.output()).contains("FAIL");
        assertThat(counts()).isEqualTo("40|40");
    }

    private static final String STAMP = "{name: source_file, stamp: file}";
    private static final String LOSS = "would not come back";

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void aFileOutOfItsTurnDoesNotDeleteTheDaysRows(String operator) {
        feed.load(deleting(TODAY) + ", operator: " + operator, STAMP);
        feed.file("1.csv", days(1, 1))
                .run()
                .nextDay()
                .nextDay()
                .file("3.csv", days(3, 3))
                .run();
        Optional<LocalDate> third = project.runDate;

        assertThat(feed.file("2.csv", days(2, 2)).failure()).as("a late file").contains(LOSS, "in/3.csv");
        project.runDate = third.map(day -> day.minusDays(1));
        feed.run();
        assertThat(counts()).isEqualTo("60|60");

        project.runDate = third;
        assertThat(feed.file("1.csv", days(1, 1).replace(",10.50", ",99.50")).failure())
                .as("a resend")
                .contains(LOSS);
        project.runDate = third.map(day -> day.minusDays(2));
        feed.run();
        assertThat(feed.rows("COUNT(*), MAX(amount)")).isEqualTo("60|99.50");
    }

    @Test
    void anOlderMonthToDateFileDoesNotUndoANewerOne() {
        feed.load(deleting("d >= DATE '$run.date.startOfMonth()'"), STAMP);
        feed.file("1.csv", days(1, 1))
                .run()
                .nextDay()
                .nextDay()
                .file("3.csv", days(1, 3))
                .run();

        assertThat(feed.file("1.csv", days(1, 1).replace(",10.50", ",99.50")).failure())
                .as("a resend")
                .contains(LOSS);
        feed.remove("1.csv").file("2.csv", days(1, 2));
        assertThat(feed.failure()).as("a late file").contains(LOSS);
        project.runDate = project.runDate.map(day -> day.minusDays(1));
        assertThat(feed.failure()).as("the missed night").contains(LOSS);
        assertThat(counts()).isEqualTo("60|60");
    }

    @Test
    void aSecondFileOfADayLoadsBesideARetentionHook() {
        feed.load(deleting("d < DATE '$run.date.minusDays(1)'"));
        feed.file("1.csv", days(1, 1))
                .run()
                .nextDay()
                .nextDay()
                .file("3.csv", days(3, 3))
                .run();

        feed.file("2.csv", days(2, 2)).run();

        assertThat(counts()).isEqualTo("40|40");
    }

    @Test
    void aMonthToDateFileCannotBeBackedOut() {
        feed.load(deleting("d >= DATE '$run.date.startOfMonth()'"), STAMP);
        feed.file("1.csv", days(1, 1)).run().nextDay().file("2.csv", days(1, 2)).run();

        assertThatThrownBy(() -> feed.backOut("in/2.csv")).hasMessageContaining("overwrote rows of other files");
        assertThat(counts()).isEqualTo("40|40");
    }
}
