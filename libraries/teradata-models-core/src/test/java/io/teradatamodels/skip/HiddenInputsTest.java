package io.teradatamodels.skip;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiddenInputsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            SELECT a, 'CURRENT_DATE', DATE '2024-01-31', SUM(b) OVER (ORDER BY a) FROM t => ``
            WITH w AS (SELECT t.a FROM t) SELECT w.a, c.day_of_week FROM w, Sys_Calendar.CALENDAR c => ``
            SELECT shop.t.a, t.doc.buyer FROM shop.t => ``
            SELECT a FROM t WHERE d < DATE => uses DATE
            SELECT CURRENT_TIMESTAMP(0) => uses CURRENT_TIMESTAMP
            SELECT USER => uses USER
            SELECT RANDOM(1, 9) => uses RANDOM
            SELECT a FROM t SAMPLE 3 => uses SAMPLE
            SELECT tax(a) FROM t => uses tax
            SELECT lib.upper(a) FROM t => uses lib.upper
            CURRENT VALIDTIME SELECT a FROM t => uses CURRENT VALIDTIME
            SELECT * FROM READ_NOS(USING LOCATION('/s3/b/')) AS d => uses READ_NOS
            SELECT a FROM t WHERE a IN (SELECT a FROM u) => names shop.u without a ref or a source
            SELECT a FROM t WHERE a = u.a => uses u.a, which may be of a table outside its FROM
            SELECT a FROM t LIMIT 3 => has SQL that the parser cannot read
            """)
    void findsWhatAQueryReadsBesidesItsInputs(String sql, String found) {
        assertThat(new HiddenInputs(new Name("shop"))
                        .in(sql, Set.of(RelationName.of("shop", "t")))
                        .orElse(""))
                .isEqualTo(found);
    }
}
