package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Reference;
import java.util.Arrays;
import java.util.List;

/** {@code $project}: relations as values, for the arguments of macros. */
public final class ProjectVariable {
    private final Host host;

    ProjectVariable(Host host) {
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

    public String database(String written) {
        return host.database(written);
    }
}
