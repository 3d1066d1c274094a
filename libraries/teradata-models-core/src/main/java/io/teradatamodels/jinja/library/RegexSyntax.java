package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;

/** Turns a regular expression of Python into Java's. Java takes no underscore in a group's name, so named groups become numbered ones. */
final class RegexSyntax {
    static final int IGNORECASE = 2;
    static final int MULTILINE = 8;
    static final int DOTALL = 16;
    static final int UNICODE = 32;
    static final int VERBOSE = 64;
    static final int ASCII = 256;

    private static final Pattern REPETITION = Pattern.compile("\\{(?:\\d+|\\d*,\\d*)}");
    private static final Pattern NAMED = Pattern.compile("\\(\\?P(?:<(\\w+)>|=(\\w+)\\))");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([aiLmsux]+)\\)");

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private int flags;
    private int at;
    private int groups;

    private RegexSyntax(String source, int flags) {
        this.source = source;
        this.flags = flags;
    }

    static Regex compile(String source, int flags) {
        RegexSyntax syntax = new RegexSyntax(source, flags);
        while (syntax.at < source.length()) {
            syntax.step();
        }
        try {
            return new Regex(source, Pattern.compile(syntax.out.toString(), syntax.javaFlags()), syntax.names);
        } catch (PatternSyntaxException invalid) {
            throw error("This regular expression is not valid: " + invalid.getDescription() + ".");
        }
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int javaFlags() {
        int java = Pattern.UNIX_LINES;
        java |= has(IGNORECASE) ? Pattern.CASE_INSENSITIVE : 0;
        java |= has(MULTILINE) ? Pattern.MULTILINE : 0;
        java |= has(DOTALL) ? Pattern.DOTALL : 0;
        return has(ASCII) ? java : java | Pattern.UNICODE_CHARACTER_CLASS;
    }

    private void step() {
        char character = source.charAt(at);
        if (has(VERBOSE) && character == '#') {
            at = (source + "\n").indexOf('\n', at);
        } else if (has(VERBOSE) && Character.isWhitespace(character)) {
            at++;
        } else {
            switch (character) {
                case '\\' -> escape(false);
                case '[' -> characterClass();
                case '(' -> group();
                case '{' -> repetition();
                default -> out.append(source.charAt(at++));
            }
        }
    }

    private void escape(boolean inClass) {
        String escape = StringUtils.mid(source, at, 2);
        at += escape.length();
        out.append(
                switch (escape) {
                    case "\\Z" -> "\\z";
                    case "\\v" -> "\\x0b";
                    case "\\b" -> inClass ? "\\x08" : escape;
                    case "\\0" -> "\\00";
                    default -> escape;
                });
    }

    /** To Python, a bracket or two ampersands inside a class are plain characters. */
    private void characterClass() {
        int first = source.startsWith("[^", at) ? at + 2 : at + 1;
        out.append(source, at, first);
        at = first;
        while (at < source.length() && (at == first || source.charAt(at) != ']')) {
            char character = source.charAt(at);
            if (character == '\\') {
                escape(true);
            } else {
                out.append("[]&".indexOf(character) >= 0 ? "\\" : "").append(character);
                at++;
            }
        }
    }

    private Matcher here(Pattern pattern) {
        return pattern.matcher(source).region(at, source.length());
    }

    private void group() {
        Matcher named = here(NAMED);
        Matcher inline = here(FLAGS);
        if (named.lookingAt()) {
            if (named.group(1) != null) {
                names.put(named.group(1), ++groups);
            }
            out.append(named.group(1) != null ? "(" : "(?:\\" + names.get(named.group(2)) + ")");
            at = named.end();
        } else if (inline.lookingAt()) {
            inline.group(1)
                    .chars()
                    .forEach(letter -> flags |= flag(Character.toString(letter).toUpperCase(Locale.ROOT))
                            .orElse(0));
            at = inline.end();
        } else if (source.startsWith("(?#", at)) {
            at = (source + ")").indexOf(')', at) + 1;
        } else {
            groups += source.startsWith("(?", at) ? 0 : 1;
            out.append(source.charAt(at++));
        }
    }

    /** To Python, a brace that starts no repetition is a plain character. */
    private void repetition() {
        Matcher repetition = here(REPETITION);
        boolean found = repetition.lookingAt();
        out.append(found ? repetition.group().replace("{,", "{0,") : "\\{");
        at = found ? repetition.end() : at + 1;
    }

    static Optional<Integer> flag(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "I", "IGNORECASE" -> IGNORECASE;
                    case "M", "MULTILINE" -> MULTILINE;
                    case "S", "DOTALL" -> DOTALL;
                    case "U", "UNICODE" -> UNICODE;
                    case "X", "VERBOSE" -> VERBOSE;
                    case "A", "ASCII" -> ASCII;
                    default -> null;
                });
    }
}
