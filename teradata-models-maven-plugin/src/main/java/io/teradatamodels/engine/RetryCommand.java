package io.teradatamodels.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Progress;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Secrets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** {@code retry}: runs what failed or was skipped in the last run, with that run's target, vars, date and flags. */
public record RetryCommand(Optional<Instant> deadline) {
    /** Gives the workbench that it ran on. */
    public Workbench run(Workbench workbench) throws InterruptedException {
        RunResults last = RunResults.read(workbench.resultsFolder())
                .orElseThrow(() -> new DiagnosticException(
                        "There is no run to retry in " + workbench.resultsFolder() + ".",
                        "Give the teradata.resultsDir that the run had."));
        Set<String> finished = new Progress(workbench.resultsFolder()).finished();
        Invocation now = workbench.invocation();
        if (now.profile().target().filter(name -> !name.equals(last.target())).isPresent()) {
            throw new DiagnosticException(
                    "The last run was on '" + last.target() + "'.", "Leave teradata.target out, or run a build.");
        }
        Function<String, Optional<String>> earlier =
                name -> Optional.ofNullable(last.arguments().get(name)).filter(value -> !value.isEmpty());
        if (now.vars().isBlank()
                && earlier.apply("vars")
                        .filter(vars -> vars.contains(Secrets.MASK))
                        .isPresent()) {
            throw new DiagnosticException(
                    "The last run's vars held a secret, which was not kept.", "Give teradata.vars again.");
        }
        Invocation again = now.of(
                        earlier.apply("artifact").map(now.repository()::resolve).orElse(now.project()),
                        now.root(),
                        now.output())
                .on(
                        earlier.apply("target"),
                        now.vars().isBlank() ? earlier.apply("vars").orElse("") : now.vars(),
                        now.runDate().or(() -> earlier.apply("runDate").map(LocalDate::parse)));
        Workbench resumed = workbench.with(again);
        if (last.entries().stream().noneMatch(entry -> entry.status().isUnfinished())) {
            workbench.console().info("Nothing to retry: the last run had no failure.");
            last.write(workbench.folder(), new Secrets(Set.of()));
            return resumed;
        }
        Compilation compilation = resumed.compile();
        Map<String, RunResults.Entry> entries =
                last.entries().stream().collect(toMap(RunResults.Entry::id, entry -> entry, (first, second) -> second));
        List<CompiledNode> ran = compilation.nodes().values().stream()
                .filter(node -> entries.containsKey(node.id()))
                .toList();
        Set<Integer> chosen = ran.stream()
                .filter(node -> !finished.contains(node.id())
                        && requireNonNull(entries.get(node.id())).status().isUnfinished())
                .map(CompiledNode::index)
                .collect(toCollection(HashSet::new));
        // A test that passed on rows which were then thrown away must see the new ones too.
        ran.stream()
                .filter(node -> node.isTest()
                        && compilation.graph().parents(node.index()).stream().anyMatch(chosen::contains))
                .forEach(test -> chosen.add(test.index()));
        Selection selection = new Selection(
                "",
                "",
                "",
                Criteria.Indirect.EAGER,
                new State(earlier.apply("state").orElse(""), earlier.apply("stateTarget")));
        new BuildCommand(
                        selection,
                        EnumSet.allOf(Kind.class),
                        Flags.of(last.arguments()).until(deadline),
                        earlier.apply("which").equals(Optional.of("clone")))
                .run(resumed, chosen);
        return resumed;
    }
}
