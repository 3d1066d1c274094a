package io.teradatamodels.load.applying;

import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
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
        return after(search);
    }

    /** Asks something after the hooks. They are then undone, with whatever the question changed. */
    <T> T after(Supplier<T> question) {
        return session.transaction(
                () -> {
                    requests.forEach(session::execute);
                    return question.get();
                },
                false);
    }

    /** For each DELETE that names one table and no other, what follows FROM in a query of the rows that it deletes. */
    public List<String> deletedRows(RelationName table, Name defaultDatabase) {
        List<String> deleted = new ArrayList<>();
        for (String request : requests) {
            for (Statement statement : SqlParser.parseRequest(request)) {
                if (statement instanceof Modification.Delete delete
                        && delete.from().isEmpty()
                        && delete.target().qualified(defaultDatabase).equals(table)) {
                    String alias = delete.alias()
                            .map(name -> " AS " + name.name().quoted())
                            .orElse("");
                    String where = delete.where()
                            .map(condition -> " WHERE " + condition.span().of(request))
                            .orElse("");
                    deleted.add(table.quoted() + alias + where);
                }
            }
        }
        return deleted;
    }
}
