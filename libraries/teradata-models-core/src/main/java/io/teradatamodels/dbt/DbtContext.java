package io.teradatamodels.dbt;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.library.DbtLibrary;
import io.teradatamodels.jinja.run.JinjaInterpreter;
import io.teradatamodels.jinja.run.Written;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** One run of Jinja for a node, a hook or an operation: the names that dbt gives it, and the macros that it calls. */
public final class DbtContext {
    /** As in dbt, an argument of a test may be such a call without its braces. */
    private static final Pattern BARE_CALL = Pattern.compile("\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*");

    private final DbtHost host;
    private final JinjaMacros macros;
    private final JinjaInterpreter interpreter;
    private final RelationSlots slots;
    private final TemplateStatements statements;
    private final Map<JinjaMacros.Macro, JinjaFunction> functions = new HashMap<>();

    /** The names whose values take work to make, and those that only a materialization has. */
    private final Map<String, Object> kept = new HashMap<>();

    /** The project whose macros and vars a name means. */
    private String asker;

    public DbtContext(DbtHost host, JinjaMacros macros) {
        this.host = host;
        this.macros = macros;
        this.interpreter = new JinjaInterpreter(new WorkBudget(), !host.executes());
        this.slots = new RelationSlots(host);
        this.statements = new TemplateStatements(host, slots);
        this.asker = host.node()
                .map(node -> host.project().resources().get(node).project())
                .orElse(host.project().name());
    }

    /** Makes names mean what they do in one project, for a macro that runs on behalf of a node without being its template. */
    public DbtContext askedBy(String project) {
        asker = project;
        return this;
    }

    public Sql render(SourceText template) {
        if (host.node().isEmpty()) {
            asker = host.project().owner(template.start());
        }
        List<Sql.Piece> pieces = new ArrayList<>(List.of(new Sql.Piece("", template, 0, false)));
        for (Written written : interpreter.render(macros.parse(template), name -> lookUp(name, asker))) {
            pieces.add(new Sql.Piece(written.text(), template, written.offset(), written.verbatim()));
        }
        return slots.restore(new Sql(pieces));
    }

    /** Calls a macro from outside Jinja, and gives what it returns or else its text. */
    public @Nullable Object call(JinjaMacros.Macro macro, CallArguments arguments) {
        return function(macro).call(arguments);
    }

    /** A macro's result as SQL, with a slot for each node's relation. */
    public Sql asSql(@Nullable Object result, SourceText origin) {
        return slots.restore(Sql.of(origin, Python.str(result)));
    }

    /** Runs a materialization, which sends its own statements. */
    public void materialize(JinjaMacros.Macro macro, String query, Position position) {
        Map<String, @Nullable Object> model =
                new NodeDictionaries(host).node(host.node().orElseThrow(), host.config());
        model.put("compiled_code", query);
        model.put("compiled_sql", query);
        // The node's hooks run around the materialization, so it finds none to run.
        kept.putAll(Map.of(
                "sql", query, "compiled_code", query, "model", model, "pre_hooks", List.of(), "post_hooks", List.of()));
        call(macro, new CallArguments(List.of(), Map.of(), position));
    }

    /** An argument of a generic test, with the Jinja in each of its texts worked out. */
    public @Nullable Object testArgument(Value written) {
        if (written.isMap()) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            written.map().forEach((key, value) -> entries.put(key, testArgument(value)));
            return entries;
        }
        if (written.isList()) {
            return written.list().stream().map(this::testArgument).collect(toCollection(ArrayList::new));
        }
        if (!(written.content() instanceof String text)) {
            return written.asPython();
        }
        String template = BARE_CALL.matcher(text).matches() ? "{{ " + text + " }}" : text;
        return hasJinja(template)
                ? interpreter.value(
                        macros.parse(new SourceText(written.position(), template)), name -> lookUp(name, asker))
                : text;
    }

    public DbtRelation relation(int node) {
        return slots.of(node);
    }

    public Optional<Integer> nodeOf(DbtRelation relation) {
        return slots.nodeOf(relation);
    }

    /** A node as a naming macro sees it. */
    public Map<String, @Nullable Object> describe(int node, Config config) {
        return new NodeDictionaries(host).node(node, config);
    }

    /** Macros come first, since a project may replace even {@code ref}. A package's macro also finds those beside it. */
    private @Nullable Object lookUp(String name, String home) {
        if (host.macroOverrides().containsKey(name)) {
            return (JinjaFunction) arguments -> host.macroOverrides().get(name);
        }
        Optional<JinjaMacros.Macro> macro = macros.visibleFrom(asker, name);
        if (macro.isPresent()) {
            return function(macro.get());
        }
        Object own = builtIn(name);
        if (!(own instanceof Undefined)) {
            return own;
        }
        if (macros.isPackage(name)) {
            return (JinjaObject) member -> inPackage(name, member);
        }
        return macros.own(home, name)
                .<Object>map(this::function)
                .or(() -> host.velocityMacro(name, false))
                .orElse(own);
    }

    private Object inPackage(String owner, String name) {
        if (host.macroOverrides().containsKey(name)) {
            return (JinjaFunction) arguments -> host.macroOverrides().get(name);
        }
        // Some of dbt's macros, such as run_query, are functions of the context here.
        return macros.in(owner, name)
                .<Object>map(this::function)
                .or(() -> Optional.ofNullable(owner.equals(JinjaMacros.DBT) ? builtIn(name) : null))
                .orElse(Undefined.named(owner + "." + name));
    }

    private @Nullable Object builtIn(String name) {
        if (kept.containsKey(name)) {
            return kept.get(name);
        }
        return switch (name) {
            case "ref", "function" -> new RefFunction(host, slots, false);
            case "source" -> new RefFunction(host, slots, true);
            case "config" -> new ConfigFunction(host);
            case "var" -> new VarFunction(host, asker, this::renderText);
            case "render" ->
                (JinjaFunction)
                        arguments -> renderText(new SourceText(arguments.position(), arguments.text(0, "string")));
            case "adapter" -> new Adapter(host, macros, slots, statements, this::function, asker);
            case "api" -> Map.of("Relation", DbtRelation.factory(slots.quoted()), "Column", new DbtColumn.Factory());
            case "statement" -> (JinjaFunction) statements::statement;
            case "run_query" -> (JinjaFunction) statements::runQuery;
            case "load_result" -> (JinjaFunction) statements::load;
            case "store_result" -> (JinjaFunction) statements::store;
            case "is_incremental" -> (JinjaFunction) arguments -> isIncremental(arguments);
            case "builtins" -> (JinjaObject) this::builtIn;
            case "context" -> (JinjaObject) this::inContext;
            case "velocity" ->
                (JinjaObject) macro -> host.velocityMacro(macro, true)
                        .<Object>map(found -> found)
                        .orElse(Undefined.named(macro));
            case "database" -> null;
            case "target" -> new RunVariables(host).target(asker);
            case "graph" -> keep(name, new NodeDictionaries(host).graph());
            default ->
                ofNode(name)
                        .or(() -> ofHook(name))
                        .or(() -> new RunVariables(host).find(name))
                        .or(() -> DbtLibrary.find(name, Instant.now()))
                        .orElseGet(() -> Undefined.named(name));
        };
    }

    /** {@code context}, through which a template reaches a name that it has worked out. */
    private @Nullable Object inContext(String name) {
        if (!name.equals("get")) {
            return lookUp(name, asker);
        }
        return (JinjaFunction) arguments -> {
            Object found = lookUp(arguments.text(0, "key"), asker);
            return found instanceof Undefined ? arguments.get(1, "default", null) : found;
        };
    }

    private Optional<Object> ofNode(String name) {
        return switch (name) {
            case "this" -> host.node().map(slots::of);
            case "model" -> host.node().map(node -> keep(name, describe(node, host.config())));
            case "schema" ->
                Optional.of(host.node()
                        .map(node -> host.relation(node).database())
                        .orElse(host.project().target().schema())
                        .text());
            default -> Optional.empty();
        };
    }

    private Optional<Object> ofHook(String name) {
        NodeDictionaries nodes = new NodeDictionaries(host);
        Optional<List<?>> results =
                Optional.ofNullable((List<?>) host.variables().get("results"));
        return switch (name) {
            case "results" -> results.map(ours -> keep(name, nodes.results(ours)));
            case "schemas" -> results.map(nodes::schemas);
            case "database_schemas" ->
                results.map(ours -> nodes.schemas(ours).stream()
                        .map(schema -> Arrays.asList(null, schema))
                        .toList());
            default -> Optional.ofNullable(host.variables().get(name));
        };
    }

    /** In the first pass a config may still change, so nothing that holds one is kept. */
    private Object keep(String name, Object value) {
        if (host.executes()) {
            kept.put(name, value);
        }
        return value;
    }

    /** A project's own incremental materialization keeps its table in its own way, so then only the target can tell. */
    private boolean isIncremental(CallArguments arguments) {
        if (macros.materialization("incremental").isEmpty()) {
            return host.incremental();
        }
        return Python.isTrue(
                call(macros.in(JinjaMacros.DBT, "adds_to_its_table").orElseThrow(), arguments));
    }

    private String renderText(SourceText text) {
        if (!hasJinja(text.content())) {
            return text.content();
        }
        return interpreter.render(macros.parse(text), name -> lookUp(name, asker)).stream()
                .map(Written::text)
                .collect(joining());
    }

    private static boolean hasJinja(String text) {
        return Strings.CS.containsAny(text, "{{", "{%", "{#");
    }

    private JinjaFunction function(JinjaMacros.Macro macro) {
        return functions.computeIfAbsent(macro, absent -> arguments -> {
            try {
                return interpreter
                        .macro(macros.parse(macro.text()), name -> lookUp(name, macro.project()))
                        .call(arguments);
            } catch (DiagnosticException failure) {
                throw atTheCall(failure, macro, arguments.position());
            }
        });
    }

    /** A place in a bundled macro means nothing to the user. For a place in any other, the message also says which call led there. */
    private static DiagnosticException atTheCall(DiagnosticException failure, JinjaMacros.Macro macro, Position call) {
        return new DiagnosticException(failure.diagnostics().stream()
                .map(found -> {
                    Position place = found.position()
                            .filter(own -> !own.file().equals(JinjaMacros.BUNDLED))
                            .orElse(call);
                    String hint = found.hint().replaceFirst("\\s*It was called at \\S.*$", "");
                    boolean elsewhere = !place.file().equals(call.file())
                            && !macro.isBundled()
                            && !call.file().equals(JinjaMacros.BUNDLED);
                    return Diagnostic.error(
                            place,
                            found.message(),
                            elsewhere ? (hint + " It was called at " + call + ".").strip() : found.hint());
                })
                .toList());
    }
}
