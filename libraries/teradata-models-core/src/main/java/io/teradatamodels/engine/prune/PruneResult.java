package io.teradatamodels.engine.prune;

import io.teradatamodels.diagnostic.Words;
import java.util.List;
import java.util.Optional;

/** What a prune found, and what became of each. */
public record PruneResult(List<Orphan> orphans) {
    /** A sentence on why the prune counts as failed, if it does. */
    public Optional<String> failure() {
        long failed = orphans.stream()
                .filter(orphan -> orphan.fate() == Orphan.Fate.FAILED)
                .count();
        return failed == 0
                ? Optional.empty()
                : Optional.of(Words.count(failed, "object") + " could not be dropped. The next prune tries again.");
    }
}
