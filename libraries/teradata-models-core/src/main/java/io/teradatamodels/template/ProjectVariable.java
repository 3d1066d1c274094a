package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code $project}: relations as values, for the arguments of macros. */
public final class ProjectVariable {
    private final TemplateHost host;

    ProjectVariable(TemplateHost host) {
        this.host = host;
    }

    public Object ref(Object... arguments) {
        return relation(false, Arrays.asList(arguments));
    }

    public Object source(Object... arguments) {
        return relation(true, Arrays.asList(arguments));
    }

    Object relation(boolean source, List<?> arguments) {
        return host.relation(Reference.of(source, arguments)
                .orElseThrow(() -> source
                        ? new DiagnosticException(
                                "A source takes two names in quotes.", "Write #source('source', 'table').")
                        : new DiagnosticException(
                                "A ref takes a name in quotes.",
                                "Write #ref('model'), #ref('project', 'model') or #ref('model', {'v': 2}).")));
    }

    /** A var as a value. Unlike in {@code $vars}, the text "false" stays text. */
    public @Nullable Object var(String name) {
        if (!host.vars().containsKey(name)) {
            throw new DiagnosticException(
                    "The var '" + name + "' has no value.",
                    Suggestions.hint(
                            name,
                            host.vars().keySet(),
                            "Set it under 'vars' in project.yml or in teradata.vars, or give a default."));
        }
        return host.vars().get(name);
    }

    public @Nullable Object var(String name, @Nullable Object otherwise) {
        return host.vars().getOrDefault(name, otherwise);
    }

    public String env(String name) {
        return Optional.ofNullable(host.environment().get(name))
                .orElseThrow(() -> new DiagnosticException(
                        "The environment variable " + name + " is not set, or is a secret.",
                        "Set it, or give a default."));
    }

    public @Nullable Object env(String name, @Nullable Object otherwise) {
        return host.environment().containsKey(name) ? env(name) : otherwise;
    }

    public boolean hashesAsDbt() {
        return host.hashesAsDbt();
    }

    public String database(String written) {
        return host.database(written);
    }
}
