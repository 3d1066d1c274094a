package io.teradatamodels.compile.render;

import io.teradatamodels.dbt.DbtContext;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.dbt.DbtRelation;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.WarningRules;
import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Templates;
import io.teradatamodels.template.UtilVariable;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers the Jinja in one run of a template from the same {@link NodeHost} as its Velocity, and carries values between the two. */
final class JinjaHost implements DbtHost {
    private final NodeHost host;
    private final NodeTemplates templates;
    private final DatabaseVariable.Answers answers;
    private final DbtContext context;

    JinjaHost(NodeHost host, NodeTemplates templates, DatabaseVariable.Answers answers) {
        this.host = host;
        this.templates = templates;
        this.answers = answers;
        this.context = new DbtContext(this, templates.jinja());
    }

    DbtContext context() {
        return context;
    }

    @Override
    public Project project() {
        return templates.project();
    }

    @Override
    public Optional<Integer> node() {
        return Optional.of(host.occasion()).filter(Occasion::hasNode).map(Occasion::node);
    }

    @Override
    public boolean executes() {
        return answers.ready();
    }

    @Override
    public Config config() {
        // Until the first pass is over, the template's own calls are all that is known besides the YAML.
        return node().filter(node -> !executes())
                .map(node -> host.configured(project().resources().get(node), new Problems()))
                .orElse(host.occasion().config());
    }

    @Override
    public void configure(Value config) {
        host.configure(config);
    }

    @Override
    public int refer(Reference reference, Position position) {
        if (!executes() && node().isPresent()) {
            // The template goes on after a wrong ref, since a later line may disable its node.
            return host.referIfKnown(reference, position).orElse(node().get());
        }
        int index = host.refer(reference);
        Optional<Settled> asker = node().filter(own -> own != index).map(settled()::get);
        if (asker.isPresent() && !asker.get().parents().contains(index)) {
            throw new DiagnosticException(
                    "The ref to '" + reference.name()
                            + "' appears only when execute is true, so it cannot order the run.",
                    "Add this line to the node: -- depends_on: " + Language.JINJA.call(reference));
        }
        if (!settled().isEmpty() && !settled().containsKey(index)) {
            throw new DiagnosticException("'" + reference.name() + "' is disabled.", "Enable it.");
        }
        return index;
    }

    @Override
    public Set<Integer> references() {
        return host.references();
    }

    @Override
    public RelationName relation(int node) {
        return templates.relation(node);
    }

    @Override
    public Map<Integer, Settled> settled() {
        return templates.settled();
    }

    @Override
    public boolean incremental() {
        return host.occasion().incremental();
    }

    @Override
    public Run run() {
        return new Run() {
            @Override
            public String id() {
                return templates.run().id();
            }

            @Override
            public Instant startedAt() {
                return templates.run().startedAt();
            }

            @Override
            public LocalDate date() {
                return templates.run().date();
            }

            @Override
            public WarningRules warnings() {
                return templates.run().warnings();
            }

            @Override
            public boolean fullRefresh() {
                return host.readFullRefresh();
            }

            @Override
            public boolean buildsEmpty() {
                // Like the refresh flag, this is known only once the run starts.
                host.readFullRefresh();
                return templates.variation().empty();
            }
        };
    }

    @Override
    public Map<String, @Nullable Object> varOverrides() {
        return templates.variation().vars();
    }

    @Override
    public Map<String, @Nullable Object> macroOverrides() {
        return templates.variation().macros();
    }

    @Override
    public Map<String, Object> variables() {
        return host.occasion().variables();
    }

    @Override
    public Map<String, String> environment() {
        return host.environment();
    }

    @Override
    public void log(String message) {
        host.log(message);
    }

    @Override
    public Database database() {
        host.noteDatabaseUse();
        return answers;
    }

    @Override
    public Optional<JinjaFunction> velocityMacro(String name, boolean builtIn) {
        Templates engine = templates.engine();
        if (!engine.macros().contains(name) || (!builtIn && !engine.isOfProject(name))) {
            return Optional.empty();
        }
        return Optional.of(arguments -> {
            List<@Nullable Object> values = new ArrayList<>(arguments.positional());
            List<String> parameters = List.copyOf(engine.parameters(name).keySet());
            Map<String, @Nullable Object> named = new HashMap<>(arguments.named());
            while (values.size() < parameters.size() && named.containsKey(parameters.get(values.size()))) {
                values.add(named.remove(parameters.get(values.size())));
            }
            if (!named.isEmpty() || values.size() > parameters.size()) {
                throw new DiagnosticException(
                        "The Velocity macro " + name + " takes the arguments " + parameters + ".",
                        "Only the last ones, with defaults, can be left out.");
            }
            values.replaceAll(this::forVelocity);
            return forJinja(engine.call(name, values, arguments.position(), host));
        });
    }

    /** Calls a Jinja macro with Velocity's values. The last of them may be the named arguments. */
    @Nullable
    Object callFromVelocity(JinjaMacros.Macro macro, List<@Nullable Object> values, Position position) {
        List<@Nullable Object> positional = new ArrayList<>();
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (Object value : values) {
            if (value instanceof UtilVariable.Named given) {
                given.values().forEach((key, each) -> named.put(String.valueOf(key), forJinja(each)));
            } else {
                positional.add(forJinja(value));
            }
        }
        Object result = context.call(macro, new CallArguments(positional, named, position));
        return result instanceof String text
                ? context.asSql(text, new SourceText(position, "")).text()
                : forVelocity(result);
    }

    @Nullable
    Object forJinja(@Nullable Object value) {
        if (value instanceof RelationVariable relation) {
            return context.relation(relation.index());
        }
        return value instanceof String ? BareWords.asBooleanIfSpelt(value) : withItems(value, this::forJinja);
    }

    @Nullable
    Object forVelocity(@Nullable Object value) {
        if (value instanceof DbtRelation relation) {
            return context.nodeOf(relation)
                    .<Object>map(host::relationVariable)
                    .orElseGet(() -> new DatabaseVariable.Relation(
                            String.valueOf(relation.schema()), String.valueOf(relation.identifier())));
        }
        if (value instanceof Long number && number == number.intValue()) {
            return number.intValue();
        }
        if (value instanceof JinjaObject object) {
            return object.items()
                    .<Object>map(items -> items.stream().map(this::forVelocity).toList())
                    .orElse(Python.str(object));
        }
        return value instanceof Undefined ? null : withItems(value, this::forVelocity);
    }

    private static @Nullable Object withItems(@Nullable Object value, UnaryOperator<@Nullable Object> change) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> changed = new LinkedHashMap<>();
            map.forEach((key, item) -> changed.put(key, change.apply(item)));
            return changed;
        }
        if (value instanceof Collection<?> items) {
            List<@Nullable Object> changed = new ArrayList<>();
            items.forEach(item -> changed.add(change.apply(item)));
            return changed;
        }
        return value;
    }
}
