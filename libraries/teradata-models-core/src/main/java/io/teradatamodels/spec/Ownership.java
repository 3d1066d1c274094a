package io.teradatamodels.spec;

import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whose a node's relation is. */
public sealed interface Ownership {
    /**
     * The project's own, to create, alter and drop.
     *
     * @param publish how a whole new table takes its place, if the config says
     * @param grants the grantees of each privilege that the config names
     */
    record Managed(
            Optional<PublishMode> publish,
            Map<String, List<Name>> grants,
            boolean documentsRelation,
            boolean documentsColumns)
            implements Ownership {}

    /** Someone else's table, of which only the rows may be changed. */
    record Unmanaged(boolean byPosition) implements Ownership {}

    enum PublishMode {
        SWAP,
        RELOAD,
        VIEW
    }
}
