package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.sql.syntax.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the plain expressions of one Jinja template as Velocity, and knows the template's variables. */
final class VelocityValues {
    private static final Set<String> RESERVED = Set.of(
            "this",
            "target",
            "config",
            "project",
            "run",
            "db",
            "util",
            "env",
            "vars",
            "macros",
            "jinja",
            "foreach",
            "incremental",
            "files",
            "path",
            "error",
            "results");
    private static final Map<String, String> GIVEN = Map.of(
            "this", "$this",
            "this.name", "$this.name",
            "this.schema", "$this.schema",
            "target.name", "$target.name",
            "target.schema", "$target.schema",
            "loop.index", "$foreach.count",
            "loop.index0", "$foreach.index");
    private static final Set<String> FUNCTIONS = Set.of("ref", "source", "var");
    private static final int LONGEST_QUOTE = 60;

    private final SourceText source;
    private final JinjaMacros macros;
    private final String project;
    private final Map<String, @Nullable Object> vars;
    /** Each variable, and whether it is known to hold a list that is not empty. */
    private final Map<String, Boolean> variables = new HashMap<>();

    VelocityValues(SourceText source, Compilation compilation) {
        this.source = source;
        this.macros = compilation.renderer().jinjaMacros();
        this.project = compilation.project().name();
        this.vars = compilation.project().declarations(project).vars();
    }

    String set(Tag.Assignment assignment) {
        String value = value(assignment.value());
        String name = name(assignment.target());
        variables.put(name, hasItems(assignment.value()));
        return "#set($" + name + " = " + value + ")";
    }

    /** Gives a loop's directive to {@code writer}, while the loop's variable is known. */
    void inLoop(Tag.For loop, Consumer<String> writer) {
        String items = value(loop.items());
        String name = name(loop.target());
        if (!hasItems(loop.items()) || variables.containsKey(name)) {
            throw notPlain(loop.span());
        }
        variables.put(name, false);
        writer.accept("#foreach($" + name + " in " + items + ")");
        variables.remove(name);
    }

    /** The body of a loop that never runs would not be compared. */
    private boolean hasItems(Term term) {
        if (term instanceof Term.Call call
                && call.target().path().equals("var")
                && !call.arguments().isEmpty()) {
            String name = call.arguments().get(0).value().text().orElse("");
            return vars.containsKey(name)
                    ? vars.get(name) instanceof List<?> items && !items.isEmpty()
                    : hasItems(call.arguments().get(call.arguments().size() - 1).value());
        }
        return term instanceof Term.Items list ? !list.items().isEmpty() : variables.getOrDefault(term.path(), false);
    }

    private String name(Term target) {
        if (!target.path().matches("[A-Za-z]\\w*")) {
            throw notPlain(target.span());
        } else if (RESERVED.contains(target.path())) {
            throw refuse(target.span(), "Velocity has a variable of its own named " + target.path());
        }
        return target.path();
    }

    String condition(Term term) {
        if (term instanceof Term.Not not && !(not.operand() instanceof Term.Binary)) {
            return "!" + condition(not.operand());
        } else if (term instanceof Term.Call call
                && call.target().path().equals("is_incremental")
                && !isOverridden("is_incremental")) {
            return "$incremental";
        } else if (term.path().equals("loop.first") || term.path().equals("loop.last")) {
            return term.path().replace("loop", "$foreach");
        }
        throw refuse(term.span(), "It branches on " + quote(term.span()) + ", and only one branch could be compared");
    }

    private boolean isOverridden(String function) {
        return macros.in(project, function).isPresent();
    }

    /** A call whose value goes into the SQL. */
    String printed(Term.Call call) {
        String name = call.target().path();
        boolean isOwnMacro = isOverridden(name) && !FUNCTIONS.contains(name);
        if (isBuiltIn(call) || isOwnMacro) {
            return "#" + name + arguments(call);
        } else if (call.target() instanceof Term.Member macro
                && !variables.containsKey(macro.target().path())) {
            String owner = macro.target().path();
            if (macros.isPackage(owner) && !owner.equals("dbt")) {
                return "$macros." + name + arguments(call);
            } else if (owner.equals("dbt")) {
                return "#" + macro.name() + arguments(call);
            }
        }
        throw notPlain(call.span());
    }

    private boolean isBuiltIn(Term.Call call) {
        String name = call.target().path();
        return FUNCTIONS.contains(name) && !isOverridden(name);
    }

    private String arguments(Term.Call call) {
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        String function = call.target().path();
        for (Term.Argument argument : call.arguments()) {
            if (function.equals("ref") && argument.name().matches("v|version")) {
                arguments.add("{'v': " + value(argument.value()) + "}");
            } else if (argument.name().isEmpty()
                    || (function.equals("var") && argument.name().equals("default"))) {
                arguments.add(value(argument.value()));
            } else {
                throw refuse(argument.span(), "It calls " + function + " with named arguments, which Velocity lacks");
            }
        }
        return arguments.toString();
    }

    String value(Term term) {
        if (term instanceof Term.Variable variable && variables.containsKey(variable.name())) {
            return "$" + variable.name();
        } else if (GIVEN.containsKey(term.path())) {
            return requireNonNull(GIVEN.get(term.path()));
        } else if (term instanceof Term.Call call && isBuiltIn(call)) {
            return "$project." + call.target().path() + arguments(call);
        } else if (term instanceof Term.Items list && !list.tuple()) {
            return list.items().stream().map(this::value).collect(joining(", ", "[", "]"));
        }
        return TemplateText.literal(constant(term));
    }

    /** Text, a number, a Boolean, or a list or a dict of such. */
    Object constant(Term term) {
        if (term instanceof Term.Literal literal && literal.value() != null) {
            return literal.value();
        } else if (term instanceof Term.Items list && !list.tuple()) {
            return list.items().stream().map(this::constant).toList();
        } else if (term instanceof Term.Entries entries) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int i = 0; i < entries.keys().size(); i++) {
                map.put(
                        constant(entries.keys().get(i)),
                        constant(entries.values().get(i)));
            }
            return map;
        }
        throw notPlain(term.span());
    }

    DiagnosticException notPlain(Span span) {
        return refuse(span, "Velocity has no plain form of " + quote(span));
    }

    DiagnosticException refuse(Span span, String reason) {
        return new DiagnosticException(source.position(span.start()), reason + ".", "");
    }

    /** An expression, or the opening tag of a block. */
    private String quote(Span span) {
        String text = span.of(source.content());
        int end = text.startsWith("{%") ? text.indexOf("%}") + 2 : text.length();
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text.substring(0, end)), LONGEST_QUOTE);
    }
}
