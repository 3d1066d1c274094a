package io.teradatamodels.sql.procedure;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyAccessTest {

    private static List<String> written(String steps) {
        String sql =
                "REPLACE PROCEDURE p (IN w VARCHAR(99)) BEGIN DECLARE s VARCHAR(999); DECLARE db VARCHAR(9) DEFAULT 'core'; "
                        + steps + " EXECUTE IMMEDIATE s; END;";
        return BodyAccess.of(sql, SqlParser.parseRequest(sql).get(0), new Name("own")).stream()
                .filter(Access::writes)
                .map(access -> access.object().database().key())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL DBC.SysExecSQL('UPDATE core.txn SET ' || w);",
                "SET s = 'INSERT INTO core.txn ' || w;",
                "SET s = 'INSERT INTO core.txn (' || w || ') VALUES ' || w;",
                "SET s = 'DELETE FROM '; SET s = s || 'core.txn';",
                "SET s = 'DELETE FROM ' || TRIM(db) || '.txn WHERE ' || w;",
                "SET s = 'UPDATE t FROM core.txn t SET ' || w;",
                "SET s = 'MERGE INTO core.txn t USING ' || w;",
                "SET s = 'LOCKING ops.t FOR ACCESS INSERT core.txn ' || w;",
                "SET s = 'CREATE ' || w || ' TABLE core.t AS (' || w;",
                "SET s = 'DROP ' || w || ' core.t';",
                "SET s = 'ALTER TABLE core.t ' || w;",
                "SET s = 'CALL core.p(' || w;",
                "SET s = w || '; UPDATE core.txn SET a = ''' || w;",
                "SET s = OREPLACE('DELETE FROM @.txn', '@', db);",
                "SET s = 'DELETE FROM '; IF w = 'a' THEN SET s = s || 'core.txn'; ELSE SET s = s || w || '.t'; END IF;",
                "SELECT 'UPDATE core.' || TableName || ' SET ' || w INTO s FROM DBC.TablesV;",
                "FOR r AS SELECT 'DROP TABLE core.' || TableName AS t FROM DBC.TablesV DO SET s = r.t; END FOR;",
                "l: LOOP SET s = 'UPDATE core.t SET ' || w; IF w = 'a' THEN LEAVE l; END IF; SET s = ''; END LOOP l;"
            })
    void findsTheDatabaseThatDynamicSqlShows(String steps) {
        assertThat(written(steps)).containsExactly("core");
    }

    @Test
    void takesNeitherAReadNorAMessageForAWrite() {
        assertThat(written("""
                SET s = 'DELETE FROM '; SET s = s || 'ops.t'; EXECUTE IMMEDIATE s;
                SET s = 'Update core.txn failed: ' || w;
                SET s = 'INSERT INTO ops.t SELECT * FROM '; SET s = s || 'core.txn WHERE ' || w;
                """)).containsExactly("ops");
    }

    @Test
    void manyOptionalClausesDoNotHideTheStart() {
        StringBuilder steps = new StringBuilder("SET s = 'UPDATE ' || db || '.txn SET ' || w;");
        for (int i = 0; i < 40; i++) {
            steps.append("IF w = 'a' THEN SET s = s || ' AND c" + i + " = 1'; END IF;");
        }
        assertThat(written(steps.toString())).containsExactly("core");
    }
}
