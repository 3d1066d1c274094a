package io.teradatamodels.sql.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LexerTest {
    @Test
    void findsTheEndsOfATextAsItsTokensDo() {
        List<String> parts =
                List.of("a", "1", " ", "\n", "\u00a0", ";", "';'", "\"b \"", "-- c;\n", "/* ; */", "'0A'XB", "(", "-");
        Random random = new Random(3);
        for (int round = 0; round < 2000; round++) {
            String sql = random.ints(random.nextInt(7), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(joining());
            List<Token> tokens = Lexer.tokenize(sql);
            int end = tokens.stream()
                    .filter(token -> token.kind() != Token.Kind.END && !token.is(";"))
                    .mapToInt(token -> token.span().end())
                    .max()
                    .orElse(0);
            assertThat(Lexer.end(sql)).as(sql).isEqualTo(end);
            assertThat(Lexer.first(sql)).as(sql).isEqualTo(tokens.get(0));
        }
    }
}
