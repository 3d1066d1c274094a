package io.teradatamodels.materialize;

import io.teradatamodels.compile.QueryText;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;
import java.util.OptionalLong;

/** A table that is built whole, aside, and then published. */
final class TableMaterialization implements Materialization {
    @Override
    public OptionalLong build(Job job) {
        QueryText query = job.query(false);
        TableDesign design = new TableDesign(job);
        Publisher publisher = new Publisher(job);
        RelationName candidate;
        long rows;
        if (design.hasContract()) {
            List<TableColumn> columns = design.contracted(query);
            candidate = publisher.createCandidate(name -> design.create(name, columns, ""));
            rows = job.fill(
                    candidate,
                    job.session().describe(job.resolve(query.request())).stream()
                            .map(Catalog.Column::name)
                            .toList(),
                    query);
        } else {
            candidate = publisher.createCandidate(name -> design.createAs(name, job.resolve(query.body())));
            rows = job.config().flag("with_statistics", false)
                    ? job.counted(job.session().countRows(candidate))
                    : job.fill(candidate, List.of(), query);
        }
        publisher.publish(candidate);
        return OptionalLong.of(rows);
    }

    @Override
    public boolean buildsWhole() {
        return true;
    }
}
