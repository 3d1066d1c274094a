package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;
import java.util.Optional;

/** What must hold of a table that is not ours before its rows are changed. */
record Unmanaged(Job job) {
    private static final int ROOM = 255;

    /** On a local target a missing table is made, as its owner would make it. */
    void require(Materialization materialization) {
        if (job.existing().isEmpty()) {
            boolean local = job.warehouse().target().local();
            // Samples make text only as long as today's values, and nothing may widen this table later.
            String definition = new TableDesign(job)
                    .create(
                            job.target(),
                            materialization.shape(job).stream()
                                    .map(column -> local
                                                    && column.type() instanceof SqlType.Text text
                                                    && text.sql().startsWith("VARCHAR")
                                                    && text.length() < ROOM
                                            ? new TableColumn(column.name(), text.varying(ROOM), column.attributes())
                                            : column)
                                    .toList(),
                            "");
            if (!local) {
                throw job.failure(
                        job.target() + " does not exist, and with managed: false it is not ours to create.",
                        "Its DBA can create it with:\n" + definition + ";");
            }
            job.warehouse().asOwner(job.session(), owner -> owner.execute(definition));
            job.work().refresh();
            job.note(job.target() + " was missing from the local target, and was created from this node's columns.");
        } else if (!job.existing().equals(Optional.of(DataDictionary.ObjectKind.TABLE))) {
            throw job.failure(job.target() + " is not a table.", "Name the table itself, in its own database.");
        } else {
            // What analysis knows is checked before any hook has run. The rest shows once the rows are staged.
            List<Name> present = Increment.names(job.dictionary().columns(job.session(), job.target()));
            if (job.node().columns().columns().stream().anyMatch(column -> !present.contains(column.name()))) {
                refuse(
                        materialization.shape(job).stream()
                                .filter(column -> !present.contains(column.name()))
                                .toList(),
                        present);
            }
        }
    }

    /** Fails if the table would have to gain these columns, or change them. */
    void refuse(List<TableColumn> needed, List<Name> present) {
        if (!needed.isEmpty()) {
            throw job.failure(
                    job.target() + " cannot take these rows, and with managed: false it is not ours to alter: "
                            + needed.stream()
                                    .map(column -> column.name()
                                            + (present.contains(column.name())
                                                    ? " needs to be "
                                                            + column.type().brief()
                                                    : " is missing"))
                                    .collect(joining("; "))
                            + ". Its rows were not changed.",
                    "Change the node, or ask the DBA for this. A type that cannot change in place takes a new table.\nALTER TABLE "
                            + job.target().quoted()
                            + needed.stream()
                                    .map(column -> "ADD " + column.name().quoted() + " "
                                            + column.type().sql())
                                    .collect(joining(", ", " ", ";")));
        }
    }
}
