package io.teradatamodels.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.project.Value;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operator stream: small batches, each committed with a checkpoint from which a later run goes on. */
final class StreamOperator {
    private static final int BATCH_ROWS = 1000;
    private static final int ATTEMPTS = 5;

    /** A row, and the digest of its file's rows up to it. */
    private record Pending(List<@Nullable Object> values, int line, String digest) {}

    private final Job job;
    private final Load load;
    private final Input input;
    private final WorkTable work;
    private final LoadLog log;
    private final ErrorTables errors;
    private final Matching match;
    private final Account total;
    private final int rate;
    private final Map<Integer, LogEntry> entries = new TreeMap<>();
    private long earlierRejects;

    StreamOperator(Load load, Input input, WorkTable work, LoadLog log, ErrorTables errors, Destination destination) {
        this.job = work.job();
        this.load = load;
        this.input = input;
        this.work = work;
        this.log = log;
        this.errors = errors;
        this.match = new Matching(work, destination, input);
        this.total = new Account(load);
        this.rate = load.config()
                .get("rows_per_second")
                .map(Value::count)
                .filter(count -> count > 0)
                .orElse(Integer.MAX_VALUE);
    }

    long run(Map<String, LogEntry> logged, String settings) {
        for (InputFile file : input.files()) {
            LogEntry earlier = Optional.ofNullable(logged.get(InputFile.unpacked(file.name())))
                    .filter(entry -> !entry.finished())
                    .orElse(LogEntry.start(file));
            entries.put(entries.size(), earlier.of(file));
            earlierRejects += earlier.rejected();
        }
        job.hooks().flush();
        job.session().execute(log.record(List.copyOf(entries.values())));
        errors.forget(List.copyOf(entries.values()));
        try {
            IntStream.range(0, entries.size()).forEach(file -> stream(file, settings));
        } finally {
            total.report(job.remarks(), true, input.elapsed());
        }
        return total.applied();
    }

    private void stream(int file, String settings) {
        LogEntry start = entry(file);
        int size = Math.max(
                1,
                Math.min(rate, load.config().get("batch_rows").map(Value::count).orElse(BATCH_ROWS)));
        List<Pending> batch = new ArrayList<>();
        MessageDigest digest = Checksums.digest();
        String[] soFar = {""};
        input.forEachRow(file, work.columns(), (written, values) -> {
            if (written.line() > start.lastLine()
                    && batch.isEmpty()
                    && entry(file).equals(start)) {
                requireSameStart(start, soFar[0]);
            }
            soFar[0] = HexFormat.of().formatHex(digest.digest((soFar[0] + written.fields()).getBytes(UTF_8)));
            if (written.line() > start.lastLine()) {
                batch.add(new Pending(values, written.line(), soFar[0]));
            }
            if (batch.size() == size) {
                apply(file, batch);
                batch.clear();
            }
        });
        if (!batch.isEmpty()) {
            apply(file, batch);
        } else if (entry(file).equals(start)) {
            requireSameStart(start, soFar[0]);
        }
        job.session()
                .execute(log.record(
                        List.of(entry(file).plus(new Account(load), entry(file).lastLine(), settings, true))));
    }

    private void requireSameStart(LogEntry start, String digest) {
        if (!start.digest().equals(digest)) {
            throw job.failure(
                    "An earlier run applied " + start.file() + " up to line " + start.lastLine()
                            + ", and those lines have changed since.",
                    "Put them back. To apply the whole file again, delete its row from " + log + ".");
        }
        if (start.lastLine() > 0) {
            job.note("Went on with " + start.file() + " after line " + start.lastLine() + ".");
        }
    }

    /** Past the error limit, it applies exactly the rows before the reject that passed it. */
    private void apply(int file, List<Pending> batch) {
        List<List<@Nullable Object>> rows = batch.stream().map(Pending::values).toList();
        RowStatements changes =
                new RowStatements(load, work, match.destination().table());
        long allowed = Math.max(0, load.errorLimit() - earlierRejects - total.rejected());
        long end = Long.MAX_VALUE;
        work.deleteAfter(-1);
        work.insert(rows);
        for (int overtaken = 0, round = 0; ; round++) {
            new Classification(load, match).run(round > 0);
            List<WorkTable.Refusal> verdicts = work.find(verdict -> true, -1, rows.size());
            Optional<Long> excess = verdicts.stream()
                    .filter(row -> load.rejects(row.verdict()))
                    .skip(allowed)
                    .map(WorkTable.Refusal::row)
                    .findFirst();
            if (excess.isPresent() && excess.get() < end) {
                end = excess.get();
                work.deleteAfter(end);
                continue;
            }
            long stop = excess.orElse(Long.MAX_VALUE);
            Account account = new Account(load);
            verdicts.stream().filter(row -> row.row() < stop).forEach(row -> account.add(row.verdict(), 1));
            Map<Long, Verdict> ready = verdicts.stream()
                    .filter(row -> row.verdict() == Verdict.READY || row.verdict() == Verdict.NEW)
                    .collect(toMap(WorkTable.Refusal::row, WorkTable.Refusal::verdict));
            int done = (int) account.read();
            LogEntry next = done == 0
                    ? entry(file)
                    : entry(file)
                            .plus(
                                    account,
                                    batch.get(done - 1).line(),
                                    batch.get(done - 1).digest(),
                                    false);
            if (account.rejected() > 0 || excess.isPresent()) {
                errors.replaceAfter(List.of(entry(file)), work, input);
            }
            try {
                job.session()
                        .transaction(
                                () -> {
                                    changes.apply(rows, ready);
                                    return job.session().execute(log.record(List.of(next)));
                                },
                                true);
            } catch (RequestFailure failure) {
                new Isolation(
                                load,
                                work,
                                rows.size(),
                                (from, to) -> changes.apply(
                                        rows.stream()
                                                .filter(row ->
                                                        WorkTable.number(row) >= from && WorkTable.number(row) <= to)
                                                .toList(),
                                        ready))
                        .blame(failure);
                continue;
            } catch (RowStatements.Overtaken changed) {
                if (++overtaken == ATTEMPTS) {
                    throw job.failure(
                            "Other sessions keep deleting the rows that " + next.file() + " changes after line "
                                    + entry(file).lastLine() + ".",
                            "Run again; it goes on from there.");
                }
                continue;
            }
            entries.put(file, next);
            total.add(account);
            if (excess.isPresent()) {
                total.add(verdicts.get(done).verdict(), 1);
                throw errors.pastTheLimit(
                        "It stopped at line " + verdicts.get(done).line() + " of " + next.file()
                                + ". The rows before that are committed, and the next run for this date goes on from there.");
            }
            // A refusal may have lifted the verdict that ended the batch early.
            if (done < batch.size()) {
                apply(file, batch.subList(done, batch.size()));
            }
            Session.pause(Duration.ofMillis(
                    Math.max(0, total.read() * 1000 / rate - input.elapsed().toMillis())));
            job.session().stopIfCancelled();
            return;
        }
    }

    private LogEntry entry(int file) {
        return requireNonNull(entries.get(file));
    }
}
