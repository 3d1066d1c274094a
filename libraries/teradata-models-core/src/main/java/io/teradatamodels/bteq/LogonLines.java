package io.teradatamodels.bteq;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.SourceText;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Takes the logons out of a script's text, so that no later step can print or store a password. Line numbers stay as they are. */
public final class LogonLines {
    private static final String BLANKS = "[ \\t]*+";

    /** The command at the start of a line or after THEN. Without its dot it must have a logon's form, since GRANT LOGON is SQL. */
    private static final Pattern COMMAND = Pattern.compile(
            "(?i)(?:^|\\bTHEN\\b)" + BLANKS
                    + "(?:\\.[ \\t]*+(LOGON|LOGDATA|CONNECTSTRING)\\b|(LOGON(?=[ \\t]++(?!ON\\b)[^\\s/,]++[ \\t]*+[/,])|LOGDATA(?=[ \\t]++\\S*[=@])))");

    /** A logon that was commented out still holds a password. */
    private static final Pattern ELSEWHERE = Pattern.compile(
            "(?i)(?<![\\w\"}])(?:\\.[ \\t]*+(?:LOGON|LOGDATA)[ \\t]|LOGON[ \\t]++[^\\s/,]++/[^\\s,]++[ \\t]*+,).*?(?=\\*/|\\r?$)");

    /** A shell variable that stands for a whole logon. */
    private static final Pattern VARIABLE =
            Pattern.compile("(?i)" + BLANKS + "\\$\\{?\\w*(?:LOGON|LOGIN|CONNECT)\\w*+}?[\\s;]*+");

    private static final Pattern PASSWORD = Pattern.compile(
            "(?i)(?!(?:SEL|SELECT|BT|UPDATE|INSERT|DELETE|CREATE|REPLACE|MERGE|DROP|WITH|DATABASE|LOGOFF|QUIT|EXIT|ET|COMMIT|ROLLBACK|INS|UPD|DEL|CT|USING|LOCK|LOCKING|COLLECT|CALL|EXEC|ALTER|GRANT);?$|--|/\\*|\\.[A-Z]+;?$)\\S+");

    /** What is left of a logon. The comma tells the reader that no password follows on the next line. */
    private static final String EMPTIED = ".LOGON ,";

    /** A byte order mark, in text that was read byte by byte. */
    private static final String UTF8_MARK = "\u00EF\u00BB\u00BF";

    private static final Pattern VARIABLE_NAME = Pattern.compile("\\$\\{?(\\w++)");

    private LogonLines() {}

    /** The vars that stand in the place of a password, or of a whole logon, in some scripts, and nowhere else in them. */
    public static Set<String> passwordVariables(List<String> scripts) {
        Set<String> passwords = new HashSet<>();
        Set<String> others = new HashSet<>();
        for (String script : scripts) {
            String safe = remove(script);
            Set<String> kept = safe.lines().collect(toSet());
            others.addAll(variablesIn(safe));
            script.lines()
                    .filter(line -> !kept.contains(line))
                    .forEach(line -> passwords.addAll(variablesIn(passwordPart(line))));
        }
        passwords.removeAll(others);
        return passwords;
    }

    /** A logon is {@code host/user,password,account}. */
    private static String passwordPart(String line) {
        if (line.contains(",") && COMMAND.matcher(line).find()) {
            return line.split(",", -1)[1];
        }
        return line.contains("/") ? "" : line;
    }

    private static List<String> variablesIn(String text) {
        return VARIABLE_NAME
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    public static SourceText remove(SourceText script) {
        return new SourceText(script.start(), remove(script.content()));
    }

    /** A script with no logon is given back as it is. */
    public static String remove(String script) {
        String plain = Strings.CS
                .removeStart(StringUtils.removeStart(script, '\uFEFF'), UTF8_MARK)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        String[] lines = plain.split("\n", -1);
        boolean inComment = false;
        boolean betweenRequests = true;
        int next = 0;
        while (next < lines.length) {
            String line = lines[next];
            Matcher command = COMMAND.matcher(line);
            int first = next++;
            if (command.find()) {
                String name = Objects.requireNonNullElse(command.group(1), command.group(2));
                String closer = inComment && line.contains("*/") ? line.substring(line.lastIndexOf("*/")) : "";
                lines[first] = emptied(line, command, name) + closer;
                next = emptyWhatFollows(lines, next, name, line);
            } else if (betweenRequests && VARIABLE.matcher(line).matches()) {
                lines[first] = EMPTIED;
            } else {
                lines[first] = ELSEWHERE.matcher(line).replaceAll(found -> replacement(line, found));
            }
            int opens = lines[first].lastIndexOf("/*");
            int closes = lines[first].lastIndexOf("*/");
            inComment = opens == closes ? inComment : opens > closes;
            String done = lines[first].strip();
            boolean isCode = !inComment
                    && !done.isEmpty()
                    && !Strings.CS.startsWithAny(done, "--", "*", "/*")
                    && !done.endsWith("*/");
            betweenRequests = isCode ? done.startsWith(".") || done.endsWith(";") : betweenRequests;
        }
        String safe = String.join("\n", lines);
        return safe.equals(plain) ? script : safe;
    }

    private static String emptied(String line, Matcher command, String name) {
        String before = command.group().regionMatches(true, 0, "THEN", 0, 4)
                ? line.substring(0, command.start()) + "THEN "
                : "";
        return before + (name.equalsIgnoreCase("LOGON") ? EMPTIED : "." + name);
    }

    /** A query that writes another script has its logon in quotes, which must still close. */
    private static String replacement(String line, MatchResult logon) {
        boolean inQuotes = StringUtils.countMatches(line.substring(0, logon.start()), '\'') % 2 == 1;
        int closing = logon.group().lastIndexOf('\'');
        if (inQuotes && closing >= 0) {
            String rest = logon.group().substring(logon.group().indexOf('\''));
            return Matcher.quoteReplacement(EMPTIED + rest);
        }
        return EMPTIED + " ";
    }

    /** Empties the lines that continue a logon, and that of its password. Gives the first line after them. */
    private static int emptyWhatFollows(String[] lines, int from, String name, String logon) {
        StringBuilder whole = new StringBuilder(logon.strip());
        int next = from;
        while (next < lines.length && whole.toString().endsWith("-")) {
            whole.setLength(whole.length() - 1);
            whole.append(lines[next].strip());
            lines[next++] = "";
        }
        boolean lacksPassword = StringUtils.containsNone(whole, ',')
                && (StringUtils.containsNone(whole, '$') || whole.indexOf("/") >= 0);
        boolean isWrapped = Strings.CS.endsWith(whole, ",") && !Strings.CS.endsWith(whole, EMPTIED);
        boolean asksForPassword = name.equalsIgnoreCase("LOGON") && (lacksPassword || isWrapped);
        if (asksForPassword
                && next < lines.length
                && PASSWORD.matcher(lines[next].strip()).matches()) {
            lines[next++] = "";
        }
        return next;
    }
}
