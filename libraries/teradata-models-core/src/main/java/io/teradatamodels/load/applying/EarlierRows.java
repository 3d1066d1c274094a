package io.teradatamodels.load.applying;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that came before a file's: some of the table's, and the sampled ones of the run's other files.
 *
 * @param fileSizes the count of rows of each file that brought some, the latest last
 */
record EarlierRows(
        RowMatch match,
        Session session,
        List<Name> columns,
        boolean hasTable,
        List<List<String>> arriving,
        List<Long> fileSizes) {
    private static final int MOST_STORED_ROWS = 10_000;

    /** Takes a request. */
    List<List<String>> read() {
        List<List<String>> rows =
                new ArrayList<>(arriving.stream().map(this::comparable).toList());
        if (hasTable) {
            String query = match.sql("LOCKING TABLE ${table} FOR ACCESS SELECT TOP ${most} ${columns} FROM ${table}")
                    .with("most", MOST_STORED_ROWS)
                    .with("columns", SqlText.names(columns, ""))
                    .sql();
            rows.addAll(session.list(query, RowSightings::values));
        }
        return rows;
    }

    /** Without the digests of large values. */
    List<String> comparable(List<String> values) {
        return values.subList(0, columns.size());
    }

    long files() {
        return fileSizes.size();
    }

    /** So they are for a feed's second file, and for every file of a table that keeps only the latest. */
    boolean areOfOneFile(List<List<String>> rows) {
        return files() <= 1 || (rows.size() < MOST_STORED_ROWS && rows.size() <= fileSizes.get(fileSizes.size() - 1));
    }
}
