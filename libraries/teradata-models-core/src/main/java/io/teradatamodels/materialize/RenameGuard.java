package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.FormerNames;
import io.teradatamodels.materialize.job.Refresh;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;

/** Keeps a release from before a rename from starting an empty history, or an empty column, under the old name. */
public record RenameGuard(Compilation compilation, BuildOptions options, Warehouse warehouse, Session session) {
    /** The name of its step in a run. */
    public static final String STEP = "renames";

    /** Refuses the nodes if one would, and otherwise notes their own renames. It comes before the first node, once the ledger has been read. */
    public void check(List<CompiledNode> nodes) {
        List<Job> jobs = nodes.stream()
                .filter(node -> node.isBuilt()
                        && node.spec().relationKind().holdsHistory()
                        && node.settings().isManaged())
                .map(node -> Job.outsideAnyRun(compilation, node, warehouse, session))
                .toList();
        if (!warehouse.ledger().renames().isEmpty()) {
            Problems problems = new Problems();
            jobs.forEach(
                    job -> tableObjection(job).or(() -> columnObjection(job)).ifPresent(problems::add));
            problems.stopOnErrors();
        }
        jobs.forEach(RenameGuard::note);
    }

    private Optional<Diagnostic> tableObjection(Job job) {
        CompiledNode node = job.node();
        FormerNames names = job.ledger().formerNames();
        // A node that brings a history of its own would lose that in a full refresh.
        boolean bringsItsOwn = RelationRenaming.earlierNames(job).stream().anyMatch(job.work()::exists);
        boolean isMeant =
                bringsItsOwn || (options.fullRefresh() && options.named().contains(node.index()));
        return names.holder()
                .filter(holder -> !isMeant
                        && names.wouldStartAgain()
                        && !RelationRenaming.earlierNames(job).contains(holder.relation()))
                .map(holder -> Diagnostic.error(
                        node.position(),
                        "The history of " + node.relation() + " was renamed, and " + holder.node() + " has it now, in "
                                + holder.relation() + ". " + node.name()
                                + " would start again without it, so no node was built.",
                        FormerNames.adviceForAnEarlierRelease(options.retry()) + " To take the history back, give "
                                + node.name() + " renamed_from: " + holder.node()
                                + ". If it is a new node, run once with -Dteradata.fullRefresh -Dteradata.select="
                                + node.name()));
    }

    /** Where the columns are not known before the run, the node is refused when it comes to write. */
    private Optional<Diagnostic> columnObjection(Job job) {
        CompiledNode node = job.node();
        if (!node.columns().complete() || !job.target().isKept() || new Refresh(node, options).rebuilds()) {
            return Optional.empty();
        }
        List<Name> given =
                node.columns().columns().stream().map(Catalog.Column::name).toList();
        return job.ledger()
                .formerNames()
                .columnObjection(
                        given,
                        options.retry(),
                        () -> TableColumn.names(job.target().columns()));
    }

    private static void note(Job job) {
        FormerNames names = job.ledger().formerNames();
        job.node().settings().renames().columns().forEach(names::noteColumn);
        RelationRenaming.awaited(job)
                .flatMap(earlier -> earlier.ledger()
                        .entry()
                        .or(() -> Optional.of(earlier.ledger().next())))
                .filter(entry -> entry.kind().holdsHistory())
                .ifPresent(names::noteTable);
    }
}
