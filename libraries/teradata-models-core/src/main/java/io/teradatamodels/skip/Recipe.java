package io.teradatamodels.skip;

import io.teradatamodels.compile.node.CompiledNode;
import java.util.List;

/** What decides a node's rows, as far as that can be told without the target. */
sealed interface Recipe {
    /**
     * A node whose SQL and inputs can all be seen.
     *
     * @param sql a digest of the SQL that this run would send
     * @param config a digest of all else that shapes the relation
     * @param inputs the relations that it reads, through ephemeral models too
     * @param cumulative whether the same inputs may change its table again, until a run gives no rows
     */
    record Known(String sql, String config, List<CompiledNode> inputs, boolean cumulative) implements Recipe {}

    /** The node always runs. The reason is a sentence. */
    record Unknown(String reason) implements Recipe {}
}
