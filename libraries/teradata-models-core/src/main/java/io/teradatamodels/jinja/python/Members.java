package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Jinja's {@code owner.name}, {@code owner[key]} and {@code owner[from:to:step]}. No member of a Java class is ever reached. */
public final class Members {
    private Members() {}

    /** An attribute, or else the item of that name. */
    public static @Nullable Object attribute(@Nullable Object owner, String name) {
        Object found = ownAttribute(owner, name);
        return found instanceof Undefined && owner instanceof Map<?, ?> map ? Keys.get(map, name, found) : found;
    }

    /** An attribute, and never an item. */
    public static @Nullable Object ownAttribute(@Nullable Object owner, String name) {
        Undefined.refuse(owner);
        if (owner instanceof JinjaObject object) {
            Object found = object.attribute(name);
            if (!(found instanceof Undefined) || !(owner instanceof Collection || owner instanceof Map)) {
                return found;
            }
        } else if (owner instanceof Temporal || owner instanceof Duration) {
            return MomentMembers.attribute(owner, name);
        }
        JinjaFunction method = method(owner, name);
        return method == null ? Undefined.in(owner, name) : new Method(owner, name, method);
    }

    /** One of Python's methods, with the value that it was taken from. */
    public record Method(@Nullable Object owner, String name, JinjaFunction body) implements JinjaFunction {
        @Override
        public @Nullable Object call(CallArguments arguments) {
            try {
                return body.call(arguments);
            } catch (UnsupportedOperationException unchangeable) {
                throw new DiagnosticException(
                        "This value belongs to the project, so " + name + " cannot change it.",
                        "Change a copy: value.copy().");
            } catch (DateTimeException | ArithmeticException invalid) {
                throw error(name + " cannot take these values: " + invalid.getMessage() + ".");
            }
        }
    }

    @SuppressWarnings("unchecked") // A template may put any value into any list or dict.
    private static @Nullable JinjaFunction method(@Nullable Object owner, String name) {
        if (owner instanceof String text) {
            return TextMethods.find(text, name);
        } else if (owner instanceof Map) {
            return DictMethods.find((Map<@Nullable Object, @Nullable Object>) owner, name);
        } else if (owner instanceof Set) {
            return SetMethods.find((Set<@Nullable Object>) owner, name);
        } else if (owner instanceof List) {
            return ListMethods.find((List<@Nullable Object>) owner, name);
        } else if (owner instanceof Double real && name.equals("is_integer")) {
            return given -> real == Math.rint(real);
        }
        return null;
    }

    /** An item, or else the attribute of that name. */
    public static @Nullable Object item(@Nullable Object owner, @Nullable Object key) {
        Undefined.refuse(owner);
        if (owner instanceof Map<?, ?> map && Keys.has(map, key)) {
            return Keys.get(map, key, null);
        } else if (key instanceof String name) {
            Object found = owner instanceof JinjaObject object ? object.item(name) : Undefined.in(owner, name);
            return found instanceof Undefined ? ownAttribute(owner, name) : found;
        }
        List<?> items = Python.isInteger(key) ? sequence(owner) : null;
        if (items != null) {
            int index = Python.index(key);
            int place = index < 0 ? index + items.size() : index;
            if (place >= 0 && place < items.size()) {
                return items.get(place);
            }
        }
        return Undefined.in(owner, key);
    }

    private static @Nullable List<?> sequence(@Nullable Object owner) {
        if (owner instanceof List<?> items) {
            return items;
        } else if (owner instanceof String text) {
            return characters(text);
        }
        return owner instanceof JinjaObject object ? object.items().orElse(null) : null;
    }

    private static List<?> characters(String text) {
        if (Python.length(text) != text.length()) {
            return Python.list(text);
        }
        return new AbstractList<String>() {
            @Override
            public String get(int index) {
                return text.substring(index, index + 1);
            }

            @Override
            public int size() {
                return text.length();
            }
        };
    }

    public static Object slice(
            @Nullable Object whole, @Nullable Object from, @Nullable Object to, @Nullable Object step) {
        List<?> items = sequence(Undefined.refuse(whole));
        if (items == null) {
            throw error(Python.describe(whole) + " cannot be sliced.");
        }
        int stride = step == null ? 1 : Python.index(step);
        if (stride == 0) {
            throw error("The step of a slice cannot be 0.");
        }
        int size = items.size();
        int low = stride > 0 ? 0 : -1;
        int high = size + low;
        int start = place(from, size, low, stride > 0 ? low : high);
        int stop = place(to, size, low, stride > 0 ? high : low);
        if (whole instanceof String text && stride == 1 && size == text.length()) {
            return text.substring(start, Math.max(start, stop));
        }
        List<@Nullable Object> part = new ArrayList<>();
        for (long i = start; stride > 0 ? i < stop : i > stop; i += stride) {
            part.add(items.get((int) i));
        }
        if (whole instanceof String) {
            return TextMethods.join("", part);
        }
        return whole instanceof Tuple ? new Tuple(part) : part;
    }

    private static int place(@Nullable Object bound, int size, int low, int otherwise) {
        if (bound == null) {
            return otherwise;
        }
        int index = Python.index(bound);
        return Math.max(low, Math.min(size + low, index < 0 ? index + size : index));
    }
}
