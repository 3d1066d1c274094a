package io.teradatamodels.jinja.library;

import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Members;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A module, or another object that is no more than its attributes. {@code members} gives null for a name that it lacks. */
record Attributes(String name, Function<String, @Nullable Object> members) implements JinjaObject {
    @Override
    public Object attribute(String attribute) {
        Object member = members.apply(attribute);
        if (member instanceof JinjaFunction function && !(member instanceof JinjaObject)) {
            return new Members.Method(this, attribute, function);
        }
        return member == null ? Undefined.named(name + "." + attribute) : member;
    }

    @Override
    public String toString() {
        return "<" + name + ">";
    }
}
