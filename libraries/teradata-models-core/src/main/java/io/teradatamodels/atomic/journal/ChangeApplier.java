package io.teradatamodels.atomic.journal;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.materialize.relation.MetadataUpdate;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends the statements that apply a changeset or undo it. The changes to rows go in the caller's transaction. Renames and definitions can
 * share none, so each looks at what is there first, and they can be begun again from any point.
 */
record ChangeApplier(Changeset changes, Warehouse warehouse, Session session) {
    private static final int STATEMENTS_IN_A_REQUEST = 100;

    /** Refills the tables that stay where they are, and writes the ledger. */
    void commitRows() {
        changes.refills().forEach(rows -> refill(rows, rows.next()));
        writeLedger(Changeset.Entry::before, Changeset.Entry::after);
    }

    void undoRows() {
        reversed(changes.refills()).forEach(rows -> refill(rows, requireNonNull(rows.previous())));
        writeLedger(Changeset.Entry::after, Changeset.Entry::before);
    }

    private void refill(Changeset.Rows rows, RelationName source) {
        try {
            session.execute(
                    new RowStatements(rows.relation(), source, rows.columns(), rows.key(), Set.of()).replaceAll());
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.FOREIGN_KEY_VIOLATION);
            throw failure.explained(
                    "The change to the rows of " + rows.relation()
                            + " would leave a row without the parent that a foreign key demands, so no table was changed."
                            + " If the rows have left both tables, first build the child alone, with -Dteradata.select, and then run again. Or have its owner drop the foreign key.");
        }
    }

    private void writeLedger(
            Function<Changeset.Entry, @Nullable LedgerEntry> from,
            Function<Changeset.Entry, @Nullable LedgerEntry> to) {
        Ledger ledger = warehouse.ledger();
        List<String> statements = new ArrayList<>();
        for (Changeset.Entry entry : changes.entries()) {
            LedgerEntry old = from.apply(entry);
            LedgerEntry wanted = to.apply(entry);
            if (wanted != null) {
                statements.addAll(ledger.statements(wanted));
            } else if (old != null) {
                statements.add(ledger.removal(old));
            }
        }
        for (int start = 0; start < statements.size(); start += STATEMENTS_IN_A_REQUEST) {
            session.execute(statements.subList(start, Math.min(statements.size(), start + STATEMENTS_IN_A_REQUEST)));
        }
    }

    /** Brings this run's copy of the ledger up to date, once {@link #commitRows} has committed. */
    void noteEntries() {
        for (Changeset.Entry entry : changes.entries()) {
            if (entry.after() != null) {
                warehouse.ledger().note(entry.after());
            } else if (entry.before() != null) {
                warehouse.ledger().noteRemoved(entry.before());
            }
        }
    }

    void commitNames() {
        changes.exchanges().forEach(this::exchange);
        for (Changeset.Redefinition change : changes.redefinitions()) {
            if (change.after() != null) {
                define(change, change.after());
            }
        }
        changes.grants().forEach(grants -> metadata().reconcile(grants.relation(), grants.after()));
        warehouse.dictionary().forgetDetails();
    }

    /** Whether an exchange has taken the table that was there from its name. */
    boolean hasBegun(Changeset.Exchange exchange) {
        return (exchange.previous() != null && exists(exchange.previous())) || hasArrived(exchange);
    }

    boolean hasArrived(Changeset.Exchange exchange) {
        return exchange.next() != null && !exists(exchange.next());
    }

    private void exchange(Changeset.Exchange exchange) {
        if (exchange.previous() != null && !hasBegun(exchange)) {
            rename(exchange.relation(), exchange.previous());
        }
        if (exchange.next() != null && !hasArrived(exchange)) {
            rename(exchange.next(), exchange.relation());
        }
    }

    /** Gives why each view or routine that could not be made again was refused, as when a migration has since dropped its column. */
    List<String> undoNames() {
        // What is granted for a new view must never hold for the old one.
        changes.grants().stream()
                .filter(grants -> exists(grants.relation()))
                .forEach(grants -> metadata().reconcile(grants.relation(), grants.before()));
        for (Changeset.Redefinition change : reversed(changes.redefinitions())) {
            if (change.isNew()
                    && kind(change.relation())
                            .equals(Optional.of(requireNonNull(change.after()).kind()))) {
                drop(change.relation());
            }
        }
        for (Changeset.Exchange exchange : reversed(changes.exchanges())) {
            if (hasArrived(exchange) && exists(exchange.relation())) {
                rename(exchange.relation(), requireNonNull(exchange.next()));
            }
            if (exchange.previous() != null && exists(exchange.previous())) {
                rename(exchange.previous(), exchange.relation());
            }
        }
        // The earlier views may have read each other in another order.
        return untilNoneSucceeds(
                        changes.redefinitions().stream()
                                .filter(change -> change.before() != null)
                                .toList(),
                        change -> define(change, requireNonNull(change.before())))
                .entrySet()
                .stream()
                .map(refusal ->
                        refusal.getKey().relation() + ": " + refusal.getValue().getMessage())
                .toList();
    }

    /** Drops objects, of which a foreign key may keep one until another has gone. */
    void dropAll(List<RelationName> objects) {
        for (RequestFailure failure : untilNoneSucceeds(objects, this::drop).values()) {
            throw failure;
        }
    }

    /** Does some work for each item, and goes over those that the target refused until it has refused them all twice. */
    private static <T> Map<T, RequestFailure> untilNoneSucceeds(List<T> items, Consumer<T> work) {
        Map<T, RequestFailure> refused = new LinkedHashMap<>();
        List<T> left = items;
        for (int before = Integer.MAX_VALUE; !left.isEmpty(); ) {
            refused.clear();
            for (T item : left) {
                try {
                    work.accept(item);
                } catch (RequestFailure failure) {
                    if (failure.isInterruption() || failure.retryable()) {
                        throw failure;
                    }
                    refused.put(item, failure);
                }
            }
            left = refused.size() < before ? List.copyOf(refused.keySet()) : List.of();
            before = refused.size();
        }
        return refused;
    }

    /** A view or a routine keeps the mode that it was made in. */
    private void define(Changeset.Redefinition change, Changeset.Source source) {
        RelationName object = change.relation();
        if (kind(object)
                .filter(present -> present.isRoutine() && present != source.kind())
                .isPresent()) {
            drop(object);
        }
        warehouse.inMode(session, change.mode(), own -> own.define(source.sql()));
        objects(object).put(object.name(), source.kind());
    }

    private void rename(RelationName from, RelationName to) {
        warehouse.dictionary().rename(session, from, to);
    }

    private void drop(RelationName object) {
        if (exists(object)) {
            warehouse.dictionary().drop(session, object);
        }
    }

    private boolean exists(RelationName object) {
        return kind(object).isPresent();
    }

    private Optional<ObjectKind> kind(RelationName object) {
        return warehouse.dictionary().kind(session, object);
    }

    private Map<Name, ObjectKind> objects(RelationName object) {
        return warehouse.dictionary().objects(session, object.database());
    }

    private MetadataUpdate metadata() {
        return new MetadataUpdate(session, warehouse.dictionary());
    }

    private static <T> List<T> reversed(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.reverse(copy);
        return copy;
    }
}
