package io.teradatamodels.local.workspace;

import java.util.List;
import java.util.Map;

/** What one statement gave. */
public sealed interface StatementResult {
    record Count(long rows) implements StatementResult {}

    /** The one row of a procedure's OUT values. The map leads from a question mark to its column, both counted from 1. */
    record Outputs(Rows row, Map<Integer, Integer> columnByMarker) implements StatementResult {}

    /** Rows whose every value is text, in its stored form. */
    record Rows(List<ResultColumn> columns, StoredRows stored) implements StatementResult {}
}
