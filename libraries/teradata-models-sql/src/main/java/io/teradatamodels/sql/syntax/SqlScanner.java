package io.teradatamodels.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * Divides text into code, quotes and comments. It takes any text, such as a script, a template or half a statement, and never
 * fails. For the words and symbols of the code, use {@link Lexer}.
 */
public final class SqlScanner {
    public enum Kind {
        CODE("", ""),
        STRING("'", "'"),
        QUOTED_NAME("\"", "\""),
        /** Stops before its line break. */
        LINE_COMMENT("--", ""),
        BLOCK_COMMENT("/*", "*/");

        private final String opener;
        private final String closer;

        Kind(String opener, String closer) {
            this.opener = opener;
            this.closer = closer;
        }

        public String closer() {
            return closer;
        }

        public boolean isQuoted() {
            return this == STRING || this == QUOTED_NAME;
        }

        public boolean isComment() {
            return this == LINE_COMMENT || this == BLOCK_COMMENT;
        }
    }

    /**
     * A stretch of one kind, with its quotes or comment marks.
     *
     * @param closed false for a quote or comment that is still open at the end of the text, where it then ends
     */
    public record Segment(Kind kind, int start, int end, boolean closed) {
        public String of(String text) {
            return text.substring(start, end);
        }

        /** What stands between the quotes or comment marks. A doubled quote becomes one. */
        public String content(String text) {
            String inside = text.substring(start + kind.opener.length(), closed ? end - kind.closer.length() : end);
            return kind.isQuoted() && inside.contains(kind.closer)
                    ? inside.replace(kind.closer + kind.closer, kind.closer)
                    : inside;
        }
    }

    private SqlScanner() {}

    /** The segments in order. Together they are the whole text. */
    public static List<Segment> segments(String text) {
        List<Segment> segments = new ArrayList<>();
        int position = 0;
        while (position < text.length()) {
            Segment segment = segmentAt(text, position);
            segments.add(segment);
            position = segment.end();
        }
        return segments;
    }

    /** What starts at an offset that is not inside a quote or a comment. */
    public static Kind kindAt(String text, int offset) {
        return switch (text.charAt(offset)) {
            case '\'' -> Kind.STRING;
            case '"' -> Kind.QUOTED_NAME;
            case '-' -> text.startsWith(Kind.LINE_COMMENT.opener, offset) ? Kind.LINE_COMMENT : Kind.CODE;
            case '/' -> text.startsWith(Kind.BLOCK_COMMENT.opener, offset) ? Kind.BLOCK_COMMENT : Kind.CODE;
            default -> Kind.CODE;
        };
    }

    /** The segment that starts at an offset that is not inside a quote or a comment. Code runs up to the next of those. */
    public static Segment segmentAt(String text, int start) {
        Kind kind = kindAt(text, start);
        return switch (kind) {
            case CODE -> code(text, start);
            case STRING, QUOTED_NAME -> quoted(text, start, kind);
            case LINE_COMMENT -> lineComment(text, start);
            case BLOCK_COMMENT -> blockComment(text, start);
        };
    }

    private static Segment code(String text, int start) {
        int end = start + 1;
        while (end < text.length() && kindAt(text, end) == Kind.CODE) {
            end++;
        }
        return new Segment(Kind.CODE, start, end, true);
    }

    private static Segment quoted(String text, int start, Kind kind) {
        int end = start;
        // A doubled quote reads as one quote that closes and another that opens at once.
        while (text.startsWith(kind.opener, end)) {
            int closer = text.indexOf(kind.closer, end + 1);
            if (closer < 0) {
                return new Segment(kind, start, text.length(), false);
            }
            end = closer + 1;
        }
        return new Segment(kind, start, end, true);
    }

    private static Segment lineComment(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return new Segment(Kind.LINE_COMMENT, start, end, true);
    }

    private static Segment blockComment(String text, int start) {
        Kind kind = Kind.BLOCK_COMMENT;
        int closer = text.indexOf(kind.closer, start + kind.opener.length());
        if (closer < 0) {
            return new Segment(kind, start, text.length(), false);
        }
        return new Segment(kind, start, closer + kind.closer.length(), true);
    }
}
