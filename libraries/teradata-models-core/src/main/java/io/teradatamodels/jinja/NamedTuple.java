package io.teradatamodels.jinja;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuple whose items are also its attributes. */
public final class NamedTuple extends Tuple implements JinjaObject {
    private final List<String> names;

    public NamedTuple(List<String> names, List<? extends @Nullable Object> values) {
        super(values);
        this.names = names;
    }

    @Override
    public @Nullable Object attribute(String name) {
        return names.contains(name) ? get(names.indexOf(name)) : Undefined.in(this, name);
    }
}
