package io.teradatamodels.artifact;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.teradatamodels.project.Freshness;
import io.teradatamodels.project.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * sources.json, in version 3 of dbt's format.
 *
 * @param target where the sources were checked; empty if the file does not say
 */
public record SourceResults(String target, List<Entry> entries) {
    public static final String FILE = "sources.json";

    /**
     * One source's freshness.
     *
     * @param newest absent if it could not be told, and then the message says why
     */
    public record Entry(
            String id,
            Status status,
            Optional<Instant> newest,
            Instant checkedAt,
            Duration took,
            Optional<Freshness> criteria,
            String message) {}

    public void write(Path folder, String runId, Instant start, Secrets secrets) {
        List<Json> results = entries.stream().map(SourceResults::json).toList();
        new Json()
                .put("metadata", Json.metadata("sources/v3", runId, start).putExact("env", Map.of("target", target)))
                .put("results", results)
                .put("elapsed_time", RunResults.seconds(Duration.between(start, Instant.now())))
                .write(folder.resolve(FILE), secrets);
    }

    public static Json criteria(Freshness freshness) {
        Function<Freshness.Age, Json> age =
                limit -> new Json().put("count", limit.count()).putExact("period", limit.period());
        return new Json()
                .put("warn_after", freshness.warnAfter().map(age))
                .put("error_after", freshness.errorAfter().map(age))
                .put("filter", StringUtils.defaultIfEmpty(freshness.filter(), null));
    }

    public static Optional<SourceResults> read(Path folder) {
        return Json.read(folder.resolve(FILE), root -> {
            List<JsonElement> results = root.getAsJsonArray("results").asList();
            String target = Json.text(Json.object(Json.object(root, "metadata"), "env"), "target");
            return new SourceResults(
                    target,
                    results.stream()
                            .map(result -> entry(result.getAsJsonObject()))
                            .toList());
        });
    }

    private static Json json(Entry entry) {
        Json json = new Json().putExact("unique_id", entry.id());
        if (entry.newest().isEmpty()) {
            return json.putExact("status", "runtime error").put("error", entry.message());
        }
        Instant newest = entry.newest().get();
        Duration age = Duration.between(newest, entry.checkedAt());
        return json.putExact("status", entry.status().word())
                .put("max_loaded_at", newest)
                .put("snapshotted_at", entry.checkedAt())
                .put("max_loaded_at_time_ago_in_s", age.toSeconds())
                .put("criteria", entry.criteria().map(SourceResults::criteria).orElse(new Json()))
                .put("adapter_response", Map.of())
                .put("timing", RunResults.timing(entry.checkedAt(), entry.took()))
                .put("thread_id", "main")
                .put("execution_time", RunResults.seconds(entry.took()));
    }

    private static Entry entry(JsonObject result) {
        Optional<Instant> newest = instant(result, "max_loaded_at");
        Status status = newest.isEmpty()
                ? Status.SKIPPED
                : Status.valueOf(Json.text(result, "status").toUpperCase(Locale.ROOT));
        Instant checkedAt = instant(result, "snapshotted_at").orElse(Instant.EPOCH);
        return new Entry(
                Json.text(result, "unique_id"),
                status,
                newest,
                checkedAt,
                Duration.ZERO,
                Optional.empty(),
                Json.text(result, "error"));
    }

    private static Optional<Instant> instant(JsonObject result, String key) {
        String text = Json.text(result, key);
        return text.isEmpty() ? Optional.empty() : Optional.of(Instant.parse(text));
    }
}
