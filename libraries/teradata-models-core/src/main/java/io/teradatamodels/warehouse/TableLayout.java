package io.teradatamodels.warehouse;

import io.teradatamodels.sql.types.RelationName;
import java.util.List;

/** A table's columns, and how its rows are placed. A table that is not there has no columns. */
public record TableLayout(List<TableColumn> columns, Placement placement) {
    /** A table's layout, and the columns of the work table whose rows are meant for it. */
    public record WithStage(TableLayout table, List<TableColumn> staged) {}

    static TableLayout read(Session session, RelationName table) {
        return fromAnswers(session, table, session.texts(List.of(ColumnReader.query(table), Placement.query(table))));
    }

    static WithStage read(Session session, RelationName table, RelationName stage) {
        List<List<List<String>>> answers =
                session.texts(List.of(ColumnReader.query(table), Placement.query(table), ColumnReader.query(stage)));
        return new WithStage(
                fromAnswers(session, table, answers), ColumnReader.fromRows(session, stage, answers.get(2)));
    }

    private static TableLayout fromAnswers(Session session, RelationName table, List<List<List<String>>> answers) {
        return new TableLayout(
                ColumnReader.fromRows(session, table, answers.get(0)), Placement.fromRows(answers.get(1)));
    }
}
