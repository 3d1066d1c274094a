package io.teradatamodels.migrate.batch.model;

import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.sql.types.SqlType;
import org.apache.commons.lang3.StringUtils;

/** The config that every imported load gets. */
final class LoadConfig {
    private LoadConfig() {}

    /** A field's text was in the session's character set, which a column must not narrow. */
    static String dataType(SqlType field) {
        return (field instanceof SqlType.Text text ? text.with(SqlType.CharacterSet.UNICODE) : field).sql();
    }

    static void apply(PlannedNode load, ScriptAction.Feed feed, String action, ScriptFindings findings) {
        load.isLoad = true;
        load.config.put("files", feed.file());
        load.config.put("header", false);
        load.config.putAll(feed.settings());
        load.config.put("empty_rows", "keep");
        load.config.put("action", action);
        if (action.equals("replace")) {
            // The old job emptied its table for an empty file too.
            load.config.put("allow_empty", true);
        }
        boolean nameVaries = StringUtils.containsAny(feed.file(), "*?" + VariableMarks.MARK);
        if (nameVaries && (action.equals("insert") || action.equals("replace"))) {
            // The old job inserted each file, even one with the same rows as an earlier file.
            load.config.put("repeat_files", true);
        }
        findings.changed(
                "A load skips a file that it has already loaded, and takes a changed one for a resend unless its path is fixed and its date is later. It rejects a NULL key, and a value that does not fit where Teradata's mode might cut it.",
                load);
    }
}
