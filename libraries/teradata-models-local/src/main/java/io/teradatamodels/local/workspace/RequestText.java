package io.teradatamodels.local.workspace;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import java.util.List;

/** Parses what a session is sent, with the errors that a server gives. */
public final class RequestText {
    private RequestText() {}

    /** Comments or a semicolon alone are a null statement, which a server takes. Such a request has no statements here. */
    public static List<Statement> parse(String sql) {
        if (sql.isBlank()) {
            throw empty();
        }
        try {
            return SqlParser.parseRequest(sql);
        } catch (SqlSyntaxException error) {
            throw failure(sql, error);
        }
    }

    /** For the text that a procedure runs or prepares. */
    public static List<Statement> parseNotEmpty(String sql) {
        List<Statement> request = parse(sql);
        if (request.isEmpty()) {
            throw empty();
        }
        return request;
    }

    private static Failure empty() {
        return new Failure(ErrorCode.SYNTAX_ERROR, "Syntax error: the request is empty.");
    }

    public static Failure failure(String sql, SqlSyntaxException error) {
        Position position = Position.startOf("").advance(sql, error.offset());
        String problem = "line " + position.line() + ", column " + position.column() + ": " + error.getMessage()
                + error.hint().map(hint -> " " + hint).orElse("");
        boolean beyondOurGrammar = !error.certain()
                && (error.code() == ErrorCode.SYNTAX_ERROR || error.code() == ErrorCode.UNEXPECTED_TOKEN);
        return beyondOurGrammar ? Failure.unreadable(problem) : new Failure(error.code(), "Syntax error at " + problem);
    }
}
