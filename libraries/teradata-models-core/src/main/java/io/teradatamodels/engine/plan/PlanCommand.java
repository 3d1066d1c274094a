package io.teradatamodels.engine.plan;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.ColumnChanges;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.engine.execution.RunPlanner;
import io.teradatamodels.engine.guard.RequiredRights;
import io.teradatamodels.engine.migration.Migrator;
import io.teradatamodels.engine.migration.PendingMigrations;
import io.teradatamodels.engine.plan.RehearsalRunner.Played;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.engine.select.EarlierStates;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.materialize.RenameGuard;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.Refresh;
import io.teradatamodels.materialize.publish.Publication;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.spec.BuildSpec;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** {@code plan}: reads the target's dictionary, runs the build on an empty copy of it, and keeps the statements. The target is not changed. */
public record PlanCommand(
        ProjectSource source,
        NodeSelector selector,
        RunPlanner planner,
        RehearsalRunner rehearsals,
        EarlierStates states,
        Console console) {
    /** {@code acknowledged} names the nodes and migrations whose changes may be destructive or bound to fail. */
    public PlanResult run(Compilation compilation, BuildRequest request, Set<String> acknowledged)
            throws InterruptedException {
        // A pipeline that posts the report must never find an earlier plan's.
        OutputFiles.delete(source.invocation().folders().work().resolve("plan.md"));
        RunPlan plan = planner.plan(request, selector.indexes(request.selection()));
        Rehearsal rehearsal = rehearsals.survey(compilation, request, plan);
        RunOptions options = planner.rehearsalOptions(request, rehearsal.filledAfterMigrations());
        Played played = rehearsals.play(compilation, rehearsal, plan, options);
        Map<CompiledNode, String> actions = new TreeMap<>(Comparator.comparing(CompiledNode::index));
        PlanScript script = describe(plan, rehearsal, played, options.build(), actions);
        State state = request.selection().state();
        List<ColumnChanges.Line> sinceState =
                state.isGiven() ? new ColumnChanges(states.manifest(state), compilation).lines() : List.of();
        PlanGate gate = new PlanGate(compilation.project(), acknowledged, console);
        List<PlannedChange> changes =
                gate.pass(new ChangeSorter(rehearsal, played, options.build()).sort(actions, sinceState));

        List<String> space = rehearsal.atomic().map(AtomicNeeds::space).orElse(List.of());
        space.forEach(console::info);
        Folders folders = source.invocation().folders();
        Path file = folders.work().resolve("plan.sql");
        OutputFiles.write(file, source.secrets().hide(script.text()));
        Path report = folders.work().resolve("plan.md");
        OutputFiles.write(report, new PlanMarkdown(source.target().name(), changes, space, source.secrets()).text());
        console.info("Nothing was changed. The statements are in " + SourceText.name(folders.root(), file)
                + ", and the summary in " + SourceText.name(folders.root(), report));
        return new PlanResult(file, report, changes);
    }

    /** Prints a line for each relation that the build would write, puts it in {@code actions}, and gathers the statements. */
    private PlanScript describe(
            RunPlan plan, Rehearsal rehearsal, Played played, BuildOptions options, Map<CompiledNode, String> actions) {
        Compilation compilation = rehearsal.compilation();
        RequiredRights needs = new RequiredRights(compilation, plan.nodes());
        PlanScript script = new PlanScript();
        script.comment("What a build on " + source.target().name()
                + " would send, apart from its reads, tests and leases. Each run names its work tables anew.");
        if (rehearsal.atomic().isPresent()) {
            script.comment(
                    "An atomic run sends those of its nodes to copies under other names, and then renames the copies into place.");
        }
        script.writes(rehearsal.newDatabases(), List.of());
        migrations(rehearsal.migrations(), played, script);
        section(
                script,
                "on-run-start",
                played,
                needs.ofHooks(compilation.project().onRunStart()));
        section(script, "recovery", played, List.of());
        section(script, RenameGuard.STEP, played, List.of());
        for (CompiledNode node : plan.nodes()) {
            if (node.isBuilt()) {
                String line = (isKept(node, played) ? "Keep    " + node.relation() : action(node, rehearsal, options))
                        + " (" + node.materialization() + tests(compilation, node, plan) + ")";
                console.info(line);
                actions.put(node, line);
                script.heading(line);
                remarks(node, requireNonNull(played.results().get(node.id())), script);
                script.writes(played.requests(node.outputPath()), needs.of(node));
            } else if (node.failureStore().isPresent()) {
                String line = "Replace " + node.relation() + " (the failures of a test)";
                console.info(line);
                script.heading(line);
            }
        }
        script.writes(played.requests("leases"), List.of());
        section(
                script,
                "on-run-end",
                played,
                needs.ofHooks(compilation.project().onRunEnd()));
        return script;
    }

    private void migrations(PendingMigrations pending, Played played, PlanScript script) {
        script.writes(played.requests("migrations.sql"), List.of());
        for (MigrationFile file : pending.files()) {
            console.info("Migrate " + file.name());
            script.heading("Migrate " + file.name());
            script.writes(
                    played.requests(Migrator.logPath(file)),
                    Stream.ofNullable(pending.scripts().get(file))
                            .flatMap(own -> own.requests().stream())
                            .map(MigrationRequest::sql)
                            .toList());
        }
    }

    private static void section(PlanScript script, String name, Played played, List<String> written) {
        if (!written.isEmpty() || played.requests(name).stream().anyMatch(PlanScript::mayWrite)) {
            script.heading(name);
            script.writes(played.requests(name), written);
        }
    }

    private static void remarks(CompiledNode node, NodeResult result, PlanScript script) {
        if (result.status() != Status.SUCCESS) {
            String reason = "Its statements are incomplete, because the rehearsal "
                    + (result.status() == Status.SKIPPED
                            ? "of a parent failed."
                            : "failed: " + result.entry().message());

            script.comment(reason);
        }
        if (node.dynamic()) {
            script.comment("Its template may ask the target, so its SQL can depend on the rows.");
        }
        node.resource().script().stream()
                .flatMap(own -> own.exportedFiles().stream())
                .forEach(file -> script.comment("It writes the file " + file));
        node.settings()
                .exports()
                .forEach(file ->
                        script.comment("It writes the file " + file.path().content()));
    }

    private static String action(CompiledNode node, Rehearsal rehearsal, BuildOptions options) {
        if (node.spec() instanceof BuildSpec.Bteq bteq) {
            return bteq.role().script().map(script -> "Run     " + script).orElse("Change  " + node.relation());
        }
        return verb(node, rehearsal, options) + " " + node.relation();
    }

    private static boolean isKept(CompiledNode node, Played played) {
        return node.spec() instanceof BuildSpec.Routine
                && requireNonNull(played.results().get(node.id())).status() == Status.SUCCESS
                && played.requests(node.outputPath()).stream().noneMatch(sql -> Strings.CI.startsWith(sql, "REPLACE"));
    }

    private static String verb(CompiledNode node, Rehearsal rehearsal, BuildOptions options) {
        boolean exists = rehearsal.emptyCopies().containsKey(node.relation())
                || rehearsal.renamed().containsKey(node.relation());
        boolean changes = exists && node.spec().keepsRows() && !new Refresh(node, options).rebuilds();
        return StringUtils.rightPad(changes ? "Change" : Publication.of(node).verb(exists), "Replace".length());
    }

    private static String tests(Compilation compilation, CompiledNode node, RunPlan plan) {
        long tests = compilation.children(node).stream()
                .filter(child -> child.isTest() && plan.selected().contains(child.index()))
                .count();
        return tests == 0 ? "" : ", " + Words.count(tests, "test");
    }
}
