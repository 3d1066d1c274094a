package io.teradatamodels.atomic;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.atomic.journal.LastStep;
import io.teradatamodels.atomic.journal.LastSteps;
import io.teradatamodels.atomic.journal.LastSteps.Entry;
import io.teradatamodels.atomic.journal.LastSteps.Progress;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.NodeBuilder;
import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The exports and post-hooks that wait until an atomic run is published. They go into the journal before it is, so that the next run can
 * do those that this one does not live to do. The jobs that are passed in are those of the nodes once they are published.
 */
final class FollowUps {
    private final String runId;
    private final Secrets secrets;
    private final AtomicInteger numbers = new AtomicInteger();
    private final Map<Integer, List<Entry>> byNode = new ConcurrentHashMap<>();

    FollowUps(String runId, Secrets secrets) {
        this.runId = runId;
        this.secrets = secrets;
    }

    /** For a node that an earlier attempt has published, and whose steps that attempt has stored. */
    void takeOver(Job job, String earlierRunId) {
        byNode.put(
                job.node().index(),
                steps(job).all().stream()
                        .filter(entry -> entry.row().runId().equals(earlierRunId)
                                && entry.step().relation().equals(job.target().name()))
                        .toList());
    }

    /** Stores a node's steps, less the hooks that an unfinished run has already run after the same append. */
    void store(Job job) {
        if (byNode.containsKey(job.node().index())) {
            return;
        }
        RelationName relation = job.target().name();
        TransactionMode mode = job.node().mode(job.warehouse().target());
        List<LastStep> steps = new ArrayList<>();
        List<ExportFile> exports =
                job.options().exports() ? job.node().settings().exports() : List.of();
        for (int i = 0; i < exports.size(); i++) {
            Optional<String> file = foresee(job, exports.get(i).path());
            Optional<String> query = exports.get(i)
                    .query()
                    .map(template -> foresee(job, template))
                    .orElse(Optional.of(""));
            steps.add(new LastStep(
                    relation,
                    mode,
                    Integer.toString(i),
                    file.flatMap(any -> query).orElse(null),
                    file.orElse("")));
        }
        job.hooks().resume();
        for (Hook hook : job.hooks().pending()) {
            steps.add(new LastStep(
                    relation,
                    mode,
                    Hooks.digest(hook),
                    foresee(job, hook.template()).orElse(null),
                    null));
        }
        byNode.put(job.node().index(), steps(job).add(runId, steps, numbers::incrementAndGet, secrets));
    }

    /** As it will be rendered once the node's table is there. */
    private static Optional<String> foresee(Job job, SourceText template) {
        return job.compilation()
                .renderer()
                .foreseen(
                        Optional.of(job.node()),
                        new Hook(template, false),
                        job.node().spec().keepsRows() && !job.target().refresh().rebuilds());
    }

    /** Does a node's steps that are not done yet. */
    void run(Job job) {
        LastSteps steps = steps(job);
        List<Entry> entries = byNode.getOrDefault(job.node().index(), List.of());
        job.hooks().resume();
        job.hooks()
                .skip(entries.stream()
                        .filter(entry -> entry.is(Progress.DONE))
                        .map(entry -> entry.step().key())
                        .collect(toSet()));
        List<Entry> open =
                entries.stream().filter(entry -> !entry.is(Progress.DONE)).collect(toCollection(ArrayList::new));
        List<Entry> begun = new ArrayList<>();
        try {
            NodeBuilder.exportAndRunPostHooks(job, hook -> {
                // The exports are written by now, and so are the hooks before this one.
                open.removeAll(begun);
                begun.clear();
                open.stream().filter(entry -> entry.step().file() != null).forEach(begun::add);
                open.stream()
                        .filter(entry -> entry.step().key().equals(Hooks.digest(hook)))
                        .findFirst()
                        .ifPresent(begun::add);
                return begun.stream().map(steps::done).toList();
            });
        } catch (RequestFailure | DiagnosticException failure) {
            if (!(failure instanceof RequestFailure request && request.isInterruption())) {
                steps.note(open, Progress.LEFT);
            }
            throw failure;
        }
        open.removeAll(begun);
        steps.note(open, Progress.DONE);
    }

    private static LastSteps steps(Job job) {
        return new LastSteps(new Journal(job.warehouse().target()), job.session());
    }
}
