package io.teradatamodels.jinja.filter;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.jinja.CallArguments;
import org.jspecify.annotations.Nullable;

/** What stands after a bar, or after {@code is}. */
@FunctionalInterface
public interface Filter {
    @Nullable
    Object apply(@Nullable Object value, CallArguments arguments);

    static Filter named(String name) {
        Filter filter = find(name);
        if (filter == null) {
            throw error("There is no filter '" + name + "'.");
        }
        return filter;
    }

    static @Nullable Filter find(String name) {
        Filter filter = ValueFilters.find(name);
        filter = filter == null ? StringFilters.find(name) : filter;
        return filter == null ? SequenceFilters.find(name) : filter;
    }
}
