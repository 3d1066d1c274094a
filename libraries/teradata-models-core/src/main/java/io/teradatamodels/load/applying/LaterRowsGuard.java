package io.teradatamodels.load.applying;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.warehouse.Session;
import java.util.List;

/** Keeps a resend's mended lines from overwriting what a later file gave the same keys, where that file can no longer be read. */
record LaterRowsGuard(LoadSpec load, RowMatch match, Session session) {
    void check() {
        List<Delivery> deliveries = match.input().deliveries();
        for (int file = 0; file < deliveries.size(); file++) {
            Delivery delivery = deliveries.get(file);
            if (delivery.standing() instanceof Delivery.Mended mended
                    && mended.unseen().isPresent()) {
                refuseKnownKeys(delivery, file, mended.unseen().get());
            }
        }
    }

    private void refuseKnownKeys(Delivery delivery, int file, LogEntry later) {
        String query = match.sql("""
                        SELECT COALESCE(MIN(s.tdm_row MOD ${perFile}), 0) FROM ${source}
                        WHERE s.tdm_verdict = 'READY' AND ${isOfFile} AND ${hasKey}""")
                .with("perFile", WorkTable.FILE)
                .with("isOfFile", WorkTable.isOfFile("s.", file))
                .with("hasKey", match.targetHas(load.key()))
                .sql();
        long line = session.count(query);
        if (line > 0) {
            throw new DiagnosticException(
                    new Position(delivery.file().name(), Math.toIntExact(line), 1),
                    "The table has a row with this line's key, which may be newer: " + later.file() + " of "
                            + later.date()
                            + " came after this file, and is no longer there to tell. Nothing was changed.",
                    "Put that file back beside this one. Or put back this file as it was, and send the lines that should still apply in a file with a new name.");
        }
    }
}
