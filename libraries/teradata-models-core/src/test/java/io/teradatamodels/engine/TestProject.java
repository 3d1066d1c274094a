package io.teradatamodels.engine;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.RetryRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Connections;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.ScratchDatabase;
import io.teradatamodels.warehouse.TeradataLogon;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A project in a folder, with the commands that a user would run on it and a connection to its local target. */
public final class TestProject implements AutoCloseable {
    public final Path root;
    public final List<String> console = new CopyOnWriteArrayList<>();
    public final Map<String, String> environment = new HashMap<>();
    public UnaryOperator<Connection> connections = UnaryOperator.identity();
    public Optional<LocalDate> runDate = Optional.empty();
    public Optional<String> target = Optional.empty();
    public String vars = "";
    public int threads = 2;
    public UnaryOperator<Configuration> settings = UnaryOperator.identity();
    public Release release;
    public Optional<Path> results = Optional.empty();
    public final Map<String, Release> releases = new HashMap<>();

    private final TransactionMode mode;
    private Connection connection;
    private Connections route = Connections.DIRECT;
    private String location;

    /** The scratch database's target, if the project has been moved to a server. */
    private Target server;

    private Connector serverLogon;

    public TestProject(Path root) {
        this(root, TransactionMode.ANSI);
    }

    public TestProject(Path root, TransactionMode mode) {
        this.root = root;
        this.mode = mode;
        this.location = root.resolve("target/teradata/local.duckdb").toString();
        this.release = new Release("com.example:shop:1", root, List.of());
        if (mode == TransactionMode.TERA) {
            file("profiles.yml", "shop: {outputs: {local: {type: local, tmode: TERA}}}");
        }
    }

    /** Keeps its local target in memory until it is closed, which spares a test of many runs the writing of every commit. */
    public TestProject inMemory() {
        location = "memory:" + UUID.randomUUID();
        route = (driver, url, properties) ->
                Connections.DIRECT.open(driver, LocalDriver.URL_PREFIX + location, properties);
        connection();
        return this;
    }

    /** Builds on a server from now on, in a database that must be empty, and that {@link #close} empties. */
    public TestProject moveTo(SuiteTarget suite) {
        route = suite.connections();
        Target scratchTarget =
                file("profiles.yml", suite.profiles(mode)).models().project().target();
        Connector logon = new TeradataLogon(scratchTarget, wrapped(), new Problems());
        inScratch(
                scratchTarget,
                logon,
                scratch -> assertThat(scratch.existsAndIsEmpty())
                        .as("%s exists and is empty", scratch.name())
                        .isTrue());
        server = scratchTarget;
        serverLogon = logon;
        return this;
    }

    private static void inScratch(Target target, Connector logon, Consumer<ScratchDatabase> work) {
        try (Warehouse warehouse = new Warehouse(target, logon, "suite")) {
            warehouse.with(sql -> {}, session -> {
                work.accept(new ScratchDatabase(warehouse, session, target.schema()));
                return session;
            });
        }
    }

    /** The same project on the same target, for a run that overlaps one of this. */
    public TestProject another() {
        String profiles = server == null ? "" : read("profiles.yml");
        TestProject other = new TestProject(root, mode);
        other.environment.putAll(environment);
        other.route = route;
        other.location = location;
        other.serverLogon = serverLogon;
        return server == null ? other : other.file("profiles.yml", profiles);
    }

    /** The name of the database that it builds in. */
    public String schema() {
        return server == null ? "shop" : server.schema().text();
    }

    public TestProject file(String path, String text) {
        OutputFiles.write(root.resolve(path), text);
        return this;
    }

    public TestProject model(String name, String template) {
        return file("src/main/models/" + name + ".sql", template);
    }

    public TestProject seed(String name, String... lines) {
        return file("src/main/seeds/" + name + ".csv", String.join("\n", lines) + "\n");
    }

    public TestProject properties(String yaml) {
        return file("src/main/models/properties.yml", yaml);
    }

    public String read(String path) {
        return SourceText.read(root, root.resolve(path)).content();
    }

    /** A new run of the project, with the settings as they are now. */
    public TeradataModels models() {
        return configuration().load();
    }

    public Configuration configuration() {
        return settings.apply(TeradataModels.configure(root))
                .release(release)
                .repository(releases::get)
                .resultsFolder(results.orElse(null))
                .target(target.orElse(null))
                .threads(threads)
                .home(root.resolve("home"))
                .servers(id -> Map.of("user", "from_" + id, "password", "server-secret"))
                .vars(vars)
                .runDate(runDate.orElse(null))
                .environment(environment)
                .connections(wrapped())
                .console(new Console(console::add, console::add, console::add));
    }

    /** As the goal does it, with the date and the vars that are set now. */
    public RunResult retry() throws InterruptedException {
        return models().retry(new RetryRequest(Optional.empty(), runDate, vars));
    }

    private Connections wrapped() {
        UnaryOperator<Connection> wrapper = connections;
        return (driver, url, properties) -> wrapper.apply(route.open(driver, url, properties));
    }

    /** A node's compiled SQL, with single spaces. */
    public String compiled(String name) {
        Compilation compilation = models().compilation();
        return StringUtils.normalizeSpace(compilation.nodes().values().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .flatMap(compilation.renderer()::compiled)
                .orElseThrow());
    }

    /** The names that {@code list} gives, sorted, with spaces between. */
    public String list(Selection selection) {
        console.clear();
        return models().list(selection).stream().sorted().collect(joining(" "));
    }

    public String list(String select) {
        return list(new Selection(select, ""));
    }

    /** The errors that stop compilation. */
    public List<String> errors() {
        DiagnosticException stopped = catchThrowableOfType(DiagnosticException.class, () -> models().compilation());
        return stopped == null
                ? List.of()
                : stopped.diagnostics().stream()
                        .filter(Diagnostic::isError)
                        .map(Diagnostic::toString)
                        .toList();
    }

    public List<String> warnings() {
        return models().compilation().warnings().stream()
                .map(Diagnostic::toString)
                .toList();
    }

    /** Builds, and gives each node's status by its name. */
    public Map<String, Status> attempt(String select, boolean fullRefresh) {
        return attempt(new BuildRequest(new Selection(select, ""), Flags.of(Map.of("fullRefresh", "" + fullRefresh))));
    }

    public Map<String, Status> attempt(BuildRequest request) {
        console.clear();
        // The database stays open between builds, which saves opening its file each time.
        connection();
        try {
            return models().build(request).nodes().stream()
                    .collect(toMap(
                            NodeResult::name,
                            NodeResult::status,
                            (first, second) -> first.isFailure() ? first : second));
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    public Map<String, Status> attempt() {
        return attempt("", false);
    }

    /** Builds, and fails the test unless all went well. */
    public TestProject build() {
        return build(false);
    }

    public TestProject build(boolean fullRefresh) {
        assertThat(attempt("", fullRefresh).values())
                .as(this::output)
                .noneMatch(status -> status.isFailure() || status == Status.SKIPPED);
        assertThat(models().verify()).as("what the goal verify would say").isEmpty();
        return this;
    }

    /** Builds, fails the test if the node was built, and gives what was printed. */
    public String failure(String node) {
        assertThat(attempt().get(node)).as(this::output).matches(Status::isFailure);
        return output();
    }

    /** Creates the table {@code src}, for models to read. */
    public TestProject source(String columns, String... rows) {
        if (objects().contains("src")) {
            execute("DROP TABLE src");
        }
        return execute("CREATE MULTISET TABLE src (" + columns + ") NO PRIMARY INDEX")
                .sourceRows(rows);
    }

    /** Replaces the rows of {@code src}. */
    public TestProject sourceRows(String... rows) {
        return execute(Stream.of(rows)
                .map(row -> ";INSERT INTO src VALUES (" + row + ")")
                .collect(joining("", "DELETE FROM src", "")));
    }

    /** A model {@code m} that selects all of {@code src}. The config is the inside of a YAML map. */
    public TestProject copy(String config) {
        return model("m", "SELECT * FROM src")
                .file("src/main/models/m.yml", "models: [{name: m, config: {" + config + "}}]");
    }

    public String output() {
        return String.join("\n", console);
    }

    public TestProject execute(String... requests) {
        try (Statement statement = connection().createStatement()) {
            for (String sql : requests) {
                statement.execute(sql);
            }
            return this;
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Each row's values with a bar between, sorted unless the query orders them. */
    public List<String> rows(String query) {
        try (Statement statement = connection().createStatement();
                ResultSet result = statement.executeQuery(query.contains(" ") ? query : "SELECT * FROM " + query)) {
            List<String> rows = rows(result);
            return query.contains("ORDER BY") ? rows : rows.stream().sorted().toList();
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    /** A relation's columns with their types and then its sorted rows, or else why it cannot be read. */
    public List<String> described(String relation) {
        try (Statement statement = connection().createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + relation)) {
            List<String> lines = new ArrayList<>();
            ResultSetMetaData columns = result.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                lines.add(columns.getColumnName(i) + " " + columns.getColumnTypeName(i) + "(" + columns.getPrecision(i)
                        + ")");
            }
            lines.addAll(rows(result).stream().sorted().toList());
            return lines;
        } catch (SQLException failure) {
            return List.of("Error " + failure.getErrorCode());
        }
    }

    private static List<String> rows(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            rows.add(ResultText.row(result).stream().map(String::valueOf).collect(joining("|")));
        }
        return rows;
    }

    /** The tables and views of every local database, or of the scratch one, but for the ledger and the leases. */
    public List<String> objects() {
        return rows("SELECT TableName FROM DBC.TablesV WHERE TableName NOT IN ('" + Ledger.TABLE + "', '" + Leases.TABLE
                + "')" + (server == null ? "" : " AND DatabaseName = DATABASE"));
    }

    /** Opens another connection to the target. */
    public Connection connect() throws SQLException {
        if (serverLogon != null) {
            return serverLogon.connect(Connector.Use.SQL);
        }
        Properties properties = new Properties();
        properties.setProperty("DATABASE", "shop");
        properties.setProperty("TMODE", mode.name());
        return new LocalDriver().connect(LocalDriver.URL_PREFIX + location, properties);
    }

    private Connection connection() {
        try {
            connection = connection == null ? connect() : connection;
            return connection;
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
            connection = null;
        }
        if (server != null) {
            inScratch(server, serverLogon, ScratchDatabase::empty);
        }
    }
}
