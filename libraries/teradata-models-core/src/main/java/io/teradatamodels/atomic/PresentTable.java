package io.teradatamodels.atomic;

import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.publish.Publication;
import io.teradatamodels.project.Kind;
import io.teradatamodels.warehouse.ShownTable;
import java.util.Optional;

/** What the table that a node has on the target means for an atomic run: whether it can be copied, and whether it can be replaced. */
public record PresentTable(Job job, Optional<ShownTable> shown) {
    public static PresentTable of(Job job) {
        return new PresentTable(job, ShownTable.read(job.session(), job.target().name()));
    }

    /** How it takes part in the run. */
    public enum Standing {
        /** Only its constraints, grants, indexes and comments go to the new one. */
        REPLACED,
        /** The new one starts as its copy. */
        COPIED,
        /** It stays, and takes the rows of its copy, unless the copy has got another shape. */
        RELOADED,
        /** It stays whatever happens to its copy. */
        TIED;

        public boolean staysInPlace() {
            return this == RELOADED || this == TIED;
        }
    }

    /** Fails if it must be copied, and a copy would not behave as it does. */
    public Standing standing(boolean renamed, HookPlacement hooks) {
        Standing found = Standing.REPLACED;
        if (isTied()) {
            found = Standing.TIED;
        } else if (Publication.of(job.node()) == Publication.RELOAD && !renamed) {
            found = Standing.RELOADED;
        } else if (job.target().isKept() || job.node().kind() == Kind.LOAD || hooks.changesOwnRowsFirst()) {
            found = Standing.COPIED;
        }
        if (found != Standing.REPLACED) {
            requireCopyable();
        }
        return found;
    }

    /** Whether it must stay, and take the new rows. A foreign key of a table that was only kept for a rollback would still hold its parent. */
    private boolean isTied() {
        TargetRelation target = job.target();
        return !target.isManaged()
                || !target.dependents().isEmpty()
                || shown.filter(table ->
                                !table.parents(target.name().database()).isEmpty())
                        .isPresent();
    }

    private void requireCopyable() {
        TargetRelation target = job.target();
        Optional<String> reason = shown.isEmpty()
                ? Optional.of("what SHOW TABLE gives for it cannot be read")
                : reasonAgainstCopy(shown.get());
        if (reason.isPresent()) {
            throw target.failure(
                    target.name() + " cannot be built aside, since " + reason.get() + ".",
                    "Build it in a run of its own, and leave it out here with -Dteradata.exclude="
                            + job.node().name());
        }
    }

    private Optional<String> reasonAgainstCopy(ShownTable table) {
        if (table.hasIdentity()) {
            return Optional.of("a copy would not go on with the numbers of its identity column");
        }
        if (table.isTemporal()) {
            return Optional.of("a copy would lack its rows of other times");
        }
        boolean triggers = !job.target().dependents().isEmpty()
                && job.dictionary().hasTriggers(job.session(), job.target().name());
        return triggers ? Optional.of("its triggers would fire for every row when it is published") : Optional.empty();
    }
}
