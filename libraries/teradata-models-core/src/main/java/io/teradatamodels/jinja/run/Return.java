package io.teradatamodels.jinja.run;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.PassesThrough;
import io.teradatamodels.diagnostic.Position;
import org.jspecify.annotations.Nullable;

/** dbt's {@code return(value)}, on its way to the macro that it ends. */
final class Return extends PassesThrough {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Object value;
    private final transient Position position;

    Return(@Nullable Object value, Position position) {
        super("return", null);
        this.value = value;
        this.position = position;
    }

    @Nullable
    Object value() {
        return value;
    }

    DiagnosticException outsideMacro() {
        return new DiagnosticException(position, "return ends a macro, and this is not in one.", "");
    }
}
