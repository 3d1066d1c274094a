package io.teradatamodels.sql.procedure.check;

import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The names that a step can use. A block or a loop works on a copy. */
final class Visible {
    final Map<Name, Scalar> variables = new HashMap<>();
    final Set<Name> assignable = new HashSet<>();
    final Set<Name> conditions = new HashSet<>();

    /** Each cursor, with the number of its columns if that is known. */
    final Map<Name, OptionalInt> cursors = new HashMap<>();

    final Set<Name> labels = new HashSet<>();
    final Set<Name> loops = new HashSet<>();

    Visible copy() {
        Visible copy = new Visible();
        copy.variables.putAll(variables);
        copy.assignable.addAll(assignable);
        copy.conditions.addAll(conditions);
        copy.cursors.putAll(cursors);
        copy.labels.addAll(labels);
        copy.loops.addAll(loops);
        return copy;
    }

    Visible insideLoop(Optional<Identifier> label) {
        Visible inside = copy();
        label.map(Identifier::name).ifPresent(name -> {
            inside.labels.add(name);
            inside.loops.add(name);
        });
        return inside;
    }

    void declare(Name name, Scalar value, boolean mayBeAssigned) {
        variables.put(name, value);
        if (mayBeAssigned) {
            assignable.add(name);
        }
    }
}
