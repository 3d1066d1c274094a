package io.teradatamodels.engine.backlog;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In these queries, SALES is a history and TODAY is the run's date. */
class DateUseTest {
    private static final String SUM = "SELECT TODAY AS built, SUM(n) AS n FROM SALES ";
    private static final String INCREMENTAL = "#config({'materialized': 'incremental'}) ";

    @TempDir
    Path root;

    @AutoClose
    private TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root)
                .model("sales", INCREMENTAL + "SELECT n, d FROM src")
                .model("staged", "SELECT n, d FROM src WHERE d = DATE '$run.date'")
                .model("stamped", "SELECT n, d, DATE '$run.date' AS built FROM #ref('sales')");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 5));
    }

    private <T> void assertEach(Map<String, T> expected, BiFunction<Compilation, CompiledNode, T> finding) {
        List<String> queries = List.copyOf(expected.keySet());
        for (String query : queries) {
            String template = query.replace("SALES", "#ref('sales')").replace("TODAY", "DATE '$run.date'");
            project.model("m" + queries.indexOf(query), INCREMENTAL + template);
        }
        Compilation compilation = project.models().compilation();
        Map<String, T> found = new HashMap<>();
        queries.forEach(query -> found.put(
                query,
                finding.apply(
                        compilation,
                        compilation.named("m" + queries.indexOf(query)).orElseThrow())));
        assertThat(found.entrySet()).containsExactlyInAnyOrderElementsOf(expected.entrySet());
    }

    private void assertReach(Reach reach, String... queries) {
        Map<String, Reach> expected = new HashMap<>();
        List.of(queries).forEach(query -> expected.put(query, reach));
        assertEach(
                expected,
                (compilation, node) -> new DateUse(compilation)
                        .of(node).reads().stream()
                                .filter(read -> read.history() != node.index() || read.reach() == Reach.UP_TO_THE_DATE)
                                .map(DatedRows.Read::reach)
                                .reduce(Reach::wider)
                                .orElseThrow());
    }

    @Test
    void findsTheQueriesThatReadLaterDatesToo() {
        assertReach(
                Reach.ALL,
                SUM,
                SUM + "WHERE d >= TODAY - 7",
                SUM + "WHERE d <= DATE '2030-01-01' AND EXTRACT(DAY FROM TODAY) > 0",
                SUM + "#if($incremental) WHERE NOT EXISTS (SELECT 1 FROM $this WHERE built = TODAY) #end",
                SUM + "WHERE d = TODAY UNION ALL " + SUM,
                "SELECT * FROM #ref('stamped') WHERE built = TODAY",
                "SELECT n, CASE WHEN d < TODAY THEN 1 END AS overdue FROM SALES",
                "SELECT TODAY AS built, (SELECT SUM(n) FROM SALES) AS n",
                "SELECT s.d, t.n FROM #ref('staged') AS s CROSS JOIN (" + SUM + ") AS t",
                "SELECT SUM(CASE WHEN d = TODAY THEN n END) AS a, SUM(n) AS b FROM SALES");
    }

    @Test
    void findsThoseThatAddUpEarlierDates() {
        assertReach(
                Reach.UP_TO_THE_DATE,
                SUM + "WHERE TODAY >= d",
                SUM + "WHERE d <= built",
                SUM + "WHERE d BETWEEN TODAY - 6 AND TODAY",
                SUM + "WHERE d BETWEEN TRUNC(TODAY, 'MM') AND TODAY",
                SUM + "WHERE TODAY - d >= 0",
                SUM + "WHERE d <= CAST('$run.date.replace('-', '')' AS DATE FORMAT 'YYYYMMDD')",
                SUM
                        + "WHERE d = TODAY #if($incremental) UNION ALL SELECT built, n FROM $this WHERE built = TODAY - 1 #end",
                "SELECT SUM(CASE WHEN d <= TODAY THEN n END) AS n FROM SALES",
                "SELECT SUM(n) AS n FROM #ref('stamped') WHERE d <= built",
                "WITH p AS (SELECT TODAY AS d) SELECT SUM(n) AS n FROM SALES AS s JOIN p ON s.d <= p.d",
                "SELECT * FROM (SELECT d, SUM(n) OVER (ORDER BY d ROWS UNBOUNDED PRECEDING) AS n FROM SALES) AS t WHERE d = TODAY");
    }

    @Test
    void findsThoseThatTakeOneDate() {
        assertReach(
                Reach.ONE_DATE,
                SUM + "WHERE d = TODAY",
                SUM + "WHERE d IN (TODAY)",
                SUM + "WHERE d >= TODAY AND d < TODAY + INTERVAL '1' DAY",
                SUM + "WHERE d >= TODAY - 1 AND d < TODAY",
                SUM + "WHERE d BETWEEN TIMESTAMP '$run.date 00:00:00' AND TIMESTAMP '$run.date 23:59:59'",
                SUM + "WHERE d = (SELECT TODAY)",
                SUM + "WHERE n IN (SELECT n FROM #ref('staged'))",
                "SELECT s.d, h.n FROM #ref('staged') AS s JOIN SALES AS h ON h.n = s.n",
                "SELECT * FROM (SELECT d, SUM(n) AS n FROM SALES GROUP BY d) AS t WHERE d = TODAY",
                "SELECT s.d, (SELECT SUM(h.n) FROM SALES AS h WHERE h.d = s.d) AS n FROM #ref('staged') AS s");
    }

    @Test
    void findsAHighWaterMark() {
        String all = "SELECT s.n, s.d FROM SALES AS s #if($incremental) ";
        assertEach(
                Map.ofEntries(
                        entry(
                                all + "WHERE d >= (SELECT COALESCE(MAX(d), DATE '1900-01-01') - 3 FROM $this) #end",
                                true),
                        entry(all + "JOIN (SELECT MAX(d) AS mark FROM $this) AS t ON s.d > t.mark #end", true),
                        entry(all + "WHERE d > (SELECT MAX(d) FROM #ref('staged')) #end", false),
                        entry(all + "WHERE n NOT IN (SELECT n FROM $this) #end", false),
                        entry(
                                "SELECT d, n #if($incremental) + (SELECT MAX(n) FROM $this) #end AS n FROM SALES WHERE n > 0",
                                false)),
                (compilation, node) -> new HighWaterMarks(compilation).hasMark(node));
    }

    @Test
    void findsValuesThatComeFromTheModelsOwnTable() {
        String joined = " FROM SALES AS s LEFT JOIN $this AS o ON o.d = s.d";
        assertEach(
                Map.ofEntries(
                        entry("SELECT s.d, s.n + o.n AS n" + joined, true),
                        entry("SELECT s.d, n + total AS total" + joined, true),
                        entry("SELECT d, n + (SELECT MAX(n) FROM $this) AS n FROM SALES", true),
                        entry(
                                "WITH kept AS (SELECT * FROM $this) SELECT s.d, s.n + k.n AS n FROM SALES AS s JOIN kept AS k ON k.d = s.d",
                                true),
                        entry(
                                "SELECT d, SUM(n) AS n FROM (SELECT d, n FROM SALES UNION ALL SELECT d, n FROM $this) AS u GROUP BY 1",
                                true),
                        entry("SELECT s.*" + joined + " WHERE o.d IS NULL OR o.n <> s.n", false),
                        entry("SELECT s.d, n AS amount" + joined + " WHERE o.d IS NULL", false),
                        entry("SELECT d, n FROM SALES MINUS SELECT d, n FROM $this", false),
                        entry("SELECT d, n FROM SALES WHERE d > (SELECT MAX(d) FROM $this)", false),
                        entry(
                                "SELECT d, ROW_NUMBER() OVER (ORDER BY d) + (SELECT MAX(id) FROM $this) AS id FROM SALES",
                                false)),
                (compilation, node) -> new DateUse(compilation).carriesForward(node));
    }

    @Test
    void findsHowManyDaysBackAQueryLooks() {
        assertEach(
                Map.of(
                        SUM + "WHERE d = TODAY", 0L,
                        SUM + "WHERE d > TODAY - 1 AND d <= TODAY", 0L,
                        SUM + "WHERE d = TODAY AND n NOT IN (SELECT n FROM $this WHERE built > TODAY - 7)", 0L,
                        SUM + "WHERE d >= TODAY - 1 AND d < TODAY", 1L,
                        SUM + "WHERE d + 1 = TODAY", 1L,
                        SUM + "WHERE d IN (TODAY, TODAY - INTERVAL '7' DAY)", 7L),
                (compilation, node) -> new DateUse(compilation).daysBack(node));
    }
}
