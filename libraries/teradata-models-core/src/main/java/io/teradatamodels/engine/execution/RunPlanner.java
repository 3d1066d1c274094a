package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.backlog.RenamedNodes;
import io.teradatamodels.engine.guard.Guards;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Flags.Flag;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.EarlierStates;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.run.RunOptions;
import io.teradatamodels.run.RunPlan;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the nodes of a run, and refuses a run that its target's profile forbids. */
public record RunPlanner(ProjectCompiler compiler, NodeSelector selector, EarlierStates states, Guards guards) {
    /** Records the nodes in {@code unfinished}, or else that the command itself was wrong. */
    RunPlan plan(BuildRequest request, UnfinishedRun unfinished) {
        compiler.compile();
        try {
            Set<Integer> selected = selector.indexes(request.selection());
            if (request.flags().has(Flag.FULL_REFRESH) && !request.cloning() && !selected.isEmpty()) {
                guards.checkFullRefresh(request.selection());
            }
            RunPlan plan = plan(request, selected);
            unfinished.plan(plan.nodes().stream().map(CompiledNode::id).toList());
            new RenamedNodes(compiler.compile()).describeTo(unfinished);
            return plan;
        } catch (DiagnosticException failure) {
            if (failure.diagnostics().stream().noneMatch(RunPlanner::isInAFile)) {
                unfinished.refuse();
            }
            throw failure;
        }
    }

    public RunPlan plan(BuildRequest request, Set<Integer> selected) {
        Set<Integer> chosen = new HashSet<>(selected);
        clones(request).ifPresent(clones -> chosen.retainAll(clones.keySet()));
        RunPlan plan = new RunPlan(compiler.compile(), chosen, request.kinds());
        guards.check(request, plan.nodes());
        return plan;
    }

    /** Whether the project has compiled, and the selection names what it lacks. */
    boolean isKnownToBeWrong(Selection selection) {
        return compiler.isCompiled()
                && new Problems().attempt(() -> selector.indexes(selection)).isEmpty();
    }

    RunOptions options(BuildRequest request, boolean retrying) {
        Flags flags = request.flags();
        BuildOptions options = new BuildOptions(
                flags.has(Flag.FULL_REFRESH),
                guards.named(request.selection()),
                retrying,
                request.computesRows(),
                flags.batchRange(),
                Optional.empty());
        return new RunOptions(
                options, flags.has(Flag.FAIL_FAST), clones(request), flags.deadline(), flags.has(Flag.SKIP_UNCHANGED));
    }

    /** For a build on empty copies of the target's relations, of which those in {@code filled} stand for tables with rows. */
    public RunOptions rehearsalOptions(BuildRequest request, Set<RelationName> filled) {
        Flags flags = request.flags();
        BuildOptions options = new BuildOptions(
                flags.has(Flag.FULL_REFRESH),
                guards.named(request.selection()),
                false,
                false,
                flags.batchRange(),
                Optional.of(filled));
        return new RunOptions(options, false, Optional.empty(), Optional.empty(), false);
    }

    private Optional<Map<Integer, RelationName>> clones(BuildRequest request) {
        return request.cloning()
                ? Optional.of(states.relations(request.selection().state().toDeferTo(), compiler.compile()))
                : Optional.empty();
    }

    private static boolean isInAFile(Diagnostic problem) {
        return problem.position()
                .filter(place -> !place.file().startsWith("teradata."))
                .isPresent();
    }
}
