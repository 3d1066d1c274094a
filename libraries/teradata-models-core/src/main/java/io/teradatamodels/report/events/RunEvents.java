package io.teradatamodels.report.events;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.run.NodeResult;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** Tells one run as OpenLineage events. The run is a job, and each node that starts is a job within it. */
public final class RunEvents {
    /** The version of our own facet. */
    private static final int FORMAT = 1;

    /**
     * The run as a whole.
     *
     * @param id a UUID
     * @param invocationId what its results and its query band know it by
     */
    public record Subject(
            String namespace, String job, String id, String invocationId, String target, LocalDate date) {}

    private final Subject run;
    private final Consumer<Json> sink;
    private final Map<String, CompiledNode> nodes = new HashMap<>();
    private final Set<String> open = new LinkedHashSet<>();
    private Optional<Datasets> datasets = Optional.empty();

    public RunEvents(Subject run, Consumer<Json> sink) {
        this.run = run;
        this.sink = sink;
    }

    public synchronized void runStarted(Instant at) {
        sendOfRun("START", at, facets(Optional.empty(), Optional.empty(), ""));
    }

    /** {@code compilation} is the project as this run reads it. */
    public synchronized void planned(Compilation compilation, List<CompiledNode> planned) {
        datasets = Optional.of(new Datasets(compilation));
        planned.forEach(node -> nodes.put(node.id(), node));
    }

    public synchronized void nodeStarted(CompiledNode node, Instant at) {
        if (open.add(node.id())) {
            sendOfNode("START", at, node, Optional.empty());
        }
    }

    /** A node that never started has no events. A test that ran as a part of its node has both only now. */
    public synchronized void nodeEnded(NodeResult result) {
        RunResults.Entry entry = result.entry();
        CompiledNode node = nodes.get(entry.id());
        if (node == null || (entry.status() == Status.SKIPPED && !open.contains(entry.id()))) {
            return;
        }
        nodeStarted(node, entry.startedAt());
        open.remove(entry.id());
        sendOfNode(ending(FailureCause.ofRun(List.of(entry))), Instant.now(), node, Optional.of(result));
    }

    public synchronized void runEnded(List<RunResults.Entry> entries) {
        open.stream()
                .map(nodes::get)
                .filter(Objects::nonNull)
                .forEach(node -> sendOfNode("ABORT", Instant.now(), node, Optional.empty()));
        open.clear();
        Optional<FailureCause> cause = FailureCause.ofRun(entries);
        String message = entries.stream()
                .filter(entry -> entry.cause().equals(cause))
                .findFirst()
                .map(RunResults.Entry::message)
                .orElse("");
        Status status = cause.isPresent() ? Status.ERROR : Status.SUCCESS;
        sendOfRun(ending(cause), Instant.now(), facets(Optional.of(status), cause, message));
    }

    private static String ending(Optional<FailureCause> cause) {
        return cause.map(known -> known == FailureCause.INTERRUPTED ? "ABORT" : "FAIL")
                .orElse("COMPLETE");
    }

    private Json facets(Optional<Status> status, Optional<FailureCause> cause, String message) {
        Json facets = new Json();
        Facet.NOMINAL_TIME
                .addTo(facets)
                .putExact(
                        "nominalStartTime",
                        run.date().atStartOfDay(ZoneOffset.UTC).toInstant());
        Json ours = Facet.OURS
                .addTo(facets)
                .putExact("format", FORMAT)
                .putExact("invocationId", run.invocationId())
                .put("target", run.target());
        status.ifPresent(known -> ours.putExact("status", known.word()));
        cause.ifPresent(known -> {
            ours.putExact("failureCause", known.word());
            Facet.ERROR.addTo(facets).put("message", message).putExact("programmingLanguage", "SQL");
        });
        return facets;
    }

    private void sendOfRun(String type, Instant at, Json facets) {
        sink.accept(event(type, at, run.id(), facets, job(run.job(), "JOB"))
                .put("inputs", List.of())
                .put("outputs", List.of()));
    }

    private void sendOfNode(String type, Instant at, CompiledNode node, Optional<NodeResult> result) {
        Json facets = facets(
                result.map(NodeResult::status),
                result.flatMap(NodeResult::cause),
                result.map(ended -> ended.entry().message()).orElse(""));
        Facet.PARENT
                .addTo(facets)
                .put("run", new Json().putExact("runId", run.id()))
                .put("job", job(run.job()));
        String id = UUID.nameUUIDFromBytes((run.id() + node.id()).getBytes(StandardCharsets.UTF_8))
                .toString();
        sink.accept(event(type, at, id, facets, job(node.id(), node.kind().name()))
                .put("inputs", datasets.orElseThrow().inputs(node, result))
                .put("outputs", datasets.orElseThrow().outputs(node, result)));
    }

    private static Json event(String type, Instant at, String runId, Json facets, Json job) {
        return new Json()
                .putExact("eventType", type)
                .putExact("eventTime", at)
                .putExact("producer", Facet.PRODUCER)
                .putExact("schemaURL", Facet.SPECIFICATION + "#/$defs/RunEvent")
                .put("run", new Json().putExact("runId", runId).put("facets", facets))
                .put("job", job);
    }

    private Json job(String name) {
        return new Json().put("namespace", run.namespace()).put("name", name);
    }

    private Json job(String name, String type) {
        Json facets = new Json();
        Facet.JOB_TYPE
                .addTo(facets)
                .putExact("processingType", "BATCH")
                .putExact("integration", "TERADATA_MODELS")
                .putExact("jobType", type);
        return job(name).put("facets", facets);
    }
}
