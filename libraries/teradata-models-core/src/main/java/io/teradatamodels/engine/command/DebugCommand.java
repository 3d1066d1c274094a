package io.teradatamodels.engine.command;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.guard.MissingRights;
import io.teradatamodels.engine.guard.RequiredRights;
import io.teradatamodels.engine.migration.MigrationHistory;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;

/** {@code debug}: shows the target's settings without its secrets, tries it, and says which rights it seems to lack. */
public record DebugCommand(
        ProjectSource source, ProjectCompiler compiler, Logons logons, LoggedWork work, Console console) {
    private record LoggedOn(Name user, boolean hasDatabase) {}

    /** Gives a GRANT for the rights that the project needs and the dictionary does not show. */
    public List<String> run() {
        Target target = source.target();
        target.settings().map().forEach((key, value) -> console.info("  " + key + ": " + shown(key, value)));
        if (target.local()) {
            console.info("  file: " + logons.localFile());
        }
        try (Warehouse warehouse = logons.open()) {
            LoggedOn logon = work.call(warehouse, "debug", session -> logOn(warehouse, session));
            if (!logon.hasDatabase()
                    && target.settings().get("create_database_size").isEmpty()) {
                throw new DiagnosticException(
                        "The database " + target.schema() + " does not exist.",
                        "Correct 'schema', or give create_database_size.");
            }
            console.info("The connection works.");
            return missingGrants(warehouse, logon.user());
        }
    }

    private static String shown(String key, Value value) {
        if (Target.isSecret(key)) {
            return "(hidden)";
        }
        return value.isMap() || value.isList() ? String.valueOf(value.plain()) : value.text();
    }

    private LoggedOn logOn(Warehouse warehouse, Session session) {
        Name user = new Name(
                session.list("SELECT USER", row -> row.getString(1).strip()).get(0));
        console.info("Logged on as " + user + ".");
        List<Name> schema = List.of(warehouse.target().schema());
        return new LoggedOn(
                user, !warehouse.dictionary().databases(session, schema).isEmpty());
    }

    private List<String> missingGrants(Warehouse warehouse, Name user) {
        Compilation compilation;
        try {
            compilation = compiler.compile();
        } catch (DiagnosticException broken) {
            console.warn("The project does not compile, so the rights that it needs were not worked out.");
            return List.of();
        }
        List<String> grants = work.call(
                warehouse,
                "rights",
                session -> new MissingRights(session, user)
                        .grants(new RequiredRights(
                                        compilation, compilation.nodes().values())
                                .with(pendingMigrations(compilation, session))));
        console.info(heading(grants, warehouse.target()));
        grants.forEach(grant -> console.info("  " + grant));
        return grants;
    }

    private static List<MigrationScript> pendingMigrations(Compilation compilation, Session session) {
        List<MigrationScript> all = compilation.renderer().migrations().foreseen();
        if (all.isEmpty()) {
            return all;
        }
        try {
            List<MigrationFile> pending =
                    MigrationHistory.read(compilation.project(), session).pending();
            return all.stream()
                    .filter(script -> pending.contains(script.file()))
                    .toList();
        } catch (RequestFailure hidden) {
            hidden.throwUnless(ErrorCode.NO_RIGHT_ON_OBJECT, ErrorCode.NO_RIGHT_ON_COLUMN);
            return all;
        }
    }

    private static String heading(List<String> grants, Target target) {
        if (grants.isEmpty()) {
            return "The dictionary shows every right that this project needs.";
        }
        if (target.local() && target.settings().get("user").isEmpty()) {
            return "This local target enforces no rights. A server would need these:";
        }
        return "The dictionary does not show these rights, though an owner or a nested role may have them:";
    }
}
