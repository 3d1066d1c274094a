package io.teradatamodels.materialize.job;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.warehouse.LedgerEntry;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** Keeps an append that has committed from being repeated, when its run is finished later or its date is built again. For other nodes it does nothing. */
public record AppendOnce(TargetRelation target, NodeLedger ledger, Compilation compilation, boolean retry) {
    private static final int DIGEST_LENGTH = 8;

    /**
     * Whether an unfinished run has appended some rows on this date, and only the rows can tell whether these are the same. A dbt project
     * names no business date, so its next build on one day may well be for the next day's data.
     */
    public boolean comparesRows() {
        return !retry && target.node().resource().home().isDbt() && isOpen();
    }

    private boolean isOpen() {
        if (!applies() || open().isEmpty() || !target.isIncremental()) {
            return false;
        }
        ledger.confirm();
        return open().isPresent();
    }

    /** Fails if the rows cannot tell, since each run's hold its time. A query that reads its own table guards itself. */
    public void requireComparable(boolean guardsItself) {
        if (!guardsItself && new QueryInputs(compilation).readsTheClock(target.node())) {
            throw target.failure(
                    "A run that did not finish has appended to " + target.name()
                            + " today, and its rows hold the time of their run, so these may or may not be the same ones. Nothing was appended.",
                    "Finish that run first, with teradata:retry. For another day's rows, give -Dteradata.runDate.");
        }
    }

    /** Whether an unfinished run has already appended this date's rows. */
    public boolean isDone() {
        if (!isOpen() || comparesRows()) {
            return false;
        }
        Optional<OpenAppends.Append> committed = open();
        if (committed.isPresent() && !retry && !committed.get().vars().equals(vars())) {
            throw target.failure(
                    "A run that did not finish has appended to " + target.name() + " for " + date()
                            + " with other vars or environment variables, so these rows may or may not be the same ones. Nothing was appended.",
                    "Finish that run first, with teradata:retry or a build with its vars.");
        }
        return committed.isPresent();
    }

    /** Makes the next commit record the append in the ledger. */
    public void begin() {
        if (applies()) {
            hold(new OpenAppends.Append(date(), vars(), Set.of()));
        }
    }

    /** Makes the next commit record how many rows the query gave. */
    public void gave(long rows) {
        if (applies() && rows > 0) {
            ledger.hold(OpenAppends.parse(ledger.batches())
                    .with(new OpenAppends.Size(date(), vars(), rows))
                    .text());
        }
    }

    /** How many rows the query gave when it last appended for this date and these vars, if it has, and if they must not come again. */
    public Optional<Long> gaveEarlier() {
        boolean mayRepeat = target.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.Append append
                && append.repeatsRows();
        // Where nothing names a date, two builds on one day are no more alike than any two, and to leave rows out could
        // lose them.
        if (!applies()
                || mayRepeat
                || !target.isIncremental()
                || !new QueryInputs(compilation).isOfADate(target.node())) {
            return Optional.empty();
        }
        // Two builds for one date may have begun together, and read the ledger before either wrote to it.
        ledger.confirm();
        return OpenAppends.parse(ledger.batches()).size(date(), vars());
    }

    boolean hasRun(Hook hook) {
        return applies()
                && open().filter(append -> append.hooks().contains(Hooks.digest(hook)))
                        .isPresent();
    }

    /** Makes the next commit record the hooks that commit with it. */
    void include(Collection<Hook> hooks) {
        if (applies()) {
            open().ifPresent(append -> {
                Set<String> done = new TreeSet<>(append.hooks());
                hooks.forEach(hook -> done.add(Hooks.digest(hook)));
                hold(new OpenAppends.Append(append.date(), append.vars(), done));
            });
        }
    }

    /** The entry as it will be once a hook has run alone, if it tells of hooks. */
    Optional<LedgerEntry> after(Hook hook) {
        if (!applies()) {
            return Optional.empty();
        }
        List<LedgerEntry> held = ledger.entry().map(entry -> entry.holding(ledger.batches())).stream()
                .toList();
        return OpenAppends.afterHook(held, date(), Hooks.digest(hook));
    }

    private boolean applies() {
        return target.spec().relationKind() == RelationKind.APPEND
                && !compilation.renderer().buildsEmpty();
    }

    private Optional<OpenAppends.Append> open() {
        return OpenAppends.parse(ledger.batches()).on(date());
    }

    private void hold(OpenAppends.Append append) {
        ledger.hold(OpenAppends.parse(ledger.batches()).with(append).text());
    }

    private LocalDate date() {
        return compilation.run().date();
    }

    private String vars() {
        QueryInputs inputs = new QueryInputs(compilation);
        Map<String, String> given = new TreeMap<>(inputs.vars(target.node()));
        inputs.environment(target.node()).forEach((name, value) -> given.put("$" + name, value));
        return digest(given.toString());
    }

    static String digest(String text) {
        return StringUtils.left(Checksums.of(text), DIGEST_LENGTH);
    }
}
