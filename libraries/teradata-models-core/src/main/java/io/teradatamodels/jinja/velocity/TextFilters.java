package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.bounded;
import static io.teradatamodels.jinja.velocity.Operators.decimal;
import static io.teradatamodels.jinja.velocity.Operators.list;
import static io.teradatamodels.jinja.velocity.Operators.string;
import static io.teradatamodels.jinja.velocity.Operators.times;

import io.teradatamodels.jinja.library.Regex;
import io.teradatamodels.jinja.python.BraceFormat;
import io.teradatamodels.jinja.python.TextMethods;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Jinja's filters, and Python's methods, on text. */
public final class TextFilters {

    private TextFilters() {}

    public static String lower(@Nullable Object text) {
        return string(text).toLowerCase(Locale.ROOT);
    }

    public static String upper(@Nullable Object text) {
        return string(text).toUpperCase(Locale.ROOT);
    }

    public static String capitalize(@Nullable Object text) {
        return TextMethods.capitalize(string(text));
    }

    public static String title(@Nullable Object text) {
        return WordUtils.capitalizeFully(string(text), ' ', '-', '(', '[');
    }

    public static String trim(@Nullable Object text) {
        return string(text).strip();
    }

    public static String trim(@Nullable Object text, @Nullable Object characters) {
        return StringUtils.strip(string(text), string(characters));
    }

    public static String lstrip(@Nullable Object text) {
        return string(text).stripLeading();
    }

    public static String lstrip(@Nullable Object text, @Nullable Object characters) {
        return StringUtils.stripStart(string(text), string(characters));
    }

    public static String rstrip(@Nullable Object text) {
        return string(text).stripTrailing();
    }

    public static String rstrip(@Nullable Object text, @Nullable Object characters) {
        return StringUtils.stripEnd(string(text), string(characters));
    }

    public static String replace(@Nullable Object text, @Nullable Object old, @Nullable Object fresh) {
        return replace(text, old, fresh, -1);
    }

    public static String replace(
            @Nullable Object text, @Nullable Object old, @Nullable Object fresh, @Nullable Object count) {
        return TextMethods.replace(
                string(text), string(old), string(fresh), decimal(count).intValue());
    }

    public static List<String> split(@Nullable Object text) {
        return TextMethods.split(string(text), null, -1);
    }

    public static List<String> split(@Nullable Object text, @Nullable Object separator) {
        return split(text, separator, -1);
    }

    public static List<String> split(@Nullable Object text, @Nullable Object separator, @Nullable Object most) {
        return TextMethods.split(string(text), separator, decimal(most).intValue());
    }

    public static List<String> splitlines(@Nullable Object text) {
        return TextMethods.lines(string(text), false);
    }

    public static boolean startswith(@Nullable Object text, @Nullable Object start) {
        return (start instanceof String one ? List.of(one) : list(start))
                .stream().map(Operators::string).anyMatch(string(text)::startsWith);
    }

    public static boolean endswith(@Nullable Object text, @Nullable Object end) {
        return (end instanceof String one ? List.of(one) : list(end))
                .stream().map(Operators::string).anyMatch(string(text)::endsWith);
    }

    public static int find(@Nullable Object text, @Nullable Object part) {
        return string(text).indexOf(string(part));
    }

    public static boolean isdigit(@Nullable Object text) {
        return StringUtils.isNumeric(string(text));
    }

    public static String zfill(@Nullable Object text, @Nullable Object width) {
        return TextMethods.zeroFill(string(text), bounded(decimal(width).longValue(), 1));
    }

    public static String indent(@Nullable Object text) {
        return indent(text, 4);
    }

    public static String indent(@Nullable Object text, @Nullable Object width) {
        return replace(text, "\n", "\n" + times(" ", width));
    }

    /** Python's {@code 'a {} {name}'.format(...)}. */
    public static String fill(@Nullable Object pattern, List<?> values, Map<?, ?> named) {
        return BraceFormat.format(string(pattern), values, named);
    }

    /** Python's {@code re.sub}. */
    public static String substitute(@Nullable Object pattern, @Nullable Object fresh, @Nullable Object text) {
        return Regex.substitute(string(pattern), string(fresh), string(text));
    }
}
