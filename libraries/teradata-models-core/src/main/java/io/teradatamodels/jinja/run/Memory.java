package io.teradatamodels.jinja.run;

import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.WorkBudget;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run within the limit on what it holds at once. To weigh each value whenever it is stored would be slow, so
 * this adds up what is made, and weighs what is still in use each time that comes to a quarter of the limit.
 */
final class Memory {
    private final WorkBudget budget;
    private final Deque<Object> roots = new ArrayDeque<>();
    private long made;

    Memory(WorkBudget budget) {
        this.budget = budget;
    }

    /** Counts a scope, a text that is being written or a loop's items as in use, until {@link #leave}. */
    void enter(Object root) {
        roots.push(root);
    }

    void leave() {
        roots.pop();
    }

    /** Charges for a new value, and gives it. */
    @Nullable
    Object made(@Nullable Object value) {
        grew(Sizes.surface(value));
        return value;
    }

    void grew(long weight) {
        budget.spend(weight);
        made += weight;
        if (made > Sizes.LARGEST_WEIGHT / 4) {
            made = 0;
            budget.spend(weighRoots());
        }
    }

    private long weighRoots() {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> waiting = new ArrayDeque<>(roots);
        long weight = 0;
        while (!waiting.isEmpty()) {
            Object value = waiting.pop();
            Collection<?> parts = parts(value);
            if ((value instanceof CharSequence || value instanceof BigInteger || !parts.isEmpty()) && seen.add(value)) {
                weight = Sizes.checkWeight(weight + Sizes.surface(value));
                parts.stream().filter(Objects::nonNull).forEach(waiting::push);
            }
        }
        return weight;
    }

    /** The host's own objects are not the template's doing, so they have no parts here. */
    private static Collection<?> parts(Object value) {
        if (value instanceof Variables scope) {
            return scope.values();
        } else if (value instanceof Namespace namespace) {
            return List.of(namespace.attributes());
        } else if (value instanceof Generator generator) {
            return generator.remaining();
        } else if (value instanceof JinjaObject || value instanceof Sizes.Fetched) {
            return List.of();
        } else if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> both = Python.list(map);
            both.addAll(map.values());
            return both;
        }
        return value instanceof Collection<?> items ? items : List.of();
    }
}
