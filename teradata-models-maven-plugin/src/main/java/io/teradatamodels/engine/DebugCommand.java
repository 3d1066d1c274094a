package io.teradatamodels.engine;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;

/** {@code debug}: shows the target's settings without its secrets, and tries it. */
public record DebugCommand() {
    public void run(Workbench workbench) {
        Target target = workbench.target();
        Console console = workbench.console();
        target.settings()
                .map()
                .forEach((key, value) -> console.info("  " + key + ": "
                        + (Target.SECRET_KEYS.contains(key)
                                ? "(hidden)"
                                : value.isMap() || value.isList() ? value.plain() : value.text())));
        if (target.local()) {
            console.info("  file: " + workbench.localFile());
        }
        try (Warehouse warehouse = workbench.open()) {
            boolean exists = workbench.request(warehouse, "debug", session -> {
                console.info("Logged on as "
                        + session.list("SELECT USER", row -> row.getString(1).strip())
                                .get(0) + ".");
                return !warehouse
                        .dictionary()
                        .databases(session, List.of(target.schema()))
                        .isEmpty();
            });
            if (!exists && target.settings().get("create_database_size").isEmpty()) {
                throw new DiagnosticException(
                        "The database " + target.schema() + " does not exist.",
                        "Correct 'schema', or give create_database_size.");
            }
            console.info("The connection works.");
        }
    }
}
