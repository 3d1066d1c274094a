package io.teradatamodels.migrate.tpt;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** What stands between .BEGIN and .END in a script of MultiLoad or TPump: layouts, labelled statements, and the imports that apply them. */
final class MultiLoadTask {
    private static final Set<String> OPTIONS = Set.of(
            "TABLES",
            "WORKTABLES",
            "ERRORTABLES",
            "ERRLIMIT",
            "CHECKPOINT",
            "SESSIONS",
            "TENACITY",
            "SLEEP",
            "AMPCHECK",
            "NOTIFY",
            "TABLEWAIT",
            "DATAENCRYPTION");

    /** The statements of a .DML, and the words after its label. */
    private record Labelled(String options, List<UtilityStatements.Entry> statements) {}

    private final UtilityCommand begin;
    private final Optional<String> logTable;
    private final ImportReport report;
    private final Map<Name, RecordLayout> layouts = new HashMap<>();
    private final Map<Name, Labelled> labels = new HashMap<>();
    private RecordLayout layout = new RecordLayout();
    private Optional<Labelled> open = Optional.empty();

    MultiLoadTask(UtilityCommand begin, Optional<String> logTable, ImportReport report) {
        this.begin = begin;
        this.logTable = logTable;
        this.report = report;
    }

    /** Says whether the command is one that describes the task. */
    boolean describe(UtilityCommand command, String text) {
        open = Optional.empty();
        switch (command.word(0)) {
            case "LAYOUT" -> {
                layout = new RecordLayout();
                layouts.put(new Name(command.text(1)), layout);
                return !command.has("CONTINUEIF") && !command.has("INDICATORS");
            }
            case "FIELD", "FILLER" -> layout.add(text);
            case "TABLE" -> layout.takeFrom(command.text(1));
            case "DML" -> {
                open = Optional.of(new Labelled(command.rest(3), new ArrayList<>()));
                labels.put(new Name(command.text(2)), open.get());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Says whether a statement belongs to the .DML before it. */
    boolean takes(UtilityStatements.Entry sql) {
        open.ifPresent(label -> label.statements().add(sql));
        return open.isPresent();
    }

    /** A request for each APPLY of an .IMPORT. */
    List<ScriptAction> apply(UtilityCommand command, String database) {
        open = Optional.empty();
        List<ScriptAction> actions = command.places("APPLY")
                .mapToObj(index -> apply(command, new Name(command.text(index + 1)), database))
                .toList();
        return actions.isEmpty() ? List.of(unfinished(command, "it applies nothing")) : actions;
    }

    private ScriptAction apply(UtilityCommand command, Name name, String database) {
        Labelled label = labels.get(name);
        RecordLayout fields = layouts.get(new Name(command.after("LAYOUT").orElse("")));
        if (label == null || fields == null || label.statements().isEmpty()) {
            return unfinished(command, "the script lacks its layout or its statements");
        }
        String format = command.after("FORMAT").orElse("FASTLOAD").toUpperCase(Locale.ROOT);
        boolean fixedWidth = format.equals("TEXT");
        String sql = label.statements().stream()
                .map(statement -> LoadSettings.withNulls(
                        LoadSettings.withStarAsDefaultValues(statement.text()), fields.nullValues()))
                .collect(joining("\n;"));
        Optional<String> objection = objection(command, format, label).or(() -> fields.objection(sql, fixedWidth));
        if (objection.isPresent()) {
            return unfinished(command, objection.get());
        }
        Map<String, Object> settings = YamlText.map("operator", begin.word(1).equals("LOAD") ? "stream" : "update");
        putFileSettings(command, fixedWidth, settings);
        putTables(sql, settings);
        settings.put(
                "error_limit", LoadSettings.errorLimit(begin.number("ERRLIMIT").orElse(0), report));
        LoadSettings.putMarking(label.options(), "UPDATE", settings);
        UtilityStatements.Entry first = label.statements().get(0);
        ScriptAction.Feed feed = new ScriptAction.Feed(
                command.after("INFILE").orElse("").replace('\\', '/'), fields.fields(fixedWidth), settings);
        // Two imports may apply one label, so the request stands where its import does.
        label.statements()
                .forEach(statement -> report.converted(
                        statement.position(),
                        "What the import at line " + command.position().line() + " does for each record."));
        return new ScriptAction.Request(
                command.position(), sql, first.comments(), database, Optional.of(feed), Optional.empty());
    }

    private static Optional<String> objection(UtilityCommand command, String format, Labelled label) {
        if (!format.matches("TEXT|VARTEXT") || command.has("AXSMOD") || command.has("INMOD")) {
            return Optional.of("it reads a binary format, or through an access module");
        }
        if (command.has("WHERE") || command.has("TRIM")) {
            return Optional.of("it chooses among the records, or trims their fields");
        }
        return label.statements().size() > 1 && !label.options().contains("DO INSERT")
                ? Optional.of("it runs several statements for each record")
                : Optional.empty();
    }

    private static void putFileSettings(UtilityCommand command, boolean fixedWidth, Map<String, Object> settings) {
        if (!fixedWidth) {
            int next = command.places("VARTEXT").findFirst().orElseThrow() + 1;
            int place = command.word(next).equals("DELIMITER") ? next + 1 : next;
            settings.put("delimiter", command.word(place).matches("(?s)['\"].+") ? command.text(place) : "|");
            settings.put(
                    "quote",
                    command.after("QUOTE")
                                    .filter(choice -> !choice.equalsIgnoreCase("NO"))
                                    .isPresent()
                            ? "\""
                            : "none");
        }
        int first = command.number("FROM").orElse(1);
        OptionalInt count = command.number("FOR");
        LoadSettings.putRange(
                first,
                count.isPresent() ? OptionalInt.of(first + count.getAsInt() - 1) : command.number("THRU"),
                settings);
    }

    /** The lists of .BEGIN name a work table and two error tables for each of its tables, in their order. */
    private void putTables(String sql, Map<String, Object> settings) {
        logTable.ifPresent(name -> LoadSettings.putTable(name, "log_table", "log_database", settings));
        List<String> named = SqlTokens.of(sql).stream().map(Token::text).toList();
        List<String> tables = begin.list("TABLES", OPTIONS);
        int index = IntStream.range(0, tables.size())
                .filter(i -> named.stream()
                        .anyMatch(StringUtils.substringAfterLast("." + tables.get(i), '.')::equalsIgnoreCase))
                .findFirst()
                .orElse(0);
        List<String> errors = begin.after("ERRORTABLE").map(List::of).orElse(begin.list("ERRORTABLES", OPTIONS));
        at(begin.list("WORKTABLES", OPTIONS), index)
                .ifPresent(name -> LoadSettings.putTable(name, "work_table", "work_database", settings));
        at(errors, 2 * index)
                .ifPresent(name -> LoadSettings.putTable(name, "error_table_1", "error_database", settings));
        at(errors, 2 * index + 1)
                .ifPresent(name -> LoadSettings.putTable(name, "error_table_2", "error_database", settings));
        report.changed(
                "The log and error tables have our columns, not the utility's. Drop its own before the first run.");
    }

    private static Optional<String> at(List<String> names, int index) {
        return names.stream().skip(index).findFirst();
    }

    private static ScriptAction unfinished(UtilityCommand command, String reason) {
        return new ScriptAction.Unfinished(
                command.position(),
                "Rewrite the .IMPORT at line " + command.position().line() + " of "
                        + command.position().file() + ": " + reason + ".");
    }
}
