package io.teradatamodels.engine.command;

import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.guard.Guards;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.load.BackOut;
import io.teradatamodels.project.Kind;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code back-out}: takes one file's rows out of a load's table again. */
public record BackOutCommand(
        ProjectCompiler compiler,
        NodeSelector selector,
        Guards guards,
        Logons logons,
        LoggedWork work,
        Console console) {
    private static final String EXAMPLE = "Write -Dteradata.select=orders -Dteradata.file=landing/orders_0131.csv.";

    /** Gives the count of rows that it removed. */
    public long run(Selection selection, String file) {
        if (file.isBlank() || !selection.isExplicit()) {
            throw new DiagnosticException("back-out needs a load and a file.", EXAMPLE);
        }
        Compilation compilation = compiler.compile();
        List<CompiledNode> loads = selector.nodes(selection, node -> node.kind() == Kind.LOAD);
        if (loads.size() != 1) {
            throw new DiagnosticException(
                    "back-out takes one load, and the selection has " + loads.size() + ".", EXAMPLE);
        }
        guards.checkWrites(loads);
        CompiledNode load = loads.get(0);
        Path root = compilation.project().root();
        Path path = root.resolve(file.replace('\\', '/')).normalize();
        String name = SourceText.name(root, path);
        long rows;
        try (Warehouse warehouse = logons.open()) {
            rows = work.call(warehouse, "back-out", session -> {
                try {
                    new JournalRecovery(warehouse, session, console::info).run(compilation);
                    warehouse.buildRecords().forget(session, List.of(load.relation()));
                    return new BackOut(compilation, load, warehouse, session).remove(name);
                } finally {
                    warehouse.leases().close(session);
                }
            });
        }
        console.info("Removed " + Words.count(rows, "row") + " of " + name + " from " + load.relation() + ".");
        if (Files.exists(path)) {
            console.info("The file is still there, so the next run loads it again.");
        }
        return rows;
    }
}
