package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Deadline;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class BatchWindowTest extends InBothModes {
    private void retry() throws InterruptedException {
        project.runDate = Optional.empty();
        project.connections = UnaryOperator.identity();
        assertThat(project.retry().failure()).as(project::output).isEmpty();
    }

    @Test
    void aTimeoutAbortsTheNodeAndKeepsItsRows() {
        project.model("m", "#config({'materialized': 'table'})SELECT 1 AS n")
                .build()
                .model(
                        "m",
                        "#config({'materialized': 'table', 'timeout': 1})"
                                + "SELECT COUNT(*) AS n FROM Sys_Calendar.Calendar a, Sys_Calendar.Calendar b, Sys_Calendar.Calendar c WHERE a.day_of_calendar + b.day_of_calendar + c.day_of_calendar = 1");
        assertThat(project.failure("m")).contains("ran past its timeout");
        assertThat(project.rows("m")).containsExactly("1");
        assertThat(project.objects()).containsExactly("m");
    }

    @Test
    void aTestThatRunsPastItsTimeoutPublishesNothing() {
        project.seed("s", "id", "1")
                .file(
                        "src/test/sql/slow.sql",
                        "#config({'timeout': 1})SELECT COUNT(*) FROM #ref('s') s, Sys_Calendar.Calendar a, Sys_Calendar.Calendar b, Sys_Calendar.Calendar c"
                                + " WHERE a.day_of_calendar + b.day_of_calendar + c.day_of_calendar = s.id");
        assertThat(project.failure("slow")).contains("ran past its timeout");
        assertThat(project.objects()).isEmpty();
    }

    @Test
    void afterTheDeadlineNothingStartsAndARetryCarriesOnWithTheSameDate() throws InterruptedException {
        project.results = Optional.of(root.resolve("kept"));
        project.runDate = Optional.of(LocalDate.of(2024, 1, 31));
        project.model("m", "SELECT '$run.date' AS business_date");
        assertThat(project.attempt(new BuildRequest(
                        Selection.ALL, Flags.NONE.until(Optional.of(Deadline.parse("2024-02-01 06:30"))))))
                .isEqualTo(Map.of("m", Status.SKIPPED, "deadline", Status.ERROR));
        assertThat(project.objects()).isEmpty();
        OutputFiles.delete(root.resolve("target/teradata/run_results.json"));
        retry();
        assertThat(project.rows("m")).containsExactly("2024-01-31");
        assertThat(project.read("kept/run_results.json")).contains("\"runDate\":\"2024-01-31\"", "success");
    }

    @Test
    void aRetryAfterADeathDoesNotAppendAgain() throws InterruptedException {
        project.source("id INTEGER", "1")
                .copy("materialized: incremental, repeat_rows: true")
                .build()
                .model("last", "SELECT * FROM #ref('m')");
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith("REPLACE VIEW")) {
                throw new AssertionError("The process dies here.");
            }
        });
        assertThatThrownBy(project::attempt).hasRootCauseMessage("The process dies here.");
        retry();
        assertThat(project.rows("\"last\"")).containsExactly("1", "1");
    }

    @Test
    void aBackfillTouchesItsRangeAloneAndARetryKeepsIt() throws InterruptedException {
        project.runDate = Optional.of(LocalDate.of(2024, 1, 3));
        project.source("d DATE, n INTEGER", "DATE '2024-01-01', 1", "DATE '2024-01-02', 1", "DATE '2024-01-03', 1")
                .copy(
                        "materialized: incremental, incremental_strategy: microbatch, event_time: d, batch_size: day, begin: 2024-01-01")
                .build()
                .execute("UPDATE src SET n = 2");
        project.connections = Interceptor.refusing("DBT_INTERNAL_DEST", 1, 2644);
        assertThat(project.attempt(new BuildRequest(
                        Selection.ALL, Flags.of(Map.of("eventTimeStart", "2024-01-01", "eventTimeEnd", "2024-01-02")))))
                .containsEntry("m", Status.ERROR);
        retry();
        assertThat(project.rows("m")).containsExactly("2024-01-01|2", "2024-01-02|1", "2024-01-03|1");
    }

    @Test
    void aNodeHasItsOwnModeAndTheBandHasTheDate() {
        project.runDate = Optional.of(LocalDate.of(2024, 1, 31));
        Stream.of("ansi", "tera")
                .forEach(
                        own -> project.model(
                                own,
                                "#config({'materialized': 'table', 'tmode': '" + own
                                        + "'})SELECT CASE WHEN 'a' = 'A' THEN 1 ELSE 0 END AS same, REGEXP_SUBSTR(GETQUERYBAND(), 'RunDate=[^;]+') AS band"));
        assertThat(project.build().rows("ansi")).containsExactly("0|RunDate=2024-01-31");
        assertThat(project.rows("tera")).containsExactly("1|RunDate=2024-01-31");
    }

    /** The hooks are those of the manual. */
    @Test
    @NeedsLocalTarget
    void hooksKeepAControlTable() throws IOException {
        String hooks = StringUtils.substringBetween(
                StringUtils.substringAfter(Files.readString(Path.of("../../docs/production.md")), "## A control table"),
                "```yaml",
                "```");
        project.file("project.yml", hooks)
                .execute(
                        "CREATE DATABASE sales_w AS PERM = 1000000",
                        "CREATE MULTISET TABLE sales_w.batch_control (run_date DATE, node VARCHAR(128), status VARCHAR(10), row_count BIGINT, ended_at TIMESTAMP(0), message VARCHAR(200) CHARACTER SET UNICODE)")
                .seed("s", "id", "1", "2")
                .model("m", "SELECT * FROM no_such_table")
                .failure("m");
        assertThat(project.rows("SELECT node, status, row_count, message FROM sales_w.batch_control"))
                .hasSize(3)
                .contains("s|success|2|")
                .anyMatch(row -> row.startsWith("m|3807|null|") && row.contains("'no_such_table'"));
    }
}
