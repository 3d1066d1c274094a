package io.teradatamodels.migrate.bteq;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.bteq.CommandReader;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.Passwords;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.input.WholeScript;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one BTEQ script into actions, and into the text that it has if it stays whole. */
final class BteqActions {
    private static final int MOST_RUN_FILES = 1000;
    private static final Pattern LOGON_VARIABLE = Pattern.compile(
            "(?im)^[ \\t]*" + VariableMarks.MARK + "(\\w*(LOGON|LOGIN|CONN)\\w*)" + VariableMarks.MARK + "[ \\t;]*$");

    /** A shell command that only prints. */
    private static final Pattern PRINTING = Pattern.compile("(?i)(echo|date|clear|cls)\\b[^;|&>`$]*");

    private static final Pattern REMOVING = Pattern.compile(
            "(?i)(?:rm|del|touch)(?:\\s+[-/]\\w{1,2})*\\s+['\"]?([^\\s;|&>'\"]+)['\"]?(?:\\s*2?>\\s*/dev/null)?");

    /** The errors that say a table is missing or is there, which a build looks after by itself. */
    private static final Set<Integer> EXISTENCE_ERRORS = Set.of(3803, 3804, 3807);

    private final ImportReport report;
    private final Function<String, Optional<SourceText>> included;
    private final List<ScriptAction> actions = new ArrayList<>();
    private final StringBuilder comments = new StringBuilder();
    private static final int USUAL_SEVERITY = 8;

    private final Deque<String> open = new ArrayDeque<>();
    private final BteqTransfers transfers = new BteqTransfers();
    private TransactionMode mode = TransactionMode.TERA;
    private Optional<String> obstacle = Optional.empty();
    private String database = "";
    private boolean loggedOn;
    private boolean stopsAtErrors;
    private int runFiles;

    /** {@code included} gives the script that a .RUN names, if it is among the originals. */
    BteqActions(ImportReport report, Function<String, Optional<SourceText>> included) {
        this.report = report;
        this.included = included;
    }

    ImportedScript read(String name, SourceText source) {
        List<WholeScript.Piece> pieces = read(source);
        report.converted(
                source.start(),
                "The script ran in " + mode + " mode"
                        + (mode == TransactionMode.TERA ? ", which is the usual default," : "") + " and its nodes do.");
        return new ImportedScript(
                name,
                source.start(),
                mode,
                List.copyOf(actions),
                Optional.of(new WholeScript(pieces, obstacle.or(transfers::obstacle), stopsAtErrors)));
    }

    private List<WholeScript.Piece> read(SourceText written) {
        ScriptCopy copy = new ScriptCopy(LogonLines.remove(new SourceText(
                written.start(), LOGON_VARIABLE.matcher(written.content()).replaceAll(".LOGON ,"))));
        open.push(written.start().file());
        try {
            for (Part part : ScriptReader.read(copy.text())) {
                action(part, copy, copy.position(part)).ifPresent(actions::add);
            }
            return copy.pieces();
        } catch (SqlSyntaxException unread) {
            throw new DiagnosticException(
                    written.start().advance(copy.text(), unread.offset()),
                    unread.getMessage(),
                    unread.hint().orElse(""));
        } finally {
            open.pop();
        }
    }

    private Optional<ScriptAction> action(Part part, ScriptCopy copy, Position position) {
        String text = part.span().of(copy.text());
        if (part instanceof Part.Comment) {
            comments.append(text.startsWith("*") ? "--" + text.substring(1) : text)
                    .append('\n');
            return Optional.empty();
        }
        if (part instanceof Part.If test) {
            if (test.action() instanceof Part.Command command
                    && !command.name().matches("GOTO|QUIT|REMARK|LOGOFF|OS")) {
                keepWhole(position, "has a ." + command.name() + " that depends on an .IF");
            }
            return action(test.action(), copy, position).map(action -> new ScriptAction.If(position, test, action));
        }
        Optional<ScriptAction> action =
                part instanceof Part.Command command ? command(command, copy, position) : request(text, position);
        if (action.orElse(null) instanceof ScriptAction.Unfinished unfinished) {
            copy.replace(
                    part,
                    new WholeScript.Text(
                            ".REMARK 'To do: " + unfinished.whatToDo().replace("'", "''") + "'"));
        }
        return action;
    }

    private void keepWhole(Position position, String reason) {
        obstacle = obstacle.or(() -> Optional.of("line " + position.line() + " " + reason));
    }

    private Optional<ScriptAction> request(String sql, Position position) {
        Optional<String> newDatabase = SqlTokens.chosenDatabase(sql);
        if (newDatabase.isPresent()) {
            database = newDatabase.get();
            report.converted(position, "DATABASE: the database of the tables that follow.");
            return Optional.empty();
        }
        if (sql.matches("=\\s*\\d*")) {
            keepWhole(position, "sends a request again");
            report.kept(position, "=: in the script.");
            return Optional.empty();
        }
        if (Passwords.areSetBy(sql)) {
            return Optional.of(new ScriptAction.Unfinished(position, Passwords.WHAT_TO_DO));
        }
        String above = comments.toString();
        comments.setLength(0);
        return Optional.of(transfers.apply(
                new ScriptAction.Request(position, sql, above, database, Optional.empty(), Optional.empty())));
    }

    private Optional<ScriptAction> command(Part.Command command, ScriptCopy copy, Position position) {
        if (command.name().matches("GOTO|LABEL|QUIT")) {
            return Optional.of(new ScriptAction.Command(position, command));
        }
        if (command.name().matches("OS|TSO|CMS")) {
            return shellCommand(command, copy, position);
        }
        String subject = "." + command.name()
                + (command.is("SET")
                        ? " " + command.arguments().toUpperCase(Locale.ROOT).split("\\W", 2)[0]
                        : "");
        Instruction instruction;
        try {
            instruction = CommandReader.read(command, position);
        } catch (DiagnosticException refused) {
            if (!VariableMarks.has(command.arguments())) {
                return Optional.of(new ScriptAction.Unfinished(
                        position, refused.diagnostics().get(0).message()));
            }
            keepWhole(position, "has a command that depends on a variable");
            report.kept(position, subject + ": in the script.");
            return Optional.empty();
        }
        if (instruction instanceof Instruction.RunFile run) {
            return run(run, command, copy);
        }
        if (instruction instanceof Instruction.OpenImport file) {
            copy.replaceFile(command, file.file(), new WholeScript.DataFile(file.file()));
        }
        follow(instruction, subject);
        return Optional.empty();
    }

    private void follow(Instruction instruction, String subject) {
        Position position = instruction.position();
        if (instruction instanceof Instruction.Logon || instruction instanceof Instruction.Logoff) {
            if (instruction instanceof Instruction.Logon && hasRequests()) {
                keepWhole(position, "logs on again");
                database = "";
            }
            loggedOn = true;
            report.converted(position, subject + ": the profile logs on, from environment variables.");
        } else if (instruction instanceof Instruction.SessionMode session) {
            mode = session.mode();
            report.converted(position, "The transaction mode: tmode.");
        } else if (instruction instanceof Instruction.Severities
                || instruction instanceof Instruction.Grading
                || instruction instanceof Instruction.MaximumError) {
            if (instruction instanceof Instruction.MaximumError maximum) {
                stopsAtErrors = maximum.severity() < USUAL_SEVERITY && (stopsAtErrors || !hasRequests());
            }
            if (forgivesErrors(instruction)) {
                keepWhole(position, "says that some errors do not count");
            }
            report.converted(position, subject + ": an error that counts fails its node.");
        } else if (transfers.follow(instruction)) {
            report.converted(position, subject + ": a setting of the requests that follow.");
        } else {
            report.dropped(position, subject + ": it concerns BTEQ's sessions or its printout.");
        }
    }

    private static boolean forgivesErrors(Instruction instruction) {
        if (instruction instanceof Instruction.Severities severities) {
            return severities.others().equals(OptionalInt.of(0))
                    || severities.byCode().entrySet().stream()
                            .anyMatch(code -> code.getValue() == 0 && !EXISTENCE_ERRORS.contains(code.getKey()));
        }
        return instruction instanceof Instruction.Grading grading && !grading.on();
    }

    private boolean hasRequests() {
        return actions.stream().map(ScriptAction::withoutCondition).anyMatch(ScriptAction.Request.class::isInstance);
    }

    /** Only a command that prints, or that clears the way for one of the script's own exports, can go. */
    private Optional<ScriptAction> shellCommand(Part.Command command, ScriptCopy copy, Position position) {
        Matcher removing = REMOVING.matcher(command.arguments());
        boolean clearsExport = removing.matches() && copy.exportsAfter(command, removing.group(1));
        if (!clearsExport && !PRINTING.matcher(command.arguments()).matches()) {
            return Optional.of(new ScriptAction.Unfinished(
                    position, "Run the shell command of line " + position.line() + " before or after mvn."));
        }
        copy.replace(command, new WholeScript.Text(".REMARK '' /* A shell command stood here. */"));
        if (clearsExport) {
            report.converted(position, "." + command.name() + ": an export replaces its file.");
        } else {
            report.dropped(position, "." + command.name() + ": it only printed.");
        }
        return Optional.empty();
    }

    private Optional<ScriptAction> run(Instruction.RunFile run, Part.Command command, ScriptCopy copy) {
        Position position = run.position();
        String name = "." + command.name();
        if (transfers.exports(run.file())) {
            keepWhole(position, "runs a file that it has written");
            report.kept(position, name + ": in the script.");
            return Optional.empty();
        }
        Optional<SourceText> script = included.apply(run.file())
                .filter(file -> !open.contains(file.start().file()) && ++runFiles <= MOST_RUN_FILES);
        if (script.isEmpty()) {
            return missing(run, command, copy);
        }
        if (run.isOneRequest() || run.skippedLines() > 0 || open.size() > 1) {
            keepWhole(position, "has a " + name + " that is more than the file's text in its place");
        }
        String file = script.get().start().file();
        report.converted(position, name + ": " + file + " is a part of this script.");
        if (run.isOneRequest()) {
            report.kept(script.get().start(), "A script compiles it.");
        }
        List<WholeScript.Piece> pieces = run.isOneRequest()
                ? List.of(new WholeScript.Text(LogonLines.remove(script.get().content())))
                : read(script.get());
        copy.replaceFile(command, run.file(), new WholeScript.RunFile(file, pieces));
        return Optional.empty();
    }

    private Optional<ScriptAction> missing(Instruction.RunFile run, Part.Command command, ScriptCopy copy) {
        String file = VariableMarks.shown(run.file());
        if (loggedOn || hasRequests() || !BteqParser.isLogonFile(run.file())) {
            return Optional.of(new ScriptAction.Unfinished(
                    run.position(),
                    "Import " + file + ", which ." + command.name() + " names, together with this script."));
        }
        loggedOn = true;
        copy.replace(command, new WholeScript.Text(".LOGON ,"));
        report.manual(
                run.position(),
                file
                        + " is not among the files, and is taken for the logon. If it does more, such as DATABASE, import it with this script.");
        return Optional.empty();
    }
}
