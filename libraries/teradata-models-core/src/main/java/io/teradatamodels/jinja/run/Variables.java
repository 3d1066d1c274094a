package io.teradatamodels.jinja.run;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.jinja.Globals;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.sql.syntax.Span;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variables of a template, a macro's call, one pass of a loop or a block. It sees those of the scopes around it. */
public final class Variables {
    private final Map<String, @Nullable Object> variables = new HashMap<>();
    private final @Nullable Variables outer;
    private final JinjaFile file;
    private final Globals globals;

    public Variables(JinjaFile file, Globals globals) {
        this(null, file, globals);
    }

    private Variables(@Nullable Variables outer, JinjaFile file, Globals globals) {
        this.outer = outer;
        this.file = file;
        this.globals = globals;
    }

    Variables inner() {
        return new Variables(this, file, globals);
    }

    @Nullable
    Object get(String name) {
        for (Variables scope = this; scope != null; scope = scope.outer) {
            Object value = scope.variables.get(name);
            if (value != null || scope.variables.containsKey(name)) {
                return value;
            }
        }
        Object value = globals.lookUp(name);
        return value instanceof Undefined ? BuiltIns.find(name).orElse(value) : value;
    }

    void set(String name, @Nullable Object value) {
        variables.put(name, value);
    }

    Collection<@Nullable Object> values() {
        return variables.values();
    }

    Position position(Span span) {
        return file.position(span.start());
    }

    /** Gives this place to each problem that has none. */
    DiagnosticException locate(DiagnosticException failure, Span span) {
        if (failure.diagnostics().stream()
                .allMatch(problem -> problem.position().isPresent())) {
            return failure;
        }
        return new DiagnosticException(failure.diagnostics().stream()
                .map(problem -> new Diagnostic(
                        problem.severity(),
                        problem.position().or(() -> Optional.of(position(span))),
                        problem.message(),
                        problem.hint()))
                .toList());
    }
}
