package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Globals;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.library.DbtLibrary;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that the Jinja in a YAML value can read.
 *
 * @param strict whether any other name is an error. Otherwise dbt's rules hold, for names and for the types of values.
 * @param weakVars the vars that count only where no default is given
 */
record YamlGlobals(Interpolation from, boolean strict, Set<String> weakVars) implements Globals {
    static final String UNSET = "The environment variable ";

    static YamlGlobals of(Interpolation from, Value value) {
        return new YamlGlobals(from, !Language.isJinja(value.position()), Set.of());
    }

    @Override
    public @Nullable Object lookUp(String name) {
        return switch (name) {
            case "env_var" -> (JinjaFunction) this::environmentVariable;
            case "var" -> (JinjaFunction) this::variable;
            case "doc" -> (JinjaFunction) this::doc;
            case "target" ->
                strict ? (JinjaObject) key -> require("target", key, from.target()) : Target.asDbtShows(from.target());
            default -> other(name);
        };
    }

    private Object other(String name) {
        if (strict) {
            throw new DiagnosticException(
                    "Between {{ and }}, YAML takes only env_var(...), var(...), doc(...) and target.name, with Jinja's operators and filters.",
                    "A hook is a Velocity template: write $this, #ref('name') or #my_macro().");
        }
        return DbtLibrary.find(name, Instant.now()).orElseGet(() -> Undefined.named(name));
    }

    private @Nullable Object environmentVariable(CallArguments arguments) {
        String name = arguments.text(0, "var");
        if (name.startsWith(Secrets.PREFIX) && !from.secretsAllowed()) {
            throw new DiagnosticException(
                    name + " is a secret, which only profiles.yml may read.", "Use a variable of another name.");
        }
        if (from.environment().containsKey(name)) {
            return from.environment().get(name);
        }
        if (!hasDefault(arguments)) {
            throw new DiagnosticException(
                    UNSET + name + " is not set.", "Set it, or give a default: env_var('" + name + "', 'value').");
        }
        return arguments.get(1, "default", null);
    }

    private @Nullable Object variable(CallArguments arguments) {
        String name = arguments.text(0, "name");
        if (hasDefault(arguments) && (!from.vars().containsKey(name) || weakVars.contains(name))) {
            return arguments.get(1, "default", null);
        }
        Value value = require("var", name, from.vars());
        return strict ? value.asWritten() : value.asPython();
    }

    /** Two arguments are a package and its block. In our own files, the second may also be a default. */
    private @Nullable Object doc(CallArguments arguments) {
        String name = arguments.positional().stream().map(Python::str).collect(joining("."));
        if (strict && hasDefault(arguments) && !from.docs().containsKey(name)) {
            String own = from.docs().get(arguments.text(0, "name"));
            return own == null ? arguments.get(1, "default", null) : own;
        }
        return require("doc", name, from.docs());
    }

    private static boolean hasDefault(CallArguments arguments) {
        return arguments.positional().size() > 1 || arguments.named().containsKey("default");
    }

    private static <T> T require(String kind, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new DiagnosticException(
                    "There is no " + kind + " named '" + name + "'.",
                    Suggestions.hint(name, known.keySet(), "Define it."));
        }
        return found;
    }
}
