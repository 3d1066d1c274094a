package io.teradatamodels.bteq;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.script.Condition;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a script into instructions. It keeps its problems with the script, since those of a disabled one do not count. */
public final class BteqParser {
    /**
     * What a script's text depends on.
     *
     * @param database the session's default until the script chooses another
     * @param databases gives the target's own name for a database
     * @param files finds the file that a .RUN names
     */
    public record Surroundings(
            Map<String, String> vars,
            Name database,
            Function<String, Name> databases,
            Function<String, Optional<SourceText>> files) {}

    private static final int MOST_RUN_FILES = 1000;
    private static final String NO_LOOPS = "A script cannot loop.";
    private static final Pattern LOGON_FILE = Pattern.compile("(?i).*(logon|login|cred|passw|connect)[^/\\\\]*");
    private static final Pattern AGAIN = Pattern.compile("=\\s*(\\d{0,9})");
    private static final Pattern BLOCK_LABEL = Pattern.compile("(else|end_if)_\\d+");

    private final Surroundings surroundings;
    private final Problems problems = new Problems();
    private final Substitution substitution;
    private final List<SourceText> texts = new ArrayList<>();
    private final List<Instruction> instructions = new ArrayList<>();
    private final Set<String> exported = new HashSet<>();
    private final StringBuilder listing = new StringBuilder();

    /** The files that are being read, the innermost first. */
    private final Deque<SourceText> open = new ArrayDeque<>();

    private Name database;
    private int labels;

    private BteqParser(Surroundings surroundings) {
        this.surroundings = surroundings;
        this.substitution = new Substitution(surroundings.vars(), problems);
        this.database = surroundings.database();
    }

    public static BteqScript parse(SourceText file, Surroundings surroundings) {
        BteqParser parser = new BteqParser(surroundings);
        parser.read(file, true);
        return parser.script();
    }

    /** Reads a file that a script has written while it ran. Its text came from rows, so no var is filled in. */
    public static BteqScript parseGenerated(
            SourceText file, Instruction.RunFile run, Name database, Function<String, Name> databases) {
        BteqParser parser = new BteqParser(new Surroundings(Map.of(), database, databases, name -> Optional.empty()));
        parser.read(skipping(file, run.skippedLines()), false);
        return parser.script();
    }

    /** Whether a .RUN of a file that is not at hand can be taken for the logon, which the target replaces. */
    public static boolean isLogonFile(String name) {
        return LOGON_FILE.matcher(name).matches();
    }

    /** Whether a problem is that scripts run each other. */
    public static boolean isLoop(Diagnostic problem) {
        return problem.hint().equals(NO_LOOPS);
    }

    private BteqScript script() {
        new ScriptRules(instructions, problems).check();
        return new BteqScript(
                List.copyOf(texts),
                substitution.used(),
                List.copyOf(instructions),
                new TableUses(instructions),
                listing.toString(),
                problems.all());
    }

    private void read(SourceText file, boolean hasVariables) {
        EditedText text = open(file, hasVariables);
        // Each file numbers the labels of its blocks from 1.
        String scope = " of " + texts.size();
        Name end = newLabel();
        try {
            for (Part part : ScriptReader.read(text.text())) {
                problems.check(() -> add(part, text, scope, end));
            }
        } catch (SqlSyntaxException unread) {
            problems.error(
                    text.position(unread.offset()),
                    unread.getMessage(),
                    unread.hint().orElse(""));
        }
        instructions.add(new Instruction.Label(file.start(), end));
        open.pop();
    }

    private EditedText open(SourceText file, boolean hasVariables) {
        SourceText safe = LogonLines.remove(file);
        texts.add(safe);
        open.push(safe);
        return hasVariables ? substitution.apply(EditedText.of(safe)) : EditedText.of(safe);
    }

    /** No label that a user writes has a blank. */
    private Name newLabel() {
        return new Name("place " + ++labels);
    }

    private void add(Part part, EditedText text, String scope, Name endOfFile) {
        if (part instanceof Part.Comment) {
            listing.append(part.span().of(text.text())).append('\n');
            return;
        }
        Instruction instruction = instruction(part, text, scope);
        list(part, instruction, text);
        if (instruction instanceof Instruction.Logon) {
            database = surroundings.database();
        }
        if (instruction.unconditional() instanceof Instruction.OpenExport export) {
            exported.add(plainPath(export.file()));
        }
        if (instruction.unconditional() instanceof Instruction.RunFile run
                && !exported.contains(plainPath(run.file()))) {
            include(instruction, run, endOfFile);
        } else {
            instructions.add(instruction);
        }
    }

    private void list(Part part, Instruction instruction, EditedText text) {
        if (part instanceof Part.Request && instruction instanceof Instruction.Send send) {
            String using = send.request().fields().stream()
                    .map(field -> field.name() + " " + field.type().sql())
                    .collect(joining(", "));
            listing.append(using.isEmpty() ? "" : "USING (" + using + ")\n")
                    .append(send.request().sql())
                    .append(";\n");
            return;
        }
        String line = part.span().of(text.text()) + "\n";
        // One line of a block is read as several parts.
        if (!Strings.CS.endsWith(listing, line)) {
            listing.append(line);
        }
    }

    private Instruction instruction(Part part, EditedText text, String scope) {
        Position position = text.position(part.span().start());
        if (part instanceof Part.If test) {
            Condition condition = test.condition()
                    .orElseThrow(() -> new DiagnosticException(
                            position,
                            "This .IF cannot be read.",
                            "Compare ERRORCODE, ERRORLEVEL or ACTIVITYCOUNT with a number."));
            return new Instruction.When(position, condition, instruction(test.action(), text, scope));
        }
        if (part instanceof Part.Command command) {
            boolean ofBlock = BLOCK_LABEL.matcher(command.arguments()).matches();
            return CommandReader.read(
                    ofBlock
                            ? new Part.Command(command.span(), command.name(), "'" + command.arguments() + scope + "'")
                            : command,
                    position);
        }
        if (part instanceof Part.Comment) {
            throw new DiagnosticException(
                    position,
                    "A comment stands where the action of this .IF should.",
                    "Put the comment on a line of its own.");
        }
        Matcher again = AGAIN.matcher(part.span().of(text.text()));
        if (again.matches()) {
            return new Instruction.SendAgain(position, NumberUtils.toLong(again.group(1), 1));
        }
        return send(text.slice(part.span()));
    }

    private Instruction send(EditedText sql) {
        ScriptRequest request = ScriptRequest.of(sql, database, surroundings.databases());
        database = request.databaseAfterwards();
        return new Instruction.Send(request);
    }

    /** Puts a file's instructions in the place of the .RUN, with a jump over them for each .IF that it stands under. */
    private void include(Instruction whole, Instruction.RunFile run, Name endOfFile) {
        Optional<SourceText> file = find(run);
        if (file.isEmpty()) {
            instructions.add(new Instruction.Logon(run.position()));
            return;
        }
        Name after = newLabel();
        for (Instruction outer = whole; outer instanceof Instruction.When test; outer = test.action()) {
            Condition opposite =
                    new Condition(!test.condition().negated(), test.condition().alternatives());
            instructions.add(
                    new Instruction.When(test.position(), opposite, new Instruction.Jump(test.position(), after)));
        }
        if (run.isOneRequest()) {
            EditedText body = open(file.get(), true);
            open.pop();
            listing.append(body.text()).append('\n');
            instructions.add(send(body));
        } else {
            read(skipping(file.get(), run.skippedLines()), true);
            if (open.size() > 1) {
                // BTEQ chains run files and does not nest them: it does not come back to one that has run another.
                instructions.add(new Instruction.LeaveRunFile(run.position(), endOfFile));
            }
        }
        instructions.add(new Instruction.Label(run.position(), after));
    }

    /** Absent for a logon. */
    private Optional<SourceText> find(Instruction.RunFile run) {
        Optional<SourceText> file = surroundings.files().apply(run.file());
        if (file.isEmpty()) {
            boolean atStart = instructions.stream()
                    .noneMatch(earlier -> earlier instanceof Instruction.Send || earlier instanceof Instruction.Logon);
            if (!atStart || !isLogonFile(run.file())) {
                throw new DiagnosticException(
                        run.position(),
                        "The project has no file " + run.file() + ".",
                        "Put it in src/main/scripts. If it only logs on, an empty file will do.");
            }
            problems.warning(
                    run.position(),
                    "The project has no file " + run.file() + ", so it is taken for the logon and passed over.",
                    "If it does more, such as DATABASE, put it in src/main/scripts. An empty file ends this warning.");
        } else if (texts.size() > MOST_RUN_FILES
                || open.stream()
                        .anyMatch(outer ->
                                outer.start().file().equals(file.get().start().file()))) {
            throw new DiagnosticException(
                    run.position(),
                    run.file() + " runs itself, or the script runs more than " + MOST_RUN_FILES + " files.",
                    NO_LOOPS);
        }
        return file;
    }

    private static String plainPath(String file) {
        return Strings.CS.removeStart(file, "./");
    }

    private static SourceText skipping(SourceText file, int lines) {
        String[] split = file.content().split("\n", -1);
        Arrays.fill(split, 0, Math.min(lines, split.length), "");
        return new SourceText(file.start(), String.join("\n", split));
    }
}
