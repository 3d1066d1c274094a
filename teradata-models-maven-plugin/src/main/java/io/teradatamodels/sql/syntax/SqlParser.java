package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.SqlType;
import java.util.List;

/** The entry points of the parser. Each throws {@link SqlSyntaxException} for text that it does not accept. */
public final class SqlParser {
    /** How deep parentheses, subqueries and other constructs may nest. */
    public static final int MAXIMUM_NESTING = 100;

    /** How high a tree may be. Each arithmetic operator or join of a chain adds a level; AND, OR, || and UNION do not. */
    public static final int MAXIMUM_HEIGHT = 500;

    private SqlParser() {}

    /** The statements of a request, which semicolons separate. */
    public static List<Statement> parseRequest(String sql) {
        throw unread();
    }

    /** A query, which may end with a semicolon. For one that may start with LOCKING, use {@link #parseRequest}. */
    public static Query parseQuery(String sql) {
        throw unread();
    }

    public static Expression parseExpression(String sql) {
        throw unread();
    }

    /** A type, with its CHARACTER SET and CASESPECIFIC. */
    public static SqlType parseDataType(String sql) {
        throw unread();
    }

    /** The index and partitioning clauses of a CREATE TABLE. */
    public static List<IndexClause> parseIndexClauses(String sql) {
        throw unread();
    }

    private static SqlSyntaxException unread() {
        return new SqlSyntaxException(
                0, SqlSyntaxException.SYNTAX_ERROR, "The grammar is not written yet.", null, false);
    }
}
