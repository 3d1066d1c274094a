package io.teradatamodels.compile;

import io.teradatamodels.compile.advice.MissingRefs;
import io.teradatamodels.compile.check.CallSites;
import io.teradatamodels.compile.check.MigrationCheck;
import io.teradatamodels.compile.check.ProjectRules;
import io.teradatamodels.compile.check.UnreadKeys;
import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.render.MigrationRenderer;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.render.RelationNames;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.compile.text.StandIn;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles a project in two passes, each on all the processors. The first drafts every node, to learn its config and
 * its refs. The second finishes the nodes a level of the graph at a time, so that no node sees one that is still being
 * worked on.
 */
public final class Compiler {
    private final Project project;
    private final Problems problems;
    private final NodeTemplates drafting;
    private final List<StandIn> functions;

    /**
     * What earlier compilations have learnt, which this one uses and adds to.
     *
     * @param product tells one build of this product from another
     * @param secrets what the memory must never hold
     */
    public record Memory(CompileMemory nodes, String product, Secrets secrets) {
        public static Memory empty() {
            return new Memory(new CompileMemory(), "", Secrets.NONE);
        }
    }

    public Compiler(Project project, RunFacts run, Problems problems) {
        this.project = project;
        this.problems = problems;
        this.drafting = NodeTemplates.forDrafting(project, run, problems);
        this.functions = project.functions().stream()
                .flatMap(file -> problems
                        .attempt(() -> StandIn.read(file, project.target().schema()))
                        .stream())
                .flatMap(List::stream)
                .toList();
    }

    /**
     * Compiles the project as far as its errors allow. They are among the problems, and a caller that runs anything must stop on them.
     *
     * @param rules checks what only a node's materialization knows
     */
    public Compilation compile(Memory memory, Consumer<CompiledNode> rules) {
        Recall recall = new Recall(project, drafting.run(), memory);
        List<Draft> drafts = Workers.map(indexes(), index -> recall.draft(drafting, index));
        NodeTemplates named = drafting.withRelations(nameRelations(drafts));
        List<Draft> ordered = new CallerLinker(new ScriptLinker(drafts, named, problems).link(), named).link();
        Linker.Linked linked = new Linker(ordered, named::relation, problems).link();
        NodeTemplates templates = named.withSettled(linked.settled());
        FinishedNodes finished = finish(linked, templates, recall);
        Map<Integer, CompiledNode> nodes = finished.nodes();
        Graph graph = linked.graph();
        Renderer renderer = new Renderer(templates, nodes, finished.standaloneSql());

        nodes.values().forEach(node -> problems.check(() -> rules.accept(node)));
        checkRunHooks();
        new ProjectRules(renderer, graph, problems).check();
        new MissingRefs(project, nodes, graph, problems).give(finished.lookedUp());
        new UnreadKeys(renderer, problems).check();
        new CallSites(renderer, finished.relations(), problems).check();

        return new Compilation(
                project,
                templates.run(),
                nodes,
                graph,
                new ColumnGraph(nodes, graph),
                new Macros(project, templates.jinja()),
                renderer,
                recall.keys(),
                problems.all().stream()
                        .filter(problem -> !problem.isError() && isOwn(problem))
                        .toList(),
                finished.faults());
    }

    /**
     * The enabled nodes with their configs and relations, but with no SQL and no columns. A problem does not stop it.
     */
    public List<CompiledNode> sketch() {
        List<Draft> drafts = draft();
        NodeTemplates templates = drafting.withRelations(nameRelations(drafts));
        return drafts.stream()
                .filter(Draft::isSwitchedOn)
                .map(draft -> Finisher.sketch(draft, templates.relation(draft.index())))
                .toList();
    }

    /** The migrations that can be rendered with no target. A problem does not stop it. */
    public List<MigrationScript> sketchMigrations() {
        if (project.migrations().isEmpty()) {
            return List.of();
        }
        return new MigrationRenderer(drafting.withRelations(nameRelations(draft()))).foreseen();
    }

    private List<Draft> draft() {
        return Workers.map(
                indexes(),
                index -> new Drafter(drafting, index, project.resources().get(index)).draft());
    }

    private List<Integer> indexes() {
        return IntStream.range(0, project.resources().size()).boxed().toList();
    }

    /** Also reports what each draft found, so that a node's problems stay together. */
    private Map<Integer, RelationName> nameRelations(List<Draft> drafts) {
        Map<Integer, RelationName> chosen = new HashMap<>();
        for (Draft draft : drafts) {
            report(draft.problems(), draft.messages());
            // A naming macro sees the names that were chosen before it runs.
            RelationNames names = new RelationNames(drafting.withRelations(chosen), draft.index());
            problems.check(() -> chosen.put(draft.index(), names.of(draft.config())));
        }
        return chosen;
    }

    private FinishedNodes finish(Linker.Linked linked, NodeTemplates templates, Recall recall) {
        FinishedNodes finished = new FinishedNodes(functions);
        new MigrationCheck(
                        new MigrationRenderer(templates), project.migrations().size(), problems)
                .describeTo(finished.relations());
        for (List<Draft> batch : linked.batches()) {
            List<Finisher.Result> results = Workers.map(batch, draft -> recall.finish(templates, finished, draft));
            for (Finisher.Result result : results) {
                finished.add(result);
                recall.add(result);
                report(result.problems(), result.messages());
            }
        }
        return finished;
    }

    /** Nobody here can mend a dbt package, so its warnings are not shown. */
    private boolean isOwn(Diagnostic warning) {
        return warning.position()
                .filter(Language::isJinja)
                .map(project::owner)
                .filter(owner -> !owner.equals(project.name()))
                .isEmpty();
    }

    private void checkRunHooks() {
        Stream.concat(project.onRunStart().stream(), project.onRunEnd().stream())
                .forEach(hook -> problems.check(() -> drafting.checkSyntax(hook.template())));
    }

    private void report(List<Diagnostic> found, List<String> messages) {
        found.forEach(problems::add);
        messages.forEach(drafting.run().log());
    }
}
