package io.teradatamodels.datatest;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.request.Selection;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitTestTest extends InBothModes {
    private static final String GIVEN =
            "given: [{input: \"ref('s')\", rows: [{id: 1, price: 2.5}, {id: 2, label: Longer than any seed}]}], ";

    @BeforeEach
    void describe() {
        project.seed("s", "id,price,label", "1,1.25,a")
                .model("m", "SELECT id, price * 2 AS doubled, label FROM #ref('s')");
    }

    private Status run(String test) {
        project.console.clear();
        project.file("src/test/unit/t.yml", "unit_tests: [{name: t, model: m, " + test + "}]");
        return project.models().unitTest(Selection.ALL).nodes().get(0).status();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                GIVEN + "expect: {rows: [{id: 2}, {id: 1, doubled: 5}]}",
                "given: [{input: \"ref('s')\", rows: [{label: null}, {label: ''}]}], expect: {format: sql, rows: \"SELECT NULLIF(label, '') AS label FROM #ref('s') WHERE label = '' UNION ALL SELECT '' FROM #ref('s') WHERE label IS NULL\"}",
                GIVEN + "expect: {format: csv, rows: \"ID,label\\n1,\\n2,Longer than any seed\"}",
                "given: [{input: \"ref('s')\", format: csv, fixture: prices}], expect: {format: sql, rows: 'SELECT 3.0 AS doubled'}",
                "given: [{input: \"ref('s')\", format: sql, rows: \"SELECT 1 AS id, 4 AS price, 'é' AS label\"}], expect: {rows: [{doubled: 8, label: é}]}",
                "given: [{input: \"ref('s')\", rows: [{}]}], expect: {rows: [{id: null}]}",
                "given: [{input: \"ref('s')\", rows: []}], expect: {rows: []}"
            })
    void passesWithoutTouchingTheTarget(String test) {
        project.file("src/test/fixtures/prices.csv", "\uFEFFid;Price\r\n1;1,50\r\n\r\n");
        assertThat(run(test)).as(project::output).isEqualTo(Status.PASS);
        assertThat(root.resolve("target/teradata/local.duckdb")).doesNotExist();
    }

    @Test
    void showsTheRowsThatDiffer() {
        assertThat(run(GIVEN + "expect: {rows: [{id: 1, doubled: 6}, {id: 2}, {id: 2}]}"))
                .isEqualTo(Status.FAIL);
        assertThat(StringUtils.normalizeSpace(project.output()))
                .contains("t.yml:1:", "- missing | 1 | 6.00 + unexpected | 1 | 5.00 - missing | 2 | NULL");
        assertThat(project.read("target/surefire-reports/TEST-teradata-models-unit.xml"))
                .contains("failures=\"1\"", "+ unexpected");
        assertThat(run(GIVEN + "expect: {rows: []}")).isEqualTo(Status.FAIL);
    }

    @Test
    void overridesVarsTheEnvironmentMacrosAndTheClock() {
        project.file("src/main/macros/m.vm", "#macro(rate $x)1#end")
                .model("e", "#config({'materialized': 'ephemeral'})SELECT id, #var('v', 0) AS v FROM #ref('s')")
                .model("m", """
                #config({'materialized': 'incremental'})
                SELECT id, v, #rate(1) AS rate, '$env.getOrDefault("E", "")' AS e, CURRENT_DATE AS today, '$run.date' AS run_date FROM #ref('e')
                #if($incremental)WHERE id > (SELECT MAX(id) FROM $this)#end
                """);
        assertThat(
                        run(
                                "overrides: {vars: {v: 7}, env_vars: {E: x}, macros: {rate: 9, is_incremental: true}, now: 2024-02-29 10:00:00}, "
                                        + "given: [{input: \"ref('s')\", rows: [{id: 1}, {id: 2}]}, {input: this, rows: [{id: 1}]}], expect: {rows: [{id: 2, v: 7, rate: 9, e: x, today: 2024-02-29, run_date: 2024-02-29}]}"))
                .as(project::output)
                .isEqualTo(Status.PASS);
        assertThat(run("given: [{input: \"ref('e')\", rows: [{id: 5}]}], expect: {rows: [{id: 5, rate: 1}]}"))
                .as(project::output)
                .isEqualTo(Status.PASS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        expect: {rows: []}                                                    | m reads s, for which this test gives no rows
        given: [{input: "ref('s')", rows: [{prize: 1}]}], expect: {rows: []}  | Did you mean 'price'?
        given: [{input: "ref('s')", rows: [{id: x}]}], expect: {rows: []}     | 'x' does not fit INTEGER
        given: [{input: "ref('s')", rows: []}], expect: {rows: [{double: 1}]} | m has no column 'double'
        given: [{input: "ref('s')", fixture: absent}], expect: {rows: []}     | There is no fixture 'absent'
        overrides: {macros: {absent: 1}}, expect: {rows: []}                  | no macro 'absent' to override
        """)
    void explainsATestThatCannotRun(String test, String message) {
        assertThat(run(test)).isEqualTo(Status.ERROR);
        assertThat(project.output()).contains("src/test/unit/t.yml:1:", message);
    }
}
