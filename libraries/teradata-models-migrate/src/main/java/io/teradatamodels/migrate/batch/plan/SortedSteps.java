package io.teradatamodels.migrate.batch.plan;

import static java.util.stream.Collectors.groupingBy;

import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.CannotSplitException;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The steps of a script's main path, sorted by what each will become.
 *
 * @param all those that will be a part of some node, in order, each with the number of its transaction
 * @param byTable the steps that will become the node of each table
 * @param surrounding those that will become hooks, exports or tests of the node before them, or else of the one after
 */
record SortedSteps(
        List<ScriptStep> all,
        Map<ScriptTable, List<ScriptStep>> byTable,
        List<ScriptStep> surrounding,
        Optional<String> queryBand) {
    private static final Set<String> DISPLAY_VERBS = Set.of("HELP", "SHOW", "EXPLAIN");
    private static final List<String> LOAD_TABLE_KEYS =
            List.of("log_table", "error_table_1", "error_table_2", "work_table");

    /** The names that jobs usually give to a load's log, error and work tables. */
    private static final Pattern LOAD_TABLE_NAME =
            Pattern.compile(".*_(et|uv|wt|e1|e2|err_?[12]?|rl|lt|log)|(et|uv|wt)_.*");

    /**
     * Sorts the steps, and reports those that become no part of a node.
     *
     * @throws CannotSplitException if a step changes the session
     */
    static SortedSteps of(
            List<ScriptStep> main, TransactionMode mode, TableInventory inventory, ScriptFindings findings) {
        List<ScriptStep> all = withoutSessionSteps(main, mode, findings);
        List<ScriptStep> surrounding = new ArrayList<>();
        Map<ScriptTable, List<ScriptStep>> byTable = new LinkedHashMap<>();
        boolean fillsATable = all.stream().anyMatch(ScriptStep::fills);
        for (ScriptStep step : all) {
            if ((fillsATable && isBookkeeping(step, all, inventory))
                    || step.is(Query.class)
                    || step.is(Control.Rollback.class)) {
                surrounding.add(step);
            } else {
                step.target()
                        .filter(table -> !inventory.isRoutine(table))
                        .ifPresent(table -> byTable.computeIfAbsent(table, absent -> new ArrayList<>())
                                .add(step));
            }
        }
        for (List<ScriptStep> group : byTable.values()) {
            if (group.stream().allMatch(ScriptStep::isUpkeep)) {
                surrounding.addAll(group);
                group.clear();
            } else {
                removeFinalDrops(group, all, findings);
            }
        }
        byTable.values().removeIf(List::isEmpty);
        surrounding.sort(Comparator.comparingInt(all::indexOf));
        Optional<String> lastBand =
                main.stream().flatMap(step -> queryBand(step).stream()).reduce((earlier, later) -> later);
        return new SortedSteps(all, byTable, surrounding, lastBand);
    }

    /** Numbers the transactions, and leaves out the steps that only mark them, set a query band or show a result. */
    private static List<ScriptStep> withoutSessionSteps(
            List<ScriptStep> main, TransactionMode mode, ScriptFindings findings) {
        List<ScriptStep> kept = new ArrayList<>();
        int transaction = 0;
        int depth = 0;
        for (ScriptStep step : main) {
            boolean begins = step.is(Control.BeginTransaction.class);
            boolean ends = step.is(Control.EndTransaction.class) || step.is(Control.Commit.class);
            boolean continuesRequest =
                    !kept.isEmpty() && kept.get(kept.size() - 1).request.equals(step.request);
            boolean inTransaction = depth > 0 || continuesRequest || mode == TransactionMode.ANSI;
            boolean commits = ends && depth <= 1;
            if (!inTransaction || commits) {
                transaction++;
            }
            if (begins || ends) {
                depth = begins ? depth + 1 : Math.max(0, depth - 1);
                findings.add(report ->
                        report.converted(step.position, step + ": each node's rows change in one transaction."));
            } else if (queryBand(step).isPresent()) {
                findings.add(report ->
                        report.converted(step.position, "SET QUERY_BAND: the query_band of the script's nodes."));
            } else if (step.is(Control.class) && !step.is(Control.Rollback.class)) {
                throw new CannotSplitException("line " + step.position.line() + " changes its session");
            } else if (onlyShowsResult(step)) {
                findings.dropped(step, "it only showed its result.");
            } else {
                kept.add(step.inTransaction(transaction));
            }
        }
        int last = transaction;
        if ((depth > 0 || mode == TransactionMode.ANSI)
                && kept.stream().anyMatch(step -> step.transaction == last && !step.is(Query.class))) {
            throw new CannotSplitException("it ends with work that it has not committed");
        }
        return kept;
    }

    private static Optional<String> queryBand(ScriptStep step) {
        return step.as(Control.SetQueryBand.class)
                .flatMap(Control.SetQueryBand::band)
                .filter(Expression.StringLiteral.class::isInstance)
                .map(pairs -> ((Expression.StringLiteral) pairs).value());
    }

    private static boolean onlyShowsResult(ScriptStep step) {
        boolean givesRows = step.is(Query.class)
                ? Reads.only(step.span().of(step.request.sql()))
                : DISPLAY_VERBS.contains(step.verb());
        boolean guardsTheRest = step.handling.stopsOnError() && !step.reads().isEmpty();
        return givesRows && !step.writesFile() && step.checks().isEmpty() && !guardsTheRest;
    }

    /** Whether a step writes to a table that records runs: one that no script fills with data. */
    private static boolean isBookkeeping(ScriptStep step, List<ScriptStep> all, TableInventory inventory) {
        if (!step.is(Modification.class)) {
            return false;
        }
        ScriptTable table = step.target().orElseThrow();
        if (table.isVolatile() || inventory.isFilled(table)) {
            return false;
        }
        return table.isNamedForControl()
                || all.stream()
                        .noneMatch(other -> other.is(Definition.CreateTable.class)
                                && other.target().equals(step.target()));
    }

    /** A work table that the script dropped at its end becomes a node, and so stays. */
    private static void removeFinalDrops(List<ScriptStep> group, List<ScriptStep> all, ScriptFindings findings) {
        while (!group.isEmpty()
                && group.get(group.size() - 1).is(Definition.Drop.class)
                && (isWorkTable(group) || isOnLoadsOwnTable(group.get(0), all))) {
            ScriptStep drop = group.remove(group.size() - 1);
            boolean ofLoad = group.isEmpty() && isOnLoadsOwnTable(drop, all);
            String fate = ofLoad
                    ? "a load looks after its own log and error tables."
                    : "the table is a node now, and each build starts it anew.";
            findings.add(report -> report.converted(drop.position, drop + ": " + fate));
            if (!ofLoad && !group.get(0).is(Definition.Drop.class)) {
                group.add(0, drop);
            }
        }
    }

    private static boolean isWorkTable(List<ScriptStep> group) {
        return group.stream().anyMatch(ScriptStep::fills)
                && group.stream()
                        .anyMatch(
                                step -> step.is(Definition.CreateTable.class) || step.is(Definition.CreateView.class));
    }

    /** Whether a step's table is the log, error or work table of one of the script's loads. */
    private static boolean isOnLoadsOwnTable(ScriptStep step, List<ScriptStep> all) {
        String name = step.target().orElseThrow().name().toLowerCase(Locale.ROOT);
        List<ScriptAction.Feed> feeds =
                all.stream().flatMap(other -> other.request.feed().stream()).toList();
        for (ScriptAction.Feed feed : feeds) {
            if (LOAD_TABLE_KEYS.stream()
                    .map(feed.settings()::get)
                    .map(String::valueOf)
                    .anyMatch(name::equalsIgnoreCase)) {
                return true;
            }
        }
        boolean onlyDropped = all.stream()
                .filter(other -> other.target().equals(step.target()))
                .allMatch(other -> other.is(Definition.Drop.class));
        return !feeds.isEmpty() && onlyDropped && LOAD_TABLE_NAME.matcher(name).matches();
    }

    int placeOf(ScriptStep step) {
        return all.indexOf(step);
    }

    /** The place of the last step of a group that is more than upkeep. The group's node runs there. */
    int placeOfLastChange(List<ScriptStep> group) {
        return placeOf(group.stream()
                .filter(step -> !step.isUpkeep())
                .reduce((earlier, later) -> later)
                .orElse(group.get(0)));
    }

    /**
     * Checks that one node for each table does what the script did.
     *
     * @throws CannotSplitException if it would not
     */
    void requireSplittable(TableInventory inventory) {
        byTable.forEach((table, group) -> requireNoEarlyRead(table, group, inventory));
        byTable.forEach((table, group) -> requireNothingBetween(table, group, inventory));
        if (someTransactionIsTornApart()) {
            throw new CannotSplitException("one transaction holds statements that would no longer commit together");
        }
        if (someTransactionChangesSeveralTables()) {
            throw new CannotSplitException("one transaction changes several tables");
        }
        if (all.stream().anyMatch(step -> step.is(Definition.Rename.class))) {
            throw new CannotSplitException("it renames a table");
        }
        List<String> exported = all.stream()
                .filter(step -> step.is(Query.class))
                .flatMap(step -> step.request.sink().stream())
                .map(ScriptAction.Sink::file)
                .toList();
        if (Set.copyOf(exported).size() < exported.size()) {
            throw new CannotSplitException("several queries write one file");
        }
    }

    /** A node that fails stops the later ones, so the script must have stopped there too. */
    void requireStopsAtErrors() {
        for (ScriptStep step : all) {
            boolean endsItsTable = step.target()
                    .map(byTable::get)
                    .map(group -> placeOfLastChange(group) == placeOf(step))
                    .orElse(true);
            boolean stops = all.stream()
                            .anyMatch(other -> other.transaction == step.transaction && other.handling.stopsOnError())
                    || step.checks().stream().anyMatch(ScriptStep.Check::stopsAtNoRows);
            if (hasLastingEffect(step)
                    && endsItsTable
                    && !stops
                    && all.stream()
                            .skip(placeOf(step) + 1L)
                            .anyMatch(later -> hasLastingEffect(later) && later.transaction != step.transaction)) {
                throw new CannotSplitException(
                        "it goes on after an error at line " + step.position.line() + ", where models would stop");
            }
        }
    }

    private static boolean hasLastingEffect(ScriptStep step) {
        boolean changesTable = step.changesRows()
                && !step.is(Definition.CreateView.class)
                && step.target().filter(table -> !table.isVolatile()).isPresent();
        return changesTable
                || (step.is(Query.class) && step.writesFile())
                || step.is(Statement.Call.class)
                || step.is(Statement.Execute.class);
    }

    /** A node makes all its changes at once, so nothing may read its table when only some are made. */
    private void requireNoEarlyRead(ScriptTable table, List<ScriptStep> group, TableInventory inventory) {
        for (ScriptStep step : all.subList(0, placeOfLastChange(group))) {
            if (group.contains(step) || !inventory.reads(step, table)) {
                continue;
            }
            boolean canBePreHook = surrounding.contains(step)
                    && !step.writesFile()
                    && !inventory.isCreated(table)
                    && placeOf(step) <= placeOf(group.get(0));
            if (!canBePreHook) {
                throw new CannotSplitException(
                        "line " + step.position.line() + " reads " + table + " before its last change");
            }
        }
    }

    /** A node does its earlier changes later than the script did, so it must be sure that the steps which they pass do not matter to them. */
    private void requireNothingBetween(ScriptTable table, List<ScriptStep> group, TableInventory inventory) {
        List<ScriptStep> passed = new ArrayList<>();
        for (ScriptStep step : all.subList(0, placeOfLastChange(group))) {
            if (group.contains(step)) {
                passed.add(step);
            } else if (!passed.isEmpty() && !step.isUpkeep()) {
                boolean seesHalfDone = inventory.mayRead(step, table);
                boolean changesInput = step.target().stream()
                        .anyMatch(other -> passed.stream().anyMatch(earlier -> inventory.mayRead(earlier, other)));
                if (seesHalfDone || changesInput || !step.checks().isEmpty()) {
                    throw new CannotSplitException("line " + step.position.line() + " stands between the changes to "
                            + table + ", and may depend on them or they on it");
                }
            }
        }
    }

    /** A hook commits with its node's rows, but not with another hook, and an ABORT in one undoes nothing. */
    private boolean someTransactionIsTornApart() {
        for (List<ScriptStep> together :
                all.stream().collect(groupingBy(step -> step.transaction)).values()) {
            List<ScriptStep> changes = together.stream()
                    .filter(step -> step.is(Modification.class))
                    .toList();
            boolean onlyHooks = changes.size() > 1 && surrounding.containsAll(changes);
            if (onlyHooks
                    || (!changes.isEmpty() && together.stream().anyMatch(step -> step.is(Control.Rollback.class)))) {
                return true;
            }
        }
        return false;
    }

    private boolean someTransactionChangesSeveralTables() {
        Map<Integer, Set<ScriptTable>> changed = new HashMap<>();
        byTable.forEach((table, group) -> {
            for (ScriptStep step : group) {
                if (!table.isVolatile() && step.is(Modification.class)) {
                    changed.computeIfAbsent(step.transaction, absent -> new HashSet<>())
                            .add(table);
                }
            }
        });
        return changed.values().stream().anyMatch(tables -> tables.size() > 1);
    }
}
