package io.teradatamodels.migrate.batch.node;

import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The log, error and work tables that a load's config names. */
public final class LoadTableNames {
    /** The key of each table's name, with that of its database. */
    private static final Map<String, String> KEYS = new TreeMap<>(Map.of(
            "log_table",
            "log_database",
            "error_table_1",
            "error_database",
            "error_table_2",
            "error_database",
            "work_table",
            "work_database"));

    private LoadTableNames() {}

    /** By their keys. {@code database} is that of the load's own table. */
    static Map<String, ScriptTable> of(
            Map<String, ? extends @Nullable Object> config, String database, ScriptVariables vars) {
        Map<String, ScriptTable> tables = new TreeMap<>();
        KEYS.forEach((key, databaseKey) -> {
            if (config.get(key) != null) {
                tables.put(
                        key,
                        ScriptTable.of(
                                Objects.toString(config.get(databaseKey), database),
                                String.valueOf(config.get(key)),
                                vars));
            }
        });
        return tables;
    }

    /** Jobs that ran one after another could share these tables, and loads cannot: the log is how each knows what it has loaded. */
    public static void keepApart(
            List<PlannedNode> nodes, Set<ScriptTable> taken, ScriptVariables vars, ImportReport report) {
        Set<ScriptTable> claimed = new HashSet<>(taken);
        for (PlannedNode load : nodes.stream().filter(node -> node.isLoad).toList()) {
            of(load.config, load.table.orElseThrow().database(), vars).forEach((key, table) -> {
                if (!claimed.add(table)) {
                    String own = FreeNames.first(
                            table.name() + "_" + load.name,
                            name -> claimed.add(ScriptTable.of(table.database(), name, vars)));
                    load.config.put(key, own);
                    report.changed(
                            "Jobs shared " + table
                                    + ". Each later load has a table of its own beside it, with the load's name at the end.",
                            load.name);
                }
            });
        }
    }
}
