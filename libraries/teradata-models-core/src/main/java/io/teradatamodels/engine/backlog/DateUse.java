package io.teradatamodels.engine.backlog;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.engine.backlog.DatedRows.Read;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.syntax.Select;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a node's SQL, and from that of the views and tables above it, whether it picks a date's rows or only stamps the present ones. */
final class DateUse {
    private static final Pattern JOINS_ITSELF = Pattern.compile("(?i)\\bjoin\\s+(\\$!?\\{?|\\{\\{\\s*)this\\b");

    private final Compilation compilation;
    private final QueryInputs inputs;
    private final RunFacts otherRun;
    private final Map<Integer, DatedRows> known = new HashMap<>();
    private final Map<Integer, Optional<RunQuery>> queries = new HashMap<>();

    DateUse(Compilation compilation) {
        this.compilation = compilation;
        this.inputs = new QueryInputs(compilation);
        RunFacts run = compilation.run();
        this.otherRun = run.silentlyAt(run.date().minus(Period.of(1, 2, 3)), run.startedAt());
    }

    DatedRows of(CompiledNode node) {
        DatedRows rows = known.get(node.index());
        if (rows == null) {
            rows = parsed(node)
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

    /** Whether an incremental model makes its new rows of values that it has stored. */
    boolean carriesForward(CompiledNode node) {
        return node.spec() instanceof BuildSpec.Incremental
                && query(node)
                        .map(query -> new CarriedValues(node, query).exist())
                        .orElseGet(() -> JOINS_ITSELF
                                .matcher(node.resource().text().content())
                                .find());
    }

    /** Whether it carries values forward and cannot replace one date's rows, so that it must get each date once, and in order. */
    boolean needsItsDatesInOrder(CompiledNode node) {
        if (Overtaking.isMicrobatch(node) || !carriesForward(node)) {
            return false;
        }
        boolean isKeyedByTheDate = storesEachDate(node)
                || query(node)
                        .filter(query -> new CarriedValues(node, query)
                                .picksTheDateOf(node.spec().matchingKey()))
                        .isPresent();
        return !isKeyedByTheDate
                || node.spec().relationKind() == RelationKind.APPEND
                || of(node).isGuessed()
                || of(node).histories(Reach.ALL).contains(node.index());
    }

    /**
     * After how many days a node's query takes the rows that a run has added to some histories. That is 1 for a query of yesterday's rows,
     * unless the history takes yesterday's too.
     */
    long daysBehind(CompiledNode node, Set<Integer> histories) {
        return inputs.withPassingInputs(node).stream()
                .flatMapToLong(part -> of(part).reads().stream()
                        .map(Read::history)
                        .filter(history -> history != node.index() && histories.contains(history))
                        .mapToLong(history -> ownDaysBack(part) - daysBack(compilation.node(history))))
                .reduce(0, Math::max);
    }

    /** How many days before the run's date the rows begin that a node picks, itself or through the views and tables above it. */
    long daysBack(CompiledNode node) {
        return inputs.withPassingInputs(node).stream()
                .mapToLong(this::ownDaysBack)
                .reduce(0, Math::max);
    }

    private long ownDaysBack(CompiledNode node) {
        return query(node).stream()
                .flatMap(query -> query.query().findAll(Select.class).stream()
                        .filter(select -> !query.readsDirectly(select, node))
                        .flatMap(select -> new DateBounds(query, column -> false, DateFlow.conditions(select))
                                .firstDay().stream()))
                .mapToLong(day -> ChronoUnit.DAYS.between(day, compilation.run().date()))
                .reduce(0, Math::max);
    }

    /** Whether a node's rows for one date are made of what other dates have brought to some histories. */
    boolean readsOtherDates(CompiledNode node, Set<Integer> histories) {
        return carriesForward(node)
                || daysBehind(node, histories) > 0
                || of(node).reads().stream()
                        .anyMatch(read -> read.reach() != Reach.ONE_DATE
                                && read.history() != node.index()
                                && histories.contains(read.history()));
    }

    private Optional<RunQuery> query(CompiledNode node) {
        return node.spec().isOneQuery() ? parsed(node) : Optional.empty();
    }

    private Optional<RunQuery> parsed(CompiledNode node) {
        return queries.computeIfAbsent(node.index(), index -> RunQuery.of(node, compilation, otherRun));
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
