package io.teradatamodels.sql.procedure;

import static io.teradatamodels.sql.procedure.DynamicTexts.UNKNOWN;

import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads dynamic SQL of which parts are unknown. A statement names what it writes at its start, so that start is given an ending that parses. */
final class PartialSql {

    private static final int LONGEST_START = 60;

    private static final List<String> ENDINGS = List.of(
            "",
            " SET x = 1",
            " VALUES (1)",
            " (x INTEGER)",
            " AS SELECT 1 AS x",
            " ADD x INTEGER",
            " TO " + UNKNOWN + ".x",
            " ()",
            " USING (SELECT 1 AS x) AS s ON 1 = 1 WHEN MATCHED THEN UPDATE SET x = 1");

    private PartialSql() {}

    static Stream<Statement> statements(String text) {
        return parse(text).map(List::stream).orElseGet(() -> oneByOne(text));
    }

    static Optional<List<Statement>> parse(String text) {
        try {
            return Optional.of(SqlParser.parseRequest(text));
        } catch (SqlSyntaxException otherText) {
            return Optional.empty();
        }
    }

    private static Stream<Statement> oneByOne(String text) {
        List<Statement> statements = new ArrayList<>();
        int start = 0;
        for (Token token : tokens(text)) {
            if (token.is(";") || token.kind() == Token.Kind.END) {
                String one = text.substring(start, token.span().start());
                statements.addAll(parse(one).orElseGet(() -> completed(withPlainStart(one))));
                start = token.span().end();
            }
        }
        return statements.stream();
    }

    /** What is unknown before the verb is left out, and an unknown kind of object is taken for a table. */
    private static String withPlainStart(String statement) {
        return statement
                .replaceFirst("^(?:\\s|" + UNKNOWN + ")++", "")
                .replaceFirst("(?i)^(CREATE|DROP)\\s+" + UNKNOWN + "\\s+(?:TABLE\\s)?", "$1 TABLE ");
    }

    /** The longest start that can be completed, since an alias may be explained only after it is used. */
    private static List<Statement> completed(String statement) {
        List<Token> tokens = tokens(statement);
        for (int count = Math.min(tokens.size() - 1, LONGEST_START); count > 1; count--) {
            if (tokens.get(count).is(".")) {
                continue;
            }
            String start = statement.substring(0, tokens.get(count - 1).span().end());
            for (String ending : ENDINGS) {
                Optional<List<Statement>> whole = parse(start + ending);
                if (whole.isPresent()) {
                    return whole.get();
                }
            }
        }
        return List.of();
    }

    /** An unknown part may close a quote, so the tokens end where one is left open. */
    private static List<Token> tokens(String text) {
        try {
            return Lexer.tokenize(text);
        } catch (SqlSyntaxException unclosed) {
            return Lexer.tokenize(text.substring(0, unclosed.offset()));
        }
    }
}
