package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Token.Kind;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL text into tokens. */
public final class Lexer {
    private static final Set<String> PAIRS =
            Set.of("<=", ">=", "<>", "^=", "!=", "¬=", "||", "!!", "¦¦", "**", "::", "==", "..");
    private static final Pattern HEXADECIMAL_SUFFIX = Pattern.compile("(?i)X(?:[BC][FV]?|I[1248]?|N)?(?![\\w$#])");

    private final String sql;
    private final List<Token> tokens;
    private int position;

    private Lexer(String sql, int expectedTokens) {
        this.sql = sql;
        this.tokens = new ArrayList<>(expectedTokens);
    }

    /**
     * The tokens of the text without its comments, and then one of the kind END. A character that SQL has no use for
     * becomes a symbol.
     *
     * @throws SqlSyntaxException if a string, quoted name or comment is never closed
     */
    public static List<Token> tokenize(String sql) {
        Lexer lexer = new Lexer(sql, Math.min(sql.length() / 4 + 1, 1024));
        while (lexer.position < sql.length()) {
            lexer.scan();
        }
        lexer.add(Kind.END, "", "", sql.length());
        return lexer.tokens;
    }

    /** The first of {@link #tokenize}'s tokens. */
    public static Token first(String sql) {
        Lexer lexer = new Lexer(sql, 2);
        while (lexer.tokens.isEmpty() && lexer.position < sql.length()) {
            lexer.scan();
        }
        lexer.add(Kind.END, "", "", lexer.position);
        return lexer.tokens.get(0);
    }

    /**
     * Where the last token ends that is not a semicolon, or 0 if there is none.
     *
     * @throws SqlSyntaxException if a string, quoted name or comment is never closed
     */
    public static int end(String sql) {
        int end = 0;
        for (SqlScanner.Segment segment : SqlScanner.segments(sql)) {
            if (!segment.closed()) {
                throw unclosed(segment);
            }
            int last = segment.kind().isComment() ? segment.start() : segment.end();
            while (last > segment.start() && (isBlank(sql.charAt(last - 1)) || sql.charAt(last - 1) == ';')) {
                last--;
            }
            end = last > segment.start() ? last : end;
        }
        return end;
    }

    private static boolean isBlank(char character) {
        return character <= '~'
                ? character <= ' ' && Character.isWhitespace(character)
                : Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\uFEFF';
    }

    private void scan() {
        int start = position;
        char first = sql.charAt(start);
        if (first == ' ') {
            position++;
        } else if (SqlScanner.kindAt(sql, start) != SqlScanner.Kind.CODE) {
            quoteOrComment(SqlScanner.segmentAt(sql, start));
        } else if (isBlank(first)) {
            position++;
        } else if (isDigit(first) || (first == '.' && isDigit(at(start + 1)))) {
            number();
        } else if (isNamePart(first)) {
            while (isNamePart(at(position))) {
                position++;
            }
            String word = sql.substring(start, position);
            add(Kind.WORD, word, word.toUpperCase(Locale.ROOT), start);
        } else {
            String symbol = symbolAt(start);
            position += symbol.length();
            add(Kind.SYMBOL, symbol, symbol, start);
        }
    }

    private String symbolAt(int start) {
        // These are most symbols, and start no pair.
        return switch (sql.charAt(start)) {
            case ',' -> ",";
            case '(' -> "(";
            case ')' -> ")";
            default ->
                sql.substring(
                        start,
                        start + (at(start + 1) > ' ' && PAIRS.contains(sql.substring(start, start + 2)) ? 2 : 1));
        };
    }

    private void quoteOrComment(SqlScanner.Segment segment) {
        if (!segment.closed()) {
            throw unclosed(segment);
        }
        position = segment.end();
        if (segment.kind() == SqlScanner.Kind.STRING) {
            string(segment.content(sql), segment.start());
        } else if (segment.kind() == SqlScanner.Kind.QUOTED_NAME) {
            add(Kind.QUOTED_NAME, segment.content(sql), "", segment.start());
        }
    }

    private void string(String text, int start) {
        if (at(position) == 'x' || at(position) == 'X') {
            Matcher suffix = HEXADECIMAL_SUFFIX.matcher(sql).region(position, sql.length());
            if (suffix.lookingAt() && text.chars().allMatch(HexFormat::isHexDigit)) {
                position = suffix.end();
                add(Kind.HEXADECIMAL, text, "", start);
                return;
            }
        }
        add(Kind.STRING, text, "", start);
    }

    private void number() {
        int start = position;
        skipDigits();
        if (at(position) == '.') {
            position++;
            skipDigits();
        }
        if (at(position) == 'e' || at(position) == 'E') {
            // SHOW TABLE writes a blank for the exponent's plus sign.
            int digits = position + ("+- ".indexOf(at(position + 1)) >= 0 ? 2 : 1);
            if (isDigit(at(digits))) {
                position = digits;
                skipDigits();
            }
        }
        add(Kind.NUMBER, sql.substring(start, position).replace(" ", ""), "", start);
    }

    private void skipDigits() {
        while (isDigit(at(position))) {
            position++;
        }
    }

    private char at(int index) {
        return index < sql.length() ? sql.charAt(index) : '\0';
    }

    private void add(Kind kind, String text, String keyword, int start) {
        tokens.add(new Token(kind, text, keyword, new Span(start, position)));
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isNamePart(char character) {
        return (character >= 'a' && character <= 'z')
                || Character.isLetterOrDigit(character)
                || character == '_'
                || character == '$'
                || character == '#'
                || Character.isSurrogate(character);
    }

    private static SqlSyntaxException unclosed(SqlScanner.Segment segment) {
        SqlScanner.Kind kind = segment.kind();
        String what = switch (kind) {
            case STRING -> "string";
            case QUOTED_NAME -> "quoted name";
            case CODE, LINE_COMMENT, BLOCK_COMMENT -> "comment";
        };
        ErrorCode code = kind.isQuoted() ? ErrorCode.UNCLOSED_STRING : ErrorCode.UNCLOSED_COMMENT;
        return new SqlSyntaxException(
                segment.start(), code, "This " + what + " is never closed.", "End it with " + kind.closer(), true);
    }

    /** Whether some SQL has a name outside its strings and comments. */
    public static boolean holdsName(String sql, Name name) {
        return tokenize(sql).stream()
                .anyMatch(token -> (token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME)
                        && new Name(token.text()).equals(name));
    }
}
