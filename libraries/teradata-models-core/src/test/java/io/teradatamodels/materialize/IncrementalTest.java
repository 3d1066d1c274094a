package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest extends InBothModes {
    private TestProject incremental(String config) {
        return project.copy("materialized: incremental, " + config);
    }

    @BeforeEach
    void createSource() {
        project.source("id INTEGER, part INTEGER, label VARCHAR(9)", "1, 1, 'a'", "2, 1, 'b'");
    }

    @Test
    void appendsAndWarnsOfAKeyThatNoStrategyUses() {
        incremental("incremental_strategy: append, unique_key: id").build().build();
        assertThat(project.output()).contains("'unique_key' has no effect: the strategy is append");
        assertThat(project.rows("m")).hasSize(4);
    }

    @Test
    void rendersTheIncrementalBranchOnlyOnceTheTableExists() {
        project.model(
                        "m",
                        "#config({'materialized': 'incremental'}) SELECT id FROM src #if($incremental)WHERE id > (SELECT MAX(id) FROM $this)#end")
                .build();
        project.sourceRows("0, 1, 'z'", "3, 1, 'c'").build();
        assertThat(project.rows("m")).containsExactly("1", "2", "3");
        assertThat(project.build(true).rows("m")).containsExactly("0", "3");
    }

    @Test
    void ignoresAFullRefreshWhenTheConfigForbidsIt() {
        assertThat(incremental("full_refresh: false").build().build(true).rows("m"))
                .hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge", "delete+insert"})
    void matchesCompositeAndNullKeys(String strategy) {
        incremental("incremental_strategy: " + strategy + ", unique_key: [id, part]")
                .sourceRows("1, NULL, 'a'", "1, 1, 'b'", "NULL, NULL, 'c'")
                .build();
        project.sourceRows("1, NULL, 'x'", "NULL, NULL, 'y'", "1, 2, 'z'")
                .build()
                .build();
        assertThat(project.rows("m")).containsExactly("1|1|b", "1|2|z", "1|null|x", "null|null|y");
    }

    @Test
    void deletesNothingIfTheInsertFails() {
        incremental("incremental_strategy: delete+insert, unique_key: id, index: UNIQUE PRIMARY INDEX (id)")
                .build();
        assertThat(project.sourceRows("1, 1, 'x'", "1, 2, 'y'").failure("m")).contains("Error 2801");
        assertThat(project.rows("m")).containsExactly("1|1|a", "2|1|b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PRIMARY INDEX (part)",
                "NO PRIMARY INDEX",
                "PRIMARY INDEX (id) PARTITION BY RANGE_N(part BETWEEN 1 AND 9 EACH 1)"
            })
    void mergesByAnotherRouteWhenTheKeyDoesNotPlaceTheRows(String index) {
        incremental("incremental_strategy: merge, unique_key: id, index: '" + index + "'")
                .build()
                .sourceRows("2, 5, 'x'", "3, 1, 'c'")
                .build();
        assertThat(project.output()).contains("Teradata allows no MERGE");
        assertThat(project.rows("m")).containsExactly("1|1|a", "2|5|x", "3|1|c");
    }

    @Test
    void mergesAModelOfOnlyKeyColumns() {
        incremental("incremental_strategy: merge, unique_key: [id, part, label]")
                .build()
                .sourceRows("2, 1, 'b'", "3, 1, 'c'")
                .build();
        assertThat(project.read("target/teradata/run/models/m.sql"))
                .contains("MERGE INTO")
                .doesNotContain("WHEN MATCHED");
        assertThat(project.rows("m")).hasSize(3);
    }

    @Test
    void refusesToMergeAKeyTwice() {
        incremental("incremental_strategy: merge, unique_key: id").build();
        assertThat(project.sourceRows("7, 1, 'x'", "7, 2, 'y'").failure("m")).contains("[id] = [7] more than once");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge_update_columns: [LABEL]", "merge_exclude_columns: [part]"})
    void updatesOnlyTheChosenColumns(String choice) {
        incremental("incremental_strategy: merge, unique_key: id, " + choice)
                .build()
                .sourceRows("2, 5, 'x'", "3, 5, 'c'")
                .build();
        assertThat(project.rows("m")).containsExactly("1|1|a", "2|1|x", "3|5|c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge", "delete+insert"})
    void matchesOnlyRowsThatMeetThePredicates(String strategy) {
        incremental("incremental_strategy: " + strategy
                        + ", unique_key: id, incremental_predicates: [DBT_INTERNAL_DEST.id > 1]")
                .build()
                .sourceRows("1, 1, 'x'", "2, 1, 'y'")
                .build();
        assertThat(project.rows("m")).containsExactly("1|1|a", "1|1|x", "2|1|y");
    }

    @Test
    void replacesTheRowsThatMeetACondition() {
        project.vars = "{part: 1}";
        incremental("incremental_strategy: replace_where, where: \"part = #var('part')\"")
                .sourceRows("1, 1, 'a'", "2, 2, 'b'", "3, NULL, 'c'")
                .build();
        assertThat(project.sourceRows("4, 1, 'd'").build().build().rows("m"))
                .containsExactly("2|2|b", "3|null|c", "4|1|d");
        assertThat(project.sourceRows().build().rows("m")).containsExactly("2|2|b", "3|null|c");
    }

    @ParameterizedTest
    @CsvSource({
        "ignore, 1|1|a, 3|null|c",
        "append_new_columns, 1|1|a|null, 3|null|c|9",
        "sync_all_columns, 1|a|null, 3|c|9"
    })
    void followsAChangeOfColumns(String change, String old, String added) {
        incremental("on_schema_change: " + change)
                .build()
                .source("label VARCHAR(9), extra INTEGER, id INTEGER", "'c', 9, 3")
                .build();
        assertThat(project.rows("m")).hasSize(3).contains(old, added);
    }

    @Test
    void failsOnAChangeOfColumnsWhenAskedTo() {
        incremental("on_schema_change: fail")
                .build()
                .build()
                .source("id INTEGER, extra INTEGER, label VARCHAR(9)", "3, 9, 'c'");
        assertThat(project.failure("m")).contains("extra is new; part is gone");
        assertThat(project.rows("m")).hasSize(4);
    }

    @Test
    void widensTextInPlaceAndKeepsItsAttributes() {
        project.execute(
                        "CREATE MULTISET TABLE m (id INTEGER, status VARCHAR(3) CHARACTER SET UNICODE NOT CASESPECIFIC NOT NULL DEFAULT 'new')")
                .model("m", "#config({'materialized': 'incremental'}) SELECT * FROM #ref('s')")
                .seed("s", "id,status", "1,new")
                .build()
                .seed("s", "id,status", "2,backordered")
                .build();
        assertThat(project.read("target/teradata/run/models/m.sql")).contains("ALTER TABLE");
        assertThat(project.rows("m")).containsExactly("1|new", "2|backordered");
        assertThat(
                        project.rows(
                                "SELECT ColumnLength, CharType, UpperCaseFlag, Nullable, DefaultValue FROM DBC.ColumnsV WHERE TableName = 'm' AND ColumnName = 'status'"))
                .containsExactly("22|2|N|N|'new'");
    }

    @Test
    void widensWhatTeradataCannotAlter() {
        project.source("code VARCHAR(2), fixed CHAR(1), n INTEGER", "'ab', 'x', 1");
        incremental("on_schema_change: sync_all_columns, grants: {select: ann}")
                .build()
                .source(
                        "code VARCHAR(5) CHARACTER SET UNICODE, fixed CHAR(3), n DECIMAL(15,2)",
                        "'abcdΩ', 'xyz', 3000000000.25")
                .build();
        assertThat(project.rows("m")).containsExactly("abcdΩ|xyz|3000000000.25", "ab|x|1.00");
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ignore", "append_new_columns"})
    void widensAColumnOnlyForAValueThatItWouldChange(String change) {
        project.source("n INTEGER, amount INTEGER, seen DATE", "1, 5, DATE '2024-01-01'");
        incremental("on_schema_change: " + change)
                .build()
                .source("n BIGINT, amount DECIMAL(9,2), seen TIMESTAMP(0)", "2, 6, TIMESTAMP '2024-01-02 00:00:00'")
                .build();
        assertThat(project.rows("m")).containsExactly("1|5|2024-01-01", "2|6|2024-01-02");
        assertThat(project.sourceRows("3000000000, 5.75, TIMESTAMP '2024-01-03 08:00:00'")
                        .build()
                        .rows("m"))
                .containsExactly(
                        "1|5.00|2024-01-01 00:00:00",
                        "2|6.00|2024-01-02 00:00:00",
                        "3000000000|5.75|2024-01-03 08:00:00");
    }

    @Test
    void replacesOneBatchOfEventTimeAfterAnother() {
        project.runDate = Optional.of(LocalDate.of(2024, 1, 3));
        project.seed(
                        "events",
                        "id,at_time",
                        "0,2023-12-31 23:00:00",
                        "1,2024-01-01 10:00:00",
                        "2,2024-01-02 00:00:00",
                        "3,2024-01-03 23:59:59",
                        "4,2024-01-04 00:00:00")
                .properties("seeds: [{name: events, config: {event_time: at_time}}]")
                .model("m", """
                #config({'materialized': 'incremental', 'incremental_strategy': 'microbatch', 'event_time': 'on_day', 'batch_size': 'day', 'begin': '2024-01-01'})
                SELECT CAST(at_time AS DATE) AS on_day, SUM(id) AS total FROM #ref('events') GROUP BY 1
                """)
                .build();
        assertThat(project.rows("m")).containsExactly("2024-01-01|1", "2024-01-02|2", "2024-01-03|3");
        project.runDate = Optional.of(LocalDate.of(2024, 1, 4));
        project.seed(
                        "events",
                        "id,at_time",
                        "20,2024-01-02 00:00:00",
                        "30,2024-01-03 23:59:59",
                        "40,2024-01-04 00:00:00")
                .build();
        assertThat(project.rows("m")).containsExactly("2024-01-01|1", "2024-01-02|2", "2024-01-03|30", "2024-01-04|40");
    }

    @Test
    void keepsScratchTablesInTheWorkDatabase() {
        incremental("work_database: scratch").build().build();
        assertThat(project.read("target/teradata/run/models/m.sql")).contains("CREATE MULTISET TABLE \"scratch\".");
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "append",
                "merge, unique_key: id",
                "delete+insert, unique_key: id",
                "replace_where, where: id > 1"
            })
    void testsTheWholeResultBeforeItWrites(String strategy) {
        project.model("m", "SELECT * FROM src")
                .properties("models: [{name: m, config: {materialized: incremental, incremental_strategy: " + strategy
                        + "}, columns: [{name: label, tests: [unique]}]}]")
                .build();
        project.sourceRows("2, 1, 'a'").failure("unique_m_label");
        assertThat(project.rows("m")).containsExactly("1|1|a", "2|1|b");
        assertThat(project.sourceRows("2, 1, 'c'").build().rows("m")).contains("2|1|c");
    }

    @Test
    void takesAKeyWithNoStrategyAsDeleteAndInsert() {
        assertThat(incremental("unique_key: id")
                        .build()
                        .sourceRows("2, 5, 'x'")
                        .build()
                        .rows("m"))
                .containsExactly("1|1|a", "2|5|x");
    }

    @Test
    void refusesToMergeAKeyTwiceInAFirstBuild() {
        assertThat(incremental("incremental_strategy: merge, unique_key: part").failure("m"))
                .contains("[part] = [1] more than once");
        assertThat(project.objects()).containsExactly("src");
    }

    @Test
    void refusesARowOutsideTheConditionThatItReplaces() {
        incremental("incremental_strategy: replace_where, where: 'DBT_INTERNAL_DEST.part IN (SELECT 1)'")
                .build();
        assertThat(project.sourceRows("3, 1, 'c'", "4, NULL, 'd'").failure("m"))
                .contains("[4, null, d], which does not meet");
        assertThat(project.rows("m")).containsExactly("1|1|a", "2|1|b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void addsANewColumnAndFailsForALostOne(boolean ledgerLost) {
        incremental("unique_key: id")
                .build()
                .source("id INTEGER, part INTEGER, label VARCHAR(9), extra INTEGER", "2, 1, 'b', 9")
                .build();
        if (ledgerLost) {
            project.execute("DROP TABLE tdm_ledger_1");
        }
        project.source("id INTEGER, part INTEGER, renamed VARCHAR(9), extra INTEGER", "2, 1, 'b', 9");
        assertThat(project.failure("m")).contains("no longer gives label");
        assertThat(project.rows("m")).containsExactly("1|1|a|null", "2|1|b|9");
    }

    @Test
    void tellsAColumnThatItLostFromOneThatItNeverFilled() {
        incremental("managed: false")
                .execute("CREATE MULTISET TABLE m AS src WITH NO DATA")
                .build()
                .execute("ALTER TABLE m ADD remark VARCHAR(9)")
                .build();
        assertThat(project.source("id INTEGER, part INTEGER", "3, 1").failure("m"))
                .contains("no longer gives label, which");
        assertThat(incremental("managed: false, on_schema_change: ignore")
                        .build()
                        .rows("m"))
                .hasSize(5);
    }

    @Test
    void takesEveryRowWhileItsTableIsEmpty() {
        project.sourceRows()
                .model(
                        "m",
                        "#config({'materialized': 'incremental'}) SELECT id FROM src #if($incremental)WHERE id > (SELECT MAX(id) FROM $this)#end")
                .build();
        assertThat(project.sourceRows("1, 1, 'a'").build().build().rows("m")).containsExactly("1");
    }

    @Test
    void warnsOfAThresholdThatATestsLimitPutsOutOfReach() {
        project.model("m", "SELECT 1 AS id")
                .properties(
                        "models: [{name: m, columns: [{name: id, tests: [{not_null: {config: {limit: 5, error_if: '>5', warn_if: '>4'}}}]}]}]");
        assertThat(project.warnings()).singleElement().asString().contains("'error_if' has no effect: with limit: 5");
    }

    @Test
    void copiesATableWhoseColumnCannotBeWidenedForItsStatistics() {
        incremental("").build().source("id INTEGER, part INTEGER, label VARCHAR(20)", "3, 1, 'longer than nine'");
        project.connections = Interceptor.refusing("ALTER TABLE", 1, 6956);
        assertThat(project.build().rows("SELECT label FROM m")).containsExactly("a", "b", "longer than nine");
    }
}
