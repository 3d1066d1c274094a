package io.teradatamodels.migrate.batch.output;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import java.util.Map;
import java.util.Optional;

/** Decides how a node names each table in its SQL: as {@code $this}, as a ref or as a source. */
record TableLinker(
        Map<ScriptTable, PlannedNode> owners, SourceTables sources, TableInventory inventory, ImportReport report) {
    /** Gives the link, and records a ref in the node. It is absent for a volatile table that keeps its plain name. */
    Optional<SqlWriter.Link> link(PlannedNode reader, ScriptTable table) {
        PlannedNode owner = owners.get(table);
        if (table.isVolatile() && (owner == null || reader.keepsVolatiles)) {
            return Optional.empty();
        }
        if (owner == null) {
            return Optional.of(source(reader, table));
        }
        boolean renamed =
                table.isVolatile() && !owner.is("ephemeral") && !table.name().equals(owner.name);
        if (owner.equals(reader)) {
            return Optional.of(
                    makesItsTable(reader, table) ? new SqlWriter.Link("$this", renamed) : source(reader, table));
        }
        if (canRefer(reader, owner)) {
            reader.refs.add(owner);
            return Optional.of(new SqlWriter.Link(ref(owner), renamed));
        }
        if (!owner.script.equals(reader.script) && !owner.onlyDefines() && !reader.table.equals(Optional.of(table))) {
            report.changed(
                    "Scripts read each other's tables in a circle, so this node reads " + table
                            + " as a source, before it is built.",
                    reader.name);
        }
        return Optional.of(source(reader, table));
    }

    static String ref(PlannedNode node) {
        return "#ref(" + TemplateText.literal(node.name) + ")";
    }

    /** A script that only changes its table names it as a source, so that it can have a sample. */
    private boolean makesItsTable(PlannedNode node, ScriptTable table) {
        return !node.is("script")
                || inventory.isCreated(table)
                || node.steps.stream().anyMatch(step -> step.is(Definition.CreateView.class));
    }

    /** A table that plain DDL creates is read as a source, and a ref must not close a cycle. */
    private static boolean canRefer(PlannedNode reader, PlannedNode owner) {
        boolean plainDdl = owner.onlyDefines() && owner.after.isEmpty();
        return !plainDdl && !owner.reaches(reader, PlannedNode::parents);
    }

    private SqlWriter.Link source(PlannedNode reader, ScriptTable table) {
        return new SqlWriter.Link(sources.directive(table, reader.position()), false);
    }
}
