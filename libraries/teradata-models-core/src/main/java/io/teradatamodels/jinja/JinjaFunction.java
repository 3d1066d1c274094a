package io.teradatamodels.jinja;

import org.jspecify.annotations.Nullable;

/** A value that a template can call. */
@FunctionalInterface
public interface JinjaFunction {
    @Nullable
    Object call(CallArguments arguments);
}
