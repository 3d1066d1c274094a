package io.teradatamodels.compile.render;

import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.velocity.Sequence;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code $db}, through which a template asks the target. A relation is given as a value such as {@code $this}, or as
 * the text of a qualified name.
 */
public final class DatabaseVariable {
    /** Where the answers come from: the target, or what is known offline. Relations in the SQL are still slots. */
    interface Answers extends DbtHost.Database {
        List<Catalog.Column> columns(String relation);

        List<Map<String, @Nullable Object>> query(String sql);

        boolean exists(String relation);

        List<String> labels(String query);

        /** False in the first pass, whose answers are all empty. */
        boolean ready();

        /** Reports a {@code #todo}, which fails the node when it runs but not while it is compiled. */
        void unfinished(String reason);
    }

    /** A column in a template. It prints as its quoted name. */
    public record Column(String getName, String getType) {
        /** dbt's name for the type. */
        public String getData_type() {
            return getType;
        }

        /** dbt's name for the type without its size. */
        public String getDtype() {
            return StringUtils.substringBefore(StringUtils.substringBefore(getType, '('), " CHARACTER SET");
        }

        /** dbt's other name for the name. */
        public String getColumn() {
            return getName;
        }

        public String getQuoted() {
            return new Name(getName).quoted();
        }

        @Override
        public String toString() {
            return getQuoted();
        }
    }

    /** A relation that does not belong to any node of the project. */
    public record Relation(String getSchema, String getName) {
        public String getIdentifier() {
            return getName;
        }

        public String getDatabase() {
            return getSchema;
        }

        @Override
        public String toString() {
            return RelationName.of(getSchema, getName).quoted();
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
        for (Object relation : relations) {
            for (Catalog.Column column : answers.columns(relation.toString())) {
                types.merge(column.name(), column.type(), DatabaseVariable::holdingBoth);
            }
        }
        List<Column> columns = new ArrayList<>();
        types.forEach((name, type) -> columns.add(new Column(name.text(), type.sql())));
        return columns;
    }

    private static SqlType holdingBoth(SqlType first, SqlType second) {
        return Analyzer.commonType(first, second).orElse(SqlType.Text.varchar(4000, SqlType.CharacterSet.UNICODE));
    }

    /** Rows, each of which gives a value by its column's name in any case. */
    public List<Map<String, @Nullable Object>> query(String sql) {
        return answers.query(sql);
    }

    /** Sends any statement, and gives its result as dbt's run_query does. */
    public Sequence table(Object sql) {
        String text = sql.toString();
        if (!QueryText.isQuery(Sql.of(new SourceText(Position.startOf("$db"), ""), text))) {
            execute(text);
            return Sequence.table(List.of(), List.of());
        }
        List<Map<String, @Nullable Object>> rows = query(text);
        return Sequence.table(
                rows.isEmpty() ? answers.labels(text) : List.copyOf(rows.get(0).keySet()), rows);
    }

    public Relation relation(Object database, Object name) {
        return new Relation(database.toString(), name.toString());
    }

    /** The relation if it exists, and otherwise null. */
    public @Nullable Object find(Object relation) {
        return exists(relation) ? relation : null;
    }

    public boolean isReady() {
        return answers.ready();
    }

    public boolean exists(Object relation) {
        return answers.exists(relation.toString());
    }

    /** Runs a statement, and gives its count of rows. */
    public long execute(String sql) {
        return answers.execute(sql);
    }
}
