package io.teradatamodels.project;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.jinja.BareWords;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value of YAML or of {@code #config}, which remembers where it was written. Each accessor fails there if the value
 * is of another kind.
 *
 * @param position where it starts; for the value of a key, {@code keyPosition} is where the key does
 * @param content null, a Boolean, a Number, a String, a list of values or a map of them
 * @param written a scalar's own spelling, so that {@code 007} stays that as text
 * @param template a scalar's spelling before the environment, vars and the target were filled in
 */
public record Value(
        Position position, Position keyPosition, @Nullable Object content, String written, String template) {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("(?!-[0.]+$)-?(0|[1-9]\\d*)(\\.\\d+)?");

    /** BigDecimal would print 0.0000001 with an exponent, which makes it a FLOAT in SQL. */
    public static final class WrittenDecimal extends BigDecimal {
        private static final long serialVersionUID = 1;

        private WrittenDecimal(String written) {
            super(written);
        }

        @Override
        public String toString() {
            return toPlainString();
        }
    }

    public Value(Position position, Position keyPosition, @Nullable Object content, String written) {
        this(position, keyPosition, content, written, written);
    }

    /** The value as text that is the same on every target, whatever the order of its keys. */
    public String unrendered() {
        if (!template.isEmpty() || content == null) {
            return template;
        }
        Map<String, String> entries = new TreeMap<>();
        if (isMap()) {
            map().forEach((key, value) -> entries.put(key, value.unrendered()));
        }
        return isList() ? list().stream().map(Value::unrendered).toList().toString() : entries.toString();
    }

    public static Value of(Position position, @Nullable Object plain) {
        Object content = plain;
        if (plain instanceof Map<?, ?> map) {
            Map<String, Value> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(String.valueOf(key), of(position, value)));
            content = entries;
        } else if (plain instanceof Collection<?> list) {
            content = list.stream().map(element -> of(position, element)).toList();
        } else if (plain != null && !(plain instanceof Boolean) && !(plain instanceof Number)) {
            content = plain.toString();
        }
        return new Value(
                position,
                position,
                content,
                content instanceof Map || content instanceof List || content == null ? "" : content.toString());
    }

    /** Another list or map, at this value's place. */
    public Value holding(Object other) {
        return new Value(position, keyPosition, other, "");
    }

    public boolean isMap() {
        return content instanceof Map;
    }

    public boolean isList() {
        return content instanceof List;
    }

    public String text() {
        if (isMap() || isList()) {
            throw wrong("text");
        }
        return content == null ? "" : written;
    }

    public SourceText source() {
        return new SourceText(position, text());
    }

    public boolean flag() {
        if (content instanceof Boolean flag) {
            return flag;
        }
        if (!written.matches("(?i)true|false|on|off|yes|no")) {
            throw wrong("true or false");
        }
        return written.matches("(?i)true|on|yes");
    }

    public int count() {
        if (!written.matches("\\d{1,9}")) {
            throw wrong("a whole number");
        }
        return Integer.parseInt(written);
    }

    public Charset charset() {
        try {
            return Charset.forName(text());
        } catch (IllegalArgumentException unknown) {
            throw new DiagnosticException(
                    position,
                    "There is no such encoding.",
                    "Write UTF-8, windows-1252, ISO-8859-1 or another of Java's names.");
        }
    }

    /** The elements. A single value is a list of one. */
    @SuppressWarnings("unchecked") // A list's elements are always values.
    public List<Value> list() {
        if (content instanceof List<?> list) {
            return List.copyOf((List<Value>) list);
        }
        return content == null ? List.of() : List.of(this);
    }

    public List<String> texts() {
        return list().stream().map(Value::text).toList();
    }

    public Map<String, Value> map() {
        Map<String, Value> copy = new LinkedHashMap<>();
        entries().forEach((key, value) -> copy.put((String) key, (Value) value));
        return copy;
    }

    private Map<?, ?> entries() {
        if (content instanceof Map<?, ?> map) {
            return map;
        }
        if (content != null) {
            throw wrong("keys with values, as in 'name: value'");
        }
        return Map.of();
    }

    /** The value of a key, unless it is absent or null. */
    public Optional<Value> get(String key) {
        return entries().get(key) instanceof Value value && value.content != null
                ? Optional.of(value)
                : Optional.empty();
    }

    public Value require(String key) {
        return get(key).orElseThrow(() ->
                new DiagnosticException(position, "This needs a '" + key + "'.", "Add '" + key + ": ...'."));
    }

    public String text(String key) {
        return get(key).map(Value::text).orElse("");
    }

    public List<Value> list(String key) {
        return get(key).map(Value::list).orElse(List.of());
    }

    public Map<String, Value> map(String key) {
        return get(key).map(Value::map).orElse(Map.of());
    }

    /** The value as plain Java, with the types that YAML gives it. */
    public @Nullable Object plain() {
        if (isMap()) {
            return plainMap();
        }
        if (isList()) {
            return list().stream().map(Value::plain).collect(toCollection(ArrayList::new));
        }
        return content;
    }

    public Map<String, @Nullable Object> plainMap() {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        map().forEach((key, value) -> entries.put(key, value.plain()));
        return entries;
    }

    /**
     * The value as a var or an argument, which ends up in SQL. It is a number or a Boolean only if that prints as it was
     * written, so {@code NO}, {@code 1e3}, {@code 0x1F} and {@code +47} are text.
     */
    public @Nullable Object asWritten() {
        if (isMap()) {
            return mapAsWritten();
        }
        if (isList()) {
            return list().stream().map(Value::asWritten).collect(toCollection(ArrayList::new));
        }
        if (content instanceof String) {
            return content;
        }
        if (content instanceof Number && PLAIN_NUMBER.matcher(written).matches()) {
            return written.contains(".") ? new WrittenDecimal(written) : content;
        }
        Optional<String> word = BareWords.of(written);
        if (word.isPresent()) {
            return word.get();
        }
        return content == null || content instanceof Boolean ? content : written;
    }

    /** The value as dbt reads it, where a number with a point is a float. It is a copy, which a template may change. */
    public @Nullable Object asPython() {
        if (isMap()) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            map().forEach((key, value) -> entries.put(key, value.asPython()));
            return entries;
        }
        if (isList()) {
            return list().stream().map(Value::asPython).collect(toCollection(ArrayList::new));
        }
        if (content instanceof BigDecimal number) {
            return written.contains(".") ? (Object) number.doubleValue() : written;
        }
        return content;
    }

    public Map<String, @Nullable Object> mapAsWritten() {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        map().forEach((key, value) -> entries.put(key, value.asWritten()));
        return entries;
    }

    public void allowKeys(Collection<String> known, Problems problems) {
        map().forEach((key, value) -> {
            if (known.contains(key)) {
                return;
            }
            if (Language.isJinja(position)) {
                problems.warning(
                        Topic.NO_EFFECT,
                        value.keyPosition,
                        "'" + key + "' has no effect here.",
                        Suggestions.hint(key, known, ""));
            } else {
                problems.error(
                        value.keyPosition,
                        "Unknown key '" + key + "'.",
                        Suggestions.hint(
                                key, known, "The keys here are " + String.join(", ", new TreeSet<>(known)) + "."));
            }
        });
    }

    /** One of some words, in any case. */
    public String choice(List<String> choices) {
        return choices.stream()
                .filter(text()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new DiagnosticException(
                        position,
                        "'" + written + "' is not a choice here.",
                        Suggestions.hint(written, choices, "Choose one of " + String.join(", ", choices) + ".")));
    }

    private DiagnosticException wrong(String wanted) {
        return new DiagnosticException(
                position, "Expected " + wanted + " here.", "Check the value and its indentation.");
    }
}
