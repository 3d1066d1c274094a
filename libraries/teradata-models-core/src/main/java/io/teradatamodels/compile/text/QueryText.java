package io.teradatamodels.compile.text;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.syntax.BareDate;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A user's query, made safe to put inside a statement of ours. It is taken apart by its tokens alone, so this works on
 * SQL that the parser cannot read.
 *
 * @param locks its LOCKING modifiers, which must stand before the whole statement and may hold slots; or empty
 * @param body the rest, without a final semicolon or what follows its last token
 */
public record QueryText(String locks, Sql body) {
    /** One query of a leading WITH. Its text runs from its name to its closing parenthesis. */
    public record CommonTable(Name name, boolean recursive, Sql text) {
        /** Gives a query a name, which is written into the SQL as {@code spelling}. */
        public static CommonTable of(Name name, String spelling, Sql query) {
            return new CommonTable(
                    name, false, query.prepend(spelling + " AS (\n").append("\n)"));
        }
    }

    /** A query as its WITH and the rest. */
    public record Parts(List<CommonTable> tables, Sql main) {}

    public static QueryText of(Sql sql) {
        BareDate.find(sql.text()).ifPresent(date -> {
            throw new DiagnosticException(sql.position(date.offset()), date.message(), date.hint());
        });
        int end = lexed(sql, Lexer::end);
        if (end == 0) {
            throw new DiagnosticException(sql.position(0), "This gives no SQL.", "Write a SELECT.");
        }
        String text = sql.text();
        Token first = Lexer.first(text);
        Optional<Token> afterLocks = startsLock(first) ? firstOfQuery(sql, end) : Optional.empty();
        if (afterLocks.isEmpty()) {
            return new QueryText("", sql.slice(firstVisible(text), end));
        }
        int start = afterLocks.get().span().start();
        String locks = text.substring(first.span().start(), start).strip() + "\n";
        return new QueryText(locks, sql.slice(start, end));
    }

    private static int firstVisible(String text) {
        int start = 0;
        while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        return start;
    }

    private static Optional<Token> firstOfQuery(Sql sql, int end) {
        return tokens(sql).stream()
                .filter(token -> startsQuery(token) && token.span().end() < end)
                .findFirst();
    }

    /** Whether a statement is a query, to judge by its first token. */
    public static boolean isQuery(Sql statement) {
        Token first = tokens(statement).get(0);
        return startsQuery(first) || startsLock(first);
    }

    private static boolean startsQuery(Token token) {
        return token.is("SELECT") || token.is("SEL") || token.is("WITH") || token.is("(");
    }

    private static boolean startsLock(Token token) {
        return token.is("LOCKING") || token.is("LOCK");
    }

    /** The query as a request of its own. */
    public Sql request() {
        return locks.isEmpty() ? body : body.prepend(locks);
    }

    /** Its LOCKING modifiers with their relations named, to stand before a statement that holds its body. */
    public String locks(IntFunction<RelationName> relations) {
        return body.slice(0, 0).append(locks).resolvedText(relations);
    }

    /** Puts tables that only this run can see in the place of some relations. Those may not exist yet, and so are no longer locked. */
    public QueryText reading(Map<Integer, String> standIns, IntFunction<RelationName> relations) {
        return standIns.isEmpty()
                ? this
                : withoutLocksOn(standIns::containsKey).map(sql -> sql.swap(standIns, relations));
    }

    public QueryText withoutLocksOn(IntPredicate nodes) {
        if (locks.isEmpty()) {
            return this;
        }
        Sql all = body.slice(0, 0).append(locks);
        int[] starts = tokens(all).stream()
                .filter(token -> startsLock(token) || token.kind() == Token.Kind.END)
                .mapToInt(token -> token.span().start())
                .toArray();
        String kept = IntStream.range(1, starts.length)
                .mapToObj(next -> all.slice(starts[next - 1], starts[next]))
                .filter(modifier -> modifier.slots().stream().noneMatch(nodes::test))
                .map(Sql::text)
                .collect(joining());
        return new QueryText(kept, body);
    }

    public QueryText map(UnaryOperator<Sql> change) {
        return new QueryText(locks, change.apply(body));
    }

    /** A query that reads this one's rows under a name. Teradata takes no WITH inside another, so this one's moves out. */
    public QueryText readAs(String name, String outer) {
        Parts parts = parts();
        List<CommonTable> tables = new ArrayList<>(parts.tables());
        tables.add(CommonTable.of(new Name(name), name, parts.main()));
        return new QueryText(locks, with(tables).append(outer));
    }

    /** A query that gives this one's columns, in order, under other names. */
    public QueryText naming(List<Name> columns) {
        Parts parts = parts();
        Sql renamed =
                parts.main().prepend("SELECT * FROM (\n").append("\n) AS by_position (" + SqlText.names(columns) + ")");
        return new QueryText(
                locks, parts.tables().isEmpty() ? renamed : with(parts.tables()).append(renamed));
    }

    /** This query with another at the start of its WITH, so that it can read that one by a name. */
    public QueryText after(Name name, String query) {
        Parts parts = parts();
        // Errors in the added query are reported at the start of this one.
        Sql placed = body.slice(0, 0).append(query);
        List<CommonTable> tables = new ArrayList<>(parts.tables());
        tables.add(0, CommonTable.of(name, name.quoted(), placed));
        return new QueryText(locks, with(tables).append(parts.main()));
    }

    /** The WITH clause that holds some queries. */
    public static Sql with(List<CommonTable> tables) {
        List<Sql.Piece> pieces = new ArrayList<>();
        for (CommonTable table : tables) {
            String separator = pieces.isEmpty() ? "WITH " : ",\n";
            String modifier = table.recursive() ? "RECURSIVE " : "";
            pieces.addAll(table.text().prepend(separator + modifier).pieces());
        }
        return new Sql(pieces).append("\n");
    }

    public Parts parts() {
        List<Token> tokens = tokens(body);
        if (!tokens.get(0).is("WITH")) {
            return new Parts(List.of(), body);
        }
        List<CommonTable> tables = new ArrayList<>();
        int next = 0;
        do {
            boolean recursive = tokens.get(next + 1).is("RECURSIVE");
            int first = next + (recursive ? 2 : 1);
            Token name = tokens.get(first);
            next = endOfCommonTable(tokens, first);
            int start = name.span().start();
            int end = Math.max(start, tokens.get(next - 1).span().end());
            tables.add(new CommonTable(new Name(name.text()), recursive, body.slice(start, end)));
        } while (tokens.get(next).is(","));
        return new Parts(
                tables,
                body.slice(tokens.get(next - 1).span().end(), body.text().length()));
    }

    /** The index of the token after {@code name (columns) AS (query)}, or of the last token if that is never closed. */
    private static int endOfCommonTable(List<Token> tokens, int first) {
        int depth = 0;
        boolean afterAs = false;
        int last = tokens.size() - 1;
        for (int i = first; i < last; i++) {
            Token token = tokens.get(i);
            afterAs |= token.is("AS");
            if (token.is("(")) {
                depth++;
            } else if (token.is(")")) {
                depth--;
                if (depth == 0 && afterAs) {
                    return i + 1;
                }
            }
        }
        return last;
    }

    public static List<Token> tokens(Sql sql) {
        return lexed(sql, Lexer::tokenize);
    }

    private static <T> T lexed(Sql sql, Function<String, T> lexer) {
        try {
            return lexer.apply(sql.text());
        } catch (SqlSyntaxException unclosed) {
            throw new DiagnosticException(
                    sql.position(unclosed.offset()),
                    unclosed.getMessage(),
                    unclosed.hint().orElse(""));
        }
    }
}
