package io.teradatamodels.materialize.strategy;

import static io.teradatamodels.materialize.stage.RowStatements.SOURCE;
import static io.teradatamodels.materialize.stage.RowStatements.TARGET;

import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Updates the rows whose key the model gives, and inserts the others. */
public record MergeStrategy(StrategySpec.Merge spec, JobTemplates templates, Remarks remarks) implements Strategy {
    @Override
    public void checkFirstRows(Stage rows) {
        rows.requireUniqueKeys(spec.key());
    }

    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.uniquelyKeyed(spec.key());
        spec.updated().forEach(column -> increment.stage().require(column, "merge_update_columns"));
        spec.excluded().forEach(column -> increment.stage().require(column, "merge_exclude_columns"));

        List<Name> updated = rows.columns().stream().filter(this::updates).toList();
        String also = IncrementalPredicates.render(spec.predicates(), templates, rows.target());
        String values = increment.select(
                column -> updated.contains(column) ? increment.given(rows, column) : increment.old(TARGET, column));
        String matched = SqlTemplate.of("${select} FROM ${target} JOIN ${source} ON ${matches}")
                .with("select", values)
                .with("target", rows.from(TARGET))
                .with("source", rows.from(SOURCE))
                .with("matches", rows.matches(also))
                .sql();
        List<String> result = List.of(
                increment.added(rows, "NOT " + rows.targetHas(also)),
                increment.kept(rows, "NOT " + rows.sourceHas(also)),
                matched);
        if (allowsMerge(increment, rows)) {
            return new Change(List.of(merge(rows, updated, also)), result);
        }
        // The insert comes first, since the update may change what the predicates test.
        List<String> statements = new ArrayList<>(List.of(rows.insert("NOT " + rows.targetHas(also))));
        rows.update(updated, also).ifPresent(statements::add);
        return new Change(statements, result);
    }

    private boolean updates(Name column) {
        return (spec.updated().isEmpty() || spec.updated().contains(column))
                && !spec.excluded().contains(column)
                && !spec.key().contains(column);
    }

    private boolean allowsMerge(Increment increment, RowStatements rows) {
        if (increment.schema().changesDesign()) {
            return false;
        }
        Placement placement = increment.schema().placement();
        List<Name> placing = new ArrayList<>(placement.primaryIndex());
        placing.addAll(placement.partitioning());
        boolean covered = !placement.primaryIndex().isEmpty() && rows.key().containsAll(placing);
        if (covered && Collections.disjoint(placing, rows.nullKeys())) {
            return true;
        }
        String obstacle = covered
                ? "The key holds nulls"
                : "The key does not cover the primary index and the partitioning of " + increment.table();
        remarks.note(obstacle
                + ", so Teradata allows no MERGE. An INSERT and an UPDATE in one transaction gave the same rows.");
        return false;
    }

    private static String merge(RowStatements rows, List<Name> updated, String also) {
        return SqlTemplate.of("""
                MERGE INTO ${target}
                USING ${source}
                ON ${matches}${whenMatched}
                WHEN NOT MATCHED THEN INSERT (${columns}) VALUES (${values})""")
                .with("target", rows.from(TARGET))
                .with("source", rows.from(SOURCE))
                .with("matches", rows.matches(also))
                .with(
                        "whenMatched",
                        rows.assignments(updated)
                                .map(set -> "\nWHEN MATCHED THEN UPDATE SET " + set)
                                .orElse(""))
                .with("columns", rows.columns())
                .with("values", SqlText.names(rows.columns(), SOURCE + "."))
                .sql();
    }
}
