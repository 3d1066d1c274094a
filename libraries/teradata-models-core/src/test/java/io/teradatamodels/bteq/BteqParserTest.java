package io.teradatamodels.bteq;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BteqParserTest {
    private static BteqScript parse(String text, String... vars) {
        Map<String, String> values = new HashMap<>();
        IntStream.range(0, vars.length / 2).forEach(i -> values.put(vars[2 * i], vars[2 * i + 1]));
        Map<String, String> files = Map.of("loop.sql", ".RUN FILE=loop.sql", "bad.sql", "\n.OS ls");
        return BteqParser.parse(
                new SourceText(Position.startOf("job.bteq"), text),
                new BteqParser.Surroundings(
                        values,
                        new Name("home"),
                        name -> new Name(name.equalsIgnoreCase("dw") ? "dev" : name),
                        name -> Optional.ofNullable(files.get(name))
                                .map(content -> new SourceText(Position.startOf(name), content))));
    }

    private static List<String> sql(BteqScript script) {
        assertThat(script.problems()).isEmpty();
        return script.requests().stream().map(ScriptRequest::sql).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".LOGON host/etl,opensesame",
                "  .logon host/etl, it's opensesame;",
                "LOGON host/etl,opensesame;",
                ".LOGON host/etl\nopensesame",
                ".LOGON host/etl\n*opensesame;",
                ".LOGON host/etl, -\n  opensesame",
                ".LOGDATA authcid=etl password=opensesame",
                "/* .LOGON host/etl,opensesame */",
                "/*\n.LOGON host/etl,opensesame */",
                "-- .LOGON host/etl,opensesame",
                "*.logon host/etl,opensesame",
                ".IF ERRORCODE = 0 THEN .LOGON host/etl,opensesame",
                ".SET WIDTH 80\n${LOGON_STRING};",
                ".LOGON ${HOST}/${USER},${PASSWORD}"
            })
    void aLogonLeavesNoTraceAndTakesNothingWithIt(String logon) {
        BteqScript script = parse(logon + "\nSELECT 1;\n", "PASSWORD", "opensesame");
        assertThat(script.text().content() + script.listing()).doesNotContain("opensesame", "etl");
        assertThat(sql(script)).containsExactly("SELECT 1");
        assertThat(script.requests().get(0).position(0).line())
                .isEqualTo(logon.lines().count() + 1);
    }

    @Test
    void sqlThatOnlyLooksLikeALogonStays() {
        String text = "GRANT\nLOGON ON ALL TO etl;\nSELECT t.logon , 1,\n${LOGIN_COLUMN}\nFROM t;\n";
        assertThat(LogonLines.remove(text)).isEqualTo(text);
    }

    @Test
    void aValueStaysText() {
        assertThat(sql(parse(
                        "/* ${NONE} */\n* it's ${NONE}\nSELECT '${WHO}', \"${WHO}\", 1-${N}, ${M:-7}, '\\${WHO}', '$ZZ9', $N FROM ${DB}_2.t;",
                        "WHO",
                        "O'Neil\";\n.QUIT",
                        "N",
                        "-5",
                        "DB",
                        "raw")))
                .containsExactly(
                        "SELECT 'O''Neil\";\n.QUIT', \"O'Neil\"\";\n.QUIT\", 1- -5, 7, '${WHO}', '$ZZ9', -5 FROM raw_2.t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1; DROP TABLE t", "1 --", "1 /*", "'", "1) OR (1", "1\n.QUIT"})
    void aValueCannotChangeTheScript(String value) {
        assertThat(parse("DELETE FROM t WHERE (id = ${ID});", "ID", value).problems())
                .first()
                .asString()
                .startsWith("job.bteq:1:27: The value of 'ID' would change the script around it.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1;~.OS rm x                  | job.bteq:2:1: .OS runs a command of the operating system
            .IF ERRORCODE > 0 THEN .OS mail     | job.bteq:1:24: .OS runs
            .RUN FILE=bad.sql                   | bad.sql:2:1: .OS runs
            .SET WIDHT 80                       | job.bteq:1:1: .WIDHT is not a BTEQ command that we can run.
            SELECT '${DAY}';                    | job.bteq:1:9: The var 'DAY' has no value.
            SELECT '$DAY';                      | job.bteq:1:9: $DAY looks like a variable
            .RUN FILE=/etl/purge.sql            | job.bteq:1:1: The project has no file /etl/purge.sql.
            .RUN FILE=${HOME}/logon.txt         | job.bteq:1:1: The project has no file ${HOME}/logon.txt, so it is taken for the logon
            .RUN FILE=loop.sql                  | loop.sql:1:1: loop.sql runs itself
            .EXPORT DIF FILE=x                  | job.bteq:1:1: This .EXPORT needs FILE
            .EXPORT FILE=my file.txt            | job.bteq:1:1: .EXPORT does not take 'file.txt'.
            .REPEAT *~DELETE FROM t;            | job.bteq:1:1: This .REPEAT would never end
            USING (a CHAR(1)) SELECT :a;        | job.bteq:1:19: This request has USING, and no .IMPORT
            .IMPORT VARTEXT FILE=x~USING (a VARCHAR(1)) SELECT :b; | job.bteq:2:29: The USING clause has no field 'b'.
            .IMPORT VARTEXT FILE=x~USING (a INTEGER) SELECT :a;    | job.bteq:2:19: The field a is INTEGER
            .GOTO NOWHERE                       | job.bteq:1:1: No .LABEL NOWHERE follows
            SELECT 1;~.SET SESSION TRANS ANSI   | job.bteq:2:1: A script runs in one transaction mode
            .EXPORT FILE=x~.SET PAGELENGTH 50   | job.bteq:2:1: .PAGELENGTH has no effect here.
            SELECT 'never closed;               | job.bteq:1:8: This quote is never closed.
            """)
    void saysWhatIsWrongAndWhere(String script, String message) {
        assertThat(parse(script.replace('~', '\n')).problems())
                .first()
                .asString()
                .startsWith(message);
    }

    @Test
    void aDatabaseTakesTheTargetsName() {
        assertThat(sql(parse("""
                DATABASE dw;
                SELECT dw.id, dw.dw.id, 'dw' FROM DW.dw;
                SELECT 1 FROM dbc.tablesv WHERE DatabaseName = 'dw';
                SHOW TABLE dw.t;
                """)))
                .containsExactly(
                        "DATABASE \"dev\"",
                        "SELECT dw.id, \"dev\".dw.id, 'dw' FROM \"dev\".dw",
                        "SELECT 1 FROM dbc.tablesv WHERE DatabaseName = 'dev'",
                        "SHOW TABLE \"dev\".t");
    }

    @Test
    void knowsWhichTablesItLeavesAndWhatFillsThem() {
        TableUses uses = parse("""
                CREATE VOLATILE TABLE v AS (SELECT * FROM raw.a) WITH DATA ON COMMIT PRESERVE ROWS;
                DATABASE mart;
                CREATE TABLE work1 AS (SELECT * FROM v, b) WITH DATA;
                INSERT INTO t WITH c AS (SELECT * FROM work1) SELECT * FROM c;
                DROP TABLE work1;
                .QUIT
                .LABEL TROUBLE
                DROP TABLE t;
                """).uses();
        assertThat(uses.lasting()).containsExactly(RelationName.of("mart", "t"));
        assertThat(uses.inputs(RelationName.of("mart", "t")))
                .map(RelationName::toString)
                .containsExactlyInAnyOrder("raw.a", "mart.b", "mart.work1");
    }
}
