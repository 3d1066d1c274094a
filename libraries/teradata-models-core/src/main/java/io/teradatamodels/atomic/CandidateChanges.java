package io.teradatamodels.atomic;

import io.teradatamodels.atomic.PresentTable.Standing;
import io.teradatamodels.atomic.journal.Changeset;
import io.teradatamodels.atomic.journal.StoredSource;
import io.teradatamodels.atomic.journal.TableSignature;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.materialize.relation.MetadataUpdate;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.SwapSurvey;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Readies one candidate for the last phase, and works out the changes that publish it. Readers see nothing of this. */
final class CandidateChanges {
    private final Candidate candidate;
    private final Job real;
    private final Job built;
    private final Optional<Job> present;
    private final boolean keepsPrevious;
    private final RelationName name;
    private final Changeset changes = Changeset.empty();

    /** {@code real} is the job of the node under its real name. */
    CandidateChanges(Candidate candidate, Job real, boolean keepsPrevious) {
        this.candidate = candidate;
        this.real = real;
        this.built = candidate.jobAside(real);
        this.present = candidate.present().map(relation -> real.of(real.node().at(relation)));
        this.keepsPrevious = keepsPrevious;
        this.name = real.target().name();
    }

    Changeset workOut() {
        if (!built.target().exists()) {
            return changes;
        }
        if (!built.target().isTable()) {
            addDefinition();
        } else if (staysInPlace()) {
            addRefill();
        } else {
            addExchange();
        }
        addSideTables();
        addEntries();
        real.accessView().ifPresent(this::addAccessView);
        return changes;
    }

    private boolean staysInPlace() {
        Standing standing = candidate.standing();
        if (!standing.staysInPlace()) {
            return false;
        }
        boolean sameDesign = !present.orElseThrow().tableCopy().isDesignChanged();
        boolean fits = !candidate.isRenamed()
                && sameDesign
                && hasSameColumns(name, built.target().name());
        if (!fits && standing == Standing.TIED) {
            throw real.target()
                    .failure(
                            name
                                    + " would get another name, design or columns, and cannot be replaced, since a foreign key or a join index ties it to another table.",
                            "Make that change in a migration, or in a run that is not atomic.");
        }
        return fits;
    }

    private boolean hasSameColumns(RelationName one, RelationName other) {
        Function<RelationName, List<String>> shape = table -> real.dictionary().columns(real.session(), table).stream()
                .map(column -> column.name().key() + " " + column.type().sql())
                .toList();
        return shape.apply(one).equals(shape.apply(other));
    }

    private void addRefill() {
        RelationName next = built.target().name();
        changes.refills()
                .add(new Changeset.Rows(
                        name,
                        next,
                        copyForRollback(name, next.database()),
                        TableColumn.names(real.target().columns()),
                        real.target().referredKey(),
                        candidate.signatureWhenCopied().orElseThrow(),
                        signature()));
        addGrants(name, MetadataUpdate.wantedGrants(real.node(), ObjectKind.TABLE));
    }

    private @Nullable RelationName copyForRollback(RelationName table, Name database) {
        if (!keepsPrevious) {
            return null;
        }
        RelationName copy = previous(table, database);
        Candidate.copyTable(real, table, copy);
        return copy;
    }

    private @Nullable String signature() {
        return keepsPrevious && built.target().isTable()
                ? TableSignature.of(built.target().name(), built.session(), built.dictionary())
                : null;
    }

    /** The candidate is renamed into place, with what a DBA gave the relation that it replaces. */
    private void addExchange() {
        RelationName next = built.target().name();
        present.ifPresent(old -> {
            SwapSurvey survey = old.swap().survey(next);
            old.replacementGuard()
                    .checkReplacement(
                            survey.old().columns(),
                            holdsRows() ? survey.replacement().columns() : List.of());
            if (old.target().isTable() && !old.target().dependents().isEmpty()) {
                throw real.target()
                        .failure(
                                name + " cannot become a view: a foreign key, a trigger or a join index refers to it.",
                                "Drop what refers to it first.");
            }
            old.swap().carryOver(next, survey);
        });
        built.metadata().grantAndComment(built.target());
        exchange(
                candidate.present(), name, next, candidate.signatureWhenCopied().orElse(null), signature());
    }

    private boolean holdsRows() {
        return real.target().spec().holdsRows();
    }

    private void exchange(
            Optional<RelationName> old,
            RelationName relation,
            RelationName next,
            @Nullable String before,
            @Nullable String after) {
        if (old.equals(Optional.of(relation))) {
            changes.exchanges()
                    .add(new Changeset.Exchange(
                            relation, next, previous(relation, relation.database()), before, after));
            return;
        }
        old.ifPresent(earlier -> changes.exchanges()
                .add(new Changeset.Exchange(earlier, null, previous(earlier, earlier.database()), before, null)));
        changes.exchanges().add(new Changeset.Exchange(relation, next, null, null, after));
    }

    private RelationName previous(RelationName relation, Name database) {
        return WorkObjects.name(
                relation, database, Role.PREV, real.compilation().run().id());
    }

    /** A candidate that is a view reads other candidates, so the real one is defined anew. */
    private void addDefinition() {
        ObjectKind kind = built.target().kind().orElseThrow();
        Optional<String> sql = candidate
                .aside()
                .definition()
                .or(() -> present.map(old -> stored(old.target().name(), name).sql()));
        Changeset.Source after = new Changeset.Source(kind, sql.orElseThrow());
        if (present.filter(old -> old.target().isTable()).isPresent()) {
            addExchange();
            changes.redefinitions().add(new Changeset.Redefinition(name, mode(), null, after, false));
        } else {
            redefine(candidate.present(), name, after, MetadataUpdate.wantedGrants(real.node(), kind));
        }
    }

    /** A view that is renamed keeps what was granted on it. */
    private void redefine(
            Optional<RelationName> old, RelationName relation, Changeset.Source after, Map<String, List<Name>> grants) {
        Optional<Changeset.Source> before = old.map(earlier -> stored(earlier, earlier));
        if (old.isPresent() && !old.get().equals(relation)) {
            changes.exchanges().add(new Changeset.Exchange(relation, old.get(), null, null, null));
            changes.redefinitions()
                    .add(new Changeset.Redefinition(old.get(), mode(), before.orElseThrow(), null, false));
            changes.redefinitions().add(new Changeset.Redefinition(relation, mode(), null, after, false));
        } else {
            changes.redefinitions()
                    .add(new Changeset.Redefinition(relation, mode(), before.orElse(null), after, old.isEmpty()));
        }
        addGrants(relation, old, grants);
    }

    private Changeset.Source stored(RelationName object, RelationName as) {
        return StoredSource.read(object, as, real.session(), real.dictionary())
                .orElseThrow(() -> real.target()
                        .failure(
                                "The target does not show the text of " + object
                                        + ", so a rollback could not bring it back.",
                                "Build " + real.node().name() + " once in a run that is not atomic."));
    }

    private TransactionMode mode() {
        return real.node().mode(real.warehouse().target());
    }

    private void addGrants(RelationName relation, Map<String, List<Name>> wanted) {
        addGrants(relation, Optional.of(relation), wanted);
    }

    /** They are tried out first, since a misspelt grantee must fail the run before it is decided. */
    private void addGrants(RelationName relation, Optional<RelationName> old, Map<String, List<Name>> wanted) {
        if (!wanted.isEmpty()) {
            Map<String, List<Name>> before = old.map(earlier -> real.metadata().grantees(earlier, wanted.keySet()))
                    .orElse(Map.of());
            changes.grants().add(new Changeset.Grants(relation, before, wanted));
            if (!before.equals(wanted)) {
                real.metadata().reconcile(relation.equals(name) ? built.target().name() : trialView(relation), wanted);
            }
        }
    }

    private void addAccessView(AccessView view) {
        Optional<RelationName> old = Optional.of(view.view())
                .filter(real.work()::exists)
                .or(() -> present.flatMap(Job::accessView)
                        .filter(earlier -> earlier.readsOneOf(earlier.target().name()))
                        .map(AccessView::view));
        Changeset.Source after = new Changeset.Source(
                ObjectKind.VIEW,
                view.definition(built.metadata().columns(built.target().name())));
        Map<String, List<Name>> grants =
                real.node().table().accessView().orElseThrow().grants();
        // Replacing a view waits for its readers, so one that is right is not touched.
        if (old.filter(view.view()::equals)
                .filter(own -> StoredSource.isSame(stored(own, own), after))
                .isPresent()) {
            addGrants(view.view(), grants);
        } else {
            trialView(view.view());
            redefine(old, view.view(), after, grants);
        }
    }

    /** A view in the access view's database that shows no row. It goes with the run's other work objects. */
    private RelationName trialView(RelationName view) {
        RelationName trial = WorkObjects.name(
                view, view.database(), Role.NEW, real.compilation().run().id());
        if (!real.work().exists(trial)) {
            real.work()
                    .create(
                            trial,
                            ObjectKind.VIEW,
                            "REPLACE VIEW " + trial.quoted() + " AS SELECT 1 AS trial FROM "
                                    + built.target().name().quoted() + " WHERE 1 = 0");
        }
        return trial;
    }

    private void addSideTables() {
        Materialization materialization = candidate.materialization();
        List<RelationName> tables = materialization.sideTables(real);
        for (int i = 0; i < tables.size(); i++) {
            RelationName table = tables.get(i);
            RelationName next = materialization.sideTables(built).get(i);
            Optional<RelationName> old = Optional.of(
                            materialization.sideTables(present.orElse(real)).get(i))
                    .filter(real.work()::exists);
            if (!real.work().exists(next)) {
                continue;
            }
            if (old.equals(Optional.of(table)) && hasSameColumns(table, next)) {
                List<Name> columns = TableColumn.names(real.dictionary().columns(real.session(), table));
                changes.refills()
                        .add(new Changeset.Rows(
                                table, next, copyForRollback(table, table.database()), columns, List.of(), null, null));
            } else {
                exchange(old, table, next, null, null);
            }
        }
        if (built.starts().inUse().isPresent()) {
            changes.exchanges()
                    .add(new Changeset.Exchange(
                            real.work().name(Role.STARTS),
                            built.starts().inUse().get(),
                            null,
                            null,
                            null));
        }
        present.ifPresent(old -> {
            changes.obsolete().addAll(old.work().all(Role.STARTS));
            if (built.target().isTable() || candidate.aside().definition().isPresent()) {
                old.work().all(Role.DATA).stream()
                        .filter(table -> !table.equals(real.work().name(Role.DATA)))
                        .forEach(changes.obsolete()::add);
            }
        });
    }

    private void addEntries() {
        String project = real.node().project();
        Optional<LedgerEntry> after = built.ledger().recorded().map(entry -> entry.at(name));
        after = after.map(present.orElse(built).ledger()::withOwnDesign);
        if (built.starts().inUse().isPresent()) {
            after = after.map(
                    entry -> entry.holding(WorkObjects.runOf(real.work().name(Role.STARTS))));
        }
        if (candidate.isRenamed()) {
            real.remarks()
                    .note("Takes the place of " + candidate.present().orElseThrow() + ", which it was renamed from.");
            present.flatMap(old -> old.ledger().recorded())
                    .ifPresent(entry ->
                            changes.entries().add(new Changeset.Entry(entry.relation(), project, entry, null)));
        }
        changes.entries()
                .add(new Changeset.Entry(name, project, real.ledger().recorded().orElse(null), after.orElse(null)));
    }
}
