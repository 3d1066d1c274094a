package io.teradatamodels.engine.migration;

import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import io.teradatamodels.warehouse.WriteGuard;
import java.util.List;
import java.util.Optional;

/** Refuses a migration, before its first request, that may not write where it would or that has run under another name. */
record MigrationGuard(Warehouse warehouse) {
    /** Holds migrations to write_databases, and keeps them from deferred relations and those of a protected output. */
    void checkWrites(List<MigrationScript> scripts) {
        Problems problems = new Problems();
        WriteGuard guard = new WriteGuard(warehouse.target());
        String hint =
                "Nothing of it was run. Write each database as $project.database('name'), and give this target its own names under 'databases' in profiles.yml.";
        for (MigrationScript script : scripts) {
            for (MigrationRequest request : script.requests()) {
                guard.objection(request.sql())
                        .or(() -> warehouse.readOnly().objection(request.sql(), List.of(request.database())))
                        .ifPresent(
                                objection -> problems.error(request.position(), "This migration " + objection, hint));
            }
            guard.objection(warehouse.target().ownDatabase())
                    .ifPresent(objection -> problems.error(
                            script.file().position(),
                            "The record of this migration " + objection,
                            "List that database."));
        }
        problems.stopOnErrors();
    }

    /** A renamed project, or a second output for the same tables, has no record of its own. */
    void checkNotSentByAnother(MigrationScript script, MigrationHistory history) {
        for (MigrationRequest request : script.requests()) {
            Optional<MigrationStep> twin =
                    request.isRepeatable() ? Optional.empty() : history.twin(script.file(), request);
            if (twin.isPresent()) {
                MigrationStep.Owner other = twin.get().owner();
                throw new DiagnosticException(
                        request.position(),
                        "The project " + other.project() + " has sent this very request on the output '"
                                + other.output() + "', which has the same schema. It was not sent again.",
                        "If the migration has nothing left to do here, run "
                                + history.repair(script.file(), Repair.APPLIED));
            }
        }
    }

    /** Notes in the ledger that the target has a record of migrations, so that its loss is noticed. The entry is no project's, so no prune takes it. */
    void vouchForRecord(RunFacts run, Session session) {
        RelationName record = MigrationLog.of(warehouse.target()).table();
        warehouse.ledger().open(session);
        if (warehouse.ledger().of(record).isEmpty()) {
            warehouse
                    .ledger()
                    .write(
                            session,
                            new LedgerEntry(
                                    record,
                                    "",
                                    "",
                                    "",
                                    RelationKind.NONE,
                                    false,
                                    "",
                                    run.id(),
                                    run.date(),
                                    "",
                                    List.of(),
                                    List.of(),
                                    List.of(),
                                    ""));
        }
    }

    /** Without its record, a target would run every migration again. */
    void checkRecordIsNotLost(Session session) {
        RelationName record = MigrationLog.of(warehouse.target()).table();
        if (warehouse.dictionary().kind(session, record).isEmpty()
                && warehouse.ledger().read(session)
                && !warehouse.ledger().of(record).isEmpty()) {
            throw new DiagnosticException(
                    "Migrations have run on this target, and their record " + record + " is gone, so nothing was run.",
                    "Restore that table. Or, before the next build, run "
                            + MigrationHistory.repair("V1", Repair.APPLIED) + " for each one that has run.");
        }
    }

    /** A target that is given a work_database would otherwise run every migration again. */
    void checkRecordWasNotLeftBehind(MigrationHistory history, Session session) {
        Target target = warehouse.target();
        MigrationLog earlier = new MigrationLog(target.schema(), target.schema());
        if (target.ownDatabase().equals(target.schema())
                || warehouse.dictionary().kind(session, earlier.table()).isEmpty()) {
            return;
        }
        MigrationHistory left = new MigrationHistory(history.project(), earlier.read(session));
        if (history.pending().stream()
                .anyMatch(file -> !left.of(file.project(), file.version()).isEmpty())) {
            throw new DiagnosticException(
                    "This target's migrations are recorded in " + earlier.table()
                            + ", and it now has another work_database. Nothing was run.",
                    "Move that table, with its rows, to " + target.ownDatabase() + ".");
        }
    }
}
