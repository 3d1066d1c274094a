package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Puts the values of vars into a script. A value stays one piece of text: it cannot end its quotes, its statement or its line. */
final class Substitution {
    /** Its groups are a backslash that keeps the text as it is, a name in braces, that name's default, and a bare name. */
    private static final Pattern VARIABLE =
            Pattern.compile("(\\\\)?\\$(?:\\{(run\\.date|\\w++)(?::?-([^}\\n]*+))?}|(run\\.date\\b|[A-Za-z_]\\w*+))");

    /** A name in capitals that is not one of Teradata's own, and not a currency format such as $ZZ9. */
    private static final Pattern LIKELY_VARIABLE = Pattern.compile("(?!TD_|PATH$|[Z9GD]+$)[A-Z_][A-Z0-9_]+");

    private static final Pattern LOGON_FILE_LINE = Pattern.compile("(?i)\\s*\\.\\s*RUN\\b.*(LOGON|LOGIN|CRED|PASSW).*");

    private final Map<String, String> values;
    private final Problems problems;
    /** A var with no value is reported only where it first stands. */
    private final Set<String> reported = new HashSet<>();

    private final Set<String> used = new TreeSet<>();

    Substitution(Map<String, String> values, Problems problems) {
        this.values = values;
        this.problems = problems;
    }

    /** The names of the vars that the texts so far have asked for. */
    Set<String> used() {
        return used;
    }

    EditedText apply(EditedText script) {
        String text = script.text();
        List<EditedText.Replaced> edits = new ArrayList<>();
        Iterator<SqlScanner.Segment> segments = segments(text).iterator();
        SqlScanner.Segment around = new SqlScanner.Segment(SqlScanner.Kind.CODE, 0, 0, true);
        for (Matcher found = VARIABLE.matcher(text); found.find(); ) {
            while (around.end() <= found.start()) {
                around = segments.next();
            }
            SqlScanner.Kind place = around.kind();
            if (!place.isComment()) {
                MatchResult variable = found.toMatchResult();
                Position position = script.position(found.start());
                problems.attempt(() -> replacement(text, variable, place, position))
                        .orElse(Optional.empty())
                        .ifPresent(value ->
                                edits.add(new EditedText.Replaced(new Span(variable.start(), variable.end()), value)));
            }
        }
        return script.edit(edits);
    }

    /** The quotes and comments of the script. Those of a command end with its line, since a command is not SQL. */
    private static List<SqlScanner.Segment> segments(String text) {
        List<SqlScanner.Segment> segments = new ArrayList<>();
        List<Part> parts;
        try {
            parts = ScriptReader.read(text);
        } catch (SqlSyntaxException reportedWhenItIsRead) {
            return SqlScanner.segments(text);
        }
        int covered = 0;
        for (Part part : parts) {
            int start = Math.max(covered, part.span().start());
            if (part instanceof Part.Comment) {
                segments.add(new SqlScanner.Segment(
                        SqlScanner.Kind.LINE_COMMENT, start, part.span().end(), true));
            } else if (start < part.span().end()) {
                for (SqlScanner.Segment inner :
                        SqlScanner.segments(text.substring(start, part.span().end()))) {
                    // In a path, a slash and a star or two dashes start no comment.
                    boolean inPath = part instanceof Part.Command
                            && inner.kind().isComment()
                            && !Character.isWhitespace(text.charAt(start + inner.start() - 1));
                    segments.add(new SqlScanner.Segment(
                            inPath ? SqlScanner.Kind.CODE : inner.kind(),
                            start + inner.start(),
                            start + inner.end(),
                            true));
                }
            }
            covered = Math.max(covered, part.span().end());
        }
        segments.add(new SqlScanner.Segment(SqlScanner.Kind.LINE_COMMENT, covered, text.length(), true));
        return segments;
    }

    private Optional<String> replacement(String text, MatchResult variable, SqlScanner.Kind place, Position position) {
        if (variable.group(1) != null) {
            return Optional.of(variable.group().substring(1));
        }
        String line = lineAround(text, variable.start());
        boolean bare = variable.group(2) == null;
        String name = bare ? variable.group(4) : variable.group(2);
        if (bare
                && variable.start() > 0
                && Character.isJavaIdentifierPart(text.charAt(variable.start() - 1))
                && !values.containsKey(name)) {
            return Optional.empty();
        }
        used.add(name);
        String value = values.containsKey(name) ? values.get(name) : variable.group(3);
        if (value != null) {
            return Optional.of(placed(name, value, place, text, variable, position));
        }
        if (LOGON_FILE_LINE.matcher(line).matches()) {
            return Optional.empty();
        }
        if (reported.contains(name)) {
            return Optional.empty();
        }
        String fix = "Give it a value under vars in project.yml, or with -Dteradata.vars='{" + name + ": ...}'.";
        if (!bare || LIKELY_VARIABLE.matcher(name).matches()) {
            reported.add(name);
        }
        if (!bare) {
            throw new DiagnosticException(position, "The var '" + name + "' has no value.", fix);
        }
        if (LIKELY_VARIABLE.matcher(name).matches()) {
            throw new DiagnosticException(
                    position,
                    "$" + name + " looks like a variable, and there is no such var.",
                    fix + " For the text itself, write \\$" + name + ".");
        }
        return Optional.empty();
    }

    private static String lineAround(String text, int offset) {
        int end = text.indexOf('\n', offset);
        return text.substring(text.lastIndexOf('\n', offset) + 1, end < 0 ? text.length() : end);
    }

    private static String placed(
            String name, String value, SqlScanner.Kind place, String text, MatchResult variable, Position position) {
        String line = lineAround(text, variable.start()).stripLeading();
        boolean inCommand = line.startsWith(".");
        if (place.isQuoted() && !(inCommand && StringUtils.containsAny(value, '\n', '\r'))) {
            return value.replace(place.closer(), place.closer().repeat(2));
        }
        String before = text.substring(Math.max(0, variable.start() - 1), variable.start());
        String after = text.substring(variable.end(), Math.min(text.length(), variable.end() + 1));
        // 1 - -5 must not become a comment.
        String spaced = !inCommand && before.equals("-") && value.startsWith("-") ? " " + value : value;
        boolean startsCommand =
                line.startsWith(variable.group()) && Strings.CS.startsWithAny(value.stripLeading(), ".", "*");
        boolean joinsIntoComment = !inCommand
                && Strings.CS.containsAny(
                        StringUtils.right(spaced, 1) + after + " " + before + StringUtils.left(spaced, 1), "--", "/*");
        if (startsCommand || joinsIntoComment || !staysInPlace(value, inCommand)) {
            throw new DiagnosticException(
                    position,
                    "The value of '" + name + "' would change the script around it.",
                    "Outside quotes, a value may hold no semicolon, comment, line break or command, and must close its own quotes and parentheses.");
        }
        return spaced;
    }

    private static boolean staysInPlace(String value, boolean inCommand) {
        if (StringUtils.containsAny(value, '\n', '\r')) {
            return false;
        }
        if (inCommand) {
            return StringUtils.containsNone(value, ';');
        }
        int depth = 0;
        for (SqlScanner.Segment segment : SqlScanner.segments(value)) {
            if (segment.kind().isComment() || !segment.closed()) {
                return false;
            }
            String code = segment.kind().isQuoted() ? "" : segment.of(value);
            for (int i = 0; i < code.length(); i++) {
                char character = code.charAt(i);
                depth += character == '(' ? 1 : 0;
                depth -= character == ')' ? 1 : 0;
                if (character == ';' || depth < 0) {
                    return false;
                }
            }
        }
        return depth == 0;
    }
}
