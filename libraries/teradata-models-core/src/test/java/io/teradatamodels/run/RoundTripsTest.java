package io.teradatamodels.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.warehouse.Ledger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What costs most on a server: requests, logons and scans. */
class RoundTripsTest extends InBothModes {
    private static final String TABLE = "#config({'materialized': 'table'}) ";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger logons = new AtomicInteger();

    @BeforeEach
    void count() {
        project.connections = session -> {
            logons.incrementAndGet();
            return Interceptor.watching(requests::add).apply(session);
        };
    }

    @Test
    void rebuildsAPlainTableInSevenRequests() {
        project.threads = 1;
        int few = requestsToRebuild(2);
        assertThat(requestsToRebuild(12) - few).isEqualTo(10 * 7);
    }

    /** The last number is the rest of the second run. It has three reads more for a swap, and one write more for an append. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        view               | 2  | 2  | 5
        table, with grants | 5  | 8  | 8
        append             | 8  | 9   | 6
        delete+insert      | 8  | 9  | 5
        merge              | 9  | 9  | 5
        microbatch         | 13 | 15 | 5
        valid_history      | 20 | 16 | 5
        snapshot           | 16 | 12 | 5
        seed               | 5  | 8  | 8
        """)
    void buildsEachKindOfNodeInSoManyRequests(
            String label, double first, double again, double rest, @TempDir Path folder) throws SQLException {
        NodeRequests.Cost cost = new NodeRequests(folder, mode, 1, 2)
                .of(NodeRequests.kinds()
                        .filter(kind -> kind.label().equals(label))
                        .findFirst()
                        .orElseThrow());

        assertThat(List.of(cost.first(), cost.again(), cost.restAgain())).containsExactly(first, again, rest);
    }

    @Test
    void sendsFourRequestsBesideThoseOfItsNodes() {
        project.threads = 1;
        project.model("m", "SELECT 1 AS id").build();
        requests.clear();
        project.build();

        // The view takes two. Only a local target is asked which databases it lacks.
        assertThat(requests.stream().filter(request -> !request.contains("DBC.DatabasesV")))
                .hasSize(2 + 4);
    }

    @Test
    void readsTheDictionaryOnceForADatabaseAndOnceBeforeEachSwap() {
        requestsToRebuild(12);
        List<String> reads =
                requests.stream().filter(request -> request.contains("DBC.")).toList();
        assertThat(reads).doesNotHaveDuplicates();
        assertThat(reads.stream().filter(request -> request.contains("table_number")))
                .hasSize(12);
    }

    @Test
    void readsTheLedgerOnce() {
        project.model("kept", "#config({'materialized': 'incremental', 'unique_key': 'id'}) SELECT 1 AS id");
        requestsToRebuild(3);
        assertThat(requests.stream().filter(request -> Reads.only(request) && request.contains(Ledger.TABLE)))
                .hasSize(1);
    }

    @Test
    void logsOnOnceForEachThread() {
        project.threads = 3;
        requestsToRebuild(12);
        assertThat(logons.get()).isBetween(1, 3);
    }

    @Test
    void startsTheLongestChainFirst() {
        project.threads = 1;
        project.model("alone", "SELECT 1 AS id")
                .model("pair_1", "SELECT 1 AS id")
                .model("pair_2", "SELECT id FROM #ref('pair_1')")
                .model("trio_1", "SELECT 1 AS id")
                .model("trio_2", "SELECT id FROM #ref('trio_1')")
                .model("trio_3", "SELECT id FROM #ref('trio_2')")
                .build();
        assertThat(requests.stream()
                        .filter(request -> request.startsWith("REPLACE VIEW"))
                        .map(request -> request.split("\"", -1)[3]))
                .containsExactly("trio_1", "pair_1", "trio_2", "alone", "pair_2", "trio_3");
    }

    @Test
    void testsATableInOneScan() {
        tested("1, 'a'", "2, 'b'").build();
        assertThat(requests.stream().filter(request -> request.startsWith("SELECT") && request.contains("m__tdm_new")))
                .hasSize(1);
    }

    @Test
    void givesEachTestOfASharedScanItsOwnVerdict() {
        Map<String, List<String>> failing = Map.of(
                "1, 'b'", List.of("unique"),
                "NULL, 'b'", List.of("not_null"),
                "2, 'z'", List.of("accepted_values"),
                "1, 'z'", List.of("accepted_values", "unique"),
                "2, NULL", List.of());
        failing.forEach((row, tests) -> assertThat(tested("1, 'a'", row).attempt().entrySet().stream()
                        .filter(result -> result.getValue() == Status.FAIL)
                        .map(result -> result.getKey().replaceAll("_m_.*", "")))
                .as(row)
                .containsExactlyInAnyOrderElementsOf(tests));
    }

    @Test
    void findsDuplicatesInASharedScanAsTheTestAloneDoes() {
        project.source("code VARCHAR(5) NOT CASESPECIFIC", "'a'", "'A '")
                .model("m", TABLE + "SELECT * FROM src")
                .properties("models: [{name: m, columns: [{name: code, data_tests: [unique, not_null]}]}]");
        assertThat(project.attempt())
                .containsEntry("unique_m_code", Status.FAIL)
                .containsEntry("not_null_m_code", Status.PASS);
    }

    @Test
    void blamesTheOneTestThatBreaksASharedScan() {
        project.source("id INTEGER", "0")
                .model("m", TABLE + "SELECT * FROM src")
                .properties("models: [{name: m, columns: [{name: id, data_tests: [unique, not_null]}]}]")
                .file("src/test/sql/divides.sql", "SELECT * FROM #ref('m') WHERE 1 / id = 2");
        assertThat(project.attempt())
                .containsEntry("divides", Status.ERROR)
                .containsEntry("unique_m_id", Status.PASS)
                .containsEntry("not_null_m_id", Status.PASS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "view"})
    void replacesATableThatWasMadeAfterTheDictionaryWasRead(String materialized) {
        project.model("first", "#config({'post_hook': 'CREATE TABLE m (old_column INTEGER)'}) SELECT 1 AS id")
                .model("m", "#config({'materialized': '" + materialized + "'}) SELECT id FROM #ref('first')")
                .build();
        assertThat(project.rows("m")).containsExactly("1");
        assertThat(project.objects()).containsExactly("first", "m");
    }

    private TestProject tested(String... rows) {
        return project.source("id INTEGER, kind VARCHAR(5)", rows)
                .model("m", TABLE + "SELECT * FROM src")
                .properties("""
                    models:
                      - name: m
                        columns:
                          - {name: id, data_tests: [unique, not_null]}
                          - {name: kind, data_tests: [{accepted_values: {values: [a, b]}}]}
                    """);
    }

    private int requestsToRebuild(int tables) {
        IntStream.range(0, tables)
                .forEach(number -> project.model("table_number_" + number, TABLE + "SELECT " + number + " AS id"));
        project.build();
        requests.clear();
        logons.set(0);
        project.build();
        return requests.size();
    }
}
