package io.teradatamodels.load;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.Row;
import io.teradatamodels.load.applying.BadRowSearch;
import io.teradatamodels.load.applying.BulkChange;
import io.teradatamodels.load.applying.ColumnDerivation;
import io.teradatamodels.load.applying.LogEntryFactory;
import io.teradatamodels.load.applying.OverwritingFiles;
import io.teradatamodels.load.applying.ResendRemoval;
import io.teradatamodels.load.applying.RowCountGuard;
import io.teradatamodels.load.applying.RowMatch;
import io.teradatamodels.load.applying.RowSample;
import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.ErrorTables;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.Destination;
import io.teradatamodels.load.table.FastLoader;
import io.teradatamodels.load.table.RowSender;
import io.teradatamodels.load.table.RowTally;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The operators load and update, and every resend: all the rows go to the work table, and one request applies them and
 * logs their files.
 */
final class BulkOperator {
    /** Below about this many bytes, ordinary batches are done before FastLoad has logged on. */
    private static final long FASTLOAD_BYTES = 8 << 20;

    private static final String UNCHANGED = "Nothing was changed.";

    private final Job job;
    private final LoadParts parts;
    private final LoadSpec load;
    private final IncomingRows input;
    private final WorkTable work;
    private final LoadLog log;
    private final ErrorTables errors;
    private final LogEntryFactory entries;
    private final List<Integer> files;
    private final List<Delivery> applied;
    private final RowSample sample;
    private Destination destination;

    /** {@code files} are the numbers of those that it is to read. */
    BulkOperator(Job job, PreparedLoad prepared, List<Integer> files) {
        this.job = job;
        this.parts = new LoadParts(job, prepared.load());
        this.load = prepared.load();
        this.input = prepared.input();
        this.work = prepared.work();
        this.log = prepared.log();
        this.errors = prepared.errors();
        this.entries = prepared.entries();
        this.destination = prepared.destination();
        this.files = files;
        this.sample = new RowSample(input.deliveries());
        this.applied = files.stream()
                .map(input.deliveries()::get)
                .filter(Delivery::isApplied)
                .toList();
    }

    RowTally run() {
        stage();
        requireUnchanged();
        errors.forgetToday(applied);
        boolean derived = new ColumnDerivation(load, input, work, job.session())
                .run(load.rejects().limit());
        if (derived && !load.streams()) {
            parts.reloadGuard(match(), log).check();
        }
        for (boolean again = false; ; again = true) {
            if (derived) {
                parts.classifier(match(), log, false).run(again, parts.waitingHooks());
            }
            Map<Integer, RowTally> tallies = work.tallies(load);
            tallies.keySet().removeIf(file -> !input.deliveries().get(file).isApplied());
            RowTally total = tallies.values().stream().reduce(new RowTally(load), RowTally::add);
            check(tallies, total);
            if (commit(tallies, total)) {
                return total;
            }
        }
    }

    private RowMatch match() {
        return new RowMatch(work, destination, input);
    }

    private void check(Map<Integer, RowTally> tallies, RowTally total) {
        if (total.rejected() > 0) {
            errors.replace(work, input.deliveries(), () -> errors.forgetToday(applied));
        }
        if (total.rejected() > load.rejects().limit()) {
            total.report(job.remarks(), false, input.elapsed());
            throw errors.pastTheLimit(UNCHANGED);
        }
        try {
            checkCounts(total);
            requireResentRows(tallies);
        } catch (DiagnosticException refusal) {
            total.report(job.remarks(), false, input.elapsed());
            throw refusal;
        }
        if (!load.streams()) {
            parts.doubledRowsGuard(match(), log).check(sample);
        }
        new ResendRemoval(load, match()).requireNothingLost(parts.stampedRows(log));
        if (!load.rebuilds() && job.tests().hasTests()) {

            job.tests()
                    .testUnion(
                            destination.columns(), new BulkChange(load, match()).result(parts.rowsThatHooksDelete()));
        }
    }

    /** Files that had rows enough may have too few once their rejects are left out. */
    private void checkCounts(RowTally total) {
        RowCountGuard counts = parts.rowCountGuard();
        if (total.applied() == 0) {
            counts.refuseEmptying(applied.get(0).file(), total.read());
        }
        if (total.rejected() > 0 && !load.streams()) {
            counts.refuseAborting(Delivery.rows(applied) - total.rejected(), " that can be applied");
        }
    }

    /** A resend of nothing but rejects would remove the good rows that it was meant to correct. */
    private void requireResentRows(Map<Integer, RowTally> tallies) {
        tallies.forEach((file, tally) -> {
            Delivery delivery = input.deliveries().get(file);
            if ((delivery.standing() instanceof Delivery.Replacing || delivery.standing() instanceof Delivery.Reloaded)
                    && tally.rejected() > 0
                    && tally.rejected() == tally.read()) {
                throw job.target()
                        .failure(
                                "Every row of the resend " + delivery.file().name()
                                        + " is a reject, so it would only remove those that were loaded. " + UNCHANGED,
                                "Have it sent again. To remove them, use teradata:back-out.");
            }
        });
    }

    /** Applies the rows, and says whether the database took them. If it refused some, those are now rejects and the rest can be tried again. */
    private boolean commit(Map<Integer, RowTally> tallies, RowTally total) {
        List<LoadLog.Written> written = written(tallies);
        requireUnchanged();
        if (!load.rebuilds()) {
            destination = destination.inPlace(job.target(), job.work());
        }
        BulkChange change = new BulkChange(load, match());
        List<String> request = new ArrayList<>(change.statements(""));
        List<LogEntry> earlier = applied.stream()
                .flatMap(delivery -> delivery.earlier().stream())
                .toList();
        if (!load.rebuilds()) {
            request.addAll(log.stage(written, earlier));
            request.addAll(errors.deletionsBeforeToday(earlier));
        }
        try {
            if (load.rebuilds()) {
                send(request);
            } else {
                job.hooks().commitWith(request);
            }
        } catch (RequestFailure failure) {
            long most = Math.min(Integer.MAX_VALUE, load.rejects().limit() - total.rejected()) + 1;
            BadRowSearch.Change someRows =
                    (from, to) -> send(change.statements(" AND s.tdm_row BETWEEN " + from + " AND " + to));
            new BadRowSearch(load, work, job.session(), most, someRows).blame(failure);
            return false;
        }
        if (load.rebuilds()) {
            // A run that dies between these finds no entry, and replaces the table again.
            log.forget(entries.today());
            job.publisher().publish(destination.table());
            job.session().execute(log.stage(written, List.of()));
        }
        return true;
    }

    private List<LoadLog.Written> written(Map<Integer, RowTally> tallies) {
        Set<Integer> overwriting = new OverwritingFiles(load, match(), job.session()).files();
        List<LoadLog.Written> written = new ArrayList<>();
        for (int file : files) {
            if (input.deliveries().get(file).isApplied()) {
                RowTally tally = tallies.getOrDefault(file, new RowTally(load));
                LogEntry.Progress progress =
                        LogEntry.Progress.NONE.plus(tally, 0, "").finish(LogEntryFactory.settingsDigest(load));
                written.add(new LoadLog.Written(
                        entries.of(file, progress, overwriting.contains(file)), appliedRows(file, progress)));
            }
        }
        return written;
    }

    private Optional<byte[]> appliedRows(int file, LogEntry.Progress progress) {
        Delivery delivery = input.deliveries().get(file);
        if (progress.applied() == progress.read()) {
            return delivery.summary().all();
        }
        BitSet left = work.lines(file, verdict -> !verdict.isInTheTable());
        AppliedRows rows = new AppliedRows();
        delivery.prints().forEachRow((row, print) -> {
            if (left.get(row.line())) {
                rows.skip();
            } else {
                rows.add(delivery.prints().placed(row, print));
            }
        });
        return rows.encode();
    }

    private void requireUnchanged() {
        for (Delivery delivery : applied) {
            if (!delivery.file().isUnchanged()) {
                throw delivery.file().changedWhileRead(UNCHANGED);
            }
        }
    }

    private void send(List<String> statements) {
        if (!statements.isEmpty()) {
            job.session().execute(statements);
        }
    }

    private void stage() {
        RowSender.Rows rows = action -> files.forEach(file -> {
            Predicate<Row> picker = sample.picker(file);
            input.forEachRow(file, work, (written, row) -> {
                if (picker.test(written)) {
                    sample.add(file, written);
                }
                action.accept(row);
            });
        });

        long bytes = files.stream()
                .mapToLong(file -> input.deliveries().get(file).file().size())
                .sum();
        boolean wanted = load.operator() == LoadSpec.Operator.LOAD || bytes > FASTLOAD_BYTES;
        FastLoader loader = new FastLoader(job.target(), job.warehouse(), job.session(), job.remarks());
        if (wanted && loader.canCarry(work.allColumns())) {
            loader.load(work.name(), work.allColumns(), rows);
        } else {
            RowSender.whileReading(rows, RowSender.batchRows(job.session()), work::insert);
        }
    }
}
