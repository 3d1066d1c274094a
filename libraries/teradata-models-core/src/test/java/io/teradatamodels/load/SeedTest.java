package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.load.table.RowSender;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeedTest extends InBothModes {
    private List<String> types() {
        return project.models().compilation().node(0).columns().columns().stream()
                .map(column -> column.type().sql().replace(" CHARACTER SET LATIN", ""))
                .toList();
    }

    @Test
    void givesEachValueAnExactType() {
        project.seed(
                        "s",
                        "zip,big,exact,day,moment,name,flag",
                        "00501,3000000000,12345678901234567.89,2024-02-29,2024-02-29 23:59:59.5,Ωmega,true")
                .build();
        assertThat(types())
                .containsExactly(
                        "VARCHAR(5)",
                        "BIGINT",
                        "DECIMAL(38,2)",
                        "DATE",
                        "TIMESTAMP(6)",
                        "VARCHAR(5) CHARACTER SET UNICODE",
                        "BYTEINT");
        assertThat(project.rows("s"))
                .containsExactly("00501|3000000000|12345678901234567.89|2024-02-29|2024-02-29 23:59:59.500000|Ωmega|1");
    }

    @Test
    void readsNegativesAndWarnsOfAStrayValue() {
        project.seed("s", "amount,stray", "(1.50),1", "2.00-,2", "\u22123,Total")
                .build();
        assertThat(project.rows("SELECT SUM(amount) FROM s")).containsExactly("-6.50");
        assertThat(project.warnings())
                .singleElement()
                .asString()
                .contains("s.csv:4:1: Column stray is text because of 'Total'");
    }

    @Test
    void countsTheEmptyRowsThatItPassesOver() {
        assertThat(project.seed("s", "id,label", "1,a", ",", ",").build().rows("s"))
                .containsExactly("1|a");
        assertThat(project.output()).contains("Passed over 2 empty rows");
    }

    @Test
    void tellsNullFromEmptyText() {
        project.seed("s", "a,b,c", "\"null\",\"\",").build();
        assertThat(project.rows("SELECT CHARACTER_LENGTH(a), CHARACTER_LENGTH(b), c FROM s"))
                .containsExactly("4|0|null");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, RowSender.LOCAL_BATCH_ROWS, RowSender.LOCAL_BATCH_ROWS + 1})
    void countsItsRows(int rows) {
        project.seed(
                        "s",
                        "id",
                        IntStream.range(0, rows).mapToObj(Integer::toString).collect(joining("\n")))
                .build();
        assertThat(project.rows("SELECT COUNT(*) FROM s")).containsExactly(Integer.toString(rows));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsTheDaysThatTheOldCalendarLacks(boolean fastLoad) {
        project.seed("s", "d,ts", "1582-10-10,1582-10-05 12:00:00\n2024-01-31,2024-01-31 23:59:00\n2024-02-01,")
                .properties("seeds: [{name: s, config: {use_fastload: " + fastLoad + "}}]")
                .build();
        assertThat(project.rows("SELECT * FROM s ORDER BY 1"))
                .containsExactly("1582-10-10|1582-10-05 12:00:00", "2024-01-31|2024-01-31 23:59:00", "2024-02-01|null");
    }

    @Test
    void refusesAFileThatChangesAfterItsTypesWereInferred() {
        project.seed("s", "code", "old").build().seed("s", "code", "new");
        project.connections = connection -> {
            project.seed("s", "code", "longer than its type");
            return connection;
        };
        assertThat(project.failure("s")).contains("s.csv:1:1: This file changed while it was being read");
        assertThat(project.rows("s")).containsExactly("old");
    }

    @Test
    void namesTheValueThatDoesNotFitAndKeepsTheOldRows() {
        project.seed("s", "day", "2024-01-01").build().seed("s", "day", "2024-01-02\n".repeat(6999) + "2024-02-30");
        assertThat(project.errors())
                .singleElement()
                .asString()
                .startsWith("src/main/seeds/s.csv:7001:1: Column day: '2024-02-30' does not fit DATE.");
        project.seed("s", "day", "too long")
                .properties("seeds: [{name: s, config: {column_types: {DAY: VARCHAR(3)}}}]");
        assertThat(project.failure("s")).contains("s.csv:2:1: Column day: 'too long' does not fit VARCHAR(3)");
        assertThat(project.rows("s")).containsExactly("2024-01-01");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,day,amount\n1,2024-01-31,1234.50\n", "\uFEFFid,day,amount\r\n1,2024-01-31,1234.50",
                        "id;day;amount\n1;31.01.2024;1.234,50\n;;\n",
                "\nID\tDAY\tAMOUNT\n\n1\t01/31/2024\t1,234.50\n", "sep=|\nid|day|amount\n1|31-Jan-2024|1234.50\n",
                        "id, day, amount\n1, 2024/01/31, \"1,234.50\"\n"
            })
    void readsAFileAsPeopleSaveIt(String text) {
        assertThat(project.file("src/main/seeds/s.csv", text).build().rows("SELECT id, \"day\", amount FROM s"))
                .containsExactly("1|2024-01-31|1234.50");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        Sales in May~id,n~1,2 => 1:1: This line has one field and line 2 has 2, so it may be a title
        id,day~1,02/03/2024 => 2:1: Column day: the date '02/03/2024' could have its day or its month first.
        id,n~1,2,3 => 2:1: This row has 3 fields
        id,n~1,"open => 2:1: A quote in this row is not closed
        id,ID~1,2 => 1:1: The column name 'ID' is repeated
        """)
    void namesWhatIsAmbiguousOrBroken(String lines, String problem) {
        assertThat(project.seed("s", lines.split("~")).errors())
                .singleElement()
                .asString()
                .startsWith("src/main/seeds/s.csv:" + problem);
    }

    @Test
    void fastLoadKeepsEqualRows() {
        project.seed("s", "id", "1", "1")
                .properties("seeds: [{name: s, config: {use_fastload: true, index: PRIMARY INDEX (id)}}]")
                .build();
        assertThat(project.rows("s")).containsExactly("1", "1");
        assertThat(project.read("target/teradata/run/seeds/s.sql")).contains("/* FastLoad */");
    }
}
