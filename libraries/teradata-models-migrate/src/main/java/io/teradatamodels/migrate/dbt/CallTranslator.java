package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Translates calls: of dbt's functions, of macros, and of Python's methods. */
final class CallTranslator {
    /** The methods that change a list or a map, with Java's names for them. */
    static final Map<String, String> CHANGES = Map.of(
            "append",
            "add",
            "insert",
            "add",
            "extend",
            "addAll",
            "update",
            "putAll",
            "remove",
            "remove",
            "setdefault",
            "putIfAbsent",
            "clear",
            "clear");

    private static final Map<String, String> TYPE_TESTS = Map.of(
            "is_string",
            ".*CHAR|CLOB",
            "is_integer",
            "BYTEINT|SMALLINT|INTEGER|BIGINT",
            "is_float",
            "FLOAT",
            "is_numeric",
            "DECIMAL|NUMBER",
            "is_number",
            "BYTEINT|SMALLINT|INTEGER|BIGINT|FLOAT|DECIMAL|NUMBER");

    /** A call of a macro. It has a {@code definition} unless it is built in. */
    record MacroCall(String name, List<VelocityCode> arguments, Optional<MacroIndex.Macro> definition) {}

    private final Translation translation;
    private final SourceText source;
    private final String owner;
    private final TermTranslator terms;

    CallTranslator(Translation translation, SourceText source, String owner, TermTranslator terms) {
        this.translation = translation;
        this.source = source;
        this.owner = owner;
        this.terms = terms;
    }

    /** The directive that does what a call does, if there is one. */
    Optional<String> directive(Term.Call call) {
        String path = path(call);
        return Optional.ofNullable(
                switch (path) {
                    case "ref", "source" -> VelocityCode.directive(path, relation(call));
                    case "var" -> inlinedVar(call).isPresent() ? null : VelocityCode.directive(path, positional(call));
                    case "return" -> VelocityCode.directive(path, positional(call));
                    case "log", "print", "exceptions.warn", "dbt_utils.log_info" ->
                        VelocityCode.directive("log", List.of(first(call)));
                    case "exceptions.raise_compiler_error", "exceptions.raise_database_error" ->
                        VelocityCode.directive("fail", List.of(first(call)));
                    default -> null;
                });
    }

    VelocityCode value(Term.Call call) {
        String path = path(call);
        return function(path, call)
                .or(() -> macro(call, Optional.empty())
                        .map(found ->
                                VelocityCode.call("$macros." + found.name(), VelocityCode.Type.ANY, found.arguments())))
                .orElseGet(() -> {
                    if (call.target() instanceof Term.Member member
                            && (!(member.target() instanceof Term.Variable receiver)
                                    || terms.variables.find(receiver.name()).isPresent()
                                    || receiver.name().matches("this|run_started_at|target"))) {
                        return method(member, call);
                    }
                    throw new NoCounterpartException(
                            path.isEmpty()
                                    ? "a call of a value"
                                    : "the call of " + path + ", which is not in the project or an installed package");
                });
    }

    /** The dotted name of what a call calls. It is empty if a variable hides that name. */
    private String path(Term.Call call) {
        String path = call.target().path();
        return path.contains(".")
                        && terms.variables
                                .find(StringUtils.substringBefore(path, '.'))
                                .isPresent()
                ? ""
                : Strings.CS.removeStart(path, "builtins.");
    }

    private Optional<VelocityCode> function(String path, Term.Call call) {
        return Optional.ofNullable(
                switch (path) {
                    case "ref", "source" ->
                        VelocityCode.call("$project." + path, VelocityCode.Type.ANY, relation(call));
                    case "var" ->
                        inlinedVar(call)
                                .map(terms::code)
                                .orElseGet(() ->
                                        VelocityCode.call("$project.var", VelocityCode.Type.ANY, positional(call)));
                    case "env_var" ->
                        VelocityCode.call(
                                "$project.env",
                                call.arguments().size() == 1 ? VelocityCode.Type.TEXT : VelocityCode.Type.ANY,
                                positional(call));
                    case "is_incremental" -> VelocityCode.of("$incremental", VelocityCode.Type.FLAG);
                    case "should_full_refresh", "dbt.should_full_refresh" ->
                        setting(VelocityCode.literal("full_refresh"), VelocityCode.FULL_REFRESH);
                    case "run_query" -> VelocityCode.call("$db.table", VelocityCode.Type.LIST, positional(call));
                    case "load_result" -> loadResult(call);
                    case "adapter.get_columns_in_relation", "get_columns_in_relation" ->
                        VelocityCode.call("$db.columns", VelocityCode.Type.LIST, positional(call));
                    case "load_relation", "load_cached_relation" ->
                        VelocityCode.call("$db.find", VelocityCode.Type.MAYBE, positional(call));
                    case "adapter.get_relation" ->
                        VelocityCode.call("$db.find", VelocityCode.Type.MAYBE, List.of(named(call)));
                    case "api.Relation.create" -> named(call);
                    case "api.Column.translate_type" -> type(call);
                    case "adapter.quote" -> VelocityCode.call("$util.name", VelocityCode.Type.TEXT, positional(call));
                    case "adapter.type" -> VelocityCode.literal("teradata");
                    case "dbt.string_literal", "string_literal" ->
                        VelocityCode.helper(
                                "concat", VelocityCode.literal("'"), first(call), VelocityCode.literal("'"));
                    case "dbt.escape_single_quotes", "escape_single_quotes" ->
                        VelocityCode.helper(
                                "replace", first(call), VelocityCode.literal("'"), VelocityCode.literal("''"));
                    case "dbt.except", "dbt.intersect", "dbt_utils.except", "dbt_utils.intersect" ->
                        VelocityCode.literal(
                                StringUtils.substringAfter(path, '.').toUpperCase(Locale.ROOT));
                    case "generate_schema_name_for_env" -> schemaForEnvironment(call);
                    case "config.get", "config.require", "config.meta_get", "config.meta_require" ->
                        setting(first(call), second(call));
                    case "range", "zip", "fromjson", "tojson" ->
                        TermTranslator.method(path, positional(call)).orElse(null);
                    case "set" -> VelocityCode.helper("unique", first(call));
                    case "dict", "namespace" -> dictionary(call);
                    case "caller" -> VelocityCode.of("$caller", VelocityCode.Type.TEXT);
                    case "loop.cycle" -> cycle(call);
                    case "modules.datetime.datetime.now",
                            "modules.datetime.datetime.utcnow",
                            "modules.datetime.datetime.today" ->
                        VelocityCode.helper("moment", VelocityCode.of("$run.startedAt", VelocityCode.Type.TEXT));
                    case "modules.datetime.date.today" ->
                        VelocityCode.helper("moment", VelocityCode.of("$run.date", VelocityCode.Type.TEXT));
                    case "modules.datetime.date.fromisoformat", "modules.datetime.datetime.fromisoformat" ->
                        VelocityCode.helper("moment", first(call));
                    case "modules.datetime.timedelta" ->
                        NamedArguments.bind(call, List.of("days")).keySet().equals(Set.of("days"))
                                ? VelocityCode.helper("days", first(call))
                                : null;
                    case "modules.re.sub" ->
                        TermTranslator.method("substitute", positional(call)).orElse(null);
                    default -> null;
                });
    }

    private static VelocityCode setting(VelocityCode key, VelocityCode otherwise) {
        return VelocityCode.helper("setting", VelocityCode.of("$config", VelocityCode.Type.MAP), key, otherwise);
    }

    private VelocityCode loadResult(Term.Call call) {
        VelocityCode table = firstText(call)
                .flatMap(name -> terms.variables.find("statement " + name))
                .orElseThrow(() -> new NoCounterpartException("load_result away from its statement"));
        return VelocityCode.map(List.of(VelocityCode.entry("table", table), VelocityCode.entry("data", table)));
    }

    private VelocityCode schemaForEnvironment(Term.Call call) {
        VelocityCode custom = first(call);
        VelocityCode inProduction =
                VelocityCode.operation("$target.name == 'prod' && " + custom.argument(), VelocityCode.Type.FLAG);
        return VelocityCode.helper(
                "pick", inProduction, custom, VelocityCode.of("$target.schema", VelocityCode.Type.TEXT));
    }

    /** Null unless every argument has a name. */
    private @Nullable VelocityCode dictionary(Term.Call call) {
        if (!call.arguments().stream().allMatch(argument -> argument.name().matches("\\w+"))) {
            return null;
        }
        return VelocityCode.map(call.arguments().stream()
                .map(argument -> VelocityCode.entry(argument.name(), terms.code(argument.value())))
                .toList());
    }

    private VelocityCode cycle(Term.Call call) {
        VelocityCode place =
                VelocityCode.operation("$foreach.index % " + call.arguments().size(), VelocityCode.Type.NUMBER);
        return VelocityCode.helper("get", VelocityCode.list(positional(call)), place);
    }

    private VelocityCode second(Term.Call call) {
        return positional(call).stream().skip(1).findFirst().orElse(VelocityCode.NONE);
    }

    /** The first argument, if it is a literal text. */
    private static Optional<String> firstText(Term.Call call) {
        return call.arguments().stream()
                .findFirst()
                .flatMap(argument -> argument.value().text());
    }

    private Optional<Term> inlinedVar(Term.Call call) {
        return firstText(call).map(translation.inlinedVars::get);
    }

    private List<VelocityCode> relation(Term.Call call) {
        List<Term> names = call.arguments().stream()
                .filter(argument -> !argument.name().matches("v|version"))
                .map(Term.Argument::value)
                .toList();
        if (call.target().path().endsWith("ref")) {
            names.stream()
                    .skip(Math.max(0, names.size() - 1))
                    .flatMap(name -> name.text().stream())
                    .filter(name -> !translation.nodes.contains(new Name(name)))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new NoCounterpartException(
                                "the ref to " + name + ", which is no model, seed or snapshot of this project");
                    });
        }
        return Stream.concat(
                        terms.codes(names).stream(),
                        call.arguments().stream()
                                .filter(argument -> argument.name().matches("v|version"))
                                .map(version -> VelocityCode.map(
                                        List.of(VelocityCode.entry("v", terms.code(version.value()))))))
                .toList();
    }

    private VelocityCode named(Term.Call call) {
        Map<String, Term> given = NamedArguments.bind(call, List.of("database", "schema", "identifier"));
        if (!given.containsKey("schema") || !given.containsKey("identifier")) {
            throw new NoCounterpartException("a relation with no schema or no identifier");
        }
        return VelocityCode.call(
                "$db.relation",
                VelocityCode.Type.ANY,
                terms.codes(List.of(given.get("schema"), given.get("identifier"))));
    }

    /** dbt passes a type's name on as it is, but for the few that stand for some other type. */
    private VelocityCode type(Term.Call call) {
        return call.arguments().stream()
                .findFirst()
                .flatMap(name -> name.value().text())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> name.matches("string|boolean"))
                .map(name -> VelocityCode.call("$macros.type_" + name, VelocityCode.Type.TEXT, List.of()))
                .orElseGet(() -> first(call));
    }

    private List<VelocityCode> positional(Term.Call call) {
        return terms.codes(NamedArguments.bind(call, List.of()).values());
    }

    private VelocityCode first(Term.Call call) {
        return call.arguments().stream()
                .findFirst()
                .map(argument -> terms.code(argument.value()))
                .orElse(VelocityCode.NONE);
    }

    /** The macro that a call names, looked for as dbt would. {@code caller} is the body of a call block. */
    Optional<MacroCall> macro(Term.Call call, Optional<VelocityCode> caller) {
        if (call.target() instanceof Term.Call dispatch
                && dispatch.target().path().equals("adapter.dispatch")) {
            return dispatched(dispatch, call, caller);
        }
        String path = path(call);
        if (path.isEmpty()
                || path.matches("ref|source|var|env_var|config|log|return|is_incremental|run_query")
                || StringUtils.countMatches(path, '.') > 1) {
            return Optional.empty();
        }
        if (path.contains(".")) {
            return inPackage(
                    StringUtils.substringBefore(path, '.'), StringUtils.substringAfter(path, '.'), call, caller);
        }
        MacroIndex macros = translation.macros;
        return macros.find(owner, path)
                .or(() -> macros.find(macros.project(), path))
                .map(macro -> macroCall(macro, call, caller))
                .or(() -> inPackage("", path, call, caller));
    }

    private Optional<MacroCall> dispatched(Term.Call dispatch, Term.Call call, Optional<VelocityCode> caller) {
        Map<String, Term> given = NamedArguments.bind(dispatch, List.of("macro_name", "macro_namespace"));
        String name = Optional.ofNullable(given.get("macro_name"))
                .flatMap(Term::text)
                .orElseThrow(() -> new NoCounterpartException("a dispatch whose name is computed"));
        String namespace = Optional.ofNullable(given.get("macro_namespace"))
                .flatMap(Term::text)
                .orElse(owner);
        MacroIndex macros = translation.macros;
        return macros.dispatch(macros.project(), name)
                .or(() -> macros.dispatch(namespace, name))
                .map(macro -> macroCall(macro, call, caller))
                .or(() -> inPackage("dbt", name, call, caller));
    }

    /**
     * For a package that we have built in, the project's own override comes first, then our macro, and then the
     * package's.
     */
    private Optional<MacroCall> inPackage(
            String packageName, String name, Term.Call call, Optional<VelocityCode> caller) {
        MacroIndex macros = translation.macros;
        if (packageName.isEmpty() || MacroIndex.BUILT_IN_PACKAGES.contains(packageName)) {
            Optional<MacroCall> found = macros.dispatch(macros.project(), name)
                    .map(macro -> macroCall(macro, call, caller))
                    .or(() -> translation.builtIns.find(name).map(ours -> builtIn(ours, call)));
            if (found.isPresent()) {
                return found;
            }
        }
        return macros.find(packageName, name).map(macro -> macroCall(macro, call, caller));
    }

    private MacroCall builtIn(BuiltInMacros.Counterpart ours, Term.Call call) {
        translation.report.changed(
                "Calls of dbt's and its packages' macros go to built-in ones, whose SQL is spelt differently.",
                ours.name());
        return new MacroCall(ours.name(), terms.codes(ours.arguments(call)), Optional.empty());
    }

    private MacroCall macroCall(MacroIndex.Macro macro, Term.Call call, Optional<VelocityCode> caller) {
        return new MacroCall(macro.name(), arguments(macro, call, caller), Optional.of(macro));
    }

    private List<VelocityCode> arguments(MacroIndex.Macro macro, Term.Call call, Optional<VelocityCode> caller) {
        List<Tag.Parameter> parameters = macro.definition().parameters();
        Map<String, Term> given = NamedArguments.bind(
                call, parameters.stream().map(Tag.Parameter::name).toList());
        if (macro.isTest()) {
            List<VelocityCode> fixed = Stream.of("model", "column_name")
                    .map(key -> Optional.ofNullable(given.remove(key))
                            .map(terms::code)
                            .orElse(VelocityCode.NONE))
                    .toList();
            return List.of(fixed.get(0), fixed.get(1), entries(given, key -> true));
        }
        boolean extra =
                macro.reads("varargs") || macro.reads("kwargs") || (caller.isPresent() && macro.reads("caller"));
        List<VelocityCode> arguments = new ArrayList<>(terms.codes(NamedArguments.inOrder(given, parameters, extra)));
        parameters.forEach(parameter -> given.remove(parameter.name()));
        if (macro.reads("varargs")) {
            arguments.add(VelocityCode.list(given.entrySet().stream()
                    .filter(entry -> StringUtils.isNumeric(entry.getKey()))
                    .map(entry -> terms.code(entry.getValue()))
                    .toList()));
        }
        if (macro.reads("kwargs")) {
            arguments.add(entries(given, key -> !StringUtils.isNumeric(key)));
        }
        if (!given.isEmpty() && !macro.reads("varargs") && !macro.reads("kwargs")) {
            throw new NoCounterpartException(
                    "a call of " + macro.definition().name() + " with arguments that it does not take, at line "
                            + source.position(call.span().start()).line());
        }
        caller.filter(body -> macro.reads("caller")).ifPresent(arguments::add);
        return arguments;
    }

    private VelocityCode entries(Map<String, Term> given, Predicate<String> keys) {
        return VelocityCode.map(given.entrySet().stream()
                .filter(entry -> keys.test(entry.getKey()))
                .map(entry -> VelocityCode.entry(entry.getKey(), terms.code(entry.getValue())))
                .toList());
    }

    private VelocityCode method(Term.Member member, Term.Call call) {
        String name = member.name();
        VelocityCode receiver = terms.code(member.target());
        Map<String, Term> given = NamedArguments.bind(call, List.of());
        if (name.equals("format")) {
            return VelocityCode.helper(
                    "fill",
                    receiver,
                    VelocityCode.list(given.entrySet().stream()
                            .filter(entry -> StringUtils.isNumeric(entry.getKey()))
                            .map(entry -> terms.code(entry.getValue()))
                            .toList()),
                    entries(given, key -> !StringUtils.isNumeric(key)));
        } else if (name.matches("include|render|quote|to_dict")) {
            return given.get("schema") instanceof Term.Literal kept
                            && Boolean.FALSE.equals(kept.value())
                            && name.equals("include")
                    ? VelocityCode.of("$util.name(" + receiver.reference() + ".name)", VelocityCode.Type.TEXT)
                    : receiver;
        } else if (TYPE_TESTS.containsKey(name)) {
            return VelocityCode.call(
                    receiver.reference() + ".dtype.matches",
                    VelocityCode.Type.FLAG,
                    List.of(VelocityCode.literal(TYPE_TESTS.get(name))));
        }
        List<VelocityCode> arguments = terms.codes(given.values());
        if (name.equals("update") && given.keySet().stream().noneMatch(StringUtils::isNumeric)) {
            arguments = List.of(entries(given, key -> true));
        }
        if (CHANGES.containsKey(name) || name.matches("strftime|isoformat|date")) {
            return VelocityCode.call(
                    receiver.reference() + "." + CHANGES.getOrDefault(name, name), VelocityCode.Type.ANY, arguments);
        } else if (name.equals("join") && arguments.size() == 1) {
            return VelocityCode.helper("join", arguments.get(0), receiver);
        }
        return TermTranslator.method(
                        name,
                        Stream.concat(Stream.of(receiver), arguments.stream()).toList())
                .filter(found -> !name.matches("sort|reverse"))
                .orElseThrow(() -> new NoCounterpartException("the method " + name));
    }
}
