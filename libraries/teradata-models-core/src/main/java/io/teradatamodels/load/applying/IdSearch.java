package io.teradatamodels.load.applying;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a column that acts as an id: every row has a value there, and no two have the same, in the table or among the rows that are new to it.
 * A feed that has one has never repeated a row, so a row that comes again is no second event that looks like the first.
 */
final class IdSearch {
    private static final int MOST_STORED_ROWS = 10_000;

    private final RowMatch match;
    private final Session session;
    private final List<Name> columns;
    private final List<List<String>> fresh;
    private final boolean hasTable;
    private @Nullable Boolean found;

    /** {@code fresh} has the values of the new rows, for the {@code columns}. */
    IdSearch(RowMatch match, Session session, List<Name> columns, List<List<String>> fresh, boolean hasTable) {
        this.match = match;
        this.session = session;
        this.columns = columns;
        this.fresh = fresh;
        this.hasTable = hasTable;
    }

    /** To judge by the new rows alone, which takes no request. */
    boolean mayFindId() {
        return !candidates().isEmpty();
    }

    boolean findsId() {
        if (found == null) {
            found = search();
        }
        return found;
    }

    private boolean search() {
        List<Integer> candidates = candidates();
        List<List<String>> rows = new ArrayList<>();
        fresh.forEach(row -> rows.add(candidates.stream().map(row::get).toList()));
        if (hasTable && !candidates.isEmpty()) {
            String query = match.sql("LOCKING TABLE ${table} FOR ACCESS SELECT TOP ${most} ${columns} FROM ${table}")
                    .with("most", MOST_STORED_ROWS)
                    .with(
                            "columns",
                            SqlText.names(candidates.stream().map(columns::get).toList(), ""))
                    .sql();
            rows.addAll(session.list(query, RowSightings::values));
        }
        return rows.size() >= RowFindings.TELLING_ROWS
                && IntStream.range(0, candidates.size()).anyMatch(column -> tellsApart(rows, column));
    }

    private List<Integer> candidates() {
        return IntStream.range(0, columns.size())
                .filter(column -> tellsApart(fresh, column))
                .boxed()
                .toList();
    }

    private static boolean tellsApart(List<List<String>> rows, int column) {
        return rows.stream()
                        .map(row -> row.get(column))
                        .filter(value -> !value.isEmpty())
                        .distinct()
                        .count()
                == rows.size();
    }
}
