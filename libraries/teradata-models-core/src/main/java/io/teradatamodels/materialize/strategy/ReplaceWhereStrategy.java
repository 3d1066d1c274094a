package io.teradatamodels.materialize.strategy;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Deletes the rows that meet a condition, and inserts the model's, which must all meet it too. */
public record ReplaceWhereStrategy(SourceText where, TargetRelation target, JobTemplates templates, Session session)
        implements Strategy {
    @Override
    public Change change(Increment increment) {

        String condition = templates.expression(where);
        // A first build gives every row. Later, one outside the condition would be inserted again by each run.
        if (target.isIncremental()) {
            firstOutside(increment, condition).ifPresent(row -> {
                throw target.failure(
                        "The query gives the row " + row + ", which does not meet the condition "
                                + StringUtils.normalizeSpace(condition) + ", so nothing was written.",
                        "Each run would add such a row again. Give the query the same condition, or widen 'where'.");
            });
        }
        return replace(increment, condition);
    }

    static Change replace(Increment increment, String condition) {
        RowStatements rows = increment.unkeyed();
        String met = "(" + condition + "\n)";
        Change change = increment.replace(rows, met, isNotMet(condition));
        if (!hasSubquery(condition)) {
            return change;
        }
        // CASE takes no IN with a subquery, and NOT would lose the rows for which the condition is unknown.
        String kept = SqlTemplate.of("""
                SELECT * FROM (${all}
                EXCEPT ALL
                ${deleted}) AS tdm_kept""")
                .with("all", increment.kept(rows, ""))
                .with("deleted", increment.kept(rows, met))
                .sql();
        return new Change(change.statements(), List.of(increment.added(rows, ""), kept));
    }

    private static boolean hasSubquery(String condition) {
        try {
            return !SqlParser.parseQuery("SELECT 1 WHERE " + condition)
                    .body()
                    .findAll(Query.class)
                    .isEmpty();
        } catch (SqlSyntaxException unread) {
            return true;
        }
    }

    static String isNotMet(String condition) {
        return "CASE WHEN (" + condition + "\n) THEN 1 ELSE 0 END = 0";
    }

    /** The condition is for the table, so it is asked of the rows as the table will hold them. Counting needs no CASE, which takes no subquery. */
    private Optional<String> firstOutside(Increment increment, String condition) {

        String rows = "(" + increment.added(increment.unkeyed(), "") + ") AS " + RowStatements.TARGET;
        long inside = session.count(SqlTemplate.of("""
                SELECT CAST(COUNT(*) AS BIGINT) FROM ${rows} WHERE (${condition}
                )""")
                .with("rows", rows)
                .with("condition", condition)
                .sql());
        if (inside == session.countRows(increment.stage().table())) {
            return Optional.empty();
        }
        String columns = SqlText.names(increment.columns().stream()
                .filter(column -> !increment.type(column).isLarge())
                .toList());
        String outside = SqlTemplate.of("""
                SELECT TOP 1 * FROM (
                SELECT ${columns} FROM ${rows}
                EXCEPT
                SELECT ${columns} FROM ${rows} WHERE (${condition}
                )) AS tdm_outside""")
                .with("columns", columns)
                .with("rows", rows)
                .with("condition", condition)
                .sql();
        return Optional.of(StringUtils.abbreviate(
                session.list(outside, ResultText::row).stream()
                        .map(List::toString)
                        .collect(joining()),
                200));
    }
}
