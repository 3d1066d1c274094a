package io.teradatamodels.materialize;

import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.materialize.stage.Staging;
import io.teradatamodels.materialize.stage.ValueFit;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Set;

/** A table that is built whole, aside, and then published. */
public record TableMaterialization() implements Materialization {
    record Candidate(RelationName table, long rows) {}

    @Override
    public Outcome build(Job job) {
        Candidate candidate = fillCandidate(job);
        job.publisher().publish(candidate.table());
        return Outcome.Published.table(candidate.rows());
    }

    @Override
    public boolean buildsWhole() {
        return true;
    }

    static Candidate fillCandidate(Job job) {
        QueryText query = job.templates().query(false);
        if (job.target().settings().hasContract()) {
            return fillUnderContract(job, query);
        }
        RelationName table = job.candidates().createAs(job.templates().resolve(query.body()));
        if (!job.node().table().withStatistics()) {
            return new Candidate(table, job.staging().insert(table, List.of(), query));
        }
        // A table that copies statistics is created with its rows.
        long rows = job.session().countRows(table);
        job.staging().checkCount(rows);
        return new Candidate(table, rows);
    }

    /** Where a declared type might change a value, the rows are staged in the query's own types and checked first. */
    private static Candidate fillUnderContract(Job job, QueryText query) {
        Contract contract = Contract.of(job.node());
        List<Catalog.Column> given = job.templates().describe(query);
        contract.verify(given);
        RelationName table = job.candidates().create(contract.columns());
        boolean direct = job.target().settings().contract() == NodeSettings.Contract.CONVERTING
                || given.stream()
                        .allMatch(column -> ValueFit.exactly(column.type(), contract.type(column.name()))
                                .isCertain());
        if (direct) {
            return new Candidate(
                    table,
                    job.staging()
                            .insert(
                                    table,
                                    given.stream().map(Catalog.Column::name).toList(),
                                    query));
        }
        Staging.Filled filled = job.staging().fill(query);
        Stage staged = job.staging().of(filled.table());
        List<TableColumn> promised = Stage.promised(contract, staged.names());
        staged.requireFit(promised, "its contract says");
        Stage stage = staged.convertedTo(promised);
        job.session().execute(new RowStatements(table, stage.table(), stage.names(), List.of(), Set.of()).insert(""));
        job.work().dropOwn(Role.STAGE, Role.TYPED);
        return new Candidate(table, filled.rows());
    }
}
