package io.teradatamodels.engine.backlog;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.engine.backlog.DatedRows.Read;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.StrategySpec;
import java.time.Period;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells from a node's SQL, and from that of the views and tables above it, whether it picks a date's rows or only stamps the present ones. */
final class DateUse {
    private final Compilation compilation;
    private final QueryInputs inputs;
    private final RunFacts otherRun;
    private final Map<Integer, DatedRows> known = new HashMap<>();

    DateUse(Compilation compilation) {
        this.compilation = compilation;
        this.inputs = new QueryInputs(compilation);
        RunFacts run = compilation.run();
        this.otherRun = RunQuery.otherRun(run, run.date().minus(Period.of(1, 2, 3)), run.startedAt());
    }

    DatedRows of(CompiledNode node) {
        DatedRows rows = known.get(node.index());
        if (rows == null) {
            rows = RunQuery.of(node, compilation, otherRun)
                    .map(query -> new DateFlow(
                                    node,
                                    query,
                                    compilation.run().date(),
                                    index -> asInput(compilation.node(index)),
                                    Map.of(),
                                    Map.of())
                            .rows(query.query()))
                    .orElseGet(() -> guess(node));
            known.put(node.index(), rows);
        }
        return rows;
    }

    /** Whether an incremental model keeps each date's rows beside those of the others, so that no later date corrects them. */
    boolean storesEachDate(CompiledNode node) {
        if (!(node.spec() instanceof BuildSpec.Incremental incremental)
                || Overtaking.isMicrobatch(node)
                || !inputs.dependsOnTheDate(node)) {
            return false;
        }
        DatedRows rows = of(node);
        StrategySpec strategy = incremental.strategy();
        if (strategy instanceof StrategySpec.ReplaceWhere replace) {
            return QueryInputs.namesTheDate(replace.condition().content());
        }
        if (strategy instanceof StrategySpec.Append) {
            boolean leavesOutWhatItHas = rows.histories(Reach.ALL).contains(node.index());
            return !leavesOutWhatItHas;
        }
        return rows.isGuessed()
                || !Collections.disjoint(strategy.key(), rows.stamps())
                || (strategy instanceof StrategySpec.ValidHistory history
                        && rows.stamps().contains(history.timeColumn()));
    }

    /** Whether it surely stores the present state under the run's date. */
    boolean onlyStamps(CompiledNode node) {
        return storesEachDate(node) && !of(node).isGuessed() && of(node).reach() == Reach.ALL;
    }

    private DatedRows asInput(CompiledNode parent) {
        if (!inputs.isPassing(parent)) {
            return DatedRows.of(Reach.ALL, List.of(new Read(parent.index(), Reach.ALL, Reach.ONE_DATE)));
        }
        if (parent.spec().isOneQuery() && !parent.spec().readsFiles()) {
            return of(parent);
        }
        return inputs.dependsOnTheDate(parent) ? DatedRows.of(Reach.ONE_DATE, List.of()) : DatedRows.UNDATED;
    }

    private DatedRows guess(CompiledNode node) {
        DatedRows unread = new DatedRows(Reach.ALL, List.of(), Set.of(), Set.of(), true);
        return compilation.parents(node).stream()
                .map(this::asInput)
                .reduce(unread, DatedRows::joinedTo)
                .within(Reach.ALL);
    }
}
