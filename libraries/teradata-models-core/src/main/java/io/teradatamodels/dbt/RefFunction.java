package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.project.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code ref} or {@code source}. Packages also reach the project's settings through its {@code config}. */
record RefFunction(DbtHost host, RelationSlots slots, boolean source) implements JinjaFunction, JinjaObject {
    @Override
    public DbtRelation call(CallArguments arguments) {
        List<@Nullable Object> given = new ArrayList<>(arguments.positional());
        Stream.of("source_name", "table_name")
                .filter(arguments.named()::containsKey)
                .forEach(key -> given.add(arguments.named().get(key)));
        Stream.of("v", "version")
                .map(arguments.named()::get)
                .filter(Objects::nonNull)
                .forEach(version -> given.add(Map.of("v", version)));
        return slots.of(host.refer(Reference.of(source, given).orElseThrow(() -> misuse(given)), arguments.position()));
    }

    private DiagnosticException misuse(List<@Nullable Object> given) {
        if (source) {
            return new DiagnosticException(
                    "A source takes two names, and was given " + Python.repr(given) + ".",
                    "Write source('source', 'table').");
        }
        return new DiagnosticException(
                "A ref takes a name, and was given " + Python.repr(given) + ".",
                "Write ref('model'), ref('package', 'model') or ref('model', v=2).");
    }

    @Override
    public Object attribute(String name) {
        return name.equals("config") ? new RunVariables(host).settings() : Undefined.named(name);
    }
}
