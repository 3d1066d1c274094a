package io.teradatamodels.engine.backlog;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Note;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.materialize.job.Backfill;
import io.teradatamodels.spec.RelationKind;
import java.time.Instant;
import java.time.LocalDate;

/** What the user must do for a model that is short of a missed date's rows, and whether it has been rebuilt so. */
record Remedies(Compilation compilation, LaterBuilds later, UnfinishedRun run, DateUse dates, HighWaterMarks marks) {
    /** Whether a retry must keep its date from a model that is short, since that would come out of its turn. */
    boolean isOutOfOrder(CompiledNode node) {
        boolean hasRowsOfADate = new QueryInputs(compilation).dependsOnTheDate(node) || later.hasDatesOfItsOwn(node);
        return hasRowsOfADate && !node.settings().fullRefresh().orElse(false) && dates.needsItsDatesInOrder(node);
    }

    boolean isRebuilt(CompiledNode node) {
        Instant since = Instant.parse(run.notes(Note.SHORT).getOrDefault(node.id(), ""));
        if (Overtaking.isMicrobatch(node) && later.wasBackfilledAfter(node, since, missedBatches(node))) {
            return true;
        }
        return later.wasRefreshedAfter(node, since) && (!isOutOfOrder(node) || later.isAtItsLatestDate(node));
    }

    /** From the day of the run's rows to the last one built, which may add them up. A model that reads the date would lose all days but one. */
    private Backfill missedBatches(CompiledNode node) {
        LocalDate date = compilation.run().date();
        LocalDate first = date.minusDays(compilation.graph().ancestors(node.index()).stream()
                .map(compilation::node)
                .mapToLong(dates::daysBack)
                .reduce(0, Math::max));
        LocalDate last = new QueryInputs(compilation).dependsOnTheDate(node)
                ? first
                : later.lastArguments(node).date().orElse(date);
        return new Backfill(first.atStartOfDay(), last.plusDays(1).atStartOfDay());
    }

    Diagnostic error(CompiledNode node) {
        RunArguments arguments = Backlog.arguments(run);
        String otherwise = ". What stands below it waits until then. To leave them as they are, delete " + run.file();
        String lacks = node.name() + " lacks the rows of " + compilation.run().date();
        String allow = node.settings().fullRefresh().isPresent() ? "Take its full_refresh config away. " : "";
        if (Overtaking.isMicrobatch(node)) {
            Backfill range = missedBatches(node);
            RunArguments build =
                    new QueryInputs(compilation).dependsOnTheDate(node) ? arguments : later.lastArguments(node);
            return Diagnostic.error(
                    node.position(),
                    lacks + ", since their batches were built before they came.",
                    "Run " + build.commandToBuild(node.name()) + " -Dteradata.eventTimeStart="
                            + range.start().toLocalDate()
                            + " -Dteradata.eventTimeEnd=" + range.end().toLocalDate()
                            + ", with a wider range if those rows have other event times, and then mvn teradata:retry"
                            + otherwise);
        }
        if (isOutOfOrder(node)) {
            return outOfOrder(node, allow);
        }
        if (!later.hasDatesOfItsOwn(node) || (marks.hasMark(node) && givesAllItsRows(node))) {
            return Diagnostic.error(
                    node.position(),
                    lacks + ", since it takes only rows that are newer than its own.",
                    allow + "If its inputs still have all its rows, run "
                            + later.lastArguments(node).commandToBuild(node.name())
                            + " -Dteradata.fullRefresh, and then mvn teradata:retry" + otherwise);
        }
        if (marks.hasMark(node)) {
            // Its query gives the rows of one date, so a full refresh would lose the others.
            return Diagnostic.error(
                    node.position(),
                    lacks + ", since it takes only rows that are newer than its own.",
                    (node.spec().matchingKey().isEmpty()
                                    ? "Give it a unique_key in the place of that condition"
                                    : "Take that condition away")
                            + ", and " + arguments.retryAfterAnEdit() + otherwise);
        }
        return Diagnostic.error(
                node.position(),
                lacks + " in what it has appended for later dates, and an append cannot replace that.",
                "Give it a unique_key with its date in it, or the strategy replace_where, and "
                        + arguments.retryAfterAnEdit() + otherwise);
    }

    private Diagnostic outOfOrder(CompiledNode node, String allow) {
        RunArguments arguments = Backlog.arguments(run);
        RunArguments last = later.hasALaterDate(node) ? later.lastArguments(node) : arguments;
        boolean hasThem = later.hasMerged(node);
        String key = node.spec().relationKind() == RelationKind.APPEND
                ? " If each date's rows come from the day before, you can instead give it a unique_key with its date in it, and "
                        + arguments.retryAfterAnEdit() + "."
                : "";
        String byHand = hasThem
                ? " To keep its rows, build what stands below it for that date, and delete "
                : " If the order of its dates makes no difference, you can instead run "
                        + arguments.commandToBuild(node.name()) + " once, build what stands below it, and delete ";
        return Diagnostic.error(
                node.position(),
                node.name() + (hasThem ? " already has" : " lacks") + " the rows of "
                        + compilation.run().date()
                        + ". It makes its rows from those that it has stored, so it must get each date once and in order, and the retry has left it alone.",
                allow
                        + "If its query for a full refresh gives the rows of all dates, and its inputs still have them, run "
                        + last.commandToBuild(node.name())
                        + " -Dteradata.fullRefresh. If that query gives only one date's rows, run that with its first date instead, and then build it for each later date, in order. Then run mvn teradata:retry."
                        + key + byHand + run.file());
    }

    /** Whether a full refresh for the latest date gives the rows of the earlier ones too. */
    private boolean givesAllItsRows(CompiledNode node) {
        DatedRows rows = dates.of(node);
        return rows.reach() == Reach.ALL
                || (rows.reach() == Reach.UP_TO_THE_DATE && rows.stamps().isEmpty() && dates.daysBack(node) == 0);
    }
}
