package io.teradatamodels.load.applying;

import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.RowVerdict;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Keeps an insert that tolerates rejects from taking a file and its mended copy in one run, as after a weekend. The log cannot
 * tell yet which of the file's rows are good, so they are read to find out.
 */
public record MendedCopyGuard(LoadSpec load, IncomingRows input, WorkTable work, TargetRelation target) {
    /** Each reads a file again, so only the files that start most alike are compared. */
    private static final int MOST_COMPARISONS = 5;

    public void check() {
        if (load.action() != LoadSpec.Action.INSERT || load.rejects().limit() == 0) {

            return;
        }
        List<Delivery> deliveries = input.deliveries();
        List<Set<Long>> openings =
                deliveries.stream().map(MendedCopyGuard::opening).toList();
        for (int file = 0; file < deliveries.size(); file++) {
            int own = file;
            ToLongFunction<Integer> shared = other -> openings.get(other).stream()
                    .filter(openings.get(own)::contains)
                    .count();
            List<Delivery> alike = IntStream.range(0, deliveries.size())
                    .boxed()
                    .filter(other -> other != own
                            && !load.landing()
                                    .mayRepeat(deliveries.get(other).file().identity())
                            && shared.applyAsLong(other) > 0)
                    .sorted(Comparator.comparingLong(shared).reversed())
                    .limit(MOST_COMPARISONS)
                    .map(deliveries::get)
                    .toList();
            if (!alike.isEmpty()) {
                refuseCopies(file, alike);
            }
        }
    }

    private static Set<Long> opening(Delivery delivery) {
        return delivery.standing() instanceof Delivery.New
                ? Set.copyOf(delivery.summary().opening())
                : Set.of();
    }

    private void refuseCopies(int file, List<Delivery> others) {
        Delivery original = input.deliveries().get(file);
        AppliedRows good = new AppliedRows();
        BitSet rejected = new BitSet();
        input.forEachRow(file, work, (row, staged) -> {
            RowVerdict verdict = WorkTable.verdict(staged);
            if (verdict.isApplied()) {
                good.add(original.prints().placed(row, original.prints().of(row)));
            } else {
                good.skip();
                rejected.set(row.line(), verdict.isRejectedBy(load));
            }
        });
        if (rejected.isEmpty() || rejected.cardinality() == original.summary().filledRows()) {
            return;
        }
        for (Delivery copy : others) {
            if (good.findIn(copy.prints(), true, () -> rejected).isPresent()) {
                throw target.failure(
                        copy.file().name() + " has all the good rows of "
                                + original.file().name() + ", so it looks like that file mended. Neither was loaded.",
                        "If it is, move " + original.file().name() + " away. "
                                + copy.file().adviceIfNew());
            }
        }
    }
}
