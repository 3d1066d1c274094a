package io.teradatamodels.engine;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.graph.CriteriaReader;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.WriteGuard;
import java.util.List;

/** What a target's profile forbids, refused before anything is sent. */
record Guards(Workbench workbench) {
    void check(BuildCommand command, List<CompiledNode> nodes) {
        Target target = workbench.target();
        Flags flags = command.flags();
        if (flags.fullRefresh() && flags.backfill().isPresent()) {
            throw new DiagnosticException(
                    "A full refresh would keep only the backfill's range.", "Leave one of them out.");
        }
        if (target.isProtected() && (flags.empty() || (command.cloning() && flags.fullRefresh()))) {
            throw new DiagnosticException(
                    "'" + target.name() + "' is protected, so it takes no "
                            + (flags.empty() ? "empty build." : "clone over what is there."),
                    "Use another target.");
        }
        if (target.writable().isEmpty()) {
            return;
        }
        WriteGuard guard = new WriteGuard(target);
        Needs needs = new Needs(workbench.compile(), nodes);
        Problems problems = new Problems();
        String hint = "Nothing was run. Correct the name, or list that database.";
        needs.hooks.forEach(hook -> guard.objection(hook.sql())
                .ifPresent(objection -> problems.error(hook.position(), "This hook " + objection, hint)));
        needs.rights.stream()
                .filter(need -> need.access().writes())
                .forEach(need -> guard.objection(need.access().object().database())
                        .ifPresent(objection -> problems.error(need.position(), need.user() + " " + objection, hint)));
        problems.stopOnErrors();
    }

    /** Each part of the selection must name a node; a tag, a folder or a wildcard may grow unseen. */
    void checkFullRefresh(Selection selection) {
        if (workbench.target().isProtected()
                && (selection.select().isBlank()
                        || !namesNodes(
                                new CriteriaReader(workbench.compile().project().selectors(), selection.indirect())
                                        .read(selection.select(), "", "")))) {
            throw new DiagnosticException(
                    "'" + workbench.target().name() + "' is protected, so a full refresh must name its nodes.",
                    "Write -Dteradata.select=orders.");
        }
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
        return criteria instanceof Criteria.Term term
                && term.method().equals("fqn")
                && workbench.compile().named(term.value()).isPresent();
    }
}
