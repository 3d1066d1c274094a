package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.repr;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Python's {@code str.format}. */
public final class BraceFormat {
    private static final Pattern FIELD = Pattern.compile(
            "\\{\\{|}}|\\{([^{}.\\[!:]*+)([^{}!:]*+)(?:!([rsa]))?(?::((?:[^{}]++|\\{[^{}]*+})*+))?}|[{}]");
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[]+)|\\[([^]]*)]");

    private final List<?> positional;
    private final Map<?, ?> named;
    private int used;

    private BraceFormat(List<?> positional, Map<?, ?> named) {
        this.positional = positional;
        this.named = named;
    }

    public static String format(String pattern, List<?> positional, Map<?, ?> named) {
        return new BraceFormat(positional, named).fill(pattern);
    }

    private String fill(String pattern) {
        return TextMethods.replaceAll(pattern, FIELD, this::text);
    }

    private String text(MatchResult field) {
        if (field.group().length() == 1) {
            throw new DiagnosticException(
                    "The format has a " + field.group() + " without its partner.", "For a brace, write two.");
        } else if (field.group(1) == null) {
            return field.group().substring(1);
        }
        Object value = argument(field.group(1));
        for (Matcher step = STEP.matcher(field.group(2)); step.find(); ) {
            value = step.group(1) == null
                    ? Members.item(value, key(step.group(2)))
                    : Members.attribute(value, step.group(1));
        }
        if (field.group(3) != null) {
            value = field.group(3).equals("s") ? str(value) : repr(value);
        }
        return FormatSpec.format(value, field.group(4) == null ? "" : fill(field.group(4)));
    }

    private static Object key(String written) {
        return StringUtils.isNumeric(written) && written.length() < 10 ? Integer.valueOf(written) : written;
    }

    private @Nullable Object argument(String name) {
        Object key = name.isEmpty() ? Integer.valueOf(used++) : key(name);
        if (key instanceof Integer index && index < positional.size()) {
            return positional.get(index);
        } else if (named.containsKey(name)) {
            return named.get(name);
        }
        throw error("The format has no value for {" + key + "}.");
    }
}
