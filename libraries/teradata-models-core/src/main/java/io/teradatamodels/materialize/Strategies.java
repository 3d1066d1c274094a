package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.materialize.strategy.AppendStrategy;
import io.teradatamodels.materialize.strategy.BatchCalendar;
import io.teradatamodels.materialize.strategy.DeleteInsertStrategy;
import io.teradatamodels.materialize.strategy.KnownStarts;
import io.teradatamodels.materialize.strategy.MergeStrategy;
import io.teradatamodels.materialize.strategy.MicrobatchStrategy;
import io.teradatamodels.materialize.strategy.ReplaceWhereStrategy;
import io.teradatamodels.materialize.strategy.SnapshotStrategy;
import io.teradatamodels.materialize.strategy.Strategy;
import io.teradatamodels.materialize.strategy.ValidHistoryStrategy;
import io.teradatamodels.spec.SnapshotSpec;
import io.teradatamodels.spec.StrategySpec;
import java.util.Optional;

/** Makes the strategy that a spec asks for, with the collaborators that it needs. */
final class Strategies {
    private Strategies() {}

    static Strategy of(StrategySpec spec, Job job) {
        if (spec instanceof StrategySpec.Append) {
            return new AppendStrategy();
        }
        if (spec instanceof StrategySpec.DeleteInsert deleteInsert) {
            return new DeleteInsertStrategy(deleteInsert, job.target(), job.templates());
        }
        if (spec instanceof StrategySpec.Merge merge) {
            return new MergeStrategy(merge, job.templates(), job.remarks());
        }
        if (spec instanceof StrategySpec.ReplaceWhere replaceWhere) {
            return new ReplaceWhereStrategy(replaceWhere.condition(), job.target(), job.templates(), job.session());
        }
        if (spec instanceof StrategySpec.Microbatch microbatch) {
            return microbatch(microbatch, job);
        }
        if (spec instanceof StrategySpec.ValidHistory validHistory) {
            return validHistory(validHistory, job);
        }
        throw new IllegalArgumentException("No class carries out the strategy " + spec.label() + ".");
    }

    static Strategy snapshot(SnapshotSpec spec, Job job) {
        return new SnapshotStrategy(
                spec,
                Optional.of(job.compilation().run().date()).filter(date -> spec.byRunDate()),
                job.target(),
                job.ledger(),
                job.work(),
                job.session());
    }

    private static Strategy microbatch(StrategySpec.Microbatch spec, Job job) {
        Compilation compilation = job.compilation();
        BatchCalendar calendar = new BatchCalendar(
                spec,
                job.target(),
                job.ledger(),
                job.session(),
                compilation.run(),
                job.options().backfill());
        return new MicrobatchStrategy(
                spec,
                calendar.first(),
                calendar,
                job.target(),
                job.templates(),
                job.session(),
                node -> compilation.node(node).settings().eventTime());
    }

    private static Strategy validHistory(StrategySpec.ValidHistory spec, Job job) {
        KnownStarts starts = new KnownStarts(job.target(), job.ledger(), job.work(), job.session(), job.dictionary());
        return new ValidHistoryStrategy(spec, starts, job.target(), job.work(), job.session());
    }
}
