package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.types.RelationName;
import java.util.Locale;
import java.util.Optional;

/** What a routine is, for the message to someone who uses it as something else. */
public enum RoutineKind {
    PROCEDURE("Run it with CALL, in a script, a hook or another procedure."),
    MACRO("Run it with EXEC, in a script or a hook."),
    FUNCTION("Use it in an expression, with its arguments in parentheses.");

    private final String usage;

    RoutineKind(String usage) {
        this.usage = usage;
    }

    public static Optional<RoutineKind> of(Catalog catalog, RelationName name) {
        return catalog.routine(name)
                .map(routine -> routine instanceof Definition.CreateMacro ? MACRO : PROCEDURE)
                .or(() -> catalog.function(name).map(function -> FUNCTION));
    }

    public String isNot(ObjectName name, String wanted) {
        return name.name().text() + " is a " + name().toLowerCase(Locale.ROOT) + ", not " + wanted + ".";
    }

    public String usage() {
        return usage;
    }
}
