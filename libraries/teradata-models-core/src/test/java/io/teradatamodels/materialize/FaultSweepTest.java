package io.teradatamodels.materialize;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Breaker;
import io.teradatamodels.engine.Breaker.Fault;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each materialization, and breaks each of its requests in turn in each of three ways. The relation must hold its old
 * rows or its new rows, and the next run must end as an undisturbed one does. Many faults leave the same state, which is checked once.
 */
class FaultSweepTest {
    private static final String INCREMENTAL = "materialized: incremental, incremental_strategy: ";
    private static final String COLUMNS = "id INTEGER, label VARCHAR(%d), changed DATE";
    private static final List<String> CONFIGS = List.of(
            "materialized: view",
            "materialized: table",
            "materialized: table, publish: reload",
            "materialized: table, publish: view",
            INCREMENTAL + "append",
            INCREMENTAL + "delete+insert, unique_key: id, on_schema_change: sync_all_columns",
            INCREMENTAL + "merge, unique_key: id",
            INCREMENTAL + "merge, unique_key: id, index: PRIMARY INDEX (label)",
            INCREMENTAL + "replace_where, where: id > 1",
            INCREMENTAL + "microbatch, event_time: changed, batch_size: year, begin: 2024-01-01",
            INCREMENTAL + "valid_history, unique_key: id, valid_from: changed, history_column_in_target: valid",
            "strategy: timestamp, updated_at: changed, unique_key: id, hard_deletes: invalidate",
            "strategy: check, check_cols: all, unique_key: id, hard_deletes: new_record",
            "table_kind: MULTISET",
            "materialized: table, managed: false",
            INCREMENTAL + "merge, unique_key: id, managed: false",
            "strategy: check, check_cols: all, unique_key: id, managed: false",
            "table_kind: MULTISET, managed: false",
            "operator: load, action: replace, managed: false",
            "operator: load, action: replace",
            "operator: update, action: insert",
            "operator: update, action: upsert, key: id",
            "operator: stream, action: upsert, key: id");

    enum Run {
        FIRST,
        LATER,
        FULL_REFRESH
    }

    @TempDir
    Path root;

    /** The modes take turns, so that each config meets both. -Dsweep.all runs every pairing, and recovers after every fault. */
    static Stream<Arguments> sweeps() {
        return CONFIGS.stream()
                .flatMap(config -> Stream.of(Run.values())
                        // The flag for a full refresh does nothing to a load.
                        .filter(run -> run != Run.FULL_REFRESH || !config.startsWith("operator"))
                        // A table that is not ours is always there before the run.
                        .filter(run -> run == Run.LATER || !config.endsWith("managed: false"))
                        .flatMap(run -> Stream.of(TransactionMode.values())
                                .filter(mode -> Boolean.getBoolean("sweep.all")
                                        || mode
                                                == TransactionMode.ANSI
                                                == ((CONFIGS.indexOf(config)
                                                                        + List.of(Run.values())
                                                                                .indexOf(run))
                                                                % 2
                                                        == 0))
                                .map(mode -> arguments(config, run, mode))));
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void losesNoRow(String config, Run run, TransactionMode mode) throws SQLException {
        try (TestProject project = new TestProject(root, mode).inMemory()) {
            project.threads = 1;
            project.runDate = Optional.of(LocalDate.of(2024, 6, 1));
            define(project, config, false);
            if (run != Run.FIRST) {
                project.build().execute("GRANT SELECT ON m TO ann");
            }
            List<String> before = contents(project, "m");
            List<String> restore = save(project);
            define(project, config, true);
            List<String> after = contents(project.build(run == Run.FULL_REFRESH), "m");
            assertThat(after).isNotEmpty().isNotEqualTo(before);
            int objects = project.objects().size();
            int faults = 0;
            Set<List<String>> recoveredFrom = new HashSet<>();
            restore(project, restore);
            List<String> start = state(project);
            Set<Integer> reads = new HashSet<>();
            for (Fault fault : Fault.values()) {
                for (int request = 0; ; request++) {
                    // To die before a read leaves just what dying before the next request does. A lost reply still
                    // tries each read's handling.
                    if (fault == Fault.SESSION_GONE && reads.contains(request) && !Boolean.getBoolean("sweep.all")) {
                        continue;
                    }
                    Breaker breaker = new Breaker(fault, request);
                    disturb(project, breaker, run);
                    if (breaker.broken == null) {
                        restore(project, restore);
                        break;
                    }
                    faults++;
                    if (fault == Fault.REFUSED && breaker.broken.startsWith("SELECT")) {
                        reads.add(request);
                    }
                    List<String> state = state(project);
                    if (!recoveredFrom.add(state) && !Boolean.getBoolean("sweep.all")) {
                        if (!state.equals(start)) {
                            restore(project, restore);
                        }
                        continue;
                    }
                    String where = fault + " at " + breaker.broken;
                    // Between the two renames of a swap, the old rows are under the backup's name.
                    List<String> left = contents(
                            project,
                            project.objects().stream()
                                    .filter(name -> name.equals("m") || name.startsWith("m__tdm_old"))
                                    .findFirst()
                                    .orElse("m"));
                    assertThat(left).as(where).isIn(List.of(before, after));
                    project.build(run == Run.FULL_REFRESH);
                    assertThat(contents(project, "m")).as(where).isEqualTo(after);
                    assertThat(project.objects()).as(where).hasSize(objects);
                    assertThat(project.rows("SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann'"))
                            .as(where)
                            .isEqualTo(run == Run.FIRST ? List.of() : List.of("m"));
                    restore(project, restore);
                }
            }
            assertThat(faults).isGreaterThan(20);
        }
    }

    /**
     * The broken run builds other rows, and the next goes back to the first ones, whose records would still look right. Each request that writes is broken in one way, and
     * with -Dsweep.all every request in all three.
     */
    @ParameterizedTest
    @CsvSource({"true, ANSI", "false, TERA"})
    void skipsNothingThatABrokenRunHasTouched(boolean brokenRunSkips, TransactionMode mode) throws SQLException {
        try (TestProject project = new TestProject(root, mode).inMemory()) {
            project.threads = 1;
            project.model("m", "#config({'materialized': 'table', 'publish': 'reload'}) SELECT #var('n', 1) AS n")
                    .model("below", "#config({'materialized': 'table'}) SELECT n FROM #ref('m')");
            BuildRequest skipping = new BuildRequest(Selection.ALL, Flags.of(Flags.Flag.SKIP_UNCHANGED));
            BuildRequest broken = brokenRunSkips ? skipping : new BuildRequest(Selection.ALL, Flags.NONE);
            project.attempt(skipping);
            List<String> requests = new CopyOnWriteArrayList<>();
            project.connections = Interceptor.watching(requests::add);
            project.vars = "{n: 2}";
            project.attempt(broken);
            project.connections = UnaryOperator.identity();
            project.vars = "";
            project.attempt(skipping);
            int faults = 0;
            for (int request = 0; request < requests.size(); request++) {
                for (Fault fault : Fault.values()) {
                    boolean writes = !Reads.only(requests.get(request))
                            && !requests.get(request).startsWith("SET QUERY_BAND");
                    if (!Boolean.getBoolean("sweep.all")
                            && !(writes && fault == List.of(Fault.values()).get(request % Fault.values().length))) {
                        continue;
                    }
                    Breaker breaker = new Breaker(fault, request);
                    project.vars = "{n: 2}";
                    disturb(project, breaker, broken);
                    project.vars = "";
                    assertThat(project.attempt(skipping).values())
                            .as(project::output)
                            .noneMatch(Status::isUnfinished);
                    assertThat(project.rows("SELECT m.n, below.n FROM m, below"))
                            .as(fault + " at " + breaker.broken)
                            .containsExactly("1|1");
                    faults += breaker.broken == null ? 0 : 1;
                }
            }
            assertThat(faults).isGreaterThan(11);
            assertThat(project.attempt(skipping).values()).containsOnly(Status.UNCHANGED);
        }
    }

    private static void disturb(TestProject project, Breaker breaker, Run run) {
        disturb(
                project,
                breaker,
                new BuildRequest(
                        Selection.ALL, run == Run.FULL_REFRESH ? Flags.of(Flags.Flag.FULL_REFRESH) : Flags.NONE));
    }

    private static void disturb(TestProject project, Breaker breaker, BuildRequest request) {
        project.connections = breaker;
        try {
            project.attempt(request);
        } catch (DiagnosticException beforeAnyNode) {
            assertThat(breaker.broken).as(beforeAnyNode.getMessage()).isNotNull();
        } finally {
            project.connections = UnaryOperator.identity();
        }
    }

    /** The later rows need a wider column. A view changes its query instead, since it stores no rows. */
    private static void define(TestProject project, String config, boolean later) {
        boolean view = config.equals("materialized: view");
        project.source(
                COLUMNS.formatted(later || config.endsWith("managed: false") ? 9 : 1),
                later || view
                        ? new String[] {
                            "2, '" + (view ? "x" : "changed") + "', DATE '2024-02-01'", "3, 'c', DATE '2024-02-01'"
                        }
                        : new String[] {"1, 'a', DATE '2024-01-01'", "2, 'b', DATE '2024-01-01'"});
        if (config.startsWith("operator")) {
            // A fixed path has a new file on a later date.
            project.runDate = Optional.of(LocalDate.of(2024, 6, later ? 2 : 1));
            project.file("in/m.csv", later ? "id,label\n2,changed\n3,c\n" : "id,label\n1,a\n2,b\n")
                    .file(
                            "src/main/loads/m.yml",
                            "loads: [{name: m, files: in/m.csv, " + config
                                    + ", columns: [{name: id, tests: [not_null]}]}]");
            return;
        }
        String kind =
                config.startsWith("strategy") ? "snapshots" : config.startsWith("table_kind") ? "seeds" : "models";
        project.properties(kind + ": [{name: m, config: {" + config + "}, columns: [{name: id, tests: [not_null]}]}]");
        if (kind.equals("seeds")) {
            project.seed(
                    "m",
                    "id,label",
                    "1,a",
                    later ? "2,changed" : config.endsWith("managed: false") ? "2,earlier" : "2,b");
        } else {
            project.file("src/main/" + kind + "/m.sql", "SELECT * FROM src" + (view && !later ? " WHERE id = 2" : ""));
        }
    }

    /** Each object that a run may touch, with its kind. */
    private static Map<String, String> touched(TestProject project) {
        return project.rows("SELECT TableName, TableKind FROM DBC.TablesV").stream()
                .filter(row -> !row.startsWith("src|") && !row.startsWith("saved_"))
                .map(row -> row.split("\\|"))
                .collect(toMap(row -> row[0], row -> row[1].equals("V") ? "VIEW" : "TABLE"));
    }

    /** All that the next run could find, less what tells one run from another: ids, times and session numbers. */
    private static List<String> state(TestProject project) {
        List<String> state =
                new ArrayList<>(project.rows("SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann'"));
        touched(project).forEach((name, kind) -> state.add(kind + " " + name + project.described(name)));
        return state.stream()
                .map(line -> line.replaceAll("[\\p{XDigit}-]{12,}|\\d{6,}|[ T]\\d\\d:[\\d:.]+", ""))
                .sorted()
                .toList();
    }

    private static void restore(TestProject project, List<String> statements) {
        touched(project).forEach((name, kind) -> project.execute("DROP " + kind + " " + name));
        project.execute(statements.toArray(String[]::new));
    }

    /** Copies the relation aside, and gives the statements that put it back. */
    private static List<String> save(TestProject project) {
        List<String> restore = new ArrayList<>();
        for (String name : touched(project).keySet().stream()
                .sorted(Comparator.reverseOrder())
                .toList()) {
            if (touched(project).get(name).equals("VIEW")) {
                restore.addAll(project.rows("SELECT RequestText FROM DBC.TablesV WHERE TableName = 'm'"));
            } else {
                project.execute("CREATE TABLE saved_" + name + " AS " + name + " WITH DATA");
                restore.add("CREATE TABLE " + name + " AS saved_" + name + " WITH DATA");
            }
        }
        if (!restore.isEmpty()) {
            restore.add("GRANT SELECT ON m TO ann");
        }
        return restore;
    }

    /** A snapshot's times come from the clock, so only whether a version is current counts. */
    private static List<String> contents(TestProject project, String name) {
        if (!project.objects().contains(name)) {
            return List.of();
        }
        boolean snapshot = project.rows("SELECT ColumnName FROM DBC.ColumnsV WHERE TableName = '" + name + "'")
                .contains("dbt_valid_to");
        return project.rows(
                snapshot ? "SELECT id, label, CASE WHEN dbt_valid_to IS NULL THEN 1 END FROM " + name : name);
    }
}
