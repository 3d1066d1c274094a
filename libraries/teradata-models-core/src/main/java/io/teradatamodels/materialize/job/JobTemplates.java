package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.BareDate;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Renders a node's templates for this run: its query, its hooks and the settings that are templates. */
public final class JobTemplates {
    private final Renderer renderer;
    private final TargetRelation target;
    private final Introspection introspection;
    private final Supplier<List<Map<String, @Nullable Object>>> results;

    /** {@code results} gives what hooks see as {@code $results}: the nodes that have ended so far. */
    public JobTemplates(
            Renderer renderer,
            TargetRelation target,
            Introspection introspection,
            Supplier<List<Map<String, @Nullable Object>>> results) {
        this.renderer = renderer;
        this.target = target;
        this.introspection = introspection;
        this.results = results;
    }

    /** Whether this run builds its relations without rows. */
    public boolean buildsEmpty() {
        return renderer.buildsEmpty();
    }

    /** Whether this run builds its tables from a window of their inputs. */
    public boolean buildsSample() {
        return renderer.buildsSample();
    }

    public QueryText query(boolean incremental) {
        return query(incremental, Map.of());
    }

    public QueryText query(boolean incremental, Map<String, Object> variables) {
        QueryText query = renderer.query(
                target.node(), incremental && target.node().kind() == Kind.MODEL, variables, introspection);
        if (!target.settings().fillsByPosition() || !target.exists()) {
            return query;
        }
        List<Name> given = describe(query).stream().map(Catalog.Column::name).toList();
        List<Name> columns = target.columnsInOrder(given.size());
        return columns.equals(given) ? query : query.naming(columns);
    }

    public RoutineText routine() {
        return renderer.routine(target.node(), introspection);
    }

    public Script script() {
        return renderer.script(target.node(), introspection);
    }

    public String callMacro(String macro, Map<String, @Nullable Object> arguments) {
        return renderer.call(Optional.of(target.node()), macro, arguments, introspection);
    }

    /** The SQL of a hook as far as it is known without running anything that the hook would. */
    public Optional<String> foresee(Hook hook) {
        return renderer.foreseen(Optional.of(target.node()), hook, target.isIncremental());
    }

    public String render(SourceText template) {
        return render(template, Map.of());
    }

    /** For a piece of SQL that goes into a statement of ours, and so past no other check. */
    public String expression(SourceText template) {
        String sql = render(template);
        BareDate.find(sql).ifPresent(date -> {
            throw new DiagnosticException(template.start(), date.message(), date.hint());
        });
        return sql;
    }

    public String render(SourceText template, Map<String, Object> variables) {
        Map<String, Object> all = new HashMap<>(variables);
        all.put("results", results.get());
        return renderer.text(Optional.of(target.node()), template, target.isIncremental(), all, introspection);
    }

    /** The SQL with a relation's name in each slot. */
    public String resolve(Sql sql) {
        return renderer.resolve(sql);
    }

    /** The columns of a query, which is prepared and not run. */
    public List<Catalog.Column> describe(QueryText query) {
        return introspection.columns(resolve(query.request()));
    }

    /** The relation that this run reads for the node with an index. */
    public RelationName relation(int node) {
        return renderer.relation(node);
    }

    public RelationName relation(Reference reference) {
        return relation(renderer.find(reference, target.node()).index());
    }
}
