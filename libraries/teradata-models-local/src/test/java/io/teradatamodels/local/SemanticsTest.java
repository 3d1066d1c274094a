package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.types.TransactionMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the local target, beyond the cases that the doctor ships. */
class SemanticsTest {
    private static final String STAFF = """
        CREATE TABLE e (id INTEGER NOT NULL, nm VARCHAR(10), d INTEGER, pay DECIMAL(9,2), j JSON(500), p PERIOD(DATE)) UNIQUE PRIMARY INDEX (id)
        INS e (1, 'Ann', 10, 100.50, '{"a":{"b":[{"c":"x"},{"c":"y"}]},"n":5}', PERIOD '(2020-01-01, 2020-04-01)')
        INS e (2, 'bob', 10, 200, NULL, PERIOD '(2020-04-01, 2020-06-01)')
        INS e (3, 'Cy', 10, , , PERIOD '(2020-05-01, 2020-07-01)')
        """;

    private static void check(TransactionMode mode, String script) throws SQLException {
        try (SqlScript database = new SqlScript("memory", mode)) {
            database.check(script);
        }
    }

    @ParameterizedTest
    @CsvSource({"ANSI, 2, 0, error 3996, 2 rows", "TERA, 1, 1, 1 rows, 1 rows"})
    void comparesAndStoresTextByMode(TransactionMode mode, int groups, int joined, String tooLong, String copied)
            throws SQLException {
        check(mode, """
            CREATE MULTISET TABLE t (a VARCHAR(3), b CHAR(3))
            INS t ('a', 'x'); INS t ('A  ', 'X')
            SELECT COUNT(*) FROM (SELECT a FROM t GROUP BY a) g ==> %1$d
            SELECT COUNT(DISTINCT b) FROM t ==> %1$d
            SELECT COUNT(*) FROM (SELECT a FROM t UNION SELECT a FROM t) u ==> %1$d
            SELECT COUNT(*) FROM t JOIN (SELECT 'A' AS k) o ON t.a = o.k AND t.b = 'x' (CASESPECIFIC) ==> %2$d
            SELECT MAX(CHARACTER_LENGTH(b || '.')) FROM t ==> 4
            CREATE TABLE copy_of (a VARCHAR(3), b CHAR(3))
            INSERT INTO copy_of SELECT * FROM t ==> %4$s
            INS t ('long', 'x') ==> %3$s
            INS t ('Ω', 'x') ==> error 6706
            """.formatted(groups, joined, tooLong, copied));
    }

    @Test
    void refusesByNameWhatItWouldGetWrong() throws SQLException {
        check(TransactionMode.ANSI, """
            SELECT (TRUNC(TIMESTAMP '2024-03-05 10:11:12', 'MI') RETURNS TIMESTAMP(0)) ==> unsupported
            SELECT TYPE((TO_CHAR(5) RETURNS VARCHAR(10))) ==> VARCHAR(10)
            SELECT TO_NUMBER('123456789012345678901234567890') ==> unsupported
            SELECT CAST(12345678901234567890123456 AS NUMBER) ==> unsupported
            SELECT TIME '23:59:60' ==> unsupported
            SELECT TD_SUNDAY(CURRENT_TIMESTAMP, NULL, TIME '08:00:00') ==> unsupported
            SET TIME ZONE 'Asia Omsk' ==> unsupported
            DROP STATISTICS FROM captured ON t ==> unsupported
            """);
    }

    @Test
    void takesRarerForms() throws SQLException {
        check(TransactionMode.ANSI, STAFF + """
            SELECT TYPE(SUM(pay)) FROM e ==> DECIMAL(38,2)
            SELECT COUNT(*) FROM e WHERE END(p) <> UNTIL_CHANGED ==> 3
            SELECT * FROM (SELECT d, id, pay FROM e) s PIVOT (SUM(pay) FOR id IN (1 AS a, 2 AS b, 3 AS c) WITH SUM(*) AS every, SUM(a, c) AS odd, SUM(c) AS third) x ==> 10|100.50|200.00|null|300.50|100.50|null
            UPDATE e SET pay = DEFAULT(pay) ==> 3 rows
            SELECT COUNT(pay) FROM e ==> 0
            """);
    }

    @Test
    void computesFunctions() throws SQLException {
        check(TransactionMode.ANSI, """
            SELECT 2147483647 + 1 ==> error 2616
            SELECT 1 / 3.0, 7.5 MOD 2, ROUND(-2.5), CAST(2.5 AS DECIMAL(2,0)), CAST('2.7' AS INTEGER) ==> 0.3|1.5|-3.0|2|2
            SELECT TRIM(1234.5 (FORMAT '$$,$$9.99')), TRIM(-1234567.5 (FORMAT 'G-(8)9D99')), TRIM(5 (FORMAT '9(3)')), TO_CHAR(255, 'FMXX'), TO_CHAR(1234.5, 'FM9,999.00') ==> $1,234.50|-1,234,567.50|005|FF|1,234.50
            SELECT DATE '2024-01-31' + INTERVAL '1' MONTH ==> error 2665
            SELECT (DATE '2024-12-31' - DATE '2024-01-01') DAY ==> error 7453
            SELECT TRIM(TO_DSINTERVAL('1 10:00:00')), TRIM(TO_YMINTERVAL('1-2')), TIME '23:30:00' + INTERVAL '1' HOUR ==> 1 10:00:00.000000|1-02|00:30:00
            SELECT TIMESTAMP '2024-01-01 10:00:00+02:00' AT TIME ZONE 'America Eastern' ==> 2024-01-01 03:00:00-05:00
            SELECT TD_WEEK_OF_YEAR(DATE '2021-01-02'), WEEKNUMBER_OF_YEAR(DATE '2021-01-02', 'ISO'), WEEKNUMBER_OF_YEAR(DATE '2021-01-08', 'COMPATIBLE'), TD_YEAR_END(DATE '2021-01-02', 'ISO') ==> 0|53|2|2021-01-03
            SELECT SUBSTR('abcdef', 0, 3), LOCATE('b', 'abab', 3), NGRAM('abcd', 'bcde', 2), SOUNDEX('Robert'), NVP('a=1&b=2', 'b'), SETBIT(0, 2), COUNTSET(7) ==> ab|4|2|R163|2|4|3
            SELECT REGEXP_SUBSTR('a12b345', '[0-9]+', 1, 2), REGEXP_REPLACE('abc', '(a)(b)', '\\2\\1'), REGEXP_INSTR('a12', '[[:digit:]]') ==> 345|bac|2
            SELECT GLOBAL_FUNCTIONS.hash_md5('abc') ==> 900150983CD24FB0D6963F7D28E17F72
            """);
    }

    @Test
    void shapesRows() throws SQLException {
        check(TransactionMode.ANSI, STAFF + """
            SELECT d, SUM(pay), GROUPING(d) FROM e GROUP BY ROLLUP (d) ORDER BY 1 ==> null|300.50|1; 10|300.50|0
            SELECT SUM(id) OVER (ORDER BY id RESET WHEN id = 2 ROWS UNBOUNDED PRECEDING), CSUM(id, id), MEDIAN(pay) OVER (PARTITION BY d) FROM e ORDER BY id ==> 1|1|150.25; 2|3|150.25; 5|6|150.25
            SELECT PERCENTILE_DISC(0.3) WITHIN GROUP (ORDER BY id DESC), PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY pay DESC), PERCENTILE_DISC(0) WITHIN GROUP (ORDER BY id DESC) FROM e ==> 3|175.12|3
            SELECT * FROM (SELECT d, id FROM e) s PIVOT (COUNT(id) FOR d IN (10 AS ten, 20 AS twenty)) x ==> 3|0
            SELECT k, v FROM (SELECT id, d FROM e WHERE id = 1) s UNPIVOT (v FOR k IN (id, d)) x ORDER BY 1 ==> d|10; id|1
            SELECT COUNT(*) FROM (SELECT id FROM e SAMPLE 2) s ==> 2
            SELECT id FROM e WHERE id NOT IN (SELECT pay FROM e) ==>
            SELECT (SELECT nm FROM e) ==> error 3669
            SELECT NORMALIZE d, p FROM e ==> 10|(2020-01-01, 2020-07-01)
            SELECT * FROM TABLE (TD_SYSFNLIB.TD_NORMALIZE_MEET(NEW VARIANT_TYPE(e.d), e.p) RETURNS (d INTEGER, p PERIOD(DATE), n INTEGER) HASH BY d LOCAL ORDER BY d, p) t ORDER BY 2 ==> 10|(2020-01-01, 2020-06-01)|2; 10|(2020-05-01, 2020-07-01)|1
            SELECT * FROM TABLE (STRTOK_SPLIT_TO_TABLE(1, 'a,b', ',') RETURNS (k INTEGER, n INTEGER, token VARCHAR(9))) t ORDER BY 2 ==> 1|1|a; 1|2|b
            SELECT j.a.b[1].c, j.n + 1, j..c, j.JSONExtractValue('$.n') FROM e WHERE id = 1 ==> y|6.0|["x","y"]|5
            SELECT * FROM JSON_TABLE(ON (SELECT id, j FROM e) USING ROWEXPR('$.a.b[*]') COLEXPR('[{"jsonpath":"$.c","type":"VARCHAR(5)"},{"ordinal":true}]')) AS t (id, c, n) ORDER BY 3 ==> 1|x|0; 1|y|1
            SELECT MAX(JSONKeys), COUNT(*) FROM JSON_KEYS(ON (SELECT j FROM e) USING QUOTES('N')) AS k ==> n|7
            """);
    }

    @Test
    void changesRows() throws SQLException {
        check(TransactionMode.ANSI, STAFF + """
            CREATE VIEW v (k, who) AS SELECT id, nm FROM e WHERE pay IS NOT NULL
            UPDATE v SET who = 'x' WHERE k > 1 ==> 1 rows
            INSERT INTO v VALUES (9, 'z')
            DELETE FROM v WHERE who <> 'x' ==> 1 rows
            SELECT id, nm FROM e ORDER BY 1 ==> 2|x; 3|Cy; 9|z
            UPDATE e SET pay = 1 WHERE id = 7 ELSE INSERT INTO e (id) VALUES (7) ==> 1 rows
            UPDATE e FROM (SELECT d FROM e) s SET nm = 'y' WHERE e.d = s.d ==> error 7547
            INSERT INTO e (id) VALUES (20); INSERT INTO e (id) VALUES (20) ==> error 2801
            SELECT COUNT(*) FROM e ==> 4
            CREATE TABLE g (id INTEGER GENERATED ALWAYS AS IDENTITY (START WITH 10 INCREMENT BY 5), t VARCHAR(5) DEFAULT 'x', u CHAR(2) UPPERCASE)
            INSERT INTO g (u) VALUES ('ab'); INSERT INTO g (u) VALUES ('cd')
            SELECT * FROM g ORDER BY 1 ==> 10|x|AB; 15|x|CD
            ALTER TABLE e ADD id BIGINT ==> error 3558
            CREATE MACRO pay_of (who INTEGER) AS (SELECT pay FROM e WHERE id = :who;)
            EXEC pay_of(2) ==> 200.00
            DROP TABLE g; DROP TABLE e ==> error 3576
            """);
    }

    @Test
    void refusesRatherThanGuesses() throws SQLException {
        check(TransactionMode.ANSI, """
            SELECT list_value(1) ==> error 3706
            SELECT * FROM read_csv('pom.xml') ==> unsupported
            SELECT * FROM "pom.xml" ==> error 3807
            SELECT * FROM (LOCATION = '/s3/bucket.example.com/data/') AS d ==> unsupported
            SELECT HASHBAKAMP(1) ==> unsupported
            HELP VOLATILE TABLE ==> unsupported
            """);
    }

    @Test
    void givesValidSqlNoCodeOfTeradatas() throws SQLException {
        check(TransactionMode.ANSI, """
            CREATE TABLE t, BLOCKCOMPRESSION = AUTOTEMP (MANUAL) (n INTEGER BETWEEN 0 AND 64, f FLOAT DEFAULT TIME, c TIME(0) DEFAULT TIME, s VARCHAR(9))
            INSERT INTO t (n, s) VALUES (64, X'41')
            INSERT INTO t (n) VALUES (65) ==> error 5317
            SELECT s, f - (EXTRACT(HOUR FROM c) * 10000 + EXTRACT(MINUTE FROM c) * 100 + EXTRACT(SECOND FROM c)) FROM t ==> A|0.0
            SELECT t.n, {d '2024-01-31'}, {ts '2024-01-31 10:00:00'}, 'FF'XI1, CEILING(9.9) ==> 64|2024-01-31|2024-01-31 10:00:00|-1|10.0
            SELECT COUNT(*) FROM (SELECT t.*) d ==> 1
            SELECT XMLSERIALIZE(CONTENT XMLAGG(s ORDER BY n) AS VARCHAR(9)) FROM t ==> A
            SELECT JSONGETVALUE(NEW JSON('{"a":"x","b":7}'), '$.a' AS INTEGER), TO_YMINTERVAL('P1Y2M') (INTERVAL MONTH) ==> null| 14
            SELECT 1 WHERE PERIOD(DATE '2024-01-01', DATE '2024-02-01') CONTAINS '2024-01-20' ==> 1
            SELECT END(PERIOD '(2024-01-01, 2024-02-01)' P_NORMALIZE PERIOD '(2024-02-01, 2024-03-01)') ==> 2024-03-01
            SELECT * FROM (SEQUENCED TRANSACTIONTIME SELECT n FROM t) d ==> unsupported
            SELECT * FROM (EXECUTE FUNCTION f(1)) d ==> unsupported
            SELECT * FROM t AS OF 1 ==> unsupported
            SELECT XMLELEMENT(NAME "n", n) FROM t ==> unsupported
            SELECT {fn UCASE(s)} FROM t ==> unsupported
            SELECT n FROM t WHERE n IN (1 TO 7) ==> unsupported
            SELECT n FROM t GROUP BY n HAVING 1 < (SELECT SUM(t.f) FROM t u) ==> unsupported
            SELECT n, (SELECT MAX(u.f) FROM t u WHERE u.s = t.s) FROM t GROUP BY n ==> error 3504
            SELECT s, (SELECT MAX(u.n) FROM t u WHERE u.s = t.s) FROM t GROUP BY s ==> A|64
            SELCT n FROM t ==> error 3707
            SELECT n + FROM t ==> error 3707
            """);
    }

    @Test
    void dropsAnIdentityAndKeepsItsColumn() throws SQLException {
        check(TransactionMode.ANSI, """
            CREATE TABLE g (v INTEGER, id INTEGER GENERATED ALWAYS AS IDENTITY (START WITH 5 INCREMENT BY -2))
            INSERT INTO g (v) VALUES (1); INSERT INTO g (v) VALUES (2)
            ALTER TABLE g DROP id IDENTITY
            INSERT INTO g VALUES (3, 40)
            SELECT id FROM g ORDER BY v ==> 5; 3; 40
            ALTER TABLE g ADD other INTEGER GENERATED ALWAYS AS IDENTITY ==> error 5784
            DROP TABLE g
            """);
    }

    @Test
    void readsAndShowsTimesInTheSessionsZone() throws SQLException {
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            database.check("""
                CREATE TABLE t (n INTEGER, ts TIMESTAMP(0))
                SET TIME ZONE 'America Eastern'
                INSERT INTO t VALUES (1, '2024-01-31 22:00:00')
                """);
            try (PreparedStatement insert = database.connection.prepareStatement("INSERT INTO t VALUES (2, ?)")) {
                insert.setTimestamp(1, Timestamp.valueOf("2024-07-31 22:00:00"));
                insert.addBatch();
                insert.executeBatch();
            }
            database.check("""
                SELECT ts, CAST(ts AS DATE), EXTRACT(HOUR FROM ts), TO_CHAR(ts, 'HH24') FROM t ORDER BY n ==> 2024-01-31 22:00:00|2024-01-31|22|22; 2024-07-31 22:00:00|2024-07-31|22|22
                SELECT CAST(DATE '2024-03-01' AS TIMESTAMP(0) WITH TIME ZONE) ==> 2024-03-01 00:00:00-05:00
                SET TIME ZONE LOCAL
                SELECT ts FROM t ORDER BY n ==> 2024-02-01 03:00:00; 2024-08-01 02:00:00
                """);
        }
    }

    @Test
    void documentsEveryFunction() throws IOException {
        String page = Files.readString(Path.of("../../docs/local-target.md"));
        String list = StringUtils.substringBetween(StringUtils.substringAfter(page, "## Functions"), "```text", "```");
        assertThat(StringUtils.split(list)).containsExactlyElementsOf(Analyzer.functions());
    }

    @Test
    void implementsEveryFunctionThatAnalysisKnows() throws SQLException {
        List<String> forms = List.of(
                "(1)",
                "('a')",
                "(1, 2)",
                "('a', 'a')",
                "('a', 1)",
                "(DATE)",
                "(DATE, 1)",
                "(DATE, DATE)",
                "(DATE, 'MON')",
                "(PERIOD '(2024-01-01, 2024-02-01)')",
                "('01'XB)",
                "('01'XB, 'base16')",
                "('1', 'base16')",
                "('a', 'a', 'a')",
                "('a', 'a', 1)",
                "(1, 0, 2, 2)",
                "(1, 2, 3)",
                "(0)",
                "(1, 'DAY')",
                "(1, 'YEAR')",
                "('1-1')",
                "('1 00:00:00')",
                "('2024-01-01')",
                "('2024-01-01', 'YYYY-MM-DD')",
                "()",
                "(TIME)",
                "() OVER (ORDER BY 1)",
                "(1) OVER (ORDER BY 1)",
                "(0.5) WITHIN GROUP (ORDER BY n)",
                "(n) FROM (SELECT 1 AS n) d GROUP BY ROLLUP (n) --",
                "('a' IN 'a')",
                "(n, 1, n)");
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            assertThat(Analyzer.functions())
                    .allMatch(function -> forms.stream()
                            .map(form ->
                                    database.run("SELECT " + (function.equals("HASH_MD5") ? "GLOBAL_FUNCTIONS." : "")
                                            + function + form + " FROM (SELECT 1 AS n) d"))
                            .anyMatch(result -> !result.matches("error.*|unsupported")));
        }
    }

    @Test
    void takesRarerSpellings() throws SQLException {
        check(TransactionMode.ANSI, STAFF + """
                SELECT a.id + 1 AS following, b.nm FROM e a JOIN e b ON following = b.id ORDER BY 1 ==> 2|bob; 3|Cy
                SELECT DISTINCT nm FROM e ORDER BY UPPER(nm) ==> Ann; bob; Cy
                SELECT DISTINCT d FROM e ORDER BY d + id ==> unsupported
                WITH RECURSIVE e (n) AS (SELECT MAX(id) FROM tests.e UNION ALL SELECT n + 1 FROM e WHERE n < 4) SELECT SUM(n) FROM e ==> 7
                SELECT j..[1].c FROM e WHERE id = 1 ==> y
                MERGE INTO e USING VALUES (4) AS s (k) ON id = s.k WHEN NOT MATCHED THEN INSERT (id = s.k, nm = 'Di') ==> 1 rows
                MERGE INTO e USING VALUES (4) AS s (k) ON id = RANDOM(1, 2) WHEN MATCHED THEN UPDATE SET d = 1 ==> error 5758
                SELECT INTERVAL '1' DAY (INTEGER) ==> 1
                SELECT TO_BYTE(1) ==> unsupported
                SELECT CARDINALITY(j) FROM e ==> unsupported
                SELECT TIME '10:00:00+15:00' ==> error 3706
                SELECT TYPE(CAST('a' AS CLOB CHARACTER SET UNICODE)) ==> CLOB(1048544000) CHARACTER SET UNICODE
                """);
    }

    @Test
    void readsRegularExpressionsAsPerlDoes() throws SQLException {
        check(TransactionMode.ANSI, """
                SELECT REGEXP_REPLACE('a[b]', '[[]', ''), REGEXP_REPLACE('a[b]', '[][]', '') ==> ab]|ab
                SELECT REGEXP_REPLACE('a&b-c', '[a&&b]', ''), REGEXP_SIMILAR('a{', 'a{') ==> -c|1
                SELECT REGEXP_SUBSTR('abbc', '(?P<x>b)(?P=x)'), REGEXP_SUBSTR('aaa', 'a{1,2}') ==> bb|aa
                SELECT REGEXP_REPLACE('a_1-', '[[:word:]]', ''), REGEXP_REPLACE('a1', '[[:^digit:]]', '') ==> -|1
                SELECT REGEXP_SUBSTR('ab', 'a\\Kb') ==> unsupported
                SELECT REGEXP_SUBSTR('ab', '(a') ==> error 9134
                """);
    }

    @Test
    void readsANameBeforeDateAsACallUnlessItIsAColumn() throws SQLException {
        check(TransactionMode.ANSI, """
    CREATE TABLE w (k INTEGER)
    INSERT INTO w VALUES (1240131)
    SELECT WEEK(DATE) - WEEK(CURRENT_DATE), DAYOFWEEK(DATE) - DAYOFWEEK(CURRENT_DATE) FROM w ==> 0|0
    SELECT DAYOFMONTH(CURRENT_DATE) - DAYOFMONTH(DATE) AS dayofmonth FROM w ==> 0
    SELECT k FROM w WHERE WEEK(CURRENT_DATE) = SYSLIB.WEEK(DATE) ==> 1240131
    SELECT week(DATE) FROM (SELECT k AS week FROM w) d ==> 2024-01-31
    SELECT k AS week, week (DATE) FROM w ==> 1240131|2024-01-31
    SELECT (week) (DATE) FROM w ==> error 5628
    SELECT 1 + (week) (DATE) FROM w ==> error 5628
    SELECT kk (DATE) FROM w ==> error 5628
    SELECT ASCII(DATE) FROM w ==> error 9881
    CREATE TABLE x AS (SELECT WEEK(DATE) FROM w) WITH DATA ==> error 5506
    """);
    }

    @Test
    void doesNotDenyWhatASiteOrItsLibrariesMayHave() throws SQLException {
        check(TransactionMode.ANSI, """
    SELECT sec.decrypt('a') ==> unsupported
    SELECT SYSLIB.AbortSessions(1, 'a', 1, 'N', 'N') ==> unsupported
    SELECT SYSLIB.day_of_week(DATE) ==> unsupported
    SELECT COUNT(*) FROM SYSLIB.dem ==> unsupported
    HELP TABLE TD_SYSFNLIB.t ==> unsupported
    SELECT decrypt('a') ==> error 3706
    SELECT COUNT(*) FROM nowhere.dem ==> error 3802
    """);
    }
}
