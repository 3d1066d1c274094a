package io.teradatamodels.template;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Reference;
import io.teradatamodels.sql.syntax.SqlParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps SQL as SQL. Before Velocity sees a template, each {@code $} and {@code #} that is not template is swapped for a
 * character that means nothing to it, and afterwards swapped back. The text keeps its length, so positions hold.
 */
final class Shield {
    private static final char DOLLAR = '\uE000';
    private static final char HASH = '\uE001';
    private static final char BACKSLASH = '\uE002';
    private static final char NOTHING = '\uE003';
    private static final Set<String> BARE = Set.of("else", "end", "stop", "break");
    private static final Pattern DIRECTIVE = Pattern.compile("#@?(?:\\{(\\w+)}|([A-Za-z_]\\w*))([ \\t]*\\()?");
    private static final Pattern REFERENCE = Pattern.compile("\\$!?(\\{)?([A-Za-z_]\\w*)");
    private static final Pattern CURRENCY_FORMAT = Pattern.compile("[Zz9]+|[ZG][ZG9D]*");
    private static final Pattern MEMBER = Pattern.compile("\\.[A-Za-z_]\\w*");
    private static final Pattern DECLARATION = Pattern.compile(
            "#\\{?(?:set|foreach|define|capture)}?\\s*\\(\\s*\\$!?\\{?(\\w+)|#\\{?macro}?\\s*\\([^\\n]*");

    private final SourceText source;
    private final String text;
    private final char[] shielded;
    private final Set<String> callable;
    private final Set<String> declared = new HashSet<>();
    private final List<Reference> references = new ArrayList<>();

    /** {@code callable} names every directive and macro. */
    Shield(SourceText source, Set<String> callable) {
        this.source = source;
        this.text = source.content();
        this.shielded = text.toCharArray();
        this.callable = callable;
        DECLARATION
                .matcher(text)
                .results()
                .forEach(found ->
                        REFERENCE.matcher(found.group()).results().forEach(name -> declared.add(name.group(2))));
        sql(0, text.length(), false);
    }

    String text() {
        return new String(shielded);
    }

    /** The refs and sources with literal names, in every branch. */
    List<Reference> references() {
        return references;
    }

    static String restore(String rendered) {
        return StringUtils.remove(
                rendered.replace(DOLLAR, '$').replace(HASH, '#').replace(BACKSLASH, '\\'), NOTHING);
    }

    /** Gives each stretch of shielded text that survives, restored, with its offset. */
    static void forEachKept(String text, BiConsumer<String, Integer> action) {
        int offset = 0;
        for (String kept : StringUtils.splitPreserveAllTokens(text, NOTHING)) {
            if (!kept.isEmpty()) {
                action.accept(restore(kept), offset);
            }
            offset += kept.length() + 1;
        }
    }

    /** Scans SQL: a whole template, or the inside of a double-quoted Velocity string. */
    private void sql(int start, int end, boolean nested) {
        char quote = 0;
        for (int i = start; i < end; ) {
            char character = text.charAt(i);
            if (character == '\\' && i + 1 < end && "$#".indexOf(text.charAt(i + 1)) >= 0) {
                shielded[i] = NOTHING;
                i = hide(i + 1, i + 2);
            } else if (character == '\\'
                    && text.startsWith("\\", i + 1)
                    && text.substring(i, Math.min(end, i + 16)).matches("(?s)\\\\+[$#].*")) {
                i = hide(i, i + 1);
            } else if (quote == 0 && (text.startsWith("--", i) || text.startsWith("/*", i))) {
                i = hide(i, Math.min(end, after(character == '-' ? "\n" : "*/", i + 2)));
            } else if (character == '#') {
                i = hash(i, end, nested || quote != 0);
            } else if (character == '$') {
                i = dollar(i, end, quote == '\'');
            } else {
                quote = character == quote
                        ? 0
                        : quote == 0 && (character == '\'' || character == '"') ? character : quote;
                i++;
            }
        }
    }

    private int hash(int at, int end, boolean quoted) {
        boolean inWord = isInWord(at);
        if (!quoted
                && (text.startsWith("#*", at)
                        || (text.startsWith("##", at)
                                && !(inWord && at + 2 < end && Character.isLetterOrDigit(text.charAt(at + 2)))))) {
            boolean block = text.startsWith("#*", at);
            if (block && text.indexOf("*#", at + 2) < 0) {
                return hide(at, at + 1);
            }
            // Velocity would drop the comment's line break too, and join the words around it.
            int stop = Math.min(end, after(block ? "*#" : "\n", at + 2));
            IntStream.range(at, stop).filter(i -> shielded[i] != '\n').forEach(i -> shielded[i] = NOTHING);
            return stop;
        }
        if (text.startsWith("#[[", at) && text.indexOf("]]#", at) > 0) {
            return Math.min(end, after("]]#", at));
        }
        Matcher directive = DIRECTIVE.matcher(text).region(at, end);
        if (!directive.lookingAt()) {
            return hide(at, at + 1);
        }
        String name = requireNonNullElse(directive.group(1), directive.group(2));
        boolean called = directive.group(3) != null;
        if (BARE.contains(name)) {
            return directive.end() - StringUtils.length(directive.group(3));
        }
        if (called && callable.contains(name)) {
            int stop = arguments(directive.end() - 1, end);
            Reference.parse(name + text.substring(directive.end() - 1, stop)).ifPresent(references::add);
            return stop;
        }
        if (called && !quoted && !inWord && directive.group(3).length() == 1) {
            throw new DiagnosticException(
                    source.position(at),
                    "There is no macro or directive #" + name + ".",
                    Suggestions.hint(name, callable, "Define it in src/main/macros, or write \\# for a plain #."));
        }
        return hide(at, at + 1);
    }

    private int dollar(int at, int end, boolean inString) {
        Matcher reference = REFERENCE.matcher(text).region(at, end);
        if (!reference.lookingAt()) {
            return hide(at, at + 1);
        }
        String name = reference.group(2);
        boolean builtIn = Templates.VARIABLES.contains(name) && text.startsWith(".", reference.end());
        boolean sql = isInWord(at)
                || name.equalsIgnoreCase("path")
                || name.toUpperCase(Locale.ROOT).startsWith("TD_")
                || (inString && CURRENCY_FORMAT.matcher(name).matches());
        if (sql && reference.group(1) == null && !builtIn && !declared.contains(name)) {
            return hide(at, at + 1);
        }
        int position = reference.end();
        for (Matcher member = MEMBER.matcher(text); member.region(position, end).lookingAt(); ) {
            position = text.startsWith("(", member.end()) ? arguments(member.end(), end) : member.end();
            if (name.equals("project")) {
                Reference.parse(text.substring(member.start() + 1, position)).ifPresent(references::add);
            }
        }
        return position;
    }

    /** Steps over Velocity's own syntax, from an opening parenthesis to past the one that closes it. */
    private int arguments(int open, int end) {
        int depth = 0;
        for (int i = open; i < end; i++) {
            char character = text.charAt(i);
            if (character == '\'' || character == '"') {
                int close = text.indexOf(character, i + 1);
                while (close > 0 && close + 1 < end && text.charAt(close + 1) == character) {
                    close = text.indexOf(character, close + 2);
                }
                if (close < 0 || close >= end) {
                    break;
                }
                if (character == '"') {
                    sql(i + 1, close, true);
                }
                i = close;
            } else if (text.startsWith("$project.", i)) {
                i = dollar(i, end, false) - 1;
            } else if (character == '(' && ++depth > SqlParser.MAXIMUM_NESTING) {
                throw new DiagnosticException(
                        source.position(i),
                        "This expression nests more than " + SqlParser.MAXIMUM_NESTING + " deep.",
                        "Split it with #set.");
            } else if (character == ')' && --depth == 0) {
                return i + 1;
            }
        }
        throw new DiagnosticException(
                source.position(open), "This '(' is never closed.", "Close it, and every quote inside it.");
    }

    private boolean isInWord(int at) {
        return at > 0
                && (Character.isLetterOrDigit(text.charAt(at - 1)) || text.charAt(at - 1) == '_')
                && !text.substring(Math.max(0, at - 5), at).matches("(?s).*#(else|end)");
    }

    private int after(String closer, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }

    private int hide(int start, int end) {
        for (int i = start; i < end; i++) {
            shielded[i] = shielded[i] == '$'
                    ? DOLLAR
                    : shielded[i] == '#' ? HASH : shielded[i] == '\\' ? BACKSLASH : shielded[i];
        }
        return end;
    }
}
