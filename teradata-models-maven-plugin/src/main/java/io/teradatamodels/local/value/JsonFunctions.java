package io.teradatamodels.local.value;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import io.teradatamodels.sql.types.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** JSON's dot notation and methods. */
public final class JsonFunctions {
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    private static final Pattern STEP =
            Pattern.compile("(\\.\\.?)([^.\\[]+)|\\.?\\[(\\*|[\\d,]+|\\d+:\\d+(?::[1-9]\\d*)?)]");

    private JsonFunctions() {}

    static void addTo(Library library) {
        library.add("JSON_PATH", in -> {
            JsonArray found = find(in);
            return found.isEmpty() ? null : text(found.size() == 1 ? found.get(0) : found);
        });
        library.add("JSONEXTRACTVALUE JSONEXTRACTLARGEVALUE", in -> {
            JsonArray found = find(in);
            return found.isEmpty() ? null : found.size() > 1 ? "*** ERROR MULTI RESULT ***" : text(found.get(0));
        });
        library.add("JSONEXTRACT", in -> find(in).isEmpty() ? null : find(in).toString());
        library.add("JSON_ELEMENTS", in -> find(in).asList());
        library.add(
                "JSON_KEYS",
                in -> keys(parse(in.text(0)), "", in.text(1).equalsIgnoreCase("N") ? "" : "\"")
                        .toList());
        library.add("EXISTVALUE", in -> find(in).isEmpty() ? 0 : 1);
        library.add("JSON_CHECK", in -> {
            try {
                parse(in.text(0));
                return "OK";
            } catch (Failure invalid) {
                return "INVALID: " + invalid.reason();
            }
        });
        library.addSeeingNulls("JSON_COMPOSE", in -> {
            JsonObject object = new JsonObject();
            for (int i = 1; i < in.size(); i += 2) {
                SqlType type = in.types().get(i);
                object.add(
                        in.text(i - 1),
                        !in.has(i)
                                ? JsonNull.INSTANCE
                                : type instanceof SqlType.Json
                                        ? parse(in.text(i))
                                        : type.isNumeric()
                                                ? new JsonPrimitive(in.number(i))
                                                : new JsonPrimitive(Values.display(type, in.value(i))));
            }
            return object.toString();
        });
    }

    public static boolean isDocument(String text) {
        try {
            parse(text);
            return true;
        } catch (Failure invalid) {
            return false;
        }
    }

    static JsonElement parse(String text) {
        try {
            JsonElement document = STRICT.fromJson(text, JsonElement.class);
            if (document != null && (document.isJsonObject() || document.isJsonArray())) {
                return document;
            }
            throw new JsonParseException("Not an object or an array");
        } catch (JsonParseException invalid) {
            throw new Failure(7548, "Invalid JSON data.");
        }
    }

    /** The path of every member and element below one. */
    private static Stream<String> keys(JsonElement element, String path, String quote) {
        Map<String, JsonElement> children = new LinkedHashMap<>();
        if (element.isJsonObject()) {
            element.getAsJsonObject()
                    .asMap()
                    .forEach((name, child) ->
                            children.put(path + (path.isEmpty() ? "" : ".") + quote + name + quote, child));
        } else {
            children(element).forEach(child -> children.put(path + "[" + children.size() + "]", child));
        }
        return children.entrySet().stream()
                .flatMap(child ->
                        Stream.concat(Stream.of(child.getKey()), keys(child.getValue(), child.getKey(), quote)));
    }

    private static @Nullable String text(JsonElement element) {
        return element.isJsonNull() ? null : element.isJsonPrimitive() ? element.getAsString() : element.toString();
    }

    private static JsonArray find(Arguments in) {
        String path = in.text(1).strip();
        List<JsonElement> found = List.of(parse(in.text(0)));
        Matcher step = STEP.matcher(path);
        for (int position = 1; position < path.length() || !path.startsWith("$"); position = step.end()) {
            if (!path.startsWith("$") || !step.region(position, path.length()).lookingAt()) {
                throw Failure.unsupported("The JSON path '" + path + "'");
            }
            Stream<JsonElement> from =
                    "..".equals(step.group(1)) ? found.stream().flatMap(JsonFunctions::descendants) : found.stream();
            found = from.flatMap(element ->
                            step.group(3) == null ? member(element, step.group(2)) : elements(element, step.group(3)))
                    .toList();
        }
        JsonArray result = new JsonArray();
        found.forEach(result::add);
        return result;
    }

    private static Stream<JsonElement> member(JsonElement element, String name) {
        return name.equals("*")
                ? children(element)
                : element.isJsonObject()
                        ? Stream.ofNullable(element.getAsJsonObject().get(name))
                        : Stream.empty();
    }

    private static Stream<JsonElement> elements(JsonElement element, String selection) {
        if (!element.isJsonArray() || selection.equals("*")) {
            return children(element);
        }
        JsonArray array = element.getAsJsonArray();
        int[] numbers = Stream.of(StringUtils.split(selection, ",:"))
                .mapToInt(digits -> digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(digits))
                .toArray();
        IntStream indexes = selection.contains(":")
                ? IntStream.range(numbers[0], Math.min(numbers[1], array.size()))
                        .filter(i -> numbers.length < 3 || (i - numbers[0]) % numbers[2] == 0)
                : IntStream.of(numbers);
        return indexes.filter(i -> i < array.size()).mapToObj(array::get);
    }

    private static Stream<JsonElement> children(JsonElement element) {
        return element.isJsonObject()
                ? element.getAsJsonObject().asMap().values().stream()
                : element.isJsonArray() ? element.getAsJsonArray().asList().stream() : Stream.empty();
    }

    private static Stream<JsonElement> descendants(JsonElement element) {
        return Stream.concat(Stream.of(element), children(element).flatMap(JsonFunctions::descendants));
    }
}
