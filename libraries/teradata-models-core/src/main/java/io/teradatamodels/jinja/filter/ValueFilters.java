package io.teradatamodels.jinja.filter;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;
import static io.teradatamodels.jinja.Python.repr;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.JsonWriter;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.NumberOperations;
import io.teradatamodels.jinja.python.PercentFormat;
import io.teradatamodels.jinja.python.ValueOperations;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The filters on numbers, and those that take a value of any kind. */
public final class ValueFilters {
    private static final List<String> PREFIXES = List.of("k", "M", "G", "T", "P", "E", "Z", "Y");

    private ValueFilters() {}

    static @Nullable Filter find(String name) {
        return switch (name) {
            case "default", "d" -> ValueFilters::otherwise;
            case "string", "safe" -> (value, given) -> str(value);
            case "as_text", "as_bool", "as_number", "as_native" -> (value, given) -> value;
            case "is_list" -> (value, given) -> value instanceof List && !(value instanceof Tuple);
            case "attr" -> (value, given) -> Members.ownAttribute(value, given.text(0, "name"));
            case "pprint" -> (value, given) -> repr(withSortedKeys(value));
            case "tojson" ->
                (value, given) -> safeInHtml(JsonWriter.write(value, true, given.integer(0, "indent", -1)));
            case "int" -> (value, given) -> integer(value, given.get(0, "default", 0L), given.integer(1, "base", 10));
            case "float" -> (value, given) -> real(value, given.get(0, "default", 0.0));
            case "abs" -> (value, given) -> absolute(value);
            case "round" ->
                (value, given) -> round(value, given.integer(0, "precision", 0), str(given.get(1, "method", "common")));
            case "filesizeformat" ->
                (value, given) -> fileSize(NumberOperations.real(real(value, value)), given.flag(0, "binary", false));
            default -> null;
        };
    }

    private static @Nullable Object otherwise(@Nullable Object value, CallArguments given) {
        boolean missing = value instanceof Undefined || (given.flag(1, "boolean", false) && !isTrue(value));
        return missing ? given.get(0, "default_value", "") : value;
    }

    private static @Nullable Object withSortedKeys(@Nullable Object value) {
        Sizes.weigh(value);
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> sorted = new TreeMap<>(Comparisons::compare);
            map.forEach((key, item) -> sorted.put(key, withSortedKeys(item)));
            return sorted;
        }
        return value instanceof List<?> items && !(value instanceof Tuple)
                ? items.stream()
                        .<@Nullable Object>map(ValueFilters::withSortedKeys)
                        .toList()
                : value;
    }

    private static String safeInHtml(String json) {
        return json.replace("<", "\\u003c")
                .replace(">", "\\u003e")
                .replace("&", "\\u0026")
                .replace("'", "\\u0027");
    }

    public static @Nullable Object integer(@Nullable Object value, @Nullable Object otherwise, int base) {
        if (value instanceof String text) {
            Sizes.checkDigits(text.length() / 2);
            String digits = text.strip().replace("_", "");
            try {
                return Python.integer(
                        new BigInteger(base == 10 ? digits : digits.replaceFirst("(?i)^0[xob]", ""), base));
            } catch (NumberFormatException notWhole) {
                Optional<Double> real = NumberOperations.parse(text).filter(Double::isFinite);
                return real.isPresent() ? Python.integer(NumberOperations.whole(real.get())) : otherwise;
            }
        }
        return NumberOperations.isNumber(Undefined.refuse(value))
                ? Python.integer(NumberOperations.whole(value))
                : otherwise;
    }

    public static @Nullable Object real(@Nullable Object value, @Nullable Object otherwise) {
        if (value instanceof String text) {
            Optional<Double> real = NumberOperations.parse(text);
            return real.isPresent() ? real.get() : otherwise;
        }
        return NumberOperations.isNumber(Undefined.refuse(value))
                ? Double.valueOf(NumberOperations.real(value))
                : otherwise;
    }

    private static Object absolute(@Nullable Object value) {
        return value instanceof Duration time
                ? time.abs()
                : ValueOperations.apply("*", value, NumberOperations.real(value) < 0 ? -1L : 1L);
    }

    private static Object round(@Nullable Object value, int places, String method) {
        if (method.equals("common")) {
            return NumberOperations.round(value, places);
        } else if (!method.equals("ceil") && !method.equals("floor")) {
            throw error("The method of round is 'common', 'ceil' or 'floor'.");
        }
        Object scale = ValueOperations.apply("**", 10L, places);
        BigDecimal scaled = NumberOperations.exact(ValueOperations.apply("*", value, scale));
        return ValueOperations.apply(
                "/",
                scaled.setScale(0, method.equals("ceil") ? RoundingMode.CEILING : RoundingMode.FLOOR)
                        .toBigInteger(),
                scale);
    }

    private static String fileSize(double bytes, boolean binary) {
        int base = binary ? 1024 : 1000;
        if (bytes < base) {
            return bytes == 1 ? "1 Byte" : (long) bytes + " Bytes";
        }
        int power = 1;
        while (power < PREFIXES.size() && bytes >= Math.pow(base, power + 1)) {
            power++;
        }
        String prefix = PREFIXES.get(power - 1);
        return PercentFormat.format(
                "%.1f %sB",
                Tuple.of(bytes / Math.pow(base, power), binary ? prefix.toUpperCase(Locale.ROOT) + "i" : prefix));
    }
}
