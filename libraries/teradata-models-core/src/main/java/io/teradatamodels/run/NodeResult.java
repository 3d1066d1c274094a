package io.teradatamodels.run;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.materialize.job.Remarks;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one node, or one hook of the run, ended.
 *
 * @param label what it is, as "table" or "test"
 * @param problems why it failed or warns
 * @param notes what was done in another way than the config suggests
 * @param shown a test's first failing rows, after the names of their columns
 */
public record NodeResult(
        RunResults.Entry entry,
        String label,
        String name,
        List<Diagnostic> problems,
        List<String> notes,
        List<List<@Nullable String>> shown) {
    /** The result of a check that began at {@code start} and has just ended. */
    public static NodeResult of(
            CompiledNode node,
            Status status,
            Instant start,
            List<Diagnostic> problems,
            List<List<@Nullable String>> shown) {
        return of(node, status, OptionalLong.empty(), start, problems, new Remarks(), shown)
                .labelled(node.kind().label());
    }

    static NodeResult of(
            CompiledNode node,
            Status status,
            OptionalLong count,
            Instant start,
            List<Diagnostic> problems,
            Remarks remarks,
            List<List<@Nullable String>> shown) {
        RunResults.Entry entry = new RunResults.Entry(
                node.id(),
                status,
                count,
                problems.stream().map(Diagnostic::message).collect(joining("\n")),
                Thread.currentThread().getName(),
                start,
                Duration.between(start, Instant.now()),
                remarks.counts(),
                FailureCause.of(problems));
        List<Diagnostic> all =
                Stream.concat(problems.stream(), remarks.warnings().stream()).toList();
        return new NodeResult(entry, node.materialization(), node.name(), all, remarks.notes(), shown);
    }

    static NodeResult skipped(CompiledNode node) {
        return of(node, Status.SKIPPED, OptionalLong.empty(), Instant.now(), List.of(), new Remarks(), List.of());
    }

    /** The failure of work that belongs to no node. Its cause is {@code usual} unless the problems show another. */
    public static NodeResult ofOperation(
            String project, String name, Instant start, List<Diagnostic> problems, FailureCause usual) {
        String message = problems.stream()
                .filter(Diagnostic::isError)
                .findFirst()
                .map(Diagnostic::message)
                .orElse("");
        RunResults.Entry entry = new RunResults.Entry(
                "operation." + project + "." + name,
                Status.ERROR,
                OptionalLong.empty(),
                message,
                "main",
                start,
                Duration.between(start, Instant.now()),
                Map.of(),
                Optional.of(FailureCause.of(problems).orElse(usual)));
        return new NodeResult(entry, "operation", name, problems, List.of(), List.of());
    }

    /** This node's result, once a further step of its work has ended as {@code later}. */
    NodeResult followedBy(NodeResult later) {
        return new NodeResult(
                entry.followedBy(later.entry),
                label,
                name,
                Stream.concat(later.problems.stream(), problems.stream()).toList(),
                Stream.concat(notes.stream(), later.notes.stream()).toList(),
                shown);
    }

    /** A step that was not done, and why. */
    static NodeResult skipped(CompiledNode node, String reason) {
        NodeResult skipped = skipped(node);
        return new NodeResult(
                skipped.entry.reworded(empty -> reason), skipped.label, skipped.name, List.of(), List.of(), List.of());
    }

    NodeResult reworded(UnaryOperator<String> change) {
        return new NodeResult(
                entry.reworded(change),
                label,
                name,
                problems.stream().map(problem -> problem.reworded(change)).toList(),
                notes.stream().map(change).toList(),
                shown);
    }

    static NodeResult unchanged(CompiledNode node) {
        return of(node, Status.UNCHANGED, OptionalLong.empty(), Instant.now(), List.of(), new Remarks(), List.of())
                .saying("It is as at its last good build.");
    }

    /** This result with the reason why the node ran, as its first note. */
    NodeResult because(String reason) {
        NodeResult said = saying(reason);
        return new NodeResult(
                said.entry,
                label,
                name,
                problems,
                Stream.concat(Stream.of(reason), notes.stream()).toList(),
                shown);
    }

    /** This result with one more line in its message. */
    NodeResult saying(String line) {
        RunResults.Entry longer = entry.reworded(message -> message.isEmpty() ? line : message + "\n" + line);
        return new NodeResult(longer, label, name, problems, notes, shown);
    }

    private NodeResult labelled(String other) {
        return new NodeResult(entry, other, name, problems, notes, shown);
    }

    /** As a hook sees it. Times are in UTC, as the text of a timestamp. */
    Map<String, @Nullable Object> variable() {

        return Map.of(
                "name",
                name,
                "id",
                entry.id(),
                "kind",
                label,
                "status",
                status().word(),
                "rows",
                entry.count().orElse(0),
                "message",
                entry.message(),
                "startedAt",
                RunFacts.TIMESTAMP.format(entry.startedAt()),
                "finishedAt",
                RunFacts.TIMESTAMP.format(entry.startedAt().plus(entry.took())),
                "seconds",
                BigDecimal.valueOf(entry.took().toMillis(), 3));
    }

    public Status status() {
        return entry.status();
    }

    /** Why it failed, if it did. */
    public Optional<FailureCause> cause() {
        return entry.cause();
    }
}
