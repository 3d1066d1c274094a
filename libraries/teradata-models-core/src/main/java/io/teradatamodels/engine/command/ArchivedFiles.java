package io.teradatamodels.engine.command;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.atomic.journal.Changeset;
import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.load.LoadMaterialization;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.project.Kind;
import io.teradatamodels.report.Console;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Moves the files that an atomic run archived back to where they arrived, for its rollback. */
record ArchivedFiles(Compilation compilation, Warehouse warehouse, Session session, Console console) {
    /** Fails, and moves nothing, if the project lacks one of the run's loads. */
    void bringBack(Heading run, Changeset changes) {
        Map<RelationName, CompiledNode> loads = loads(changes.renamed());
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

    /** By their tables' names since the run. The project may be the release before it, in which a load that was renamed has its old name. */
    private Map<RelationName, CompiledNode> loads(Map<RelationName, RelationName> renamed) {
        Map<RelationName, CompiledNode> loads = new HashMap<>();
        List<CompiledNode> known = compilation.nodes().values().stream()
                .filter(node -> node.kind() == Kind.LOAD)
                .toList();
        known.stream().filter(node -> renamed.containsKey(node.relation())).forEach(node -> {
            RelationName now = requireNonNull(renamed.get(node.relation()));
            loads.put(now, node.at(now));
        });
        known.forEach(node -> loads.putIfAbsent(node.relation(), node));
        return loads;
    }
}
