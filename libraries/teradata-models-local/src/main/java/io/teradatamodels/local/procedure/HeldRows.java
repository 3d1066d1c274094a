package io.teradatamodels.local.procedure;

import io.teradatamodels.local.dictionary.Listing;
import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Catalog;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's result, read into memory. */
record HeldRows(List<ResultColumn> columns, List<List<Datum>> rows) {
    static HeldRows read(StatementResult.Rows result) throws SQLException {
        return new HeldRows(
                result.columns(),
                Datum.rows(result.columns().stream().map(ResultColumn::variable).toList(), result.stored()));
    }

    StatementResult.Rows result(Workspace workspace) throws SQLException {
        Listing listing = new Listing(
                columns.stream()
                        .map(column -> new Catalog.Column(
                                column.variable().name(), column.variable().type()))
                        .toList(),
                rows.stream()
                        .map(row -> row.stream()
                                .<@Nullable String>map(Datum::stored)
                                .toList())
                        .toList());
        return new StatementResult.Rows(columns, workspace.rows(listing).stored());
    }
}
