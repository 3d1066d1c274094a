package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An unfinished run that repeats some of this run's nodes. They were built while an earlier date's rows were still owed, so a retry
 * must apply that date and then this one again.
 */
final class Replay {
    private final Compilation compilation;
    private final Path results;
    private final UnfinishedRun own;
    private final RunArguments arguments;
    private final Set<String> ids = new LinkedHashSet<>();
    private @Nullable UnfinishedRun run;

    Replay(Compilation compilation, Path results, UnfinishedRun own, RunArguments arguments) {
        this.compilation = compilation;
        this.results = results;
        this.own = own;
        this.arguments = arguments;
    }

    synchronized void add(CompiledNode node) {
        if (!ids.add(node.id())) {
            return;
        }

        compilation.graph().children(node.index()).stream()
                .map(compilation::node)
                .filter(child -> child.isTest() && own.nodes().contains(child.id()))
                .forEach(test -> ids.add(test.id()));
        if (run == null) {
            run = UnfinishedRun.create(results, UUID.randomUUID().toString(), Instant.now(), arguments.values());
            run.done(UnfinishedRun.END);
            new RenamedNodes(compilation).describeTo(run);
        }
        run.plan(List.copyOf(ids));
    }
}
