package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.project.Value;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code var}. As in dbt, a var that is text may itself hold Jinja, such as a ref.
 *
 * @param asker the project whose vars these are
 */
record VarFunction(DbtHost host, String asker, Function<SourceText, String> render)
        implements JinjaObject, JinjaFunction {
    @Override
    public @Nullable Object call(CallArguments arguments) {
        String name = arguments.text(0, "var_name");
        if (host.varOverrides().containsKey(name)) {
            return BareWords.asBooleanIfSpelt(host.varOverrides().get(name));
        }
        Value value = vars().get(name);
        if (value != null) {
            boolean hasJinja = !value.template().equals(value.written()) || value.content() instanceof String;
            return hasJinja ? render.apply(new SourceText(value.position(), value.template())) : value.asPython();
        }
        if (arguments.positional().size() > 1 || arguments.named().containsKey("default")) {
            return arguments.get(1, "default", null);
        }
        // dbt lets the first pass go on, so that a node which the missing var would disable, or which is not selected,
        // stops no run.
        if (!host.executes()) {
            return null;
        }
        throw new DiagnosticException(
                "The var '" + name + "' has no value.",
                Suggestions.hint(
                        name,
                        vars().keySet(),
                        "Set it under 'vars' in dbt_project.yml or in teradata.vars, or give a default."));
    }

    @Override
    public Object attribute(String name) {
        if (!name.equals("has_var")) {
            return Undefined.named(name);
        }
        return (JinjaFunction) arguments -> vars().containsKey(arguments.text(0, "var_name"))
                || host.varOverrides().containsKey(arguments.text(0, "var_name"));
    }

    private Map<String, Value> vars() {
        return host.project().declarations(asker).writtenVars();
    }
}
