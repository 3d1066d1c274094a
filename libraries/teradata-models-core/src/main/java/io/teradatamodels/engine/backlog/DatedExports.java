package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Note;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.BuildSpec;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A later run's build of a table or a view does not write the file that has an earlier run's date in its name. That run still owes it. */
record DatedExports(Compilation compilation) {
    /** For a node that another run has built in the place of {@code run}. */
    void noteIfUnwritten(UnfinishedRun run, CompiledNode node) {
        if (isUnwritten(run, node)) {
            run.note(Note.UNWRITTEN, Map.of(node.id(), node.name()));
        }
    }

    /** Takes back the notes of files that have been written since, or that the project no longer exports. */
    void review(UnfinishedRun run) {
        // A replay owes a file that is there, and short of rows.
        boolean isReplay = Backlog.arguments(run).isReplay();
        List<String> owed = owedBy(run).stream()
                .filter(node -> isUnwritten(run, node)
                        || (isReplay && !node.settings().exports().isEmpty()))
                .map(CompiledNode::id)
                .toList();
        run.notes(Note.UNWRITTEN).keySet().stream()
                .filter(id -> !owed.contains(id))
                .forEach(id -> run.forget(Note.UNWRITTEN, id));
    }

    List<CompiledNode> owedBy(UnfinishedRun run) {
        Set<String> ids = run.notes(Note.UNWRITTEN).keySet();
        return compilation.nodes().values().stream()
                .filter(node -> ids.contains(node.id()))
                .toList();
    }

    /** What must hold the run's date for a node's file to be right. A table can read its inputs as queries, and a view cannot. */
    Stream<CompiledNode> withNeededInputs(CompiledNode node) {
        QueryInputs inputs = new QueryInputs(compilation);
        if (!(node.spec() instanceof BuildSpec.View)) {
            return Stream.of(node);
        }
        return inputs.withPassingInputs(node).stream()
                .filter(part -> part.index() == node.index()
                        || (isRebuilt(part) && (inputs.dependsOnTheDate(part) || readsAHistory(part))));
    }

    private boolean readsAHistory(CompiledNode node) {
        QueryInputs inputs = new QueryInputs(compilation);
        return inputs.withPassingInputs(node).stream()
                .flatMap(part -> compilation.parents(part).stream())
                .anyMatch(parent -> !inputs.isPassing(parent));
    }

    private boolean isUnwritten(UnfinishedRun run, CompiledNode node) {
        RunArguments arguments = Backlog.arguments(run);
        if (!isRebuilt(node)
                || node.settings().exports().isEmpty()
                || arguments.date().isEmpty()
                || !arguments.isReal()
                || !arguments.kinds().contains(node.kind())) {
            return false;
        }
        LocalDate date = arguments.date().get();
        for (ExportFile file : node.settings().exports()) {
            Optional<String> path = path(node, file, date);
            boolean isDated = path.isEmpty()
                    ? QueryInputs.namesTheDate(file.path().content())
                    : !path.equals(path(node, file, date.plusDays(1)));
            if (isDated
                    && path.filter(name ->
                                    Files.exists(compilation.project().root().resolve(name)))
                            .isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Optional<String> path(CompiledNode node, ExportFile file, LocalDate date) {
        RunFacts run = compilation.run();
        return compilation
                .renderer()
                .with(Variation.NONE, run.silentlyAt(date, run.startedAt()))
                .foreseen(Optional.of(node), new Hook(file.path(), false), false)
                .map(String::strip);
    }

    private static boolean isRebuilt(CompiledNode node) {
        return node.spec() instanceof BuildSpec.Table || node.spec() instanceof BuildSpec.View;
    }
}
