package io.teradatamodels.load.reading;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The SQL of a load's derived columns. */
public final class DerivedExpressions {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$#]+");

    private final Session session;
    private final LoadSpec load;
    private final Map<Name, String> byColumn = new LinkedHashMap<>();

    public DerivedExpressions(LoadSpec load, JobTemplates templates, Session session) {
        this.session = session;
        this.load = load;
        for (FileSettings.Column column : load.file().columns()) {
            if (column.source() instanceof FileSettings.Derived derived) {
                byColumn.put(column.name(), templates.expression(derived.expression()));
            }
        }
    }

    public Set<Name> columns() {
        return byColumn.keySet();
    }

    /** It ends in a line break, in case the user's text ends in a comment. */
    public String sql(Name column) {
        return "(" + requireNonNull(byColumn.get(column)) + "\n)";
    }

    /** The columns that the expressions name. */
    Set<Name> names() {
        Set<Name> names = new LinkedHashSet<>();
        for (String sql : byColumn.values()) {
            try {
                SqlParser.parseExpression(sql).findAll(Expression.ColumnReference.class).stream()
                        .map(column -> column.last().name())
                        .forEach(names::add);
            } catch (SqlSyntaxException unread) {
                // It is sent as written, and any of its words may be a column.
                names.addAll(words(sql));
            }
        }
        return names;
    }

    /** The type of one column's expression, which is prepared and not run. */
    public SqlType type(Name column, Map<Name, SqlType> inputs) {
        String row = inputs.entrySet().stream()
                .map(input -> ", CAST(NULL AS " + input.getValue().sql() + ") AS "
                        + input.getKey().quoted())
                .collect(joining("", "SELECT 0 AS tdm_row", ""));
        try {
            String query = SqlTemplate.of("SELECT ${expression} AS tdm_value FROM (${row}) AS file_row")
                    .with("expression", sql(column))
                    .with("row", row)
                    .sql();
            return session.describe(query).get(0).type();
        } catch (RequestFailure failure) {
            if (failure.outcomeUnknown()) {
                throw failure;
            }
            throw new DiagnosticException(
                    load.file().column(column).orElseThrow().position(),
                    "Column " + column + " cannot be derived: " + failure.getMessage(),
                    "Its expression may name " + List.copyOf(inputs.keySet()) + ".");
        }
    }

    /** The quoted names and the bare words of any text. */
    private static List<Name> words(String sql) {
        List<Name> words = new ArrayList<>();
        for (SqlScanner.Segment segment : SqlScanner.segments(sql)) {
            if (segment.kind() == SqlScanner.Kind.QUOTED_NAME) {
                words.add(new Name(segment.content(sql)));
            } else if (segment.kind() == SqlScanner.Kind.CODE) {
                WORD.matcher(segment.of(sql)).results().forEach(word -> words.add(new Name(word.group())));
            }
        }
        return words;
    }
}
