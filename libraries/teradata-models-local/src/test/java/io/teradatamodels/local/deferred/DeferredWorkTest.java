package io.teradatamodels.local.deferred;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.local.SqlScript;
import io.teradatamodels.sql.types.TransactionMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work that DuckDB gets later must look as if it had got it at once, also after a crash. */
class DeferredWorkTest {
    private static final String COLUMNS = "name VARCHAR(8) NOT NULL, part INTEGER NOT NULL, holder CHAR(4), seen DATE";
    private static final List<String> NAMES = List.of("'a'", "'A'", "'a  '", "'b'", "'it''s'", "''");

    @TempDir
    Path folder;

    /** A table with a check always goes to DuckDB, so it shows what the other must do. */
    @ParameterizedTest
    @CsvSource({"ANSI, MULTISET, UNIQUE", "TERA, SET, UNIQUE", "ANSI, SET, ''", "TERA, MULTISET, ''"})
    void aTableThatIsChangedByItsKeysBehavesAsAnyOther(TransactionMode mode, String kind, String unique)
            throws SQLException {
        try (SqlScript database = new SqlScript("memory", mode)) {
            database.run("CREATE %s TABLE keyed (%s) %s PRIMARY INDEX (name, part)".formatted(kind, COLUMNS, unique));
            database.run("CREATE %s TABLE plain (%s, CHECK (part > -1)) %s PRIMARY INDEX (name, part)"
                    .formatted(kind, COLUMNS, unique));
            Random random = new Random(7);
            Set<String> answers = new HashSet<>();
            for (int step = 0; step < 250; step++) {
                String request = Stream.generate(() -> statement(random))
                        .limit(1 + random.nextInt(3))
                        .collect(Collectors.joining("; "));
                if (step % 25 == 24) {
                    request += "; SELECT COUNT(*) FROM ?";
                }
                String expected = database.run(request.replace("?", "plain"));
                assertThat(database.run(request.replace("?", "keyed")))
                        .as(request)
                        .isEqualTo(expected);
                answers.add(expected);
                if (step % 10 == 9) {
                    String all =
                            "SELECT * FROM ? ORDER BY name (CASESPECIFIC), CHARACTERS(name), part, holder (CASESPECIFIC), seen";
                    assertThat(database.run(all.replace("?", "keyed")))
                            .as(request)
                            .isEqualTo(database.run(all.replace("?", "plain")));
                }
            }
            assertThat(answers).contains("0 rows", "1 rows").anyMatch(answer -> answer.startsWith("error"));
        }
    }

    private static String statement(Random random) {
        String name = random.nextInt(300) == 0 ? "'É'" : NAMES.get(random.nextInt(NAMES.size()));
        int part = random.nextInt(4);
        String holder = List.of("'x'", "'X'", "NULL").get(random.nextInt(3));
        int kind = random.nextInt(100);
        // Most statements succeed, since one that goes to DuckDB is followed by several more that do.
        if (kind < 50) {
            return "DELETE FROM ? WHERE name = %1$s AND part = %2$d; INSERT INTO ? VALUES (%1$s, 00%2$d, %3$s, DATE '2024-01-0%4$d')"
                    .formatted(name, part, holder, 1 + random.nextInt(9));
        }
        if (kind < 65) {
            return "INSERT INTO ? (name, part) VALUES (%s, '%d')".formatted(name, part);
        }
        if (kind < 92) {
            return "DELETE FROM ? WHERE name = %s AND part = %d".formatted(name, part);
        }
        return List.of(
                        "DELETE FROM ? WHERE name = %1$s AND part = %2$d AND holder = %3$s",
                        "DELETE FROM ? WHERE name = %1$s (CASESPECIFIC) AND part = %2$d",
                        "DELETE FROM ? WHERE name = %1$s AND part = %2$d AND part = 1",
                        "DELETE FROM ? WHERE name = %1$s OR name = 'É'",
                        "UPDATE ? SET holder = %3$s WHERE name = %1$s",
                        "INSERT INTO ? VALUES (%1$s, NULL, %3$s, NULL)")
                .get(random.nextInt(6))
                .formatted(name, part, holder);
    }

    @Test
    void anOpenTransactionSeesWhatAnotherDeferredAndItsOwnCanBeUndone() throws SQLException {
        String location = "memory:" + UUID.randomUUID();
        try (SqlScript first = new SqlScript(location, TransactionMode.TERA);
                SqlScript second = new SqlScript(location, TransactionMode.TERA)) {
            fill(first, 20);
            first.run("CREATE TABLE other (id INTEGER)");
            second.run("BT");
            second.run("INSERT INTO other VALUES (1)");

            assertThat(second.run("SELECT COUNT(*) FROM keyed")).isEqualTo("20");
            assertThat(second.run("INSERT INTO keyed VALUES (20, 'again')")).isEqualTo("error 2801");

            IntStream.rangeClosed(21, 40).forEach(id -> first.run("INSERT INTO keyed VALUES (" + id + ", 'late')"));
            first.run("BT");
            assertThat(first.run("DELETE FROM keyed WHERE id = 40")).isEqualTo("1 rows");
            assertThat(second.run("LOCKING keyed FOR ACCESS SELECT COUNT(*) FROM keyed"))
                    .isEqualTo("40");
            assertThat(first.run("SELECT COUNT(*) FROM keyed")).isEqualTo("39");
            first.run("ROLLBACK");
            assertThat(first.run("SELECT COUNT(*) FROM keyed")).isEqualTo("40");
        }
    }

    @Test
    void aParentRowStaysWhileItHasChildren() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.TERA)) {
            fill(database, 20);
            database.run("CREATE TABLE child (parent INTEGER REFERENCES keyed (id))");

            assertThat(database.run("INSERT INTO child VALUES (20)")).isEqualTo("1 rows");
            assertThat(database.run("DELETE FROM keyed WHERE id = 20")).isEqualTo("error 2700");
            assertThat(database.run("SELECT COUNT(*) FROM keyed")).isEqualTo("20");
        }
    }

    @Test
    void whatWasCommittedOutlivesACrash() throws SQLException, IOException {
        Path crashed = crash();
        assertThat(Files.readString(log(crashed))).contains("row 20", "published");

        assertRecovered(crashed);
        assertThat(log(crashed)).doesNotExist();
        assertRecovered(crashed);
    }

    @Test
    void aLineThatTheCrashCutShortIsLeftOut() throws SQLException, IOException {
        Path crashed = crash();
        Files.writeString(log(crashed), "{\"definitions\":[],\"rows\":[{\"lay", StandardOpenOption.APPEND);

        assertRecovered(crashed);
    }

    @Test
    void aLogIsNotAppliedTwiceNorToAnotherDatabase() throws SQLException, IOException {
        Path crashed = crash();
        byte[] log = Files.readAllBytes(log(crashed));
        try (SqlScript database = open(crashed)) {
            database.run("DELETE FROM published");
        }
        Path fresh = Files.createDirectory(folder.resolve("fresh"));
        Files.write(log(crashed), log);
        Files.write(log(fresh), log);

        try (SqlScript database = open(crashed);
                SqlScript other = open(fresh)) {
            assertThat(database.run("SELECT COUNT(*) FROM published")).isEqualTo("0");
            assertThat(other.run("SELECT COUNT(*) FROM published")).isEqualTo("error 3807");
        }
    }

    @Test
    void aLogOfALaterReleaseIsRefusedAndKept() throws SQLException, IOException {
        Path crashed = crash();
        Files.writeString(log(crashed), Files.readString(log(crashed)).replace("\"version\":1", "\"version\":2"));

        assertThatThrownBy(() -> open(crashed)).hasMessageContaining("written by a later release");
        assertThat(log(crashed)).exists();
    }

    /** The files of a database that is still open are what a crash would leave. */
    private Path crash() throws SQLException, IOException {
        Path live = Files.createDirectory(folder.resolve("live"));
        Path crashed = Files.createDirectory(folder.resolve("crashed"));
        try (SqlScript database = open(live)) {
            fill(database, 20);
            database.run("DELETE FROM keyed WHERE id = 1; DELETE FROM keyed WHERE id = 19");
            database.run("RENAME TABLE keyed TO published");
            database.run("CREATE VIEW gone AS SELECT id FROM published");
            database.run("DROP VIEW gone");
            database.run("CREATE TABLE gone (id INTEGER)");
            for (String suffix : List.of("", ".wal", ".redo")) {
                Files.copy(live.resolve("local.duckdb" + suffix), crashed.resolve("local.duckdb" + suffix));
            }
        }
        assertThat(log(live)).doesNotExist();
        assertRecovered(live);
        return crashed;
    }

    private static void assertRecovered(Path place) throws SQLException {
        try (SqlScript database = open(place)) {
            assertThat(database.run("SELECT COUNT(*), MIN(id), MAX(note) FROM published WHERE id > 9 OR id = 1"))
                    .isEqualTo("10|10|row 20");
            assertThat(
                            database.run(
                                    "SELECT TRIM(TableName), TableKind FROM DBC.TablesV WHERE DatabaseName = 'tests' ORDER BY 1"))
                    .isEqualTo("gone|T; published|T");
        }
    }

    private static void fill(SqlScript database, int rows) {
        database.run("CREATE TABLE keyed (id INTEGER NOT NULL, note VARCHAR(20)) UNIQUE PRIMARY INDEX (id)");
        for (int id = 1; id <= rows; id++) {
            assertThat(database.run("INSERT INTO keyed VALUES (%d, 'row %<d')".formatted(id)))
                    .isEqualTo("1 rows");
        }
    }

    private static Path log(Path place) {
        return place.resolve("local.duckdb.redo");
    }

    private static SqlScript open(Path place) throws SQLException {
        return new SqlScript(place.resolve("local.duckdb").toString(), TransactionMode.TERA);
    }
}
