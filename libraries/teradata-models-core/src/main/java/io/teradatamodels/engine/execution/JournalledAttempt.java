package io.teradatamodels.engine.execution;

import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.atomic.journal.RunNotes;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.backlog.Rollbacks;
import io.teradatamodels.engine.backlog.RunRecord;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;

/** What any run, atomic or not, has to do with the journal of atomic runs. On a target that has none, it sends nothing. */
final class JournalledAttempt {
    private final Compilation compilation;
    private final BuildRequest request;
    private final RunRecord record;
    private final Warehouse warehouse;
    private final Heading heading;
    private boolean hasJournal;
    private boolean noted;

    JournalledAttempt(
            Compilation compilation, BuildRequest request, String release, RunRecord record, Warehouse warehouse) {
        this.compilation = compilation;
        this.request = request;
        this.record = record;
        this.warehouse = warehouse;
        this.heading = new Heading(
                compilation.project().name(),
                NodeLedger.environment(warehouse.target()),
                record.origin(),
                compilation.run().date(),
                release,
                List.of());
    }

    /** Finishes what dead runs have left, learns of rollbacks, and notes that this run has not finished. */
    void begin(RunPlan plan, Session session, Console console) {
        JournalRecovery recovery = new JournalRecovery(warehouse, session, console::info);
        recovery.run(compilation, Optional.of(heading.origin()));
        hasJournal = recovery.hasJournal();
        if (!hasJournal) {
            return;
        }
        RunNotes notes = new RunNotes(warehouse, session);
        record.learnOf(new Rollbacks(notes.undone()));
        // Tests that fail after a release are a reason to roll it back, and must not stand in the way.
        if (request.computesRows() && plan.nodes().stream().anyMatch(CompiledNode::isBuilt)) {
            noted = notes.noteStart(compilation.run().id(), heading);
        }
    }

    /** For a run that has finished. A failure here costs a rollback one question, so it does not fail the run. */
    void finish(LoggedWork work, Console console) {
        if (!noted && !(hasJournal && record.isRetry())) {
            return;
        }
        boolean published = noted && request.flags().has(Flags.Flag.ATOMIC);
        try {
            work.run(warehouse, "journal", session -> new RunNotes(warehouse, session).noteFinish(heading, published));
        } catch (DiagnosticException failure) {
            console.warn("The journal may not show that this run finished. "
                    + failure.diagnostics().get(0).message());
        }
    }
}
