package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.InBothModes;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Which time a snapshot with the strategy check gives its versions. */
class SnapshotDatesTest extends InBothModes {
    @Test
    void stampsTheClockUnlessTheQueryGivesTheBusinessDate() {
        project.source("id INTEGER, city VARCHAR(9)", "1, 'Oslo'")
                .file("src/main/snapshots/by_clock.sql", """
                #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': ['city']})
                SELECT id, city FROM src""")
                .file("src/main/snapshots/by_date.sql", """
                #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': ['city'], 'updated_at': 'business_date'})
                SELECT id, city, DATE '$run.date' AS business_date FROM src""");

        buildFor(1);
        buildFor(2);
        project.sourceRows("1, 'Bergen'");
        buildFor(3);

        assertThat(project.rows("SELECT city FROM by_clock WHERE CAST(dbt_valid_from AS DATE) > DATE '2024-03-03'"))
                .containsExactly("Bergen", "Oslo");
        assertThat(project.rows("SELECT city, CAST(dbt_valid_from AS DATE), CAST(dbt_valid_to AS DATE) FROM by_date"))
                .containsExactly("Bergen|2024-03-03|null", "Oslo|2024-03-01|2024-03-03");
    }

    @Test
    void aDayThatIsRunAgainLeavesNoTraceOfItsFirstRun() {
        project.source("id INTEGER, city VARCHAR(9)", "1, 'Oslo'", "2, NULL", "3, 'Rome'", "4, 'Bern'");
        // With a test, the new history is worked out apart from the table before it is published.
        List<String> modes = List.of("invalidate", "new_record");
        for (String mode : modes) {
            project.file("src/main/snapshots/" + mode + ".sql", """
                    #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all', 'hard_deletes': '%s', 'snapshot_time': 'run_date'})
                    SELECT id, city FROM src""".formatted(mode))
                    .file("src/test/sql/" + mode + "_has_one_open.sql", """
                    SELECT id FROM #ref('%s') WHERE id < 3 GROUP BY id HAVING COUNT(*) - COUNT(dbt_valid_to) > 1
                    OR (id = 1 AND COUNT(*) = COUNT(dbt_valid_to))""".formatted(mode));
        }
        buildFor(1);
        project.sourceRows("1, 'Oslo'", "2, NULL", "4, 'Bern'");
        buildFor(2);
        project.sourceRows("1, 'Wrong'", "3, 'Rome'", "4, 'Wrong'");
        buildFor(3);
        project.sourceRows("1, 'Oslo'", "2, NULL", "4, 'Basel'");
        buildFor(3);

        String query = "SELECT id, city, EXTRACT(DAY FROM dbt_valid_from), EXTRACT(DAY FROM dbt_valid_to) FROM ";
        List<String> common = List.of("1|Oslo|1|null", "2|null|1|null", "3|Rome|1|2", "4|Basel|3|null", "4|Bern|1|3");
        assertThat(project.rows(query + "invalidate")).isEqualTo(common);
        assertThat(project.rows(query + "new_record"))
                .hasSize(6)
                .containsAll(common)
                .contains("3|Rome|2|null");
    }

    private void buildFor(int day) {
        project.runDate = Optional.of(LocalDate.of(2024, 3, day));
        project.build();
    }

    @Test
    void aReplayedWeekHasAWeeksHistory() {
        project.source("id INTEGER, city VARCHAR(9)", "1, 'Oslo'", "2, 'Rome'").file("src/main/snapshots/s.sql", """
      #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all', 'hard_deletes': 'invalidate', 'snapshot_time': 'run_date'})
      SELECT id, city FROM src""");
        buildFor(1);
        project.sourceRows("1, 'Bergn'");
        buildFor(3);
        project.sourceRows("1, 'Bergen'");
        buildFor(3);
        List<String> history =
                List.of("Bergen|2024-03-03|null", "Oslo|2024-03-01|2024-03-03", "Rome|2024-03-01|2024-03-03");
        String query = "SELECT city, CAST(dbt_valid_from AS DATE), CAST(dbt_valid_to AS DATE) FROM s";
        assertThat(project.rows(query)).isEqualTo(history);

        project.sourceRows("1, 'Oslo'").runDate = Optional.of(LocalDate.of(2024, 3, 2));
        assertThat(project.failure("s")).contains("has been taken for 2024-03-03");
        assertThat(project.rows(query)).isEqualTo(history);
    }
}
