package io.teradatamodels.compile.manifest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.project.Value;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Values as text to be digested, before the target and the environment are filled in. Stored states hold these digests, so a change
 * to the text of an ordinary value makes every node that has one look modified.
 */
final class WrittenValues {
    private static final Pattern LOOKS_TYPED = Pattern.compile("(?i)|null|true|false|-?(0|[1-9]\\d*)(\\.\\d+)?");

    private WrittenValues() {}

    /** Settings, for which neither the order of keys nor quotes matter. */
    static String ofSettings(Map<String, Value> values, Predicate<String> keys) {
        return lines(values, keys, Value::unrendered);
    }

    /** Values that templates get, and may loop over or write as literals. */
    static String ofData(Map<String, Value> values, Predicate<String> keys) {
        return lines(values, keys, WrittenValues::data);
    }

    private static String lines(Map<String, Value> values, Predicate<String> keys, Function<Value, String> text) {
        if (values.isEmpty()) {
            return "";
        }
        StringJoiner lines = new StringJoiner("\n");
        new TreeMap<>(values).forEach((key, value) -> {
            if (keys.test(key)) {
                lines.add(key + "=" + text.apply(value));
            }
        });
        return lines.toString();
    }

    private static String data(Value value) {
        String written = value.template();
        if (written.isEmpty() && value.isList()) {
            return value.list().stream().map(WrittenValues::member).collect(joining(", ", "[", "]"));
        }
        if (written.isEmpty() && value.isMap()) {
            return value.map().entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + member(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        boolean quotesMatter = value.content() instanceof String
                && (LOOKS_TYPED.matcher(written).matches()
                        || BareWords.of(written).isPresent()
                        || written.startsWith("["));
        return quotesMatter ? "'" + written + "'" : written;
    }

    private static String member(Value value) {
        return value.template().contains(", ") ? "'" + value.template() + "'" : data(value);
    }
}
