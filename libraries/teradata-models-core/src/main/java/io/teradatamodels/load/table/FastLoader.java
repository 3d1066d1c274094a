package io.teradatamodels.load.table;

import io.teradatamodels.files.FileColumn;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Streams rows through FastLoad into an empty table that nobody reads yet. */
public record FastLoader(TargetRelation target, Warehouse warehouse, Session session, Remarks remarks) {
    private static final int BATCH_ROWS = 50_000;
    private static final int LONGEST_ROW = 64_000;

    /** Whether FastLoad can carry these columns and account for each row. If not, the user is told why. */
    public boolean canCarry(List<Catalog.Column> columns) {
        Optional<String> obstacle = obstacle(columns);
        obstacle.ifPresent(reason -> remarks.note("FastLoad was not used, because " + reason + "."));
        return obstacle.isEmpty();
    }

    /** FastLoad drops a row that equals another without a word, so the rows must be numbered, and we count them. */
    public void load(RelationName table, List<Catalog.Column> columns, RowSender.Rows rows) {
        long sent =
                warehouse.withUtility(Connector.Use.FASTLOAD, session, utility -> send(utility, table, columns, rows));
        long stored = session.countRows(table);
        if (stored != sent) {
            throw target.failure(
                    "FastLoad was sent " + sent + " rows and stored " + stored + ", so " + target.name()
                            + " was left as it was.",
                    "Run again. If it happens again, load without FastLoad.");
        }
    }

    private long send(Session utility, RelationName table, List<Catalog.Column> columns, RowSender.Rows rows) {
        AtomicLong sent = new AtomicLong();
        Consumer<Consumer<Batch>> batches = sender -> sent.set(
                RowSender.whileReading(rows, BATCH_ROWS, batch -> sender.accept(Batch.insert(table, columns, batch))));
        utility.fastLoad(
                Batch.insert(table, columns, List.of()).sql(),
                batches,
                warning -> remarks.note("FastLoad: " + warning));
        return sent.get();
    }

    private static Optional<String> obstacle(List<Catalog.Column> columns) {
        for (Catalog.Column column : columns) {
            if (!FileColumn.checksWhole(column.type())) {
                return Optional.of(column.name() + " is " + column.type().sql());
            }
        }
        long bytes = columns.stream()
                .map(Catalog.Column::type)
                .mapToLong(FastLoader::mostBytes)
                .sum();
        return bytes > LONGEST_ROW ? Optional.of("a row may pass " + LONGEST_ROW + " bytes") : Optional.empty();
    }

    /** A character takes up to three bytes, after two for the length. */
    private static long mostBytes(SqlType type) {
        if (type instanceof SqlType.Text text) {
            return 2 + 3L * text.length();
        }
        return type instanceof SqlType.Bytes raw ? 2L + raw.length() : 32;
    }
}
