package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No value of a seed or a load is cut, rounded or taken for another. */
class FileValuesTest {
    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root, TransactionMode.TERA);
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
    }

    private TestProject seed(String type, String lines) {
        project.seed("s", lines.split("~"));
        return type.isEmpty()
                ? project
                : project.properties("seeds: [{name: s, config: {column_types: {v: '" + type + "'}}}]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        `` => id,v~1,99999999999999.99~2,0.10~3,1.0E-2 => 99999999999999.99 0.10 0.01
        `` => id,v~1,1234567890123456789~2,1.5e3 => 1234567890123456789 1500
        `` => id,v~1,1e-400~2,1.5 => 1e-400 1.5
        `` => id,v~1,100.200.300~2,100200300 => 100.200.300 100200300
        `` => id;v~1;192.168.100.102~2;10.100.200.250 => 192.168.100.102 10.100.200.250
        `` => id;v~1;1.000.000.000~2;5 => 1000000000 5
        `` => id,v~1,1.234.567~2,"0,5" => 1234567.0 0.5
        `` => id|v|w~1|1.234.567|0,5 => 1234567
        `` => id,v~1,1 000~2,1.5 => 1000.0 1.5
        INTEGER => id,v~1,100.200.300 => 100200300
        NUMBER => id,v~1,0.000000000000001000 => 0.000000000000001
        TIMESTAMP(6) => id,v~1,2024-01-31 10:00:00.123456000 => 2024-01-31 10:00:00.123456
        INTERVAL SECOND(2,1) => id,v~1,59.900000000 => 59.9
        """)
    void keepsEachValue(String type, String lines, String values) {
        assertThat(seed(type, lines).build().rows("SELECT v FROM s ORDER BY id").stream()
                        .map(String::strip)
                        .collect(joining(" ")))
                .isEqualTo(values);
    }

    @Test
    void infersFloatWhereEveryValueReadsBack() {
        seed("", "v,w~1.5e-7,1.5E-07~0.30000000000000004,4.11111E+15~2e+23,1").build();
        assertThat(project.rows("SELECT DISTINCT TYPE(v), TYPE(w) FROM s")).containsExactly("FLOAT|FLOAT");
        assertThat(project.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4111111111111111", "5.50001E+15", "7"})
    void aShortenedNumberAmongWholeOnesMakesNoFloat(String other) {
        String lines = "v~4.11111E+15~" + other;
        Feed feed = new Feed(project).load("").file("a.csv", lines);
        assertThat(feed.failure()).contains("a.csv:2", "a spreadsheet has shortened");
        assertThat(feed.load("", "{name: v, data_type: FLOAT}").run().rows("COUNT(*)"))
                .isEqualTo("2");
        assertThat(seed("", lines).errors())
                .singleElement()
                .asString()
                .contains("s.csv:2:1", "a spreadsheet has shortened");
    }

    @ParameterizedTest
    @ValueSource(strings = {"31/01/24", "1/31/24 10:00", "31-Jan-24", "31.01.24"})
    void namesAYearOfTwoDigits(String date) {
        String lines = "id,v~1," + date + "~2,~3," + date;
        Feed feed = new Feed(project).load("").file("a.csv", lines);
        assertThat(feed.run().output()).contains("a.csv:2", "Column v is text", "year of two digits", "format_in");
        assertThat(seed("", lines).warnings())
                .singleElement()
                .asString()
                .contains("s.csv:2:1: Column v is text", "year of two digits");
        assertThat(seed("DATE", lines).errors())
                .singleElement()
                .asString()
                .contains("does not fit DATE", "year of two digits", "format_in");
    }

    @Test
    void takesNoCodeForAShortDate() {
        assertThat(seed("", "v~10-11-12~40-47-84").warnings()).isEmpty();
    }

    /** Teradata's lengths count units of UTF-16. */
    @Test
    void anEmojiTakesTwoPlaces() {
        assertThat(seed("VARCHAR(1) CHARACTER SET UNICODE", "v~😀").failure("s"))
                .contains("does not fit");
        assertThat(seed("VARCHAR(2) CHARACTER SET UNICODE", "v~😀").build().rows("s"))
                .containsExactly("😀");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        INTERVAL SECOND(2,0) => 59.999
        INTERVAL HOUR TO SECOND(2) => 1:00:00.001
        PERIOD(TIME(0)) => "('10:00:00', '11:00:00.5')"
        NUMBER => 0.0000000000000000001
        FLOAT => 1e-400
        """)
    void namesTheLineOfAValueThatWouldBeCut(String type, String value) {
        assertThat(seed(type, "id,v~1,~2," + value).failure("s")).contains("s.csv:3:1: Column v", "does not fit");
    }

    @Test
    void namesTheLineOfAShortenedNumberOrALongText() {
        assertThat(seed("", "v~1234567890123456789~1234567890123456788~1.23457E+18")
                        .errors())
                .singleElement()
                .asString()
                .contains("s.csv:4:1: Column v", "a spreadsheet has shortened");
        assertThat(seed("", "v~a~" + "語".repeat(33_000)).errors())
                .singleElement()
                .asString()
                .contains("s.csv:3:1: Column v: this value has 33000 characters");
    }

    @Test
    void aLoadRejectsSuchRowsOnLaterDaysToo() {
        Feed feed = new Feed(project);
        feed.load("error_limit: 9", "{name: n, data_type: NUMBER}", "{name: i, data_type: INTEGER}")
                .file(
                        "a.csv",
                        "id,ip,card,f,n,i~1,192.168.100.102,1234567890123456789,1.5e-7,1,1 000~2,,1.23457E+18,,,~3,,,,1e-19,~4,,,,,1.5~")
                .run();
        feed.file("b.csv", "id,ip,card,f,n,i~100.200.300,,,,,~6,,,99999999999999.99,,~")
                .run();
        assertThat(project.rows("SELECT ip, card, i FROM m"))
                .containsExactly("192.168.100.102|1234567890123456789|1000");
        assertThat(String.join(" ", project.rows("SELECT cause FROM m_error_1")))
                .contains(
                        "spreadsheet",
                        "NUMBER on the local target",
                        "'1.5' does not fit INTEGER",
                        "looks like a code",
                        "does not fit FLOAT");
    }

    @Test
    void aDeclaredFloatTakesTheNearestValue() {
        seed("FLOAT", "id,v~1,3.14159265358979323846").build();
        assertThat(project.rows("SELECT id FROM s WHERE v = 3.141592653589793E0"))
                .containsExactly("1");
    }

    @Test
    void aPeriodMayHaveFurtherZeros() {
        seed("PERIOD(TIME(1))", "id,v~1,\"('10:00:00.500', '11:00:00.000')\"").build();
        assertThat(project.rows("SELECT CAST(v AS VARCHAR(40)) FROM s"))
                .containsExactly("('10:00:00.5', '11:00:00.0')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 BIGINT        | 4532015112830366 | 4.53202E+15
 DECIMAL(18,2) | 123456789012.34  | 1.23457E+11
 INTEGER       | 123456           | -1.23E+05
 NUMBER        | 1                | 4.53202E+15
 ''            | 0045320151128303 | 4.53202E+13
 ''            | 0045320151128303 | "4,53202E+13"
 """)
    void aShortenedNumberIsNoExactValueAndNoCode(String type, String good, String shortened) {
        Feed feed = new Feed(project).load("", type.isEmpty() ? "{name: v}" : "{name: v, data_type: '" + type + "'}");
        feed.file("a.csv", "id,v~1," + good).run().file("b.csv", "id,v~2," + shortened);
        assertThat(feed.failure()).contains("b.csv:2", "a spreadsheet has shortened");
        assertThat(feed.rows("id")).isEqualTo("1");
        assertThat(seed(type, "id,v~1," + good + "~2," + shortened).errors())
                .singleElement()
                .asString()
                .contains("s.csv:3:1", "a spreadsheet has shortened");
    }

    @Test
    void keepsExponentsThatLoseNothingAndTextThatOnlyLooksShortened() {
        String lines = "v,w~1.0e+3,word~1.5e2,4.53202E+15~1.23456789012E+11,text~1.5E+3,more";
        String[] rows = {"1000|word", "150|4.53202E+15", "123456789012|text", "1500|more"};
        new Feed(project).load("", "{name: v, data_type: BIGINT}").file("a.csv", lines);
        assertThat(seed("BIGINT", lines).build().rows("s")).containsExactlyInAnyOrder(rows);
        assertThat(project.rows("m")).containsExactlyInAnyOrder(rows);
    }
}
