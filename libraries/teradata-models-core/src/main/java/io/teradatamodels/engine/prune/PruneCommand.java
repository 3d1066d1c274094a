package io.teradatamodels.engine.prune;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.migration.Migrator;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.prune.Orphan.Fate;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** {@code prune}: lists, and if confirmed drops, what the ledger says this project built on this target and no longer has. */
public record PruneCommand(
        ProjectCompiler compiler, OffLimits offLimits, Logons logons, LoggedWork work, Console console) {
    public PruneResult run(PruneRequest request) {
        Compilation compilation = compiler.compile();
        check(request, compilation.project().target());

        try (Warehouse warehouse = logons.open()) {
            warehouse.keepReadOnly(offLimits.in(compilation));
            Function<Session, List<Orphan>> prune = session -> prune(compilation, request, warehouse, session);
            if (!request.confirm()) {
                return report(work.read(warehouse, "prune", prune), request);
            }
            try {
                return report(work.call(warehouse, "prune", prune), request);
            } finally {
                work.run(warehouse, "leases", warehouse.leases()::close);
            }
        }
    }

    private static void check(PruneRequest request, Target target) {
        if (request.all() && target.isProtected()) {
            throw new DiagnosticException(
                    "'" + target.name() + "' is protected, so it cannot be cleared.",
                    "Leave teradata.all out, or use another target.");
        }
        if (!request.all() && request.included().contains(PruneRequest.EVERYTHING)) {
            throw new DiagnosticException(
                    "History must be named, unless the whole target is cleared.",
                    "Write -Dteradata.include=events,old_snapshot.");
        }
    }

    private List<Orphan> prune(Compilation compilation, PruneRequest request, Warehouse warehouse, Session session) {
        if (request.confirm()) {
            new Preparation(compilation, warehouse, session).prepareLedger();
            new JournalRecovery(warehouse, session, console::info).run(compilation);
        }
        if (request.all() && request.confirm()) {
            Migrator.takeLease(warehouse, session);
        }
        if (warehouse
                .dictionary()
                .databases(session, List.of(warehouse.target().ownDatabase()))
                .isEmpty()) {
            return List.of();
        }
        warehouse.ledger().read(session);
        OrphanFinder finder = new OrphanFinder(compilation, warehouse, session);
        Pruner pruner = new Pruner(finder, warehouse, session);
        Map<LedgerEntry, Orphan> judged = finder.judge(request);
        Function<RelationName, List<RelationName>> workObjects = pruner.workObjects();
        List<Orphan> orphans = new ArrayList<>();
        judged.forEach((entry, orphan) -> {
            if (finder.exists(entry.relation())
                    || !workObjects.apply(entry.relation()).isEmpty()) {
                orphans.add(
                        request.confirm() && orphan.fate() == Fate.DROPS
                                ? drop(entry, orphan, orphans, pruner)
                                : orphan);
            } else if (request.confirm()
                    && orphan.fate() != Fate.KEPT) { // Only its entry is left, as after a prune that was killed.
                pruner.drop(entry, orphan);
            }
        });
        if (request.all()) {
            clearMigrations(
                    MigratedObjects.read(compilation.project(), finder, warehouse, session), request, orphans, pruner);
        }
        return orphans;
    }

    /** A load's log stays for as long as its table does. */
    private static Orphan drop(LedgerEntry entry, Orphan orphan, List<Orphan> earlier, Pruner pruner) {
        boolean tableFailed = earlier.stream()
                .anyMatch(other -> other.fate() == Fate.FAILED && other.node().equals(entry.node()));
        return tableFailed && entry.kind() == RelationKind.LOAD_RECORD
                ? orphan.with(Fate.FAILED, "its table could not be dropped")
                : pruner.drop(entry, orphan);
    }

    private void clearMigrations(MigratedObjects migrated, PruneRequest request, List<Orphan> orphans, Pruner pruner) {
        if (migrated.steps().isEmpty()) {
            return;
        }
        Set<RelationName> going = orphans.stream()
                .filter(orphan -> orphan.fate() == Fate.DROPS)
                .map(Orphan::relation)
                .collect(toSet());
        List<Orphan> made = migrated.judge(request, going);
        Optional<String> obstacle = migrated.obstacle(made, going);
        for (Orphan orphan : made) {
            orphans.removeIf(other -> other.relation().equals(orphan.relation()));
            orphans.add(request.confirm() && orphan.fate() == Fate.DROPS ? pruner.dropMigrated(orphan) : orphan);
        }
        obstacle.ifPresent(why -> console.info("The record of migrations stays, so none will run again: " + why + "."));
        if (request.confirm() && migrated.obstacle(List.of(), Set.of()).isEmpty()) {
            migrated.forget();
        }
    }

    private PruneResult report(List<Orphan> orphans, PruneRequest request) {
        orphans.forEach(this::print);
        request.included().stream()
                .sorted()
                .filter(word -> orphans.stream().noneMatch(orphan -> orphan.isNamedBy(word)))
                .forEach(word ->
                        console.warn("teradata.include names " + word + ", and there is no such thing to prune."));
        if (orphans.isEmpty()) {
            console.info("Nothing to prune.");
        } else if (!request.confirm()) {
            console.info("Nothing was changed. To drop what is listed, add -Dteradata.confirm.");
        }
        return new PruneResult(List.copyOf(orphans));
    }

    private void print(Orphan orphan) {
        String subject = orphan.relation() + " (" + orphan.node() + ")";
        switch (orphan.fate()) {
            case DROPS -> console.info("Drop    " + subject);
            case DROPPED -> console.info("Dropped " + subject);
            case NEEDS_NAMING ->
                console.info("Keep    " + subject + ": " + orphan.reason() + ". To drop it, add -Dteradata.include="
                        + orphan.node());
            case KEPT -> console.info("Keep    " + subject + ": " + orphan.reason() + ".");
            case FAILED -> console.error("Failed  " + subject + ": " + orphan.reason());
        }
    }
}
