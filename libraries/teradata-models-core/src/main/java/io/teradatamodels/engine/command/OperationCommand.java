package io.teradatamodels.engine.command;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.access.HeadStart;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code run-operation}: calls a macro with arguments from a YAML map, and runs the SQL that it writes. */
public record OperationCommand(
        ProjectCompiler compiler, OffLimits offLimits, Logons logons, LoggedWork work, Console console) {
    /** Gives the count of rows that the SQL changed. */
    public long run(String macro, String arguments) {
        try (HeadStart start = logons.headStart()) {
            return run(start.beside(compiler::compile), macro, arguments);
        }
    }

    private long run(Compilation compilation, String macro, String arguments) {
        Map<String, @Nullable Object> values = YamlReader.read(
                        new SourceText(Position.startOf("teradata.args"), arguments))
                .mapAsWritten();
        long rows;
        try (Warehouse warehouse = logons.open()) {
            warehouse.keepReadOnly(offLimits.in(compilation));
            rows = work.call(warehouse, "operation", session -> {
                new Preparation(compilation, warehouse, session).prepareSources();
                Introspection target = new SessionIntrospection(session, warehouse.dictionary());
                return Scripts.run(session, compilation.renderer().call(Optional.empty(), macro, values, target));
            });
        }
        console.info("Ran " + macro + ".");
        return rows;
    }
}
