package io.teradatamodels.engine.command;

import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.atomic.journal.JournalledRun;
import io.teradatamodels.atomic.journal.Rollback;
import io.teradatamodels.atomic.journal.RunNotes;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.LaterBuilds;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Deployments;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** {@code rollback}: puts back what the project's last atomic run on the target replaced. It computes nothing. */
public record RollbackCommand(
        ProjectCompiler compiler, Logons logons, LoggedWork work, Invocation invocation, Console console) {
    /** Gives the relations that are as they were before that run. */
    public List<RelationName> run() {
        Compilation compilation = compiler.compile();
        Rollback.Result result;
        try (Warehouse warehouse = logons.open()) {
            result = work.call(warehouse, "rollback", session -> {
                try {
                    return rollBack(compilation, warehouse, session);
                } finally {
                    warehouse.leases().close(session);
                }
            });
        }
        result.restored().forEach(relation -> console.info("Rolled back " + relation));
        if (!result.refusals().isEmpty()) {
            throw new DiagnosticException(
                    "The rest of " + result.run().describe()
                            + " is rolled back, but the target refused the earlier text of these:\n  "
                            + String.join("\n  ", result.refusals()),
                    "They still have the run's text. Mend what they read, and build them from the earlier release.");
        }
        console.info("Rolled back " + result.run().describe()
                + ". Migrations, exported files and what hooks wrote to other tables stay as they are.");
        console.info("Nothing will remind you of that date. To get its rows again, build with -Dteradata.runDate="
                + result.run().date()
                + ". If later dates have been built by then, teradata:retry applies those again.");
        return result.restored();
    }

    private Rollback.Result rollBack(Compilation compilation, Warehouse warehouse, Session session) {
        new Preparation(compilation, warehouse, session).prepareLedger();
        Rollback.Result result = new Rollback(compilation.project().name(), warehouse, session, console::info)
                .run((run, changes) -> {
                    requireMeant(run, warehouse, session);
                    refuseReplay(compilation, run.heading(), warehouse);
                    new ArchivedFiles(compilation, warehouse, session, console).bringBack(run.heading(), changes);
                });
        new Deployments(warehouse.target(), result.runId()).noteUndone(session);
        return result;
    }

    /** After a night that failed, the last run that was published is the good one before it. */
    private void requireMeant(JournalledRun published, Warehouse warehouse, Session session) {
        Heading run = published.heading();
        if (invocation.runDate().equals(Optional.of(run.date()))) {
            return;
        }
        Optional<LocalDate> later = new RunNotes(warehouse, session)
                .unfinishedAfter(published)
                .map(Heading::date)
                .or(() -> laterInThisFolder(run, warehouse.target()));
        if (later.isPresent()) {
            throw new DiagnosticException(
                    "Nothing was rolled back: the run for " + later.get() + " on '"
                            + warehouse.target().name()
                            + "' did not finish, and has nothing to roll back. The last to be published is "
                            + run.describe() + ".",
                    "To finish the run for " + later.get() + ", use teradata:retry in its folder. To undo the one for "
                            + run.date() + ", add -Dteradata.runDate=" + run.date());
        }
    }

    /** The run before it is the retry of an earlier date, whose rows were never meant to stand alone. */
    private void refuseReplay(Compilation compilation, Heading run, Warehouse warehouse) {
        if (!invocation.runDate().equals(Optional.of(run.date()))
                && LaterBuilds.wasReplay(compilation, warehouse.ledger(), run.origin())) {
            throw new DiagnosticException(
                    "Nothing was rolled back: " + run.describe()
                            + " only built that date again, after a retry had added an earlier one. Without it, the earlier date's rows would stand in the place of newer ones.",
                    "To undo the whole retry, add -Dteradata.runDate=" + run.date()
                            + ", and then roll back each earlier date of it too. That needs a keep_previous of as many runs.");
        }
    }

    /** The target knows nothing of a run that failed to compile or to log on. */
    private Optional<LocalDate> laterInThisFolder(Heading run, Target target) {
        return new Backlog(invocation)
                .on(target.name()).stream()
                        .flatMap(other -> Backlog.arguments(other).date().stream())
                        .filter(run.date()::isBefore)
                        .findFirst();
    }
}
