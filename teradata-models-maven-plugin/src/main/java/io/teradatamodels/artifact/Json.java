package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being put together, and the reading and writing of artifacts. */
public final class Json {
    private static final Gson GSON =
            new GsonBuilder().serializeNulls().disableHtmlEscaping().create();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Takes what JSON has, other such objects, and collections, maps and optionals of them. Anything else is written as its text. */
    public Json put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /** The head of one of dbt's artifacts, such as {@code manifest/v12}. */
    public static Json metadata(String schema, String runId, Instant startedAt) {
        return new Json()
                .put("dbt_schema_version", "https://schemas.getdbt.com/dbt/" + schema + ".json")
                .put("invocation_id", runId)
                .put("invocation_started_at", startedAt)
                .put("generated_at", Instant.now());
    }

    public JsonElement tree(Secrets secrets) {
        return tree(this, secrets);
    }

    public void write(Path file, Secrets secrets) {
        OutputFiles.replace(
                file, partial -> Files.write(partial, GSON.toJson(tree(secrets)).getBytes(UTF_8)));
    }

    /** Reads an artifact, if it is there. */
    static <T> Optional<T> read(Path file, Function<JsonObject, T> reader) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (java.io.Reader text = Files.newBufferedReader(file)) {
            return Optional.of(reader.apply(JsonParser.parseReader(text).getAsJsonObject()));
        } catch (DiagnosticException explained) {
            throw explained;
        } catch (IOException | RuntimeException malformed) {
            throw new DiagnosticException(
                    Position.startOf(file.toString()),
                    "This is not a " + file.getFileName() + " that can be read.",
                    "Take the file from a run that finished, or delete it and run again.");
        }
    }

    /** The text of a member, or nothing. */
    static String text(JsonObject object, String key) {
        return object.has(key) && object.get(key).isJsonPrimitive()
                ? object.get(key).getAsString()
                : "";
    }

    /** The members of an object that may be missing. */
    static JsonObject object(JsonObject object, String key) {
        return object.has(key) && object.get(key).isJsonObject() ? object.getAsJsonObject(key) : new JsonObject();
    }

    /** Secrets are hidden before escaping can change their spelling. */
    private static JsonElement tree(@Nullable Object value, Secrets secrets) {
        if (value instanceof Json json) {
            return tree(json.members, secrets);
        }
        if (value instanceof Optional<?> optional) {
            return tree(optional.orElse(null), secrets);
        }
        if (value instanceof Map<?, ?> map) {
            JsonObject object = new JsonObject();
            map.forEach((key, member) -> object.add(String.valueOf(key), tree(member, secrets)));
            return object;
        }
        if (value instanceof Collection<?> elements) {
            JsonArray array = new JsonArray();
            elements.forEach(element -> array.add(tree(element, secrets)));
            return array;
        }
        return value == null
                ? com.google.gson.JsonNull.INSTANCE
                : value instanceof Number number && Double.isFinite(number.doubleValue())
                        ? new JsonPrimitive(number)
                        : value instanceof Boolean flag
                                ? new JsonPrimitive(flag)
                                : new JsonPrimitive(secrets.hide(value.toString()));
    }
}
