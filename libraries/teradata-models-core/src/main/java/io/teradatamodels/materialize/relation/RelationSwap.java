package io.teradatamodels.materialize.relation;

import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Right;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.List;
import java.util.Optional;

/**
 * Puts a table or a view in the place of a relation that is there, by two renames. The name is missing between them; if the second
 * never comes, {@link WorkObjects#recover} undoes the first. The caller has made sure that the relation may be replaced.
 */
public record RelationSwap(
        TargetRelation target,
        WorkObjects work,
        NodeLedger ledger,

        Remarks remarks,
        Session session,
        DataDictionary dictionary) {
    public SwapSurvey survey(RelationName candidate) {
        return SwapSurvey.read(session, target.name(), candidate);
    }

    public void exchange(RelationName candidate) {
        carryOver(candidate, survey(candidate));
        rename(candidate);
    }

    /** Gives a candidate the constraints, indexes, grants, statistics and comments of the relation. The result is the rights that it granted. */
    public List<Right> carryOver(RelationName candidate, SwapSurvey survey) {
        Optional<ObjectKind> kind = dictionary.kind(session, candidate);
        if (!target.isTable()) {
            ledger.publishing(ledger.declaredDesign());
        } else if (kind.equals(target.kind())) {
            new DesignCarryOver(candidate, survey, this).toTable();
        } else if (target.spec().holdsRows() || kind.equals(Optional.of(ObjectKind.VIEW))) {
            new DesignCarryOver(candidate, survey, this).refuseView();
        }
        return new CarryOver(candidate, survey, target, remarks, session, dictionary).apply();
    }

    /** The two renames, for a candidate that has been given what is carried over. */
    public void rename(RelationName candidate) {
        RelationName backup = work.name(Role.OLD);
        work.rename(target.name(), backup);
        work.rename(candidate, target.name());
        work.drop(backup);
    }
}
