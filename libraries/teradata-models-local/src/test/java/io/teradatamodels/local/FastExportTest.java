package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.local.duckdb.ResultStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FastExportTest {
    @TempDir
    Path folder;

    private Connection connect(String type) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("TYPE", type);
        return new LocalDriver().connect(LocalDriver.URL_PREFIX + folder.resolve("local.duckdb"), properties);
    }

    private static List<String> rest(ResultSet rows) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            for (int column = 1; column <= columns; column++) {
                values.add(rows.getString(column));
            }
        }
        return values;
    }

    @Test
    void givesTheRowsOfAnOrdinaryQueryWhateverHappensMeanwhile() throws SQLException {
        try (Connection plain = connect("DEFAULT");
                Connection fast = connect("FASTEXPORT");
                Statement ordinary = plain.createStatement();
                Statement export = fast.createStatement();
                Statement other = fast.createStatement()) {
            ordinary.execute("""
                    CREATE MULTISET TABLE t AS (
                      SELECT day_of_calendar AS i, CAST(day_of_week AS BYTEINT) AS b, CAST(-day_of_year AS SMALLINT) AS s,
                        CAST(NULLIF(day_of_week, 1) AS BIGINT) AS n, CAST(-0.001 * day_of_year AS DECIMAL(4,3)) AS small,
                        CAST(-1234567890123456.5 * day_of_calendar AS DECIMAL(38,2)) AS wide, calendar_date AS d,
                        CAST(calendar_date AS TIMESTAMP(2)) AS ts, CAST(day_of_year AS CHAR(15)) AS c, day_of_year / 7e0 AS f
                      FROM sys_calendar.calendar WHERE day_of_calendar <= 2500) WITH DATA""");
            List<String> expected = rest(ordinary.executeQuery("SELECT * FROM t ORDER BY i"));
            ResultSet exported = export.executeQuery("SELECT * FROM t ORDER BY i");
            assertThat(rest(other.executeQuery("SELECT COUNT(*) FROM t"))).containsExactly("2500");
            ordinary.execute("DELETE FROM t WHERE i > 1");
            assertThat(rest(exported)).hasSize(25_000).isEqualTo(expected);

            other.execute("CREATE VOLATILE TABLE v AS (SELECT i FROM t) WITH DATA ON COMMIT PRESERVE ROWS");
            assertThat(rest(export.executeQuery("SELECT * FROM v"))).containsExactly("1");
        }
    }

    @Test
    void closesUnreadRowsWithTheirSession() throws SQLException {
        ResultSet rows;
        try (Connection fast = connect("FASTEXPORT")) {
            fast.createStatement().execute("CREATE TABLE t AS (SELECT 1 AS i) WITH DATA");
            rows = fast.createStatement().executeQuery("SELECT * FROM t");
            assertThat(rows.next()).isTrue();
        }
        assertThat(rows.isClosed()).isTrue();
        assertThatThrownBy(() -> rows.getInt(1)).isInstanceOf(SQLException.class);
    }

    @Test
    void doesNotTakeAnErrorForTheLastRow() throws SQLException {
        DuckDBConnection duckdb = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
        duckdb.createStatement().execute("SET streaming_buffer_size = '10KB'");
        String query = "SELECT CASE WHEN i = 300000 THEN error('unreadable') ELSE i END FROM range(400000) AS t(i)";
        try (ResultStream rows = new ResultStream(duckdb, duckdb.prepare(query))) {
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            rows.value(1);
                        }
                    })
                    .hasMessage("The local database could not read all the rows.");
        }
    }
}
