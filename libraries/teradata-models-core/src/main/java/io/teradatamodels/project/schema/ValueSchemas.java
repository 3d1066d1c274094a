package io.teradatamodels.project.schema;

import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Key;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The JSON Schema of each type of value. A schema takes whatever the readers take, so that an editor never marks what
 * builds: any value may be left empty or be filled in by {@code {{ }}}, and choices are in any case.
 */
final class ValueSchemas {
    private static final Map<String, Object> TEXT = Map.of("type", List.of("string", "number", "boolean"));
    private static final Map<String, Object> MAP = Map.of("type", "object");
    private static final Map<String, Object> FLAG =
            anyOf(Map.of("type", "boolean"), inAnyCase(List.of("true", "false", "on", "off", "yes", "no")));
    private static final Map<String, Object> COUNT =
            anyOf(Map.of("type", "integer", "minimum", 0), matching("^[0-9]+$"));

    private ValueSchemas() {}

    static Map<String, Object> of(Key key) {
        return described(key, shape(key));
    }

    /** A key whose value has a schema of its own. */
    static Map<String, Object> described(Key key, Map<String, Object> shape) {
        Map<String, Object> schema = new LinkedHashMap<>();
        String meaning = key.meaning().replaceAll("\\[([^]]+)]\\([^)]+\\)", "$1") + ".";
        schema.put("description", key.standard().isEmpty() ? meaning : meaning + " Default: " + key.standard() + ".");
        if (key.type() == Key.Type.FLAG && key.standard().matches("true|false")) {
            schema.put("default", Boolean.parseBoolean(key.standard()));
        } else if (key.standard().matches("\\d+")) {
            schema.put("default", Integer.parseInt(key.standard()));
        } else if (key.words().contains(key.standard()) || key.standard().matches("view|UTF-?8|local")) {
            schema.put("default", key.standard());
        }
        schema.putAll(lenient(shape));
        return schema;
    }

    static Map<String, Object> lenient(Map<String, Object> shape) {
        return anyOf(shape, Map.of("$ref", "#/definitions/unfilled"));
    }

    /** What {@link #lenient} refers to. */
    static Map<String, Object> unfilled() {
        return anyOf(Map.of("type", "null"), matching("\\{[{%]"));
    }

    static Map<String, Object> object(Map<String, Object> properties) {
        Map<String, Object> schema = new LinkedHashMap<>(MAP);
        schema.put("properties", properties);
        // YAML's merge key, which some editors validate before they apply it.
        schema.put("patternProperties", Map.of("^<<$", true));
        schema.put("additionalProperties", false);
        return schema;
    }

    /** The readers take a single value for a list of one. */
    static Map<String, Object> listOf(Map<String, Object> element) {
        return anyOf(Map.of("type", "array", "items", element), element);
    }

    static Map<String, Object> mapOf(Map<String, Object> value) {
        return Map.of("type", "object", "additionalProperties", lenient(value));
    }

    private static Map<String, Object> shape(Key key) {
        return switch (key.type()) {
            case ANY, DBT, LIST -> Map.of();
            case TEXT, CONDITION -> TEXT;
            case FLAG -> FLAG;
            case COUNT -> COUNT;
            case TEXTS -> listOf(TEXT);
            case MAP -> MAP;
            case NAMES -> mapOf(TEXT);
            case ONE_OF -> choice(key.words());
            case FLAGS -> having(key.words(), word -> lenient(FLAG));
            case KEYS -> having(key.words(), word -> true);
            case GROUPS -> listOf(listOf(TEXT));
            case HOOKS -> listOf(anyOf(TEXT, object(Map.of("sql", TEXT, "transaction", lenient(FLAG)))));
            case GRANTS -> mapOf(listOf(TEXT));
            case EXPORTS -> listOf(anyOf(TEXT, having(ExportFile.KEYS, word -> true)));
            case FRESHNESS -> freshness();
            case LIMIT -> anyOf(COUNT, choice(List.of("unlimited")));
            case MARK -> Map.of("enum", List.of(".", ","));
            case ADVICE -> listOf(choice(Topic.adviceNames()));
        };
    }

    private static Map<String, Object> freshness() {
        Map<String, Object> age = lenient(
                object(Map.of("count", lenient(COUNT), "period", lenient(choice(List.of("minute", "hour", "day"))))));
        return object(Map.of("warn_after", age, "error_after", age, "filter", lenient(TEXT)));
    }

    private static Map<String, Object> having(Collection<String> keys, Function<String, Object> value) {
        return object(keys.stream().collect(Collectors.toMap(key -> key, value)));
    }

    /** The enum is what an editor offers, and the pattern is what it accepts. */
    private static Map<String, Object> choice(List<String> words) {
        return anyOf(Map.of("enum", words), inAnyCase(words));
    }

    /** The patterns of JSON Schema have no flag for that. */
    private static Map<String, Object> inAnyCase(List<String> words) {
        return matching(words.stream()
                .map(word -> word.chars()
                        .mapToObj(Character::toString)
                        .map(letter -> "[" + letter.toLowerCase(Locale.ROOT) + letter.toUpperCase(Locale.ROOT) + "]")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("|", "^(", ")$")));
    }

    private static Map<String, Object> matching(String pattern) {
        return Map.of("type", "string", "pattern", pattern);
    }

    private static Map<String, Object> anyOf(Map<String, Object> first, Map<String, Object> second) {
        return Map.of("anyOf", List.of(first, second));
    }
}
