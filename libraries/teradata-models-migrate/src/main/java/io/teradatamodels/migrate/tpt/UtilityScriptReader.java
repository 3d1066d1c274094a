package io.teradatamodels.migrate.tpt;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.Passwords;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.input.WholeScript;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads a script of MultiLoad, TPump or FastExport, which share their commands outside a task. */
final class UtilityScriptReader {
    private static final Pattern HARMLESS =
            Pattern.compile("LOG(ON|OFF|DATA|MECH)|CONNECTSTRING|DISPLAY|ROUTE|VERSION|NAME|QUIT|EXIT");
    private static final Pattern PLAIN_VALUE = Pattern.compile("(?s)'[^']*'|\\d+");
    private static final int MOST_RUN_FILES = 100;

    private final ImportReport report;
    private final Function<String, Optional<SourceText>> included;
    private final UtilityStatements variables = new UtilityStatements();
    private final List<ScriptAction> actions = new ArrayList<>();

    /** The same work as BTEQ would do it, which alone can write FastExport's binary records. */
    private final StringBuilder asBteq = new StringBuilder(".SET MAXERROR 0\n.SET ERRORLEVEL 3807 SEVERITY 0\n");

    private Optional<MultiLoadTask> task = Optional.empty();
    private Optional<UtilityCommand> export = Optional.empty();
    private Optional<String> logTable = Optional.empty();
    private final Set<String> formats = new HashSet<>();
    private boolean writesRecords;
    private String database = "";
    private int runFiles;

    /** {@code included} gives the script that a .RUN names, if it is among the originals. */
    UtilityScriptReader(ImportReport report, Function<String, Optional<SourceText>> included) {
        this.report = report;
        this.included = included;
    }

    ImportedScript read(String name, SourceText source) {
        read(source);
        boolean onlyExports = actions.stream()
                .allMatch(action -> action instanceof ScriptAction.Request request
                        && request.feed().isEmpty());
        if (writesRecords && !onlyExports) {
            actions.add(new ScriptAction.Unfinished(
                    source.start(), "Write the export of binary records as a BTEQ script."));
        }
        WholeScript bteq = new WholeScript(
                List.of(new WholeScript.Text(asBteq.toString())),
                Optional.of("only BTEQ's .EXPORT writes the same records"),
                true);
        return new ImportedScript(
                name,
                source.start(),
                TransactionMode.TERA,
                List.copyOf(actions),
                Optional.of(bteq).filter(any -> writesRecords && onlyExports));
    }

    private void read(SourceText source) {
        for (UtilityStatements.Entry written : UtilityStatements.split(source)) {
            UtilityStatements.Entry entry = variables.filled(written);
            if (entry.isCommand()) {
                command(new UtilityCommand(entry.position(), entry.words()), entry.text());
            } else if (task.filter(open -> open.takes(entry)).isEmpty()) {
                sql(entry);
            }
        }
    }

    private void sql(UtilityStatements.Entry entry) {
        List<Token> tokens = SqlTokens.of(entry.text());
        if (SqlTokens.match(tokens, 0, "RELEASE", "MLOAD")) {
            report.converted(entry.position(), "RELEASE MLOAD: a load never leaves its table locked.");
            return;
        }
        asBteq.append(entry.comments())
                .append(Passwords.areSetBy(entry.text()) ? ".QUIT 99" : entry.text())
                .append(";\n");
        Optional<String> chosen = SqlTokens.chosenDatabase(entry.text());
        if (chosen.isPresent()) {
            database = chosen.get();
            report.converted(entry.position(), "DATABASE: the database of the tables that follow.");
            return;
        }
        Optional<ScriptAction.Sink> sink = export.map(UtilityScriptReader::sink);
        Optional<String> sql =
                sink.isPresent() && !writesRecords ? FixedWidthQuery.ofLines(entry.text()) : Optional.of(entry.text());
        if (sql.isEmpty()) {
            unfinished(
                    entry.position(),
                    "Join the columns of this query into one text. FastExport wrote them with nothing between.");
        }
        actions.add(new ScriptAction.Request(
                entry.position(), sql.orElse(entry.text()), entry.comments(), database, Optional.empty(), sink));
    }

    private static ScriptAction.Sink sink(UtilityCommand export) {
        return new ScriptAction.Sink(
                export.position(), file(export), YamlText.map("header", false, "quote", false, "spreadsheet", false));
    }

    private static String file(UtilityCommand export) {
        return export.after("OUTFILE").orElse("").replace('\\', '/');
    }

    private void command(UtilityCommand command, String text) {
        String name = command.word(0);
        if (HARMLESS.matcher(name).matches()) {
            report.dropped(command.position(), "." + name + ": it concerns the utility's logon or its printout.");
        } else if (follow(command, text)) {
            report.converted(command.position(), "." + name + ": a part of the job.");
        } else {
            unfinished(
                    command.position(),
                    "Do what the ." + name + " at line " + command.position().line() + " of "
                            + command.position().file() + " did in another way.");
        }
    }

    /** Says whether the command is one that it knows. */
    private boolean follow(UtilityCommand command, String text) {
        switch (command.word(0)) {
            case "LOGTABLE" -> logTable = Optional.of(command.text(1));
            case "DATEFORM" ->
                asBteq.append("SET SESSION DATEFORM = ").append(command.word(1)).append(";\n");
            case "BEGIN" ->
                task = Optional.of(new MultiLoadTask(command, logTable, report))
                        .filter(any -> !command.word(1).matches("EXPORT|DELETE"));
            case "END" -> {
                task = Optional.empty();
                export.ifPresent(open -> asBteq.append(".EXPORT RESET\n"));
                export = Optional.empty();
            }
            case "IMPORT" -> {
                task.ifPresent(open -> actions.addAll(open.apply(command, database)));
                return task.isPresent();
            }
            case "EXPORT" -> {
                return openExport(command);
            }
            case "SET" -> set(command);
            case "ACCEPT" ->
                command.words().stream()
                        .skip(1)
                        .takeWhile(word -> !word.matches("(?i)FROM|IGNORE"))
                        .forEach(name -> variables.set(name, VariableMarks.of(name)));
            case "RUN" -> {
                return run(command);
            }
            default -> {
                return task.filter(open -> open.describe(command, text)).isPresent();
            }
        }
        return true;
    }

    private boolean openExport(UtilityCommand command) {
        String format = command.after("FORMAT").orElse("FASTLOAD").toUpperCase(Locale.ROOT);
        boolean indicators = !command.after("MODE").orElse("INDICATOR").equalsIgnoreCase("RECORD");
        export = Optional.of(command);
        writesRecords |= format.equals("FASTLOAD");
        asBteq.append(
                ".EXPORT %s FILE=%s\n".formatted(indicators ? "INDICDATA" : "DATA", SqlText.literal(file(command))));
        if (format.equals("TEXT")) {
            report.changed(
                    "FastExport's lines have no bytes of length or of indicators before them, and keep their last blanks only where the query casts each column to CHAR.",
                    VariableMarks.shown(file(command)));
        }
        boolean mixes = writesRecords && (!format.equals("FASTLOAD") || formats.contains("TEXT"));
        formats.add(format);
        return format.matches("FASTLOAD|TEXT")
                && !mixes
                && Stream.of("AXSMOD", "OUTMOD", "OUTLIMIT", "MLSCRIPT").noneMatch(command::has);
    }

    /** A value that the utility computed stands for itself, as a var. */
    private void set(UtilityCommand command) {
        int place = command.word(2).matches("TO|=") ? 3 : 2;
        boolean isPlain = command.words().size() == place + 1
                && PLAIN_VALUE.matcher(command.word(place)).matches();
        variables.set(command.text(1), isPlain ? command.text(place) : VariableMarks.of(command.text(1)));
    }

    private boolean run(UtilityCommand command) {
        String file = StringUtils.strip(command.rest(1).replaceFirst("^FILE\\s*=?\\s*", ""), "'\"");
        Optional<SourceText> script = ++runFiles > MOST_RUN_FILES ? Optional.empty() : included.apply(file);
        script.ifPresent(this::read);
        boolean isLogon = script.isEmpty() && actions.isEmpty() && BteqParser.isLogonFile(file);
        if (isLogon) {
            report.manual(
                    command.position(),
                    "The file that .RUN names is not among the files, and is taken for the logon. If it does more, import it with this script.");
        }
        return script.isPresent() || isLogon;
    }

    private void unfinished(Position position, String whatToDo) {
        actions.add(new ScriptAction.Unfinished(position, whatToDo));
    }
}
