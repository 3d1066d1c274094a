package io.teradatamodels.jinja;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value with attributes. Its {@code toString} is Python's {@code str}, and its {@code equals} is {@code ==}. */
public interface JinjaObject {
    /** An {@link Undefined} if it has none of this name. {@code value['name']} falls back to it. */
    @Nullable
    Object attribute(String name);

    /** What iteration, {@code length}, {@code in} and an index see. */
    default Optional<List<@Nullable Object>> items() {
        return Optional.empty();
    }

    /** {@code value['name']}, for an object whose items may be named like its methods. */
    default @Nullable Object item(String name) {
        return attribute(name);
    }

    /** What {@code is mapping} says of it. */
    default boolean isMapping() {
        return false;
    }

    /** How it prints inside a list or a dict. */
    default String repr() {
        return toString();
    }
}
