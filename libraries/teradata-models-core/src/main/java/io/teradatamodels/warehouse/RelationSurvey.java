package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Asks in a few requests what can be seen of many relations, as text that changes when they do. */
public record RelationSurvey(Session session) {
    private static final int COUNTS_PER_REQUEST = 100;

    /** For each object of a database, its kind and its last definition. Times are to the second, so the text counts too. */
    public Map<RelationName, String> definitions(Name database) {
        return byRelation(
                database,
                "SELECT TableName, TableKind, CreateTimeStamp, LastAlterTimeStamp, HASHROW(RequestText) FROM DBC.TablesV WHERE ${inDatabase}");
    }

    /** For each object of a database, the rights that others than the session's user have on it. */
    public Map<RelationName, String> rights(Name database) {
        return byRelation(database, """
                SELECT TableName, UserName, AccessRight, ColumnName FROM DBC.AllRightsV WHERE ${inDatabase} AND UPPER(UserName) <> UPPER(USER)
                UNION ALL
                SELECT TableName, RoleName, AccessRight, ColumnName FROM DBC.AllRoleRightsV WHERE ${inDatabase}""");
    }

    private Map<RelationName, String> byRelation(Name database, String query) {
        String sql = SqlTemplate.of(query)
                .with("inDatabase", Dbc.is("DatabaseName", database))
                .sql();
        return session.texts(List.of(sql)).get(0).stream()
                .sorted(Comparator.comparing(List::toString))
                .collect(
                        toMap(row -> new RelationName(database, new Name(row.get(0))), List::toString, String::concat));
    }

    /** The count of rows of each table that can be read. */
    public Map<RelationName, String> counts(List<RelationName> tables) {
        Map<RelationName, String> counts = new HashMap<>();
        for (int start = 0; start < tables.size(); start += COUNTS_PER_REQUEST) {
            count(tables.subList(start, Math.min(start + COUNTS_PER_REQUEST, tables.size())), counts);
        }
        return counts;
    }

    private void count(List<RelationName> tables, Map<RelationName, String> counts) {
        Optional<List<List<List<String>>>> answers = unlessRefused(() ->
                session.texts(tables.stream().map(RelationSurvey::countQuery).toList()));
        if (answers.isPresent()) {
            for (int i = 0; i < tables.size(); i++) {
                counts.put(tables.get(i), answers.get().get(i).toString());
            }
        } else if (tables.size() > 1) {
            count(tables.subList(0, tables.size() / 2), counts);
            count(tables.subList(tables.size() / 2, tables.size()), counts);
        }
    }

    /** A source's columns, its count of rows and the time of its loading. Nothing, if it cannot be read or has rows with no such time. */
    public Optional<String> source(RelationName source, String loadedAtQuery) {
        String columns = SqlTemplate.of("LOCKING ROW FOR ACCESS SELECT * FROM ${source} WHERE 1 = 0")
                .with("source", source)
                .sql();
        String request = String.join("\n;\n", columns, countQuery(source), loadedAtQuery);
        return unlessRefused(() -> session.results(request, Answer::read))
                .filter(answers -> answers.size() == 3
                        && (answers.get(1).first().equals(Optional.of("0"))
                                || answers.get(2).first().isPresent()))
                .map(answers ->
                        answers.get(0).columns() + answers.get(1).first().orElse("") + " "
                                + answers.get(2).first().orElse(""));
    }

    private record Answer(String columns, Optional<String> first) {
        static Answer read(ResultSet rows) throws SQLException {
            String columns = ResultText.columns(rows.getMetaData()).stream()
                    .map(column -> column.name().quoted() + column.type().sql())
                    .collect(joining());
            return new Answer(
                    columns,
                    Optional.ofNullable(rows.next() ? ResultText.row(rows).get(0) : null));
        }
    }

    private static String countQuery(RelationName table) {
        return SqlTemplate.of("LOCKING ROW FOR ACCESS SELECT CAST(COUNT(*) AS BIGINT) FROM ${table}")
                .with("table", table)
                .sql();
    }

    /** What cannot be read is simply not known. The node that needs it meets the same error, and explains it. */
    private static <T> Optional<T> unlessRefused(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}
