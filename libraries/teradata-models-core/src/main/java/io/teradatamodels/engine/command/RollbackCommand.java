package io.teradatamodels.engine.command;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.atomic.journal.Changeset;
import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.atomic.journal.Rollback;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.RenamedNodes;
import io.teradatamodels.engine.backlog.RunArguments;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.load.LoadMaterialization;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Deployments;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code rollback}: puts back what the project's last atomic run on the target replaced. It computes nothing. */
public record RollbackCommand(
        ProjectCompiler compiler, Logons logons, LoggedWork work, Invocation invocation, Console console) {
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
                .run((run, changes) -> {
                    requireMeant(run, warehouse.target());
                    bringFilesBack(compilation, run, changes, warehouse, session);
                });
        unfinished(warehouse.target())
                .forEach(run -> RenamedNodes.handBack(
                        run, result.run().release(), result.run().date()));
        // What is left of the run would otherwise be built from rows that are no longer there.
        unfinished(warehouse.target())
                .filter(run -> run.id().equals(result.run().origin()))
                .forEach(run -> {
                    run.owe(run.nodes());
                    console.info("That run was unfinished, and a retry now builds all of it again.");
                });
        new Deployments(warehouse.target(), result.runId()).noteUndone(session);
        return result;
    }

    /** After a night that failed, the last run that was published is the good one before it. */
    private void requireMeant(Heading run, Target target) {

        Optional<RunArguments> later = unfinished(target)
                .map(Backlog::arguments)
                .filter(arguments ->
                        arguments.date().filter(run.date()::isBefore).isPresent())
                .findFirst();
        if (later.isPresent() && !invocation.runDate().equals(Optional.of(run.date()))) {
            throw new DiagnosticException(
                    "Nothing was rolled back: " + later.get().describe()
                            + " did not finish, and has nothing to roll back. The last to be published is "
                            + run.describe() + ".",
                    "To finish the later run, use teradata:retry. To undo the earlier one, add -Dteradata.runDate="
                            + run.date());
        }
    }

    private Stream<UnfinishedRun> unfinished(Target target) {
        return new Backlog(invocation).on(target.name()).stream();
    }

    /** The project may be the release before the run, in which a load that was renamed has its old name. */
    private void bringFilesBack(
            Compilation compilation, Heading run, Changeset changes, Warehouse warehouse, Session session) {
        Map<RelationName, CompiledNode> loads = new HashMap<>();
        Map<RelationName, RelationName> renamed = changes.renamed();
        List<CompiledNode> known = compilation.nodes().values().stream()
                .filter(node -> node.kind() == Kind.LOAD)
                .toList();
        known.stream().filter(node -> renamed.containsKey(node.relation())).forEach(node -> {
            RelationName now = requireNonNull(renamed.get(node.relation()));
            loads.put(now, node.at(now));
        });
        known.forEach(node -> loads.putIfAbsent(node.relation(), node));
        List<RelationName> loaded = changes.entries().stream()
                .flatMap(entry -> Stream.ofNullable(entry.after()))
                .filter(entry -> entry.kind() == RelationKind.LOAD || entry.kind() == RelationKind.REPLACING_LOAD)
                .map(LedgerEntry::relation)
                .toList();
        List<RelationName> unknown =
                loaded.stream().filter(table -> !loads.containsKey(table)).toList();
        if (!unknown.isEmpty()) {
            throw new DiagnosticException(
                    "Nothing was rolled back: this release has no load into " + unknown
                            + ", so it cannot bring back the files that were archived.",
                    "Roll back with the release that ran, " + run.release() + ".");
        }
        for (RelationName table : loaded) {
            CompiledNode node = requireNonNull(loads.get(table));
            Job job = Job.outsideAnyRun(compilation, node, warehouse, session);
            new LoadMaterialization(((BuildSpec.Load) node.spec()).settings()).beforeRollback(job, changes.kept());
            job.remarks().notes().forEach(console::info);
        }
    }
}
