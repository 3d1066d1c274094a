package io.teradatamodels.docs;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Once;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import io.teradatamodels.run.RunPlan;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The last run, unit tests and freshness check, as the site's script reads them. What happened on another target is left out. */
final class RunData {
    /** The arguments that change what a result means. Vars are not among them, since they may hold anything. */
    private static final List<String> SHOWN_ARGUMENTS = List.of(
            "which",
            "runDate",
            "select",
            "exclude",
            "selector",
            "atomic",
            "skipUnchanged",
            "fullRefresh",
            "failFast",
            "empty",
            "sample");

    private final Compilation compilation;
    private final Findings findings;
    private final Optional<RunResults> run;
    private final Map<String, RunResults.Entry> results = new HashMap<>();
    private final Map<String, SourceResults.Entry> freshness = new HashMap<>();
    private final Supplier<Graph> needs = new Once<>(this::findNeeds);

    RunData(Compilation compilation, Findings findings) {
        this.compilation = compilation;
        this.findings = findings;
        this.run = findings.run().filter(last -> isThisTarget(last.target()));
        // Where a run stopped before its nodes, any results of nodes are an earlier run's, kept for a selector.
        Stream.concat(run.filter(last -> !last.areOfAStart()).stream(), findings.unitTests().stream())
                .flatMap(each -> each.entries().stream())
                .forEach(entry -> results.put(entry.id(), entry));
        findings.freshness()
                .filter(sources -> isThisTarget(sources.target()))
                .ifPresent(sources -> sources.entries().forEach(entry -> freshness.put(entry.id(), entry)));
    }

    /** A run that could not read its profile names no target. */
    private boolean isThisTarget(String name) {
        return name.isEmpty() || name.equals(compilation.project().target().name());
    }

    Optional<Json> summary() {
        return run.map(last -> new Json()
                .put("target", last.target())
                .put("startedAt", last.startedAt())
                .putExact("took", last.took().toMillis())
                .putExact("cause", last.cause().map(FailureCause::word))
                .put("arguments", arguments(last))
                .put(
                        "operations",
                        last.entries().stream()
                                .filter(RunResults.Entry::isOperation)
                                .map(entry ->
                                        result(entry).put("name", StringUtils.substringAfterLast(entry.id(), '.')))
                                .toList()));
    }

    private static Json arguments(RunResults run) {
        Json json = new Json();
        SHOWN_ARGUMENTS.stream()
                .filter(name -> !List.of("", "false").contains(run.arguments().getOrDefault(name, "")))
                .forEach(name -> json.put(name, run.arguments().get(name)));
        return json;
    }

    /** The target of the last run, if that is not the one that the site describes. */
    Optional<String> otherTarget() {
        return findings.run().map(RunResults::target).filter(name -> !isThisTarget(name));
    }

    Optional<Json> result(CompiledNode node) {
        return entry(node).map(this::result);
    }

    private Optional<RunResults.Entry> entry(CompiledNode node) {
        return Optional.ofNullable(results.get(node.id()));
    }

    /** The nodes and tests whose failure kept a skipped node from running, however many skipped nodes lie between. */
    List<CompiledNode> blockers(CompiledNode node) {
        if (entry(node).filter(entry -> entry.status() == Status.SKIPPED).isEmpty()) {
            return List.of();
        }
        return BreadthFirst.reach(
                        List.of(node.index()),
                        Integer.MAX_VALUE,
                        index -> passesFailuresOn(compilation.node(index))
                                ? needs.get().parents(index).stream()
                                : Stream.empty())
                .stream()
                .sorted()
                .map(compilation::node)
                .filter(this::holdsOthersBack)
                .toList();
    }

    private boolean passesFailuresOn(CompiledNode node) {
        return entry(node).map(entry -> entry.status() == Status.SKIPPED).orElse(true);
    }

    private boolean holdsOthersBack(CompiledNode node) {
        return entry(node).filter(entry -> entry.status().isFailure()).isPresent()
                && !node.settings().hooks().continuesOnError();
    }

    private Graph findNeeds() {
        Set<Integer> planned = compilation.nodes().values().stream()
                .filter(node -> entry(node).isPresent())
                .map(CompiledNode::index)
                .collect(toSet());
        return new RunPlan(compilation, planned, EnumSet.allOf(Kind.class)).graph();
    }

    Optional<Json> freshness(CompiledNode source) {
        return Optional.ofNullable(freshness.get(source.id()))
                .map(entry -> new Json()
                        .putExact(
                                "status",
                                entry.newest().isEmpty()
                                        ? "unknown"
                                        : entry.status().word())
                        .put("newest", entry.newest())
                        .put("checkedAt", entry.checkedAt())
                        .put("message", shown(entry.message())));
    }

    private Json result(RunResults.Entry entry) {
        Long count = entry.count().isPresent() ? entry.count().getAsLong() : null;
        return new Json()
                .putExact("status", entry.status().word())
                .putExact("cause", entry.cause().map(FailureCause::word))
                .putExact("count", count)
                .put("thread", entry.thread())
                .putExact("start", entry.startedAt().toEpochMilli())
                .putExact("took", entry.took().toMillis())
                .putExact("account", entry.details())
                .put("message", shown(entry.message()));
    }

    /** A message may quote a value from a row. That is hidden unless the user asked for rows in the site. */
    private String shown(String message) {
        return findings.failingRows().isPresent() ? message : QuotedValues.hide(message);
    }
}
