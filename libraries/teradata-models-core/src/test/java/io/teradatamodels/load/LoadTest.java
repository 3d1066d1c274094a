package io.teradatamodels.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import io.teradatamodels.engine.TestProject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest extends InBothModes {
    private static final String COLUMNS =
            "columns: [{name: id, data_type: INTEGER}, {name: label, data_type: VARCHAR(5)}]";

    private TestProject load(String settings) {
        project.runDate = project.runDate.or(() -> Optional.of(LocalDate.of(2024, 6, 1)));
        return project.file(
                "src/main/loads/m.yml",
                "loads: [{name: m, files: in/m_*.csv, " + settings
                        + (settings.contains("columns:") ? "" : ", " + COLUMNS) + "}]");
    }

    private TestProject rows(String... lines) {
        return project.file("in/m_1.csv", "id,label\n" + String.join("\n", lines) + "\n");
    }

    private void table(String kind, String index, String... rows) {
        project.execute("CREATE " + kind + " TABLE m (id INTEGER, label VARCHAR(5)) " + index);
        Stream.of(rows).forEach(row -> project.execute("INSERT INTO m VALUES (" + row + ")"));
    }

    private List<String> rejects(int table) {
        return project.rows("SELECT line_number, reason, raw_text FROM m_error_" + table);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            update; insert; 1|old 2|old 3|x; 2|not unique|2,a 3|not unique|2,b
            stream; insert; 1|old 2|old 3|x; 2|not unique|2,a 3|not unique|2,b
            update; update; 1|old 2|b;       4|missing|3,x
            stream; update; 1|old 2|b;       4|missing|3,x
            update; upsert; 1|old 2|b 3|x;   ''
            stream; upsert; 1|old 2|b 3|x;   ''
            update; delete; 1|old;           3|missing|2,b 4|missing|3,x
            stream; delete; 1|old;           3|missing|2,b 4|missing|3,x
            update; replace; 2|a 3|x;        3|not unique|2,b
            load;   replace; 2|a 3|x;        3|not unique|2,b
            """)
    void appliesRowsInFileOrder(String operator, String action, String rows, String rejects) {
        table("MULTISET", "UNIQUE PRIMARY INDEX (id)", "1, 'old'", "2, 'old'");
        load("operator: " + operator + ", action: " + action + ", key: id, error_limit: unlimited");
        rows("2,a", "2,b", "3,x").build();
        assertThat(String.join(" ", project.rows("m"))).isEqualTo(rows);
        assertThat(String.join(" ", rejects(rejects.contains("unique") ? 2 : 1)))
                .isEqualTo(rejects);
        assertThat(rejects(rejects.contains("unique") ? 1 : 2)).isEmpty();
        assertThat(project.objects()).containsExactly("m", "m_error_1", "m_error_2", "m_load_log");
    }

    /** The SET table holds (1, a), (2, b) and (2, c). */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            insert; duplicate; 1,a; insert both; none update
            update; duplicate; 2,z; update both; none insert
            update; missing;   9,z; update both; none delete
            delete; missing;   9,z; delete both; none update
            """)
    void marksOrIgnoresARow(String action, String reason, String row, String marking, String ignoring) {
        table("SET", "PRIMARY INDEX (id)", "1, 'a'", "2, 'b'", "2, 'c'");
        load("key: id").file("in/m_1.csv", "id,label\n").build();
        for (String operator : List.of("update", "stream")) {
            for (String choice : (marking + " " + ignoring).split(" ")) {
                project.file("in/m_1.csv", "id,label\n" + row).execute("DELETE FROM m_load_log");
                project.runDate = Optional.of(
                        project.runDate.orElse(LocalDate.of(2024, 1, 1)).plusDays(1));
                load("operator: " + operator + ", action: " + action
                                + ", key: id, error_limit: 1, drop_tables: true, mark_extra_rows: none, mark_" + reason
                                + "_rows: " + choice)
                        .build();
                boolean marked = marking.contains(choice);
                assertThat(project.output())
                        .contains(
                                marked
                                        ? "read 1 = applied 0 + rejected 1 (1 " + reason + ") + ignored 0"
                                        : "rejected 0 + ignored 1 (1 " + reason + ")");
                assertThat(rejects(reason.equals("duplicate") ? 2 : 1))
                        .isEqualTo(marked ? List.of("2|" + reason + "|" + row) : List.of());
                assertThat(project.rows("m")).containsExactly("1|a", "2|b", "2|c");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "update, none, 2|z 2|z",
        "update, delete, 2|z 2|z",
        "update, update, 2|b 2|c",
        "update, both, 2|b 2|c",
        "delete, none, ''",
        "delete, update, ''",
        "delete, delete, 2|b 2|c",
        "delete, both, 2|b 2|c"
    })
    void marksOrAppliesARowThatFindsSeveral(String action, String choice, String left) {
        table("MULTISET", "PRIMARY INDEX (id)", "2, 'b'", "2, 'c'");
        load("operator: stream, action: " + action + ", key: id, error_limit: 1, mark_extra_rows: " + choice);
        rows("2,z").build();
        assertThat(String.join(" ", project.rows("m"))).isEqualTo(left);
        assertThat(rejects(1)).isEqualTo(left.equals("2|b 2|c") ? List.of("2|extra|2,z") : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "update", "stream"})
    void accountsForEveryBadRow(String operator) {
        project.execute(
                "CREATE MULTISET TABLE m (id INTEGER NOT NULL CHECK (id < 50), label VARCHAR(5), span INTERVAL DAY(2), note VARCHAR(4) DEFAULT 'none') PRIMARY INDEX (id)");
        load("operator: " + operator + ", error_limit: 7");
        project.file(
                        "in/m_1.csv",
                        "Label;ID;span\r\nok;1;\r\n\"a\r\nb\";x;1\r\ntoo long;2;1\r\nshort\r\n\r\nnull;;1\r\nbig;77;1\r\nok;3;many\r\nbig;99;1\r\nok;4;5\r\n")
                .build();
        assertThat(project.rows("SELECT id, label, note FROM m")).containsExactly("1|ok|none", "4|ok|none");
        assertThat(rejects(1))
                .containsExactlyInAnyOrder(
                        "3|unreadable|\"a\nb\";x;1",
                        "5|unreadable|too long;2;1",
                        "6|unreadable|short",
                        "8|against a constraint|null;;1",
                        "9|against a constraint|big;77;1",
                        "10|unreadable|ok;3;many",
                        "11|against a constraint|big;99;1");
        assertThat(project.output())
                .contains(
                        "read 9 = applied 2 + rejected 7 (4 unreadable, 3 against a constraint) + ignored 0",
                        "in/m_1.csv:3:1: Column id: 'x' does not fit INTEGER.");
        assertThat(project.rows("SELECT file_path, run_date, load_status, rows_read, rows_rejected FROM m_load_log"))
                .containsExactly("in/m_1.csv|2024-06-01|finished|9|7");
    }

    @Test
    void blamesTheLaterOfTwoRowsThatClashInASecondIndex() {
        table("MULTISET", "UNIQUE PRIMARY INDEX (id) UNIQUE INDEX (label)", "1, 'a'", "2, 'b'");
        load("action: upsert, key: id, error_limit: 1");
        rows("1,z", "3,c", "2,z").build();
        assertThat(project.rows("m")).containsExactly("1|z", "2|b", "3|c");
        assertThat(rejects(2)).containsExactly("4|not unique|2,z");
    }

    @Test
    void fastLoadKeepsIdenticalRowsAndRefusesAFilledTable() {
        List<String> sent = new ArrayList<>();
        load("operator: load");
        rows("1,a", "1,a").build();
        assertThat(project.rows("m")).containsExactly("1|a", "1|a");
        assertThat(project.read("target/teradata/run/loads/m.sql")).contains("/* FastLoad */");
        project.connections = Interceptor.watching(sent::add);
        assertThat(project.build().output()).contains("Skipped 1 of 1 files");
        assertThat(sent).noneMatch(sql -> sql.contains("tdm_row"));
        assertThat(project.file("in/m_2.csv", "id,label\n2,b").failure("m")).contains("fills an empty table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator: update", "operator: load, action: replace"})
    void changesNothingPastTheLimit(String settings) {
        table("MULTISET", "", "1, 'old'");
        load(settings + ", error_limit: 1");
        assertThat(rows("2,b", "x,c", "y,d").failure("m"))
                .contains(
                        "Nothing was changed",
                        "in/m_1.csv:3:1",
                        "read 3 = applied 0 + rejected 2 (2 unreadable) + ignored 1 (1 held back)");
        assertThat(project.rows("m")).containsExactly("1|old");
        assertThat(rejects(1)).hasSize(2);
        rows("2,b", "3,c").build();
        assertThat(project.rows("m")).contains("2|b", "3|c");
        assertThat(rejects(1)).isEmpty();
    }

    @Test
    void aStreamStopsAtTheLimitAndGoesOnOnceTheFileIsMended() {
        load("operator: stream, batch_rows: 2, error_limit: 1, drop_tables: true");
        assertThat(rows("1,a", "x,b", "3,c", "y,d", "5,e").failure("m"))
                .contains("It stopped at line 5 of in/m_1.csv", "read 4 = applied 2 + rejected 2");
        assertThat(project.rows("m")).containsExactly("1|a", "3|c");
        assertThat(project.failure("m")).contains("It stopped at line 5");
        project.runDate = Optional.of(LocalDate.of(2024, 6, 2));
        assertThat(project.failure("m")).contains("It stopped at line 5");
        assertThat(rows("1,z", "x,b", "3,c", "4,d", "5,e").failure("m")).contains("have changed or gone");
        rows("1,a", "x,b", "3,c", "4,d", "5,e").build();
        assertThat(project.rows("m")).containsExactly("1|a", "3|c", "4|d", "5|e");
        assertThat(rejects(1)).containsExactly("3|unreadable|x,b");
    }

    @Test
    void aStreamNamesRowsByAnIndex() {
        table("MULTISET", "PRIMARY INDEX (label)");
        load("operator: stream, action: upsert, key: id");
        assertThat(rows("1,a").failure("m")).contains("must cover the primary index");
        load("operator: stream, action: upsert, key: label, rows_per_second: 1000");
        rows("1,a", "2,b", "3,a").build();
        rows("4,a", "5,b").build();
        project.file("in/m_2.csv", "id,label\n6,b").build();
        assertThat(project.rows("m")).containsExactly("4|a", "6|b");
        assertThat(project.read("target/teradata/run/loads/m.sql"))
                .contains("SET \"id\" = ? WHERE \"label\" = ?", "FOR ACCESS");
    }

    @Test
    void loadsEachFileOnceWhileItsTableIsThere() throws IOException {
        load("description: Orders");
        rows("1,a").build();
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(root.resolve("in/m_2.csv.gz")))) {
            packed.write("label,id\nb,2\n".getBytes(UTF_8));
        }
        assertThat(project.build(true).rows("m")).containsExactly("1|a", "2|b");
        project.runDate = Optional.of(LocalDate.of(2024, 6, 2));
        assertThat(project.build().rows("m")).hasSize(2);
        assertThat(project.execute("DROP TABLE m").build().rows("m")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert", "replace"})
    void itsTestsGuardItsTable(String action) {
        load("action: " + action + ", key: id, columns: [{name: label, tests: [not_null]}]")
                .model("reader", "SELECT id FROM #ref('m')");
        rows("1,a").build();
        assertThat(project.file("in/m_2.csv", "id,label\n2,").failure("m")).contains("not published");
        assertThat(project.rows("reader")).containsExactly("1");
        assertThat(project.file("in/m_2.csv", "id,label\n2,longer").build().rows("m"))
                .contains("2|longer");
    }

    @Test
    void needsAFileUnlessItSaysOtherwise() {
        assertThat(load("key: id").failure("m")).contains("No file matches in/m_*.csv");
        assertThat(load("allow_no_files: true").build().rows("m")).isEmpty();
    }

    @Test
    void readsFixedWidthsAndFilesWithNoHeader() {
        load(
                "header: false, skip_rows: 1, error_limit: 1, columns: [{name: id, data_type: INTEGER, width: 3}, {name: label, width: 4}, {name: born, width: 6, format_in: DDMMYY}]");
        project.file("in/m_1.csv", "Title\n  1a,\"b311299\n 22é         \n333long010100!\n")
                .build();
        assertThat(project.rows("m")).containsExactly("1|a,\"b|1999-12-31", "22|é|null");
        assertThat(rejects(1)).containsExactly("4|unreadable|333long010100!");
    }

    @Test
    @NeedsLocalTarget
    void namesItsTablesAndLeavesOthersAlone() {
        project.execute("CREATE TABLE precious (a INTEGER)");
        rows("1,a");
        assertThat(load("work_table: precious").failure("m")).contains("left alone");
        load("work_table: w, work_database: scratch, log_table: l, log_database: logs, error_database: logs, error_table_1: e1, error_table_2: e2")
                .build();
        assertThat(project.rows("SELECT TRIM(DatabaseName) || '.' || TableName FROM DBC.TablesV"))
                .containsExactly(
                        "logs.e1",
                        "logs.e2",
                        "logs.l",
                        "shop.m",
                        "shop.precious",
                        "shop.tdm_leases_1",
                        "shop.tdm_ledger_1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            action: upsert                          | needs a key
            operator: load, action: delete, key: id | only fills an empty table
            operator: stream, action: replace       | cannot replace
            error_limt: 1                           | Did you mean 'error_limit'
            mark_missing_rows: insert               | not a choice
            trailer: {prefix: T, row: 2}            | Did you mean 'rows'
            columns: [{name: a, stamp: path}]       | not a choice
            columns: [{name: a, stamp: line, from: b}] | takes no 'from'
            log_table: m                            | is used by m
            columns: [{name: a, data_type: WORD(}]  | not a Teradata type
            """)
    void refusesSettingsThatCannotWork(String settings, String message) {
        assertThat(load(settings).errors()).singleElement().asString().contains("src/main/loads/m.yml:1:", message);
    }

    @Test
    void namesAColumnThatTheFileAndTheTableDisagreeOn() {
        table("MULTISET", "");
        assertThat(load("key: id").file("in/m_1.csv", "id,lable\n1,a").failure("m"))
                .contains("has no column 'label'", "Did you mean 'lable'");
        assertThat(project.file("in/m_1.csv", "id,label,more\n1,a,b").failure("m"))
                .contains("has a column 'more', and " + project.schema() + ".m has none");
    }

    @Test
    void waitsForAFreeSlot() {
        load("operator: load");
        project.connections = Interceptor.refusing("\"tdm_row\", \"tdm_lines\"", 2, 2633);
        assertThat(rows("1,a").build().rows("m")).containsExactly("1|a");
    }

    @Test
    void findsOneBadDecimalAmongManyGoodOnes() {
        project.file(
                "in/m_1.csv",
                IntStream.rangeClosed(1, 200_000)
                        .mapToObj(id -> id + "," + (id == 150_000 ? "1.2x" : "1.25"))
                        .collect(joining("\n", "id,amount\n", "\n")));
        load("operator: load, error_limit: 1, columns: [{name: id, data_type: INTEGER}, {name: amount, data_type: 'DECIMAL(9,2)'}]")
                .build();
        assertThat(project.rows("SELECT COUNT(*) FROM m")).containsExactly("199999");
        assertThat(rejects(1)).containsExactly("150001|unreadable|150000,1.2x");
    }
}
