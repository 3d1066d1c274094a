package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Steps through the tokens inside one tag. */
final class JinjaTokens {
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX][\\p{XDigit}_]++|0[oO][0-7_]++|0[bB][01_]++|\\d[\\d_]*+(?:\\.\\d[\\d_]*+)?+(?:[eE][-+]?\\d++)?+");

    private static final List<String> CLOSERS = List.of("%}", "-%}", "+%}", "}}", "-}}");

    private static final List<String> LONG_SYMBOLS =
            List.of("%}", "-%}", "+%}", "}}", "-}}", "==", "!=", "<=", ">=", "//", "**");

    private final SourceText source;
    private final String text;
    private String token = "";
    private int start;
    private int end;
    private int previousEnd;
    private int braces;

    JinjaTokens(SourceText source, int from) {
        this.source = source;
        this.text = source.content();
        this.end = from;
        advance();
    }

    /** The current token, which is empty at the end of the text. */
    String token() {
        return token;
    }

    int start() {
        return start;
    }

    /** Moves to the next token, and gives the one that was current. */
    String advance() {
        String taken = token;
        previousEnd = end;
        start = end;
        while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        end = endOfToken();
        token = text.substring(start, end);
        if (token.equals("{")) {
            braces++;
        } else if (token.equals("}") && braces > 0) {
            braces--;
        }
        return taken;
    }

    private int endOfToken() {
        if (start == text.length()) {
            return start;
        }
        char first = text.charAt(start);
        // Inside a map, "}}" is two closing braces and not the end of the tag.
        if (first == '}' && braces > 0) {
            return start + 1;
        }
        if (first == '\'' || first == '"') {
            return endOfString(first);
        }
        if (first >= '0' && first <= '9') {
            return endOfNumber();
        }
        if (isNameStart(first)) {
            int at = start + 1;
            while (at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)))) {
                at++;
            }
            return at;
        }
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                return start + symbol.length();
            }
        }
        return start + 1;
    }

    private int endOfNumber() {
        Matcher number = NUMBER.matcher(text).region(start, text.length());
        int last = number.lookingAt() ? number.end() : start + 1;
        // In rows.0.1, the digits are two places and not one real number.
        int point = text.substring(start, last).indexOf('.');
        return point > 0 && token.equals(".") ? start + point : last;
    }

    private int endOfString(char quote) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != quote) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= text.length()) {
            throw error("This quote is never closed.");
        }
        return at + 1;
    }

    private static boolean isNameStart(char first) {
        return first == '_' || Character.isLetter(first);
    }

    boolean atName() {
        return !token.isEmpty() && isNameStart(token.charAt(0));
    }

    boolean atNumber() {
        return !token.isEmpty() && token.charAt(0) >= '0' && token.charAt(0) <= '9';
    }

    boolean atString() {
        return token.startsWith("'") || token.startsWith("\"");
    }

    boolean at(String wanted) {
        return token.equals(wanted);
    }

    boolean atClose() {
        return CLOSERS.contains(token);
    }

    boolean accept(String wanted) {
        boolean found = at(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String wanted) {
        if (!accept(wanted)) {
            throw expected("'" + wanted + "'");
        }
    }

    /** Where the tag ends, which must be here. */
    int close(String closer) {
        if (!atClose() || !token.endsWith(closer)) {
            throw expected("'" + closer + "'");
        }
        return end;
    }

    String name() {
        if (!atName()) {
            throw expected("a name");
        }
        return advance();
    }

    /** Steps to the end of the tag. */
    void skip() {
        while (!atClose() && !token.isEmpty()) {
            advance();
        }
    }

    Span since(int from) {
        return new Span(from, previousEnd);
    }

    private DiagnosticException expected(String wanted) {
        return error("Jinja expects " + wanted + " here" + (token.isEmpty() ? ", where the text ends." : "."));
    }

    DiagnosticException error(String message) {
        return new DiagnosticException(source.position(start), message, "");
    }
}
