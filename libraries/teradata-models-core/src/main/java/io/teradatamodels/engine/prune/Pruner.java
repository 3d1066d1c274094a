package io.teradatamodels.engine.prune;

import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.engine.prune.Orphan.Fate;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Drops orphans, each under its lease. An entry leaves the ledger last, so the next prune finishes what a killed one began. */
record Pruner(OrphanFinder finder, Warehouse warehouse, Session session) {
    /** The work tables of each entry's relation, in any role and any database. One query finds those of all. */
    Function<RelationName, List<RelationName>> workObjects() {
        List<RelationName> marked = warehouse.dictionary().namesContaining(session, WorkObjects.MARK);
        return relation -> marked.stream()
                .filter(object -> WorkObjects.belongsTo(object, relation)
                        && finder.objection(object).isEmpty())
                .toList();
    }

    Orphan drop(LedgerEntry entry, Orphan orphan) {
        RelationName relation = entry.relation();
        return underLease(orphan, () -> {
            warehouse.ledger().readAgain(session, relation);
            warehouse.dictionary().refresh(session, relation, relation.name().text());
            boolean hasAppeared = orphan.fate() != Fate.DROPS && finder.exists(relation);
            if (hasAppeared
                    || !warehouse.ledger().of(relation).equals(List.of(entry))
                    || finder.isAnotherObject(entry)) {
                return orphan.with(Fate.KEPT, "it was built again while this prune ran");
            }
            // The relation goes first, so that it is whole if the server refuses, and no backup goes that could stand
            // in for it.
            drop(relation);
            for (RelationName work : workObjects().apply(relation)) {
                warehouse.dictionary().refresh(session, work, work.name().text());
                drop(work);
            }
            warehouse.ledger().remove(session, entry);
            return orphan.with(Fate.DROPPED, "");
        });
    }

    /** For an object that a migration made. A node may have filled it. */
    Orphan dropMigrated(Orphan orphan) {
        return underLease(orphan, () -> {
            drop(orphan.relation());
            warehouse
                    .ledger()
                    .of(orphan.relation())
                    .forEach(entry -> warehouse.ledger().remove(session, entry));
            return orphan.with(Fate.DROPPED, "");
        });
    }

    private Orphan underLease(Orphan orphan, Supplier<Orphan> work) {
        Leases.Result lease = warehouse.leases().take(session, orphan.relation());
        if (lease == Leases.Result.HELD_BY_ANOTHER) {
            return orphan.with(Fate.FAILED, "another run is working on it");
        }
        if (lease == Leases.Result.TAKEN_OVER) {
            JournalRecovery.requireSettled(List.of(orphan.relation()), warehouse, session);
        }
        try {
            return work.get();
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return orphan.with(Fate.FAILED, String.valueOf(failure.getMessage()));
        }
    }

    private void drop(RelationName object) {
        warehouse
                .dictionary()
                .kind(session, object)
                .ifPresent(kind -> session.attempt("DROP " + kind + " " + object.quoted(), ErrorCode.NO_SUCH_OBJECT));
        warehouse.dictionary().objects(session, object.database()).remove(object.name());
    }
}
