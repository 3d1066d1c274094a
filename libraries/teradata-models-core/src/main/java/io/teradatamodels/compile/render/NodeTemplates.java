package io.teradatamodels.compile.render;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.template.Templates;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.Strings;

/**
 * Runs the templates of a project's nodes, in Velocity or in Jinja. It knows the project's files and the names of its relations, but nothing
 * of compiled nodes, so every pass can use it. It is safe to use from several threads.
 */
public final class NodeTemplates {
    /** What is the same in every pass and every run. */
    private record Sources(Project project, ReferenceResolver references, JinjaMacros jinja) {}

    /** What the first pass has settled, by the nodes' indexes. */
    private record Known(Map<Integer, RelationName> relations, Map<Integer, DbtHost.Settled> nodes) {}

    private final Sources sources;
    private final RunFacts run;
    private final Templates engine;
    private final Variation variation;
    private final Known known;
    private final Map<String, String> environment;

    private final Readings readings;

    private NodeTemplates(
            Sources sources,
            RunFacts run,
            Templates engine,
            Variation variation,
            Known known,
            Map<String, String> environment,
            Readings readings) {
        this.sources = sources;
        this.run = run;
        this.engine = engine;
        this.variation = variation;
        this.known = known;
        this.environment = environment;
        this.readings = readings;
    }

    /** For the first pass. No config is known yet, so each relation has its node's name, in the target's database. */
    public static NodeTemplates forDrafting(Project project, RunFacts run, Problems problems) {
        JinjaMacros jinja = new JinjaMacros(project, problems);
        Set<String> ownJinja = jinja.all().stream()
                .filter(macro -> macro.project().equals(project.name()))
                .map(JinjaMacros.Macro::name)
                .collect(toSet());
        return new NodeTemplates(
                new Sources(project, new ReferenceResolver(project), jinja),
                run,
                new Templates(project.macros(), ownJinja, problems),
                Variation.NONE,
                new Known(Map.of(), Map.of()),
                withoutSecrets(run.environment()),
                new Readings());
    }

    /** For the second pass, with the name that was chosen for each node's relation. */
    public NodeTemplates withRelations(Map<Integer, RelationName> chosen) {
        return new NodeTemplates(
                sources, run, engine, variation, new Known(chosen, known.nodes()), environment, readings);
    }

    /** For the second pass, with each enabled node's config and parents. */
    public NodeTemplates withSettled(Map<Integer, DbtHost.Settled> nodes) {
        return new NodeTemplates(
                sources, run, engine, variation, new Known(known.relations(), nodes), environment, readings);
    }

    NodeTemplates varied(Variation change, RunFacts facts) {
        Map<Integer, RelationName> changedRelations = new HashMap<>(known.relations());
        changedRelations.putAll(change.relations());
        change.macros().keySet().forEach(this::requireMacro);
        Templates changedEngine = change.macros().isEmpty() ? engine : engine.withMacroOverrides(change.macros());
        return new NodeTemplates(
                sources,
                facts,
                changedEngine,
                change,
                new Known(changedRelations, known.nodes()),
                withoutSecrets(facts.environment()),
                new Readings());
    }

    private void requireMacro(String name) {
        boolean isJinja = project().hasDbt()
                && project().packages().keySet().stream()
                        .anyMatch(owner -> jinja().visibleFrom(owner, name).isPresent());
        if (!isJinja && !engine.macros().contains(name)) {
            throw new DiagnosticException(
                    "There is no macro '" + name + "' to override.", Suggestions.hint(name, engine.macros(), ""));
        }
    }

    private static Map<String, String> withoutSecrets(Map<String, String> environment) {
        Map<String, String> visible = new TreeMap<>(environment);
        visible.keySet().removeIf(name -> name.startsWith(Secrets.PREFIX));
        return Collections.unmodifiableMap(visible);
    }

    public Project project() {
        return sources.project();
    }

    public RunFacts run() {
        return run;
    }

    public Templates engine() {
        return engine;
    }

    public JinjaMacros jinja() {
        return sources.jinja();
    }

    public ReferenceResolver references() {
        return sources.references();
    }

    Variation variation() {
        return variation;
    }

    Map<Integer, DbtHost.Settled> settled() {
        return known.nodes();
    }

    Map<String, String> environment() {
        return environment;
    }

    public Readings readings() {
        return readings;
    }

    /** These templates, for one node whose readings are to be noted. */
    public NodeTemplates noting(Readings own) {
        return new NodeTemplates(sources, run, engine, variation, known, environment, own);
    }

    public RelationName relation(int index) {
        RelationName chosen = known.relations().get(index);
        if (chosen != null) {
            return chosen;
        }
        Resource resource = project().resources().get(index);
        return resource.details()
                .relation()
                .orElseGet(() -> new RelationName(project().target().schema(), new Name(resource.name())));
    }

    /** The text of some SQL, with a relation's name in each slot. */
    String resolve(Sql sql) {
        return sql.resolvedText(this::relation);
    }

    /** Fails if a template cannot be read. */
    public void checkSyntax(SourceText template) {
        if (isJinja(template)) {
            jinja().parse(template);
        } else {
            engine.parse(template);
        }
    }

    /** Runs a template that is not a node's query, such as a hook. */
    public Sql render(SourceText template, NodeHost host) {
        return isJinja(template)
                ? host.jinja().context().render(template)
                : engine.render(engine.parse(template), host);
    }

    /** What is typed on the command line is in no file, and in a dbt project may be in either language. */
    private boolean isJinja(SourceText template) {
        boolean isTyped = Language.isOfCommandLine(template.start());
        return Language.isJinja(template.start())
                || (isTyped && project().hasDbt() && Strings.CS.containsAny(template.content(), "{{", "{%"));
    }

    /** Runs a node's template, or for a generic test its macro. */
    public Sql render(Resource resource, NodeHost host) {
        if (resource.scriptRole().isPresent()) {

            return Sql.of(resource.text(), resource.scriptRole().get().listing());
        }
        Sql sql = resource.details()
                .test()
                .map(test -> new GenericTestCall(this, resource, test, host).render())
                .orElseGet(() -> render(resource.text(), host));
        if (resource.kind() == Kind.ROUTINE && resource.isOfDbt()) {
            return sql.prepend(FunctionHeading.of(
                    resource, host.occasion().config(), host.occasion().node()));
        }
        return host.occasion()
                .config()
                .lockingHeader()
                .map(locks -> sql.prepend(locks + "\n"))
                .orElse(sql);
    }

    /** Applies a generic test's {@code where} to the relation that it tests. Any other node's SQL stays as it is. */
    public Sql applyWhere(Resource resource, Config config, Sql sql) {
        if (resource.details().test().isEmpty()
                || config.text("where").isEmpty()
                || jinja().override(GenericTestCall.WHERE_MACRO, resource.project())
                        .isPresent()) {
            return sql;
        }
        int subject = references().subject(resource);
        // The line break ends a comment that the condition may end with.
        String filtered = """
                (SELECT * FROM %s WHERE %s
                )""".formatted(Sql.slot(subject), config.text("where").orElseThrow());
        return sql.swap(Map.of(subject, filtered), this::relation);
    }

    /** Whether a generic test is this product's own, and nothing of the project has a say in its SQL. */
    public boolean isBuiltIn(Resource resource, Resource.GenericTest test) {
        return !resource.isOfDbt()
                && !engine().isOfProject(test.macro())
                && jinja().test(test.name(), resource.project()).isEmpty()
                && jinja().override(GenericTestCall.WHERE_MACRO, resource.project())
                        .isEmpty();
    }
}
