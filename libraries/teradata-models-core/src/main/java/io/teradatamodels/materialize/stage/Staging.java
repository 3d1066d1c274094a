package io.teradatamodels.materialize.stage;

import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.project.Threshold;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Runs a node's query into a work table. */
public record Staging(
        TargetRelation target, JobTemplates templates, WorkObjects work, Session session, DataDictionary dictionary) {
    /** A work table that a query has just filled. */
    public record Filled(RelationName table, long rows) {}

    /** A work table that has its rows already. */
    public Stage of(RelationName table) {
        return new Stage(target, work, session, table, dictionary.columns(session, table), OptionalLong.empty());
    }

    /** For a table whose columns have been read already. */
    public Stage of(Filled filled, List<TableColumn> columns) {
        return new Stage(target, work, session, filled.table(), columns, OptionalLong.of(filled.rows()));
    }

    /** Runs a query into a table of the query's own types, in which no value changes. */
    public Filled fill(QueryText query) {
        RelationName table = work.name(Role.STAGE);
        work.create(
                table,
                ObjectKind.TABLE,
                SqlTemplate.of("""
                CREATE MULTISET TABLE ${table} AS (
                ${query}
                ) WITH NO DATA NO PRIMARY INDEX""")
                        .with("table", table)
                        .with("query", templates.resolve(query.body()))
                        .sql());
        return new Filled(table, insert(table, List.of(), query));
    }

    /** Runs a query into a table of given types, as an INSERT stores them. {@code order} is the order of the query's columns. */
    public Filled fillConverting(QueryText query, List<TableColumn> columns, List<Name> order) {
        RelationName table = work.createUnindexed(Role.STAGE, columns);
        return new Filled(table, insert(table, order, query));
    }

    /** Runs a query into some columns of a table, or with none named into all, and gives the count of its rows. */
    public long insert(RelationName table, List<Name> columns, QueryText query) {
        long rows = session.execute(SqlTemplate.of("""
                ${locks}INSERT INTO ${table}${columns}
                ${query}""")
                .with("locks", query.locks(templates::relation))
                .with("table", table)
                .with("columns", columns.isEmpty() ? "" : " (" + SqlText.names(columns) + ")")
                .with("query", templates.resolve(query.body()))
                .sql());
        checkCount(rows);
        return rows;
    }

    /** Stops, before anything is published, at a count of rows that the config's abort_if forbids. */
    public void checkCount(long rows) {
        Optional<Threshold> broken = target.node().table().abortIf().filter(limit -> limit.isMet(rows));
        if (broken.isPresent() && !templates.buildsEmpty() && !templates.buildsSample()) {
            throw target.failure(
                    "The query of " + target.node().name() + " gave " + Words.count(rows, "row")
                            + ", and its abort_if is '" + broken.get().operator() + " "
                            + broken.get().limit() + "'. Nothing was published.",
                    "");
        }
    }
}
