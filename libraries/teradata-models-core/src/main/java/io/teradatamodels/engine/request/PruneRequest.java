package io.teradatamodels.engine.request;

import java.util.Set;

/**
 * {@code prune}.
 *
 * @param confirm whether to drop, and not only to list
 * @param all whether what the project still has goes too
 * @param included the nodes and relations that go although they hold history or may still be wanted; with {@code all}, a star names them all
 */
public record PruneRequest(boolean confirm, boolean all, Set<String> included) {
    public static final PruneRequest LIST = new PruneRequest(false, false, Set.of());
    public static final String EVERYTHING = "*";

    public PruneRequest {
        included = Set.copyOf(included);
    }
}
