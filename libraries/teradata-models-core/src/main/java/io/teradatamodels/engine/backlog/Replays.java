package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The unfinished runs that repeat later dates for some nodes. Those were built while an earlier date's rows were still owed, so a retry must
 * apply that date and then each later one again. They are stored before the earlier date is applied, so that they hold if its run dies.
 */
final class Replays {
    private final Compilation compilation;
    private final Path results;
    private final List<UnfinishedRun> waiting;
    private final List<UnfinishedRun> added = new ArrayList<>();

    /** {@code waiting} are the runs that are unfinished already. */
    Replays(Compilation compilation, Path results, List<UnfinishedRun> waiting) {
        this.compilation = compilation;
        this.results = results;
        this.waiting = waiting;
    }

    /** Repeats a node for a later run, with those of its tests that the earlier run has. */
    void add(CompiledNode node, NotedRun later, UnfinishedRun earlier) {
        if (withInputsOf(later, waiting).anyMatch(run -> run.owedNodes().contains(node.id()))) {
            return;
        }
        UnfinishedRun replay = withInputsOf(later, added).findFirst().orElseGet(() -> create(later, earlier));
        if (!NotedRun.renamesOf(node).map(later.renames()::contains).orElse(true)) {
            // That run's jar is from before the rename, so the release at hand takes its place.
            replay.note(UnfinishedRun.Note.DECLARED, Map.of(node.id(), ""));
        }
        Stream<String> tests = compilation.children(node).stream()
                .filter(child -> child.isTest() && earlier.nodes().contains(child.id()))
                .map(CompiledNode::id);
        replay.plan(Stream.of(replay.nodes().stream(), Stream.of(node.id()), tests)
                .flatMap(ids -> ids)
                .distinct()
                .toList());
    }

    /** Has the repeat of a later run write a node's dated files again. The node must have been added. */
    void oweFiles(CompiledNode node, NotedRun later) {
        withInputsOf(later, added)
                .filter(replay -> replay.nodes().contains(node.id()))
                .forEach(replay -> replay.note(UnfinishedRun.Note.UNWRITTEN, Map.of(node.id(), node.name())));
    }

    List<UnfinishedRun> added() {
        return added;
    }

    private static Stream<UnfinishedRun> withInputsOf(NotedRun later, List<UnfinishedRun> runs) {
        return runs.stream().filter(run -> Backlog.arguments(run).hasSameInputsAs(later.arguments()));
    }

    private UnfinishedRun create(NotedRun later, UnfinishedRun earlier) {
        // It takes that run's place among those of its date, and must not be taken for the run itself.
        Instant startedAt = later.startedAt().plusNanos(1);
        RunArguments arguments = later.arguments().asReplayAfter(Backlog.arguments(earlier));
        UnfinishedRun replay =
                UnfinishedRun.create(results, UUID.randomUUID().toString(), startedAt, arguments.values());
        replay.done(UnfinishedRun.END);
        new RenamedNodes(compilation).describeTo(replay);
        added.add(replay);
        return replay;
    }
}
