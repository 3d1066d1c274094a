package io.teradatamodels.jinja;

import org.jspecify.annotations.Nullable;

/** The names that a template is given. They come after its own variables, and before Jinja's built-in functions. */
@FunctionalInterface
public interface Globals {
    /** An {@link Undefined} if the name is unknown. */
    @Nullable
    Object lookUp(String name);
}
