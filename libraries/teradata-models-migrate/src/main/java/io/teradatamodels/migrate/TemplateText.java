package io.teradatamodels.migrate;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Builds a Velocity template out of SQL and directives, escaping only what a template would otherwise take for its own. */
public final class TemplateText {
    private enum PieceKind {
        SQL,
        DIRECTIVE,
        REFERENCE
    }

    private record Piece(PieceKind kind, StringBuilder text) {}

    private static final Pattern SPECIAL =
            Pattern.compile("\\\\+(?:[$#]|\\z)|\\$(?=[A-Za-z_{!]|\\z)|#(?=[A-Za-z_{@\\[]|\\z)");

    private final List<Piece> pieces = new ArrayList<>();
    private final SqlContext context = new SqlContext();

    /** A value as Velocity writes it: text, a number, a Boolean, or lists and maps of them. */
    public static String literal(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> literal(entry.getKey()) + ": " + literal(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(TemplateText::literal).collect(joining(", ", "[", "]"));
        } else if (value instanceof String text) {
            // Velocity reads a backslash and a u as the start of a character's code, even between single quotes.
            return "'" + text.replace("'", "''").replace("\\u", "\\u005cu") + "'";
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    /** A #config of entries that are Velocity already, on one line if they fit. */
    public static String config(List<String> entries) {
        String line = String.join(", ", entries);
        if (line.length() <= 100 && !line.contains("\n")) {
            return "#config({" + line + "})";
        }
        return "#config({\n    " + String.join(",\n    ", entries) + "\n})";
    }

    public static String todo(String reason) {
        return "#todo(" + literal(reason) + ")";
    }

    public TemplateText sql(String text) {
        for (int i = 0; i < text.length(); ) {
            i = context.step(text, i);
        }
        if (!pieces.isEmpty() && pieces.get(pieces.size() - 1).kind() == PieceKind.SQL) {
            pieces.get(pieces.size() - 1).text().append(text);
            return this;
        }
        return text.isEmpty() ? this : add(PieceKind.SQL, text);
    }

    /** A directive, or a reference such as {@code $name}. */
    public TemplateText code(String code) {
        return add(code.startsWith("$") ? PieceKind.REFERENCE : PieceKind.DIRECTIVE, code);
    }

    /** Adds a Velocity comment. Inside SQL's quotes it would be text, so there it is left out. */
    public TemplateText comment(String text) {
        return inQuotes()
                ? this
                : add(
                        PieceKind.DIRECTIVE,
                        "#* " + text.strip().replace("*#", "* #").replace("#*", "# *") + " *#");
    }

    public boolean inComment() {
        return context.inComment();
    }

    public boolean inQuotes() {
        return context.inQuotes();
    }

    private TemplateText add(PieceKind kind, String text) {
        pieces.add(new Piece(kind, new StringBuilder(text)));
        return this;
    }

    @Override
    public String toString() {
        StringBuilder template = new StringBuilder();
        SqlContext written = new SqlContext();
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            String text = piece.text().toString();
            String next = i + 1 < pieces.size()
                    ? StringUtils.left(pieces.get(i + 1).text().toString(), 2)
                    : "";
            switch (piece.kind()) {
                case SQL -> appendSql(text, written, next.isEmpty(), template);
                case REFERENCE -> appendReference(text, next, written, template);
                case DIRECTIVE -> appendDirective(text, next, template);
            }
        }
        return template.toString();
    }

    /** A reference gets braces where Velocity could not otherwise tell it from the SQL around it. */
    private static void appendReference(String reference, String next, SqlContext written, StringBuilder template) {
        boolean runsIntoNext = next.matches("(?s)[\\w(\\[|].*|\\.[A-Za-z_$#].*|\\.");
        boolean looksLikeProse = written.inQuotes() && reference.equals("$this");
        boolean followsWord =
                !template.isEmpty() && Character.isJavaIdentifierPart(template.charAt(template.length() - 1));
        boolean needsBraces = runsIntoNext || looksLikeProse || followsWord;
        template.append(needsBraces ? reference.replaceFirst("^\\$!?", "$0{") + "}" : reference);
    }

    private static void appendDirective(String directive, String next, StringBuilder template) {
        boolean needsBraces = directive.matches("#\\w+") && next.matches("(?s)[\\w(].*");
        template.append(needsBraces ? "#{" + directive.substring(1) + "}" : directive);
    }

    private static void appendSql(String text, SqlContext written, boolean last, StringBuilder template) {
        Matcher special = SPECIAL.matcher(text);
        int at = 0;
        while (at < text.length()) {
            if (!written.inComment() && looksLikeTemplate(text, at, special, written)) {
                String signs = text.charAt(at) == '\\' ? special.group() : text.substring(at, at + 1);
                template.append(signs.startsWith("\\") || written.inQuotes() ? verbatim(signs) : "\\" + signs);
                at += signs.length();
                continue;
            }
            boolean continuesComment = written.inComment();
            int end = written.step(text, at);
            String part = text.substring(at, end);
            // Our templates ignore directives inside an SQL comment. So if a comment holds one, its text is written
            // verbatim, which hides that it is a comment.
            boolean holdsDirective = continuesComment || (written.inComment() && !last);
            template.append(holdsDirective && StringUtils.containsAny(part, "'\"$#\\-/") ? verbatim(part) : part);
            at = end;
        }
    }

    private static boolean looksLikeTemplate(String text, int at, Matcher special, SqlContext written) {
        if ("\\$#".indexOf(text.charAt(at)) < 0) {
            return false;
        }
        boolean opensVelocityComment = !written.inQuotes() && (text.startsWith("##", at) || text.startsWith("#*", at));
        return special.region(at, text.length()).lookingAt() || opensVelocityComment;
    }

    private static String verbatim(String text) {
        return "#[[" + text.replace("]]#", "]] #") + "]]#";
    }
}
