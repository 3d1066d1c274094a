package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.Introspection;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.compile.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One node's build, with all that its steps share. */
public final class Job {
    private final Compilation compilation;
    private final CompiledNode node;
    private final DataDictionary dictionary;
    private final Session session;
    private final Gate gate;
    private final boolean fullRefresh;
    private final Consumer<String> notes;
    private final WorkObjects work;
    private final Hooks hooks;

    public Job(
            Compilation compilation,
            CompiledNode node,
            DataDictionary dictionary,
            Session session,
            Gate gate,
            boolean fullRefresh,
            Consumer<String> notes) {
        this.compilation = compilation;
        this.node = node;
        this.dictionary = dictionary;
        this.session = session;
        this.gate = gate;
        this.fullRefresh = node.kind() != Kind.SNAPSHOT && node.config().flag("full_refresh", fullRefresh);
        this.notes = notes;
        this.work = WorkObjects.of(compilation, node, dictionary, session);
        this.hooks = new Hooks(this);
    }

    public CompiledNode node() {
        return node;
    }

    public Session session() {
        return session;
    }

    Compilation compilation() {
        return compilation;
    }

    Config config() {
        return node.config();
    }

    RelationName target() {
        return node.relation();
    }

    DataDictionary dictionary() {
        return dictionary;
    }

    Renderer renderer() {
        return compilation.renderer();
    }

    Gate gate() {
        return gate;
    }

    WorkObjects work() {
        return work;
    }

    Hooks hooks() {
        return hooks;
    }

    Introspection introspection() {
        return new SessionIntrospection(session, dictionary);
    }

    void note(String text) {
        notes.accept(text);
    }

    Optional<ObjectKind> existing() {
        return dictionary.kind(session, target());
    }

    /** Whether this run adds to a table that is there, rather than making a new one. */
    boolean isIncremental() {
        return (node.kind() == Kind.SNAPSHOT || node.materialization().equals("incremental"))
                && !fullRefresh
                && existing().equals(Optional.of(ObjectKind.TABLE));
    }

    QueryText query(boolean incremental) {
        return renderer().query(node, incremental && node.kind() == Kind.MODEL, introspection());
    }

    String resolve(Sql sql) {
        return renderer().resolve(sql);
    }

    String render(SourceText template, Map<String, Object> variables) {
        return renderer().text(Optional.of(node), template, isIncremental(), variables, introspection());
    }

    void runScript(String sql) {
        Scripts.run(session, sql);
    }

    /** Runs a query into a table, and gives the count of its rows. */
    long fill(RelationName table, List<Name> columns, QueryText query) {
        return session.execute(query.locks() + "INSERT INTO " + table.quoted()
                + (columns.isEmpty() ? "" : " (" + SqlText.names(columns) + ")") + "\n" + resolve(query.body()));
    }

    DiagnosticException failure(String message, String hint) {
        return new DiagnosticException(node.position(), message, hint);
    }
}
