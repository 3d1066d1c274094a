package io.teradatamodels.engine.execution;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.RunArguments;
import io.teradatamodels.engine.backlog.RunRecorder;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.WarningOptions;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** {@code retry}: finishes the unfinished runs of one target, earliest date first, each with its own vars, date and flags. */
public record RetryCommand(
        Invocation invocation,
        String runId,
        Function<Invocation, Resumption> resumptions,
        RunRecorder recorder,
        Console console) {
    /** It stops at the first run that fails again. */
    public RunResult run(Optional<Instant> deadline) throws InterruptedException {
        Backlog backlog = new Backlog(invocation);
        List<UnfinishedRun> all = backlog.toRetry();
        Set<Path> waiting = chosen(all).stream().map(UnfinishedRun::file).collect(toCollection(HashSet::new));
        if (waiting.isEmpty()) {
            if (backlog.anyIsRunning()) {
                throw new DiagnosticException(
                        "The only unfinished work is that of a run which is still going on.",
                        "Retry when it has ended.");
            }
            reportNothingToRetry();
            return new RunResult(List.of());
        }
        Problems lost = new Problems();
        List<NodeResult> nodes = new ArrayList<>();
        boolean cancelled = false;
        for (List<UnfinishedRun> left = left(all, waiting); !left.isEmpty(); left = left(all, waiting)) {
            UnfinishedRun run = left.get(0);
            waiting.remove(run.file());
            Set<Path> known = all.stream().map(UnfinishedRun::file).collect(toSet());
            RunResult result = finish(run, deadline, lost);
            // It may have settled some of the next.
            all = backlog.toRetry();
            // The later dates that it has overwritten are part of finishing it.
            all.stream()
                    .filter(added -> Backlog.arguments(added).isReplay() && !known.contains(added.file()))
                    .forEach(added -> waiting.add(added.file()));
            nodes.addAll(result.nodes());
            cancelled = result.cancelled();
            if (!result.isFinished()) {
                left(all, waiting)
                        .forEach(later -> console.warn(
                                "Still waiting: " + Backlog.arguments(later).describe() + "."));
                break;
            }
        }
        lost.stopOnErrors();
        return new RunResult(nodes, cancelled);
    }

    private RunResult finish(UnfinishedRun run, Optional<Instant> deadline, Problems lost) throws InterruptedException {
        Map<String, String> arguments = Map.copyOf(run.arguments());
        Resumption resumption = recordingRefusal(() -> resumptions.apply(invocationOf(Backlog.arguments(run))));
        try (TargetLook look = resumption.look()) {
            boolean hasSameJar = recordingRefusal(() -> {
                look.learnOfRollbacks(run);
                return arguments.equals(run.arguments());
            });
            if (hasSameJar) {
                return resumption.finish(run, look, deadline, lost);
            }
        }
        // The run has noted the rollbacks that gave it another jar, so they do not do so again.
        return finish(run, deadline, lost);
    }

    private <T> T recordingRefusal(Supplier<T> step) {
        try {
            return step.get();
        } catch (DiagnosticException refused) {
            recorder.refuse(refused.diagnostics(), FailureCause.COMPILE);
            throw refused;
        }
    }

    private static List<UnfinishedRun> left(List<UnfinishedRun> all, Set<Path> waiting) {
        return all.stream().filter(run -> waiting.contains(run.file())).toList();
    }

    private List<UnfinishedRun> chosen(List<UnfinishedRun> all) {
        Optional<String> named = invocation.profile().target();
        Set<String> targets = all.stream().map(run -> target(run)).collect(toCollection(TreeSet::new));
        if (named.isEmpty() && targets.size() > 1) {
            // A misspelt target leaves a run too, which can never be meant.
            List<String> real = targets.stream().filter(name -> hasTarget(name)).toList();
            if (real.size() != 1) {
                throw new DiagnosticException(
                        "There are unfinished runs on several targets: " + String.join(", ", targets) + ".",
                        "Choose one with -Dteradata.target.");
            }
            targets.retainAll(real);
        }
        named.ifPresent(name -> targets.retainAll(Set.of(name)));
        List<UnfinishedRun> runs =
                all.stream().filter(run -> targets.contains(target(run))).toList();
        return invocation.runDate().map(date -> forDate(runs, date)).orElse(runs);
    }

    /** A date chooses among several runs, and replaces that of a single one. */
    private static List<UnfinishedRun> forDate(List<UnfinishedRun> runs, LocalDate date) {
        List<UnfinishedRun> matching = runs.stream()
                .filter(run -> Backlog.arguments(run).date().equals(Optional.of(date)))
                .toList();
        if (matching.isEmpty() && runs.size() > 1) {
            throw new DiagnosticException(
                    "No unfinished run is for " + date + ".",
                    "Leave teradata.runDate out to finish "
                            + runs.stream()
                                    .map(run -> Backlog.arguments(run).describe())
                                    .distinct()
                                    .collect(joining(" and "))
                            + ".");
        }
        return matching.isEmpty() ? runs : matching;
    }

    private String target(UnfinishedRun run) {
        RunArguments arguments = Backlog.arguments(run);
        return arguments
                .get("target")
                .or(() -> on(Optional.empty()).targetName())
                .orElse("");
    }

    private boolean hasTarget(String name) {
        try {
            on(Optional.of(name)).target();
            return true;
        } catch (DiagnosticException unreadable) {
            // A target that is there but lacks a variable may well be the one that is meant.
            return unreadable.diagnostics().stream().map(Diagnostic::position).anyMatch(Optional::isPresent);
        }
    }

    private ProjectSource on(Optional<String> target) {
        return new ProjectSource(invocation.withTarget(target));
    }

    /** The earlier run's release, repository, target, vars, date and rules for warnings. What the retry was given takes their place, except where a later date is applied again. */
    private Invocation invocationOf(RunArguments earlier) {
        boolean keepsItsVars =
                earlier.isReplay() && !earlier.get("vars").orElse("").contains(Secrets.MASK);
        boolean hasOwnVars = !invocation.vars().isBlank() && !keepsItsVars;
        String vars = hasOwnVars ? invocation.vars() : earlier.get("vars").orElse("");
        if (!hasOwnVars && vars.contains(Secrets.MASK)) {
            throw new DiagnosticException(
                    "The vars of " + earlier.describe() + " held a secret, which was not kept.",
                    "Give teradata.vars again.");
        }
        Release.Repository repository =
                earlier.get("repository").map(invocation.repository()::orAt).orElse(invocation.repository());
        WarningOptions warnings = invocation.reporting().warnings();
        Release project = earlier.get("artifact").map(repository::resolve).orElse(invocation.project());
        return invocation
                .with(repository, warnings.areGiven() ? warnings : earlier.warnings())
                .withProject(project, invocation.folders())
                .withTarget(earlier.get("target"))
                .withInputs(
                        vars,
                        invocation
                                .runDate()
                                .filter(given -> !earlier.isReplay())
                                .or(earlier::date));
    }

    private void reportNothingToRetry() {
        RunResults last = RunResults.read(invocation.folders().results())
                .orElseThrow(() -> new DiagnosticException(
                        "There is no run to retry in " + invocation.folders().results() + ".",
                        "Give the teradata.resultsDir that the run had."));
        if (Backlog.isRefusal(last)) {
            throw new DiagnosticException(
                    "The last command was refused before it became a run, so there is none to retry.",
                    "Mend that command, and run it again.");
        }
        Optional<String> named = invocation.profile().target();
        if (named.isPresent() && !named.get().equals(last.target())) {
            throw new DiagnosticException(
                    "No run on '" + named.get() + "' is unfinished, and the last run was on '" + last.target() + "'.",
                    "Leave teradata.target out, or run a build.");
        }
        console.info("Nothing to retry: no run is unfinished.");
        keepAsSuccess(last);
    }

    /** The results in the build folder decide the exit status, and failures that are settled must not. */
    private void keepAsSuccess(RunResults last) {
        boolean failed =
                last.entries().stream().anyMatch(entry -> entry.status().isFailure());
        RunResults kept = failed
                ? new RunResults(runId, Map.of("target", last.target()), Instant.now(), Duration.ZERO, List.of())
                : last;
        FolderLock.run(
                invocation.folders().work(),
                () -> kept.write(invocation.folders().work(), Secrets.NONE));
    }
}
