package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.spec.BuildSpec;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a retry can and cannot build for its date, now that later dates have been built. */
public final class WayBack {
    private final Compilation compilation;
    private final LaterBuilds later;
    private final UnfinishedRun run;
    private final DatedExports exports;
    private final DateUse dates;

    public WayBack(Compilation compilation, LaterBuilds later, UnfinishedRun run) {
        this.compilation = compilation;
        this.later = later;
        this.run = run;
        this.dates = new DateUse(compilation);
        this.exports = new DatedExports(compilation);
    }

    /** The indexes of the nodes to build once more, for the files of the run's date. */
    public Set<Integer> forFiles() {
        return exports.owedBy(run).stream()
                .filter(node -> !hasLostItsRows(node))
                .flatMap(exports::withNeededInputs)
                .filter(node -> run.nodes().contains(node.id()))
                .map(CompiledNode::index)
                .collect(toSet());
    }

    /** Those of some nodes that would store a later state under the run's date. */
    public List<CompiledNode> blocked(Set<Integer> chosen) {
        return chosen.stream()
                .sorted()
                .map(compilation::node)
                .filter(this::wouldStoreALaterState)
                .toList();
    }

    /** Fails as the build of some nodes would, if an input of theirs cannot be read for the run's date. */
    public void requireInputs(Set<Integer> chosen) {
        later.staleInputs(chosen.stream().sorted().map(compilation::node).toList())
                .toInline();
    }

    /** Says why the {@code blocked} nodes were left out, and which files cannot be written. */
    public List<Diagnostic> errors(List<CompiledNode> blocked) {
        return Stream.concat(
                        blocked.stream().map(node -> error(node, "would store")),
                        exports.owedBy(run).stream()
                                .filter(this::hasLostItsRows)
                                .map(node -> error(node, "would export")))
                .toList();
    }

    boolean hasLostItsRows(CompiledNode exporter) {
        boolean exportsPickTheDate = exporter.settings().exports().stream()
                .allMatch(file -> file.query()
                        .filter(query -> QueryInputs.namesTheDate(query.content()))
                        .isPresent());
        return !exportsPickTheDate && (dates.of(exporter).reach() == Reach.ALL || readsLaterRows(exporter));
    }

    private Diagnostic error(CompiledNode node, String verb) {
        RunArguments arguments = Backlog.arguments(run);
        String reason = dates.of(node).isGuessed()
                ? "its SQL cannot be read before it runs, so nothing shows that it picks its date"
                : "the run's date does not limit the rows that it reads";
        return Diagnostic.error(
                node.position(),
                node.name() + " was not built for " + compilation.run().date() + ". It " + verb
                        + " the rows of later dates under that one, since " + reason + ".",
                "Have its query pick the date's rows, as with WHERE booked_on <= DATE '$run.date', and "
                        + arguments.retryAfterAnEdit()
                        + ". To take the rows that it gives now, run " + arguments.commandToBuild(node.name())
                        + ", and retry. To do without that date, delete " + run.file());
    }

    /** Whether a build of an incremental model for the run's date would keep, under that date, what later dates have brought. */
    boolean wouldStoreALaterState(CompiledNode node) {
        boolean startsAgain =
                node.settings().fullRefresh().orElse(Flags.of(run.arguments()).has(Flags.Flag.FULL_REFRESH));
        return node.spec() instanceof BuildSpec.Incremental
                && !startsAgain
                && !later.staleInputs(List.of(node)).hasItsRows(node)
                && compilation.graph().ancestors(node.index()).stream().anyMatch(later::holdsLaterRows)
                && later.picksByDateAlone(node)
                && dates.storesEachDate(node)
                && readsLaterRows(node);
    }

    /** Whether a node's query, for the run's date, takes rows that a history has got for a later one. */
    private boolean readsLaterRows(CompiledNode node) {
        return dates.of(node).histories(Reach.ALL).stream()
                .anyMatch(index -> index != node.index() && later.holdsLaterRows(index));
    }
}
