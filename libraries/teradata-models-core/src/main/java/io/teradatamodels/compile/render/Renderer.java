package io.teradatamodels.compile.render;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.SampleWindow;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.template.UtilVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives the SQL of a compiled project while it runs. A node's template is run again only if this run can change what it
 * gives.
 */
public final class Renderer {
    private final NodeTemplates templates;
    private final Map<Integer, CompiledNode> nodes;
    private final StandaloneSql standalone;

    /** Whether the vars, the macros or the run's facts differ from those that the nodes were compiled with. */
    private final boolean rendersAgain;

    private final Map<Integer, Optional<String>> standaloneCache;

    /**
     * A renderer of finished nodes.
     *
     * @param standaloneSql the answers of {@link #compiled} that are already known
     */
    public Renderer(
            NodeTemplates templates, Map<Integer, CompiledNode> nodes, Map<Integer, Optional<String>> standaloneSql) {
        this(templates, nodes, standaloneSql, false);
    }

    private Renderer(
            NodeTemplates templates,
            Map<Integer, CompiledNode> nodes,
            Map<Integer, Optional<String>> standaloneSql,
            boolean rendersAgain) {
        this.templates = templates;
        this.nodes = nodes;
        this.standalone = new StandaloneSql(templates, nodes);
        this.standaloneCache = new ConcurrentHashMap<>(standaloneSql);
        this.rendersAgain = rendersAgain;
    }

    /** A renderer of the same nodes, under a variation and for the facts of another run. */
    public Renderer with(Variation change, RunFacts facts) {
        boolean templatesMayDiffer = change.changesTemplates() || !facts.equals(templates.run());
        return new Renderer(templates.varied(change, facts), nodes, Map.of(), templatesMayDiffer);
    }

    public Project project() {
        return templates.project();
    }

    public Map<Integer, CompiledNode> nodes() {
        return nodes;
    }

    public ReferenceResolver references() {
        return templates.references();
    }

    public JinjaMacros jinjaMacros() {
        return templates.jinja();
    }

    /** The names of the project's macros and the built-in ones. */
    public Set<String> macros() {
        return templates.engine().macros();
    }

    /** Whether this run builds its tables from no rows. */
    public boolean buildsEmpty() {
        return templates.variation().empty();
    }

    /** Whether this run builds its tables from a window of their inputs. */
    public boolean buildsSample() {
        return templates.variation().sample().isPresent();
    }

    /** A node's query as it will be sent, once its slots are filled. */
    public QueryText query(CompiledNode node, boolean incremental, Introspection target) {
        return query(node, incremental, Map.of(), target);
    }

    /** The same, with variables that only this rendering has. */
    public QueryText query(
            CompiledNode node, boolean incremental, Map<String, Object> variables, Introspection target) {
        if (node.spec().isSentAsWritten()) {
            throw new DiagnosticException(
                    node.position(),
                    node.name() + " is a " + node.materialization() + ", and so has no one query.",
                    "Build it, and then read its table.");
        }
        Sql own = variables.isEmpty()
                ? ownSql(node, incremental, target)
                : renderAgain(node, incremental, variables, target);
        // A view stores its query, so anything that only this run changes in the query would outlive the run.
        if (node.isTest() || node.spec() instanceof BuildSpec.View) {
            return inlineEphemerals(own, target);
        }
        QueryText query = Ephemerals.inline(
                QueryText.of(sampled(node, own)),
                index -> index == node.index() ? Optional.empty() : ephemeralInThisRun(index),
                inner -> sampled(inner, ownSql(inner, false, target)));
        return buildsEmpty() ? query.map(this::readingNoRows) : query;
    }

    private Sql sampled(CompiledNode reader, Sql sql) {
        Optional<SampleWindow> window = templates.variation().sample();
        if (window.isEmpty()) {
            return sql;
        }
        Map<Integer, String> windows = new HashMap<>();
        for (int index : sql.slots()) {
            Optional.ofNullable(nodes.get(index))
                    .filter(input -> index != reader.index())
                    .flatMap(input -> input.settings().eventTime())
                    .ifPresent(column -> windows.put(index, window.get().rowsOf(Sql.slot(index), column)));
        }
        return sql.swap(windows, this::relation);
    }

    private Sql readingNoRows(Sql sql) {
        Map<Integer, String> emptyInputs = sql.slots().stream()
                .collect(toMap(index -> index, index -> "(SELECT * FROM %s WHERE 1 = 0)".formatted(Sql.slot(index))));
        return sql.swap(emptyInputs, this::relation);
    }

    /** The query of a template that belongs to no node. */
    public QueryText query(SourceText template, Introspection target) {
        Occasion occasion = occasion(Optional.empty(), false, Map.of());
        return inlineEphemerals(render(occasion, target, host -> templates.render(template, host)), target);
    }

    public MigrationRenderer migrations() {
        return new MigrationRenderer(templates);
    }

    public MigrationScript migration(MigrationFile file, Introspection target) {
        return migrations().render(file, new TargetAnswers(this, target));
    }

    public Script script(CompiledNode node, Introspection target) {
        return Script.of(ownSql(node, false, target).resolve(this::relation));
    }

    public RoutineText routine(CompiledNode node, Introspection target) {
        return RoutineText.of(ownSql(node, false, target), node.index(), this::relation);
    }

    /** A routine as far as it is known before the run. It is absent for any other node, and for one that must ask the target. */
    public Optional<RoutineText> foreseenRoutine(CompiledNode node) {
        return node.sql()
                .filter(sql -> node.spec() instanceof BuildSpec.Routine)
                .map(sql -> RoutineText.of(sql, node.index(), this::relation));
    }

    /** A node's SQL for people and tools to read. It is absent if the node has none, or must ask the target first. */
    public Optional<String> compiled(CompiledNode node) {
        return standaloneCache.computeIfAbsent(node.index(), absent -> standalone.of(node));
    }

    /** The SQL of a hook, or of a config that holds a template. */
    public String text(
            Optional<CompiledNode> node,
            SourceText template,
            boolean incremental,
            Map<String, Object> variables,
            Introspection target) {
        Sql sql = render(occasion(node, incremental, variables), target, host -> templates.render(template, host));
        return resolve(sql).strip();
    }

    /** A node's own SQL for a run that adds to its table, with its slots. It is absent if the node must ask the target. */
    public Optional<Sql> foreseenIncrement(CompiledNode node) {
        NodeHost host = new NodeHost(templates, occasion(Optional.of(node), true, Map.of()), OfflineAnswers.DEFERRING);
        try {
            return Optional.of(templates.render(node.resource(), host));
        } catch (Introspection.Deferred | DiagnosticException needsTheRun) {
            return Optional.empty();
        }
    }

    /** The SQL of a hook as far as it is known before the run. It is absent if the hook must ask the target. */
    public Optional<String> foreseen(Optional<CompiledNode> node, Hook hook, boolean incremental) {
        NodeHost host =
                new NodeHost(templates, occasion(node, incremental, Occasion.HOOK_VARIABLES), OfflineAnswers.DEFERRING);
        try {
            return Optional.of(resolve(templates.render(hook.template(), host)));
        } catch (Introspection.Deferred | DiagnosticException needsTheRun) {
            return Optional.empty();
        }
    }

    /**
     * What a macro writes or returns. For a node, the arguments are passed in their order; with no node they come from
     * the user, and are matched to the macro's parameters by name.
     */
    public String call(
            Optional<CompiledNode> node, String macro, Map<String, @Nullable Object> arguments, Introspection target) {
        Optional<JinjaMacros.Macro> jinja = jinjaMacro(node, macro);
        if (jinja.isPresent()) {
            callJinja(node, jinja.get(), arguments, target);
            return "";
        }
        if (!macros().contains(macro)) {
            throw new DiagnosticException(
                    "There is no macro '" + macro + "'.",
                    Suggestions.hint(macro, macros(), "Define it in src/main/macros."));
        }
        List<@Nullable Object> values =
                node.isPresent() ? new ArrayList<>(arguments.values()) : matchByName(macro, arguments);
        SourceText origin = new SourceText(node.map(CompiledNode::position).orElse(Position.startOf("pom.xml")), "");
        return resolve(render(occasion(node, false, Map.of()), target, host -> {
            Object result = templates.engine().call(macro, values, origin.start(), host);
            return Sql.of(origin, Objects.toString(result, ""));
        }));
    }

    /** The Jinja materialization of a node, or with no node the macro of an operation. A Velocity macro of the project comes first. */
    private Optional<JinjaMacros.Macro> jinjaMacro(Optional<CompiledNode> node, String name) {
        JinjaMacros macros = templates.jinja();
        if (templates.engine().isOfProject(name)) {
            return Optional.empty();
        }
        if (node.isPresent()) {
            return macros.materialization(node.get().materialization());
        }
        if (name.contains(".")) {
            return macros.in(StringUtils.substringBefore(name, '.'), StringUtils.substringAfter(name, '.'));
        }
        return macros.all().stream().filter(macro -> macro.name().equals(name)).reduce((ofPackage, later) -> later);
    }

    /** As in dbt, such a macro sends its own statements, and the text that it writes is not run. */
    private void callJinja(
            Optional<CompiledNode> node,
            JinjaMacros.Macro macro,
            Map<String, @Nullable Object> arguments,
            Introspection target) {
        render(occasion(node, false, Map.of()), target, host -> {
            if (node.isPresent()) {
                host.jinja()
                        .context()
                        .materialize(
                                macro,
                                String.valueOf(arguments.get("sql")),
                                node.get().position());
            } else {
                host.jinja()
                        .callFromVelocity(
                                macro,
                                List.of(new UtilVariable.Named(arguments)),
                                macro.text().start());
            }
            return Sql.of(macro.text(), "");
        });
    }

    private List<@Nullable Object> matchByName(String macro, Map<String, @Nullable Object> arguments) {
        Map<String, Boolean> parameters = templates.engine().parameters(macro);
        List<String> leading =
                parameters.keySet().stream().limit(arguments.size()).toList();
        boolean restHaveDefaults =
                parameters.values().stream().skip(leading.size()).allMatch(hasDefault -> hasDefault);
        if (!arguments.keySet().equals(Set.copyOf(leading)) || !restHaveDefaults) {
            throw new DiagnosticException(
                    "The macro " + macro + " takes the arguments " + parameters.keySet() + ".",
                    "Give them by name. Only the last ones, with defaults, can be left out.");
        }
        return leading.stream().map(arguments::get).collect(toCollection(ArrayList::new));
    }

    /** The text of some SQL, with a relation's name in each slot. */
    public String resolve(Sql sql) {
        return templates.resolve(sql);
    }

    public RelationName relation(int index) {
        return templates.relation(index);
    }

    /** The node that a generic test is declared on. */
    public CompiledNode subject(CompiledNode test) {
        return requireNonNull(nodes.get(references().subject(test.resource())));
    }

    /** The node that a ref or a source means when {@code asker} writes it. */
    public CompiledNode find(Reference reference, CompiledNode asker) {
        CompiledNode found = nodes.get(references().require(reference, asker.project()));
        if (found == null) {
            throw new DiagnosticException(asker.position(), "'" + reference.name() + "' is disabled.", "Enable it.");
        }
        return found;
    }

    QueryText inlineEphemerals(Sql sql, Introspection target) {
        return Ephemerals.inline(QueryText.of(sql), standalone::ephemeral, inner -> ownSql(inner, false, target));
    }

    /** A node's SQL without that of its ephemeral models. */
    private Sql ownSql(CompiledNode node, boolean incremental, Introspection target) {
        if (!node.dynamic() && !incremental && !rendersAgain) {
            return node.sql().orElseThrow();
        }
        return renderAgain(node, incremental, Map.of(), target);
    }

    private Sql renderAgain(
            CompiledNode node, boolean incremental, Map<String, Object> variables, Introspection target) {
        Sql sql = render(
                occasion(Optional.of(node), incremental, variables),
                target,
                host -> templates.render(node.resource(), host));
        return templates.applyWhere(node.resource(), node.config(), sql);
    }

    private Optional<CompiledNode> ephemeralInThisRun(int index) {
        boolean inlined = templates.variation().inlined().contains(index);
        return inlined ? Optional.ofNullable(nodes.get(index)) : standalone.ephemeral(index);
    }

    private Occasion occasion(Optional<CompiledNode> node, boolean incremental, Map<String, Object> variables) {
        return new Occasion(
                node.map(CompiledNode::index).orElse(Occasion.NO_NODE),
                node.map(CompiledNode::config).orElse(Config.EMPTY),
                incremental,
                templates.variation().fullRefresh(),
                variables);
    }

    /** Runs a template with the target behind {@code $db}, and prints what it logged even if it fails. */
    private Sql render(Occasion occasion, Introspection target, Function<NodeHost, Sql> work) {
        NodeHost host = new NodeHost(templates, occasion, new TargetAnswers(this, target));
        try {
            return work.apply(host);
        } catch (DiagnosticException failure) {
            throw failure.about(Topic.TEMPLATE);
        } finally {
            host.messages().forEach(templates.run().log());
        }
    }
}
