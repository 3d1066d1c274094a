package io.teradatamodels.materialize;

import io.teradatamodels.project.Kind;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.Leases;
import java.util.Optional;
import java.util.OptionalLong;

/** The steps around every materialization: the lease, recovery, hooks, and what follows publishing. */
public final class NodeBuilder {
    private final Leases leases;

    public NodeBuilder(Leases leases) {
        this.leases = leases;
    }

    public OptionalLong build(Job job, Materialization materialization) {
        Leases.Outcome lease = leases.take(job.session(), job.target());
        if (lease == Leases.Outcome.HELD_BY_ANOTHER) {
            throw job.failure(
                    "Another run is building " + job.target() + ", so this one left it alone.",
                    "Run again when that one has ended.");
        }
        // Another run may have been at the relation since the dictionary was read.
        if (lease == Leases.Outcome.TAKEN_OVER
                || !materialization.buildsWhole()
                || job.node().isUnmanaged()
                || job.work().hasLeftovers()) {
            job.work().refresh();
            job.work().recover(false);
        }
        if (job.existing().equals(Optional.of(ObjectKind.OTHER))) {
            throw job.failure(job.target() + " is neither a table nor a view.", "Give the node another alias.");
        }
        if (job.node().isUnmanaged()) {
            new Unmanaged(job).require(materialization);
        }
        // No rows would read as "every row is gone" to a snapshot or a replace_where, and history cannot be rebuilt.
        if (job.renderer().buildsEmpty()
                && (job.isIncremental()
                        || job.node().isScript()
                        || job.node().isUnmanaged()
                        || (job.node().kind() == Kind.LOAD && job.existing().isPresent()))) {
            if (job.node().kind().hasQuery() && !job.node().isScript()) {
                job.session().describe(job.resolve(job.query(true).request()));
            }
            job.note(job.target() + " keeps its rows from run to run, so an empty build left it alone.");
            leases.finish(job.target());
            return OptionalLong.empty();
        }
        job.hooks().before();
        OptionalLong rows = materialization.build(job);
        job.work().dropEarlierData();
        if (job.existing().isPresent()) {
            Upkeep.apply(job);
            job.node()
                    .accessView(job.compilation().project().target())
                    .ifPresent(view -> new AccessView(job, view).keep());
        }
        if (job.existing().isPresent() || job.node().isScript()) {
            Export.all(job);
        }
        job.hooks().after();
        leases.finish(job.target());
        return rows;
    }

    /** After a failure, with a session that works: undoes half a swap, drops this run's work objects and runs on_error. */
    public void cleanUp(Job job, int code, String message) {
        job.work().refresh();
        job.work().recover(true);
        leases.finish(job.target());
        job.hooks().onError(code, message);
    }
}
