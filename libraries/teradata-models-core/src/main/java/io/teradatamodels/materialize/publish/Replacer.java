package io.teradatamodels.materialize.publish;

import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.ReplacementGuard;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.relation.RelationSwap;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Right;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.List;
import java.util.Optional;

/** Gives the relation's name to a new table, once the ledger has shown that what has the name may be replaced. */
public record Replacer(
        TargetRelation target,
        ReplacementGuard guard,
        RelationSwap swap,
        Hooks hooks,
        NodeLedger ledger,
        WorkObjects work) {
    void replace(RelationName candidate) {
        Optional<SwapSurvey> survey = target.kind().map(any -> swap.survey(candidate));
        survey.ifPresent(found -> guard.checkReplacement(
                found.old().columns(), found.replacement().columns()));
        hooks.flush();
        if (survey.isPresent()) {
            List<Right> granted = swap.carryOver(candidate, survey.get());
            ledger.announce(candidate);
            swap.rename(candidate);
            target.publishedWith(granted);
        } else {
            ledger.publishing(ledger.declaredDesign());
            ledger.announce(candidate);
            work.rename(candidate, target.name());
            target.publishedWith(List.of());
        }
    }

    /** A relation that was missing when the dictionary was read may have been made since, by another run or by a hook. */
    void againIfTheNameIsTaken(Runnable placing) {
        boolean missing = !target.exists();
        try {
            placing.run();
        } catch (RequestFailure failure) {
            if (!missing || !failure.is(ErrorCode.TABLE_EXISTS, ErrorCode.VIEW_EXISTS, ErrorCode.NOT_A_VIEW)) {
                throw failure;
            }
            ledger.withdraw(work.name(Role.NEW));
            work.refresh();
            guard.checkBeforeBuild();
            placing.run();
        }
    }
}
