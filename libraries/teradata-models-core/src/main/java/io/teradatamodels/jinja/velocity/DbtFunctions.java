package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.get;
import static io.teradatamodels.jinja.velocity.Operators.otherwise;
import static io.teradatamodels.jinja.velocity.Operators.string;

import io.teradatamodels.jinja.library.Documents;
import io.teradatamodels.jinja.python.JsonWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that dbt adds to Jinja. */
public final class DbtFunctions {

    private DbtFunctions() {}

    /** A config's value, which for a key of the project's own stands under {@code meta}. */
    public static @Nullable Object setting(Map<?, ?> config, Object key, @Nullable Object otherwise) {
        return otherwise(config.get(key), otherwise(get(config.get("meta"), key), otherwise));
    }

    /** A hook's {@code $results}, in the shape of dbt's. */
    public static List<Map<String, @Nullable Object>> results(List<Map<String, Object>> ours) {
        return ours.stream().map(DbtFunctions::resultForDbt).toList();
    }

    private static Map<String, @Nullable Object> resultForDbt(Map<String, Object> ours) {
        String id = string(ours.get("id"));
        boolean test = id.startsWith("test.");
        Map<String, @Nullable Object> theirs = new LinkedHashMap<>();
        theirs.put(
                "node",
                Map.of(
                        "name",
                        string(ours.get("name")),
                        "unique_id",
                        id,
                        "resource_type",
                        id.substring(0, id.indexOf('.'))));
        theirs.put("status", ours.get("status"));
        theirs.put("message", ours.get("message"));
        theirs.put("execution_time", ours.get("seconds"));
        theirs.put("failures", test ? ours.get("rows") : null);
        theirs.put("adapter_response", test ? Map.of() : Map.of("rows_affected", ours.getOrDefault("rows", 0)));
        return theirs;
    }

    public static @Nullable Object fromjson(@Nullable Object text) {
        return Documents.fromJson(string(text), null);
    }

    public static String tojson(@Nullable Object value) {
        return JsonWriter.writeAnything(value);
    }
}
