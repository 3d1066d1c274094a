package io.teradatamodels.compile.render;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.Renames;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.template.TemplateHost;
import io.teradatamodels.template.Templates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Answers one run of a template about its node and the project, and records what the template asked for and did.
 */
public final class NodeHost implements TemplateHost {
    private final NodeTemplates templates;
    private final Occasion occasion;
    private final DatabaseVariable.Answers answers;

    private final Set<Integer> references = new LinkedHashSet<>();
    private final List<Value> configs = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private final List<Diagnostic> todos = new ArrayList<>();
    private final List<Diagnostic> unknownReferences = new ArrayList<>();
    private @Nullable JinjaHost jinja;
    private boolean askedTooEarly;
    private boolean usedDatabase;
    private boolean askedForFullRefresh;

    /** This template's own copy of the vars. It is made on first use, since most templates read none. */
    private @Nullable Map<String, @Nullable Object> vars;

    public NodeHost(NodeTemplates templates, Occasion occasion, DatabaseVariable.Answers answers) {
        this.templates = templates;
        this.occasion = occasion;
        this.answers = answers;
    }

    public Occasion occasion() {
        return occasion;
    }

    /** The nodes that the template has referred to. */
    public Set<Integer> references() {
        return Collections.unmodifiableSet(references);
    }

    /** The argument of each {@code #config}. */
    public List<Value> configs() {
        return Collections.unmodifiableList(configs);
    }

    /** The text of each {@code #log}. */
    public List<String> messages() {
        return Collections.unmodifiableList(messages);
    }

    /** An error for each ref or source in Jinja that names nothing. */
    public List<Diagnostic> unknownReferences() {
        return Collections.unmodifiableList(unknownReferences);
    }

    /** A warning for each {@code #todo}. */
    public List<Diagnostic> todos() {
        return Collections.unmodifiableList(todos);
    }

    /**
     * Whether the template read {@code $config} or a relation's name, which are not final until the first pass is over.
     */
    public boolean askedTooEarly() {
        return askedTooEarly;
    }

    /** Whether any Jinja ran, whose config is settled by the first pass alone. */
    public boolean usedJinja() {
        return jinja != null;
    }

    public boolean usedDatabase() {
        return usedDatabase;
    }

    public boolean askedForFullRefresh() {
        return askedForFullRefresh;
    }

    /** A node's config, with what its template has set here. */
    public Config configured(Resource resource, Problems problems) {
        return configured(resource, configs, problems);
    }

    /** The same, for the arguments of some {@code #config}s. */
    public static Config configured(Resource resource, List<Value> configs, Problems problems) {
        Config result = resource.config();
        for (Value value : configs) {
            result = result.with(resource.kind(), value.map(), problems);
        }
        // A generic test's macro only sets defaults, so the YAML that uses the test is applied again over them.
        if (resource.details().test().isPresent() && !configs.isEmpty()) {
            result = result.with(resource.kind(), resource.config().values(), problems);
        }
        for (Map<String, Value> override : resource.overrides()) {
            result = result.with(resource.kind(), override, problems);
        }
        return result;
    }

    @Override
    public Set<String> variableNames() {
        if (occasion.hasNode() && occasion.variables().isEmpty()) {
            return Templates.VARIABLES;
        }
        Stream<String> builtIn =
                Templates.VARIABLES.stream().filter(name -> occasion.hasNode() || !name.equals("this"));
        return Stream.concat(builtIn, occasion.variables().keySet().stream()).collect(toSet());
    }

    @Override
    public @Nullable Object variable(String name) {
        return switch (name) {
            case "this" -> occasion.hasNode() ? relationVariable(occasion.node()) : null;
            case "incremental" -> occasion.incremental();
            case "files" -> Sql.FILES.quoted();
            case "target" -> templates.project().target().visible();
            case "vars" -> withFalseAsFlag(vars());
            case "env" -> templates.readings().watching(withFalseAsFlag(templates.environment()));
            case "config" -> readConfig();
            case "run" ->
                templates
                        .run()
                        .variable(
                                templates.readings()::noteDate,
                                templates.readings()::noteUnrepeatable,
                                this::readFullRefresh);
            case "db" -> readDatabase();
            default -> occasion.variables().get(name);
        };
    }

    private Map<String, @Nullable Object> readConfig() {
        askedTooEarly = true;
        Map<String, @Nullable Object> soFar = new LinkedHashMap<>();
        configs.forEach(own -> soFar.putAll(own.plainMap()));
        soFar.putAll(occasion.config().plain());
        return soFar;
    }

    boolean readFullRefresh() {
        askedForFullRefresh = true;
        return occasion.fullRefresh();
    }

    void noteDatabaseUse() {
        usedDatabase = true;
    }

    /** Jinja's first pass runs with execute false, so what it writes is never final. */
    JinjaHost jinja() {
        askedTooEarly = true;
        // Jinja can read the clock and the graph in more ways than can be watched.
        templates.readings().noteUnrepeatable();
        if (jinja == null) {
            jinja = new JinjaHost(this, templates, answers);
        }
        return jinja;
    }

    @Override
    public @Nullable Object callJinja(String owner, String macro, List<@Nullable Object> arguments, Position position) {
        JinjaMacros macros = templates.jinja();
        JinjaMacros.Macro found = (owner.isEmpty() ? macros.visibleFrom(projectName(), macro) : macros.in(owner, macro))
                .orElseThrow(() -> macros.isPackage(owner)
                        ? new DiagnosticException("The package " + owner + " has no Jinja macro " + macro + ".", "")
                        : new DiagnosticException(
                                "There is no package " + owner + ".",
                                "Packages are in dbt_packages, in packages.yml as local, or dependencies in the POM."));
        Map<String, @Nullable Object> overrides = templates.variation().macros();
        return overrides.containsKey(macro)
                ? overrides.get(macro)
                : jinja().callFromVelocity(found, arguments, position);
    }

    @Override
    public boolean hashesAsDbt() {
        Project.Declarations declarations = templates.project().declarations(projectName());
        if (declarations.hashCase().isEmpty() && declarations.dbt().isPresent()) {
            throw new DiagnosticException(
                    "This project has dbt's files too, and does not say in which case its keys are hashed. The wrong case would match no stored key.",
                    "In project.yml, write hash_case: upper for keys that dbt made, or hash_case: lower for keys that Velocity models made.");
        }
        return declarations.hashCase().equals(Optional.of("upper"));
    }

    private DatabaseVariable readDatabase() {
        noteDatabaseUse();
        return new DatabaseVariable(answers);
    }

    /**
     * Velocity takes any text that is not empty for true, even "false". Whoever sets a variable to that means false.
     */
    private static Map<String, @Nullable Object> withFalseAsFlag(Map<String, ?> values) {
        Map<String, @Nullable Object> result = new LinkedHashMap<>();
        values.forEach((name, value) -> result.put(name, "false".equals(value) ? (Object) false : value));
        return result;
    }

    @Override
    public Object relation(Reference reference) {
        if (projectOfMigration().isEmpty()) {
            return relationVariable(refer(reference));
        }
        // A migration cannot be edited once it has run, so it may name a node that has since been renamed or removed.
        return successor(reference)
                .or(() -> referUnlessRemoved(reference))
                .<Object>map(this::relationVariable)
                .orElseGet(() -> new RelationName(
                                templates.project().target().schema(),
                                new Name(reference.name() + MigrationScript.OF_NO_NODE))
                        .quoted());
    }

    /** A name that nothing accounts for is most often mistyped, and a new target would pass its request over. */
    private Optional<Integer> referUnlessRemoved(Reference reference) {
        List<String> removed = templates
                .project()
                .declarations(projectOfMigration().orElseThrow())
                .removedNodes();
        if (removed.stream().anyMatch(reference.name()::equalsIgnoreCase)) {
            return referIfKnown(reference, Position.startOf(""));
        }
        try {
            return Optional.of(refer(reference));
        } catch (DiagnosticException unknown) {
            Diagnostic problem = unknown.diagnostics().get(0);
            throw new DiagnosticException(
                    problem.message(),
                    (problem.hint() + " If it was removed, add " + reference.name()
                                    + " to removed_nodes in project.yml.")
                            .strip());
        }
    }

    /** The node that says it had the name, if no node has that now. */
    private Optional<Integer> successor(Reference reference) {
        if (reference.source()
                || templates.references().find(reference, projectName()).isPresent()) {
            return Optional.empty();
        }
        String owner = StringUtils.defaultIfEmpty(reference.qualifier(), projectName());
        List<Resource> resources = templates.project().resources();
        return templates.settled().entrySet().stream()
                .filter(node -> resources.get(node.getKey()).project().equals(owner)
                        && Renames.wasCalled(
                                resources.get(node.getKey()), node.getValue().config(), reference.name()))
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder());
    }

    private Optional<String> projectOfMigration() {
        return occasion.variables().get(MigrationRenderer.VARIABLE) instanceof Map<?, ?> migration
                ? Optional.of(String.valueOf(migration.get("project")))
                : Optional.empty();
    }

    int refer(Reference reference) {
        int index = templates.references().require(reference, projectName());
        references.add(index);
        return index;
    }

    Optional<Integer> referIfKnown(Reference reference, Position position) {
        try {
            return Optional.of(refer(reference));
        } catch (DiagnosticException unknown) {
            unknown.diagnostics()
                    .forEach(found -> unknownReferences.add(Diagnostic.error(position, found.message(), found.hint())));
            return Optional.empty();
        }
    }

    /** Makes a node a parent of this one, and gives its relation. */
    RelationVariable referTo(int index) {
        references.add(index);
        return relationVariable(index);
    }

    RelationVariable relationVariable(int index) {
        return new RelationVariable(index, templates.project().resources().get(index), () -> {
            askedTooEarly = true;
            return templates.relation(index);
        });
    }

    @Override
    public Map<String, @Nullable Object> vars() {
        if (vars == null) {
            Map<String, @Nullable Object> all = new LinkedHashMap<>(
                    templates.project().declarations(projectName()).vars());
            templates.project().declarations(projectName()).writtenVars().forEach((name, value) -> {
                if (Language.isJinja(value.position()) && Strings.CS.containsAny(value.written(), "{{", "{%")) {
                    all.put(name, new JinjaText(value.source()));
                }
            });
            all.putAll(templates.variation().vars());
            all.replaceAll((name, value) -> deepCopy(value));
            vars = all;
        }
        return new LinkedHashMap<>(vars);
    }

    /** A var of dbt's that holds Jinja. It is rendered only if it is printed, since it may hold a ref. */
    private final class JinjaText {
        private final SourceText template;

        JinjaText(SourceText template) {
            this.template = template;
        }

        @Override
        public String toString() {
            return jinja().context().render(template).text();
        }
    }

    /** A template may change a list or a map, and other templates must not see the change. */
    private static @Nullable Object deepCopy(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> own = new LinkedHashMap<>();
            map.forEach((key, member) -> own.put(key, deepCopy(member)));
            return own;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> own = new ArrayList<>();
            list.forEach(element -> own.add(deepCopy(element)));
            return own;
        }
        return value;
    }

    @Override
    public void configure(Value value) {
        configs.add(value);
    }

    @Override
    public Map<String, String> environment() {
        return templates.readings().watching(templates.environment());
    }

    @Override
    public void unfinished(Position position, String reason) {
        // Like a node that asks the target, this one must be rendered again when it runs, so that it fails then.
        usedDatabase = true;
        todos.add(Diagnostic.warning(position, "This is not finished, and fails when it runs: " + reason, ""));
        answers.unfinished(reason);
    }

    @Override
    public void log(String message) {
        templates.readings().noteUnrepeatable();
        messages.add(message);
    }

    @Override
    public String database(String written) {
        return templates.project().target().database(written).text();
    }

    private String projectName() {
        Project project = templates.project();
        return occasion.hasNode()
                ? project.resources().get(occasion.node()).project()
                : projectOfMigration().orElse(project.name());
    }
}
