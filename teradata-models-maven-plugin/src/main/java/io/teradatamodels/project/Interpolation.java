package io.teradatamodels.project;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fills in what dbt allows in a YAML value: {@code {{ env_var('X', 'default') }}}, {@code var}, {@code doc} and {@code target}. */
record Interpolation(
        Map<String, String> environment,
        Map<String, @Nullable Object> vars,
        Map<String, String> docs,
        Map<String, Object> target,
        boolean secretsAllowed) {
    private static final Pattern BLOCK = Pattern.compile("\\{\\{\\s*(.*?)\\s*}}", Pattern.DOTALL);
    private static final String ARGUMENT = "('[^']*'|\"[^\"]*\"|[\\w.-]+)";
    private static final Pattern CALL = Pattern.compile("(?:(env_var|var|doc)\\(\\s*" + ARGUMENT + "\\s*(?:,\\s*"
            + ARGUMENT + "\\s*)?\\)|target\\.(\\w+))((?:\\s*\\|\\s*\\w+)*)");

    Value apply(Value value) {
        if (value.isList()) {
            return value.holding(value.list().stream().map(this::apply).toList());
        }
        if (value.isMap()) {
            Map<String, Value> entries = value.map();
            entries.replaceAll((key, entry) -> apply(entry));
            return value.holding(entries);
        }
        if (!value.written().contains("{{")) {
            return value;
        }
        Matcher blocks = BLOCK.matcher(value.written());
        boolean whole = value.written().lastIndexOf("{{") == 0 && blocks.matches();
        Value filled = Value.of(
                value.position(),
                whole
                        ? evaluate(value, blocks.group(1))
                        : blocks.replaceAll(
                                block -> Matcher.quoteReplacement(String.valueOf(evaluate(value, block.group(1))))));
        return new Value(value.position(), value.keyPosition(), filled.content(), filled.written(), value.template());
    }

    private @Nullable Object evaluate(Value value, String expression) {
        Matcher call = CALL.matcher(expression);
        if (!call.matches()) {
            throw new DiagnosticException(
                    value.position(),
                    "Between {{ and }}, YAML takes only env_var(...), var(...), doc(...) and target.name.",
                    "A hook is a Velocity template: write $this, #ref('name') or #my_macro().");
        }
        String function = requireNonNullElse(call.group(1), "target");
        String name = call.group(1) == null ? call.group(4) : unquoted(call.group(2));
        Map<String, ?> known = switch (function) {
            case "env_var" -> environment;
            case "var" -> vars;
            case "doc" -> docs;
            default -> target;
        };
        if (function.equals("env_var") && name.startsWith(Secrets.PREFIX) && !secretsAllowed) {
            throw new DiagnosticException(
                    value.position(),
                    name + " is a secret, which only profiles.yml may read.",
                    "Use a variable of another name.");
        }
        if (!known.containsKey(name) && call.group(3) == null) {
            throw function.equals("env_var")
                    ? new DiagnosticException(
                            value.position(),
                            "The environment variable " + name + " is not set.",
                            "Set it, or give a default: env_var('" + name + "', 'value').")
                    : new DiagnosticException(
                            value.position(),
                            "There is no " + function + " named '" + name + "'.",
                            Suggestions.hint(name, known.keySet(), "Define it."));
        }
        Object result = known.containsKey(name)
                ? known.get(name)
                : call.group(3).matches("['\"].*")
                        ? unquoted(call.group(3))
                        : YamlReader.read(new SourceText(value.position(), call.group(3)))
                                .plain();
        for (String filter : StringUtils.split(call.group(5), "| \t")) {
            String text = String.valueOf(result);
            result = switch (filter) {
                case "as_number", "as_bool", "as_native", "int" ->
                    YamlReader.read(new SourceText(value.position(), text)).plain();
                case "as_text", "string" -> text;
                case "lower" -> text.toLowerCase(Locale.ROOT);
                case "upper" -> text.toUpperCase(Locale.ROOT);
                default ->
                    throw new DiagnosticException(
                            value.position(),
                            "There is no filter '" + filter + "'.",
                            "Use as_number, as_bool, as_text, lower or upper.");
            };
        }
        return result;
    }

    private static String unquoted(String argument) {
        return argument.matches("(?s)['\"].*") ? argument.substring(1, argument.length() - 1) : argument;
    }
}
