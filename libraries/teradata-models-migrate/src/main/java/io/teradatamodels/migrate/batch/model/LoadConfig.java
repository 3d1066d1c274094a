package io.teradatamodels.migrate.batch.model;

import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.sql.types.SqlType;
import org.apache.commons.lang3.StringUtils;

/** The config that every imported load gets. */
final class LoadConfig {
    private static final String DROP_DUPLICATES = """
    -- As FastLoad did, keep one of each row.
    CREATE VOLATILE MULTISET TABLE distinct_rows AS (SELECT DISTINCT * FROM $this)
    WITH DATA NO PRIMARY INDEX ON COMMIT PRESERVE ROWS;
    SELECT 1 FROM (SELECT CAST(COUNT(*) AS BIGINT) AS n FROM $this) AS loaded
    WHERE n > (SELECT CAST(COUNT(*) AS BIGINT) FROM distinct_rows);
    .IF ACTIVITYCOUNT = 0 THEN .GOTO DONE
    DELETE FROM $this
    ;INSERT INTO $this SELECT * FROM distinct_rows;
    .LABEL DONE
    DROP TABLE distinct_rows;
    """;

    private LoadConfig() {}

    /** A field's text was in the session's character set, which a column must not narrow. */
    static String dataType(SqlType field) {
        return (field instanceof SqlType.Text text ? text.with(SqlType.CharacterSet.UNICODE) : field).sql();
    }

    /** FastLoad and TPT's Load operator store each row once, even in a MULTISET table. */
    static boolean dropsDuplicates(ScriptAction.Feed feed) {
        return "load".equals(feed.settings().get("operator"));
    }

    /** They fill only empty tables, so all of the table is the file's. */
    static void dropDuplicates(PlannedNode load) {
        PlannedNode.Text hook = out -> out.template.code(DROP_DUPLICATES);
        load.add("post_hook", hook);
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
        // The old job applied each file, even one with the rows of an earlier one. Files with wildcards that are
        // matched by key are anyway.
        if (action.equals("insert") || action.equals("replace") || StringUtils.containsNone(feed.file(), "*?")) {
            load.config.put("repeat_files", true);
        }
        findings.changed(
                "A load skips a file that it has already loaded and that is still lying there, and takes a changed one for a resend unless its path is fixed and its date is later. It rejects a NULL key, and a value that does not fit where Teradata's mode might cut it.",
                load);
    }
}
