package io.teradatamodels.editor.index;

import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tables around a cursor by tokens and parentheses alone, since SQL that is being typed does not parse. */
final class HalfTypedSql {
    /**
     * One table of a FROM clause.
     *
     * @param table the last part of its own name, unless it is a query
     * @param text as FROM has it, with its alias
     */
    record Listed(Name name, Optional<Name> table, String text) {}

    private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", "UPDATE", "UPD", "INTO", "USING");
    private static final Set<String> AFTER_FROM =
            Set.of("WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER", "SAMPLE", "SET", "SELECT", "SEL", "VALUES", "WHEN");
    private static final Set<String> BETWEEN_QUERIES = Set.of(";", "UNION", "INTERSECT", "EXCEPT", "MINUS");
    private static final Set<String> QUERY_STARTS = Set.of("SELECT", "SEL", "WITH");

    private final String text;
    private final List<Token> tokens;
    private final int cursor;

    private HalfTypedSql(String text, int cursor) {
        this.text = text;
        this.tokens = tokens(text);
        this.cursor = cursor;
    }

    /** A call that is still open at the cursor is closed there, so that it does not swallow the FROM after it. */
    static HalfTypedSql of(SqlAtCursor sql) {
        HalfTypedSql typed = new HalfTypedSql(sql.text(), sql.cursor());
        long unclosed = typed.count("(") - typed.count(")");
        long calls = typed.enclosing().stream()
                .takeWhile(open -> open >= 0 && !typed.opensQuery(open))
                .count();
        String closers = ")".repeat((int) Math.max(0, Math.min(unclosed, calls)));
        return new HalfTypedSql(
                new StringBuilder(sql.text()).insert(sql.cursor(), closers).toString(), sql.cursor());
    }

    private static List<Token> tokens(String text) {
        try {
            return Lexer.tokenize(text);
        } catch (SqlSyntaxException unclosed) {
            return Lexer.tokenize(text.substring(0, unclosed.offset()));
        }
    }

    /** The tables in sight: those of the cursor's own query, and then those of each query that it is a subquery of. */
    List<Listed> tables() {
        List<Listed> tables = new ArrayList<>();
        for (int open : enclosing()) {
            tables.addAll(tablesIn(branchAtCursor(open)));
            if (open > 0 && opensQuery(open) && Stream.of("AS", "FROM", "JOIN").anyMatch(token(open - 1)::is)) {
                break;
            }
        }
        return tables;
    }

    /** The innermost query in parentheses that holds the cursor, with those. */
    Optional<String> enclosingQuery() {
        return enclosing().stream()
                .filter(open -> open >= 0 && opensQuery(open))
                .findFirst()
                .map(open -> text(open, closing(open)));
    }

    /** The queries of the statement's WITH that can be parsed, each from its name to its closing parenthesis. */
    Map<Name, String> commonTables() {
        Map<Name, String> found = new LinkedHashMap<>();
        for (int at = 1; at < tokens.size(); at++) {
            if (token(at).is(";")) {
                if (token(at).span().start() >= cursor) {
                    break;
                }
                found.clear();
            }
            if (!token(at).isName() || Stream.of("WITH", "RECURSIVE", ",").noneMatch(token(at - 1)::is)) {
                continue;
            }
            int as = token(at + 1).is("(") ? closing(at + 1) + 1 : at + 1;
            if (token(as).is("AS") && token(as + 1).is("(")) {
                String table = text(token(at - 1).is("RECURSIVE") ? at - 1 : at, closing(as + 1));
                if (parses("WITH " + table + " SELECT 1")) {
                    found.put(new Name(token(at).text()), table);
                }
            }
        }
        return found;
    }

    private static boolean parses(String query) {
        try {
            SqlParser.parseQuery(query);
            return true;
        } catch (SqlSyntaxException halfTyped) {
            return false;
        }
    }

    /** The opening parentheses around the cursor from the inside out, and then -1 for the whole text. */
    private List<Integer> enclosing() {
        List<Integer> open = new ArrayList<>(List.of(-1));
        for (int at = 0; at < tokens.size() && token(at).span().start() < cursor; at++) {
            if (token(at).is("(")) {
                open.add(0, at);
            } else if (token(at).is(")") && open.size() > 1) {
                open.remove(0);
            }
        }
        return open;
    }

    /** The tokens directly inside some parentheses, of the statement or the branch that holds the cursor. */
    private List<Integer> branchAtCursor(int open) {
        List<Integer> branch = new ArrayList<>();
        int end = open < 0 ? tokens.size() - 1 : closing(open);
        for (int at = open + 1; at < end; at = token(at).is("(") ? closing(at) + 1 : at + 1) {
            if (!BETWEEN_QUERIES.contains(token(at).keyword())) {
                branch.add(at);
            } else if (token(at).span().start() < cursor) {
                branch.clear();
            } else {
                break;
            }
        }
        return branch;
    }

    private List<Listed> tablesIn(List<Integer> branch) {
        List<Listed> tables = new ArrayList<>();
        boolean inFrom = false;
        for (int at : branch) {
            String keyword = token(at).keyword();
            inFrom = BEFORE_TABLE.contains(keyword) || (inFrom && !AFTER_FROM.contains(keyword));
            if (BEFORE_TABLE.contains(keyword) || (inFrom && keyword.equals(","))) {
                table(at + 1).ifPresent(tables::add);
            }
        }
        return tables;
    }

    private Optional<Listed> table(int first) {
        boolean isQuery = token(first).is("(");
        if (!isQuery && !isName(first)) {
            return Optional.empty();
        }
        int last = isQuery ? closing(first) : first;
        if (!isQuery && token(first + 1).is(".") && token(first + 2).isName()) {
            last = first + 2;
        }
        Optional<Name> own =
                isQuery ? Optional.empty() : Optional.of(new Name(token(last).text()));
        int alias = token(last + 1).is("AS") ? last + 2 : last + 1;
        if (!isName(alias)) {
            String written = text(first, last);
            return own.map(name -> new Listed(name, own, written));
        }
        return Optional.of(new Listed(
                new Name(token(alias).text()),
                own,
                text(first, token(alias + 1).is("(") ? closing(alias + 1) : alias)));
    }

    private boolean isName(int at) {
        return token(at).isName() && !ReservedWords.contains(token(at).keyword());
    }

    private boolean opensQuery(int open) {
        return QUERY_STARTS.contains(token(open + 1).keyword());
    }

    /** The parenthesis that closes one, or else the end. */
    private int closing(int open) {
        int depth = 0;
        for (int at = open; at < tokens.size(); at++) {
            if (token(at).is("(")) {
                depth++;
            } else if (token(at).is(")") && --depth == 0) {
                return at;
            }
        }
        return tokens.size() - 1;
    }

    private long count(String symbol) {
        return tokens.stream().filter(token -> token.is(symbol)).count();
    }

    private Token token(int at) {
        return tokens.get(Math.min(at, tokens.size() - 1));
    }

    private String text(int first, int last) {
        return token(first).span().through(token(last).span()).of(text);
    }
}
