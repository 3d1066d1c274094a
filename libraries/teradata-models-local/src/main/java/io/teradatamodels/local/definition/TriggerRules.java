package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** What a trigger may be, and ALTER TRIGGER. */
record TriggerRules(Workspace workspace) {
    void check(CreateTrigger trigger) throws SQLException {
        StoredObject subject = workspace.require(trigger.table());
        subject.requireKind("TABLE");
        StoredTable table = subject.table();
        refuseIf(table.lifetime() != Definition.CreateTable.Lifetime.PERMANENT, "its table must be a permanent one");
        refuseIf(trigger.before() && !trigger.forEachRow(), "a BEFORE trigger must be FOR EACH ROW");
        refuseIf(
                trigger.before() && !trigger.findAll(Modification.class).isEmpty(),
                "a BEFORE trigger cannot change rows");
        refuseIf(
                !trigger.columns().isEmpty() && trigger.event() != CreateTrigger.Event.UPDATE,
                "only UPDATE takes columns");
        trigger.columns().forEach(column -> table.require(column.name()));
        for (Definition.Transition transition : trigger.transitions()) {
            refuseIf(
                    trigger.event() == (transition.old() ? CreateTrigger.Event.INSERT : CreateTrigger.Event.DELETE),
                    "its event has no such rows as " + transition.name().text());
            refuseIf(!transition.table() && !trigger.forEachRow(), "a statement trigger refers to tables, not to rows");
            refuseIf(transition.table() && trigger.before(), "a BEFORE trigger refers to rows, not to tables");
        }
        for (Modification.Assignment setting : trigger.settings()) {
            String row = StringUtils.substringBefore(setting.column().text(), '.');
            boolean ofNewRow = trigger.transitions().stream()
                    .anyMatch(transition ->
                            !transition.old() && transition.name().name().equals(new Name(row)));
            refuseIf(!trigger.before() || !ofNewRow, "SET can only change the new row, in a BEFORE trigger");
            table.require(new Name(StringUtils.substringAfter(setting.column().text(), '.')));
        }
        for (Statement action : trigger.actions()) {
            if (action instanceof Statement.Execute) {
                throw Failure.unsupported("EXEC in a trigger");
            }
            refuseIf(
                    !(action instanceof Modification
                            || action instanceof Statement.Call
                            || action instanceof Control.Rollback),
                    "it can only change rows, call a procedure or abort");
        }
    }

    private static void refuseIf(boolean broken, String rule) {
        failIf(broken, ErrorCode.INVALID_TRIGGER, "Invalid trigger: " + rule + ".");
    }

    void change(Definition.SwitchTrigger alter) throws SQLException {
        StoredObject named = workspace.require(alter.name());
        for (StoredObject trigger :
                named.shape() == null ? List.of(named) : workspace.dictionary().triggersOn(named.name())) {
            trigger.requireKind("TRIGGER");
            workspace.put(new StoredObject(
                    trigger.name(),
                    trigger.kind(),
                    switched(trigger, alter.enabled()),
                    trigger.defaultDatabase(),
                    trigger.mode(),
                    null,
                    List.of(),
                    trigger.notes()));
        }
    }

    /** A trigger's text says whether it is enabled, as on a server. */
    private String switched(StoredObject trigger, boolean enabled) {
        int afterName = ((CreateTrigger) workspace.dictionary().definition(trigger))
                .name()
                .span()
                .end();
        String rest = trigger.text().substring(afterName);
        Token first = Lexer.tokenize(rest).get(0);
        int kept = first.is("ENABLED") || first.is("DISABLED") ? first.span().end() : 0;
        return trigger.text().substring(0, afterName) + (enabled ? " ENABLED" : " DISABLED") + rest.substring(kept);
    }
}
