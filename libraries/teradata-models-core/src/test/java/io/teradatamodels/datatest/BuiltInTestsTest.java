package io.teradatamodels.datatest;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import io.teradatamodels.template.Templates;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInTestsTest extends InBothModes {
    /** A test, its column, arguments under which the rows pass it, and arguments under which they fail it. A column after a bar is the failing one. */
    private static final String CASES = """
        dbt_utils.accepted_range; n; min_value: 0, max_value: 3; min_value: 0, inclusive: false
        dbt_utils.accepted_range; d; min_value: 2020-01-01; max_value: "'2020-01-01'"
        dbt_utils.expression_is_true; n; expression: '< 4'; expression: '< 3'
        dbt_utils.expression_is_true; ; expression: lo < hi; expression: lo > 1
        dbt_utils.equal_rowcount; ; compare_model: "ref('same')", group_by_columns: [code]; compare_model: "ref('more')"
        dbt_utils.fewer_rows_than; ; compare_model: "ref('more')"; compare_model: "ref('same')"
        dbt_utils.equality; ; compare_model: "ref('same')"; compare_model: "ref('more')", compare_columns: [n]
        dbt_utils.equality; ; compare_model: "ref('near')", compare_columns: [n, share], precision: 1; compare_model: "ref('near')", precision: 2
        dbt_expectations.expression_is_true; ; expression: lo > 1, row_condition: n > 0; expression: lo > 5, row_condition: n > 0
        expect_compound_columns_to_be_unique; ; column_list: [code, sparse], ignore_row_if: any_value_is_missing, quote_columns: true; column_list: [code, sparse]
        expect_table_row_count_to_equal_other_table; ; compare_model: "ref('more')", row_condition: n < 2, compare_row_condition: n = 0, factor: 2; compare_model: "ref('same')", factor: 2
        expect_table_row_count_to_equal_other_table; ; compare_model: "ref('more')", row_condition: n < 4; compare_model: "ref('same')", group_by: [n], compare_group_by: [lo]
        dbt_utils.recency; ; field: today, datepart: hour, interval: 49, ignore_time_component: true; field: d, datepart: day, interval: 2
        dbt_utils.unique_combination_of_columns; ; combination_of_columns: [n, code]; combination_of_columns: [code, one]
        dbt_utils.mutually_exclusive_ranges; ; lower_bound_column: lo, upper_bound_column: hi; lower_bound_column: lo, upper_bound_column: hi, gaps: required
        dbt_utils.not_null_proportion; sparse; at_least: 0.5; at_least: 0.51
        dbt_utils.at_least_one; sparse|nothing; ;
        dbt_utils.not_constant; n|one; ;
        dbt_utils.not_empty_string; code|blank; ;
        dbt_utils.not_accepted_values; code; values: [zz]; values: [ab]
        dbt_utils.relationships_where; n; to: "ref('more')", field: n; to: "ref('more')", field: n, to_condition: n > 0
        dbt_utils.sequential_values; n; ; interval: 2
        dbt_utils.sequential_values; d; datepart: day; datepart: month
        expect_column_values_to_be_between; n; min_value: 1, row_condition: n > 0; min_value: 0, strictly: true
        expect_column_value_lengths_to_be_between; code; min_value: 2; max_value: 1
        expect_column_value_lengths_to_equal; code; value: 2; value: 3
        expect_column_values_to_be_of_type; d; column_type: date; column_type: timestamp
        expect_column_values_to_be_of_type; code; column_type: varchar; column_type: VARCHAR(9)
        expect_column_values_to_be_in_type_list; n; column_type_list: [date, int]; column_type_list: [bigint]
        expect_column_values_to_not_be_null; n|sparse; ;
        expect_column_values_to_be_null; nothing|sparse; ;
        expect_column_values_to_be_unique; sparse|code; ;
        expect_compound_columns_to_be_unique; ; column_list: [sparse, nothing]; column_list: [code, one]
        expect_column_values_to_be_in_set; code; value_set: [ab, cd]; value_set: [ab]
        expect_column_values_to_not_be_in_set; n; value_set: [9]; value_set: [0]
        expect_column_values_to_match_regex; code; regex: '[BD]$', flags: i; regex: '[BD]$'
        expect_column_values_to_not_match_regex; code; regex: '\\d'; regex: '^a'
        expect_column_values_to_match_like_pattern; code; like_pattern: '__'; like_pattern: 'a%'
        expect_column_values_to_not_match_like_pattern; code; like_pattern: "%'%"; like_pattern: 'a%'
        expect_column_pair_values_A_to_be_greater_than_B; ; column_A: lo, column_B: one, or_equal: true; column_A: lo, column_B: one
        expect_column_pair_values_to_be_equal; ; column_A: sparse, column_B: sparse; column_A: n, column_B: one
        expect_table_row_count_to_be_between; ; min_value: 2, max_value: 2, group_by: [code]; min_value: 1, row_condition: n > 9
        expect_table_row_count_to_equal; ; value: 4; value: 0
        expect_table_row_count_to_equal_other_table; ; compare_model: "ref('more')", compare_row_condition: n < 9; compare_model: "ref('more')"
        expect_column_min_to_be_between; n; max_value: 0; min_value: 1
        expect_column_max_to_be_between; n; min_value: 3; max_value: 2
        expect_column_mean_to_be_between; n; min_value: 1.5, max_value: 1.5; max_value: 1
        expect_column_sum_to_be_between; n; min_value: 6; min_value: 7
        expect_column_unique_value_count_to_be_between; code; max_value: 2; min_value: 3
        expect_column_proportion_of_unique_values_to_be_between; code; min_value: 0.5; min_value: 0.6
        expect_row_values_to_have_recent_data; today|d; datepart: day, interval: 2; datepart: day, interval: 2
        unique; n|code; ;
        not_null; n|sparse; ;
        accepted_values; code; values: [ab, cd]; values: [ab]
        relationships; n|hi; to: "ref('same')", field: n; to: "ref('same')", field: n
        accepted_values; n; values: [0, 1, 2, 3, null], quote: false; values: [0, 1, null], quote: false
        accepted_values; sparse; values: [0, 1]; values: [0, 'NULL', ~], quote: false
        accepted_values; nothing|code; values: [null]; values: [null]
        accepted_values; code; values: [ab, cd, null], quote: null; values: [ab, null]
        accepted_values; country; values: [NO, ON, 1e3, 1_000]; values: [ON, 1e3, 1_000]
        not_accepted_values; n|sparse; values: [9, null]; values: [9, null]
        expect_column_values_to_be_in_set; code; value_set: [ab, cd, null]; value_set: [ab, null]
        expect_column_values_to_not_be_in_set; n|sparse; value_set: [null]; value_set: [null]
        accepted_range; n; min_value: null, max_value: hi; max_value: nothing
        accepted_range; n; max_value: (SELECT MAX(hi) FROM src); max_value: (SELECT MAX(hi) FROM src WHERE n > 9)
        accepted_range; n; min_value: 0, inclusive: null; min_value: 0, inclusive: no
        expression_is_true; sparse; expression: '< 2'; expression: 'IN (0, NULL)'
        expression_is_true; ; expression: n IN (SELECT n FROM src); expression: n = sparse
        equality; ; compare_model: "ref('same')", compare_columns: [sparse, nothing]; compare_model: "ref('twice')"
        not_constant; n|nothing; ;
        not_null_proportion; n|sparse; at_least: 1, at_most: null; at_least: 1, at_most: null
        sequential_values; n|lo; interval: null; interval: null
        relationships; n; to: "ref('twice')", field: n; to: "ref('same')", field: sparse
        relationships_where; n; to: "ref('same')", field: n, to_condition: null; to: "ref('same')", field: sparse, from_condition: null
        expect_column_pair_values_to_be_equal; ; column_A: nothing, column_B: nothing; column_A: n, column_B: sparse
        expect_column_pair_values_A_to_be_greater_than_B; ; column_A: hi, column_B: lo; column_A: hi, column_B: sparse
        expect_column_min_to_be_between; sparse|nothing; min_value: 0; min_value: 0
        expect_column_sum_to_be_between; nothing; min_value: 0, row_condition: n > 9; min_value: 0
        expect_column_proportion_of_unique_values_to_be_between; sparse|nothing; min_value: 1; min_value: 0
        """;

    @Test
    void eachPassesAndFails() {
        project.source(
                        "n INTEGER, code VARCHAR(2), lo INTEGER, hi INTEGER, sparse INTEGER",
                        "0, 'ab', 1, 5, 0",
                        "1, 'ab', 5, 6, 1",
                        "2, 'cd', 7, 8, NULL",
                        "3, 'cd', 8, 9, NULL")
                .model(
                        "m",
                        "SELECT src.*, 1 AS one, CAST(NULL AS INTEGER) AS nothing, ' ' AS blank, DATE '2020-01-01' + n AS d, CURRENT_DATE AS today, 'NO' AS country, CAST(0.52 AS DECIMAL(3,2)) AS share FROM src")
                .model("near", "SELECT #star($project.ref('m'), ['share']), share + 0.01 AS share FROM #ref('m')")
                .model("twice", "SELECT * FROM #ref('m') UNION ALL SELECT * FROM #ref('m') WHERE n = 2")
                .model("same", "SELECT * FROM #ref('m')")
                .model("more", "SELECT n FROM src UNION ALL SELECT MAX(n) + 6 FROM src");
        StringBuilder yaml =
                new StringBuilder("models:\n  - name: m\n    config: {test_before_publish: false}\n    data_tests:\n");
        Map<String, Status> expected = new TreeMap<>();
        for (String line : CASES.lines().toList()) {
            List<String> parts =
                    Stream.of(line.split(";", -1)).map(String::strip).toList();
            for (int fails = 0; fails < 2; fails++) {
                String name = "t" + expected.size() + "_" + parts.get(0).replace('.', '_');
                String column = fails == 1 && parts.get(1).contains("|")
                        ? StringUtils.substringAfter(parts.get(1), '|')
                        : StringUtils.substringBefore(parts.get(1), '|');
                yaml.append("      - %s: {name: %s, severity: warn, %s arguments: {%s}}\n"
                        .formatted(
                                parts.get(0),
                                name,
                                column.isEmpty() ? "" : "column_name: " + column + ",",
                                parts.get(2 + fails)));
                expected.put(name, fails == 1 ? Status.WARN : Status.PASS);
            }
        }
        assertThat(project.properties(yaml.toString()).attempt())
                .as(project::output)
                .containsAllEntriesOf(expected);
    }

    @Test
    void noneIsLeftOutAbove() {
        assertThat(new Templates(List.of(), Set.of(), new Problems()).macros())
                .filteredOn(macro -> macro.startsWith("test_"))
                .allMatch(
                        macro -> CASES.contains(macro.substring("test_".length()) + ";") || macro.equals("test_todo"));
    }

    /** The one test that no rows can pass. */
    @Test
    void todoStopsWithItsReason() {
        project.model("m", "SELECT 1 AS n")
                .properties("models: [{name: m, tests: [{todo: {name: later, arguments: {reason: port it}}}]}]");

        assertThat(project.attempt()).containsEntry("later", Status.ERROR);
        assertThat(project.output()).contains("This is not finished: port it");
    }

    @Test
    void overlappingRangesAreOneFailure() {
        project.seed("s", "lo,hi", "1,5", "4,9")
                .properties(
                        "seeds: [{name: s, tests: [dbt_utils.mutually_exclusive_ranges: {lower_bound_column: lo, upper_bound_column: hi}]}]");
        assertThat(project.failure("s")).contains("found 1 row.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "accepted_values: {values: null}",
                "not_accepted_values: {values: []}",
                "relationships: {to: \"ref('s')\", field: null}",
                "accepted_range: {min_value: null, max_value: 'NULL'}",
                "expression_is_true: {expression: null}",
                "not_null_proportion: {at_least: ~}",
                "expect_column_value_lengths_to_equal: {value: 'null'}",
                "expect_column_values_to_match_regex: {regex: null}",
                "unique_combination_of_columns: {combination_of_columns: [n, null]}"
            })
    void aNullWhereAValueIsNeededIsAnError(String test) {
        project.seed("s", "n", "1").properties("seeds: [{name: s, columns: [{name: n, tests: [" + test + "]}]}]");
        assertThat(project.errors())
                .singleElement()
                .asString()
                .contains("properties.yml:1:")
                .containsAnyOf("needs", "has a null");
    }

    @Test
    void aFailCalcOfNullStillFails() {
        project.source("n INTEGER", "NULL")
                .model("m", "SELECT n FROM src")
                .properties(
                        "models: [{name: m, columns: [{name: n, tests: [not_null: {name: t, config: {fail_calc: SUM(n)}}]}]}]");
        assertThat(project.failure("t")).contains("found 1 row");
    }

    /** Tests on one candidate share a scan, which must find what each would alone. */
    @Test
    void aSharedScanMissesNoNull() {
        project.source("n INTEGER, v INTEGER", "0, NULL", "5, 1")
                .model("m", "#config({'materialized': 'table'})SELECT * FROM src")
                .properties("""
                models:
                  - name: m
                    tests:
                      - accepted_values: {name: a, column_name: n, values: [0, 1, null], quote: false, severity: warn}
                      - expression_is_true: {name: b, expression: n > v, severity: warn}
                      - not_accepted_values: {name: c, column_name: v, values: [7, null], severity: warn}
                      - unique: {name: d, column_name: v}
                """);
        assertThat(project.attempt())
                .containsAllEntriesOf(Map.of("a", Status.WARN, "b", Status.WARN, "c", Status.WARN, "d", Status.PASS));
    }

    @Test
    void anUnknownArgumentIsAnError() {
        project.seed("s", "n", "1")
                .properties(
                        "seeds: [{name: s, columns: [{name: n, tests: [accepted_range: {min_value: 0, max: 1}]}]}]");
        assertThat(project.errors()).singleElement().asString().contains("properties.yml:1:", "no argument 'max'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"store_failures: true", "store_failures_as: view"})
    @NeedsLocalTarget
    void storesWhatFailsAndClearsItOnceNothingDoes(String config) {
        project.seed("s", "n", "1", "1", "2", "2", "2")
                .properties("seeds: [{name: s, columns: [{name: n, tests: [unique: {name: twice, config: {" + config
                        + ", fail_calc: SUM(n_records), error_if: '>4'}}]}]}]");
        assertThat(project.failure("twice")).contains("found 5 rows", "shop_dbt_test__audit.twice");
        assertThat(project.rows("shop_dbt_test__audit.twice")).containsExactly("1|2", "2|3");
        assertThat(project.seed("s", "n", "1").build().rows("shop_dbt_test__audit.twice"))
                .isEmpty();
    }

    @Test
    @NeedsLocalTarget
    void runsAStoredTestsQueryOnce() {
        List<String> requests = new CopyOnWriteArrayList<>();
        project.connections = Interceptor.watching(requests::add);
        project.seed("s", "n", "1", "2")
                .file("src/test/sql/t.sql", "#config({'store_failures': true})SELECT n FROM #ref('s') WHERE n < 77");
        assertThat(project.failure("t")).contains("found 2 rows");
        // The first is only prepared, for its columns.
        assertThat(requests.stream()
                        .filter(request -> request.contains("n < 77"))
                        .map(request -> request.substring(0, 6)))
                .containsExactly("SELECT", "INSERT");
    }

    @Test
    @NeedsLocalTarget
    void storesUnnamedColumnsUpToTheLimit() {
        project.seed("s", "n", "1", "2", "3")
                .file(
                        "src/test/sql/t.sql",
                        "#config({'store_failures': true, 'limit': 2, 'database': 'audit'})WITH w AS (SELECT n FROM #ref('s')) SELECT n * 0, n * 0 FROM w");
        project.failure("t");
        assertThat(project.rows("audit.t")).containsExactly("0|0", "0|0");
    }
}
