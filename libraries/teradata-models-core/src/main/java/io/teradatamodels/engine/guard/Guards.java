package io.teradatamodels.engine.guard;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.atomic.Participation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.graph.CriteriaReader;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.ReadOnlyRelations;
import io.teradatamodels.warehouse.WriteGuard;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a target's profile forbids, refused before anything is sent. */
public record Guards(ProjectCompiler compiler, OffLimits offLimits) {
    public void check(BuildRequest request, List<CompiledNode> nodes) {
        Flags flags = request.flags();
        if (flags.has(Flags.Flag.FULL_REFRESH) && flags.backfill().isPresent()) {
            throw new DiagnosticException(
                    "A full refresh would keep only the backfill's range.", "Leave one of them out.");
        }
        if (flags.has(Flags.Flag.EMPTY)) {
            refuseIfProtected("empty build");
        }
        if (flags.has(Flags.Flag.ATOMIC)) {
            checkAtomic(request, nodes);
        }
        if (flags.sample().isPresent()) {
            checkSample(request);
        }
        if (!request.selection().state().deferLocation().isEmpty()
                && !flags.has(Flags.Flag.DEFER)
                && !request.cloning()) {
            throw new DiagnosticException(
                    "teradata.deferState would have no effect, since nothing is deferred.", "Add -Dteradata.defer.");
        }
        if (request.cloning() && flags.has(Flags.Flag.FULL_REFRESH)) {
            refuseIfProtected("clone over what is there");
        }
        checkWrites(nodes);
    }

    private void checkAtomic(BuildRequest request, List<CompiledNode> nodes) {
        if (request.cloning() || request.flags().has(Flags.Flag.EMPTY)) {
            throw new DiagnosticException(
                    "teradata.atomic does not go with a clone or an empty build.", "Leave one of them out.");
        }
        Participation.require(compiler.compile(), nodes);
    }

    private void checkSample(BuildRequest request) {
        refuseIfProtected("sampled build");
        Flags flags = request.flags();
        if (request.cloning()
                || flags.backfill().isPresent()
                || flags.has(Flags.Flag.EMPTY)
                || flags.has(Flags.Flag.ATOMIC)
                || flags.has(Flags.Flag.SKIP_UNCHANGED)) {
            throw new DiagnosticException(
                    "teradata.sample does not go with a clone, a backfill's range, empty, atomic or skipUnchanged.",
                    "Leave one of them out.");
        }
    }

    private void refuseIfProtected(String what) {
        if (target().isProtected()) {
            throw new DiagnosticException(
                    "'" + target().name() + "' is protected, so it takes no " + what + ".", "Use another target.");
        }
    }

    private Target target() {
        return compiler.compile().project().target();
    }

    /** Holds what some nodes and their hooks would write to write_databases, and keeps it from what a protected output builds. */
    public void checkWrites(List<CompiledNode> nodes) {
        Target target = target();
        if (target.writable().isEmpty() && offLimits.protectedRelations().isEmpty()) {
            return;
        }
        RequiredRights needs = new RequiredRights(compiler.compile(), nodes);
        Problems problems = new Problems();
        checkDatabases(needs, problems);
        checkProtected(nodes, needs, problems);
        problems.stopOnErrors();
    }

    private void checkDatabases(RequiredRights needs, Problems problems) {
        WriteGuard guard = new WriteGuard(target());
        String hint = "Nothing was run. Correct the name, or list that database.";
        // What can be parsed is among the rights, with its node's name.
        Set<Position> reported = needs.rights.stream()
                .filter(need -> need.access().writes()
                        && guard.objection(need.access().object().database()).isPresent())
                .map(RequiredRights.Need::position)
                .collect(toSet());
        needs.hooks.stream()
                .filter(hook -> !reported.contains(hook.position()))
                .forEach(hook -> guard.objection(hook.sql())
                        .ifPresent(objection -> problems.error(hook.position(), "This SQL " + objection, hint)));
        needs.rights.stream()
                .filter(need -> need.access().writes())
                .forEach(need -> guard.objection(need.access().object().database())
                        .ifPresent(objection -> problems.error(need.position(), need.user() + " " + objection, hint)));
    }

    private void checkProtected(List<CompiledNode> nodes, RequiredRights needs, Problems problems) {
        Target target = target();
        ReadOnlyRelations readOnly = new ReadOnlyRelations(offLimits.protectedRelations(), Map.of());
        String hint = "Nothing was run. Give '" + target.name()
                + "' a schema of its own, and under 'databases' in profiles.yml its own name for each database that the project names.";
        for (CompiledNode node : nodes) {
            OffLimits.writtenBy(node, target)
                    .flatMap(relation -> readOnly.objection(relation).stream())
                    .findFirst()
                    .ifPresent(objection -> problems.error(node.position(), node.name() + " " + objection, hint));
        }
        needs.hooks.forEach(request -> readOnly.objection(request.sql(), List.of(target.schema()))
                .ifPresent(objection -> problems.error(request.position(), "This SQL " + objection, hint)));
    }

    /** Each part of the selection must name a node; a tag, a folder or a wildcard may grow unseen. */
    public void checkFullRefresh(Selection selection) {
        if (target().isProtected() && (selection.select().isBlank() || !namesNodes(criteria(selection)))) {
            throw new DiagnosticException(
                    "'" + target().name() + "' is protected, so a full refresh must name its nodes.",
                    "Write -Dteradata.select=orders.");
        }
    }

    /** The nodes that a selection names one by one, and not by a tag, a folder, a wildcard or a neighbour. */
    public Set<Integer> named(Selection selection) {
        return selection.select().isBlank()
                ? Set.of()
                : named(criteria(selection)).map(CompiledNode::index).collect(toSet());
    }

    private Stream<CompiledNode> named(Criteria criteria) {
        if (criteria instanceof Criteria.Difference difference) {
            return named(difference.kept());
        }
        if (criteria instanceof Criteria.Union union) {
            return union.parts().stream().flatMap(this::named);
        }
        if (criteria instanceof Criteria.Intersection intersection) {
            return intersection.parts().stream().flatMap(this::named);
        }
        return criteria instanceof Criteria.Term term && term.method().equals("fqn")
                ? compiler.compile().named(term.value()).stream()
                : Stream.empty();
    }

    private boolean namesNodes(Criteria criteria) {
        if (criteria instanceof Criteria.Difference difference) {
            return namesNodes(difference.kept());
        }
        if (criteria instanceof Criteria.Union union) {
            return union.parts().stream().allMatch(this::namesNodes);
        }
        if (criteria instanceof Criteria.Intersection intersection) {
            return intersection.parts().stream().anyMatch(this::namesNodes);
        }
        return named(criteria).findAny().isPresent();
    }

    private Criteria criteria(Selection selection) {
        return new CriteriaReader(compiler.compile().project().selectors(), selection.indirect())
                .read(selection.select(), "", "");
    }
}
