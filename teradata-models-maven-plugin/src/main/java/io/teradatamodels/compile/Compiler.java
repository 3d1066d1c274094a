package io.teradatamodels.compile;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.template.Templates;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a project in two passes. The first runs each template to learn its config and its refs. The second goes in
 * dependency order, renders again where the first had to guess, and checks the SQL.
 */
public final class Compiler {
    /** What the first pass learnt of a node. Its SQL is absent unless it is final, and {@code mentioned} holds the refs of every branch. */
    private record Draft(
            int index,
            Resource resource,
            Config config,
            Set<Integer> parents,
            Set<Integer> mentioned,
            Optional<Sql> sql,
            boolean dynamic,
            boolean broken) {}

    private final Project project;
    private final Problems problems;
    private final Renderer renderer;
    private final OfflineCheck check;
    private final List<Draft> drafts = new ArrayList<>();

    private Compiler(Project project, RunFacts run, Problems problems) {
        this.project = project;
        this.problems = problems;
        this.renderer = new Renderer(project, run, new Templates(project.macros(), problems));
        this.check = new OfflineCheck(project, renderer, problems);
    }

    /** Stops, with every problem, if any is an error. {@code rules} checks what only a node's materialization knows. */
    public static Compilation compile(Project project, RunFacts run, Consumer<CompiledNode> rules, Problems problems) {
        Compiler compiler = new Compiler(project, run, problems);
        Graph graph = compiler.link();
        graph.order().stream()
                .map(compiler.drafts::get)
                .filter(compiler::isEnabled)
                .forEach(compiler::finish);
        compiler.renderer.nodes.values().forEach(node -> problems.check(() -> rules.accept(node)));
        Stream.concat(project.onRunStart().stream(), project.onRunEnd().stream())
                .forEach(hook -> problems.attempt(() -> compiler.renderer.templates.parse(hook.template())));
        new ProjectRules(project, compiler.renderer, graph, problems).check();
        problems.stopOnErrors();
        return new Compilation(
                project,
                run,
                Collections.unmodifiableMap(compiler.renderer.nodes),
                graph,
                new ColumnGraph(compiler.renderer.nodes, graph),
                new Macros(project),
                compiler.renderer,
                problems.all());
    }

    private Graph link() {
        for (Resource resource : project.resources()) {
            drafts.add(draft(drafts.size(), resource));
        }
        RelationNames relationNames = new RelationNames(renderer);
        for (Draft draft : drafts) {
            problems.check(
                    () -> renderer.relations.put(draft.index(), relationNames.of(draft.resource(), draft.config())));
            if (isEnabled(draft)) {
                draft.mentioned().stream()
                        .filter(index -> index != draft.index() && isEnabled(drafts.get(index)))
                        .forEach(draft.parents()::add);
                draft.parents().stream()
                        .map(drafts::get)
                        .filter(parent -> !isEnabled(parent))
                        .forEach(parent -> problems.error(
                                draft.resource().position(),
                                "'" + draft.resource().name() + "' depends on '"
                                        + parent.resource().name() + "', which is disabled.",
                                "Enable it, or disable this too."));
            }
        }
        orderSources();
        Graph graph = new Graph(drafts.stream()
                .map(draft -> isEnabled(draft) ? draft.parents() : Set.<Integer>of())
                .toList());
        graph.cycles()
                .forEach(cycle -> problems.error(
                        drafts.get(cycle.get(0)).resource().position(),
                        "These depend on each other in a cycle: "
                                + cycle.stream()
                                        .map(index ->
                                                drafts.get(index).resource().name())
                                        .collect(joining(" -> "))
                                + ".",
                        "Remove one of the refs. A model reads its own table as $this."));
        return graph;
    }

    /** A source that names the table of a seed, a load or a script of DDL waits for it. */
    private void orderSources() {
        Map<RelationName, Integer> makers = new HashMap<>();
        drafts.stream()
                .filter(draft -> isEnabled(draft)
                        && draft.parents().isEmpty()
                        && List.of("seed", "load", "script")
                                .contains(CompiledNode.materialization(
                                        draft.resource().kind(), draft.config())))
                .forEach(draft -> makers.put(renderer.relation(draft.index()), draft.index()));
        drafts.stream()
                .filter(draft -> draft.resource().kind() == Kind.SOURCE)
                .forEach(source -> Optional.ofNullable(makers.get(renderer.relation(source.index())))
                        .ifPresent(source.parents()::add));
    }

    /** A test of a disabled node is disabled with it. */
    private boolean isEnabled(Draft draft) {
        return draft.config().flag("enabled", true)
                && (draft.resource().kind().isRelation()
                        || draft.resource().kind() == Kind.EXPOSURE
                        || draft.parents().stream()
                                .allMatch(parent -> drafts.get(parent).config().flag("enabled", true)));
    }

    private Draft draft(int index, Resource resource) {
        Problems own = new Problems();
        NodeHost host = new NodeHost(
                renderer, index, resource.config(), false, new Offline(relation -> Optional.of(List.of()), true));
        boolean templated = resource.kind().hasQuery();
        Optional<Sql> sql = templated ? own.attempt(() -> renderer.render(resource, host)) : Optional.empty();
        if (!templated && !resource.kind().isRelation()) {
            own.attempt(() -> renderer.render(resource, host));
        }
        Config config = configured(resource, host, own);
        Set<Integer> parents = new TreeSet<>(host.references);
        Set<Integer> untaken = new TreeSet<>();
        problems.attempt(() -> renderer.templates.parse(resource.text()))
                .ifPresent(template -> template.references()
                        .forEach(reference -> renderer.names
                                .find(reference, resource.project())
                                .ifPresent(untaken::add)));

        // The incremental form, hooks and constraints may name more, and may name the node itself.
        NodeHost others =
                new NodeHost(renderer, index, config, true, new Offline(relation -> Optional.of(List.of()), true));
        others.extras.putAll(Renderer.HOOK_VARIABLES);
        if (sql.isPresent()
                && CompiledNode.materialization(resource.kind(), config).equals("incremental")) {
            if (own.attempt(() -> renderer.render(resource, others)).isPresent()
                    && !others.configs.equals(host.configs)) {
                own.error(
                        Stream.concat(host.configs.stream(), others.configs.stream())
                                .findFirst()
                                .orElseThrow()
                                .position(),
                        "This config depends on $incremental, and a config is settled before the target is read.",
                        "A hook in single quotes, or in YAML, is rendered when it runs.");
            }
        }
        config.sideStatements()
                .forEach(hook -> own.attempt(
                        () -> renderer.templates.render(renderer.templates.parse(hook.template()), others)));
        Stream.concat(
                        resource.details().constraints().stream(),
                        resource.details().columns().stream().flatMap(column -> column.constraints().stream()))
                .flatMap(constraint -> constraint.get("to").stream())
                .forEach(to -> Reference.parse(to.text())
                        .ifPresent(parent -> renderer.names
                                .find(parent, resource.project())
                                .ifPresentOrElse(
                                        others.references::add,
                                        () -> own.error(
                                                to.position(),
                                                "There is no '" + parent.name() + "' to refer to.",
                                                ""))));
        others.references.stream().filter(other -> other != index).forEach(parents::add);

        // With nothing from the target, a template that reads it may well stumble. The second pass will tell.
        boolean dynamic = host.usedDatabase || others.usedDatabase;
        boolean broken = own.all().stream().anyMatch(Diagnostic::isError) && !dynamic;
        if (config.flag("enabled", true)) {
            own.all().stream().filter(found -> !dynamic || !found.isError()).forEach(problems::add);
            if (!host.askedTooEarly && !dynamic) {
                host.messages.forEach(renderer.run.log());
            }
            Stream.concat(host.unfinished.stream(), others.unfinished.stream()).forEach(problems::add);
        }
        return new Draft(
                index,
                resource,
                config,
                parents,
                untaken,
                sql.filter(text -> !host.askedTooEarly && !dynamic),
                dynamic && templated,
                broken);
    }

    private static Config configured(Resource resource, NodeHost host, Problems problems) {
        Config config = resource.config();
        for (Value value : host.configs) {
            config = config.with(resource.kind(), value.map(), problems);
        }
        // What a test's macro sets is only a default for its uses.
        if (resource.details().test().isPresent() && !host.configs.isEmpty()) {
            config = config.with(resource.kind(), resource.config().values(), problems);
        }
        for (Map<String, Value> override : resource.overrides()) {
            config = config.with(resource.kind(), override, problems);
        }
        return config;
    }

    private void finish(Draft draft) {
        Resource resource = draft.resource();
        RelationName relation = renderer.relation(draft.index());
        Config config = draft.config();
        Optional<Sql> sql = draft.sql();
        Optional<TypedFile> file = Optional.empty();
        // On a local target, a sample stands in for a source's files too.
        Optional<Value> external = config.get("external")
                .filter(files -> !project.target().local() || !Files.isRegularFile(project.sample(resource, ".csv")));
        if (external.isPresent()) {
            sql = problems.attempt(() -> ExternalSource.query(resource, external.get()));
        } else if (resource.kind() == Kind.SEED || resource.kind() == Kind.SOURCE) {
            file = problems.attempt(() -> new DataFiles(project, resource, draft.config(), problems).survey())
                    .flatMap(Function.identity());
        } else if (sql.isEmpty() && !draft.broken() && resource.kind().hasQuery()) {
            NodeHost host = host(draft, false);
            sql = render(draft, host);
            config = sql.isPresent() ? configured(resource, host, problems) : config;
            host.references.stream()
                    .filter(index -> !draft.parents().contains(index))
                    .forEach(index -> problems.error(
                            resource.position(),
                            "The ref to '" + drafts.get(index).resource().name()
                                    + "' appears only once the target has answered, so it cannot order the run.",
                            "Name it in plain text too: #if(false)#ref('name')#end."));
        }
        Config settled = config;
        sql = sql.filter(text -> !draft.broken()).map(text -> renderer.narrowed(resource, settled, text));
        CompiledNode unchecked = new CompiledNode(
                draft.index(),
                resource,
                config,
                relation,
                sql,
                draft.dynamic(),
                file,
                new Catalog.Table(relation, List.of(), false),
                Lineage.UNKNOWN);
        OfflineCheck.Findings found = check.node(unchecked);
        if (sql.isPresent() && unchecked.materialization().equals("incremental")) {
            render(draft, host(draft, true)).ifPresent(later -> check.laterRun(unchecked, later));
        }
        renderer.nodes.put(draft.index(), unchecked.with(found));
    }

    private NodeHost host(Draft draft, boolean incremental) {
        return new NodeHost(
                renderer,
                draft.index(),
                draft.config(),
                incremental,
                new Offline(
                        relation -> Sql.of(draft.resource().text(), relation).slots().stream()
                                .findFirst()
                                .map(renderer.nodes::get)
                                .map(CompiledNode::columns)
                                .filter(table -> table.complete()
                                        && table.columns().stream()
                                                .noneMatch(
                                                        column -> column.type().equals(Scalar.UNKNOWN)))
                                .map(Catalog.Table::columns),
                        false));
    }

    private Optional<Sql> render(Draft draft, NodeHost host) {
        try {
            return problems.attempt(() -> renderer.render(draft.resource(), host));
        } catch (Introspection.Deferred needsTarget) {
            return Optional.empty();
        } finally {
            if (!draft.dynamic() && draft.sql().isEmpty()) {
                host.messages.forEach(renderer.run.log());
            }
        }
    }

    /** {@code $db} with no target. In the first pass every answer is empty; in the second, what analysis cannot tell is deferred. */
    record Offline(Function<String, Optional<List<Catalog.Column>>> known, boolean guessing)
            implements DatabaseVariable.Answers {
        @Override
        public List<Catalog.Column> columns(String relation) {
            return known.apply(relation).orElseThrow(Introspection.Deferred::new);
        }

        @Override
        public List<Map<String, @Nullable Object>> query(String sql) {
            return guess(new ArrayList<>());
        }

        @Override
        public boolean exists(String relation) {
            return guess(false);
        }

        @Override
        public long execute(String sql) {
            return guess(0L);
        }

        @Override
        public List<String> labels(String query) {
            return guess(List.of());
        }

        @Override
        public boolean ready() {
            return !guessing;
        }

        @Override
        public void unfinished(String reason) {
            guess(reason);
        }

        private <T> T guess(T empty) {
            if (!guessing) {
                throw new Introspection.Deferred();
            }
            return empty;
        }
    }
}
