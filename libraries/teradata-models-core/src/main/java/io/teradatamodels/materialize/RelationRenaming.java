package io.teradatamodels.materialize;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds the table or the view that a node built under an earlier name, and gives it the node's present one. */
public record RelationRenaming(Job job, Materialization materialization) {
    /** The job of the node under its earlier name, if something of that name is still to be renamed. It takes that name's lease. */
    public Optional<Job> due() {
        return earlierNames(job).stream()
                .map(name -> job.of(job.node().at(name)))
                .filter(this::isDue)
                .findFirst();
    }

    /** The same as far as it shows without a lease, for what comes before the node's turn. */
    public static Optional<Job> awaited(Job job) {
        return earlierNames(job).stream()
                .map(name -> job.of(job.node().at(name)))
                .filter(earlier ->
                        isOursToRename(job, earlier) && obstacle(job, earlier).isEmpty())
                .findFirst();
    }

    /**
     * Each step may be repeated, and the entry under the earlier name goes last, so the next run finishes what a dead one began.
     */
    void apply() {
        Optional<Job> due = due();
        if (due.isPresent()) {
            Job earlier = due.get();
            earlier.ledger()
                    .entry()
                    .ifPresent(entry ->
                            ledger().write(job.session(), entry.at(job.target().name())));
            renameSideTables(earlier);
            job.work().rename(earlier.target().name(), job.target().name());
            job.dictionary().forgetDetails();
            job.remarks()
                    .note("Renamed " + earlier.target().name() + " to "
                            + job.target().name().name() + ".");
            job.warehouse().leases().finish(earlier.target().name());
        }
        vacated().forEach(earlier -> {
            renameAccessView(earlier);
            earlier.ledger().recorded().ifPresent(entry -> ledger().remove(job.session(), entry));
        });
    }

    /** A view that was renamed reads a table of its earlier name, until it is published anew. */
    void dropEarlierData() {
        vacated().forEach(earlier -> earlier.work().dropUnused(Role.DATA));
    }

    private Stream<Job> vacated() {
        return earlierNames(job).stream()
                .map(name -> job.of(job.node().at(name)))
                .filter(earlier -> job.target().exists()
                        && !earlier.target().exists()
                        && heir(earlier).isEmpty());
    }

    /** Where the ledger knows an earlier node, its relation may have had an alias. Otherwise the name is the relation's own. */
    public static List<RelationName> earlierNames(Job job) {
        RelationName own = job.target().name();
        return job.target().settings().renames().node().stream()
                .filter(any -> job.aside().isEmpty())
                .map(name -> job.warehouse().ledger().all().stream()
                        .filter(entry -> entry.node().equalsIgnoreCase(name)
                                && isOwn(job, entry)
                                && !entry.kind().servesAnother())
                        .filter(entry -> entry.environment().equals(job.ledger().environment()))
                        .map(LedgerEntry::relation)
                        .filter(relation -> !relation.equals(own))
                        .findFirst()
                        .orElse(own.sibling(name)))
                .filter(name -> !name.equals(own)
                        && job.warehouse().readOnly().objection(name).isEmpty())
                .toList();
    }

    private static boolean isOwn(Job job, LedgerEntry entry) {
        return entry.project().equalsIgnoreCase(job.node().project()) && entry.managed();
    }

    private boolean isDue(Job earlier) {
        TargetRelation old = earlier.target();
        if (earlier.work().hasLeftovers() || !job.target().exists()) {
            takeLease(earlier);
        }
        if (!isOursToRename(job, earlier)) {
            return false;
        }
        Optional<String> obstacle = obstacle(job, earlier);
        boolean isHistory = earlier.ledger()
                .entry()
                .map(entry -> entry.kind().holdsHistory())
                .orElse(old.spec().keepsRows() && !job.target().exists());
        if (obstacle.isPresent()
                && isHistory
                && old.startedFilled()
                && !job.target().refresh().rebuilds()) {
            throw job.target()
                    .failure(
                            old.name() + " has the history of " + job.node().name() + ", and cannot be renamed: "
                                    + obstacle.get() + ". Nothing was written.",
                            "If " + job.target().name()
                                    + " is another node's, build that node's rename first. Otherwise bring the rows into it, as in a migration, and take out renamed_from.");
        }
        return obstacle.isEmpty();
    }

    private void takeLease(Job earlier) {
        if (job.warehouse().leases().take(job.session(), earlier.target().name()) == Leases.Result.HELD_BY_ANOTHER) {
            throw job.target()
                    .failure(
                            "Another run is building " + earlier.target().name() + ", so it was not renamed.",
                            "Run again when that one has ended.");
        }
        earlier.work().refresh();
        earlier.work().recover(false);
    }

    private static boolean isOursToRename(Job job, Job earlier) {
        return (earlier.target().isTable() || earlier.target().isView()) && !isSomeoneElses(job, earlier);
    }

    /** The name may since have been given to another node, a source, or a table of another project's or a DBA's. */
    private static boolean isSomeoneElses(Job job, Job earlier) {
        Ledger ledger = job.warehouse().ledger();
        List<LedgerEntry> entries = ledger.of(earlier.target().name());
        Optional<CompiledNode> heir = heir(earlier);
        if (entries.isEmpty()) {
            return heir.isPresent();
        }
        return entries.stream()
                .noneMatch(entry -> isOwn(job, entry)
                        && heir.filter(node -> node.spec().relationKind() == entry.kind())
                                .isEmpty()
                        && !(earlier.target().isTable() && ledger.isOlderThanItsTable(job.session(), entry)));
    }

    /** The node that has the earlier name now, as a view that keeps old readers working does. */
    private static Optional<CompiledNode> heir(Job earlier) {
        return earlier.compilation().nodes().values().stream()
                .filter(node -> node.kind().isRelation()
                        && node.relation().equals(earlier.target().name()))
                .findFirst();
    }

    private static Optional<String> obstacle(Job job, Job earlier) {
        if (job.target().exists()) {
            return Optional.of(job.target().name() + " is there already");
        }
        if (!earlier.target().name().database().equals(job.target().name().database())) {
            return Optional.of("Teradata renames nothing into another database");
        }
        Set<Integer> later =
                job.compilation().graph().withDescendants(List.of(job.node().index()), Integer.MAX_VALUE);
        return heir(earlier)
                .filter(node -> !later.contains(node.index()))
                .map(node -> "it is now the relation of " + node.name() + ", which does not read "
                        + job.node().name());
    }

    private void renameSideTables(Job earlier) {
        List<RelationName> from = materialization.sideTables(earlier);
        List<RelationName> to = materialization.sideTables(job);
        for (int i = 0; i < from.size(); i++) {
            if (!from.get(i).equals(to.get(i)) && job.work().exists(from.get(i))) {
                job.work().rename(from.get(i), to.get(i));
            }
        }
        earlier.work()
                .all(Role.STARTS)
                .forEach(starts -> job.work().rename(starts, job.work().counterpart(starts, Role.STARTS)));
    }

    /** It is renamed and not made anew, so that it keeps what a DBA has granted. */
    private void renameAccessView(Job earlier) {
        Optional<AccessView> old = earlier.accessView()
                .filter(view ->
                        view.readsOneOf(earlier.target().name(), job.target().name()));
        Optional<AccessView> own = job.accessView().filter(view -> !job.work().exists(view.view()));
        if (old.isPresent() && own.isPresent()) {
            RelationName view = old.get().view();
            String definition =
                    own.get().definition(job.metadata().columns(job.target().name()));
            job.work()
                    .create(
                            view,
                            ObjectKind.VIEW,
                            Strings.CS.replaceOnce(definition, own.get().view().quoted(), view.quoted()));
            job.work().rename(view, own.get().view());
        }
    }

    private Ledger ledger() {
        return job.warehouse().ledger();
    }
}
