package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.InBothModes;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the project gave a table follows the project, and what a DBA gave it stays, however the project is edited. */
class ConstraintOwnersTest extends InBothModes {
    private static final String TABLE = "materialized: table";
    private static final String INCREMENTAL = "materialized: incremental, unique_key: k";

    private void start(String config, String statements) {
        project.source("k INTEGER, n INTEGER", "1, 1").copy(config).build();
        for (String statement : StringUtils.split(statements, '~')) {
            project.execute(statement.contains(" ON m") ? statement : "ALTER TABLE m ADD " + statement);
        }
    }

    private void contract(String config, String column) {
        project.file(
                "src/main/models/m.yml",
                "models: [{name: m, config: {%s, contract: {enforced: true}}, columns: [{name: k, data_type: INTEGER}, {data_type: INTEGER, %s}]}]"
                        .formatted(config, column));
    }

    private static String hook(String sql) {
        return TABLE + ", post_hook: '" + sql + "'";
    }

    private String shown() {
        return StringUtils.normalizeSpace(project.rows("SHOW TABLE m").get(0));
    }

    private void followAdvice(String failure) {
        project.execute(failure.lines()
                .map(String::strip)
                .filter(line -> line.endsWith(";"))
                .findFirst()
                .orElseThrow());
    }

    private void loseLedger() {
        project.execute("DELETE FROM tdm_ledger_1");
    }

    /** Such an entry has the digest of the whole design, and nothing of hooks or of which index is unique. */
    private void ageLedger() {
        project.execute("UPDATE tdm_ledger_1 SET design_digest = SUBSTR(design_digest, 1, 64)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k NOT NULL~CONSTRAINT u UNIQUE (k)",
                "k NOT NULL~PRIMARY KEY (k)",
                "DROP INDEX (k) ON m~CREATE UNIQUE INDEX (k) ON m"
            })
    void keepsAUniqueKeyOnTheColumnsOfAPlainIndexOfTheConfig(String statements) {
        start(TABLE + ", index: 'PRIMARY INDEX (n) INDEX (k)'", statements);
        String before = shown();
        project.build();
        ageLedger();
        project.build();
        assertThat(shown()).isEqualTo(before);
        assertThat(project.sourceRows("1, 1", "1, 2").failure("m")).contains("which is not in the config");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesTheContractsNotNullOffAnIncrementalModel(boolean renamed) {
        project.source("k INTEGER, n INTEGER", "1, 1").copy(INCREMENTAL);
        contract(INCREMENTAL, "name: n, constraints: [{type: not_null}]");
        project.build().execute("ALTER TABLE m ADD k NOT NULL").sourceRows("2, NULL");
        project.model("m", renamed ? "SELECT k, n AS amount FROM src" : "SELECT * FROM src");
        contract(INCREMENTAL, renamed ? "name: amount, renamed_from: n" : "name: n");
        assertThat(project.build().rows("m")).hasSize(2);
        project.build(true);
        assertThat(shown()).contains("k INTEGER NOT NULL").containsOnlyOnce("NOT NULL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE $this ADD CHECK (n < 7)",
                "ALTER TABLE $this ADD CONSTRAINT cap CHECK (n < 7)",
                "CREATE UNIQUE INDEX (n) ON $this",
                "ALTER TABLE $this ADD n NOT NULL"
            })
    void letsGoOfWhatAHookNoLongerAdds(String sql) {
        start(hook(sql), "CHECK (k > 0)");
        project.build().copy(TABLE).sourceRows("1, 7", "2, 7", "3, NULL").build();
        assertThat(shown()).contains("k > 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"recorded", "lost", "old", "atomic"})
    void followsAHookThatIsLoosened(String way) {
        start(hook("ALTER TABLE $this ADD CHECK (n < 7)"), "");
        switch (way) {
            case "lost" -> loseLedger();
            case "old" -> ageLedger();
            default -> {}
        }
        Runnable build = way.equals("atomic") ? new AtomicProject(project)::build : project::build;
        build.run();
        project.copy(hook("ALTER TABLE $this ADD CHECK (n < 70)")).sourceRows("1, 50");
        build.run();
        assertThat(shown()).contains("n < 70").containsOnlyOnce("CHECK (");
    }

    @Test
    void keepsWhatAnEarlierHookAddedWhileTheRowsAreKept() {
        start(INCREMENTAL + ", post_hook: 'ALTER TABLE $this ADD CHECK (n < 7)'", "");
        project.copy(INCREMENTAL)
                .build()
                .source("k INTEGER, n DECIMAL(18,2)", "2, 2.5")
                .build();
        assertThat(shown()).contains("DECIMAL", "n < 7");
        project.build(true);
        assertThat(shown()).doesNotContain("n < 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {TABLE, INCREMENTAL})
    void takesConstraintsAlongWithARenamedColumn(String config) {
        project.execute("CREATE TABLE parents (n INTEGER NOT NULL PRIMARY KEY)", "INSERT INTO parents VALUES (1)");
        start(
                config,
                "n NOT NULL~CREATE UNIQUE INDEX (n) ON m~CHECK (n > 0 AND n < k + 7)~n BETWEEN 0 AND 9~FOREIGN KEY (n) REFERENCES parents (n)");
        project.model("m", "SELECT k, n AS amount FROM src")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: m, config: {" + config + "}, columns: [{name: amount, renamed_from: n}]}]")
                .build()
                .build();
        assertThat(shown().replace("\"", ""))
                .contains(
                        "amount INTEGER NOT NULL",
                        "UNIQUE INDEX ( amount )",
                        "amount > 0 AND amount < k + 7",
                        "amount BETWEEN 0 AND 9",
                        "FOREIGN KEY ( amount )");
    }

    @Test
    void stopsForAUniqueIndexThatLosesItsColumnAndTellsOfANotNull() {
        start(TABLE, "n NOT NULL~CREATE UNIQUE INDEX (n) ON m");
        String failure = project.model("m", "SELECT k, n AS amount FROM src").failure("m");
        assertThat(failure).contains("UNIQUE INDEX", "renamed_from: n");
        followAdvice(failure);
        assertThat(project.build().output()).contains("n NOT NULL, which went with its column");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k NOT NULL~CONSTRAINT dba PRIMARY KEY (k)", "CREATE UNIQUE INDEX (k) ON m"})
    void keepsAKeyThatTheConfigsPrimaryIndexStoodInFor(String statements) {
        start(TABLE + ", index: 'PRIMARY INDEX (n)'", statements);
        String before = shown();
        project.copy(TABLE + ", index: 'UNIQUE PRIMARY INDEX (k)'").build().build();
        project.copy(TABLE + ", index: 'PRIMARY INDEX (n)'").build();
        assertThat(shown()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {TABLE + "|false", INCREMENTAL + "|false", TABLE + "|true", INCREMENTAL + "|true"})
    void leavesToTheDbaWhatWasTheirsFirst(String config, boolean atomic) {
        start(config, "n NOT NULL~CONSTRAINT dba CHECK (n < 7)");
        Runnable build = atomic ? new AtomicProject(project)::build : project::build;
        contract(
                config,
                "name: n, constraints: [{type: not_null}, {type: check, expression: n < 7}, {type: check, expression: n > 0}]");
        build.run();
        build.run();
        project.copy(config);
        build.run();
        assertThat(shown())
                .contains("n INTEGER NOT NULL", "CONSTRAINT dba CHECK")
                .containsOnlyOnce("n < 7")
                .doesNotContain("n > 0");
    }

    @Test
    void letsATableWithOnlyItsOwnConstraintsBecomeAView() {
        start(
                hook("ALTER TABLE $this ADD CHECK (n < 7)") + ", index: 'UNIQUE PRIMARY INDEX (k)'",
                "CREATE INDEX (n) ON m");
        assertThat(project.copy("materialized: view").build().rows("m")).containsExactly("1|1");
    }

    @Test
    void namesTheChildThatHoldsOnToARow() {
        start(TABLE, "k NOT NULL~PRIMARY KEY (k)");
        project.model(
                        "child",
                        "#config({'materialized': 'table'})\nSELECT s.k FROM src s JOIN #ref('m') p ON p.k = s.k")
                .sourceRows("1, 1", "2, 2")
                .build()
                .execute("ALTER TABLE child ADD FOREIGN KEY (k) REFERENCES m (k)")
                .sourceRows("1, 1");
        assertThat(project.failure("m"))
                .contains("m.sql:1", "2700", "child still refers to", "first build", "drop the foreign key");
        project.attempt("child", false);
        assertThat(project.build().rows("m")).containsExactly("1|1");
    }

    @Test
    void saysThatAConstraintMayBeTheProjectsOwnWhenTheLedgerIsLost() {
        project.seed("s", "k,v", "1,a")
                .file(
                        "src/main/seeds/s.yml",
                        "seeds: [{name: s, columns: [{name: v, data_type: 'VARCHAR(5) NOT NULL'}]}]")
                .build();
        loseLedger();
        String failure = project.seed("s", "k,v", "1,a", "2,")
                .file("src/main/seeds/s.yml", "seeds: [{name: s}]")
                .failure("s");
        assertThat(failure).contains("has no entry", "the project's own").doesNotContain("owner");
        followAdvice(failure);
        assertThat(project.build().rows("s")).hasSize(2);
    }

    @Test
    void tellsOfWhatItKeepsWithNoRecordOfWhoseItIs() {
        start(hook("ALTER TABLE $this ADD CHECK (n < 7)"), "");
        loseLedger();
        assertThat(project.copy(TABLE).build().output()).contains("keeps its CHECK (n < 7)", "has no entry");
        assertThat(project.build().output()).doesNotContain("keeps its");
    }
}
