package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs a project's pending migrations on a target, under a lease.
 *
 * @param compilation with nothing deferred, so that a ref names this target's own table
 * @param logs gives the log for a path below {@code run}
 */
public record Migrator(
        Compilation compilation, Warehouse warehouse, Function<String, RequestLog> logs, Console console) {
    /** Where a migration's requests are logged, below {@code run}. */
    public static String logPath(MigrationFile file) {
        return "migrations/" + file.project() + "/" + file.name() + ".sql";
    }

    /** A project with no migrations sends nothing. The caller closes the leases. */
    public void migrate(Session session) {
        migrate(session, () -> MigrationScope.read(compilation, warehouse, session), file -> {});
    }

    /** For a rehearsal, whose scope is that of the real target. {@code applied} hears of each migration that has run to its end. */
    public void migrate(Session session, Supplier<MigrationScope> scopes, Consumer<MigrationFile> applied) {
        if (compilation.project().migrations().isEmpty()) {
            return;
        }
        MigrationHistory history = agreed(session);
        history.disagreements().forEach(console::report);
        if (history.pending().isEmpty()) {
            return;
        }
        List<MigrationScript> foreseen = compilation.renderer().migrations().foreseen().stream()
                .filter(script -> history.pending().contains(script.file())
                        && history.requests(script.file()).isEmpty())
                .toList();
        MigrationGuard guard = new MigrationGuard(warehouse);
        guard.checkWrites(foreseen);
        guard.checkRecordWasNotLeftBehind(history, session);
        guard.checkRecordIsNotLost(session);
        Preparation preparation = new Preparation(compilation, warehouse, session);
        preparation.prepareLedger();
        takeLease(warehouse, session);
        applyPending(session, scopes, applied);
        preparation.sampleMigratedSources();
        warehouse.leases().finish(MigrationLog.of(warehouse.target()).lease());
    }

    private void applyPending(Session session, Supplier<MigrationScope> scopes, Consumer<MigrationFile> applied) {
        // Another run may have held the lease since the record and the dictionary were read.
        warehouse.dictionary().forget();
        MigrationHistory history = agreed(session);
        MigrationScope scope = scopes.get();
        MigrationLog.of(warehouse.target()).createIfMissing(session, warehouse.dictionary());
        new MigrationGuard(warehouse).vouchForRecord(compilation.run(), session);
        for (MigrationFile file : history.pending()) {
            apply(file, history, scope, session);
            applied.accept(file);
        }
    }

    private MigrationHistory agreed(Session session) {
        MigrationHistory history = MigrationHistory.read(compilation.project(), session);
        List<Diagnostic> disagreements = history.disagreements();
        if (disagreements.stream().anyMatch(Diagnostic::isError)) {
            throw new DiagnosticException(
                    disagreements.stream().filter(Diagnostic::isError).toList());
        }
        return history;
    }

    /** Fails if another run is migrating the target. */
    public static void takeLease(Warehouse warehouse, Session session) {
        if (warehouse.leases().take(session, MigrationLog.of(warehouse.target()).lease())
                == Leases.Result.HELD_BY_ANOTHER) {
            throw new DiagnosticException(
                    "Another run is migrating this target, so nothing was run.", "Run again when that one has ended.");
        }
    }

    /** Renders a migration as the run that began it did. Its template may read the target, and may not write: that would go unrecorded. */
    static MigrationScript render(
            Compilation compilation,
            MigrationFile file,
            MigrationHistory history,
            Warehouse warehouse,
            Session session) {
        MigrationStep.Run run = firstRun(compilation, file, history);
        RunFacts facts = new RunFacts(
                run.id(),
                run.startedAt(),
                run.date(),
                compilation.run().dateIsGiven(),
                compilation.run().environment(),
                compilation.run().log(),
                compilation.run().warnings());
        Renderer renderer = compilation.renderer();
        Function<PendingRenames, MigrationScript> rendering =
                renames -> session.readingOnly(() -> renderer.with(renames.variation(renderer), facts)
                        .migration(file, new SessionIntrospection(session, warehouse.dictionary())));
        PendingRenames pending = PendingRenames.read(compilation, warehouse, session);
        MigrationScript script = rendering.apply(pending);
        PendingRenames left = pending.leftToTheNodesBy(script);
        return left.nodes().size() == pending.nodes().size() ? script : rendering.apply(left);
    }

    private static MigrationStep.Run firstRun(Compilation compilation, MigrationFile file, MigrationHistory history) {
        RunFacts now = compilation.run();
        return history.requests(file).stream()
                .findFirst()
                .map(MigrationStep::run)
                .orElse(new MigrationStep.Run(now.id(), now.date(), now.startedAt()));
    }

    private void apply(MigrationFile file, MigrationHistory history, MigrationScope scope, Session leaseholder) {
        MigrationScript script = render(compilation, file, history, warehouse, leaseholder);
        MigrationGuard guard = new MigrationGuard(warehouse);
        guard.checkWrites(List.of(script));
        guard.checkNotSentByAnother(script, history);
        boolean beganEmpty = scope.fresh()
                || history.find(file, Status.EMPTIED)
                        .or(() -> history.find(file, Status.CLONED))
                        .isPresent();
        if (!beganEmpty && !script.lostReferences().isEmpty()) {
            throw new DiagnosticException(script.lostReferences());
        }
        new Preparation(compilation, warehouse, leaseholder).prepareMigration(script);
        List<RelationName> leased = leaseTables(script, leaseholder);
        List<String> notes = new ArrayList<>();
        RequestLog log = logs.apply(logPath(file));
        try {
            // A session of its own keeps one migration's DATABASE and volatile tables from the next.
            warehouse.with(file.name(), warehouse.target().mode(), Optional.empty(), log, session -> {
                new MigrationRun(script, firstRun(compilation, file, history), history, scope, warehouse, session, log)
                        .finish(notes::add);
                return session;
            });
        } finally {
            log.write();
        }
        leased.forEach(warehouse.leases()::finish);
        console.info(
                "Migrated " + file.name() + (history.requests(file).isEmpty() ? "" : ", from where it had stopped"));
        notes.forEach(note -> console.info("    " + note));
    }

    /** Keeps other runs from the nodes' tables that a migration names, and puts back one that a dead run left under its backup's name. */
    private List<RelationName> leaseTables(MigrationScript script, Session session) {
        Set<RelationName> named = script.requests().stream()
                .flatMap(request -> request.relations().stream())
                .collect(toSet());
        List<CompiledNode> nodes = Stream.concat(
                        compilation.nodes().values().stream(),
                        PendingRenames.read(compilation, warehouse, session).nodes().stream())
                .filter(node -> node.isBuilt()
                        && named.contains(node.relation())
                        && warehouse.readOnly().objection(node.relation()).isEmpty())
                .toList();
        for (CompiledNode node : nodes) {
            if (warehouse.leases().take(session, node.relation()) == Leases.Result.HELD_BY_ANOTHER) {
                throw new DiagnosticException(
                        script.file().position(),
                        "Another run is building " + node.relation() + ", so "
                                + script.file().name() + " was not run.",
                        "Run again when that one has ended.");
            }
            WorkObjects work = WorkObjects.of(compilation, node, warehouse, session);
            work.refresh();
            work.recover(false);
        }
        return nodes.stream().map(CompiledNode::relation).toList();
    }
}
