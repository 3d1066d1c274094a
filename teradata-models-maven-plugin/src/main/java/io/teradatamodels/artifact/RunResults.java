package io.teradatamodels.artifact;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** run_results.json, in version 6 of dbt's format. */
public record RunResults(String runId, String target, Instant startedAt, Duration took, List<Entry> entries) {
    public static final String FILE = "run_results.json";

    private static final String SCHEMA = "https://schemas.getdbt.com/dbt/run-results/v6.json";

    /** One node's result. Its count is the rows that it wrote or, for a test, found. Its details are a load's account. */
    public record Entry(
            String id,
            Status status,
            OptionalLong count,
            String message,
            String thread,
            Instant startedAt,
            Duration took,
            Map<String, Long> details) {}

    public void write(Path folder) {
        List<Map<String, @Nullable Object>> results = entries.stream()
                .map(entry -> {
                    boolean test = entry.id().startsWith("test.");
                    Map<String, @Nullable Object> result = new LinkedHashMap<>();
                    result.put("unique_id", entry.id());
                    result.put("status", entry.status().word());
                    result.put("message", StringUtils.defaultIfEmpty(entry.message(), null));
                    result.put(
                            "failures",
                            test && entry.count().isPresent() ? entry.count().getAsLong() : null);
                    Map<String, Long> response = new LinkedHashMap<>(entry.details());
                    entry.count().stream()
                            .filter(count -> !test)
                            .forEach(count -> response.put("rows_affected", count));
                    result.put("adapter_response", response);
                    result.put("thread_id", entry.thread());
                    result.put("execution_time", entry.took().toMillis() / 1000.0);
                    result.put(
                            "timing",
                            List.of(new TreeMap<>(Map.of(
                                    "name",
                                    "execute",
                                    "started_at",
                                    entry.startedAt().toString(),
                                    "completed_at",
                                    entry.startedAt().plus(entry.took()).toString()))));
                    Stream.of("compiled", "compiled_code", "relation_name").forEach(key -> result.put(key, null));
                    return result;
                })
                .toList();
        Map<String, Object> metadata = new TreeMap<>(Map.of(
                "dbt_schema_version",
                SCHEMA,
                "invocation_id",
                runId,
                "invocation_started_at",
                startedAt.toString(),
                "generated_at",
                startedAt.plus(took).toString()));
        OutputFiles.write(
                folder.resolve(FILE),
                new GsonBuilder()
                        .serializeNulls()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(new TreeMap<>(Map.of(
                                "metadata",
                                metadata,
                                "results",
                                results,
                                "elapsed_time",
                                took.toMillis() / 1000.0,
                                "args",
                                Map.of("target", target)))));
    }

    /** The results of the last run, if there was one. */
    public static Optional<RunResults> read(Path folder) {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        SourceText text = SourceText.read(folder, file);
        try {
            JsonObject root = JsonParser.parseString(text.content()).getAsJsonObject();
            JsonObject metadata = root.getAsJsonObject("metadata");
            return Optional.of(new RunResults(
                    metadata.get("invocation_id").getAsString(),
                    root.getAsJsonObject("args").get("target").getAsString(),
                    Instant.parse(metadata.get("invocation_started_at").getAsString()),
                    seconds(root.get("elapsed_time")),
                    root.getAsJsonArray("results").asList().stream()
                            .map(result -> entry(result.getAsJsonObject()))
                            .toList()));
        } catch (RuntimeException malformed) {
            throw new DiagnosticException(
                    text.start(), "This is not a file of run results.", "Delete it, and build again.");
        }
    }

    private static Entry entry(JsonObject result) {
        JsonElement count = result.get("failures").isJsonNull()
                ? result.getAsJsonObject("adapter_response").get("rows_affected")
                : result.get("failures");
        Map<String, Long> details = new LinkedHashMap<>();
        result.getAsJsonObject("adapter_response").asMap().forEach((key, value) -> {
            if (key.startsWith("rows_") && !key.equals("rows_affected")) {
                details.put(key, value.getAsLong());
            }
        });
        return new Entry(
                result.get("unique_id").getAsString(),
                Status.valueOf(result.get("status").getAsString().toUpperCase(Locale.ROOT)),
                count == null ? OptionalLong.empty() : OptionalLong.of(count.getAsLong()),
                result.get("message").isJsonNull() ? "" : result.get("message").getAsString(),
                result.get("thread_id").getAsString(),
                Instant.parse(result.getAsJsonArray("timing")
                        .get(0)
                        .getAsJsonObject()
                        .get("started_at")
                        .getAsString()),
                seconds(result.get("execution_time")),
                details);
    }

    private static Duration seconds(JsonElement number) {
        return Duration.ofMillis(Math.round(number.getAsDouble() * 1000));
    }
}
