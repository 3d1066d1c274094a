package io.teradatamodels.migrate.batch.node;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes steps and commands as the text of a script or a hook. */
public final class ScriptWriter {
    private final SqlWriter out;
    private String database = "";
    private Optional<ScriptAction.Sink> sink = Optional.empty();

    public ScriptWriter(SqlWriter out) {
        this.out = out;
    }

    /** Writes steps with their checks. Those that committed together still do. */
    public void steps(List<ScriptStep> steps) {
        Set<ScriptTable> dropped = new HashSet<>();
        int next = 0;
        while (next < steps.size()) {
            int transaction = steps.get(next).transaction;
            List<ScriptStep> together = steps.stream()
                    .skip(next)
                    .takeWhile(step -> step.transaction == transaction)
                    .toList();
            if (next > 0) {
                out.text("\n");
            }
            transaction(together, dropped);
            next += together.size();
        }
        export(Optional.empty());
    }

    private void transaction(List<ScriptStep> steps, Set<ScriptTable> dropped) {
        Map<ScriptAction.Request, List<ScriptStep>> requests =
                steps.stream().collect(groupingBy(step -> step.request, LinkedHashMap::new, toList()));
        boolean explicit = requests.size() > 1 && steps.stream().allMatch(step -> step.is(Modification.class));
        if (explicit) {
            out.text("BT;\n");
        }
        requests.values().forEach(request -> checkedRequest(request, dropped));
        if (explicit) {
            out.text("ET;\n");
        }
    }

    private void checkedRequest(List<ScriptStep> steps, Set<ScriptTable> dropped) {
        ScriptStep first = steps.get(0);
        if (first.is(Definition.Drop.class)) {
            first.target().ifPresent(dropped::add);
        }
        boolean uncheckedCreate = first.is(Definition.CreateTable.class) && !first.handling.stopsOnError();
        boolean tableMayExist = first.target()
                .filter(table -> !table.isVolatile() && !dropped.contains(table))
                .isPresent();
        if (uncheckedCreate && tableMayExist) {
            // 3803 is "table already exists".
            out.text(".SET ERRORLEVEL 3803 SEVERITY 0\n");
        }
        request(steps);
        for (ScriptStep step : steps) {
            for (ScriptStep.Check check : step.checks()) {
                out.text(".IF ACTIVITYCOUNT %s THEN .QUIT %s\n".formatted(check.threshold(), check.status()));
            }
        }
    }

    /** Writes what fails the node until a person has done something. */
    public void todo(String whatToDo) {
        out.template.code(TemplateText.todo(whatToDo)).sql("\n");
    }

    /** Writes SQL that a person has to rewrite. */
    public void comment(String sql) {
        sql.lines().forEach(line -> out.text("-- " + line + "\n"));
    }

    private void request(List<ScriptStep> steps) {
        prepare(steps);
        for (int i = 0; i < steps.size(); i++) {
            out.text(i == 0 ? "" : "\n;").comments(steps.get(i)).statement(steps.get(i));
        }
        out.text(";\n");
    }

    private void prepare(List<ScriptStep> steps) {
        ScriptStep first = steps.get(0);
        // Only names that we did not resolve still need the default database.
        if (!first.request.database().equals(database)
                && steps.stream()
                        .anyMatch(
                                step -> step.target().isEmpty() && !step.is(Query.class) && !step.is(Control.class))) {
            database = first.request.database();
            out.text("DATABASE " + database + ";\n");
        }
        if (first.is(Query.class)) {
            export(first.request.sink());
        }
    }

    private void export(Optional<ScriptAction.Sink> wanted) {
        if (!wanted.equals(sink)) {
            sink = wanted;
            out.text(wanted.map(ScriptWriter::exportCommand).orElse(".EXPORT RESET") + "\n");
        }
    }

    private static String exportCommand(ScriptAction.Sink file) {
        StringBuilder command = new StringBuilder(".EXPORT FILE='%s'".formatted(file.file()));
        file.settings()
                .forEach((key, value) -> command.append(" %s='%s'".formatted(key.toUpperCase(Locale.ROOT), value)));
        return command.toString();
    }
}
