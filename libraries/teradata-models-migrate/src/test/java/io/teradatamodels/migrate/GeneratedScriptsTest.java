package io.teradatamodels.migrate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script and its conversion give the same tables, on two days. Each script has a database of its own, so that one build runs them all. */
class GeneratedScriptsTest {
    private static final List<String> TABLES = List.of("a", "b", "c");
    private static final String SET_UP = """
            CREATE MULTISET TABLE s (id INTEGER, qty INTEGER) PRIMARY INDEX (id)
            CREATE MULTISET TABLE a (id INTEGER, qty INTEGER) PRIMARY INDEX (id)
            CREATE MULTISET TABLE b (qty INTEGER, id INTEGER) PRIMARY INDEX (id)
            CREATE SET TABLE c (id INTEGER, qty INTEGER) PRIMARY INDEX (id)
            CREATE MULTISET TABLE shares (n INTEGER)
            CREATE MULTISET TABLE job_state (runs INTEGER)
            CREATE VIEW seen AS SELECT id, qty FROM a
            INSERT INTO job_state VALUES (0)
            INSERT INTO a VALUES (9, 9)
            INSERT INTO s VALUES (1, 5)
            INSERT INTO s VALUES (2, 7)
            INSERT INTO s VALUES (NULL, 3)""";
    private static final String NEXT_DAY = """
            DELETE FROM s WHERE id = 1
            UPDATE s SET qty = 8 WHERE id = 2
            INSERT INTO s VALUES (4, 0)""";

    /** Scripts that were once converted wrongly, each with the rows of the table c after the first day. */
    private static final Map<String, String> KNOWN = new TreeMap<>(Map.of(
            "INSERT INTO c (id) SELECT TOP 1 0 - id FROM s WHERE id > 0 ORDER BY id;",
            "-1|null",
            "INSERT INTO c SELECT qty, id FROM s WHERE id = 1;",
            "5|1",
            "DELETE FROM c;\nINSERT INTO c (id) SELECT MAX(id) FROM s;",
            "2|null",
            "INSERT INTO b (id) SELECT id FROM s;\nINSERT INTO a (id) SELECT id FROM b;\nINSERT INTO c (id) SELECT COUNT(*) FROM seen;",
            "4|null",
            ".REPEAT 3\nINSERT INTO a (id) SELECT 1;\nINSERT INTO c (id) SELECT COUNT(*) FROM a;",
            "4|null",
            "DELETE FROM a;\nINSERT INTO c (id) SELECT COUNT(*) FROM seen;\nINSERT INTO a (id) SELECT id FROM s;",
            "0|null",
            "SELECT 1 WHERE 1 = 0;\n.IF ACTIVITYCOUNT = 0 THEN .GOTO KEEP\nDROP TABLE a;\n.LABEL KEEP\nINSERT INTO c (id) SELECT COUNT(*) FROM a;",
            "1|null"));

    @TempDir
    Path folder;

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String query(Random random, String source) {
        return any(
                        random,
                        List.of(
                                "SELECT id, qty FROM %s",
                                "SELECT qty, id FROM %s WHERE qty > 4",
                                "SELECT id + 1 AS qty, qty AS id FROM %s",
                                "SELECT COUNT(*) AS n, SUM(qty) AS total FROM %s",
                                "SELECT TOP 1 0 - id AS low, qty FROM %s ORDER BY id DESC, qty",
                                "SELECT qty MOD 2 AS odd, MAX(id) AS most FROM %s GROUP BY 1"))
                .formatted(source);
    }

    /** The requests that fill one table. */
    private static List<String> block(Random random, String table, int number) {
        List<String> sources = new ArrayList<>(List.of("s", "s", "s"));
        TABLES.stream().filter(other -> !other.equals(table)).forEach(sources::add);
        if (!table.equals("a")) {
            sources.add("seen");
        }
        String source = any(random, sources);
        String insert = "INSERT INTO " + table + any(random, List.of(" ", " (id, qty) ", " (qty, id) "));
        return switch (random.nextInt(7)) {
            case 0, 1 -> List.of("DELETE FROM " + table, insert + query(random, source));
            case 2 ->
                List.of(
                        "DELETE FROM " + table + " WHERE qty > 4",
                        "INSERT INTO " + table + " (id, qty) SELECT id, qty FROM " + source + " WHERE qty > 4");
            case 3 ->
                List.of(
                        "UPDATE %1$s FROM %1$s, s SET qty = s.qty WHERE %1$s.id = s.id".formatted(table),
                        "INSERT INTO %1$s (id, qty) SELECT id, qty FROM s WHERE NOT EXISTS (SELECT 1 FROM %1$s WHERE %1$s.id = s.id)"
                                .formatted(table));
            case 4 ->
                List.of(
                        "CREATE VOLATILE TABLE v%d AS (SELECT id, qty FROM %s) WITH DATA ON COMMIT PRESERVE ROWS"
                                .formatted(number, source),
                        insert + query(random, "v" + number));
            default -> List.of(insert + query(random, source));
        };
    }

    /** What may stand between two blocks. The last two stop the script on the second day. */
    private static String interlude(Random random) {
        return any(
                random,
                List.of(
                        "",
                        "",
                        ".IF ERRORCODE <> 0 THEN .QUIT 8\n",
                        "UPDATE job_state SET runs = runs + (SELECT COUNT(*) FROM seen);\n",
                        "SELECT 1 FROM s WHERE id = 1;\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 4\n",
                        "INSERT INTO shares (n) SELECT 100 / qty FROM s;\n.IF ERRORCODE <> 0 THEN .QUIT 8\n"));
    }

    private static String script(Random random) {
        List<String> tables = new ArrayList<>(TABLES);
        Collections.shuffle(tables, random);
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < tables.size(); i++) {
            List<String> requests = new ArrayList<>(block(random, tables.get(i), i));
            if (i + 1 < tables.size() && random.nextInt(4) == 0) {
                i++;
                requests.addAll(1, block(random, tables.get(i), i));
            }
            requests.forEach(request -> script.append(request).append(";\n"));
            script.append(interlude(random));
        }
        return script.toString();
    }

    @Test
    void aScriptAndItsConversionGiveTheSameTables() throws SQLException {
        Random random = new Random(Long.getLong("seed", 18));
        List<String> scripts = new ArrayList<>(KNOWN.keySet());
        Stream.generate(() -> script(random))
                .limit(Integer.getInteger("rounds", 6))
                .forEach(scripts::add);
        Imports imports = new Imports(folder);
        IntStream.range(0, scripts.size())
                .forEach(i -> imports.file("job" + i + ".bteq", inDatabase(i, scripts.get(i))));
        imports.file(
                "sources.ddl",
                IntStream.range(0, scripts.size())
                        .mapToObj(i -> inDatabase(i, SET_UP.lines().findFirst().orElseThrow() + ";"))
                        .collect(joining()));
        imports.run(ImportCommand.Format.BTEQ);
        assertThat(imports.report()).contains("0 for a person", "stays whole", "the append model", "the table model");
        try (TestProject original = new TestProject(folder.resolve("original"), TransactionMode.TERA);
                TestProject imported = imports.open(TransactionMode.TERA)) {
            for (String day : List.of(SET_UP, NEXT_DAY)) {
                for (int i = 0; i < scripts.size(); i++) {
                    for (TestProject project : List.of(original, imported)) {
                        if (day.equals(SET_UP)) {
                            project.execute("CREATE DATABASE d" + i + " AS PERM = 1e9");
                        }
                        project.execute("DATABASE d" + i).execute(day.split("\n"));
                    }
                    SideBySide.runAsBteq(original, inDatabase(i, scripts.get(i)));
                }
                imported.runDate = Optional.of(LocalDate.of(2024, 3, day.equals(SET_UP) ? 1 : 2));
                imported.attempt();
                for (int i = 0; i < scripts.size(); i++) {
                    assertThat(tables(imported, i))
                            .as("job%d:%n%s%n%s", i, scripts.get(i), imported.output())
                            .isEqualTo(tables(original, i));
                    if (day.equals(SET_UP) && KNOWN.containsKey(scripts.get(i))) {
                        assertThat(imported.rows("d" + i + ".c")).containsExactly(KNOWN.get(scripts.get(i)));
                    }
                }
            }
        }
    }

    private static String inDatabase(int number, String script) {
        return "DATABASE d" + number + ";\n" + script + "\n";
    }

    private static List<List<String>> tables(TestProject project, int number) {
        return Stream.of("a", "b", "c", "shares", "job_state")
                .map(table -> project.rows("d" + number + "." + table))
                .toList();
    }
}
