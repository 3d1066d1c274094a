package io.teradatamodels.engine.prune;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.engine.migration.MigrationHistory;
import io.teradatamodels.engine.prune.Orphan.Fate;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.project.Project;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part that migrations have in clearing a target. What they created and their record go together, or not at all: with the record
 * gone they run again, which must not change a second time a table that has stayed.
 */
record MigratedObjects(List<MigrationStep> steps, OrphanFinder finder, Warehouse warehouse, Session session) {
    static MigratedObjects read(Project project, OrphanFinder finder, Warehouse warehouse, Session session) {
        MigrationHistory history = MigrationHistory.read(project, session);
        return new MigratedObjects(
                project.packages().keySet().stream()
                        .flatMap(name -> history.of(name).stream())
                        .toList(),
                finder,
                warehouse,
                session);
    }

    /** Each object that is there and that a migration made. One that it only renamed is not its own. */
    Map<RelationName, MigrationStep> created() {
        Map<RelationName, MigrationStep> created = new LinkedHashMap<>();
        for (MigrationStep step : steps) {
            if (step.status() == MigrationStep.Status.DONE
                    && created.keySet().containsAll(step.effect().changed())) {
                step.effect().created().forEach(object -> created.put(object, step));
            }
        }
        // One that a node has since built is the ledger's.
        created.keySet()
                .removeIf(object -> !finder.exists(object)
                        || !warehouse.ledger().of(object).stream().allMatch(MigratedObjects::leavesItToItsMaker));
        return created;
    }

    private static boolean leavesItToItsMaker(LedgerEntry entry) {
        return !entry.managed() || entry.kind() == RelationKind.SCRIPTED;
    }

    /** {@code going} are the relations of nodes that the prune drops. */
    List<Orphan> judge(PruneRequest request, Set<RelationName> going) {
        List<Orphan> orphans = created().entrySet().stream()
                .map(made -> judge(made.getKey(), made.getValue()).unlessNamed(request))
                .toList();
        Optional<String> obstacle = obstacle(orphans, going);
        return orphans.stream()
                .map(orphan -> orphan.fate() == Fate.DROPS
                        ? obstacle.map(why -> orphan.with(Fate.KEPT, why)).orElse(orphan)
                        : orphan)
                .toList();
    }

    private Orphan judge(RelationName object, MigrationStep step) {
        Orphan orphan = new Orphan(object, step.name(), Fate.DROPS, "");
        Optional<String> objection = finder.objection(object);
        if (objection.isPresent()) {
            return orphan.with(Fate.KEPT, objection.get());
        }
        if (MigrationLog.of(warehouse.target()).isOlderThan(session, step, object)) {
            return orphan.with(Fate.KEPT, "it was dropped and made again after the migration");
        }
        if (warehouse.ledger().of(object).stream()
                .anyMatch(entry -> !finder.entries(true).contains(entry))) {
            return orphan.with(Fate.KEPT, "another project or target has written to it");
        }
        boolean isTable = warehouse.dictionary().kind(session, object).equals(Optional.of(ObjectKind.TABLE));
        return isTable ? orphan.with(Fate.NEEDS_NAMING, "a migration made it, and it may hold history") : orphan;
    }

    /** Why the record must stay, if it must. */
    Optional<String> obstacle(List<Orphan> orphans, Set<RelationName> going) {
        Set<RelationName> leaving = Stream.concat(
                        going.stream(),
                        orphans.stream()
                                .filter(orphan -> orphan.fate() == Fate.DROPS)
                                .map(Orphan::relation))
                .collect(toSet());
        for (MigrationStep step : steps) {
            if (step.effect().changed().stream()
                    .anyMatch(object -> object.name().text().isEmpty())) {
                return Optional.of(step.name() + " made changes that a prune cannot undo");
            }
        }
        for (MigrationStep step : steps) {
            for (RelationName object : Stream.concat(step.effect().created().stream(), step.effect().changed().stream())
                    .toList()) {

                if (!leaving.contains(object) && finder.exists(object)) {
                    return Optional.of(step.name() + " changed " + object + ", which stays");
                }
            }
        }
        return Optional.empty();
    }

    void forget() {
        session.execute(
                steps.stream().map(MigrationLog.of(warehouse.target())::delete).toList());
    }
}
