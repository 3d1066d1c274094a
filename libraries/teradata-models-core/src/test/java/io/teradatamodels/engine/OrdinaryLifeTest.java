package io.teradatamodels.engine;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.PlainWarehouse.Build;
import io.teradatamodels.engine.PlainWarehouse.Way;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Ledger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Lives through random days of edits, reruns, retries and failures on two targets. After each step a table holds exactly the rows of
 * a plain model, or the step failed and the table is unchanged. {@code -Dsimulation.runs=N} lives N lives.
 */
class OrdinaryLifeTest {
    private static final int STEPS = 30;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 3, 1);
    private static final List<String> AMOUNT_TYPES = List.of("INTEGER", "DECIMAL(9,2)", "VARCHAR(9)");

    @TempDir
    Path root;

    private final Map<String, PlainWarehouse> targets =
            Map.of("prod", new PlainWarehouse(), "ci", new PlainWarehouse());
    private final List<String> story = new ArrayList<>();
    private TestProject project;
    private Random random;
    private String target = "prod";
    private LocalDate date = FIRST_DAY;
    private Way configured = Way.APPEND;
    private boolean inItsFolder = true;
    private String label = "label";
    private boolean hasExtra;
    private String amountType = "INTEGER";
    private int delivery;

    private List<Map<String, String>> source;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("simulation.runs", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void losesDoublesAndChangesNoRow(int seed) throws SQLException {
        random = new Random(seed * 7919L);
        try (TestProject opened = new TestProject(root).inMemory()) {
            project = opened;
            setUp(seed % 2 == 0 ? TransactionMode.ANSI : TransactionMode.TERA);
            for (int step = 0; step < STEPS; step++) {
                live();
                run();
                if (step % 10 == 4) {
                    pruneAPassingModel();
                }
            }
        }
    }

    private void setUp(TransactionMode mode) {
        project.threads = 1;
        project.file(
                        "profiles.yml",
                        "shop: {outputs: {prod: {type: local, schema: prod, tmode: %1$s}, ci: {type: local, schema: ci, tmode: %1$s}}}"
                                .formatted(mode))
                .file("src/main/snapshots/s.sql", """
                        #config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all', 'hard_deletes': 'invalidate'})
                        SELECT id, amount FROM #source('shop', 'src')""")
                .model("days", """
                        #config({'materialized': 'incremental', 'incremental_strategy': 'microbatch', 'event_time': 'd', 'batch_size': 'day', 'begin': '%s', 'lookback': 0, 'full_refresh': false})
                        SELECT d FROM shop.events""".formatted(FIRST_DAY))
                .model("ids", "#config({'materialized': 'table'}) SELECT id FROM #ref('m')")
                .properties("""
        models: [{name: m, columns: [{name: id, data_tests: [not_null]}]}]
        sources: [{name: shop, schema: shop, tables: [{name: src, loaded_at_query: SELECT MAX(delivered) FROM shop.deliveries}]}]""")
                .execute(
                        "CREATE TABLE deliveries (delivered DATE)",
                        "CREATE TABLE events AS (SELECT calendar_date AS d FROM Sys_Calendar.CALENDAR WHERE year_of_calendar = 2024) WITH DATA");
        deliver();
    }

    /** A model comes and goes on the current target, and a prune, perhaps broken, takes its table and no other. */
    private void pruneAPassingModel() {
        project.model("passing", "#config({'materialized': 'table'}) SELECT 1 AS id")
                .attempt("passing", false);
        OutputFiles.delete(root.resolve("src/main/models/passing.sql"));
        Supplier<List<String>> objects = project::objects;
        List<String> others =
                objects.get().stream().filter(name -> !name.equals("passing")).toList();
        PruneRequest request = new PruneRequest(true, false, Set.of());
        // Its own dice leave the rest of the life as it would be.
        Breaker breaker = new Breaker(Breaker.Fault.SESSION_GONE, new Random(delivery).nextInt(20));
        project.connections = breaker;
        try {
            project.models().prune(request);
        } catch (DiagnosticException stopped) {
            assertThat(breaker.broken).as(stopped.getMessage()).isNotNull();
        }
        project.connections = UnaryOperator.identity();
        project.models().prune(request);
        assertThat(objects.get()).as(this::tell).isEqualTo(others);
    }

    /** What happens between two runs. */
    private void live() {
        int dice = random.nextInt(20);
        switch (dice) {
            case 0 -> label = label.equals("label") ? "caption" : "label";
            case 1 -> hasExtra = !hasExtra;
            case 2 -> amountType = pick(AMOUNT_TYPES);
            case 3, 4, 5 -> configured = pick(List.of(Way.values()));
            case 6 -> inItsFolder = false;
            case 7, 8 -> target = target.equals("prod") ? "ci" : "prod";
            case 9, 10, 11, 12 -> date = date.plusDays(1 + random.nextInt(2));
            default -> inItsFolder = true;
        }
        // The rest are reruns on the same rows.
        if (dice < 16) {
            deliver();
        }
        OutputFiles.delete(root.resolve("src/main/models/marts"));
        OutputFiles.delete(root.resolve("src/main/models/moved"));
        project.file("project.yml", "models: {marts: {+" + configured.config + "}}")
                .model((inItsFolder ? "marts" : "moved") + "/m", "SELECT * FROM #source('shop', 'src')");
    }

    private void deliver() {
        delivery++;
        source = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int id = 1; id <= 4; id++) {
            if (id == 1 || random.nextBoolean()) {
                String amount = pick(
                        switch (amountType) {
                            case "INTEGER" -> List.of("7", "123456");
                            case "VARCHAR(9)" -> List.of("7", "007", "ab");
                            default -> List.of("7", "2.75");
                        });
                Map<String, String> row = new TreeMap<>(Map.of("id", "" + id, "amount", amount, label, "d" + delivery));
                if (hasExtra) {
                    row.put("extra", "" + delivery);
                }
                source.add(row);
                values.add(id + ", '" + amount + "', 'd" + delivery + "'" + (hasExtra ? ", " + delivery : ""));
            }
        }
        project.source(
                        "id INTEGER, amount " + amountType + ", " + label + " VARCHAR(9)"
                                + (hasExtra ? ", extra INTEGER" : ""),
                        values.toArray(String[]::new))
                .execute("INSERT INTO deliveries VALUES (DATE '" + FIRST_DAY.plusDays(delivery) + "')");
    }

    private void run() {
        boolean breaks = random.nextInt(3) == 0;
        if (breaks) {
            // New rows show whether a broken run committed.
            deliver();
        }
        Build build = new Build(
                inItsFolder ? configured : Way.VIEW,
                date,
                random.nextInt(5) == 0,
                source.get(0).keySet(),
                amountType,
                source);
        project.target = Optional.of(target);
        project.runDate = Optional.of(date);
        Breaker breaker = new Breaker(pick(List.of(Breaker.Fault.values())), breaks ? random.nextInt(60) : -1);
        // A night that is not retried at once is given up, so that a retry is for one night.
        OutputFiles.delete(root.resolve("target/teradata").resolve(UnfinishedRun.FOLDER));
        OutputFiles.delete(root.resolve("target/teradata").resolve(RunResults.FILE));
        project.connections = breaker;
        Map<String, Status> statuses;
        try {
            // Most runs skip what has not changed, which must leave the rows that the plain model gets by building
            // everything.
            Flags flags = Flags.of(
                    Map.of("fullRefresh", "" + build.fullRefresh(), "skipUnchanged", "" + (random.nextInt(5) > 0)));
            statuses = project.attempt(new BuildRequest(Selection.ALL, flags));
        } catch (DiagnosticException beforeAnyNode) {
            assertThat(breaker.broken).as(beforeAnyNode.getMessage()).isNotNull();
            statuses = Map.of("run", Status.ERROR);
        }
        project.connections = UnaryOperator.identity();
        story.add(target + " " + build + " broken at " + StringUtils.abbreviate(breaker.broken, 80) + " " + statuses);
        check(build, statuses, breaker.broken != null, Set.of("m", "s", "days"));
        boolean finished = statuses.values().stream().noneMatch(Status::isUnfinished);
        if (finished
                && breaker.broken != null
                && breaker.broken.startsWith("UPDATE")
                && breaker.broken.contains(Ledger.TABLE)) {
            // The ledger may not know that this date is done, so life moves on to the next.
            date = date.plusDays(1);
        }
        if (!finished && random.nextBoolean()) {
            retry(build, statuses);
        }
    }

    private void retry(Build build, Map<String, Status> first) {
        project.runDate = Optional.empty();
        project.console.clear();
        try {
            project.retry();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
        Map<String, Status> statuses = RunResults.read(root.resolve("target/teradata")).orElseThrow().entries().stream()
                .collect(toMap(entry -> StringUtils.substringAfterLast(entry.id(), '.'), RunResults.Entry::status));
        story.add("retry " + statuses);
        Set<String> owed = Stream.of("m", "s", "days")
                .filter(node -> !isDone(first.get(node)))
                .collect(toSet());
        assertThat(statuses.keySet()).as(this::tell).containsAll(owed);
        check(build, statuses, false, owed);
    }

    /** {@code ran} are the nodes that the step was to build. */
    private void check(Build build, Map<String, Status> statuses, boolean broken, Set<String> ran) {
        PlainWarehouse plain = targets.get(target);
        if (ran.contains("m")) {
            checkModel(plain, build, isDone(statuses.get("m")), broken);
        }
        if (ran.contains("s")) {
            checkSnapshot(plain, build, isDone(statuses.get("s")), broken);
        }
        checkDays(plain, build, statuses.get("days") == Status.SUCCESS, broken || !ran.contains("days"));
        boolean finished = statuses.values().stream().noneMatch(Status::isUnfinished);
        plain.inDoubt = broken || (plain.inDoubt && !isDone(statuses.get("m")));
        if (isDone(statuses.get("ids"))) {
            assertThat(project.rows(target + ".ids"))
                    .as(this::tell)
                    .isEqualTo(project.rows("SELECT id FROM " + target + ".m"));
        }

        if (finished) {
            plain.finish(build);
        }
        targets.forEach((name, each) -> {
            if (each.way != null && each.way != Way.VIEW) {
                assertThat(rows(name, "m")).as(this::tell).containsExactlyInAnyOrderElementsOf(each.rows);
            }
        });
    }

    private static boolean isDone(Status status) {
        return status == Status.SUCCESS || status == Status.UNCHANGED;
    }

    private void checkModel(PlainWarehouse plain, Build build, boolean succeeded, boolean broken) {
        boolean committed = succeeded || (broken && hasCommitted(plain, build));
        if (committed) {
            assertThat(plain.mustRefuse(build)).as(this::tell).isFalse();
            plain.commit(build);
            assertThat(rows(target, "m")).as(this::tell).containsExactlyInAnyOrderElementsOf(plain.rows);
        } else if (broken) {
            plain.mayHaveWidened(build);
        } else {
            assertThat(plain.mayRefuse(build)).as(this::tell).isTrue();
            if (project.output().contains("teradata:adopt")) {
                project.models().adopt(new Selection("m", ""));
            }
        }
    }

    private boolean hasCommitted(PlainWarehouse plain, Build build) {
        String definition = String.join(
                "",
                project.rows("SELECT RequestText FROM DBC.TablesV WHERE TableKind = 'V' AND "
                        + is(target, holder(target, "m"))));
        boolean readsTheSource = definition.contains("\"src\"");
        if (build.way() == Way.VIEW || readsTheSource) {
            // A view keeps the columns that it was made with, so one that has others is the earlier one.
            List<String> columns =
                    project.rows("SELECT ColumnName FROM DBC.ColumnsV WHERE " + is(target, holder(target, "m")));
            return build.way() == Way.VIEW
                    && readsTheSource
                    && Set.copyOf(columns).equals(build.columns())
                    && (plain.way != Way.VIEW || holder(target, "m").equals("m"));
        }
        return rows(target, "m").containsAll(build.source());
    }

    private void checkSnapshot(PlainWarehouse plain, Build build, boolean succeeded, boolean broken) {
        List<PlainWarehouse.Version> stored = rows(target, "s").stream()
                .map(row -> new PlainWarehouse.Version(
                        Map.of("id", row.get("id"), "amount", row.get("amount")), !row.containsKey("dbt_valid_to")))
                .toList();
        boolean changed = stored.size() != plain.versions.size() || !stored.containsAll(plain.versions);
        if (succeeded || (broken && changed)) {
            plain.commitSnapshot(build);
        } else if (broken) {
            plain.snapshotMayHaveWidened(build);
        } else {
            assertThat(plain.snapshotMayRefuse(build)).as(this::tell).isTrue();
        }
        assertThat(stored).as(this::tell).containsExactlyInAnyOrderElementsOf(plain.versions);
    }

    /** Each batch is atomic, so a broken run holds the days up to some date, and no fewer than before. */
    private void checkDays(PlainWarehouse plain, Build build, boolean succeeded, boolean excused) {
        List<LocalDate> stored = rows(target, "days").stream()
                .map(row -> LocalDate.parse(row.get("d")))
                .toList();
        assertThat(succeeded || excused).as(this::tell).isTrue();
        LocalDate end = succeeded ? build.date().plusDays(1) : FIRST_DAY.plusDays(stored.size());
        assertThat(stored)
                .as(this::tell)
                .containsAll(plain.days)
                .containsExactlyInAnyOrderElementsOf(FIRST_DAY.datesUntil(end).toList());
        plain.days.addAll(stored);
    }

    /** Between the two renames of a swap, the old rows are under the backup's name. */
    private String holder(String database, String relation) {
        return project.rows("SELECT TableName FROM DBC.TablesV WHERE DatabaseName = '" + database + "'").stream()
                .filter(name -> name.equals(relation) || name.startsWith(relation + "__tdm_old"))
                .findFirst()
                .orElse("");
    }

    private List<Map<String, String>> rows(String database, String relation) {
        String holder = holder(database, relation);
        if (holder.isEmpty()) {
            return List.of();
        }
        List<String> columns = project.rows(
                "SELECT ColumnName FROM DBC.ColumnsV WHERE " + is(database, holder) + " ORDER BY ColumnId");
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : project.rows(database + "." + holder)) {
            Map<String, String> row = new TreeMap<>();
            String[] values = line.split("\\|", -1);
            for (int i = 0; i < values.length; i++) {
                row.put(columns.get(i), Strings.CS.removeEnd(values[i], ".00"));
            }
            row.values().removeIf("null"::equals);
            rows.add(row);
        }
        return rows;
    }

    private static String is(String database, String relation) {
        return "DatabaseName = '" + database + "' AND TableName = '" + relation + "'";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String tell() {
        return String.join("\n", story) + "\n" + project.output();
    }
}
