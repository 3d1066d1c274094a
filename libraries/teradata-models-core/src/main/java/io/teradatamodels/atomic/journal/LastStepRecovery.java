package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.atomic.journal.LastSteps.Entry;
import io.teradatamodels.atomic.journal.LastSteps.Progress;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.export.Export;
import io.teradatamodels.materialize.export.NodeExports;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.materialize.script.ScriptRunner;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Writes the exports and runs the post-hooks that a dead run did not get to, before any later run changes the rows that they are about. */
record LastStepRecovery(
        Compilation compilation,
        Optional<String> origin,
        Warehouse warehouse,
        Session session,
        Consumer<String> console) {
    void run() {
        Map<String, List<Entry>> due = steps().all().stream()
                .filter(entry -> entry.is(Progress.DUE))
                .collect(groupingBy(entry -> entry.row().runId()));
        if (due.isEmpty()) {
            return;
        }
        for (JournalledRun run : JournalledRun.all(warehouse, session)) {
            if (due.containsKey(run.id())
                    && run.state() == Journal.State.PUBLISHED
                    && run.isOf(compilation.project().name())
                    && run.claim(session)) {
                warehouse.ledger().read(session);
                // The run may have been alive, and have gone on, until its lease was ours.
                steps().all().stream()
                        .filter(entry ->
                                entry.is(Progress.DUE) && entry.row().runId().equals(run.id()))
                        .collect(groupingBy(entry -> entry.step().relation(), LinkedHashMap::new, toList()))
                        .values()
                        .forEach(ofNode -> finish(run, ofNode));
                warehouse.dictionary().forget();
                warehouse.leases().close(session);
            }
        }
    }

    /** A step that fails stops this run, so that someone hears of it. It must not stop every later one, so it is then left to a retry. */
    private void finish(JournalledRun run, List<Entry> ofNode) {
        for (int i = 0; i < ofNode.size(); i++) {
            Entry entry = ofNode.get(i);
            if (entry.step().sql() == null
                    && origin.equals(Optional.of(run.heading().origin()))) {
                // This is the retry, which renders the step itself.
                steps().note(ofNode.subList(i, ofNode.size()), Progress.LEFT);
                return;
            }
            String what = entry.step().describe() + " for " + run.heading().describe();
            try {
                warehouse.inMode(session, entry.step().mode(), own -> take(run, entry, own));
                console.accept("Finished " + what + ".");
            } catch (RequestFailure | DiagnosticException failure) {
                if (failure instanceof RequestFailure request && request.isInterruption()) {
                    throw failure;
                }
                steps().note(ofNode.subList(i, ofNode.size()), Progress.LEFT);
                throw new DiagnosticException(
                                "Could not finish " + what + ", so nothing else was run. " + failure.getMessage(),
                                "teradata:retry in that run's folder does it, and the node's later hooks. No other run will try them again.")
                        .about(Topic.REQUEST);
            }
        }
    }

    private void take(JournalledRun run, Entry entry, Session own) {
        LastStep step = entry.step();
        String sql = step.sql();
        if (sql == null) {
            throw new DiagnosticException(
                    "Its text was not kept, since it holds a secret, asks the target, or is too long.", "");
        }
        List<String> records = new ArrayList<>(List.of(steps().done(entry)));
        if (step.file() != null) {
            export(step, step.file(), sql, own);
            own.execute(records);
            return;
        }
        Optional<LedgerEntry> append = OpenAppends.afterHook(
                warehouse.ledger().of(step.relation()), run.heading().date(), step.key());
        append.ifPresent(changed -> records.add(warehouse.ledger().amend(changed, changed.batches())));
        Scripts.runAndRecord(own, sql, records, text -> runAlone(step, text, own));
        append.ifPresent(warehouse.ledger()::note);
    }

    private void runAlone(LastStep step, String sql, Session own) {
        if (Script.hasCommands(sql)) {
            CompiledNode node = node(step);
            new ScriptRunner(node, own, warehouse.dictionary(), exports(node, own)).run(sql);
        } else {
            Scripts.run(own, sql);
        }
        own.requireNoTransactionLeftOpen();
    }

    /** The file has the format that the project now gives it. */
    private void export(LastStep step, String file, String query, Session own) {
        CompiledNode node = node(step);
        int place = Integer.parseInt(step.key());
        if (place >= node.settings().exports().size()) {
            throw new DiagnosticException(node.name() + " no longer has the export to " + file + ".", "");
        }
        Export export = exports(node, own).to(node.settings().exports().get(place), file);
        NodeExports.write(export, step.relation(), Optional.of(query).filter(text -> !text.isEmpty()));
    }

    /** The release at hand may have renamed it. */
    private CompiledNode node(LastStep step) {
        Set<String> names = warehouse.ledger().of(step.relation()).stream()
                .map(LedgerEntry::node)
                .collect(toSet());
        List<CompiledNode> built = compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .toList();
        return built.stream()
                .filter(node -> node.relation().equals(step.relation()))
                .findFirst()
                .or(() -> built.stream()
                        .filter(node ->
                                !Collections.disjoint(node.settings().renames().node(), names))
                        .findFirst())
                .orElseThrow(
                        () -> new DiagnosticException("The project no longer builds " + step.relation() + ".", ""));
    }

    private NodeExports exports(CompiledNode node, Session own) {
        Job job = Job.outsideAnyRun(compilation, node, warehouse, own);
        return new NodeExports(
                job.templates(),
                warehouse,
                own,
                job.remarks(),
                compilation.project().root(),
                true);
    }

    private LastSteps steps() {
        return new LastSteps(new Journal(warehouse.target()), session);
    }
}
