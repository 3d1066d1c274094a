package io.teradatamodels.atomic.journal;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Journal.State;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One atomic run as the journal has it, for whoever holds its lease. It takes the run from any state to one in which it can stay.
 *
 * <p>One transaction decides: it changes the tables that stay where they are, the ledger and the run's state. Before it nothing can be
 * seen, and after it the rest is only ever finished.
 */
public final class JournalledRun {
    private final String id;
    private final Heading heading;
    private final Warehouse warehouse;
    private final Journal journal;
    private State state;
    private @Nullable Changeset changes;

    private JournalledRun(String id, Heading heading, State state, Warehouse warehouse) {
        this.id = id;
        this.heading = heading;
        this.state = state;
        this.warehouse = warehouse;
        this.journal = new Journal(warehouse.target());
    }

    /** Records a run that is about to make its first candidate. */
    public static JournalledRun begin(String id, Heading heading, Warehouse warehouse, Session session) {
        JournalledRun run = new JournalledRun(id, heading, State.BUILDING, warehouse);
        warehouse.leases().take(session, run.journal.lease(id));
        run.journal.begin(session, id, JournalText.of(heading));
        return run;
    }

    /** Those of every output that shares the journal, in the order in which they were published. */
    public static List<JournalledRun> all(Warehouse warehouse, Session session) {
        return new Journal(warehouse.target())
                .runs(session).stream()
                        .map(run ->
                                new JournalledRun(run.id(), JournalText.heading(run.heading()), run.state(), warehouse))
                        .toList();
    }

    public String id() {
        return id;
    }

    public Heading heading() {
        return heading;
    }

    public State state() {
        return state;
    }

    public boolean isOfThisOutput() {
        return heading.isOf(warehouse.target());
    }

    /** Whether it is a project's, on this output. */
    public boolean isOf(String project) {
        return heading.isOf(project, warehouse.target());
    }

    /** Whether it has stopped, or is just now, between the old and the new state of one of some relations. */
    boolean isHalfwayThrough(Collection<RelationName> relations, Session session) {
        return state.isHalfway() && !Collections.disjoint(changes(session).relations(), relations);
    }

    /** Takes its lease, and says whether that was free and the run is still in the state that was read. */
    public boolean claim(Session session) {
        return warehouse.leases().take(session, journal.lease(id)) != Leases.Result.HELD_BY_ANOTHER
                && journal.runs(session).stream().anyMatch(run -> run.id().equals(id) && run.state() == state);
    }

    public void readAgain(Session session) {
        state = journal.runs(session).stream()
                .filter(run -> run.id().equals(id))
                .map(Journal.Run::state)
                .findFirst()
                .orElse(State.DISCARDED);
    }

    public Changeset changes(Session session) {
        if (changes == null) {
            changes = JournalText.changes(journal.changes(session, id));
        }
        return changes;
    }

    /** Decides for the publication. It fails, and changes nothing, if a table that was copied has other rows by now. */
    public void commit(Changeset all, Session session) {
        changes = all;
        journal.describe(session, id, JournalText.of(all));
        decide(State.COMMITTED, session, () -> {
            all.exchanges()
                    .forEach(exchange -> requireAsCopied(exchange.relation(), exchange.before(), "READ", session));
            all.refills().forEach(rows -> requireAsCopied(rows.relation(), rows.before(), "WRITE", session));
            applier(session).commitRows();
        });
    }

    private void requireAsCopied(RelationName table, @Nullable String signature, String lock, Session session) {
        if (signature != null
                && !TableSignature.locking(table, lock, session, warehouse.dictionary())
                        .equals(signature)) {
            throw new DiagnosticException(
                    "Something else has changed " + table + " since this run copied it, so nothing was published.",
                    "Run again, at a time when nothing else writes to it.");
        }
    }

    /** Decides for a rollback. {@code check} runs first, in the same transaction, and may refuse it. */
    public void undo(Session session, Runnable check) {
        decide(State.UNDOING, session, () -> {
            check.run();
            applier(session).undoRows();
            new RunNotes(warehouse, session).noteUndone(id, heading);
        });
    }

    private void decide(State next, Session session, Runnable work) {
        session.transaction(
                () -> {
                    work.run();
                    requireMoved(session, next);
                    return next;
                },
                true);
        state = next;
    }

    /** Drops what it replaced, so that it can no longer be rolled back. */
    public void expire(Session session) {
        move(session, State.EXPIRED);
        settle(session);
    }

    /** Gives why each view or routine that a rollback could not make again was refused. */
    public List<String> settle(Session session) {
        List<String> refusals = List.of();
        if (state == State.COMMITTED) {
            applier(session).noteEntries();
            applier(session).commitNames();
            drop(session, role -> !role.outlastsPublication(), List.of());
            move(session, State.PUBLISHED);
        } else if (state == State.UNDOING) {
            refusals = applier(session).undoNames();
            move(session, State.DISCARDED);
        } else if (state == State.BUILDING) {
            move(session, State.DISCARDED);
        }
        if (state == State.DISCARDED) {
            drop(session, role -> true, List.of());
            journal.forget(session, id, Optional.empty());
        } else if (state == State.EXPIRED) {
            drop(session, Role.PREV::equals, changes(session).obsolete());
            // Its retry may come later still, and must know that it has these to do.
            journal.forget(session, id, Optional.of(LastSteps.Progress.LEFT.word()));
        }
        return refusals;
    }

    /** The tables of a dead run's publication that were copied, are still to be replaced, and have other rows by now. */
    List<RelationName> overtaken(Session session) {
        return changes(session).exchanges().stream()
                .filter(exchange ->
                        exchange.before() != null && !applier(session).hasBegun(exchange))
                .filter(exchange -> !TableSignature.of(exchange.relation(), session, warehouse.dictionary())
                        .equals(exchange.before()))
                .map(Changeset.Exchange::relation)
                .toList();
    }

    ChangeApplier applier(Session session) {
        return new ChangeApplier(changes(session), warehouse, session);
    }

    private void drop(Session session, Predicate<Role> roles, List<RelationName> others) {
        List<RelationName> objects = new ArrayList<>(others);
        for (Name database : heading.databases()) {
            warehouse.dictionary().objects(session, database).keySet().stream()
                    .filter(name -> WorkObjects.roleIn(id, name).filter(roles).isPresent())
                    .forEach(name -> objects.add(new RelationName(database, name)));
        }
        new ChangeApplier(Changeset.empty(), warehouse, session).dropAll(objects);
    }

    private void move(Session session, State next) {
        requireMoved(session, next);
        state = next;
    }

    private void requireMoved(Session session, State next) {
        if (!journal.move(session, id, state, next)) {
            throw new DiagnosticException(
                    "Another run has taken over " + heading.describe() + ", since its leases had ended.",
                    "Run again. If it took longer than lease_minutes, raise that in the profile.");
        }
    }
}
