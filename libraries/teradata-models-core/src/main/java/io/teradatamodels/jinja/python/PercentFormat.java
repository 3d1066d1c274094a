package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.repr;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Python's {@code %} on text. */
public final class PercentFormat {
    private static final Pattern FIELD =
            Pattern.compile("(?s)%(?:\\(([^)]*+)\\))?([-+ #0]*+)(\\*|\\d{0,9})(?:\\.(\\*|\\d{0,4}))?[hlL]?(.?)");

    private final @Nullable Object values;
    private final Iterator<?> rest;

    private PercentFormat(@Nullable Object values) {
        this.values = values;
        this.rest = (values instanceof Tuple tuple ? tuple : Tuple.of(values)).iterator();
    }

    /** {@code values} is a tuple, a dict for fields with names, or one value. */
    public static String format(String pattern, @Nullable Object values) {
        PercentFormat format = new PercentFormat(values);
        String filled = format.fill(pattern);
        boolean mayGoUnused = values instanceof Map
                || values instanceof Undefined
                || (values instanceof List && !(values instanceof Tuple));
        if (format.rest.hasNext() && !mayGoUnused) {
            throw error("There are more values than the format has places for.");
        }
        return filled;
    }

    /** As {@link #format}, but it allows values to be left over. */
    public static String fill(String pattern, Tuple values) {
        return new PercentFormat(values).fill(pattern);
    }

    private String fill(String pattern) {
        return TextMethods.replaceAll(pattern, FIELD, this::text);
    }

    private String text(MatchResult field) {
        String type = field.group(5);
        if (type.equals("%")) {
            return "%";
        } else if (type.isEmpty() || !"sradiuoxXeEfFgGc".contains(type)) {
            throw new DiagnosticException("'" + field.group() + "' is not a format.", "For a percent sign, write %%.");
        }
        String flags = field.group(2);
        int width = amount(field.group(3));
        int precision = field.group(4) == null ? -1 : amount(field.group(4));
        Object value = field.group(1) == null ? next() : named(field.group(1));
        boolean left = flags.contains("-");
        boolean zeros = flags.contains("0") && !left && !"srac".contains(type);
        String align = left ? "<" : ">";
        String sign = flags.contains(" ") ? " " : "";
        FormatSpec specification = new FormatSpec(
                zeros ? "0" : " ",
                zeros ? "=" : align,
                flags.contains("+") ? "+" : sign,
                flags.contains("#"),
                width,
                "",
                precision,
                StringUtils.replaceChars(type, "raiu", "ssdd"));
        return specification.write(
                switch (type) {
                    case "r", "a" -> repr(value);
                    case "d", "i", "u" -> NumberOperations.whole(value);
                    case "e", "E", "f", "F", "g", "G" -> NumberOperations.real(value);
                    default -> value;
                });
    }

    private int amount(String written) {
        return written.equals("*") ? Python.index(next()) : Integer.parseInt("0" + written);
    }

    private @Nullable Object next() {
        if (!rest.hasNext()) {
            throw error("There are too few values for the format.");
        }
        return rest.next();
    }

    private @Nullable Object named(String name) {
        if (values instanceof Map<?, ?> map && map.containsKey(name)) {
            return map.get(name);
        }
        throw error("The format has no value for '" + name + "'.");
    }
}
