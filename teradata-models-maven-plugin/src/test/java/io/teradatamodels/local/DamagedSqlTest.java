package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.doctor.DialectCase;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mutated and truncated SQL gets an error of Teradata's, or runs. It never crashes the parser, the analyzer or the driver. */
class DamagedSqlTest {
    @Test
    void givesOnlyErrors() throws SQLException {
        Random random = new Random(7);
        List<DialectCase> cases = DialectCase.shipped();
        List<String> words =
                cases.stream().flatMap(each -> words(each.sql()).stream()).toList();
        int ran = 0;
        try (SqlScript database = new SqlScript("memory", TransactionMode.ANSI)) {
            for (DialectCase each : cases) {
                each.setup().forEach(database::run);
                for (String sql : Stream.concat(each.setup().stream().limit(1), Stream.of(each.sql()))
                        .toList()) {
                    for (int i = 0; i < Integer.getInteger("mutations", 40); i++) {
                        List<String> mutant = new ArrayList<>(words(sql));
                        int at = random.nextInt(mutant.size());
                        switch (i % 5) {
                            case 0 -> mutant = List.of(sql.substring(0, random.nextInt(sql.length())));
                            case 1 -> mutant.remove(at);
                            case 2 -> mutant.add(at, words.get(random.nextInt(words.size())));
                            default -> mutant.set(at, words.get(random.nextInt(words.size())));
                        }
                        String text = String.join(" ", mutant);
                        try {
                            ran += database.run(text).startsWith("error") ? 0 : 1;
                        } catch (RuntimeException crash) {
                            throw new AssertionError(text, crash);
                        }
                    }
                }
                database.run("DELETE DATABASE tests");
            }
        }
        assertThat(ran).as("mutants that get past the parser").isGreaterThan(200);
    }

    private static List<String> words(String sql) {
        return Pattern.compile("'[^']*'|[\\w.]+|\\S")
                .matcher(sql)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(|)",
                "'NOT '|''",
                "'- '|''",
                "'1 + '|''",
                "'CASE WHEN 1 = 1 THEN '|' END'",
                "'ABS('|)",
                "'(SELECT '|)"
            })
    void refusesDeepNesting(String open, String close) {
        assertThatThrownBy(() -> SqlParser.parseRequest("SELECT " + open.repeat(100_000) + "1" + close.repeat(100_000)))
                .isInstanceOf(SqlSyntaxException.class)
                .hasMessageContaining("deep");
    }
}
