package io.teradatamodels.materialize;

import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The steps around every materialization: the lease, recovery, the ledger, hooks, and what follows publishing. */
public final class NodeBuilder implements Building {
    private final Leases leases;

    private final Consumer<Job> onTakeOver;

    public NodeBuilder(Leases leases) {
        this(leases, job -> {});
    }

    /** {@code onTakeOver} may refuse a relation whose lease a dead run held. */
    public NodeBuilder(Leases leases, Consumer<Job> onTakeOver) {
        this.leases = leases;
        this.onTakeOver = onTakeOver;
    }

    @Override
    public Outcome build(Job job, Materialization materialization) {
        if (isOnlyRead(job)) {
            return new Outcome.LeftAlone("");
        }
        takeLease(job, materialization);
        new RelationRenaming(job, materialization).apply();
        new ColumnRenaming(job).apply();
        checkPlace(job, materialization);
        Optional<Outcome> unsampled = new SampleGuard(job, materialization).spare();
        boolean spared = job.templates().buildsEmpty() && mustKeepRows(job.target());
        Outcome outcome = unsampled.orElseGet(() -> spared ? checkOnly(job) : buildAndFinish(job, materialization));
        if (outcome instanceof Outcome.LeftAlone alone && !alone.reason().isEmpty()) {
            job.remarks().note(alone.reason());
        }
        leases.finish(job.target().name());
        return outcome;
    }

    /** Whether the node is of an upstream project that has built it here. If so, the user is told. */
    public static boolean isOnlyRead(Job job) {
        Optional<String> upstream = job.node().resource().home().upstream();
        boolean read =
                upstream.isPresent() && job.target().exists() && !job.ledger().isBuiltOnThisTarget();
        if (read) {
            job.remarks()
                    .note("The project " + upstream.get() + " has built "
                            + job.target().name() + ", so it is only read.");
        }
        return read;
    }

    /** Fails if what has the node's name, or the lack of it, keeps the node from being built. */
    public static void checkPlace(Job job, Materialization materialization) {
        Optional<ObjectKind> inTheWay = job.target().kind().filter(kind -> !materialization.canReplace(kind));
        if (inTheWay.filter(ObjectKind::isRoutine).isPresent()) {
            throw job.target()
                    .failure(
                            job.target().name() + " is a "
                                    + inTheWay.get().name().toLowerCase(Locale.ROOT)
                                    + ", which no table or view replaces.",
                            "If nothing calls it any more, run DROP " + inTheWay.get() + " "
                                    + job.target().name().quoted() + ". Otherwise give the node another alias.");
        }
        if (inTheWay.isPresent()) {
            String what = job.target().spec() instanceof BuildSpec.Routine
                    ? " is not a procedure, a function or a macro."
                    : " is neither a table nor a view.";
            throw job.target().failure(job.target().name() + what, "Give the node another alias.");
        }
        if (!job.target().isManaged()) {
            prepareUnmanagedTable(job, materialization);
        }
    }

    /** After a failure, with a session that works: undoes half a swap, drops this run's work objects and runs on_error. */
    @Override
    public void cleanUp(Job job, int code, String message) {
        job.work().refresh();
        job.work().recover(true);
        leases.finish(job.target().name());
        job.hooks().onError(code, message);
    }

    private void takeLease(Job job, Materialization materialization) {
        Leases.Result lease = leases.take(job.session(), job.target().name());
        if (lease == Leases.Result.HELD_BY_ANOTHER) {
            throw job.target()
                    .failure(
                            "Another run is building " + job.target().name() + ", so this one left it alone.",
                            "Run again when that one has ended.");
        }
        // Another run may have been at the relation since the dictionary was read.
        if (lease == Leases.Result.TAKEN_OVER
                || !materialization.buildsWhole()
                || job.work().hasLeftovers()) {
            job.work().refresh();
            job.work().recover(false);
        }
        if (lease == Leases.Result.TAKEN_OVER) {
            onTakeOver.accept(job);
            job.ledger().confirm();
        }
    }

    /** Whether an empty build must leave the relation alone. A snapshot or a replace_where would take "no rows" for "every row is gone". */
    private static boolean mustKeepRows(TargetRelation target) {
        return target.isKept()
                || target.spec().sendsOwnStatements()
                || !target.isManaged()
                || (target.node().kind() == Kind.LOAD && target.exists());
    }

    private static void prepareUnmanagedTable(Job job, Materialization materialization) {
        // Taking the lease has read the dictionary again for every other kind of build.
        if (materialization.buildsWhole()) {
            job.work().refresh();
        }
        job.unmanagedTable().prepare(() -> materialization.shape(job));
    }

    private static Outcome checkOnly(Job job) {
        if (job.target().spec().isOneQuery()) {
            job.templates().describe(job.templates().query(true));
        }
        if (job.target().spec().sendsOwnStatements()) {
            return new Outcome.LeftAlone(
                    job.node().resource().isImplied()
                            ? ""
                            : "An empty build runs no script, so " + job.node().name() + " was not run.");
        }
        return new Outcome.LeftAlone(
                job.target().name() + " keeps its rows from run to run, so an empty build left it alone.");
    }

    private static Outcome buildAndRecord(Job job, Materialization materialization, Optional<AccessView> accessView) {
        job.replacementGuard().checkBeforeBuild();
        job.historyGuard().check();
        new ForgottenRename(job).check();
        accessView.ifPresent(AccessView::refuseIfForeign);
        job.hooks().before();
        job.session().requireNoTransactionLeftOpen();
        Outcome outcome = materialization.build(job);
        job.session().requireNoTransactionLeftOpen();
        boolean leftAlone = outcome instanceof Outcome.LeftAlone;
        if (leftAlone) {
            job.hooks().dropWaiting();
        }
        // A history is protected from its first run on, even one that had nothing to add.
        boolean needsEntry = leftAlone
                ? job.target().isKept() && job.ledger().entry().isEmpty()
                : job.target().exists();
        if (needsEntry) {
            job.ledger().finish();
        }
        return outcome;
    }

    private static Outcome buildAndFinish(Job job, Materialization materialization) {
        Optional<AccessView> accessView = job.accessView();
        Outcome outcome =
                materialization.withoutBuilding(job).orElseGet(() -> buildAndRecord(job, materialization, accessView));
        if (outcome instanceof Outcome.Published) {
            job.work().dropUnused(WorkObjects.Role.DATA, WorkObjects.Role.STARTS);
            new RelationRenaming(job, materialization).dropEarlierData();
        }
        if (job.target().exists()) {
            job.metadata().collect(job.target());
        }
        // A candidate gets these once it has those of the table that it replaces.
        if (job.target().exists() && job.aside().isEmpty()) {
            job.metadata().grantAndComment(job.target(), job.target().rightsGiven());
            accessView.ifPresent(AccessView::update);
            job.ledger().enterCompanions(materialization.sideTables(job));
        }
        job.gate().checkPublished(job.session());
        exportAndRunPostHooks(job);
        return outcome;
    }

    private static void exportAndRunPostHooks(Job job) {
        exportAndRunPostHooks(job, hook -> List.of());
    }

    /** {@code records} gives the statements that note a hook as run. */
    public static void exportAndRunPostHooks(Job job, Function<Hook, List<String>> records) {
        if (job.aside().isEmpty()
                && (job.target().exists() || job.target().spec().sendsOwnStatements())) {
            job.exports().writeAll(job.node());
        }
        job.hooks().after(records);
        job.session().requireNoTransactionLeftOpen();
    }
}
