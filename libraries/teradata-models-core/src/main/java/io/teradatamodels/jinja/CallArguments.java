package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a call passes, and where it stands. */
public record CallArguments(List<@Nullable Object> positional, Map<String, @Nullable Object> named, Position position) {
    /** The argument that is given at this place or by this name. */
    public @Nullable Object get(int index, String name, @Nullable Object otherwise) {
        if (index < positional.size()) {
            return positional.get(index);
        }
        return named.containsKey(name) ? named.get(name) : otherwise;
    }

    public boolean has(int index, String name) {
        return index < positional.size() || named.containsKey(name);
    }

    public @Nullable Object require(int index, String name) {
        if (!has(index, name)) {
            throw new DiagnosticException(position, "This call needs the argument '" + name + "'.", "");
        }
        return get(index, name, null);
    }

    public String text(int index, String name) {
        return Python.str(require(index, name));
    }

    public boolean flag(int index, String name, boolean otherwise) {
        return Python.isTrue(get(index, name, otherwise));
    }

    /** A whole number, for which None also means the default. */
    public int integer(int index, String name, int otherwise) {
        Object value = get(index, name, null);
        return value == null ? otherwise : Python.index(value);
    }

    /** These arguments without the first few that are given by place. */
    public CallArguments after(int count) {
        return new CallArguments(
                positional.subList(Math.min(count, positional.size()), positional.size()), named, position);
    }

    /** Other arguments, for a call that this call makes. */
    public CallArguments of(@Nullable Object... values) {
        return new CallArguments(Arrays.asList(values), Map.of(), position);
    }
}
