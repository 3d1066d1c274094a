package io.teradatamodels.materialize.publish;

import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.materialize.job.ReplacementGuard;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.relation.MetadataUpdate;
import io.teradatamodels.materialize.relation.RelationSwap;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import org.apache.commons.lang3.Strings;

/** Puts a view in a relation's place. A view replaces a view in one step, and a table by a swap. */
public record ViewPublisher(
        TargetRelation target,
        ReplacementGuard guard,
        Replacer replacer,
        RelationSwap swap,
        MetadataUpdate metadata,
        Hooks hooks,
        WorkObjects work) {
    /** {@code stored} are the columns of the table behind the view, or none for an ordinary view. */
    public void publish(String query, List<Name> stored) {
        replacer.againIfTheNameIsTaken(() -> {
            if (target.isTable()) {
                replaceTable(query, stored);
            } else {
                hooks.flush();
                replace(target.name(), query);
            }
        });
    }

    public void replace(RelationName view, String query) {
        boolean locksItself = Strings.CI.startsWith(query, "LOCK");
        String lock = target.spec().accessLock() && !locksItself ? "LOCKING ROW FOR ACCESS\n" : "";
        work.replaceView(view, "REPLACE VIEW " + view.quoted() + " AS\n" + lock + query);
    }

    private void replaceTable(String query, List<Name> stored) {
        guard.checkReplacement(metadata.columns(target.name()), stored);
        if (!target.dependents().isEmpty()) {
            throw target.failure(
                    target.name() + " cannot become a view: a foreign key, a trigger or a join index refers to it.",
                    "Drop what refers to it first.");
        }
        hooks.flush();
        RelationName candidate = work.name(Role.NEW);
        replace(candidate, query);
        swap.exchange(candidate);
    }
}
