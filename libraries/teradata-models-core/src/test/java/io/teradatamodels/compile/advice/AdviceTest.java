package io.teradatamodels.compile.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest {
    private static final String SALES = """
            SELECT CAST(1 AS INTEGER) AS id, CAST(1 AS INTEGER) AS shop, DATE '2024-01-01' AS sold,
                   TRANSLATE('12' USING UNICODE_TO_LATIN) AS code, CAST('Y' AS CHAR(1)) AS paid""";
    private static final String PARTITIONED = """
            #config({'materialized': 'table', 'index': "PRIMARY INDEX (id) PARTITION BY RANGE_N(sold BETWEEN DATE '2020-01-01' AND DATE '2030-01-01' EACH INTERVAL '1' MONTH)"})
            """;

    private TestProject project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new TestProject(folder)
                .model("sales", PARTITIONED + SALES)
                .model(
                        "shops",
                        "SELECT CAST(1 AS BIGINT) AS shop_id, CAST('1' AS VARCHAR(9) CHARACTER SET UNICODE) AS label, CAST('1' AS CHAR(4)) AS tag");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            JoinWithoutCondition   | No condition ties b to a     | SELECT id FROM #ref('sales') a, #ref('shops') b
            JoinWithoutCondition   | No condition ties b to a     | SELECT id FROM #ref('sales') a JOIN #ref('shops') b ON a.shop = a.shop
            JoinWithoutCondition   | No condition ties b to a     | SELECT id FROM #ref('sales') a, #ref('shops') b WHERE shop = 1 AND shop_id = 1
            JoinWithoutCondition   | No condition ties c to a     | WITH x AS (SELECT a.id FROM #ref('sales') a, #ref('shops') b, #ref('sales') c WHERE a.shop = shop_id) SELECT id FROM x
            JoinAcrossTypes        | a.shop (a number) with b.tag (UNICODE text) | SELECT id FROM #ref('sales') a JOIN #ref('shops') b ON shop = tag
            JoinAcrossTypes        | (LATIN text) with b.label (UNICODE text) | SELECT id FROM #ref('sales') a, #ref('shops') b WHERE a.code = b.label
            NoPartitionElimination | sales is partitioned by sold | SELECT id FROM #ref('sales') WHERE TO_CHAR(sold, 'YYYY-MM') = '2024-01'
            NoPartitionElimination | sales is partitioned by sold | SELECT id FROM #ref('sales') s WHERE id > 0 AND EXTRACT(YEAR FROM s.sold) IN (2024)
            SkewedPrimaryIndex     | paid is CHAR(1)              | #config({'materialized': 'table', 'index': 'PRIMARY INDEX (paid)'}) SELECT id, paid FROM #ref('sales')
            SkewedPrimaryIndex     | band is a CASE of constants  | #config({'materialized': 'table', 'index': 'PRIMARY INDEX (band)'}) SELECT CASE WHEN id > 9 THEN 'big' ELSE 'small' END AS band FROM #ref('sales')
            SetWithoutUniqueIndex  | m is a SET table             | #config({'materialized': 'table', 'table_kind': 'set', 'index': 'PRIMARY INDEX (id)'}) SELECT id FROM #ref('sales')
            TableWithoutRef        | Write #ref('sales')          | SELECT id FROM Sales
            """)
    void isGivenUntilItIsSwitchedOff(String name, String words, String model) {
        project.model("m", model);
        assertThat(project.warnings()).singleElement().asString().contains("m.sql:1:", words, name);

        project.file("project.yml", "models: {+ignore_advice: " + name + "}");
        assertThat(project.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM #ref('sales') a CROSS JOIN #ref('shops') b",
                "SELECT id FROM #ref('sales') a LEFT JOIN #ref('shops') b ON 1 = 1",
                "SELECT id FROM #ref('sales') a, #ref('shops') b WHERE shop = shop_id AND paid = tag",
                "SELECT id FROM #ref('sales') a JOIN #ref('shops') b ON a.shop > 0 WHERE a.shop < b.shop_id OR id = 1",
                "SELECT id, most FROM #ref('sales') a, (SELECT MAX(shop_id) AS most FROM #ref('shops')) b",
                "WITH t AS (SELECT 5 AS n), u AS (SELECT * FROM t) SELECT id, n FROM u, #ref('sales')",
                "SELECT id FROM #ref('sales') a, other.unknown b WHERE shop = whatever",
                "SELECT id FROM #ref('sales') o WHERE EXISTS (SELECT 1 FROM #ref('shops') a, #ref('shops') b WHERE a.shop_id = o.shop AND b.shop_id = o.id)",
                "SELECT id FROM #ref('sales') WHERE sold >= DATE '2024-01-01' AND TD_DAY_OF_WEEK(sold) = 1",
                "SELECT EXTRACT(YEAR FROM sold) AS y FROM #ref('sales') WHERE TRIM(code) = '1'",
                "#config({'materialized': 'table', 'index': 'PRIMARY INDEX (paid, id)'}) SELECT id, paid FROM #ref('sales')",
                "#config({'materialized': 'table', 'table_kind': 'SET', 'index': 'UNIQUE PRIMARY INDEX (paid)'}) SELECT paid FROM #ref('sales')",
                "WITH sales AS (SELECT 1 AS id) SELECT id FROM sales"
            })
    void isNotGivenForSoundSql(String model) {
        assertThat(project.model("m", model).warnings()).isEmpty();
    }

    @Test
    void followsAnEditToAParentsIndexOrToTheYaml() {
        project.model(
                "m",
                "#config({'materialized': 'table', 'index': 'PRIMARY INDEX (code)'}) SELECT code FROM #ref('sales') WHERE sold + 1 = DATE");
        assertThat(project.warnings()).singleElement().asString().contains("partitioned by sold");

        project.model("sales", "#config({'materialized': 'table'})\n" + SALES);
        assertThat(project.warnings()).isEmpty();

        project.properties("models: [{name: m, columns: [{name: code, tests: [{accepted_values: {values: ['1']}}]}]}]");
        assertThat(project.warnings()).singleElement().asString().contains("code has a list of accepted values");
    }

    @Test
    void aMisspeltNameIsAnError() {
        assertThat(project.model("m", "#config({'ignore_advice': 'JoinAcrossType'}) SELECT 1 AS a")
                        .errors())
                .singleElement()
                .asString()
                .contains("Did you mean", "JoinAcrossTypes");
    }

    @Test
    void aKeyThatNamesNoColumnIsAnError() {
        assertThat(project.model(
                                "m",
                                "#config({'materialized': 'incremental', 'unique_key': 'shopid'}) SELECT shop_id FROM #ref('shops')")
                        .errors())
                .singleElement()
                .asString()
                .contains("m.sql:1:", "unique_key names 'shopid'", "shop_id");
    }
}
