package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Python's {@code json.dumps}, to the character, since templates hash its text and put it into SQL. */
public final class JsonWriter {
    private final StringBuilder out = new StringBuilder();
    private final boolean sortsKeys;
    private final int indent;

    private final boolean lenient;

    private JsonWriter(boolean sortsKeys, int indent, boolean lenient) {
        this.lenient = lenient;
        this.sortsKeys = sortsKeys;
        this.indent = indent;
    }

    /** With a negative indent, the text is one line. */
    public static String write(@Nullable Object value, boolean sortsKeys, int indent) {
        return new JsonWriter(sortsKeys, indent, false).text(value);
    }

    /** As Velocity's {@code $jinja.tojson} writes: letters of every alphabet as they are, and any other object as its text. */
    public static String writeAnything(@Nullable Object value) {
        return new JsonWriter(false, -1, true).text(value);
    }

    private String text(@Nullable Object value) {
        value(value, 0);
        return out.toString();
    }

    private void value(@Nullable Object value, int depth) {
        Sizes.checkDepth(depth);
        if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> keys = Python.list(map);
            if (sortsKeys) {
                keys.sort(Comparisons::compare);
            }
            members('{', keys, '}', depth, key -> {
                quote(key instanceof String text ? text : write(key, false, -1));
                out.append(": ");
                value(map.get(key), depth + 1);
            });
        } else if (value instanceof Collection) {
            members('[', Python.list(value), ']', depth, item -> value(item, depth + 1));
        } else if (value == null || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof Number) {
            out.append(str(value).replace("inf", "Infinity").replace("nan", "NaN"));
        } else if (value instanceof String || value instanceof Temporal || lenient) {
            quote(str(value));
        } else {
            throw error(Python.describe(Undefined.refuse(value)) + " cannot be written as JSON.");
        }
        Sizes.checkText(out.length());
    }

    private void members(char opener, List<?> members, char closer, int depth, Consumer<@Nullable Object> write) {
        out.append(opener);
        for (int i = 0; i < members.size(); i++) {
            if (i > 0) {
                out.append(indent < 0 ? ", " : ",");
            }
            startLine(depth + 1);
            write.accept(members.get(i));
        }
        if (!members.isEmpty()) {
            startLine(depth);
        }
        out.append(closer);
    }

    private void startLine(int depth) {
        if (indent >= 0) {
            out.append('\n').append(" ".repeat((int) Sizes.checkText((long) indent * depth)));
        }
    }

    private void quote(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            int escape = "\"\\\n\r\t\b\f".indexOf(character);
            if (escape >= 0) {
                out.append('\\').append("\"\\nrtbf".charAt(escape));
            } else if (character < ' ' || (character > '~' && !lenient)) {
                out.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                out.append(character);
            }
        }
        out.append('"');
    }
}
