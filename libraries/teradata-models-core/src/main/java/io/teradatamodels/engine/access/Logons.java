package io.teradatamodels.engine.access;

import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Connections;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.QueryBand;
import io.teradatamodels.warehouse.TeradataLogon;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** The ways to a project's target, and to the sandboxes that stand in for it. */
public record Logons(ProjectSource source, RunFacts run, Console console) {
    /** Names the target, as every command that touches one does first. */
    public Warehouse open() {
        announce();
        return openSilently();
    }

    /** For a look at the target ahead of the command's own work. */
    public Warehouse openSilently() {
        Release project = source.invocation().project();
        String band = "RunDate=" + run.date() + (project.isJar() ? ";Release=" + project.coordinates() : "");
        QueryBand ofRun = QueryBand.DEFAULT.with(Optional.of(Value.of(Position.startOf("pom.xml"), band)), "");
        if (!source.target().local()) {
            return new Warehouse(source.target(), this::connector, run.id(), ofRun);
        }
        LocalTurn turn = new LocalTurn(localFile(), console);
        Warehouse warehouse =
                new Warehouse(source.target(), chosen -> use -> turn.connect(connector(chosen), use), run.id(), ofRun);
        warehouse.whenClosed(turn::close);
        return warehouse;
    }

    public void announce() {
        console.info("Target: " + source.target());
    }

    /** For a command that compiles before it logs on. */
    public HeadStart headStart() {
        return source.target().local() ? HeadStart.on(localFile(), console) : HeadStart.NONE;
    }

    /** Whether connecting would only make an empty local database. */
    public boolean hasNoDatabase() {
        return source.target().local() && !Files.exists(localFile());
    }

    /** A local database that is like the target in its mode and its names, and that nothing else uses. */
    public Warehouse sandbox(String location, Optional<OffsetDateTime> now) {
        Target real = source.target();
        Map<String, Value> settings = real.settings().map();
        settings.keySet().removeAll(List.of("user", "write_databases"));
        Target local = new Target(
                real.name(),
                true,
                real.schema(),
                real.mode(),
                real.threads(),
                real.settings().holding(settings));
        return new Warehouse(
                local, chosen -> local(chosen, location, now, Connections.DIRECT), run.id(), QueryBand.DEFAULT);
    }

    public Path localFile() {
        Folders folders = source.invocation().folders();
        return source.target()
                .settings()
                .get("path")
                .map(path -> folders.root().resolve(path.text()))
                .orElse(folders.work().resolve("local.duckdb"))
                .toAbsolutePath();
    }

    public Connector connector(Target chosen) {
        Connections connections = source.invocation().connections();
        return chosen.local()
                ? local(chosen, localFile().toString(), Optional.empty(), connections)
                : server(chosen, connections);
    }

    private Connector server(Target chosen, Connections connections) {
        Problems problems = new Problems();
        Connector logon = new TeradataLogon(chosen, connections, problems);
        if (problems.hasErrors()) {
            throw new DiagnosticException(problems.all()).about(Topic.LOGON);
        }
        run.warnings().enforce(problems.all(), console::report);
        return logon;
    }

    private Connector local(Target chosen, String location, Optional<OffsetDateTime> now, Connections connections) {
        return use -> connections.open(
                new LocalDriver(), LocalDriver.URL_PREFIX + location, localProperties(chosen, use, now));
    }

    private Properties localProperties(Target chosen, Connector.Use use, Optional<OffsetDateTime> now) {
        Properties properties = new Properties();
        properties.setProperty("TMODE", chosen.mode().name());
        properties.setProperty("COLUMN_NAME", "ON");
        properties.setProperty("DATABASE", chosen.schema().text());
        properties.setProperty("TYPE", use == Connector.Use.SQL || use == Connector.Use.OWNER ? "DEFAULT" : use.name());
        Optional<Value> user = chosen.settings().get("user");
        if (user.isPresent() && use != Connector.Use.OWNER) {
            properties.setProperty("USER", user.get().text());
            properties.setProperty("RIGHTS", "GRANTED");
        }
        now.ifPresent(moment -> properties.setProperty("NOW", moment.toInstant().toString()));
        Path root = source.invocation().folders().root();
        Map<String, Value> locations =
                chosen.settings().get("locations").map(Value::map).orElse(Map.of());
        locations.forEach((prefix, folder) -> properties.setProperty(
                LocalDriver.LOCATION + prefix, root.resolve(folder.text()).toString()));
        return properties;
    }
}
