package io.teradatamodels.engine.command;

import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.guard.Guards;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.materialize.Adoption;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;

/** {@code adopt}: records in the ledger that the selected nodes' relations are this project's, so that a build may replace them. */
public record AdoptCommand(
        ProjectCompiler compiler,
        NodeSelector selector,
        Guards guards,
        Logons logons,
        LoggedWork work,
        Console console) {
    /** Gives what was taken over. */
    public List<RelationName> run(Selection selection) {
        if (!selection.isExplicit()) {
            throw new DiagnosticException(
                    "adopt needs a selection, since the next build may drop what it takes over.",
                    "Write -Dteradata.select=orders.");
        }
        List<CompiledNode> nodes = selector.nodes(selection, CompiledNode::writesRelation);
        guards.checkWrites(nodes);
        List<RelationName> adopted;
        try (Warehouse warehouse = logons.open()) {
            adopted = work.call(warehouse, "adopt", session -> adopt(nodes, warehouse, session));
        }
        adopted.forEach(relation -> console.info("Adopted " + relation));
        console.info(
                adopted.isEmpty()
                        ? "Nothing to adopt: no selected node has a relation on this target."
                        : "No row was changed. The next build treats these as the project's own.");
        return adopted;
    }

    private List<RelationName> adopt(List<CompiledNode> nodes, Warehouse warehouse, Session session) {
        Compilation compilation = compiler.compile();
        new Preparation(compilation, warehouse, session).prepareLedger();
        new JournalRecovery(warehouse, session, console::info).run(compilation);
        warehouse.ledger().open(session);
        try {
            Adoption adoption = new Adoption(compilation, warehouse, session);
            return nodes.stream().flatMap(node -> adoption.adopt(node).stream()).toList();
        } finally {
            warehouse.leases().close(session);
        }
    }
}
