package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.types.Name;
import java.util.List;

/** Conditions between a work table, as {@code s}, and its destination, as {@code t}. */
record Matching(WorkTable work, Destination destination, Input input) {
    String source() {
        return work.name().quoted() + " AS s";
    }

    String target() {
        return destination.table().quoted() + " AS t";
    }

    /** A null matches a null, as in a unique index. Only columns that hold one get the OR, which costs Teradata its hash join. */
    String same(List<Name> columns) {
        return columns.stream()
                .map(column -> (input.hasNull(column)
                                ? "(t.%1$s = s.%1$s OR (t.%1$s IS NULL AND s.%1$s IS NULL))"
                                : "t.%1$s = s.%1$s")
                        .formatted(column.quoted()))
                .collect(joining(" AND "));
    }

    String targetHas(List<Name> columns) {
        return "EXISTS (SELECT 1 FROM " + target() + " WHERE " + same(columns) + ")";
    }
}
