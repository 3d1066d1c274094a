package io.teradatamodels.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.template.Templates;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OfflineCheckTest {
    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root)
                .seed("people", "id,surname,born", "1,Ash,2000-01-01")
                .model("everyone", "SELECT * FROM #ref('people')")
                .file("src/test/sources/crm/sampled.csv", "id,code\n1,7\n")
                .properties("sources: [{name: crm, tables: [{name: sampled}, {name: unknown}]}]");
    }

    /** A project's own macro is always run and analyzed, so it shows what the built-in one must write and find. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id",
                "ID",
                "amount",
                "born",
                "stamp",
                "surname",
                "notes",
                "span",
                "n_records",
                "surnme",
                "date",
                "id + 1"
            })
    void theBuiltInTestsOfAColumnAreWrittenAndCheckedAsTheirMacrosWouldBe(String column) {
        project.model("m", """
                SELECT id, 1.5 AS amount, born, CURRENT_TIMESTAMP AS stamp, surname, CAST(surname AS CLOB) AS notes,
                    PERIOD(born, born + 1) AS span, id AS n_records
                FROM #ref('people')""")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: m, columns: [{name: " + column + ", tests: [unique, not_null]}]}]");
        List<Object> builtIn = findings();

        project.file(
                "src/main/macros/own.vm",
                Stream.of("test_unique", "test_not_null")
                        .map(macro -> Templates.builtInMacros().get(macro).content())
                        .collect(Collectors.joining("\n")));

        assertThat(builtIn).isEqualTo(findings());
    }

    @Test
    void aColumnThatATestNamesTwiceIsMissedOnce() {
        project.model("m", "SELECT 1 AS id")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: m, columns: [{name: code, tests: [{unique: {where: id > 0}}]}]}]");

        assertThat(project.errors()).singleElement().asString().contains("Column code not found");
    }

    private List<Object> findings() {
        List<String> errors = project.errors();
        if (!errors.isEmpty()) {
            return List.of(errors.stream()
                    .map(error -> error.substring(error.indexOf(' ')))
                    .toList());
        }
        Compilation compilation = project.models().compilation();
        return compilation.nodes().values().stream()
                .filter(CompiledNode::isTest)
                .<Object>map(test -> List.of(
                        compilation.renderer().compiled(test),
                        compilation.lineage().conditions(test.index()),
                        ColumnGraph.isKnown(test),
                        compilation.warnings().size()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        SELECT surnme FROM #ref('everyone') => 8 => Did you mean 'surname'?
        SELECT #foreach($i in [1..3])$i AS c$i, #end e.bron FROM #ref('everyone') e => 48 => Did you mean 'born'?
        SELECT id FROM #ref('everyone') a, #ref('people') b => 8 => Write a.id or b.id.
        SELECT id, surname FROM #ref('people') GROUP BY 1 => 12 => Add it to GROUP BY
        SELECT id FROM #ref('people') UNION SELECT born FROM #ref('people') => 44 => Cast one of them.
        SELECT id FROM #ref('people') UNION SELECT id, id FROM #ref('people') => 31 => the same columns
        SELECT id + 1 FROM #ref('people') => 8 => Add AS and a name.
        SELECT id AS title FROM #ref('people') => 14 => reserved
        SELECT id FROM #ref('people') LIMIT 5 => 31 => TOP
        SELECT id::VARCHAR(5) AS x FROM #ref('people') => 10 => CAST
        SELECT id FROM #ref('people') WHERE surname ILIKE 'a%' => 45 => LIKE
        SELECT TRUE AS x FROM #ref('people') => 8 => Write 1
        SELECT id FROM #ref('people') ORDER BY id => 40 => no order
        """)
    void findsWhatIsCertain(String sql, int column, String fix) {
        assertThat(project.model("m", "-- first\n" + sql).errors())
                .singleElement()
                .asString()
                .startsWith("src/main/models/m.sql:2:" + column + ":")
                .contains(fix, "'offline_check': false");
        assertThat(project.model("m", "#config({'offline_check': false})" + sql).errors())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT anything FROM #source('crm', 'unknown')", "SELECT left_out FROM #source('crm', 'sampled')",
                        "SELECT site_function(id) AS x FROM #ref('people')",
                "SELECT code FROM #source('crm', 'sampled') UNION SELECT surname FROM #ref('people')",
                        "SELECT id FROM #ref('people') SOME NEW CLAUSE", "SELECT a, id FROM other.t, #ref('people')"
            })
    void neverFailsOnWhatItCannotKnow(String sql) {
        assertThat(project.model("m", sql)
                        .model("below", "SELECT * FROM #ref('m')")
                        .errors())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        SELECT d.id, VALIDTIME FROM (SEQUENCED VALIDTIME SELECT id FROM #ref('people')) d
        SELECT id FROM (CURRENT VALIDTIME SELECT id FROM #ref('people')) d
        SELECT x FROM (EXECUTE FUNCTION f(1)) d
        SELECT id FROM #ref('people') AS OF 1
        SELECT CAST(TIME AS INTEGER) AS t, X'0d' AS x, {d '2024-01-31'} AS d
        SELECT RANK() OVER (ORDER BY id WITH TIES HIGH) AS r FROM #ref('people')
        SELECT XMLSERIALIZE(DOCUMENT XMLELEMENT(NAME "id", id) AS CLOB INCLUDING XMLDECLARATION) AS x FROM #ref('people')
        SELECT surname, COUNT(*) AS n FROM #ref('people') GROUP BY TIME (MINUTES(5) AND surname) USING TIMECODE (born)
        SELECT id FROM #ref('people') AS CURRENT NEW CLAUSE
        SELECT 1 AS n UNION ALL SELECT 2
        SELECT TIME '23:59:60' AS leap
            SELECT a.id AS k FROM #ref('people') a JOIN #ref('people') b ON k = b.id
            SELECT MAX(id) OVER (PARTITION BY (surname, born)) AS m FROM #ref('people')
        SELECT id FROM #ref('people') WHERE (surname, surname) LIKE ANY (SELECT 'a%', 'b%')
        SELECT d.* FROM TABLE (STRTOK_SPLIT_TO_TABLE(notes.id, notes.body, ' ') RETURNS (id INTEGER, n INTEGER, word VARCHAR(20))) d
        """)
    void passesValidSqlAndSqlBeyondOurGrammar(String sql) {
        assertThat(project.model("m", sql).errors()).isEmpty();
    }

    @Test
    void checksTheIncrementalBranchAndTheColumnsOfTests() {
        project.model(
                        "m",
                        "#config({'materialized': 'incremental'})\nSELECT id FROM #ref('people')\n#if($incremental)WHERE id > (SELECT MAX(t.idd) FROM $this t)#end")
                .file("src/main/models/m.yml", "models: [{name: m, columns: [{name: di, tests: [unique]}]}]");
        assertThat(project.errors())
                .anyMatch(error -> error.startsWith("src/main/models/m.sql:3:43:"))
                .anyMatch(error -> error.contains("In the test unique_m_di: Column di not found"));
    }
}
