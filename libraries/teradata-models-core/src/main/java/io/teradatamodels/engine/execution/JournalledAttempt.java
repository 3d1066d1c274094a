package io.teradatamodels.engine.execution;

import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.atomic.journal.LastSteps;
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
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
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
            List<Heading> unfinished = new ArrayList<>();
            noted = notes.noteStart(compilation.run().id(), heading, unfinished::add);
            remindOf(unfinished, console);
        }
    }

    /** Only an atomic run reminds, since it takes those notes back. Any other would go on about a run that was given up. */
    private void remindOf(List<Heading> unfinished, Console console) {
        if (record.isRetry() || !request.flags().has(Flags.Flag.ATOMIC)) {
            return;
        }
        unfinished.stream()
                .filter(run -> run.date().isBefore(heading.date()) && !record.isInThisFolder(run.origin()))
                .map(Heading::date)
                .distinct()
                .forEach(
                        date -> console.warn(
                                "A run for " + date
                                        + " has not finished. If a model lacks that date's rows, teradata:retry in that run's folder adds them."));
    }

    /** For a run that has finished. A failure here costs a rollback one question, so it does not fail the run. */
    void finish(LoggedWork work, Console console) {
        if (!noted && !(hasJournal && record.isRetry())) {
            return;
        }
        boolean published = noted && request.flags().has(Flags.Flag.ATOMIC);
        try {
            work.run(warehouse, "journal", session -> {
                new RunNotes(warehouse, session).noteFinish(heading, published);
                if (record.isRetry()) {
                    new LastSteps(new Journal(warehouse.target()), session)
                            .forgetLeftBy(record.attempts(warehouse.ledger()));
                }
            });
        } catch (DiagnosticException failure) {
            console.warn("The journal may not show that this run finished. "
                    + failure.diagnostics().get(0).message());
        }
    }
}
