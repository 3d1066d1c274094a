package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.teradatamodels.sql.types.TransactionMode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A batch's values reach DuckDB without being written as text, and must arrive as they were given. */
class BatchPropertiesTest {
    private final Random random = new Random(22);

    private Object sometimes(Supplier<Object> value) {
        return random.nextInt(10) == 0 ? null : value.get();
    }

    private BigDecimal decimal(int bits) {
        return new BigDecimal(
                new BigInteger(bits, random).subtract(BigInteger.TWO.pow(bits - 1)), random.nextInt(-1, 5));
    }

    private List<Object> row(int id) {
        return Arrays.asList(
                id,
                sometimes(random::nextLong),
                sometimes(() -> decimal(40)),
                sometimes(() -> decimal(105)),
                sometimes(() -> Math.scalb(random.nextGaussian(), random.nextInt(-900, 900))),
                sometimes(() -> LocalDate.ofYearDay(random.nextInt(1, 10_000), random.nextInt(1, 366))),
                sometimes(() -> LocalDateTime.of(
                        random.nextInt(1, 10_000), 2, 28, 23, 59, 59, random.nextInt(1_000_000) * 1000)),
                sometimes(() -> "é€語'".repeat(random.nextInt(5))));
    }

    @Test
    void storesEachValueExactly() throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check(
                    "CREATE MULTISET TABLE t (id INTEGER, big BIGINT, small DECIMAL(18,4), wide DECIMAL(38,4), real_number FLOAT, d DATE, ts TIMESTAMP(6), s VARCHAR(16) CHARACTER SET UNICODE)");
            try (PreparedStatement insert =
                    database.connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
                // DuckDB takes 2,048 rows at a time.
                while (rows.size() < 4500) {
                    rows.add(row(rows.size()));
                    add(insert, rows.get(rows.size() - 1).toArray());
                }
                insert.executeBatch();
            }
            try (Statement query = database.connection.createStatement();
                    ResultSet stored = query.executeQuery("SELECT * FROM t ORDER BY id")) {
                for (List<Object> row : rows) {
                    assertThat(stored.next()).isTrue();
                    for (int i = 0; i < row.size(); i++) {
                        Object given = row.get(i);
                        assertThat(stored.getString(i + 1)).isEqualTo(given == null ? null : shown(given));
                    }
                }
                assertThat(stored.next()).isFalse();
            }
        }
    }

    private static String shown(Object value) {
        if (value instanceof BigDecimal number) {
            return number.setScale(4).toPlainString();
        }
        return value instanceof LocalDateTime moment
                ? "%1$tF %1$tT.%2$06d".formatted(moment, moment.get(ChronoField.MICRO_OF_SECOND))
                : value.toString();
    }

    @Test
    void showsAResultAsACastToTextDoes() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI);
                Statement query = database.connection.createStatement()) {
            for (int digits = 0; digits <= 6; digits++) {
                for (String fraction : List.of(".000000", ".100000", ".012345")) {
                    String written = "0001-01-31 23:59:00" + fraction.substring(0, digits == 0 ? 0 : digits + 1);
                    try (ResultSet row = query.executeQuery(
                            "SELECT t, CAST(t AS VARCHAR(26)) FROM (SELECT CAST('%s' AS TIMESTAMP(%d)) AS t) d"
                                    .formatted(written, digits))) {
                        row.next();
                        assertThat(List.of(row.getString(1), row.getString(2))).containsOnly(written);
                    }
                }
            }
        }
    }

    @Test
    void holdsEveryRowToItsColumns() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check("CREATE MULTISET TABLE t (s VARCHAR(3) CHARACTER SET LATIN, b BYTEINT, n DECIMAL(38,2))");
            assertThat(refusal(database, "abcd", 1, BigDecimal.ONE)).isEqualTo(3996);
            assertThat(refusal(database, "語", 1, BigDecimal.ONE)).isEqualTo(6706);
            assertThat(refusal(database, "a", 128, BigDecimal.ONE)).isEqualTo(2616);
            assertThat(refusal(database, "a", 1, BigDecimal.TEN.pow(37))).isEqualTo(2616);
            assertThat(refusal(database, "a", 1L, BigDecimal.ONE)).isEqualTo(857);
            database.check("SELECT COUNT(*) FROM t ==> 0");
        }
    }

    /** The code with which a batch fails when a row stands between two good ones. */
    private static int refusal(SqlScript database, Object... row) throws SQLException {
        try (PreparedStatement insert = database.connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            add(insert, "abc", 1, new BigDecimal("0.25"));
            add(insert, row);
            add(insert, "abc", 1, new BigDecimal("0.25"));
            return catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                    .getNextException()
                    .getErrorCode();
        }
    }

    @Test
    void replaysEachBatchWithItsOwnRowsInTheSessionsZone() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check("CREATE MULTISET TABLE t (id INTEGER NOT NULL, ts TIMESTAMP(0)) UNIQUE PRIMARY INDEX (id)");
            database.check("SET TIME ZONE INTERVAL '02:00' HOUR TO MINUTE");
            database.connection.setAutoCommit(false);
            try (PreparedStatement insert = database.connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
                for (int id : List.of(1, 2)) {
                    add(insert, id, Timestamp.valueOf("2024-01-31 12:00:00"));
                    insert.executeBatch();
                }
                add(insert, 1, null);
                assertThat(catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                                .getNextException()
                                .getErrorCode())
                        .isEqualTo(2801);
            }
            database.connection.setAutoCommit(true);
            database.check("SET TIME ZONE INTERVAL '00:00' HOUR TO MINUTE");
            database.check("SELECT * FROM t ORDER BY 1 ==> 1|2024-01-31 10:00:00; 2|2024-01-31 10:00:00");
        }
    }

    private static void add(PreparedStatement insert, Object... row) throws SQLException {
        for (int i = 0; i < row.length; i++) {
            insert.setObject(i + 1, row[i]);
        }
        insert.addBatch();
    }
}
