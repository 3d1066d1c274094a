package io.teradatamodels.migrate;

import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Reads the tokens of old scripts, whose text may be damaged. */
public final class SqlTokens {
    private SqlTokens() {}

    /** The tokens up to any quote or comment that is never closed, and then one of the kind END. It never fails. */
    public static List<Token> of(String text) {
        List<SqlScanner.Segment> segments = SqlScanner.segments(text);
        if (segments.isEmpty() || segments.get(segments.size() - 1).closed()) {
            return Lexer.tokenize(text);
        }
        return Lexer.tokenize(
                text.substring(0, segments.get(segments.size() - 1).start()));
    }

    /** Whether some keywords or symbols stand in a row from an index. */
    public static boolean match(List<Token> tokens, int from, String... words) {
        return from + words.length <= tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(i -> tokens.get(from + i).is(words[i]));
    }

    /** How a token changes the depth of parentheses: by 1, -1 or 0. */
    public static int nesting(Token token) {
        return switch (token.keyword()) {
            case "(" -> 1;
            case ")" -> -1;
            default -> 0;
        };
    }

    /** The database that a DATABASE statement names. It may hold a variable, and so be more than one token. */
    public static Optional<String> chosenDatabase(String sql) {
        List<Token> tokens = of(sql);
        int keyword = match(tokens, 0, "SET", "SESSION") ? 2 : 0;
        if (!tokens.get(keyword).is("DATABASE")) {
            return Optional.empty();
        }
        String name = StringUtils.unwrap(
                sql.substring(tokens.get(keyword).span().end()).strip(), '"');
        boolean oneName =
                !name.isEmpty() && !StringUtils.containsWhitespace(name) && StringUtils.containsNone(name, '"', ';');
        return oneName ? Optional.of(name) : Optional.empty();
    }
}
