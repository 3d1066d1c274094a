package io.teradatamodels.load;

import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Publisher;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operators load and update: all the rows go to the work table, and one request applies them and logs their files. */
final class BulkOperator {
    /** Below about this many bytes, ordinary batches are done before FastLoad has logged on. */
    private static final long FASTLOAD_BYTES = 8 << 20;

    private final Job job;
    private final Load load;
    private final Input input;
    private final WorkTable work;
    private final LoadLog log;
    private final ErrorTables errors;

    BulkOperator(Load load, Input input, WorkTable work, LoadLog log, ErrorTables errors) {
        this.job = work.job();
        this.load = load;
        this.input = input;
        this.work = work;
        this.log = log;
        this.errors = errors;
    }

    long run(Destination first, String settings) {
        stage();
        errors.forget(input.files().stream().map(LogEntry::start).toList());
        Destination destination = first;
        for (boolean again = false; ; again = true) {
            Matching match = new Matching(work, destination, input);
            new Classification(load, match).run(again);
            Map<Integer, Account> accounts = work.accounts(load);
            Account total = accounts.values().stream().reduce(new Account(load), Account::add);
            if (total.rejected() > 0) {
                errors.replace(work, input);
            }
            if (total.rejected() > load.errorLimit()) {
                total.report(job.remarks(), false, input.elapsed());
                throw errors.pastTheLimit("Nothing was changed.");
            }
            List<String> logging = log.record(IntStream.range(0, input.files().size())
                    .mapToObj(file -> LogEntry.start(input.files().get(file))
                            .plus(accounts.getOrDefault(file, new Account(load)), 0, settings, true))
                    .toList());
            if (!load.rebuilds()) {
                if (job.gate().hasTests()) {
                    job.gate().check(job.session(), "(" + new BulkChange(load, match).result() + ")");
                }
                destination = LoadMaterialization.inPlace(job, destination);
            }
            BulkChange change = new BulkChange(load, new Matching(work, destination, input));
            try {
                if (load.rebuilds()) {
                    apply(change.statements(""));
                } else {
                    job.hooks()
                            .commitWith(Stream.concat(change.statements("").stream(), logging.stream())
                                    .toList());
                }
            } catch (RequestFailure failure) {
                new Isolation(
                                load,
                                work,
                                Math.max(1, Math.min(Integer.MAX_VALUE, load.errorLimit() - total.rejected()) + 1),
                                (from, to) -> apply(change.statements(" AND s.tdm_row BETWEEN " + from + " AND " + to)))
                        .blame(failure);
                continue;
            }
            if (load.rebuilds()) {
                // A run that dies between these finds no entry, and replaces the table again.
                log.forget(false);
                new Publisher(job).publish(destination.table());
                job.session().execute(logging);
            }
            total.report(job.remarks(), true, input.elapsed());
            return total.applied();
        }
    }

    private void apply(List<String> statements) {
        if (!statements.isEmpty()) {
            job.session().execute(statements);
        }
    }

    private void stage() {
        RowSender.Rows rows = action -> IntStream.range(0, input.files().size())
                .forEach(file -> input.forEachRow(file, work.columns(), (written, row) -> action.accept(row)));
        Optional<String> obstacle = RowSender.fastLoadObstacle(work.allColumns());
        boolean wanted = load.operator() == Load.Operator.LOAD
                || input.files().stream()
                                .mapToLong(file -> file.path().toFile().length())
                                .sum()
                        > FASTLOAD_BYTES;
        if (wanted && obstacle.isEmpty()) {
            RowSender.fastLoad(job, work.name(), work.allColumns(), rows);
        } else {
            obstacle.filter(found -> wanted)
                    .ifPresent(found -> job.note("FastLoad was not used, because " + found + "."));
            RowSender.inBatches(rows, RowSender.BATCH_ROWS, work::insert);
        }
    }
}
