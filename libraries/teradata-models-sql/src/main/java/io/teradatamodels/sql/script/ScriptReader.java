package io.teradatamodels.sql.script;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Splits a script by BTEQ's rules. A request ends at a semicolon that is the last thing on its line, so a statement that
 * follows a semicolon on the same line belongs to the request before it.
 */
public final class ScriptReader {
    /** Commands that BTEQ also takes without their dot, and that no statement starts with. */
    private static final Set<String> BARE = Set.of("LOGON", "LOGOFF", "LOGMECH", "LOGDATA", "QUIT", "EXIT");
    /** Commands that end a request whose semicolon is missing. Another word after a dot may be a column. */
    private static final Set<String> INTERRUPTING = Set.of(
            "IF", "LOGON", "LOGOFF", "QUIT", "EXIT", "EXPORT", "IMPORT", "SET", "GOTO", "RUN", "REMARK", "ENDIF");

    private static final Set<String> CREATING = Set.of("CREATE", "REPLACE", "CM");
    /** A line that holds only one of these starts a request, and is no password. */
    private static final Set<String> VERBS = Set.of(
            "SEL",
            "SELECT",
            "BT",
            "UPDATE",
            "INSERT",
            "DELETE",
            "CREATE",
            "REPLACE",
            "MERGE",
            "DROP",
            "WITH",
            "DATABASE");

    // These read BTEQ's own commands, which are not SQL: a lone quote or two dashes may stand in a password or a file's
    // name.
    private static final Pattern PASSWORD = Pattern.compile("[^\\s./*-]\\S*");
    private static final Pattern CONTINUATION = Pattern.compile("[ \\t]-[ \\t]*\\n");
    private static final Pattern CLOSING_COMMENT = Pattern.compile("(;|\\s)\\s*(/\\*.*\\*/|--.*)\\s*$");
    private static final Pattern COMMAND = Pattern.compile("(\\.[ \\t]*)?([A-Za-z]\\w*)");
    private static final Pattern THEN = Pattern.compile("(?i)\\bTHEN\\b[ \\t]*");

    private static final int DEEPEST = 64;

    private final String text;
    private final List<Part> parts = new ArrayList<>();
    private final Deque<Block> blocks = new ArrayDeque<>();
    private int position;
    private int labels;
    private int nesting;

    /** An open .IF: the label that its last test jumps to when it fails, and the one after its .ENDIF. */
    private record Block(int start, String next, String end) {}

    private ScriptReader(String text) {
        this.text = text;
    }

    /** Refuses, with a {@link SqlSyntaxException}, a string, a comment or a block that is never closed. */
    public static List<Part> read(String text) {
        ScriptReader reader = new ScriptReader(text);
        while (reader.skipBlanks()) {
            reader.parts.add(reader.part());
        }
        if (!reader.blocks.isEmpty()) {
            throw broken(
                    reader.blocks.element().start(),
                    "This .IF has no .ENDIF.",
                    "Add one, or put its action after THEN.");
        }
        return List.copyOf(reader.parts);
    }

    private boolean skipBlanks() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || text.charAt(position) == ';')) {
            position++;
        }
        return position < text.length();
    }

    private Part part() {
        int start = position;
        boolean bteqComment = text.startsWith("*", start);
        if (bteqComment || SqlScanner.kindAt(text, start).isComment()) {
            position = bteqComment ? lineEnd(start) : afterQuoteOrComment(start);
            return new Part.Comment(new Span(start, position));
        }
        Matcher word = COMMAND.matcher(text).region(start, text.length());
        if (!word.lookingAt()
                || (word.group(1) == null && !BARE.contains(word.group(2).toUpperCase(Locale.ROOT)))) {
            return request();
        }
        String name = word.group(2).toUpperCase(Locale.ROOT);
        position = lineEnd(start);
        while (position < text.length()
                && isContinued(text.substring(start, position).stripTrailing())) {
            position = lineEnd(position + 1);
        }
        if (name.equals("IF") || name.equals("ELSEIF")) {
            return condition(start, word.end(), name);
        }
        if (name.equals("LOGON")) {
            passwordLine(text.substring(word.end(), position));
        }
        Span span = new Span(start, position);
        return switch (name) {
            case "ELSE" -> closeBranch(span, false);
            case "ENDIF" -> closeBranch(span, true);
            default ->
                new Part.Command(
                        span, name.equals("EXIT") ? "QUIT" : name, arguments(text.substring(word.end(), position)));
        };
    }

    /** A dash continues any command on the next line, and a comma continues the list of ERRORLEVEL. */
    private static boolean isContinued(String command) {
        return command.endsWith(" -") || (command.endsWith(",") && Strings.CI.contains(command, "SEVERITY"));
    }

    /** The rest of a command as one line, without the semicolon or the comment that ends it. */
    private static String arguments(String written) {
        String oneLine = CONTINUATION.matcher(written).replaceAll(" ");
        return StringUtils.stripEnd(
                CLOSING_COMMENT.matcher(oneLine).replaceFirst("").strip(), "; \t");
    }

    /** A logon that gives no password reads it from the next line. */
    private void passwordLine(String logon) {
        String next = position < text.length()
                ? text.substring(position + 1, lineEnd(position + 1)).strip()
                : "";
        String word = next.endsWith(";") ? StringUtils.chop(next) : next;
        if (!logon.contains(",")
                && PASSWORD.matcher(next).matches()
                && !VERBS.contains(word.toUpperCase(Locale.ROOT))) {
            position = lineEnd(position + 1);
        }
    }

    private Part condition(int start, int from, String name) {
        Matcher then = THEN.matcher(text).region(from, position);
        if (!then.find() || ++nesting > DEEPEST) {
            throw broken(
                    start,
                    "This ." + name + " has no THEN, or nests more than " + DEEPEST + " deep.",
                    "Write .IF ERRORCODE <> 0 THEN .QUIT 8");
        }
        String test = text.substring(from, then.start()).strip();
        Span line = new Span(start, position);
        boolean hasAction =
                !text.substring(then.end(), position).replace(';', ' ').isBlank();
        Part result = name.equals("IF") && hasAction
                ? ifWithAction(line, test, then.end())
                : openBranch(line, test, name.equals("ELSEIF"));
        nesting--;
        return result;
    }

    private Part ifWithAction(Span line, String test, int actionStart) {
        int afterGoto = actionStart + "GOTO".length();
        // After THEN, BTEQ takes GOTO without its dot.
        if (wordAt(actionStart).equals("GOTO")
                && afterGoto < line.end()
                && Character.isWhitespace(text.charAt(afterGoto))) {
            String label = StringUtils.strip(text.substring(afterGoto, line.end()), "; \t");
            return new Part.If(line, test, new Part.Command(line, "GOTO", label));
        }
        position = actionStart;
        Part action = part();
        return new Part.If(line.through(action.span()), test, action);
    }

    /** A branch of a block becomes a jump past it, which is taken when its test fails. */
    private Part openBranch(Span line, String test, boolean followsAnother) {
        if (followsAnother) {
            parts.add(closeBranch(line, false));
        } else {
            blocks.push(new Block(line.start(), "else_" + ++labels, "end_if_" + labels));
        }
        return new Part.If(
                line,
                "NOT (" + test + ")",
                new Part.Command(line, "GOTO", blocks.element().next()));
    }

    private Part closeBranch(Span span, boolean last) {
        if (blocks.isEmpty()) {
            throw broken(
                    span.start(),
                    "This command belongs to no .IF.",
                    "A block starts with .IF ... THEN on a line of its own.");
        }
        Block block = blocks.pop();
        if (last) {
            parts.add(new Part.Command(span, "LABEL", block.next()));
            return new Part.Command(span, "LABEL", block.end());
        }
        blocks.push(new Block(block.start(), "else_" + ++labels, block.end()));
        parts.add(new Part.Command(span, "GOTO", block.end()));
        return new Part.Command(span, "LABEL", block.next());
    }

    private Part request() {
        int start = position;
        String created = createdKind(start);
        // The bodies of these hold semicolons of their own.
        boolean macro = created.equals("MACRO") || created.equals("TRIGGER");
        boolean procedure = created.equals("PROCEDURE");
        int depth = 0;
        int end = start;
        boolean closed = false;
        BlockCounter body = new BlockCounter();
        int counted = start;
        while (position < text.length()) {
            char character = text.charAt(position);
            SqlScanner.Kind kind = SqlScanner.kindAt(text, position);
            if (character == '\n' && closed && procedure) {
                closed = body.isEndedBy(text.substring(counted, position));
                counted = position;
            }
            if (character == '\n' && (closed || commandFollows(procedure))) {
                break;
            } else if (kind.isComment()) {
                position = afterQuoteOrComment(position);
            } else if (character == ';') {
                closed = !macro || depth <= 0;
                position++;
            } else if (Character.isWhitespace(character)) {
                position++;
            } else {
                if (character == '(') {
                    depth++;
                } else if (character == ')') {
                    depth--;
                }
                position = kind.isQuoted() ? afterQuoteOrComment(position) : position + 1;
                end = position;
                closed = false;
            }
        }
        // What follows its last token is blanks, semicolons and comments, and the comments are parts of their own.
        position = end;
        return new Part.Request(new Span(start, end));
    }

    /** The word after CREATE or REPLACE, in upper case. It is empty for a request that starts otherwise. */
    private String createdKind(int start) {
        String verb = wordAt(start);
        if (!CREATING.contains(verb)) {
            return "";
        }
        int next = start + verb.length();
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        return wordAt(next);
    }

    private String wordAt(int start) {
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
            end++;
        }
        return text.substring(start, end).toUpperCase(Locale.ROOT);
    }

    private boolean commandFollows(boolean any) {
        String next = text.substring(position + 1, lineEnd(position + 1)).stripLeading();
        Matcher word = COMMAND.matcher(next);
        return next.startsWith(".")
                && word.lookingAt()
                && (any || INTERRUPTING.contains(word.group(2).toUpperCase(Locale.ROOT)));
    }

    private int afterQuoteOrComment(int start) {
        SqlScanner.Segment segment = SqlScanner.segmentAt(text, start);
        if (!segment.closed()) {
            String what = segment.kind().isQuoted() ? "quote" : "comment";
            throw broken(
                    start,
                    "This " + what + " is never closed.",
                    "End it with " + segment.kind().closer());
        }
        return segment.end();
    }

    private int lineEnd(int from) {
        int found = text.indexOf('\n', from);
        return found < 0 ? text.length() : found;
    }

    private static SqlSyntaxException broken(int offset, String message, String hint) {
        return new SqlSyntaxException(offset, ErrorCode.SYNTAX_ERROR, message, hint, true);
    }
}
