package io.teradatamodels.engine;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.WriteGuard;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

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
        Predicate<String> names = part -> Stream.of(part.split(","))
                .anyMatch(term -> workbench
                        .compile()
                        .named(term.replaceAll("^(@|\\d*\\+)|\\+\\d*$", ""))
                        .isPresent());
        if (workbench.target().isProtected()
                && (selection.select().isBlank()
                        || !Stream.of(StringUtils.split(selection.select())).allMatch(names))) {
            throw new DiagnosticException(
                    "'" + workbench.target().name() + "' is protected, so a full refresh must name its nodes.",
                    "Write -Dteradata.select=orders.");
        }
    }
}
