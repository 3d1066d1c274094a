package io.teradatamodels.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells a request that only reads from one that may write. It goes by tokens, so that a query which the parser cannot read still
 * counts as a query. What a function does inside cannot be seen.
 */
public final class Reads {
    private static final Set<String> DESCRIBING = ReservedWords.words("HELP SHOW EXPLAIN");
    private static final Set<String> QUERY_STARTS =
            ReservedWords.words("SELECT SEL WITH ( NONSEQUENCED SEQUENCED VALIDTIME TRANSACTIONTIME CURRENT AS");
    private static final Set<String> LOCK_ENDINGS =
            ReservedWords.words("ACCESS READ SHARE WRITE EXCLUSIVE EXCL CHECKSUM LOAD COMMITTED OVERRIDE MODE NOWAIT");

    /** WITH and the temporal qualifiers can stand before these too. None is a name unless it is quoted. */
    private static final Set<String> CHANGES =
            ReservedWords.words("INSERT INS UPDATE UPD DELETE DEL MERGE INTO CREATE ALTER DROP");

    private Reads() {}

    /**
     * Whether each statement of a request is a query, or a HELP, SHOW or EXPLAIN.
     *
     * @throws SqlSyntaxException if a string, quoted name or comment is never closed
     */
    public static boolean only(String request) {
        List<Token> statement = new ArrayList<>();
        for (Token token : Lexer.tokenize(request)) {
            if (!token.is(";") && token.kind() != Token.Kind.END) {
                statement.add(token);
                continue;
            }
            if (!statement.isEmpty() && !isRead(withoutLocks(statement))) {
                return false;
            }
            statement.clear();
        }
        return true;
    }

    /** Whether a request calls a procedure, or runs a macro, which may be one call. Such a request can commit a part of its work. */
    public static boolean mayCallProcedure(String request) {
        return runsStatement(request, List.of(";", "{"), "CALL", "EXEC", "EXECUTE");
    }

    /** Whether a request has a BT of its own. */
    public static boolean beginsTransaction(String request) {
        return runsStatement(request, List.of(";"), "BT", "BEGIN");
    }

    /** Whether one of some verbs starts the request or follows a separator. The body of a definition is not run. */
    private static boolean runsStatement(String request, List<String> separators, String... verbs) {
        List<Token> tokens = Lexer.tokenize(request);
        return !is(tokens, 0, "CREATE", "REPLACE")
                && IntStream.range(0, tokens.size())
                        .anyMatch(index -> is(tokens, index, verbs)
                                && (index == 0
                                        || separators.contains(
                                                tokens.get(index - 1).keyword())));
    }

    private static List<Token> withoutLocks(List<Token> statement) {
        int next = 0;
        while (is(statement, next, "LOCKING", "LOCK")) {
            // The word, perhaps a kind of object, a name of up to three tokens, and FOR or IN.
            int latestSeverity = Math.min(next + 6, statement.size());
            next++;
            while (next < latestSeverity && !endsLock(statement, next)) {
                next++;
            }
            while (endsLock(statement, next)) {
                next++;
            }
        }
        return statement.subList(next, statement.size());
    }

    private static boolean endsLock(List<Token> statement, int index) {
        return index < statement.size()
                && LOCK_ENDINGS.contains(statement.get(index).keyword())
                && !is(statement, index + 1, ".", "FOR", "IN");
    }

    private static boolean isRead(List<Token> statement) {
        if (statement.isEmpty()) {
            return false;
        }
        String first = statement.get(0).keyword();
        if (DESCRIBING.contains(first)) {
            return true;
        }
        return QUERY_STARTS.contains(first)
                && statement.stream().anyMatch(token -> token.is("SELECT") || token.is("SEL"))
                && IntStream.range(0, statement.size()).noneMatch(index -> writes(statement, index));
    }

    private static boolean writes(List<Token> query, int index) {
        boolean changesRows = CHANGES.contains(query.get(index).keyword()) && !is(query, index - 1, ".");
        boolean takesFromQueue =
                is(query, index, "SELECT", "SEL") && is(query, index + 1, "AND") && is(query, index + 2, "CONSUME");
        boolean fillsObjectStore = is(query, index, "WRITE_NOS", "WRITE_NOS_FM") && is(query, index + 1, "(");
        boolean fillsOutputTable = is(query, index, "OUT") && is(query, index + 1, "TABLE", "PERMANENT", "VOLATILE");
        return changesRows || takesFromQueue || fillsObjectStore || fillsOutputTable;
    }

    private static boolean is(List<Token> tokens, int index, String... keywords) {
        return index >= 0
                && index < tokens.size()
                && List.of(keywords).contains(tokens.get(index).keyword());
    }
}
