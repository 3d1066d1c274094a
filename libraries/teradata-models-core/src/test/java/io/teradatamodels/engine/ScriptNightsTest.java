package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbered BTEQ scripts over several nights, some of which fail. */
class ScriptNightsTest {
    private static final String GATE = "SELECT 1 FROM e.gate;\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 4\n";
    private static final String IMPORT =
            ".IMPORT VARTEXT ',' FILE=in/${DAY}.txt\n.REPEAT *\nUSING (k VARCHAR(9)) INSERT INTO e.stg VALUES (:k);\n";
    private static final String HIST = "INSERT INTO e.hist SELECT k, DATE '${DAY}' FROM e.stg;\n";

    private TestProject project;

    @BeforeEach
    void open(@TempDir Path folder) {
        project = new TestProject(folder)
                .file("in/2024-03-01.txt", "1\n")
                .file("in/2024-03-02.txt", "2\n")
                .execute(
                        "CREATE DATABASE e AS PERM = 1e9",
                        "CREATE MULTISET TABLE e.stg (k INTEGER)",
                        "CREATE MULTISET TABLE e.prev (k INTEGER)",
                        "CREATE MULTISET TABLE e.hist (k INTEGER, d DATE)",
                        "CREATE TABLE e.gate (n INTEGER)");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private void script(String name, String text) {
        project.file("src/main/scripts/" + name + ".bteq", text);
    }

    private TestProject night(int day) {
        project.vars = "{DAY: 2024-03-0" + day + ", PASSWORD: opensesame}";
        return project;
    }

    private void retry() throws InterruptedException {
        project.vars = "";
        project.retry();
    }

    private void openGate() {
        project.execute("INSERT INTO e.gate VALUES (1)");
    }

    @Test
    void aReaderKeepsItsPlaceBetweenTheWriters() {
        script("05_keep", "DELETE FROM e.prev;\nINSERT INTO e.prev SELECT k FROM e.stg;");
        script("10_stage", "DELETE FROM e.stg;\n" + IMPORT);
        script("20_hist", HIST);
        night(1).build();
        script("90_purge", "DELETE FROM e.stg ALL;");
        project.model("seen", "#config({'materialized': 'table'}) SELECT k FROM #ref('stg')");

        night(2).build();

        assertThat(project.rows("e.hist")).containsExactly("1|2024-03-01", "2|2024-03-02");
        assertThat(project.rows("e.prev")).containsExactly("1");
        assertThat(project.rows("seen")).containsExactly("2");
        assertThat(project.rows("e.stg")).isEmpty();
    }

    @Test
    void namesThatTellNoOrderAreRefused() {
        script("stage", IMPORT);
        script("hist", HIST);
        script("purge", "DELETE FROM e.stg ALL;");
        assertThat(night(1).errors()).singleElement().asString().contains("fill, read and empty e.stg");

        project.file(
                "src/main/scripts/order.yml",
                "models: [{name: hist, config: {depends_on: stage}}, {name: purge, config: {depends_on: hist}}]");
        assertThat(project.build().rows("e.hist")).containsExactly("1|2024-03-01");
    }

    @Test
    void aFailedNightStaysOwedAndNeverReadsAnotherNightsRows() throws InterruptedException {
        script("10_stage", ".LOGON h/batch,\n${PASSWORD}\nDELETE FROM e.stg;\n" + IMPORT);
        script("20_hist", GATE + HIST);
        night(1).failure("20_hist");
        assertThat(project.read("target/teradata/run_results.json"))
                .contains("2024-03-01")
                .doesNotContain("opensesame");
        openGate();
        assertThat(night(2).build().output()).contains("has still to apply the rows");

        assertThatThrownBy(this::retry).hasMessageContaining("its input 10_stage has since been built for");
        assertThat(project.rows("e.hist")).containsExactly("2|2024-03-02");

        night(1).attempt("+20_hist", false);
        retry();
        assertThat(project.rows("e.hist")).containsExactly("1|2024-03-01", "2|2024-03-02");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MERGE INTO e.total t USING (SELECT 1 AS k, ${AMOUNT} AS amount) s ON t.k = s.k WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount;",
                "UPDATE t FROM e.total t, (SELECT ${AMOUNT} AS more) s SET amount = COALESCE(amount, 0) + more;"
            })
    void aRetryAddsTheMissedNightToASumAndNoOtherNightAgain(String statement) throws InterruptedException {
        missANight(statement);

        retry();

        assertThat(project.rows("e.total")).containsExactly("1|110|0");
    }

    @Test
    void aRetryStopsAtAScriptThatBothAddsAndOverwrites() {
        missANight("UPDATE t FROM e.total t, (SELECT ${AMOUNT} AS more) s SET amount = amount + more, latest = more;");

        assertThatThrownBy(this::retry)
                .hasMessageContaining("newer values of latest")
                .hasMessageContaining("twice in amount");
        assertThat(project.rows("e.total")).containsExactly("1|100|100");
    }

    private void missANight(String statement) {
        project.execute(
                "CREATE TABLE e.total (k INTEGER, amount INTEGER, latest INTEGER)",
                "INSERT INTO e.total VALUES (1, 0, 0)");
        script("post", GATE + statement);
        project.vars = "{AMOUNT: 10}";
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        project.failure("post");
        openGate();
        project.vars = "{AMOUNT: 100}";
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        project.build();
        project.runDate = Optional.empty();
    }

    @Test
    void aFailedCallForADateStaysOwed() throws InterruptedException {
        project.file("src/main/routines/post.sql", """
                        REPLACE PROCEDURE $this (IN d DATE)
                        BEGIN
                          INSERT INTO e.hist SELECT 1 / COUNT(*), :d FROM e.gate;
                        END;""")
                .model("posting", "#config({'materialized': 'script'}) CALL #ref('post')(DATE '$run.date');")
                .model("plain", """
                        #config({'materialized': 'script'})
                        INSERT INTO e.stg SELECT EXTRACT(DAY FROM DATE '$run.date') / COUNT(*) FROM e.gate;""");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        project.failure("posting");
        openGate();
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        assertThat(project.build().output()).contains("has still to apply the rows");

        project.runDate = Optional.empty();
        retry();

        assertThat(project.rows("e.hist")).containsExactly("1|2024-03-01", "1|2024-03-02");
        assertThat(project.rows("e.stg")).containsExactly("1", "2");
    }

    @Test
    void aTriggersTablesAreMadeFromTheirDdl() {
        project.file("src/test/sources/e/trail.sql", "CREATE MULTISET TABLE e.trail (k INTEGER);")
                .file("src/main/models/sources.yml", "sources: [{name: e, tables: [{name: trail}]}]");
        script("fill", """
                REPLACE TRIGGER e.keep AFTER INSERT ON e.stg REFERENCING NEW ROW AS n FOR EACH ROW
                (INSERT INTO e.trail VALUES (n.k););
                INSERT INTO e.stg VALUES (7);""");
        assertThat(project.build().rows("e.trail")).containsExactly("7");
    }

    @Test
    void aModelThatReadsAVarIsAsDated() throws InterruptedException {
        project.model("staging", "#config({'materialized': 'table'}) SELECT DATE '$vars.DAY' AS d")
                .model(
                        "m",
                        "#config({'materialized': 'incremental', 'incremental_strategy': 'append'}) SELECT d FROM #ref('staging'), e.late");
        night(1).failure("m");
        night(2).execute("CREATE TABLE e.late (n INTEGER)", "INSERT INTO e.late VALUES (1)")
                .build();

        retry();

        assertThat(project.rows("m")).containsExactly("2024-03-01", "2024-03-02");
    }

    @Test
    void aRetryPassesOverWhatWasInsertedUnlessItWasBackedOut() throws InterruptedException {
        script("night", """
                INSERT INTO e.hist VALUES (7, DATE '${run.date}')
                ;INSERT INTO e.prev VALUES (7);
                .IF ACTIVITYCOUNT <> 1 THEN .QUIT 9
                """ + IMPORT + "BT;\nINSERT INTO e.hist VALUES (8, NULL);\n" + GATE + "ET;");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 1));
        night(1).failure("night");
        project.execute("DELETE FROM e.prev");
        openGate();

        retry();

        assertThat(project.output()).contains("is passed over for 1 row");
        assertThat(project.rows("SELECT k FROM e.hist")).containsExactly("7", "8");
        assertThat(project.rows("SELECT * FROM e.prev, e.stg")).containsExactly("7|1");
        assertThat(night(1).build().rows("e.stg")).containsExactly("1", "1");
    }

    @Test
    void aHalfAppliedImportWhoseFileHasChangedStops() throws InterruptedException {
        script("night", IMPORT);
        night(1).file("in/2024-03-01.txt", "1\nx\n3\n").failure("night");
        assertThat(project.failure("night")).contains("2024-03-01.txt:2");

        assertThat(project.file("in/2024-03-01.txt", "1\n2\n3\n").failure("night"))
                .contains("in/2024-03-01.txt has changed since");
        assertThat(project.rows("e.stg")).containsExactly("1", "3");

        project.execute("DELETE FROM e.stg");
        retry();
        assertThat(project.rows("e.stg")).containsExactly("1", "2", "3");
    }
}
