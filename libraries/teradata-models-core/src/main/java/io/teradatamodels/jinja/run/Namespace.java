package io.teradatamodels.jinja.run;

import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jinja's {@code namespace()}: the one kind of value whose attributes {@code set} can change. */
final class Namespace implements JinjaObject {
    private final Map<@Nullable Object, @Nullable Object> attributes;

    Namespace(Map<@Nullable Object, @Nullable Object> attributes) {
        this.attributes = attributes;
    }

    Map<@Nullable Object, @Nullable Object> attributes() {
        return attributes;
    }

    @Override
    public @Nullable Object attribute(String name) {
        return attributes.containsKey(name) ? attributes.get(name) : Undefined.in(this, name);
    }

    @Override
    public String toString() {
        return "<Namespace " + Python.repr(attributes) + ">";
    }
}
