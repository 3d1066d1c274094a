package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Java answers plain questions to DBC. An OR with arithmetic sends the same question to DuckDB, with every object's rows, and it must agree. */
class DictionaryQueryTest {
    private static final List<String> TESTS = List.of(
            "TableName = 'orders'",
            "UPPER(TableName) <> UPPER('orders')",
            "UPPER(ColumnName) <> UPPER(USER)",
            "CommentString IS NOT NULL",
            "TableName = 'orders  ' (NOT CASESPECIFIC)",
            "TableName (CASESPECIFIC) <> 'Orders'",
            "SUBSTR(TableName, 1, 3) = 'ORD' (NOT CASESPECIFIC)",
            "ColumnType IN ('I', 'cv', NULL)",
            "ColumnName NOT IN ('id', 'Total')",
            "CommentString IS NULL",
            "CommentString = 'The key'",
            "DecimalTotalDigits = 09",
            "ColumnLength <> 4");
    private static final List<String> ORDERS =
            List.of("1", "2 DESC", "3", "3 DESC", "4 NULLS LAST", "4 DESC NULLS FIRST", "5");

    private final Random random = new Random(20240301);

    @ParameterizedTest
    @EnumSource(TransactionMode.class)
    void javaAndDuckDbAgree(TransactionMode mode) throws SQLException {
        try (SqlScript database = new SqlScript("memory", mode)) {
            database.check("""
                    CREATE TABLE Orders (id INTEGER, Total DECIMAL(9,2), note VARCHAR(20))
                    CREATE TABLE order_lines (ID INTEGER, amount DECIMAL(12,2), Region CHAR(100))
                    CREATE TABLE _people (id BIGINT, born DATE)
                    COMMENT ON COLUMN Orders.id IS 'the key'
                    """);
            for (int i = 0; i < 40; i++) {
                String select =
                        "SELECT TableName, ColumnName, ColumnLength, DecimalTotalDigits, CommentString FROM DBC.ColumnsV WHERE %1$s";
                String query = select + condition(2) + pick(List.of(" UNION ", " UNION ALL ")) + select + condition(2)
                        + " ORDER BY " + pick(ORDERS) + ", 1, 2";
                assertThat(database.run(query.formatted("")))
                        .as(query)
                        .doesNotStartWith("error")
                        .isEqualTo(database.run(query.formatted("1 + 1 = 3 OR ")));
            }
        }
    }

    @Test
    void namesOutsideAsciiAreFoundInAnyCase() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.TERA)) {
            database.check("""
                    CREATE TABLE "Größen" (id INTEGER)
                    SELECT TableName FROM DBC.TablesV WHERE TableName = 'grÖßen' ==> Größen
                    """);
        }
    }

    private String condition(int depth) {
        if (depth == 0) {
            return pick(TESTS);
        }
        return "(" + pick(List.of("", "NOT ")) + condition(depth - 1) + pick(List.of(" AND ", " OR "))
                + condition(depth - 1) + ")";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
