package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The constraints that a DBA gave a table, when a new table takes its place. */
class SwapConstraintsTest extends InBothModes {
    private static final String COLUMNS = "k INTEGER, n INTEGER";

    private void constrain(String config, String... additions) {
        project.execute(
                        "CREATE TABLE parents (id INTEGER NOT NULL PRIMARY KEY)",
                        "INSERT INTO parents VALUES (1)",
                        "INSERT INTO parents VALUES (2)")
                .source(COLUMNS, "1, 1")
                .copy(config)
                .build();
        for (String addition : additions) {
            project.execute("ALTER TABLE m ADD " + addition);
        }
    }

    private String shown() {
        return StringUtils.normalizeSpace(project.rows("SHOW TABLE m").get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CONSTRAINT small CHECK (n < 7)           | 2, 7    | CHECK
            CHECK (n < 7)                            | 2, 7    | CHECK
            n NOT NULL                               | 2, NULL | NOT NULL
            n NOT NULL~CONSTRAINT once UNIQUE (n)    | 2, 2    | UNIQUE
            k NOT NULL~PRIMARY KEY (k)               | 1, 3    | PRIMARY KEY
            FOREIGN KEY (n) REFERENCES parents (id)  | 2, 3    | FOREIGN KEY
            """)
    void keepsAConstraintAndStopsForARowThatBreaksIt(String additions, String badRow, String words) {
        constrain("materialized: table", additions.split("~"));
        String before = shown();
        project.sourceRows("1, 2").build().build();
        assertThat(shown()).isEqualTo(before);
        assertThat(project.sourceRows("1, 2", badRow).failure("m"))
                .contains(words, "which is not in the config", "left alone");
        assertThat(project.rows("m")).containsExactly("1|2");
        assertThat(project.objects()).containsExactly("m", "parents", "src");
    }

    @Test
    void keepsThemThroughAFullRefreshAndAnAtomicRun() {
        constrain("materialized: incremental", "n NOT NULL", "UNIQUE (n)", "CHECK (n < 7)");
        String before = shown();
        project.build(true);
        assertThat(shown()).isEqualTo(before);
        project.copy("materialized: table").build(true).sourceRows("2, 2");
        new AtomicProject(project).build();
        assertThat(shown()).isEqualTo(before);
        assertThat(new AtomicProject(project.sourceRows("2, 7")).attempt("")).containsEntry("m", Status.ERROR);
        assertThat(project.rows("m")).containsExactly("2|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n CHECK (n < 7)", "n NOT NULL~UNIQUE (n)"})
    void stopsWhenAConstraintLosesItsColumn(String additions) {
        constrain("materialized: table", additions.split("~"));
        assertThat(project.source("k INTEGER", "2").failure("m")).contains("which is not in the config", "drop it");
        assertThat(project.rows("m")).containsExactly("1|1");
    }

    @Test
    void followsAColumnThatIsRenamed() {
        constrain("materialized: table", "n NOT NULL", "UNIQUE (n)");
        project.model("m", "SELECT k, n AS amount FROM src")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: m, config: {materialized: table}, columns: [{name: amount, renamed_from: n}]}]")
                .build();
        assertThat(shown()).contains("amount INTEGER NOT NULL", "UNIQUE ( amount )");
    }

    @Test
    void stopsBeforeAViewHidesTheRowsFromThem() {
        constrain("materialized: table", "CHECK (n < 7)");
        assertThat(project.copy("materialized: table, publish: view").failure("m"))
                .contains("CHECK (n < 7)", "publish: view");
        project.execute("ALTER TABLE m ADD k NOT NULL");
        assertThat(project.copy("materialized: view").failure("m"))
                .contains("CHECK (n < 7) and k NOT NULL", "as a view");
        assertThat(project.objects()).containsExactly("m", "parents", "src");
        assertThat(shown()).contains("n < 7");
    }

    @Test
    void letsGoOfThoseThatTheConfigNoLongerGives() {
        String contract =
                "models: [{name: m, config: {materialized: table, contract: {enforced: true}}, columns: [%s]}]";
        project.source(COLUMNS, "1, 1")
                .model("m", "SELECT * FROM src")
                .properties(contract.formatted(
                        "{name: k, data_type: INTEGER NOT NULL UNIQUE}, {name: n, data_type: INTEGER,"
                                + " constraints: [{type: primary_key}, {type: check, expression: n < 5}]}"))
                .build()
                .execute("ALTER TABLE m ADD CHECK (k > 0)")
                .properties(contract.formatted("{name: k, data_type: INTEGER}, {name: n, data_type: INTEGER}"))
                .build();
        assertThat(shown()).contains("k > 0").doesNotContain("n < 5", "NOT NULL", "UNIQUE", "KEY");
    }

    @Test
    void leavesToAPostHookWhatItAdds() {
        constrain(
                "materialized: table, post_hook: ['ALTER TABLE $this ADD CONSTRAINT small CHECK (n < 7)', 'ALTER TABLE $this ADD k NOT NULL',"
                        + " 'ALTER TABLE $this ADD CONSTRAINT once UNIQUE (k)', 'ALTER TABLE $this ADD CHECK (k > 0)', 'CREATE INDEX by_n (n) ON $this']");
        String before = shown();
        project.build();
        assertThat(shown()).isEqualTo(before);
    }

    /** Teradata's manual has a server take such a key whatever the rows, and list those that break it in a new table. */
    @Test
    void looksForOrphansItselfAndDropsTheServersListOfThem() {
        constrain("materialized: table", "FOREIGN KEY (n) REFERENCES parents (id)");
        project.connections = new Interceptor() {
            @Override
            protected Object intercept(Connection session, String sql, Request request) throws SQLException {
                if (!sql.contains("ADD FOREIGN KEY")) {
                    return request.send();
                }
                String table = StringUtils.substringBetween(sql, "ALTER TABLE ", "\" ADD");
                return session.createStatement().execute("CREATE TABLE " + table + "_0\" (k INTEGER)");
            }
        };
        assertThat(project.sourceRows("1, NULL", "2, 3").failure("m")).contains("FOREIGN KEY", "has no parent: 3");
        assertThat(project.objects()).containsExactly("m", "parents", "src");
    }
}
