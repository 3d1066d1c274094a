package io.teradatamodels.spec;

import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a snapshot finds and records changes.
 *
 * @param currentEnd the SQL for the end of a current version, in place of NULL
 * @param hashFunction the function for dbt_scd_id, in place of HASHROW
 * @param allowEmpty whether a query with no rows may close every key
 * @param byRunDate whether the business date takes the place of the clock
 */
public record SnapshotSpec(
        List<Name> key,
        Detection detection,
        Optional<Name> updatedAt,
        HardDeletes hardDeletes,
        Optional<String> currentEnd,
        Optional<String> hashFunction,
        Columns columns,
        boolean allowEmpty,
        boolean byRunDate) {
    public sealed interface Detection {
        record ByTimestamp() implements Detection {}

        /** With no columns, all are compared. */
        record ByValues(List<Name> columns) implements Detection {}
    }

    public enum HardDeletes {
        IGNORE,
        INVALIDATE,
        NEW_RECORD
    }

    /** The names of dbt's columns. */
    public record Columns(Name id, Name updatedAt, Name validFrom, Name validTo, Name isDeleted) {}

    /** The columns that the snapshot adds to its query's. */
    public List<Name> ownColumns() {
        List<Name> own =
                new ArrayList<>(List.of(columns.id(), columns.updatedAt(), columns.validFrom(), columns.validTo()));
        if (hardDeletes == HardDeletes.NEW_RECORD) {
            own.add(columns.isDeleted());
        }
        return own;
    }
}
