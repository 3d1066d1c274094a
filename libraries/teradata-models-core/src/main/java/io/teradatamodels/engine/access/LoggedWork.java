package io.teradatamodels.engine.access;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.project.Target;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does work on a target that belongs to no node. It logs the requests, and explains one that fails. */
public record LoggedWork(ProjectSource source) {
    /** The log at a path below {@code run}. */
    public RequestLog log(String path) {
        return logAt(source.invocation().folders().work().resolve("run").resolve(path));
    }

    public RequestLog logAt(Path file) {
        return new RequestLog(source.invocation().folders().root(), file, source.secrets());
    }

    public <T> T call(Warehouse warehouse, String name, Function<Session, T> work) {
        RequestLog log = log(name + ".sql");
        try {
            return warehouse.with(log, work);
        } catch (RequestFailure failure) {
            throw explain(log, failure);
        } finally {
            log.write();
        }
    }

    public void run(Warehouse warehouse, String name, Consumer<Session> work) {
        call(warehouse, name, session -> {
            work.accept(session);
            return session;
        });
    }

    /** Like {@link #call}, on a session that sends nothing but reads. */
    public <T> T read(Warehouse warehouse, String name, Function<Session, T> work) {
        return call(warehouse, name, session -> session.readingOnly(() -> work.apply(session)));
    }

    /** Gives a local target the samples of the sources that it lacks, and those that have been edited. Any other table is left alone. */
    public void supplySources(Compilation compilation, Warehouse warehouse) {
        if (source.target().local()) {
            run(warehouse, "preparation", session -> new Preparation(compilation, warehouse, session).prepareSources());
        }
    }

    private DiagnosticException explain(RequestLog log, RequestFailure failure) {
        Target target = source.target();
        Position output = target.settings().keyPosition();
        Diagnostic explained = log.explain(output, failure);
        if (!log.isEmpty()) {
            return new DiagnosticException(explained.message(), explained.hint()).about(failure.topic());
        }
        // Nothing was sent, so the logon failed.
        return new DiagnosticException(
                        output,
                        explained.message(),
                        target.local() ? "" : "Check the target's settings with teradata:debug.")
                .about(failure.topic());
    }
}
