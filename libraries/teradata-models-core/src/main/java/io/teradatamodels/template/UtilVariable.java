package io.teradatamodels.template;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** {@code $util}: what macros need to write values and names into SQL safely. */
public final class UtilVariable {
    /** The named arguments in a call of a Jinja macro. */
    public record Named(Map<?, ?> values) {}

    UtilVariable() {}

    public Named named(Map<?, ?> values) {
        return new Named(values);
    }

    /** A number as it is, null as NULL, and anything else as a string literal. */
    public String literal(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (BareWords.asBooleanIfSpelt(value) instanceof Boolean flag) {
            return flag ? "1" : "0";
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value instanceof Number ? value.toString() : text(value);
    }

    public String text(Object value) {
        return SqlText.literal(value.toString());
    }

    /** A string literal of at most so many characters, for a column that holds no more. */
    public String text(Object value, int most) {
        return text(StringUtils.left(value.toString(), most));
    }

    public String name(Object name) {
        return new Name(name.toString()).quoted();
    }

    public String join(Collection<?> values, String separator) {
        Sizes.checkJoin(values, separator);
        return values.stream().map(String::valueOf).collect(joining(separator));
    }

    /** Whether a list of names has one, in any case. */
    public boolean hasName(Collection<?> names, Object name) {
        return names.stream().anyMatch(other -> String.valueOf(other).equalsIgnoreCase(name.toString()));
    }

    /** A list as it is, and anything else as a list of one. */
    public List<?> list(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        return value instanceof List<?> list ? list : List.of(value);
    }

    /** Whether a map has a value for a key. {@code #if} alone would take 0 and the empty text for none. */
    public boolean has(Map<?, ?> map, String key) {
        return !BareWords.isNothing(map.get(key));
    }
}
