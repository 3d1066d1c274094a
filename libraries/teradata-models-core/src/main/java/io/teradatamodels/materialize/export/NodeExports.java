package io.teradatamodels.materialize.export;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The files that one node writes.
 *
 * @param root the project's folder, at which their paths start
 * @param enabled false in a run that writes no files, such as a rehearsal
 */
public record NodeExports(
        JobTemplates templates, Warehouse warehouse, Session session, Remarks remarks, Path root, boolean enabled) {
    /** Writes the files that a node's config asks for, once it is published. */
    public void writeAll(CompiledNode node) {
        for (ExportFile format : node.settings().exports()) {
            Export export = to(format, templates.render(format.path()));
            Optional<String> query = format.query().map(template -> session.admit(templates.render(template)));
            if (enabled) {
                report(export, write(export, node.relation(), query));
            }
        }
    }

    /** Writes a query's rows, or else a relation's. A query goes to the export's own session, which alone sees the node's volatile tables. */
    public static Export.Written write(Export export, RelationName relation, Optional<String> query) {
        return query.map(sql -> export.replace(export.session(), sql)).orElseGet(() -> export.relation(relation));
    }

    public Export to(ExportFile format, String path) {
        return new Export(warehouse, session, format, root.resolve(path));
    }

    public void report(Export export, Export.Written written) {
        remarks.note(written.report(SourceText.name(root, export.path())));
    }
}
