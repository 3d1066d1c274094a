package io.teradatamodels.datatest.unit;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a query, a call or a table gave. */
record Answer(List<Catalog.Column> columns, List<List<@Nullable String>> rows) {
    static final Answer NONE = new Answer(List.of(), List.of());

    static Answer of(Session session, String query) {
        return new Answer(session.describe(query), session.list(query, ResultText::row));
    }

    static Answer of(Session session, RelationName table) {
        return of(session, "SELECT * FROM " + table.quoted());
    }

    static Answer read(ResultSet result) throws SQLException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        List<Catalog.Column> columns = ResultText.columns(result.getMetaData());
        while (result.next()) {
            rows.add(ResultText.row(result));
        }
        return new Answer(columns, rows);
    }

    List<Name> names() {
        return columns.stream().map(Catalog.Column::name).toList();
    }

    Answer only(List<Name> wanted) {
        List<Integer> places = wanted.stream().map(names()::indexOf).toList();
        return new Answer(
                places.stream().map(columns::get).toList(),
                rows.stream()
                        .map(row ->
                                places.stream().<@Nullable String>map(row::get).toList())
                        .toList());
    }
}
