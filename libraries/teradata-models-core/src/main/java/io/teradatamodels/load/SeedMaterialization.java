package io.teradatamodels.load;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.load.table.FastLoader;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.ObjectKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A seed: its file is loaded into a new table, which is then published like any other. */
public record SeedMaterialization(boolean wantsFastLoad) implements Materialization {
    @Override
    public Outcome build(Job job) {
        TypedFile file = job.node().file().orElseThrow();
        List<Catalog.Column> columns = FileRows.columns(file);
        if (file.emptyRows() > 0) {
            job.remarks()
                    .note("Passed over " + Words.count(file.emptyRows(), "empty row")
                            + ". For rows of NULLs, set empty_rows: keep.");
        }
        RelationName candidate = job.candidates().create(columns);
        FastLoader loader = new FastLoader(job.target(), job.warehouse(), job.session(), job.remarks());
        boolean fast = wantsFastLoad && loader.canCarry(columns);
        long rows = fast ? fastLoad(job, loader, file, candidate) : FileRows.insert(job.session(), candidate, file);
        job.publisher().publish(candidate);
        return Outcome.Published.table(rows);
    }

    @Override
    public boolean buildsWhole() {
        return true;
    }

    /** Through a table of numbered rows, which keeps those that are equal and has no index that FastLoad refuses. */
    private static long fastLoad(Job job, FastLoader loader, TypedFile file, RelationName candidate) {
        List<Catalog.Column> columns = new ArrayList<>(file.columns().stream()
                .map(column -> new Catalog.Column(column.name(), column.type()))
                .toList());
        String names = SqlText.names(columns.stream().map(Catalog.Column::name).toList());
        columns.add(WorkTable.ROW);
        RelationName stage = job.work().name(WorkObjects.Role.STAGE);
        job.work().create(stage, ObjectKind.TABLE, WorkTable.definition(stage, columns));
        loader.load(stage, columns, action -> {
            AtomicLong number = new AtomicLong();
            file.forEachRowToStore(job.session().isLocal(), row -> {
                row.add(BigDecimal.valueOf(number.incrementAndGet()));
                action.accept(row);
            });
        });
        long rows = job.session()
                .execute(SqlTemplate.of("INSERT INTO ${candidate} (${columns}) SELECT ${columns} FROM ${stage}")
                        .with("candidate", candidate)
                        .with("columns", names)
                        .with("stage", stage)
                        .sql());
        job.work().drop(stage);
        return rows;
    }
}
