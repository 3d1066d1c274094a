package io.teradatamodels.materialize;

import io.teradatamodels.diagnostic.SourceText;
import java.util.Map;

/** Deletes the rows that meet a condition, and inserts the model's. */
record ReplaceWhereStrategy(SourceText where) implements Strategy {
    @Override
    public Change change(Increment increment) {
        return replace(increment, increment.job().render(where, Map.of()));
    }

    static Change replace(Increment increment, String condition) {
        return increment.replace(
                increment.unkeyed(), "(" + condition + "\n)", "CASE WHEN (" + condition + "\n) THEN 1 ELSE 0 END = 0");
    }
}
