package io.teradatamodels.engine.command;

import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.engine.access.HeadStart;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.TextTable;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code show}: runs a template, or one node's query, for its first rows. A negative limit stands for all. */
public record ShowCommand(
        ProjectCompiler compiler, NodeSelector selector, Logons logons, LoggedWork work, Console console) {
    /** Prints the rows, and gives them after the names of their columns. */
    public List<List<@Nullable String>> print(RowSource source, int limit) {
        List<List<@Nullable String>> table = read(source, limit, FirstRows::read);
        TextTable.lines(table).forEach(console::info);
        return table;
    }

    /** Writes the rows as CSV, and gives their count. */
    public long write(RowSource source, int limit, Path file) {
        Path path = logons.source().invocation().folders().root().resolve(file);
        long count = read(source, limit, (rows, session) -> rows.write(session, path, QuoteStrategies.EMPTY));
        console.info("Wrote " + Words.count(count, "row") + " to " + path);
        return count;
    }

    private <T> T read(RowSource source, int limit, BiFunction<FirstRows, Session, T> reader) {
        try (HeadStart start = logons.headStart()) {
            return read(start.beside(() -> query(source)), limit, reader);
        }
    }

    private <T> T read(Function<Introspection, String> query, int limit, BiFunction<FirstRows, Session, T> reader) {
        try (Warehouse warehouse = logons.open()) {
            work.supplySources(compiler.compile(), warehouse);
            return work.read(warehouse, "show", session -> {
                String sql = query.apply(new SessionIntrospection(session, warehouse.dictionary()));
                return reader.apply(new FirstRows(sql, limit), session);
            });
        }
    }

    /** A wrong selection fails here, before the logon. The SQL comes later, since a template may ask the target. */
    private Function<Introspection, String> query(RowSource source) {
        Renderer renderer = compiler.compile().renderer();
        if (source instanceof RowSource.Query query) {
            return target ->
                    renderer.resolve(renderer.query(query.source(), target).request());
        }
        CompiledNode node = onlyNode(((RowSource.Nodes) source).selection());
        if (!node.kind().hasQuery() || node.spec().readsFiles()) {
            return target -> "SELECT * FROM " + node.relation().quoted();
        }
        return target -> renderer.resolve(renderer.query(node, false, target).request());
    }

    private CompiledNode onlyNode(Selection selection) {
        List<CompiledNode> all = selection.isExplicit() ? selector.nodes(selection, node -> true) : List.of();
        // A model brings its tests along, and those are not meant.
        List<CompiledNode> nodes = all.size() == 1
                ? all
                : all.stream().filter(node -> node.kind().isRelation()).toList();
        if (nodes.size() != 1) {
            throw new DiagnosticException(
                    "show needs one node or a query, and has " + nodes.size() + " nodes.",
                    "Give -Dteradata.select=orders, or -Dteradata.sql=\"SELECT * FROM #ref('orders')\".");
        }
        return nodes.get(0);
    }
}
