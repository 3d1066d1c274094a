package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Journal.State;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Undoes a project's last atomic run on a target, from what that run kept. */
public record Rollback(String project, Warehouse warehouse, Session session, Consumer<String> console) {
    /**
     * What a rollback did.
     *
     * @param restored the relations that are as they were before the run
     * @param refusals why each view or routine that could not be made again was refused
     */
    public record Result(String runId, Heading run, List<RelationName> restored, List<String> refusals) {}

    /** {@code outside} undoes what the run did outside the target, once nothing on the target speaks against the rollback. It may still refuse. */
    public Result run(BiConsumer<JournalledRun, Changeset> outside) {
        // A rollback that died is finished in the place of a new one, which would go back one run too far.
        Optional<JournalledRun> begun = last(State.UNDOING);
        new JournalRecovery(warehouse, session, console)
                .run(run -> run.isOfThisOutput()
                        && !(run.isOf(project) && run.state().isHalfway()));
        JournalledRun run = begun.or(() -> last(State.COMMITTED))
                .or(() -> last(State.PUBLISHED))
                .orElseThrow(this::nothingKept);
        if (!run.claim(session)) {
            throw new DiagnosticException(
                    "Another run is at work on " + run.heading().describe() + ", so nothing was rolled back.",
                    "Try again when that one has ended.");
        }
        Changeset changes = run.changes(session);
        warehouse.leases().requireAll(session, changes.relations());
        warehouse.dictionary().forget();
        warehouse.ledger().read(session);
        if (begun.isEmpty()) {
            run.undo(session, () -> {
                refuseIfChanged(run, changes);
                outside.accept(run, changes);
            });
        }
        List<RelationName> restored = changes.relations().stream()
                .filter(relation ->
                        WorkObjects.roleIn(run.id(), relation.name()).isEmpty())
                .toList();
        List<String> refusals = run.settle(session);
        warehouse.dictionary().forget();
        warehouse
                .ledger()
                .goneCompanions(project, warehouse.dictionary(), session)
                .forEach(entry -> warehouse.ledger().remove(session, entry));
        return new Result(run.id(), run.heading(), restored, refusals);
    }

    private Optional<JournalledRun> last(State state) {
        return JournalledRun.all(warehouse, session).stream()
                .filter(run -> run.isOf(project) && run.state() == state)
                .reduce((earlier, later) -> later);
    }

    private DiagnosticException nothingKept() {
        return new DiagnosticException(
                "'" + warehouse.target().name() + "' keeps no atomic run of " + project
                        + ", so there is nothing to roll back.",
                "Only a run with -Dteradata.atomic keeps what it replaces, for as many runs as keep_previous says.");
    }

    private void refuseIfChanged(JournalledRun run, Changeset changes) {
        Map<RelationName, String> findings = new LinkedHashMap<>();
        boolean whole = run.state() == State.PUBLISHED;
        ChangeApplier applier = run.applier(session);
        // Where a node has taken the name of one that was renamed, the last entry holds.
        changes.entries().stream()
                .collect(toMap(Changeset.Entry::relation, entry -> entry, (earlier, later) -> later))
                .values()
                .forEach(entry -> ofEntry(entry).ifPresent(finding -> findings.put(entry.relation(), finding)));
        for (Changeset.Exchange exchange : changes.exchanges()) {
            // What the run created is to be dropped, so nothing is lost if a prune has done that already.
            boolean isGone = exchange.previous() == null && !exists(exchange.relation());
            if (!isGone && (whole || applier.hasArrived(exchange))) {
                ofExchange(exchange, changes).ifPresent(finding -> findings.putIfAbsent(exchange.relation(), finding));
            }
        }
        for (Changeset.Rows rows : changes.refills()) {
            Optional<String> finding =
                    rows.previous() == null ? Optional.of("has no copy of its earlier rows") : ofKept(rows.previous());
            finding.or(() -> ofRows(rows.relation(), rows.after()))
                    .ifPresent(found -> findings.putIfAbsent(rows.relation(), found));
        }
        for (Changeset.Redefinition change : changes.redefinitions()) {
            boolean isGone = change.before() == null && !exists(change.relation());
            if (whole && !isGone && change.after() != null && !hasText(change.relation(), change.after())) {
                findings.putIfAbsent(change.relation(), "has been replaced or dropped");
            }
        }
        if (!findings.isEmpty()) {
            throw new DiagnosticException(
                    "Nothing was rolled back, since not all is as "
                            + run.heading().describe() + " left it:"
                            + findings.entrySet().stream()
                                    .map(finding -> "\n  " + finding.getKey() + " " + finding.getValue())
                                    .collect(joining()),
                    "A rollback would lose those changes. Build the earlier release instead, with -Dteradata.atomic.");
        }
    }

    private Optional<String> ofEntry(Changeset.Entry entry) {
        Optional<String> left = Optional.ofNullable(entry.after()).map(LedgerEntry::runId);
        return warehouse
                .ledger()
                .of(entry.relation(), entry.project())
                .filter(present -> !left.equals(Optional.of(present.runId())))
                .map(present -> "has been built again, by a run for " + present.runDate());
    }

    private Optional<String> ofExchange(Changeset.Exchange exchange, Changeset changes) {
        Optional<String> lost = exchange.previous() == null ? Optional.empty() : ofKept(exchange.previous());
        if (exchange.next() != null) {
            return lost.or(() -> ofRows(exchange.relation(), exchange.after()));
        }
        boolean reused = changes.entries().stream()
                .anyMatch(entry -> entry.relation().equals(exchange.relation()) && entry.after() != null);
        return lost.or(() -> Optional.of("has been made again").filter(any -> exists(exchange.relation()) && !reused));
    }

    private Optional<String> ofKept(RelationName previous) {
        return exists(previous)
                ? Optional.empty()
                : Optional.of("was kept as " + previous.name() + ", which has been dropped");
    }

    private Optional<String> ofRows(RelationName table, @Nullable String signature) {
        if (!exists(table)) {
            return Optional.of("has been dropped");
        }
        boolean same = signature == null
                || TableSignature.locking(table, "WRITE", session, warehouse.dictionary())
                        .equals(signature);
        return same ? Optional.empty() : Optional.of("has other rows or columns");
    }

    private boolean hasText(RelationName object, Changeset.Source source) {
        return exists(object)
                && StoredSource.read(object, object, session, warehouse.dictionary())
                        .map(stored -> StoredSource.isSame(stored, source))
                        .orElse(true);
    }

    private boolean exists(RelationName object) {
        return warehouse.dictionary().kind(session, object).isPresent();
    }
}
