package io.teradatamodels.editor.text;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Language;
import io.teradatamodels.sql.syntax.SqlScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells a file's template tags from its SQL. The template engines stop at the first error, and a file that is being typed nearly
 * always has one, so this takes any text.
 */
public final class TemplateTags {
    /** What a character belongs to. */
    public enum Layer {
        SQL,
        SQL_STRING,
        COMMENT,
        TAG,
        TAG_STRING
    }

    /** A directive, a call or a variable. It {@code writes} unless it only steers the template. */
    public record Tag(Place place, String name, boolean writes) {}

    private static final Set<String> SILENT = Set.of(
            "if", "elseif", "else", "end", "foreach", "set", "config", "macro", "do", "log", "capture", "break",
            "return", "fail", "todo");
    private static final Pattern DIRECTIVE = Pattern.compile("#@?\\{?([A-Za-z]\\w*+)}?");
    private static final Pattern VARIABLE = Pattern.compile("\\$!?\\{?([A-Za-z]\\w*+)(?:\\.\\w++)*+}?");
    private static final Pattern FIRST_WORD = Pattern.compile("\\w+");

    private final Document document;
    private final String text;
    private final Layer[] layers;
    private final List<Tag> tags = new ArrayList<>();

    public TemplateTags(Document document) {
        this.document = document;
        this.text = document.text();
        this.layers = new Layer[text.length() + 1];
        Arrays.fill(layers, Layer.SQL);
        if (isJinja()) {
            scanJinja();
        } else if (isScript()) {
            scanScript();
        } else {
            scanVelocity();
        }
        scanSql();
    }

    public boolean isJinja() {
        return Language.isJinja(Position.startOf(document.name()));
    }

    public boolean isScript() {
        return BteqScript.isFileName(document.name());
    }

    public Layer layer(int offset) {
        return layers[offset];
    }

    public List<Tag> all() {
        return tags;
    }

    /** The tag that holds a character. */
    public Optional<Tag> at(int offset) {
        return tags.stream()
                .filter(tag ->
                        tag.place().start() <= offset && offset < tag.place().end())
                .findFirst();
    }

    /** BTEQ's commands and comment lines are no SQL, and an apostrophe in one starts no string. */
    private void scanScript() {
        boolean betweenRequests = true;
        for (int start = 0; start < text.length(); start = document.endOfLine(start) + 1) {
            String line = text.substring(start, document.endOfLine(start)).strip();
            if (betweenRequests && (line.startsWith(".") || line.startsWith("*"))) {
                mark(start, document.endOfLine(start), Layer.COMMENT);
            } else if (!line.isEmpty() && !line.startsWith("--") && !line.endsWith("*/")) {
                betweenRequests = line.endsWith(";");
            }
        }
    }

    private void scanJinja() {
        int at = text.indexOf('{');
        while (at >= 0) {
            int next = at + 1;
            if (text.startsWith("{#", at)) {
                next = mark(at, after("#}", at + 2), Layer.COMMENT);
            } else if (text.startsWith("{{", at) || text.startsWith("{%", at)) {
                boolean prints = text.startsWith("{{", at);
                next = endOfCode(at + 2, prints ? "}}" : "%}");
                Matcher word = FIRST_WORD.matcher(text).region(at, next);
                String name = word.find() ? word.group() : "";
                addTag(at, next, name, prints && !SILENT.contains(name));
            }
            at = text.indexOf('{', next);
        }
    }

    private void scanVelocity() {
        boolean quoted = false;
        int at = 0;
        while (at < text.length()) {
            quoted ^= text.charAt(at) == '\'';
            int afterComment = quoted ? at : skipComment(at);
            at = afterComment > at ? afterComment : Math.max(at + 1, skipTag(at));
        }
    }

    private int skipComment(int at) {
        if (SqlScanner.kindAt(text, at).isComment()) {
            return SqlScanner.segmentAt(text, at).end();
        }
        if (at > 0 && Character.isLetterOrDigit(text.charAt(at - 1))) {
            return at;
        }
        if (text.startsWith("##", at)) {
            return mark(at, document.endOfLine(at), Layer.COMMENT);
        }
        return text.startsWith("#*", at) ? mark(at, after("*#", at + 2), Layer.COMMENT) : at;
    }

    private int skipTag(int at) {
        char sign = text.charAt(at);
        if (sign != '#' && sign != '$') {
            return at;
        }
        Matcher start = (sign == '#' ? DIRECTIVE : VARIABLE).matcher(text).region(at, text.length());
        if (!start.lookingAt()) {
            return at;
        }
        String name = start.group(1);
        boolean steers = sign == '#' && SILENT.contains(name);
        boolean mayHaveBlank = steers && !name.equals("end") && !name.equals("else");
        int open = mayHaveBlank && text.startsWith(" (", start.end()) ? start.end() + 1 : start.end();
        int end = text.startsWith("(", open) ? endOfCode(open + 1, ")") : start.end();
        addTag(at, end, name, !steers);
        return end;
    }

    /** Code that is never closed ends with its first line. */
    private int endOfCode(int start, String closer) {
        int depth = 0;
        int at = start;
        while (at < text.length()) {
            char character = text.charAt(at);
            if (depth <= 0 && text.startsWith(closer, at)) {
                return at + closer.length();
            }
            if ("({".indexOf(character) >= 0) {
                depth++;
            } else if (")}".indexOf(character) >= 0) {
                depth--;
            }
            at = isQuote(character) ? after(String.valueOf(character), at + 1) : at + 1;
        }
        return document.endOfLine(start);
    }

    private void addTag(int start, int end, String name, boolean writes) {
        tags.add(new Tag(document.place(start, end), name, writes));
        mark(start, end, Layer.TAG);
        int at = start;
        while (at < end) {
            char character = text.charAt(at);
            at = isQuote(character)
                    ? mark(at, Math.min(end, after(String.valueOf(character), at + 1)), Layer.TAG_STRING)
                    : at + 1;
        }
    }

    private void scanSql() {
        StringBuilder sql = new StringBuilder(text);
        for (int at = 0; at < text.length(); at++) {
            if (layers[at] != Layer.SQL && text.charAt(at) != '\n') {
                sql.setCharAt(at, ' ');
            }
        }
        for (SqlScanner.Segment segment : SqlScanner.segments(sql.toString())) {
            if (segment.kind().isComment() || segment.kind() == SqlScanner.Kind.STRING) {
                Layer layer = segment.kind().isComment() ? Layer.COMMENT : Layer.SQL_STRING;
                IntStream.range(segment.start(), segment.end())
                        .filter(at -> layers[at] == Layer.SQL)
                        .forEach(at -> layers[at] = layer);
            }
        }
    }

    private static boolean isQuote(char character) {
        return character == '\'' || character == '"';
    }

    private int after(String closer, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }

    private int mark(int start, int end, Layer layer) {
        Arrays.fill(layers, start, end, layer);
        return end;
    }
}
