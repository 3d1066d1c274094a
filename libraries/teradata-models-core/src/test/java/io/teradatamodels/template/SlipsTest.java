package io.teradatamodels.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people write out of habit or haste either works, or is told what to write instead. */
class SlipsTest {
    private TestProject project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new TestProject(folder)
                .file("src/main/macros/m.vm", "#macro(cents $amount)$amount / 100#end #macro(one)1#end");
        project.runDate = Optional.of(LocalDate.of(2024, 3, 31));
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1 AS a~#if(true)~, 2 AS b~#endif~          | 4:1  | Velocity has no #endif.  | Write #end.
            SELECT~#foreach($a in [1])$a AS a#endfor          | 2:27 | Velocity has no #endfor. | Write #end.
            SELECT~#if(true) 1~#elif (false) 2~#end AS a      | 3:1  | Velocity has no #elif.   | Write #elseif(condition).
            SELECT 1 AS a WHERE DATE > $run.date.minusDays(1) | 1: | 2024-03-30 has no quotes | DATE '$run.date'
            #set($d = $run.date - 1)SELECT 1 AS a             | 1: | $run.date is not a number | minusDays(1)
            SELECT '$run.date.minusDay(1)' AS a               | 1:19 | minusDay                 | A date has plusDays
            SELECT #if(true)1#else if(true)2#end AS a         | 1:18 | 'if' after #else         | Write #elseif
            SELECT #centz('1') AS a                           | 1:8  | no macro or directive #centz | Did you mean 'cents'?
            SELECT #Cents('1') AS a                           | 1:8  | no macro or directive #Cents | Did you mean 'cents'?
            SELECT #centz ('1') AS a                          | 1:8  | no macro or directive #centz | Did you mean 'cents'?
            #config({'post_hook': "SELECT #centz(1)"}) SELECT 1 AS a | 1:31 | no macro or directive #centz | Did you mean 'cents'?
            SELECT $macros.centz(1) AS a                      | 1:16 | no macro centz           | Did you mean 'cents'?
            SELECT #cents('1', '2') AS a                      | 1:8  | #cents takes only $amount, and is given 2. | a list
            SELECT #one(1) AS a                               | 1:8  | #one takes no arguments  | a list
            SELECT '$run.date.plusDays(1.5)' AS a             | 1:19 | takes a whole number     | plusDays
            SELECT '$run.date.format('YYYY-WW')' AS a         | 1:19 | has no 'WW'               | YYYY, YY, MM and DD
            """)
    void saysWhatToWrite(String model, String place, String message, String hint) {
        assertThat(project.model("m", model.replace('~', '\n')).errors())
                .singleElement()
                .asString()
                .contains("m.sql:" + place, message, hint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $run.date.minusDays(31)                        | 2024-02-29
            $run.date.plusDays('1')                        | 2024-04-01
            $run.date.minusMonths(1)                       | 2024-02-29
            $run.date.minusMonths(1).plusYears(1)          | 2025-02-28
            $run.date.startOfMonth().minusYears(-1)        | 2025-03-01
            $run.date.plusMonths(1).startOfMonth().endOfMonth() | 2024-04-30
            $run.date.format('YYYYMMDD')                   | 20240331
            $run.date.format('dd/MM/yy')                   | 31/03/24
            $run.date.replace('-', '')                     | 20240331
            $util.join(['a,]', 'b', ], '')                 | a,]b
            #if(true)x#end #endif                          | x #endif
            """)
    void gives(String template, String text) {
        assertThat(project.model("m", "SELECT '" + template + "' AS a").compiled("m"))
                .contains("'" + text + "'");
    }

    @Test
    void aConfigMayEndWithAComma() {
        project.model("m", """
                #config({
                  'materialized': 'table', ## the DBA's wish
                  'tags': ['a', 'b',], -- for the night
                })
                SELECT 1 AS a""");
        assertThat(project.list("tag:b,config.materialized:table")).isEqualTo("m");
    }

    @Test
    void aTypeThatYamlHasCutIsNamed() {
        project.model("m", "SELECT 1 AS a")
                .properties("models: [{name: m, columns: [{name: a, data_type: DECIMAL(15,2)}]}]");
        assertThat(project.errors())
                .singleElement()
                .asString()
                .contains(":1:51:", "Put it in quotes: 'DECIMAL(15,2)'.");
    }

    @Test
    void aNameIsNeverOfferedForItself() {
        assertThat(Suggestions.hint("orders", List.of("orders"), "none")).isEqualTo("none");
        assertThat(Suggestions.hint("Orders", List.of("orders"), "none")).isEqualTo("Did you mean 'orders'?");
    }

    @Test
    void aDateWithNoQuotesNeverReachesTheTarget() {
        String model =
                "#config({'materialized': 'incremental', 'incremental_strategy': 'replace_where', 'where': 'd >= $run.date'}) SELECT DATE '$run.date' AS d";
        project.model("m", model).attempt();
        project.runDate = Optional.of(LocalDate.of(2024, 4, 1));
        assertThat(project.failure("m")).contains("2024-04-01 has no quotes");
        assertThat(project.rows("m")).containsExactly("2024-03-31");
    }
}
