package io.teradatamodels.migrate.batch.input;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Reads a shell script for its here-documents and the values of its variables. It runs nothing. */
public final class ShellScriptReader {
    private static final Pattern HERE = Pattern.compile("(?<!<)<<-?\\s*(['\"\\\\]?)([^\\s'\"<>|;&)]+)");
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "\\s*(?:(?:export|readonly|local|typeset|declare)\\s+(?:-\\w\\s+)?)?(\\w+)=(\"[^\"]*\"|'[^']*'|`[^`]*`|\\$\\(.*\\)|[^\\s;]*)\\s*;?\\s*(?:export\\s+\\w+\\s*)?(?:#.*)?");

    /** Its groups are an escaped sign, a name in braces, that name's default, a bare name, and anything computed. */
    private static final Pattern EXPANSION = Pattern.compile(
            "\\\\([$`\\\\])|\\$\\{(\\w+)(?::?[-=]([^}\\n]*))?}|\\$([A-Za-z_]\\w*|\\d)|(\\$\\{[^}\\n]*}|\\$\\([^)\\n]*\\)|`[^`\\n]*`)");

    private static final Pattern SECRET =
            Pattern.compile("(?i).*(PASS|PWD|PSW|SECRET|TOKEN|LOGON|LOGIN|CRED).*|(.*_)?PW");
    private static final Pattern LOGON =
            Pattern.compile("(?im)^.*\\b(LOGON|LOGDATA|TdpId|UserName|UserPassword)\\b.*$");

    /** A name in capitals that is not one of Teradata's own, and not a currency format such as $ZZ9. */
    private static final Pattern CAPITALS = Pattern.compile("(?!TD_|PATH$|[Z9GD]+$)[A-Z_][A-Z0-9_]+");

    private static final int LONGEST_VALUE = 10_000;

    /** What filled in the variables of some text: a shell, or a tool that knows only some forms of them. */
    private enum Expander {
        SHELL,
        BRACES_AND_CAPITALS,
        BRACES
    }

    /** A here-document, with the command line that reads it. */
    public record Document(String command, SourceText text) {}

    private final ScriptVariables vars;
    private final ImportReport report;
    /**
     * What each variable stands for at this point of the script: its own mark, or text with the marks of other
     * variables.
     */
    private final Map<String, String> meanings = new HashMap<>();

    private final Set<String> secrets = new HashSet<>();

    public ShellScriptReader(ScriptVariables vars, ImportReport report) {
        this.vars = vars;
        this.report = report;
    }

    public static boolean isScript(SourceText source) {
        return source.content().startsWith("#!")
                || source.start().file().matches("(?i).*\\.(k|ba|z)?sh")
                || Pattern.compile("(?im)^[^\\n'\"]*\\b(bteq|fastload|mload|fexp|tpump|tbuild)\\b[^\\n]*<<")
                        .matcher(source.content())
                        .find();
    }

    /**
     * Marks the variables of a script that some tool fills in before it runs. Without {@code bare}, only those in
     * braces count.
     */
    public SourceText marked(SourceText source, boolean bare) {
        Expander expander = bare ? Expander.BRACES_AND_CAPITALS : Expander.BRACES;
        return new SourceText(source.start(), expand(source.content(), source.start(), expander));
    }

    /** Gives the here-documents that are wanted, and reports what becomes of every other line. */
    public List<Document> read(SourceText source, Predicate<Document> wanted) {
        LOGON.matcher(source.content())
                .results()
                .flatMap(line ->
                        Pattern.compile("\\$\\{?(\\w+)").matcher(line.group()).results())
                .forEach(name -> secrets.add(name.group(1)));
        List<String> lines = source.content().lines().toList();
        List<Document> documents = new ArrayList<>();
        List<Integer> commands = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            Position position = source.start().shift(i + 1, 1);
            Matcher here = HERE.matcher(line);
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (line.isBlank() || line.strip().startsWith("#")) {
                continue;
            }
            if (here.find()) {
                int first = ++i;
                while (i < lines.size() && !lines.get(i).strip().equals(here.group(2))) {
                    i++;
                }
                String body = String.join("\n", lines.subList(first, i)).replace(VariableMarks.MARK, "");
                Position start = source.start().shift(first + 1, 1);
                if (wanted.test(new Document(line, new SourceText(start, body)))) {
                    reportCommands(commands, source);
                    documents.add(new Document(
                            line,
                            new SourceText(
                                    start, here.group(1).isEmpty() ? expand(body, start, Expander.SHELL) : body)));
                    report.converted(
                            position, "The here-document that ends at line " + Math.min(i + 1, lines.size()) + ".");
                } else {
                    commands.addAll(List.of(position.line(), Math.min(i + 1, lines.size())));
                }
            } else if (assignment.matches()) {
                reportCommands(commands, source);
                assign(assignment.group(1), assignment.group(2), position);
            } else {
                commands.add(position.line());
            }
        }
        reportCommands(commands, source);
        return documents;
    }

    private void reportCommands(List<Integer> lines, SourceText source) {
        if (!lines.isEmpty()) {
            int last = lines.get(lines.size() - 1);
            report.manual(
                    source.start().shift(lines.get(0), 1),
                    "Shell commands" + (last > lines.get(0) ? ", to line " + last + "," : "")
                            + " are not converted. Keep what is still needed around mvn, whose exit status tells of a failure. Every request is converted as if it always ran once.");
            lines.clear();
        }
    }

    private void assign(String name, String written, Position position) {
        meanings.remove(name);
        if (isSecret(name)) {
            report.dropped(position, name + " belongs to the logon, which comes from environment variables.");
            return;
        }
        String value = assignedValue(name, written, position);
        String known = vars.resolve(value);
        // A var cannot end a statement, so a value that does is written out where it is used.
        if (!VariableMarks.has(known)
                && known.length() <= LONGEST_VALUE
                && !Strings.CS.containsAny(known, ";", "--", "/*")) {
            meanings.put(name, VariableMarks.of(vars.define(name, known)));
        } else if (value.length() <= LONGEST_VALUE) {
            meanings.put(name, value);
        }
        report.converted(
                position,
                name + " is a var, where the SQL uses it"
                        + (value.equals(VariableMarks.of(name))
                                ? ". The shell computed its value, which must now be given."
                                : "."));
    }

    private boolean isSecret(String name) {
        return SECRET.matcher(name).matches() || secrets.contains(name);
    }

    /** A value that a command or an argument gives is not known, so the variable stands for itself. */
    private String assignedValue(String name, String written, Position position) {
        if (written.startsWith("'")) {
            return StringUtils.unwrap(written, '\'');
        }
        if (written.matches(".*(\\$\\(|`|\\$\\{?\\d).*")) {
            return VariableMarks.of(name);
        }
        return expand(StringUtils.unwrap(written, '"'), position, Expander.SHELL);
    }

    /** Replaces each variable by what it stands for. */
    private String expand(String text, Position start, Expander expander) {
        Matcher expansions = EXPANSION.matcher(text.replace(VariableMarks.MARK, ""));
        return expansions.replaceAll(found -> Matcher.quoteReplacement(expansion(found, text, start, expander)));
    }

    private String expansion(MatchResult found, String text, Position start, Expander expander) {
        String escaped = found.group(1);
        String inBraces = found.group(2);
        String bare = found.group(4);
        Supplier<Position> position = () -> start.advance(text, found.start());
        if (inBraces != null) {
            return variable(inBraces, Optional.ofNullable(found.group(3)), position);
        }
        if (bare != null) {
            boolean inWord = found.start() > 0 && Character.isJavaIdentifierPart(text.charAt(found.start() - 1));
            // Without a shell, a bare $NAME may well be Teradata's own, or part of a name.
            boolean isVariable = expander == Expander.SHELL
                    || (expander == Expander.BRACES_AND_CAPITALS
                            && !inWord
                            && CAPITALS.matcher(bare).matches());
            return isVariable ? variable(bare, Optional.empty(), position) : found.group();
        }
        if (expander != Expander.SHELL) {
            return found.group();
        }
        return escaped == null ? computed(position.get()) : escaped;
    }

    private String variable(String written, Optional<String> fallback, Supplier<Position> position) {
        String name = StringUtils.isNumeric(written) ? "ARGUMENT_" + written : written;
        vars.seen(name, position);
        if (fallback.isPresent()
                && !meanings.containsKey(name)
                && !isSecret(name)
                && !StringUtils.containsAny(fallback.get(), '$', '`')) {
            meanings.put(name, VariableMarks.of(vars.define(name, StringUtils.strip(fallback.get(), "\"'"))));
        }
        return meanings.getOrDefault(name, VariableMarks.of(name));
    }

    private String computed(Position position) {
        String name =
                VariableMarks.plain(StringUtils.substringAfterLast("/" + position.file(), '/'))
                                .replaceAll("\\W", "_") + "_" + position.line() + "_" + position.column();
        report.converted(position, "What the shell computed here is the var " + name + ".");
        return VariableMarks.of(name);
    }
}
