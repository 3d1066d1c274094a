package io.teradatamodels.engine.command;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.HeadStart;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.materialize.export.Export;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Kind;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code export}: writes a query's rows, or the selected nodes' rows as they stand, to files. */
public record ExportCommand(
        ProjectCompiler compiler, NodeSelector selector, Logons logons, LoggedWork work, Console console) {
    private static final String HINT =
            "Give teradata.outputFile with teradata.sql or teradata.select, or give a model the config 'export'.";

    /** One file to write, of a node's rows or else of the command's query. */
    private record Order(ExportFile file, Optional<CompiledNode> node) {}

    /** For a command that says how to write a file, or what, and not where. */
    public static DiagnosticException noFile() {
        return new DiagnosticException("There is no file to export to.", HINT);
    }

    /** Gives the files that it wrote. Without {@code file}, each node's own exports apply. */
    public List<Path> run(RowSource source, Optional<ExportFile> file) {
        try (HeadStart start = logons.headStart()) {
            return run(start.beside(compiler::compile), source, file);
        }
    }

    private List<Path> run(Compilation compilation, RowSource source, Optional<ExportFile> file) {
        List<Order> orders = source instanceof RowSource.Nodes nodes
                ? orders(nodes.selection(), file)
                : List.of(new Order(file.orElseThrow(ExportCommand::noFile), Optional.empty()));
        try (Warehouse warehouse = logons.open()) {
            work.supplySources(compilation, warehouse);
            return work.read(
                    warehouse,
                    "export",
                    session -> orders.stream()
                            .map(order -> write(source, order, warehouse, session))
                            .toList());
        }
    }

    private List<Order> orders(Selection selection, Optional<ExportFile> file) {
        List<Order> orders = new ArrayList<>();
        for (CompiledNode node : selector.nodes(selection, found -> found.isBuilt() || found.kind() == Kind.SOURCE)) {
            List<ExportFile> files = file.map(List::of).orElse(node.settings().exports());
            files.forEach(each -> orders.add(new Order(each, Optional.of(node))));
        }
        if (file.isPresent() && orders.size() != 1) {
            throw new DiagnosticException(
                    "One file takes one node or a query, and there are " + orders.size() + " nodes.", HINT);
        }
        if (orders.isEmpty()) {
            throw noFile();
        }
        return orders;
    }

    private Path write(RowSource source, Order order, Warehouse warehouse, Session session) {
        Compilation compilation = compiler.compile();
        Introspection target = new SessionIntrospection(session, warehouse.dictionary());
        String path = compilation.renderer().text(order.node(), order.file().path(), false, Map.of(), target);
        Export export = new Export(
                warehouse, session, order.file(), compilation.project().root().resolve(path));
        Export.Written rows = query(source, order, target)
                .map(export::query)
                .orElseGet(() -> export.relation(order.node().orElseThrow().relation()));
        console.info(rows.report(export.path().toString()));
        return export.path();
    }

    /** None where the rows are all those of the node. */
    private Optional<String> query(RowSource source, Order order, Introspection target) {
        Renderer renderer = compiler.compile().renderer();
        if (source instanceof RowSource.Query query) {
            return Optional.of(
                    renderer.resolve(renderer.query(query.source(), target).request()));
        }
        return order.file().query().map(own -> renderer.text(order.node(), own, false, Map.of(), target));
    }
}
