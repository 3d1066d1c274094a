package io.teradatamodels.load.applying;

import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Language;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The pre-hooks that have not run yet, since they commit with the load's rows. */
public record WaitingHooks(List<Hook> preHooks, JobTemplates templates, Session session) {
    /** Makes a search in the table. If that finds something, it is made again after the hooks, which are then undone. */
    <T> Optional<T> stillFinds(Supplier<Optional<T>> search) {
        Optional<T> found = search.get();
        // Undoing a deletion is slow, so that is done only where it may let a file in.
        List<String> requests = found.isEmpty() ? List.of() : requests();
        if (requests.isEmpty()) {
            return found;
        }
        return session.transaction(
                () -> {
                    requests.forEach(session::execute);
                    return search.get();
                },
                false);
    }

    private List<String> requests() {
        return preHooks.stream()
                .filter(Hook::transaction)
                .map(this::sql)
                .filter(WaitingHooks::waits)
                .map(session::admit)
                .toList();
    }

    /** A hook in Jinja may run statements of its own as it is rendered, and has done so once. */
    private String sql(Hook hook) {
        return Language.isJinja(hook.template().start())
                ? templates.foresee(hook).orElse("")
                : templates.render(hook.template());
    }

    private static boolean waits(String sql) {
        List<Statement> statements = Scripts.parse(sql).orElse(List.of());
        return !statements.isEmpty()
                && statements.stream()
                        .allMatch(statement ->
                                statement instanceof Modification || statement instanceof Control.Rollback);
    }
}
