package io.teradatamodels.engine.execution;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.atomic.journal.LastSteps;
import io.teradatamodels.atomic.journal.RunNotes;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.engine.backlog.AppendSettlement;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.backlog.LaterBuilds;
import io.teradatamodels.engine.backlog.RenamedNodes;
import io.teradatamodels.engine.backlog.RunArguments;
import io.teradatamodels.engine.backlog.RunOutput;
import io.teradatamodels.engine.backlog.ShortHistories;
import io.teradatamodels.engine.backlog.WayBack;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Journal;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The retry of one unfinished run. Its parts have that run's target, vars and date. */
public record Resumption(
        ProjectCompiler compiler, RunPlanner planner, BuildCommand build, UnitTestCommand unitTests, Console console) {
    private static final int LONGEST_LIST = 300;

    TargetLook look() {
        return new TargetLook(build.runner(), console);
    }

    /** What it cannot find in the project goes to {@code lost}. */
    RunResult finish(UnfinishedRun run, TargetLook look, Optional<Instant> deadline, Problems lost)
            throws InterruptedException {
        RunArguments arguments = Backlog.arguments(run);
        console.info("Retrying " + arguments.describe() + ", which is kept in " + run.file());
        BuildRequest request = arguments.request().until(deadline);
        return build.recorder().resume(run, request, (same, output) -> finish(run, look, request, output, lost));
    }

    private RunResult finish(UnfinishedRun run, TargetLook look, BuildRequest request, RunOutput output, Problems lost)
            throws InterruptedException {
        RunArguments arguments = Backlog.arguments(run);
        if (run.stage() != UnfinishedRun.Stage.PLANNED) {
            // The lifecycle would not have built a project whose unit tests fail.
            if (arguments.needsUnitTests()
                    && !unitTests.run(request.selection()).succeeded()) {
                throw new DiagnosticException("Unit tests failed, so nothing was built.", "Mend them, and retry again.")
                        .about(Topic.TEST_RESULT);
            }
            planner.plan(request, run);
            // Only now does it have nodes that a rollback could give back.
            look.learnOfRollbacks(run);
        }
        new RenamedNodes(compiler.compile()).follow(run);
        Map<Boolean, List<String>> gone = unmatched(run).stream().collect(partitioningBy(id -> id.startsWith("test.")));
        List<String> goneTests = requireNonNull(gone.get(true));
        List<String> unmatched = requireNonNull(gone.get(false));
        if (!goneTests.isEmpty()) {
            console.info("These tests have been changed or removed since: " + listed(goneTests) + ".");
        }
        if (!unmatched.isEmpty()) {
            lost.add(Diagnostic.error(
                    "The project no longer has these, which " + arguments.describe() + " left unfinished: "
                            + listed(unmatched) + ".",
                    "If one was renamed, give it renamed_from and retry. Otherwise build what took their place with that date, and then delete "
                            + run.file()));
            output.stopped(lost.all(), FailureCause.COMPILE);
        }
        Optional<LaterBuilds> later = learnOfLaterBuilds(run, look);
        // The build logs on for itself.
        look.close();
        if (later.isPresent() && run.isFinished()) {
            console.info("Later runs have done all that was left of " + arguments.describe() + ".");
            return new RunResult(List.of());
        }
        Compilation compilation = compiler.compile();
        Optional<WayBack> way = later.map(builds -> new WayBack(compilation, builds, run));
        Set<Integer> chosen = owed(run, way.map(WayBack::forFiles).orElse(Set.of()), !goneTests.isEmpty());
        goneTests.forEach(run::done);
        List<Diagnostic> unmended = new ArrayList<>();
        way.ifPresent(back -> unmended.addAll(leaveOutBlocked(back, chosen)));
        later.ifPresent(builds -> chosen.removeAll(new ShortHistories(compilation, builds, run).toHoldBack(chosen)));

        RunResult result = new RunResult(List.of());
        if (!chosen.isEmpty() || run.isOpen(UnfinishedRun.END)) {
            RunPlan plan = planner.plan(request, chosen);
            run.owe(plan.nodes().stream().map(CompiledNode::id).toList());
            result = build.run(request, plan, run, output, true);
        }
        if (result.isFinished()) {
            later.ifPresent(builds -> unmended.addAll(new ShortHistories(compilation, builds, run).errors()));
            if (unmended.isEmpty() && later.isEmpty() && run.hasLooseEnds()) {
                unmended.add(Diagnostic.error(
                        "Some rows or files of " + arguments.describe() + " are still missing.",
                        "Retry without teradata.runDate, or delete " + run.file()));
            }
            if (!unmended.isEmpty()) {
                unmended.forEach(lost::add);
                output.stopped(lost.all(), FailureCause.COMPILE);
            }
        }
        return result;
    }

    /** The run still owes what is left out, with all that stands below it. Gives the errors that say so. */
    private List<Diagnostic> leaveOutBlocked(WayBack way, Set<Integer> chosen) {
        List<CompiledNode> blocked = way.blocked(chosen);
        if (!blocked.isEmpty()) {
            way.requireInputs(chosen);
            chosen.removeAll(compiler.compile()
                    .graph()
                    .withDescendants(blocked.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE));
        }
        return way.errors(blocked);
    }

    /** Asks the target what has been built since. If that leaves the run no node, it is finished, and its own hooks are not run for an old date. */
    private Optional<LaterBuilds> learnOfLaterBuilds(UnfinishedRun run, TargetLook look) {
        Compilation compilation = compiler.compile();
        // A retry that is given another date is a build for that date.
        if (!Backlog.arguments(run).date().equals(Optional.of(compilation.run().date()))) {
            return Optional.empty();
        }
        PlanRunner runner = build.runner();
        Warehouse warehouse = look.warehouse();
        Optional<LaterBuilds> later =
                runner.work().call(warehouse, "later-builds", session -> settle(run, warehouse, session));
        if (later.isPresent() && run.isFinished()) {
            run.delete();
            new AppendSettlement(new Backlog(runner.invocation()), runner.work(), console)
                    .settle(compilation, warehouse, Set.copyOf(run.nodes()));
        }
        return later;
    }

    private Optional<LaterBuilds> settle(UnfinishedRun run, Warehouse warehouse, Session session) {
        Ledger ledger = warehouse.ledger();
        if (warehouse.dictionary().kind(session, ledger.table()).isEmpty() || !ledger.read(session)) {
            return Optional.empty();
        }
        Compilation compilation = compiler.compile();
        LaterBuilds later = new LaterBuilds(compilation, ledger, run);
        Set<RelationName> withOpenSteps = Backlog.arguments(run).isAtomic()
                ? new LastSteps(new Journal(warehouse.target()), session).openIn(later.attempts())
                : Set.of();
        if (later.settle(withOpenSteps) && run.owedNodes().isEmpty()) {
            run.done(UnfinishedRun.END);
        }
        new ShortHistories(compilation, later, run)
                .review(new Backlog(build.runner().invocation()));
        if (run.isFinished()) {
            new RunNotes(warehouse, session).noteFinish(compilation.project().name(), run.id());
        }
        return Optional.of(later);
    }

    private List<String> unmatched(UnfinishedRun run) {
        Set<String> ids = compiler.compile().nodes().values().stream()
                .filter(node -> node.isBuilt() || node.isTest())
                .map(CompiledNode::id)
                .collect(toSet());
        return run.owedNodes().stream().filter(id -> !ids.contains(id)).toList();
    }

    /** With {@code newTests}, also the tests that the run did not know, since an edited test may have another id. */
    private Set<Integer> owed(UnfinishedRun run, Set<Integer> forFiles, boolean newTests) {
        Compilation compilation = compiler.compile();
        Set<String> planned = new HashSet<>(run.nodes());
        Set<Integer> chosen = compilation.nodes().values().stream()
                .filter(node -> planned.contains(node.id()) && run.isOpen(node.id()))
                .map(CompiledNode::index)
                .collect(toCollection(HashSet::new));
        addOvertakenReaders(run, planned, chosen);
        chosen.addAll(forFiles);
        for (CompiledNode test : compilation.nodes().values().stream()
                .filter(CompiledNode::isTest)
                .toList()) {
            // A test that passed on rows which were then thrown away must see the new ones too.
            boolean isDue = planned.contains(test.id())
                    ? compilation.parents(test).stream().anyMatch(parent -> chosen.contains(parent.index()))
                    : newTests && compilation.parents(test).stream().anyMatch(parent -> planned.contains(parent.id()));
            if (isDue) {
                chosen.add(test.index());
            }
        }
        return chosen;
    }

    /** What another run built meanwhile from a parent that is rebuilt now is stale. It is rebuilt too, unless that takes it back in time or appends again. */
    private void addOvertakenReaders(UnfinishedRun run, Set<String> planned, Set<Integer> chosen) {
        Compilation compilation = compiler.compile();
        String date = compilation.run().date().toString();
        for (int index : compilation.graph().withDescendants(chosen, Integer.MAX_VALUE)) {
            CompiledNode node = compilation.node(index);
            if (node.isBuilt()
                    && planned.contains(node.id())
                    && run.doneElsewhereFor(node.id()).equals(Optional.of(date))
                    && !LaterBuilds.addsAgain(node)) {
                chosen.add(index);
            }
        }
    }

    private static String listed(List<String> ids) {
        return StringUtils.abbreviate(String.join(", ", ids), LONGEST_LIST);
    }
}
