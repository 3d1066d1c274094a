package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.Introspection;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.compile.Renderer;
import io.teradatamodels.compile.Script;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Threshold;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One node's build, with all that its steps share. */
public final class Job {
    private final Compilation compilation;
    private final CompiledNode node;
    private final Warehouse warehouse;
    private final Session session;
    private final Gate gate;
    private final boolean fullRefresh;
    private final BuildOptions options;
    private @Nullable Boolean startedEmpty;
    private final Remarks remarks;
    private final WorkObjects work;
    private final Hooks hooks;

    public Job(
            Compilation compilation,
            CompiledNode node,
            Warehouse warehouse,
            Session session,
            Gate gate,
            BuildOptions options,
            Remarks remarks) {
        this.compilation = compilation;
        this.node = node;
        this.warehouse = warehouse;
        this.session = session;
        this.gate = gate;
        this.fullRefresh = node.kind() != Kind.SNAPSHOT
                && node.config().flag("full_refresh", options.fullRefresh())
                && !(options.backfill().isPresent()
                        && node.config().word("incremental_strategy", "").equals("microbatch"));
        this.options = options;
        this.remarks = remarks;
        this.work = WorkObjects.of(compilation, node, warehouse.dictionary(), session);
        this.hooks = new Hooks(this);
    }

    public CompiledNode node() {
        return node;
    }

    public Session session() {
        return session;
    }

    public Compilation compilation() {
        return compilation;
    }

    public Config config() {
        return node.config();
    }

    public RelationName target() {
        return node.relation();
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public DataDictionary dictionary() {
        return warehouse.dictionary();
    }

    Renderer renderer() {
        return compilation.renderer();
    }

    public Gate gate() {
        return gate;
    }

    public WorkObjects work() {
        return work;
    }

    public Hooks hooks() {
        return hooks;
    }

    public Remarks remarks() {
        return remarks;
    }

    Introspection introspection() {
        return new SessionIntrospection(session, dictionary());
    }

    public void note(String text) {
        remarks.note(text);
    }

    public Optional<ObjectKind> existing() {
        return dictionary().kind(session, target());
    }

    /** Whether this run adds to a table that is there, rather than making a new one. */
    boolean isIncremental() {
        return (node.kind() == Kind.SNAPSHOT || node.isIncremental())
                && !fullRefresh
                && existing().equals(Optional.of(ObjectKind.TABLE))
                && !isUnfilled();
    }

    /** A table that its owner has only just made must get a first build, since a filter on its own rows would find none. */
    private boolean isUnfilled() {
        if (startedEmpty == null) {
            startedEmpty = node.isUnmanaged() && node.kind() == Kind.MODEL && !session.hasRows(target());
        }
        return startedEmpty;
    }

    BuildOptions options() {
        return options;
    }

    QueryText query(boolean incremental) {
        return renderer().query(node, incremental && node.kind() == Kind.MODEL, introspection());
    }

    String resolve(Sql sql) {
        return renderer().resolve(sql);
    }

    public String render(SourceText template, Map<String, Object> variables) {
        Map<String, Object> all = new HashMap<>(variables);
        all.put("results", options.results().get());
        return renderer().text(Optional.of(node), template, isIncremental(), all, introspection());
    }

    void runScript(String sql) {
        if (Script.hasCommands(sql)) {
            new ScriptRun(this, Script.of(Sql.of(new SourceText(node.position(), ""), sql))).run();
        } else {
            Scripts.run(session, sql);
        }
    }

    /** Runs a query into a table, and gives the count of its rows. */
    long fill(RelationName table, List<Name> columns, QueryText query) {
        return counted(session.execute(query.locks() + "INSERT INTO " + table.quoted()
                + (columns.isEmpty() ? "" : " (" + SqlText.names(columns) + ")") + "\n" + resolve(query.body())));
    }

    /** Stops, before anything is published, at a count of rows that the config forbids. */
    long counted(long rows) {
        config().get("abort_if")
                .filter(limit ->
                        !renderer().buildsEmpty() && Threshold.of(limit).isMet(rows))
                .ifPresent(limit -> {
                    throw failure(
                            "The query of " + node.name() + " gave " + Words.count(rows, "row")
                                    + ", and its abort_if is '" + limit.text() + "'. Nothing was published.",
                            "");
                });
        return rows;
    }

    public DiagnosticException failure(String message, String hint) {
        return new DiagnosticException(node.position(), message, hint);
    }
}
