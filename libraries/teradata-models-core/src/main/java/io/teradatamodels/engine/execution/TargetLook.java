package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.atomic.journal.RunNotes;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.Rollbacks;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Warehouse;
import org.jspecify.annotations.Nullable;

/** What a retry asks its target before it builds. It logs on when it is first used, and reads the rollbacks once. */
final class TargetLook implements AutoCloseable {
    private final PlanRunner runner;
    private final Console console;
    private @Nullable Warehouse warehouse;
    private @Nullable Rollbacks rollbacks;

    TargetLook(PlanRunner runner, Console console) {
        this.runner = runner;
        this.console = console;
    }

    Warehouse warehouse() {
        if (warehouse == null) {
            warehouse = runner.logons().openSilently();
        }
        return warehouse;
    }

    /** Gives a run back what rollbacks have undone, which may give it another jar too. */
    void learnOfRollbacks(UnfinishedRun run) {
        if (Rollbacks.mayConcern(run) && rollbacks().applyTo(run)) {
            console.info("A rollback has undone work that "
                    + Backlog.arguments(run).describe() + " counted on, so that is built again.");
        }
    }

    private Rollbacks rollbacks() {
        if (rollbacks == null) {
            Warehouse target = warehouse();
            rollbacks = new Rollbacks(
                    runner.work().call(target, "rollbacks", session -> new RunNotes(target, session).undone()));
        }
        return rollbacks;
    }

    /** Logs off, if it has not already. */
    @Override
    public void close() {
        if (warehouse != null) {
            warehouse.close();
            warehouse = null;
        }
    }
}
