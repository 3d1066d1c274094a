package io.teradatamodels.artifact;

import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.teradatamodels.project.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * run_results.json, in version 6 of dbt's format.
 *
 * @param arguments what the run was given, by the names of the properties, so that a retry can be given the same
 */
public record RunResults(
        String runId, Map<String, String> arguments, Instant startedAt, Duration took, List<Entry> entries) {
    public static final String FILE = "run_results.json";

    /** The name of the operation that stands for all that comes before a run's nodes. */
    public static final String START = "start";

    /** The key of a failure's cause: in a node's {@code adapter_response}, and for the run in {@code metadata.env}, where dbt's schema has room. */
    private static final String CAUSE = "failure_cause";

    /** One node's result. Its count is the rows that it wrote or, for a test, found. Its details are a load's account. */
    public record Entry(
            String id,
            Status status,
            OptionalLong count,
            String message,
            String thread,
            Instant startedAt,
            Duration took,
            Map<String, Long> details,
            Optional<FailureCause> cause) {
        /** A failure has a cause, which its status gives unless one is known, and nothing else has one. */
        public Entry {
            FailureCause usual = status == Status.FAIL ? FailureCause.TEST : FailureCause.SQL;
            cause = status.isFailure() ? Optional.of(cause.orElse(usual)) : Optional.empty();
        }

        public Entry(
                String id,
                Status status,
                OptionalLong count,
                String message,
                String thread,
                Instant startedAt,
                Duration took,
                Map<String, Long> details) {
            this(id, status, count, message, thread, startedAt, took, details, Optional.empty());
        }

        /** Whether it is of the run itself, such as a hook, and of no node. */
        /** This entry, once a further step of its work has ended as {@code later}. Rows count only where they were published. */
        public Entry followedBy(Entry later) {
            OptionalLong rows = later.status == Status.SUCCESS ? count : OptionalLong.empty();
            return new Entry(
                    id,
                    later.status,
                    rows,
                    StringUtils.defaultIfEmpty(later.message, message),
                    thread,
                    startedAt,
                    took.plus(later.took),
                    details,
                    later.cause);
        }

        public Entry reworded(UnaryOperator<String> change) {
            return new Entry(id, status, count, change.apply(message), thread, startedAt, took, details, cause);
        }

        public boolean isOperation() {
            return id.startsWith("operation.");
        }

        boolean isStart() {
            return isOperation() && id.endsWith("." + START);
        }
    }

    public String target() {
        return arguments.getOrDefault("target", "");
    }

    public Optional<FailureCause> cause() {
        return FailureCause.ofRun(entries);
    }

    /** Whether they are those of a run that did not get as far as its nodes. */
    public boolean areOfAStart() {
        return entries.stream().anyMatch(Entry::isStart);
    }

    public void write(Path folder, Secrets secrets) {
        writeTo(folder.resolve(FILE), secrets);
    }

    public void writeTo(Path file, Secrets secrets) {
        List<Json> results = entries.stream().map(RunResults::json).toList();
        // A retry reads the arguments back, so they are not masked. Only the vars are free text that may hold a secret.
        Json given = new Json();
        new TreeMap<>(arguments)
                .forEach((name, value) -> given.putExact(name, name.equals("vars") ? secrets.hide(value) : value));
        Map<String, String> verdict =
                cause().map(cause -> Map.of(CAUSE, cause.word())).orElse(Map.of());
        new Json()
                .put(
                        "metadata",
                        Json.metadata("run-results/v6", runId, startedAt).putExact("env", verdict))
                .put("results", results)
                .putExact("elapsed_time", seconds(took))
                .put("args", given)
                .write(file, secrets);
    }

    /** The results of the last run, if there was one. */
    public static Optional<RunResults> read(Path folder) {
        return Json.read(folder.resolve(FILE), root -> {
            JsonObject metadata = root.getAsJsonObject("metadata");
            JsonObject given = Json.object(root, "args");
            Instant start = Instant.parse(Json.text(
                    metadata, metadata.has("invocation_started_at") ? "invocation_started_at" : "generated_at"));
            return new RunResults(
                    Json.text(metadata, "invocation_id"),
                    given.keySet().stream().collect(toMap(key -> key, key -> Json.text(given, key))),
                    start,
                    duration(root.get("elapsed_time")),
                    root.getAsJsonArray("results").asList().stream()
                            .map(result -> entry(result.getAsJsonObject(), start))
                            .toList());
        });
    }

    static List<Json> timing(Instant start, Duration took) {
        return List.of(
                new Json().putExact("name", "execute").put("started_at", start).put("completed_at", start.plus(took)));
    }

    static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }

    static Duration duration(JsonElement seconds) {
        return Duration.ofMillis(Math.round(seconds.getAsDouble() * 1000));
    }

    private static Entry entry(JsonObject result, Instant runStart) {
        JsonObject response = Json.object(result, "adapter_response");
        String count = StringUtils.defaultIfEmpty(Json.text(result, "failures"), Json.text(response, "rows_affected"));
        Map<String, Long> details = new LinkedHashMap<>();
        response.asMap().forEach((key, value) -> {
            if (key.startsWith("rows_") && !key.equals("rows_affected")) {
                details.put(key, value.getAsLong());
            }
        });
        return new Entry(
                Json.text(result, "unique_id"),
                Status.of(Json.text(result, "status")),
                count.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(count)),
                Json.text(result, "message"),
                Json.text(result, "thread_id"),
                result.getAsJsonArray("timing").asList().stream()
                        .findFirst()
                        .map(step -> Instant.parse(Json.text(step.getAsJsonObject(), "started_at")))
                        .orElse(runStart),
                duration(result.get("execution_time")),
                details,
                FailureCause.named(Json.text(response, CAUSE)));
    }

    private static Json json(Entry entry) {
        Map<String, Object> response = new LinkedHashMap<>(entry.details());
        entry.cause().ifPresent(cause -> response.put(CAUSE, cause.word()));
        Long failures = null;
        if (entry.count().isPresent() && entry.id().startsWith("test.")) {
            failures = entry.count().getAsLong();
        } else {
            entry.count().ifPresent(count -> response.put("rows_affected", count));
        }
        return new Json()
                .putExact("unique_id", entry.id())
                .putExact("status", entry.status().word())
                .put("message", StringUtils.defaultIfEmpty(entry.message(), null))
                .putExact("failures", failures)
                .putExact("adapter_response", response)
                .put("thread_id", entry.thread())
                .putExact("execution_time", seconds(entry.took()))
                .put("timing", timing(entry.startedAt(), entry.took()))
                .put("compiled", null)
                .put("compiled_code", null)
                .put("relation_name", null);
    }
}
