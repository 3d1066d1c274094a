package io.teradatamodels.materialize;

import static io.teradatamodels.materialize.RowStatements.SOURCE;
import static io.teradatamodels.materialize.RowStatements.TARGET;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Updates the rows whose key the model gives, and inserts the others. */
record MergeStrategy(CompiledNode node) implements Strategy {
    MergeStrategy {
        if (node.config().get("merge_update_columns").isPresent()
                && node.config().get("merge_exclude_columns").isPresent()) {
            throw new DiagnosticException(
                    node.position(),
                    "merge_update_columns and merge_exclude_columns cannot both be given.",
                    "Keep one.");
        }
    }

    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.keyed();
        increment.requireUniqueKeys(rows.key());
        List<Name> chosen = node.config().names("merge_update_columns");
        List<Name> excluded = node.config().names("merge_exclude_columns");
        chosen.forEach(column -> increment.requireStaged(column, "merge_update_columns"));
        excluded.forEach(column -> increment.requireStaged(column, "merge_exclude_columns"));
        List<Name> updated = rows.columns().stream()
                .filter(column -> (chosen.isEmpty() || chosen.contains(column))
                        && !excluded.contains(column)
                        && !rows.key().contains(column))
                .toList();
        String also = increment.predicates();
        String result = increment.added(rows, "NOT " + rows.targetHas(also)) + "\nUNION ALL\n"
                + increment.kept(rows, "NOT " + rows.sourceHas(also)) + "\nUNION ALL\n"
                + increment.select(column -> updated.contains(column)
                        ? increment.typed(SOURCE + "." + column.quoted(), column)
                        : increment.old(TARGET, column))
                + " FROM " + rows.from(TARGET) + " JOIN " + rows.from(SOURCE) + " ON " + rows.matches(also);

        DataDictionary.Placement placement = increment.schema().placement();
        List<Name> placing = Stream.concat(placement.primaryIndex().stream(), placement.partitioning().stream())
                .toList();
        boolean covered = !placement.primaryIndex().isEmpty() && rows.key().containsAll(placing);
        if (covered && Collections.disjoint(placing, rows.nullKeys())) {
            return new Change(
                    List.of("MERGE INTO " + rows.from(TARGET) + "\nUSING " + rows.from(SOURCE) + "\nON "
                            + rows.matches(also)
                            + rows.assignments(updated)
                                    .map(set -> "\nWHEN MATCHED THEN UPDATE SET " + set)
                                    .orElse("")
                            + "\nWHEN NOT MATCHED THEN INSERT (" + SqlText.names(rows.columns()) + ") VALUES ("
                            + SqlText.names(rows.columns(), SOURCE + ".") + ")"),
                    result);
        }
        increment
                .job()
                .note(
                        (covered
                                        ? "The key holds nulls"
                                        : "The key does not cover the primary index and the partitioning of "
                                                + increment.table())
                                + ", so Teradata allows no MERGE. An INSERT and an UPDATE in one transaction gave the same rows.");
        // The insert comes first, since the update may change what the predicates test.
        return new Change(
                Stream.concat(
                                Stream.of(rows.insert("NOT " + rows.targetHas(also))),
                                rows.update(updated, also).stream())
                        .toList(),
                result);
    }
}
