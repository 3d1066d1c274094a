package io.teradatamodels.materialize;

import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Optional;

/** A copy of another environment's relation. Teradata has no clone that shares rows, so a table's are copied. */
public record CloneMaterialization(RelationName original) implements Materialization {
    @Override
    public Optional<Outcome> withoutBuilding(Job job) {
        return reasonToLeaveAlone(job.target()).map(Outcome.LeftAlone::new);
    }

    private Optional<String> reasonToLeaveAlone(TargetRelation target) {
        if (original.equals(target.name())) {
            return Optional.of(target.name() + " is the state's own, and was left alone.");
        }
        if (target.exists() && !target.refresh().isRequested()) {
            return Optional.of(target.name() + " is there, and was left alone. teradata.fullRefresh replaces it.");
        }
        if (target.exists() && target.refresh().sparesTimeline()) {
            return Optional.of(target.name() + " is a valid_history, which only a selection that names it replaces.");
        }
        return Optional.empty();
    }

    @Override
    public Outcome build(Job job) {
        ObjectKind kind = job.dictionary()
                .kind(job.session(), original)
                .orElseThrow(() ->
                        job.target().failure("There is no " + original + " to clone.", "Build this node instead."));
        job.ledger().startAfresh();
        if (kind != ObjectKind.TABLE) {
            job.viewPublisher().publish("SELECT * FROM " + original.quoted(), List.of());
            return Outcome.Published.view();
        }
        RelationName candidate = job.work().createCandidate(name -> Ddl.copy(original, name));
        long rows = job.session().countRows(candidate);
        job.publisher().publish(candidate);
        return Outcome.Published.table(rows);
    }
}
