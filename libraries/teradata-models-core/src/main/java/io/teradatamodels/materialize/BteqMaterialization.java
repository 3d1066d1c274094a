package io.teradatamodels.materialize;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.bteq.BteqRun;
import io.teradatamodels.materialize.bteq.InsertOnce;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.Map;

/** A BTEQ script, or a table that such scripts write, for which there is nothing left to do. */
public record BteqMaterialization(ScriptRole role) implements Materialization {
    @Override
    public Outcome build(Job job) {
        if (role.script().isEmpty()) {
            return new Outcome.LeftAlone(role.whoWrites());
        }
        BteqScript script = role.script().get();
        Target target = job.warehouse().target();
        try {
            InsertOnce once = new InsertOnce(
                    job.compilation(), job.node(), job.ledger(), job.options(), job.session(), job.remarks());
            return Outcome.Changed.by(once.run(new BteqRun.Surroundings(
                    target.in(job.node().mode(target)), standIns(job, script), job.exports())));
        } finally {
            job.dictionary().forget();
        }
    }

    /** The deferred relations that the script only reads. One that it writes keeps its name, and the session refuses to write the state's. */
    private static Map<RelationName, RelationName> standIns(Job job, BteqScript script) {
        Map<RelationName, RelationName> standIns = new HashMap<>();
        for (CompiledNode parent : job.compilation().parents(job.node())) {
            RelationName read = job.templates().relation(parent.index());
            if (!read.equals(parent.relation()) && !script.uses().writes(parent.relation())) {
                standIns.put(parent.relation(), read);
            }
        }
        return standIns;
    }
}
