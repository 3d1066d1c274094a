package io.teradatamodels.sql.syntax;

/**
 * A word, literal or symbol of SQL text.
 *
 * @param text a word or number as written; a quoted name or string without its quotes and escapes; the digits of a
 *     hexadecimal literal
 * @param keyword a word in upper case, or a symbol; empty for the other kinds, which are never keywords
 */
public record Token(Kind kind, String text, String keyword, Span span) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        /** {@code '0A'XB}, {@code '0A'XC}, {@code '0A'XI} and their variants. The span includes the suffix. */
        HEXADECIMAL,
        SYMBOL,
        /** Follows the last token. */
        END
    }

    public boolean is(String wordOrSymbol) {
        return keyword.equals(wordOrSymbol);
    }

    /** Whether it may be a name. */
    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }
}
