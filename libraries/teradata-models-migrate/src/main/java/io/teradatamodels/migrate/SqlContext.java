package io.teradatamodels.migrate;

import io.teradatamodels.sql.syntax.SqlScanner;

/** Follows SQL that arrives in pieces, and tells whether it has stopped inside quotes or inside a comment. */
final class SqlContext {
    private SqlScanner.Kind inside = SqlScanner.Kind.CODE;

    boolean inQuotes() {
        return inside.isQuoted();
    }

    boolean inComment() {
        return inside.isComment();
    }

    /** Steps over one character, or over as much of a comment as the text holds, and gives the offset after that. */
    int step(String text, int at) {
        if (inComment()) {
            return skipComment(text, at);
        }
        SqlScanner.Kind starting = SqlScanner.kindAt(text, at);
        if (inQuotes()) {
            inside = starting == inside ? SqlScanner.Kind.CODE : inside;
            return at + 1;
        }
        inside = starting;
        return inComment() ? skipComment(text, at + 2) : at + 1;
    }

    private int skipComment(String text, int from) {
        String closer = inside == SqlScanner.Kind.LINE_COMMENT ? "\n" : inside.closer();
        int found = text.indexOf(closer, from);
        if (found < 0) {
            return text.length();
        }
        inside = SqlScanner.Kind.CODE;
        return found + closer.length();
    }
}
