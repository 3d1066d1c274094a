package io.teradatamodels.load;

import io.teradatamodels.files.TypedFile;
import io.teradatamodels.load.table.RowSender;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Session;
import java.util.List;

/** Streams a seed's or a sample's rows into a table that nobody reads yet. */
public final class FileRows {
    private FileRows() {}

    public static List<Catalog.Column> columns(TypedFile file) {
        return file.columns().stream()
                .map(column -> new Catalog.Column(column.name(), column.type(), column.format()))
                .toList();
    }

    public static long insert(Session session, RelationName table, TypedFile file) {
        return RowSender.whileReading(
                action -> file.forEachRowToStore(session.isLocal(), action),
                RowSender.batchRows(session),
                rows -> session.execute(Batch.insert(table, columns(file), rows)));
    }
}
