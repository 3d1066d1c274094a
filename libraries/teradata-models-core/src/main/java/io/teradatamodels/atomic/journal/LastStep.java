package io.teradatamodels.atomic.journal;

import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import org.jspecify.annotations.Nullable;

/**
 * An export or a post-hook that follows a publication, as its run rendered it, so that another run can do it. It is stored in the journal
 * under the names of its members, so none of those may change.
 *
 * @param relation that of its node
 * @param key a hook's digest, or an export's place among those of its node
 * @param sql the hook, or the export's query; empty for an export of the whole relation, and null if it cannot be stored
 * @param file the path of an export, and null for a hook
 */
public record LastStep(
        RelationName relation,
        TransactionMode mode,
        String key,
        @Nullable String sql,
        @Nullable String file) {
    LastStep withoutText() {
        return new LastStep(relation, mode, key, null, file == null ? null : "");
    }

    String describe() {
        return (file == null ? "a post-hook of " : "an export of ") + relation;
    }
}
