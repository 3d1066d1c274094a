package io.teradatamodels.atomic;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Breaker;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Journal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Lives through random days of edits, renames, faults and rollbacks with atomic runs. After each step the target is as it was, or exactly as
 * a twin that has had the same days as ordinary runs, whose rows {@code OrdinaryLifeTest} answers for. {@code -Dsimulation.runs=N} lives N lives.
 */
class AtomicLifeTest {
    private static final int STEPS = 12;
    private static final String INCREMENTAL = "materialized: incremental, incremental_strategy: ";
    private static final List<String> CONFIGS = List.of(
            "materialized: view",
            "materialized: table",
            "materialized: table, publish: reload",
            "materialized: table, publish: view",
            INCREMENTAL + "append",
            INCREMENTAL + "merge, unique_key: id, view_schema: readers",
            INCREMENTAL + "delete+insert, unique_key: id, on_schema_change: sync_all_columns");

    @TempDir
    Path root;

    private final List<String> story = new ArrayList<>();
    private Random random;
    private LocalDate date = LocalDate.of(2024, 3, 1);
    private String config = CONFIGS.get(4);
    private int modelNumber;
    private int columnNumber;
    private int width = 3;
    private boolean hasExtra;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("simulation.runs", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anAtomicRunGivesTheRowsOfAnOrdinaryOneOrChangesNothing(int seed) throws SQLException {
        random = new Random(seed * 7919L + 5);
        TransactionMode mode = List.of(TransactionMode.values()).get(seed % 2);
        try (TestProject whole = new TestProject(root.resolve("whole"), mode).inMemory();
                TestProject twin = new TestProject(root.resolve("twin"), mode).inMemory()) {
            for (int step = 0; step < STEPS; step++) {
                edit();
                String[] rows = IntStream.rangeClosed(1, 4)
                        .filter(id -> id == 1 || random.nextBoolean())
                        .mapToObj(id -> id + ", '" + "x".repeat(random.nextInt(width)) + id + "', DATE '" + date + "'")
                        .toArray(String[]::new);
                List.of(whole, twin).forEach(project -> deliver(project, rows));
                live(new AtomicProject(whole), twin);
            }
            assertThat(story).as(this::tell).filteredOn("published"::equals).hasSizeGreaterThan(1);
        }
    }

    private void edit() {
        date = date.plusDays(1);
        switch (random.nextInt(8)) {
            case 0, 1 -> config = CONFIGS.get(random.nextInt(CONFIGS.size()));
            case 2 -> modelNumber++;
            case 3 -> columnNumber++;
            case 4 -> width += 2;
            case 5 -> hasExtra = !hasExtra;
            default -> {}
        }
        story.add(date + " m" + modelNumber + " c" + columnNumber + " " + width + " " + hasExtra + " " + config);
    }

    private void deliver(TestProject project, String[] rows) {
        project.threads = 1;
        project.runDate = Optional.of(date);
        String model = "m" + modelNumber;
        OutputFiles.delete(project.root.resolve("src/main/models"));
        project.source("id INTEGER, label VARCHAR(" + width + "), changed DATE", rows)
                .file("in/" + date + ".csv", "id,day_number\n" + rows.length + "," + date.getDayOfYear() + "\n")
                .file("src/main/loads/feed.yml", "loads: [{name: feed, files: in/*.csv}]")
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'id', 'strategy': 'timestamp', 'updated_at': 'changed'})\nSELECT * FROM src")
                .model(model, "SELECT id, label AS c" + columnNumber + (hasExtra ? ", 7 AS extra" : "") + " FROM src")
                .model(
                        "report",
                        "SELECT c" + columnNumber + ", (SELECT COUNT(*) FROM #ref('feed')) AS files FROM #ref('" + model
                                + "')")
                .model(
                        "totals",
                        "#config({'materialized': 'table'})\nSELECT COUNT(*) AS n, MAX(files) AS files FROM #ref('report')")
                .properties(
                        "models: [{name: %s, renamed_from: %s, config: {%s}, columns: [{name: c%d, renamed_from: %s}]}]"
                                .formatted(
                                        model,
                                        earlierNames("m", modelNumber),
                                        config,
                                        columnNumber,
                                        earlierNames("c", columnNumber)));
    }

    private static List<String> earlierNames(String stem, int number) {
        return IntStream.range(0, number).mapToObj(earlier -> stem + earlier).toList();
    }

    private void live(AtomicProject atomic, TestProject twin) {
        TestProject project = atomic.project();
        boolean fullRefresh = random.nextInt(4) == 0;
        Flags.Flag[] flags = fullRefresh ? new Flags.Flag[] {Flags.Flag.FULL_REFRESH} : new Flags.Flag[0];
        Map<String, List<String>> before = atomic.visible();
        List<String> journal = publishedRuns(project);
        Breaker breaker = new Breaker(
                List.of(Breaker.Fault.values()).get(random.nextInt(3)),
                random.nextInt(3) == 0 ? random.nextInt(260) : -1);
        project.connections = breaker;
        try {
            atomic.attempt("", flags);
        } catch (DiagnosticException beforeAnyNode) {
            assertThat(breaker.broken).as(beforeAnyNode.getMessage()).isNotNull();
        }
        story.add((fullRefresh ? "full refresh " : "") + "broken at " + StringUtils.abbreviate(breaker.broken, 80)
                + "\n" + project.output());
        project.connections = UnaryOperator.identity();
        project.attempt(BuildRequest.seed(new Selection("", ""), Flags.NONE));
        if (journal.containsAll(publishedRuns(project))) {
            assertThat(atomic.visible()).as(this::tell).isEqualTo(before);
            return;
        }
        if (random.nextInt(3) == 0) {
            story.add("rolled back");
            atomic.rollback();
            assertThat(atomic.visible()).as(this::tell).isEqualTo(before);
            return;
        }
        story.add("published");
        assertThat(withoutLog(atomic.visible()))
                .as(this::tell)
                .isEqualTo(withoutLog(new AtomicProject(twin.build(fullRefresh)).visible()));
    }

    private static List<String> publishedRuns(TestProject project) {
        return project.objects().contains(Journal.TABLE)
                ? project.rows("SELECT run_id FROM " + Journal.TABLE + " WHERE part_number = 0")
                : List.of();
    }

    /** A load's log holds its runs' ids. */
    private static Map<String, List<String>> withoutLog(Map<String, List<String>> visible) {
        visible.remove("shop.feed_load_log");
        return visible;
    }

    private String tell() {
        return String.join("\n", story);
    }
}
