package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.str;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.NumberOperations;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads JSON and YAML into a template's values, and writes them as YAML. */
public final class Documents {
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    private Documents() {}

    public static @Nullable Object fromJson(String text, @Nullable Object otherwise) {
        try {
            JsonElement document = JSON.fromJson(text, JsonElement.class);
            return document == null ? otherwise : value(document, 0);
        } catch (JsonParseException invalid) {
            return otherwise;
        }
    }

    private static @Nullable Object value(JsonElement element, int depth) {
        Sizes.checkDepth(depth);
        if (element.isJsonObject()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            element.getAsJsonObject().asMap().forEach((key, member) -> map.put(key, value(member, depth + 1)));
            return map;
        } else if (element.isJsonArray()) {
            List<@Nullable Object> items = new ArrayList<>();
            element.getAsJsonArray().forEach(item -> items.add(value(item, depth + 1)));
            return items;
        }
        return element instanceof JsonPrimitive primitive ? scalar(primitive) : null;
    }

    private static Object scalar(JsonPrimitive primitive) {
        String text = primitive.getAsString();
        if (primitive.isNumber()) {
            return StringUtils.containsAny(text, ".eE")
                    ? Double.valueOf(text)
                    : Python.integer(primitive.getAsBigInteger());
        }
        return primitive.isBoolean() ? primitive.getAsBoolean() : text;
    }

    public static @Nullable Object fromYaml(String text, @Nullable Object otherwise) {
        try {
            Object document = new Yaml(new SafeConstructor(new LoaderOptions())).load(text);
            Sizes.weigh(document);
            return converted(document, false, Documents::read);
        } catch (YAMLException invalid) {
            return otherwise;
        }
    }

    private static @Nullable Object read(@Nullable Object scalar) {
        if (scalar instanceof Date date) {
            LocalDateTime moment = LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC);
            return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : moment;
        }
        return scalar instanceof Integer number ? Long.valueOf(number) : scalar;
    }

    public static String toYaml(@Nullable Object value, boolean sortsKeys) {
        Sizes.weigh(value);
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return new Yaml(options).dump(converted(value, sortsKeys, Documents::written));
    }

    /** Any other object is written as its text, so that the library never looks into a Java class. */
    private static @Nullable Object written(@Nullable Object scalar) {
        return scalar == null || NumberOperations.isNumber(scalar) ? scalar : str(scalar);
    }

    private static @Nullable Object converted(
            @Nullable Object value, boolean sortsKeys, UnaryOperator<@Nullable Object> scalar) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy =
                    sortsKeys ? new TreeMap<>(Comparisons::compare) : new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(scalar.apply(key), converted(item, sortsKeys, scalar)));
            return copy;
        } else if (value instanceof Collection) {
            List<@Nullable Object> items = Python.list(value);
            items.replaceAll(item -> converted(item, sortsKeys, scalar));
            return items;
        }
        return scalar.apply(value);
    }
}
