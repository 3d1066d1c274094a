package io.teradatamodels.engine.command;

import io.teradatamodels.atomic.journal.Changeset;
import io.teradatamodels.atomic.journal.Rollback;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.load.LoadMaterialization;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.report.Console;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Deployments;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Set;

/** {@code rollback}: puts back what the project's last atomic run on the target replaced. It computes nothing. */
public record RollbackCommand(ProjectCompiler compiler, Logons logons, LoggedWork work, Console console) {
    /** Gives the relations that are as they were before that run. */
    public List<RelationName> run() {
        Compilation compilation = compiler.compile();
        Rollback.Result result;
        try (Warehouse warehouse = logons.open()) {
            result = work.call(warehouse, "rollback", session -> {
                try {
                    return rollBack(compilation, warehouse, session);
                } finally {
                    warehouse.leases().close(session);
                }
            });
        }
        result.restored().forEach(relation -> console.info("Rolled back " + relation));
        if (!result.refusals().isEmpty()) {
            throw new DiagnosticException(
                    "The rest of " + result.run().describe()
                            + " is rolled back, but the target refused the earlier text of these:\n  "
                            + String.join("\n  ", result.refusals()),
                    "They still have the run's text. Mend what they read, and build them from the earlier release.");
        }
        console.info("Rolled back " + result.run().describe()
                + ". Migrations, exported files and what hooks wrote to other tables stay as they are.");
        return result.restored();
    }

    private Rollback.Result rollBack(Compilation compilation, Warehouse warehouse, Session session) {
        new Preparation(compilation, warehouse, session).prepareLedger();
        Rollback.Result result = new Rollback(compilation.project().name(), warehouse, session, console::info)
                .run(changes -> bringFilesBack(compilation, changes, warehouse, session));
        new Deployments(warehouse.target(), result.runId()).noteUndone(session);
        return result;
    }

    private void bringFilesBack(Compilation compilation, Changeset changes, Warehouse warehouse, Session session) {
        Set<RelationName> changed = changes.relations();
        for (CompiledNode node : compilation.nodes().values()) {
            if (node.spec() instanceof BuildSpec.Load load && changed.contains(node.relation())) {
                Job job = Job.outsideAnyRun(compilation, node, warehouse, session);
                new LoadMaterialization(load.settings()).beforeRollback(job, changes.kept());
                job.remarks().notes().forEach(console::info);
            }
        }
    }
}
