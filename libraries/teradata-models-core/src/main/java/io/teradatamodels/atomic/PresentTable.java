package io.teradatamodels.atomic;

import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.warehouse.ShownTable;
import java.util.Optional;

/** What the table that a node has on the target means for an atomic run: whether it can be copied, and whether it can be replaced. */
record PresentTable(Job job, Optional<ShownTable> shown) {
    static PresentTable of(Job job) {
        return new PresentTable(job, ShownTable.read(job.session(), job.target().name()));
    }

    /** Whether it must stay, and take the new rows. A foreign key of a table that was only kept for a rollback would still hold its parent. */
    boolean isTied() {
        TargetRelation target = job.target();
        return !target.isManaged()
                || !target.dependents().isEmpty()
                || shown.filter(table ->
                                !table.parents(target.name().database()).isEmpty())
                        .isPresent();
    }

    /** Fails if a copy would not behave as the table does. */
    void requireCopyable() {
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
