package io.teradatamodels.load.applying;

import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.stream.IntStream;

/** Upholds the log's objections to files, unless the waiting pre-hooks delete the rows that those files would double. */
public record ReloadGuard(LoadSpec load, RowMatch match, Session session, WaitingHooks hooks, HookLossGuard losses) {
    /** The count of the table's rows, and for each doubted file, the count of its rows that the table has. */
    private record Holdings(long rows, List<Long> ofFiles) {
        long ofAllFiles() {
            return ofFiles.stream().mapToLong(Long::longValue).sum();
        }
    }

    /** The numbers of the files that have an objection, or of all if the hooks may delete another file's rows. */
    public List<Integer> doubted() {
        boolean mayLose = mayLoseRows();
        return IntStream.range(0, deliveries().size())
                .filter(file -> mayLose || deliveries().get(file).objection().isPresent())
                .boxed()
                .toList();
    }

    /** The work table must hold all the rows of the {@link #doubted} files. */
    public void check() {
        List<Integer> files = doubted();
        if (files.isEmpty()) {
            return;
        }
        List<Name> columns = new RowSightings(load, match, session).columns();
        if (columns.isEmpty() || hooks.requests().isEmpty()) {
            deliveries().stream()
                    .flatMap(delivery -> delivery.objection().stream())
                    .findFirst()
                    .ifPresent(objection -> {
                        throw objection;
                    });
            return;
        }
        Holdings before = holdings(files, columns);
        Holdings after = hooks.after(() -> holdings(files, columns));
        // With fewer, some old rows would stay. With more, the rows of a file that is not loaded again would be lost.
        boolean deletesJustTheResent = before.rows() - after.rows() == resentRows();
        for (int place = 0; place < files.size(); place++) {
            Delivery delivery = deliveries().get(files.get(place));
            // Rows that cannot be found even before the hooks may be there with other values.
            boolean areGone = after.rows() == 0
                    || (before.ofFiles().get(place) > 0 && after.ofFiles().get(place) == 0);
            if (delivery.objection().isPresent() && (!areGone || (delivery.isResend() && !deletesJustTheResent))) {
                throw delivery.objection().get();
            }
        }
        losses.check(new HookLossGuard.Trial(
                before.rows() - after.rows(), after.rows(), before.ofAllFiles() - after.ofAllFiles()));
    }

    private boolean mayLoseRows() {
        return !hooks.requests().isEmpty()
                && load.action().addsRows()
                && !load.rebuilds()
                && match.destination().table().equals(losses.target().name())
                && losses.isNeeded();
    }

    private Holdings holdings(List<Integer> files, List<Name> columns) {
        long rows = session.count(
                match.sql("SELECT CAST(COUNT(*) AS BIGINT) FROM ${table}").sql());
        return new Holdings(
                rows, files.stream().map(file -> held(file, columns)).toList());
    }

    private long held(int file, List<Name> columns) {
        return session.count(match.sql("SELECT CAST(COUNT(*) AS BIGINT) FROM ${source} WHERE ${isOfFile} AND ${isHeld}")
                .with("isOfFile", WorkTable.isOfFile("s.", file))
                .with("isHeld", match.targetHas(columns))
                .sql());
    }

    private long resentRows() {
        return deliveries().stream()
                .filter(delivery -> delivery.standing() instanceof Delivery.Reloaded)
                .mapToLong(
                        delivery -> delivery.earlier().orElseThrow().progress().applied())
                .sum();
    }

    private List<Delivery> deliveries() {
        return match.input().deliveries();
    }
}
