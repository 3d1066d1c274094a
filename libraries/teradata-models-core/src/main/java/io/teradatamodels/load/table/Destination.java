package io.teradatamodels.load.table;

import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;
import java.util.List;
import java.util.stream.Stream;

/** The table that a load's rows go to: its target, or the candidate for it. */
public record Destination(RelationName table, List<TableColumn> columns, Placement placement, boolean set) {
    public static Destination read(RelationName table, Session session, DataDictionary dictionary) {
        TableLayout layout = dictionary.layout(session, table);
        return new Destination(table, layout.columns(), layout.placement(), dictionary.isSet(session, table));
    }

    /** A new table takes its name while it is still empty, so that its first rows commit with their log entries. */
    public Destination inPlace(TargetRelation target, WorkObjects workObjects) {
        if (workObjects.exists(table) && !table.equals(target.name())) {
            // Only an empty table that was made from a header alone can be in the way.
            if (target.exists()) {
                workObjects.drop(target.name());
            }
            workObjects.rename(table, target.name());
        }
        return new Destination(target.name(), columns, placement, set);
    }

    public List<Name> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    /** Whether Teradata finds a row by these columns with a lock on one row hash. */
    public boolean isReachedBy(List<Name> key) {
        return Stream.concat(Stream.of(placement.primaryIndex()), placement.uniqueIndexes().stream())
                .anyMatch(index -> !index.isEmpty() && key.containsAll(index));
    }
}
