package io.teradatamodels.engine.prune;

import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.sql.types.RelationName;
import java.util.stream.Stream;

/**
 * A relation or a routine that a prune has looked at.
 *
 * @param node the node or migration that made it
 * @param reason why it stays, or empty
 */
public record Orphan(RelationName relation, String node, Fate fate, String reason) {
    public enum Fate {
        /** It goes once the prune is confirmed. */
        DROPS,
        DROPPED,
        /** It stays unless it is named. */
        NEEDS_NAMING,
        /** It is not a prune's to drop. */
        KEPT,
        /** It should have been dropped, and is still there. */
        FAILED
    }

    Orphan with(Fate other, String why) {
        return new Orphan(relation, node, other, why);
    }

    boolean isNamedBy(String word) {
        return Stream.of(
                        PruneRequest.EVERYTHING,
                        node,
                        relation.toString(),
                        relation.name().text())
                .anyMatch(word::equalsIgnoreCase);
    }

    /** What is left of a need for naming, once the request has had its say. */
    Orphan unlessNamed(PruneRequest request) {
        return fate == Fate.NEEDS_NAMING && request.included().stream().anyMatch(this::isNamedBy)
                ? with(Fate.DROPS, "")
                : this;
    }
}
