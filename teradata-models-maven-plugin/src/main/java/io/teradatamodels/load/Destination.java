package io.teradatamodels.load;

import io.teradatamodels.materialize.Job;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;
import java.util.stream.Stream;

/** The table that a load's rows go to: its target, or the candidate for it. */
record Destination(RelationName table, List<TableColumn> columns, DataDictionary.Placement placement, boolean set) {
    static Destination read(Job job, RelationName table) {
        DataDictionary dictionary = job.dictionary();
        return new Destination(
                table,
                dictionary.columns(job.session(), table),
                dictionary.placement(job.session(), table),
                dictionary.isSet(job.session(), table));
    }

    Destination named(RelationName other) {
        return new Destination(other, columns, placement, set);
    }

    List<Name> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    /** Whether Teradata finds a row by these columns with a lock on one row hash. */
    boolean isReachedBy(List<Name> key) {
        return Stream.concat(Stream.of(placement.primaryIndex()), placement.uniqueIndexes().stream())
                .anyMatch(index -> !index.isEmpty() && key.containsAll(index));
    }
}
