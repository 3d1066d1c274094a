package io.teradatamodels.compile;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code $db}. A relation is a value such as {@code $this}, or the text of a qualified name. */
public final class DatabaseVariable {
    /** What a pass over the project can answer. SQL arrives with its slots. */
    interface Answers {
        List<Catalog.Column> columns(String relation);

        List<Map<String, @Nullable Object>> query(String sql);

        boolean exists(String relation);

        long execute(String sql);
    }

    /** A column in a template. It prints as its quoted name. */
    public record Column(String getName, String getType) {
        public String getQuoted() {
            return new Name(getName).quoted();
        }

        @Override
        public String toString() {
            return getQuoted();
        }
    }

    private final Answers answers;

    DatabaseVariable(Answers answers) {
        this.answers = answers;
    }

    public List<Column> columns(Object relation) {
        return mergedColumns(List.of(relation));
    }

    /** The columns of several relations, each with a type that holds it in them all. */
    public List<Column> mergedColumns(List<?> relations) {
        Map<Name, SqlType> types = new LinkedHashMap<>();
        relations.stream()
                .flatMap(relation -> answers.columns(relation.toString()).stream())
                .forEach(column -> types.merge(
                        column.name(),
                        column.type(),
                        (first, second) -> Analyzer.commonType(first, second)
                                .orElse(SqlType.Text.varchar(4000, SqlType.CharacterSet.UNICODE))));
        return types.entrySet().stream()
                .map(column ->
                        new Column(column.getKey().text(), column.getValue().sql()))
                .collect(toCollection(ArrayList::new));
    }

    /** Rows, each of which gives a value by its column's name in any case. */
    public List<Map<String, @Nullable Object>> query(String sql) {
        return answers.query(sql);
    }

    public boolean exists(Object relation) {
        return answers.exists(relation.toString());
    }

    /** Runs a statement, and gives its count of rows. */
    public long execute(String sql) {
        return answers.execute(sql);
    }
}
