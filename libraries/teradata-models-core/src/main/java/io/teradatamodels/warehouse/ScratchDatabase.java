package io.teradatamodels.warehouse;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Map;

/** A database that holds nothing of value, for trials. */
public record ScratchDatabase(Warehouse warehouse, Session session, Name name) {
    public boolean existsAndIsEmpty() {
        return !warehouse.dictionary().databases(session, List.of(name)).isEmpty()
                && contents().isEmpty();
    }

    /** A parent cannot go before its children, so what refuses is tried again after the rest. */
    public void empty() {
        for (boolean last : List.of(false, true)) {
            contents().forEach((object, kind) -> {
                try {
                    session.execute("DROP " + kind + " " + new RelationName(name, object).quoted());
                } catch (RequestFailure refused) {
                    if (last) {
                        throw refused;
                    }
                }
            });
        }
    }

    private Map<Name, ObjectKind> contents() {
        warehouse.dictionary().forget();
        return warehouse.dictionary().objects(session, name);
    }
}
