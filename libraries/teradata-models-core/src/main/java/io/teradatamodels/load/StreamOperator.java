package io.teradatamodels.load;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.load.applying.BadRowSearch;
import io.teradatamodels.load.applying.ColumnDerivation;
import io.teradatamodels.load.applying.LogEntryFactory;
import io.teradatamodels.load.applying.OverwritingFiles;
import io.teradatamodels.load.applying.RowMatch;
import io.teradatamodels.load.applying.StreamStatements;
import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.ErrorTables;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.RowTally;
import io.teradatamodels.load.table.RowVerdict;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operator stream: small batches, each committed with a checkpoint from which a later run goes on, whatever its date. */
final class StreamOperator {
    private static final int ATTEMPTS = 5;

    /** A row, its print, and the digest of its file's rows up to it. */
    private record Pending(List<@Nullable Object> values, int line, long print, long digest) {}

    /** How far one file has been committed. */
    private record Checkpoint(int file, LogEntry.Progress progress, AppliedRows applied, boolean overwrote) {}

    private final Job job;
    private final LoadParts parts;
    private final LoadSpec load;
    private final IncomingRows input;
    private final WorkTable work;
    private final LoadLog log;
    private final ErrorTables errors;
    private final LogEntryFactory entries;
    private final RowMatch match;
    private final ColumnDerivation derivation;
    private final RowTally total;
    private final Instant start = Instant.now();
    private long earlierRejects;
    private long streamed;

    /** It adds to {@code total} as it commits, so that the tally holds however it ends. */
    StreamOperator(Job job, PreparedLoad prepared, RowTally total) {
        this.job = job;
        this.parts = new LoadParts(job, prepared.load());
        this.load = prepared.load();
        this.input = prepared.input();
        this.work = prepared.work();
        this.log = prepared.log();
        this.errors = prepared.errors();
        this.entries = prepared.entries();
        this.match = new RowMatch(work, prepared.destination().inPlace(job.target(), job.work()), input);
        this.derivation = new ColumnDerivation(load, input, work, job.session());
        this.total = total;
    }

    /** Every file is logged first, so that the next run knows of those that this one never reached. */
    void run(List<Integer> files) {
        List<Checkpoint> checkpoints = files.stream().map(this::firstCheckpoint).toList();
        earlierRejects = checkpoints.stream()
                .mapToLong(checkpoint -> checkpoint.progress().rejected())
                .sum();
        job.hooks().flush();
        commit(checkpoints, () -> {});
        checkpoints.forEach(this::stream);
    }

    private Checkpoint firstCheckpoint(int file) {
        Delivery delivery = input.deliveries().get(file);
        if (delivery.checkpoint() == 0) {
            return new Checkpoint(file, LogEntry.Progress.NONE, new AppliedRows(), false);
        }
        LogEntry stopped = delivery.earlier().orElseThrow();
        job.remarks().note("Went on with " + delivery.file().name() + " after line " + delivery.checkpoint() + ".");
        return new Checkpoint(file, stopped.progress(), log.appliedRows(stopped), false);
    }

    private void stream(Checkpoint first) {
        Delivery delivery = input.deliveries().get(first.file());
        errors.forgetAfter(delivery, delivery.checkpoint());
        int size = Math.min(load.pace().batchRows(), load.pace().rowsPerSecond().orElse(Integer.MAX_VALUE));
        List<Pending> batch = new ArrayList<>();
        Checkpoint[] reached = {first};
        long[] digest = {0};
        input.forEachRow(first.file(), work, (row, values) -> {
            long print = delivery.prints().of(row);
            digest[0] = RowFingerprints.extend(digest[0], print);
            if (row.line() > delivery.checkpoint()) {
                batch.add(new Pending(values, row.line(), delivery.prints().placed(row, print), digest[0]));
            }
            if (batch.size() == size) {
                reached[0] = applyAll(reached[0], batch);
                batch.clear();
            }
        });
        Checkpoint last = applyAll(reached[0], batch);
        if (!delivery.file().isUnchanged()) {
            throw changedWhileRead(last);
        }
        commit(
                List.of(new Checkpoint(
                        last.file(),
                        last.progress().finish(LogEntryFactory.settingsDigest(load)),
                        last.applied(),
                        last.overwrote())),
                () -> {});
    }

    /** Applies a batch. It may take several transactions, since a batch that was cut at the error limit can turn out to have fewer rejects. */
    private Checkpoint applyAll(Checkpoint from, List<Pending> batch) {
        Checkpoint reached = from;
        for (int done = 0;
                done < batch.size();
                done = (int) (reached.progress().read() - from.progress().read())) {
            if (!input.deliveries().get(from.file()).file().looksUnchanged()) {
                throw changedWhileRead(reached);
            }
            reached = apply(reached, batch.subList(done, batch.size()));
        }
        streamed += batch.size();
        load.pace().rowsPerSecond().ifPresent(rate -> {
            Duration ahead = Duration.ofMillis(streamed * 1000 / rate).minus(Duration.between(start, Instant.now()));
            Session.pause(ahead.isNegative() ? Duration.ZERO : ahead);
        });
        job.session().stopIfCancelled();
        return reached;
    }

    /** Past the error limit, it applies exactly the rows before the reject that passed it. */
    private Checkpoint apply(Checkpoint from, List<Pending> batch) {
        Delivery delivery = input.deliveries().get(from.file());
        List<List<@Nullable Object>> rows = batch.stream().map(Pending::values).toList();
        work.deleteAfter(-1);
        work.insert(rows);
        derivation.run(Long.MAX_VALUE);
        derivation.readBack(rows);
        StreamStatements changes =
                new StreamStatements(load, work, match.destination().table(), job.session());
        for (int overtaken = 0, round = 0; ; round++) {
            List<WorkTable.JudgedRow> verdicts = classify(round > 0, rows.size());

            Optional<WorkTable.JudgedRow> excess = excess(verdicts);
            List<WorkTable.JudgedRow> taken = excess.isPresent() ? verdicts.subList(0, verdicts.size() - 1) : verdicts;
            RowTally tally = new RowTally(load);
            taken.forEach(row -> tally.add(row.verdict(), 1));
            if (tally.rejected() > 0 || excess.isPresent()) {
                errors.replace(
                        work,
                        input.deliveries(),
                        () -> errors.forgetAfter(delivery, from.progress().lastLine()));
            }
            Checkpoint next = advance(from, batch, taken, tally);
            Map<Long, RowVerdict> ready = taken.stream()
                    .filter(row -> row.verdict() == RowVerdict.READY || row.verdict() == RowVerdict.NEW)
                    .collect(toMap(WorkTable.JudgedRow::row, WorkTable.JudgedRow::verdict));
            try {
                commit(List.of(next), () -> changes.apply(rows, ready));
            } catch (RequestFailure failure) {
                BadRowSearch.Change someRows = (first, last) -> changes.apply(between(rows, first, last), ready);
                new BadRowSearch(load, work, job.session(), rows.size(), someRows).blame(failure);
                continue;
            } catch (StreamStatements.Overtaken changed) {
                if (++overtaken == ATTEMPTS) {
                    throw job.target()
                            .failure(
                                    "Other sessions keep deleting the rows that "
                                            + delivery.file().name() + " changes after line "
                                            + from.progress().lastLine() + ".",
                                    "Run again; it goes on from there.");
                }
                continue;
            }
            total.add(tally);
            if (excess.isPresent()) {
                total.add(excess.get().verdict(), 1);
                throw errors.pastTheLimit("It stopped at line " + excess.get().line() + " of "
                        + delivery.file().name()
                        + ". The rows before that are committed, and the next run goes on from there.");
            }
            return next;
        }
    }

    /** The verdicts of the batch, which is cut after the reject that is one too many. Rows after that must not supersede any. */
    private List<WorkTable.JudgedRow> classify(boolean again, int most) {
        parts.classifier(match, log, true).run(again);
        List<WorkTable.JudgedRow> verdicts = work.find(verdict -> true, -1, most);
        Optional<WorkTable.JudgedRow> excess = excess(verdicts);
        if (excess.isEmpty() || excess.get().equals(verdicts.get(verdicts.size() - 1))) {
            return verdicts;
        }
        work.deleteAfter(excess.get().row());
        return classify(true, most);
    }

    private Optional<WorkTable.JudgedRow> excess(List<WorkTable.JudgedRow> verdicts) {
        return verdicts.stream()
                .filter(row -> row.verdict().isRejectedBy(load))
                .skip(Math.max(0, load.rejects().limit() - earlierRejects - total.rejected()))
                .findFirst();
    }

    private Checkpoint advance(Checkpoint from, List<Pending> batch, List<WorkTable.JudgedRow> taken, RowTally tally) {
        if (taken.isEmpty()) {
            return from;
        }
        AppliedRows applied = from.applied().copy();
        for (int i = 0; i < taken.size(); i++) {
            if (taken.get(i).verdict().isApplied()) {
                applied.add(batch.get(i).print());
            } else {
                applied.skip();
            }
        }
        Pending last = batch.get(taken.size() - 1);
        return new Checkpoint(
                from.file(),
                from.progress().plus(tally, last.line(), RowFingerprints.text(last.digest())),
                applied,
                from.overwrote()
                        || !new OverwritingFiles(load, match, job.session())
                                .files()
                                .isEmpty());
    }

    private void commit(List<Checkpoint> checkpoints, Runnable changes) {
        List<LoadLog.Written> written = checkpoints.stream()
                .map(checkpoint -> new LoadLog.Written(
                        entries.of(checkpoint.file(), checkpoint.progress(), checkpoint.overwrote()),
                        checkpoint.applied().encode()))
                .toList();
        job.session()
                .transaction(
                        () -> {
                            changes.run();
                            log.replace(written);
                            return written;
                        },
                        true);
    }

    private RuntimeException changedWhileRead(Checkpoint reached) {
        int line = reached.progress().lastLine();
        return input.deliveries()
                .get(reached.file())
                .file()
                .changedWhileRead(
                        line == 0
                                ? "None of its rows was applied."
                                : "Its rows up to line " + line + " are committed.");
    }

    private static List<List<@Nullable Object>> between(List<List<@Nullable Object>> rows, long first, long last) {
        return rows.stream()
                .filter(row -> WorkTable.number(row) >= first && WorkTable.number(row) <= last)
                .toList();
    }
}
