package io.teradatamodels.sql.syntax;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** The parser's place in the tokens, and the steps that every part of the grammar takes. */
public final class Cursor {
    private static final Set<String> AFTER_NAME = ReservedWords.words("""
        , ) ; . = <> < <= > >= + - * / || AS FROM WHERE GROUP HAVING QUALIFY ORDER UNION ON JOIN INNER LEFT RIGHT FULL CROSS
        IS IN LIKE BETWEEN AND OR WHEN THEN ELSE END ASC DESC SET
        """);

    private final String sql;
    private final List<Token> tokens;
    private final int[] closers;
    private int index;
    private int nesting;
    private int parameters;

    Cursor(String sql) {
        this.sql = sql;
        this.tokens = Lexer.tokenize(sql);
        this.closers = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("(")) {
                open.push(i);
                if (open.size() > SqlParser.MAXIMUM_NESTING) {
                    throw tooDeep(token.span());
                }
            } else if (token.is(")")) {
                if (open.isEmpty()) {
                    throw refuse(token.span(), "This ')' closes nothing.", "Remove it, or add the missing '('.");
                }
                closers[open.pop()] = i;
            }
        }
        if (!open.isEmpty()) {
            throw refuse(tokens.get(open.pop()).span(), "This '(' is never closed.", "Add the missing ')'.");
        }
    }

    int size() {
        return tokens.size();
    }

    public Token peek() {
        return tokens.get(index);
    }

    public Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(index + ahead, tokens.size() - 1)));
    }

    public Token next() {
        Token token = peek();
        index = Math.min(index + 1, tokens.size() - 1);
        return token;
    }

    /** Given the distance to an opening parenthesis, the distance to the token after its closing one. */
    int afterGroup(int ahead) {
        return closers[index + ahead] - index + 1;
    }

    public boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    public boolean at(String keyword) {
        return tokens.get(index).is(keyword);
    }

    public boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    public boolean atAny(String... choices) {
        for (String choice : choices) {
            if (peek().is(choice)) {
                return true;
            }
        }
        return false;
    }

    public boolean atStatementEnd() {
        return at(Token.Kind.END) || at(";");
    }

    public boolean accept(String keyword) {
        boolean found = at(keyword);
        if (found) {
            index++;
        }
        return found;
    }

    public boolean accept(String... sequence) {
        boolean found = at(sequence);
        if (found) {
            index += sequence.length;
        }
        return found;
    }

    public boolean acceptAny(String... choices) {
        boolean found = atAny(choices);
        if (found) {
            index++;
        }
        return found;
    }

    public void expect(String... sequence) {
        for (String keyword : sequence) {
            if (!accept(keyword)) {
                throw expected("'" + keyword + "'");
            }
        }
    }

    public <T> Optional<T> after(String keyword, Supplier<T> rule) {
        return accept(keyword) ? Optional.of(rule.get()) : Optional.empty();
    }

    public <T> List<T> list(Supplier<T> rule) {
        List<T> items = new ArrayList<>();
        do {
            items.add(rule.get());
        } while (accept(","));
        return items;
    }

    <T> T parenthesized(Supplier<T> rule) {
        expect("(");
        T inside = rule.get();
        expect(")");
        return inside;
    }

    <T> List<T> parenthesizedList(Supplier<T> rule) {
        return parenthesized(() -> list(rule));
    }

    /** A list in parentheses that may be empty. */
    <T> List<T> arguments(Supplier<T> rule) {
        return accept("(", ")") ? List.of() : parenthesizedList(rule);
    }

    /** Runs a rule that may lead back to itself. */
    public <T> T nested(Supplier<T> rule) {
        // A level of parentheses can pass through an expression, a query and a table reference.
        if (++nesting > 3 * SqlParser.MAXIMUM_NESTING) {
            throw tooDeep(peek().span());
        }
        T result = rule.get();
        nesting--;
        return result;
    }

    public int start() {
        return peek().span().start();
    }

    /** From an earlier start to the end of the last token taken. */
    public Span since(int start) {
        return new Span(start, Math.max(start, peek(-1).span().end()));
    }

    String text(Span span) {
        return span.of(sql);
    }

    /** A procedure's variable, or a column of a FOR loop's row. A qualifier becomes part of the name, with its dot. */
    public Identifier variable() {
        Identifier first = anyName();
        if (!accept(".")) {
            return first;
        }
        Identifier second = anyName();
        return new Identifier(first.span().through(second.span()), new Name(first.text() + "." + second.text()), false);
    }

    int nextParameter() {
        return parameters++;
    }

    static boolean isName(Token token) {
        return token.kind() == Token.Kind.QUOTED_NAME
                || (token.kind() == Token.Kind.WORD && !ReservedWords.contains(token.keyword()));
    }

    public boolean atName() {
        return isName(peek());
    }

    public Identifier name() {
        if (at(Token.Kind.WORD) && !atName()) {
            throw reserved();
        }
        return anyName();
    }

    /** A name, where even a reserved word is one. */
    public Identifier anyName() {
        if (!at(Token.Kind.WORD) && !at(Token.Kind.QUOTED_NAME)) {
            throw missing("a name");
        }
        Token token = next();
        if (token.text().isEmpty()
                || token.text().codePointCount(0, token.text().length()) > Name.MAXIMUM_LENGTH) {
            throw new SqlSyntaxException(
                    token.span().start(),
                    ErrorCode.INVALID_NAME_LENGTH,
                    "A name must have 1 to 128 characters.",
                    "Choose another name.",
                    true);
        }
        return new Identifier(token.span(), new Name(token.text()), token.kind() == Token.Kind.QUOTED_NAME);
    }

    List<Identifier> names() {
        return parenthesizedList(this::name);
    }

    List<Identifier> optionalNames() {
        return at("(") ? names() : List.of();
    }

    ObjectName objectName() {
        Identifier first = name();
        if (accept(".")) {
            Identifier second = name();
            return new ObjectName(first.span().through(second.span()), Optional.of(first), second);
        }
        return new ObjectName(first.span(), Optional.empty(), first);
    }

    public String string() {
        if (!at(Token.Kind.STRING)) {
            throw expected("a string");
        }
        StringBuilder text = new StringBuilder();
        while (at(Token.Kind.STRING)) {
            text.append(next().text());
        }
        return text.toString();
    }

    int integer() {
        if (!at(Token.Kind.NUMBER)
                || !StringUtils.isNumeric(peek().text())
                || peek().text().length() > 10
                || Long.parseLong(peek().text()) > Integer.MAX_VALUE) {
            throw expected("a whole number");
        }
        return Integer.parseInt(next().text());
    }

    /** Steps over one token, or a whole group in parentheses. */
    void skip() {
        if (at("(")) {
            index = closers[index];
        }
        next();
    }

    /** Takes words and groups, without reading them, until {@code stop} holds or the statement or its group ends. */
    public Option optionUntil(BooleanSupplier stop) {
        int start = start();
        int first = index;
        while (!atStatementEnd() && !at(")") && (index == first || !stop.getAsBoolean())) {
            skip();
        }
        return new Option(
                since(start),
                tokens.subList(first, index).stream()
                        .map(token -> token.keyword().isEmpty() ? text(token.span()) : token.keyword())
                        .collect(joining(" ")));
    }

    public SqlSyntaxException expected(String what) {
        return unexpected(what, at(Token.Kind.END));
    }

    /** For a name or a value that is missing. The error is certain if a closing mark follows, since no syntax unknown to us would start with one. */
    SqlSyntaxException missing(String what) {
        return unexpected(what, atStatementEnd() || atAny(",", ")", "FROM", "WHERE"));
    }

    /** For a place where we know all that Teradata takes. */
    public SqlSyntaxException required(String what) {
        return unexpected(what, true);
    }

    private SqlSyntaxException unexpected(String what, boolean certain) {
        String found =
                at(Token.Kind.END) ? "the text ends" : "found " + StringUtils.abbreviate(text(peek().span()), 40);
        return ForeignSyntax.recognise(this)
                .orElseGet(() -> new SqlSyntaxException(
                        start(),
                        ErrorCode.UNEXPECTED_TOKEN,
                        "Expected " + what + ", but " + found + ".",
                        null,
                        certain));
    }

    SqlSyntaxException reserved() {
        return ForeignSyntax.recognise(this).orElseGet(() -> {
            if (atAny("FROM", "WHERE", "SELECT", "ON", "JOIN", "AND", "OR", "THEN", "WHEN", "UNION")
                    || peek(1).is("BY")
                    || peek(1).is("(")) {
                return missing("a name or a value");
            }
            return new SqlSyntaxException(
                    start(),
                    ErrorCode.UNEXPECTED_TOKEN,
                    peek().text() + " is a reserved word.",
                    "Write \"" + peek().text() + "\" in double quotes, or choose another name.",
                    standsAsName());
        });
    }

    /** Whether what follows a reserved word shows it to be meant as a name, and not as syntax that we cannot read. */
    private boolean standsAsName() {
        Token following = peek(1);
        return following.kind() == Token.Kind.END
                || AFTER_NAME.contains(following.keyword())
                || TypeParser.startsType(following);
    }

    /** For text that Teradata certainly refuses. */
    public SqlSyntaxException refuse(Span span, String problem, String hint) {
        return new SqlSyntaxException(span.start(), ErrorCode.SYNTAX_ERROR, problem, hint, true);
    }

    static SqlSyntaxException tooDeep(Span span) {
        return new SqlSyntaxException(
                span.start(),
                ErrorCode.REQUEST_TOO_COMPLEX,
                "This SQL nests more than " + SqlParser.MAXIMUM_NESTING + " levels deep, or chains more than "
                        + SqlParser.MAXIMUM_HEIGHT + " operators or joins.",
                "Split it into smaller queries.",
                false);
    }
}
