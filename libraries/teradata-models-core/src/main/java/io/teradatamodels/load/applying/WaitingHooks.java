package io.teradatamodels.load.applying;

import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The pre-hooks that have not run yet, since they commit with the load's rows. */
public record WaitingHooks(List<String> requests, Session session) {
    /** Makes a search in the table. If that finds something, it is made again after the hooks, which are then undone. */
    <T> Optional<T> stillFinds(Supplier<Optional<T>> search) {
        Optional<T> found = search.get();
        // Undoing a deletion is slow, so that is done only where it may let a file in.
        if (found.isEmpty() || requests.isEmpty()) {
            return found;
        }
        return session.transaction(
                () -> {
                    requests.forEach(session::execute);
                    return search.get();
                },
                false);
    }
}
