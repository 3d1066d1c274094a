package io.teradatamodels.migrate.batch.output;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.WholeScript;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.project.ScriptResources;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Writes the nodes that are BTEQ scripts: those that stay whole, and those that only create a table. */
final class BteqWriter {
    private static final String FOLDER = ScriptResources.FOLDER + "/";
    private static final String UNFINISHED = """
            .REMARK 'This script is not finished. See IMPORT.md, and then take out this line and the next.'
            .QUIT 99
            """;

    private final NewProject project;
    private final ImportReport report;
    private final ScriptVariables vars;
    private final DataFiles dataFiles;

    /** The path of each run file below the scripts' folder, by its text. */
    private final Map<String, String> runFiles = new HashMap<>();

    BteqWriter(Migration migration, ScriptVariables vars, DataFiles dataFiles) {
        this.project = migration.project();
        this.report = migration.report();
        this.vars = vars;
        this.dataFiles = dataFiles;
    }

    /** A table's DDL stays a script so that no node claims the table, which a later import may fill. */
    static boolean writes(PlannedNode node) {
        return node.isWhole
                || (node.onlyDefines()
                        && node.lists.isEmpty()
                        && node.steps.stream().allMatch(step -> step.checks().isEmpty()));
    }

    void write(PlannedNode node) {
        String text = node.isWhole
                ? text(node.script.whole().orElseThrow().pieces(), node)
                : text(definition(node), node.position());
        project.add(FOLDER + node.name + ".bteq", node.isUnfinished ? UNFINISHED + text : text);
        Map<String, Object> config = new LinkedHashMap<>();
        if (!node.after.isEmpty()) {
            config.put(
                    "depends_on", node.after.stream().map(other -> other.name).toList());
        }
        for (ScriptStep step :
                node.steps.stream().filter(step -> step.statement.isEmpty()).toList()) {
            config.put("offline_check", false);
            report.manual(
                    step.position,
                    "Our parser cannot read this request, so it goes to Teradata as it is written and the local target refuses it. Give the script depends_on for what it needs.");
        }
        if (!config.isEmpty()) {
            project.add(
                    FOLDER + node.name + ".yml",
                    YamlText.document(Map.of("models", List.of(YamlText.map("name", node.name, "config", config)))));
        }
    }

    /** The statements after the CREATE, such as those for its indexes, were done when the table was made. */
    private static String definition(PlannedNode node) {
        boolean ansi = node.script.mode() == TransactionMode.ANSI;
        String end = ansi ? ";\nCOMMIT;\n" : ";\n";
        StringBuilder text = new StringBuilder(ansi ? ".SET SESSION TRANSACTION ANSI\n" : "")
                .append(".SET ERRORLEVEL 3803 SEVERITY 0\n");
        String database = "";
        for (ScriptStep step : node.steps) {
            if (!step.request.database().equals(database)) {
                database = step.request.database();
                text.append("DATABASE ").append(database).append(end);
            }
            text.append(step.comments).append(step.span().of(step.request.sql()));
            text.append(
                    step.is(Definition.CreateTable.class)
                            ? ";\n.IF ERRORCODE <> 0 THEN .QUIT\n" + (ansi ? "COMMIT;\n" : "")
                            : end);
        }
        return LogonLines.remove(text.toString());
    }

    private String text(List<WholeScript.Piece> pieces, PlannedNode node) {
        StringBuilder text = new StringBuilder();
        for (WholeScript.Piece piece : pieces) {
            if (piece instanceof WholeScript.Text plain) {
                text.append(plain.text());
            } else if (piece instanceof WholeScript.DataFile data) {
                text.append(SqlText.literal(dataFiles.path(data.path())));
            } else if (piece instanceof WholeScript.RunFile run) {
                String content = text(run.pieces(), node);
                text.append(SqlText.literal(runFiles.computeIfAbsent(content, absent -> add(run.original(), content))));
            }
        }
        return text(text.toString(), node.position());
    }

    /** With a script's extension, a run file that no script runs any more would become a node. */
    private String add(String original, String content) {
        String name = StringUtils.substringAfterLast("/" + original, '/');
        String path = FOLDER + "run/"
                + (BteqScript.isFileName(name) || name.matches("(?i).*\\.ya?ml")
                        ? name + ".sql"
                        : StringUtils.stripStart(name, "."));
        return project.add(path, content).substring(FOLDER.length());
    }

    /** Notes the vars that the script reads, which are not those in its comments. */
    private String text(String marked, Position position) {
        String text = vars.inScript(marked);
        BteqParser.parse(
                        new SourceText(position, text),
                        new BteqParser.Surroundings(Map.of(), new Name(""), Name::new, name -> Optional.empty()))
                .variables()
                .forEach(name -> vars.use(name, position));
        return text;
    }
}
